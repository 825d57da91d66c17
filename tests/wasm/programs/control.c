static int factorial(int n)
{
    return n < 2 ? 1 : n * factorial(n - 1);
}

static int dense(int n)
{
    int total = 0;
    switch (n) {
    case -1:
        total += 1;
    case 0:
        total += 10;
        break;
    default:
        total += 100;
    case 2:
    case 3:
        total += 1000;
    }
    return total;
}

static int sparse(int64_t n)
{
    switch (n) {
    case 1LL << 40:
        return 1;
    case 0:
        return 2;
    }
    return 3;
}

/* It gives the digits that it has still to go through, from where it is told to resume. */
static int resumed(int point, int i, int j)
{
    int digits = 0;
    switch (point) {
    case 1:
        goto outer;
    case 2:
        goto inner;
    }
    for (i = 1; i < 3; i++) {
        digits = digits * 10 + 9;
    outer:
        for (j = 1; j < 3; j++) {
            if (j == 5) {
            inner:
                continue;
            }
            digits = digits * 10 + i * j;
        }
    }
    return digits;
}

void run(void)
{
    CHECK(factorial(unknown(10)) == 3628800);
    CHECK(dense(unknown(-1)) == 11 && dense(unknown(1)) == 1100 && dense(unknown(3)) == 1000 &&
          dense(-9) == 1100);
    CHECK(sparse((int64_t)unknown(1) << 40) == 1 && sparse(unknown(0)) == 2 && sparse(7) == 3);
    CHECK(resumed(0, 0, 0) == 912924 && resumed(1, 2, 0) == 24 && resumed(2, 1, 1) == 2924);
    int sum = 0, a = 0, b = 1;
    for (int i = 0; i < 4; i++) {
        if (i == unknown(1))
            continue;
        if (i == unknown(3))
            break;
        sum += i + 1;
    }
    CHECK(sum == 4);
    do {
        const int before = a;
        a = b;
        b += before;
    } while (b < 50);
    CHECK(a == 34 && b == 55);
    CHECK((unknown(0) && ++sum) == 0 && (unknown(1) || ++sum) && sum == 4);
}
