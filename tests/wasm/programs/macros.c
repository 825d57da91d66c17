#define TEXT(x) #x
#define TEXT_OF(...) TEXT((__VA_ARGS__))
#define EXPANDED(...) TEXT_OF(__VA_ARGS__)
#define JOIN(a, b) a##b
#define JOIN3(a, b, c) a##b##c
#define TWICE(x) (2 * (x))
#define APPLY(f, x) f(x)
#define REST(first, ...) __VA_ARGS__
#define SEVEN 7
#define SEVENTEEN 17
#define NOTHING()

#if defined(SEVEN) && !defined EIGHT && SEVEN * 1000000000 > 0 && UNHEARD_OF == 0
enum { TAKEN = 1 };
#elif 1 / 0
#error "not this"
#else
#if ? ?
#endif
#endif

static bool same(const char *a, const char *b)
{
    while (*a != '\0' && *a == *b)
        a++, b++;
    return *a == *b;
}

void run(void)
{
    int self = 1, TWICE = 5;
#define self (self + 1)
    CHECK(TAKEN && self == 2 && TWICE(self) == 4 && TWICE == 5);
#undef self
    CHECK(self == 1 NOTHING() && APPLY(TWICE, TWICE(SEVEN)) == 28);
    CHECK(JOIN(SEVEN, TEEN) == 17 && JOIN(, 4) == 4 && JOIN3(1, , 3) == 13 && JOIN3(, , 3) == 3);
    CHECK(same(TEXT(SEVEN + "a\n"), "SEVEN + \"a\\n\""));
    CHECK(same(EXPANDED(REST(1, SEVEN, (2, 3))), "(7, (2, 3))"));
}
