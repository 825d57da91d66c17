typedef struct {
    int32_t x, y;
} Point;

typedef struct Thing {
    char letter;
    int64_t wide;
    union {
        int32_t whole;
        uint8_t bytes[4];
    };
    Point points[3];
    char name[5];
    const struct Thing *next;
    int (*act)(int);
} Thing;

_Static_assert(sizeof(Thing) == 64 && offsetof(Thing, points[1].y) == 32 && _Alignof(Thing) == 8, "layout");

static int negate(int x)
{
    return -x;
}

static const Thing things[] = {
    [2] = {.points[1] = {3, 4}, 5, 6, "abcde", .next = things + 1, .act = negate},
    [0] = {'a', -1, {0x01020304}, .next = things, .next = NULL},
    {.points = {{1, 2}}, .points = {{7}}, .bytes[1] = 1, .act = &unknown},
};
static const int32_t *const inner = &things[2].points[1].y;
static const Point *const literal = &(Point){8, 9};
static int zeros[100];

static int count_calls(void)
{
    static int calls = 10;
    return calls++;
}

static Point swapped(Point point)
{
    point = (Point){point.y, point.x};
    return point;
}

void run(void)
{
    CHECK(sizeof things / sizeof *things == 3 && things[0].bytes[0] == 4 && things[0].next == NULL);
    CHECK(things[2].points[2].y == 6 && things[2].name[4] == 'e' && things[2].next->whole == 256);
    CHECK(things[1].points[0].x == 7 && things[1].points[0].y == 0 && *inner == 4 && literal->y == 9);
    CHECK(things[2].act(3) == -3 && (*things[1].act)(3) == 3 && zeros[unknown(99)] == 0);
    CHECK(count_calls() + count_calls() == 21 && &things[unknown(2)] - things == 2 &&
          (inner + 1)[unknown(-2)] == 3);

    Point point = {unknown(1), unknown(2)};
    const Point other = swapped(point);
    CHECK(other.x == 2 && point.x == 1 && (unknown(0) ? point : other).y == 1);
    Thing copy = things[2];
    copy.whole = unknown(-2);
    CHECK(copy.bytes[0] == 254 && copy.points[unknown(1)].x == 3 && things[2].whole == 0);
    union {
        int8_t with_sign;
        uint8_t without;
    } byte = {(int8_t)unknown(-1)};
    CHECK(byte.without == 255);
    uint64_t bits;
    memcpy(&bits, &(double){1}, sizeof bits);
    CHECK(bits == 0x3ff0000000000000);
    for (int round = 0; round < 2; round++) {
        int many[50] = {[48] = round};
        CHECK(many[unknown(48)] == round && many[unknown(49)]++ == 0);
    }
    char text[8] = "abc";
    memmove(text + 1, text, 3);
    memset(text, 'z', 1);
    CHECK(text[0] == 'z' && text[3] == 'c' && text[7] == 0);
}
