/* Each sum is done twice: by the compiler, and by the code that it makes. */
#define SUMS(N) \
    CHECK(N(-7) / 2 == -3 && N(-7) % 2 == -1 && (unsigned)N(-7) / 2 == 2147483644 && \
          (unsigned)N(-7) % 10 == 9); \
    CHECK(N(-8) >> 1 == -4 && (unsigned)N(-8) >> 28 == 15 && (int64_t)N(1) << 40 == 1099511627776); \
    CHECK(N(-1) < 0 && !(N(-1) < 0U) && N(-1) < 0LL + 0U && (uint64_t)N(-1) > 1); \
    CHECK((int8_t)N(200) == -56 && (uint8_t)N(-1) == 255 && (int16_t)N(40000) == -25536); \
    CHECK((uint16_t)N(65537) == 1 && (char)N(255) == -1 && (bool)N(256) == 1 && \
          (uint8_t)N(200) + (uint8_t)100 == 300); \
    CHECK((int64_t)(unsigned)N(-1) == 4294967295 && (int32_t)((int64_t)N(3) << 31) == INT32_MIN); \
    CHECK((bool)((int64_t)N(1) << 32) && (uint64_t)N(-1) / 3 == 0x5555555555555555U); \
    CHECK((~N(5) & 0xf) == 10 && (N(6) ^ 3) == 5 && (N(6) | 1) == 7 && -N(3) * +2 == -6 && !N(2) == 0); \
    CHECK(N(7) / 2.0 == 3.5 && (int)(N(-7) / 2.0) == -3 && (double)(unsigned)N(-1) == 4294967295.0); \
    CHECK((uint64_t)(N(1) * 1e19) == 10000000000000000000U && (double)(uint64_t)N(-1) == 0x1p64); \
    CHECK(1 / -(double)N(0) < 0 && (bool)(N(1) * .5) && __builtin_sqrt(N(9)) == 3); \
    CHECK(__builtin_ctzll((uint64_t)N(1) << 40) == 40 && __builtin_popcount(N(-1)) == 32); \
    CHECK((N(0) ? 1 : 2.5) == 2.5 && (N(1) ? -1 : 0U) > 0 && (N(2) && N(3)) + (N(0) || N(4)) == 2)

void run(void)
{
    SUMS();
    SUMS(unknown);
    CHECK(010 == 8 && sizeof 0xffffffff == 4 && sizeof 4294967295 == 8 && '\n' == 10 && '\377' == -1);
    uint8_t byte = (uint8_t)unknown(250);
    byte += 10;
    CHECK(byte == 4);
    CHECK(byte-- == 4);
    CHECK(--byte == 2);
    bool flag = false;
    flag |= unknown(2);
    CHECK(flag == 1);
    int whole = 7;
    whole *= 1.5;
    whole <<= 2;
    CHECK(whole == 40);
}
