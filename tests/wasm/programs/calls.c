/* With HOST this is built by clang, so each compiler calls the other's `changed` functions. */
typedef struct {
    struct {
        uint64_t words[1];
    } set;
} Wrapped;
typedef struct {
    int8_t value;
} Tiny;
typedef union {
    double value;
} Real;
typedef union {
    int32_t value, other;
} Either;
typedef struct {
    _Alignas(8) int32_t value;
} Padded;
typedef struct {
    char letter;
    int64_t value;
} Pair;

#ifdef HOST
#define OURS(Type) host_##Type
#define THEIRS(Type) guest_##Type
#else
#define OURS(Type) guest_##Type
#define THEIRS(Type) host_##Type
#endif

#define BOTH_WAYS(Type, member) \
    typedef Type Type##Changer(int8_t, Type, double); \
    Type##Changer THEIRS(Type); \
    Type OURS(Type)(int8_t less, Type given, double more) \
    { \
        given.member += less + more; \
        return given; \
    } \
    bool OURS(tries_##Type)(Type##Changer * change) \
    { \
        Type given = {.member = 5}; \
        return change(-3, given, 40).member == 42 && given.member == 5; \
    } \
    bool THEIRS(tries_##Type)(Type##Changer * change);

BOTH_WAYS(Wrapped, set.words[0])
BOTH_WAYS(Tiny, value)
BOTH_WAYS(Real, value)
BOTH_WAYS(Either, value)
BOTH_WAYS(Padded, value)
BOTH_WAYS(Pair, value)

#ifndef HOST
#define TRY(Type) CHECK(guest_tries_##Type(host_##Type) && host_tries_##Type(guest_##Type))

void run(void)
{
    TRY(Wrapped);
    TRY(Tiny);
    TRY(Real);
    TRY(Either);
    TRY(Padded);
    TRY(Pair);
}
#endif
