/* The writer of values and the reader of amounts. */
#include "operations.h"

#include "core/amounts.h"
#include "core/values.h"
#include "ops/compile.h"
#include "support/files.h"

TestSuite(values, OPERATION_FIXTURE);

Test(values, each_style_has_its_text)
{
    /* clang-format off */
    static const struct {
        RrTypeKind kind, of;
        RrValue value;
        const char *texts[5]; /* Author, message, speech, record and sheet. NULL where a style has no use. */
    } cases[] = {
        {RR_TYPE_NUMBER, 0, {.whole = -3}, {"-3", "-3", "-3", "-3", "−3"}},
        {RR_TYPE_HALVES, 0, {.whole = -1}, {"-½", "-½", "-½", "-1", "−½"}},
        {RR_TYPE_ANGLE, 0, {.whole = 45}, {"45°", "45°", "45°", "45", "45°"}},
        {RR_TYPE_LENGTH, 0, {.whole = 107950}, {"4.25\"", "4.25\"", "4.3\"", "107.950mm", "4¼\""}},
        {RR_TYPE_LENGTH, 0, {.whole = 75000}, {"7.5cm", "2.95\"", "3\"", "75.000mm", "7.5cm"}},
        {RR_TYPE_POINT, 0, {.point = {25400, 12700}},
         {"(1\", 0.5\")", "(1\", 0.5\")", "(1\", 0.5\")", "25.400mm 12.700mm", "(1\", ½\")"}},
        {RR_TYPE_SIZE, 0, {.size = {50800, 25400}}, {"2\" x 1\"", "2\" x 1\"", NULL, NULL, "2\" × 1\""}},
        {RR_TYPE_PATTERN, RR_TYPE_NUMBER, {.pattern = {-2, 3}}, {"-2 to 3", "-2 to 3", NULL, NULL, "−2 to 3"}},
        {RR_TYPE_PATTERN, RR_TYPE_NUMBER, {.pattern = {3, 2}}, {"3 to 2", "3 to 2", NULL, NULL, "3 to 2"}},
        {RR_TYPE_PATTERN, RR_TYPE_LENGTH, {.pattern = {25400, RR_LARGEST}},
         {"1\"+", "1\"+", NULL, NULL, "1\" or more"}},
        {RR_TYPE_PATTERN, RR_TYPE_LENGTH, {.pattern = {25401, RR_LARGEST}},
         {"over 1\"", "over 1\"", NULL, NULL, "over 1\""}},
        {RR_TYPE_DICE, RR_TYPE_NUMBER, {.dice = {2, 6, 3, -1}},
         {"2d6 * 3 - 1", "2d6 x 3 - 1", NULL, NULL, "2D6 × 3−1"}},
        {RR_TYPE_DICE, RR_TYPE_LENGTH, {.dice = {1, 6, 25400, 50800}},
         {"d6\" + 2\"", "d6\" + 2\"", NULL, NULL, "D6\"+2\""}},
    };
    /* clang-format on */
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (RrValueStyle style = RR_AS_AUTHOR; style <= RR_AS_SHEET; style++) {
            const char *const text = rr_write_value(RR_VALUE_LINE, &(RrNotation){.style = style},
                                                    cases[i].kind, cases[i].of, cases[i].value);
            if (cases[i].texts[style] != NULL)
                cr_expect_str_eq(text, cases[i].texts[style], "%s, not %s", text, cases[i].texts[style]);
        }
    }
}

static int32_t below(uint64_t *seed, int32_t limit)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (int32_t)((*seed >> 33) % (uint32_t)limit);
}

static int32_t any_amount(uint64_t *seed, RrTypeKind kind)
{
    static const int32_t steps[] = {1, 127, RR_MILLIMETRE, RR_INCH};
    const int32_t step = kind == RR_TYPE_LENGTH ? steps[below(seed, 4)] : 1;
    return step * (1 + below(seed, (1 << below(seed, 30)) / step + 1));
}

Test(values, what_an_author_would_write_reads_back_equal)
{
    static const RrTypeKind kinds[][2] = {{RR_TYPE_NUMBER},
                                          {RR_TYPE_HALVES},
                                          {RR_TYPE_ANGLE},
                                          {RR_TYPE_LENGTH},
                                          {RR_TYPE_POINT},
                                          {RR_TYPE_SIZE},
                                          {RR_TYPE_PATTERN, RR_TYPE_NUMBER},
                                          {RR_TYPE_PATTERN, RR_TYPE_LENGTH},
                                          {RR_TYPE_DICE, RR_TYPE_NUMBER},
                                          {RR_TYPE_DICE, RR_TYPE_LENGTH}};
    uint64_t seed = 1;
    for (size_t i = 0; i < 1000; i++) {
        const RrTypeKind kind = kinds[i % COUNT_OF(kinds)][0], of = kinds[i % COUNT_OF(kinds)][1];
        const bool is_pair = kind == RR_TYPE_POINT || kind == RR_TYPE_SIZE;
        const RrTypeKind part = is_pair ? RR_TYPE_LENGTH : of != RR_TYPE_NOTHING ? of : kind;
        const int32_t a = any_amount(&seed, part), b = any_amount(&seed, part),
                      sign = below(&seed, 2) * 2 - 1;
        RrValue value = {.whole = sign * (kind == RR_TYPE_HALVES ? a | 1 : a)};
        if (is_pair)
            value.point = (RrPoint){a, b};
        else if (kind == RR_TYPE_DICE)
            value.dice = (RrDice){1 + a % 9, 2 + b % 19, of == RR_TYPE_LENGTH ? RR_INCH : 1 + a % 3,
                                  sign * (b % 99999)};
        else if (kind == RR_TYPE_PATTERN && i % 3 == 0)
            value.pattern = sign < 0 ? (RrPattern){-RR_LARGEST, a} : (RrPattern){a, RR_LARGEST};
        else if (kind == RR_TYPE_PATTERN) /* The language has no way to close a range that starts "over". */
            value.pattern = (RrPattern){a & ~1, a + b};
        const RrNotation notation = {.style = RR_AS_AUTHOR, .is_metric = below(&seed, 2) == 0};
        Compilation *const c = compilation_new(test_arena());
        const char *const text = arena_format(c->arena, "rules \"A\"\nunit { sample: %s }\n",
                                              rr_write_value(RR_VALUE_LINE, &notation, kind, of, value));
        overlay_file(c, "a.rules", text, strlen(text));
        const Ruleset *const rules = analyse_rules(c, &(RulesRequest){.path = "a.rules"}, &(CheckOptions){0});
        cr_assert(rules != NULL && rules->is_sound, "%s", text);
        const Expr *const read = find_field(family_of(rules, RR_FAMILY_UNIT), "sample")->initial;
        const size_t parts = kind == RR_TYPE_DICE ? 4 : is_pair || kind == RR_TYPE_PATTERN ? 2 : 1;
        cr_expect(read->type.kind == kind && memcmp(&read->constant, &value, parts * sizeof(int32_t)) == 0,
                  "%s", text);
        compilation_free(c);
    }
}

Test(values, amounts_are_read_exactly)
{
    static const struct {
        const char *text, *rest;
        int64_t thousandths;
    } cases[] = {{"12\"", "\"", 12000}, {"4.125cm", "cm", 4125}, {".5", "", 500},      {"1½", "", 1500},
                 {"⅔", "", 667},        {"3 ½", " ½", 3000},     {"1..5", "..5", 1000}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = cases[i].text;
        RrAmount amount;
        cr_assert(rr_read_amount(&text, &amount));
        cr_expect_eq(rr_amount_times(amount, 1000), cases[i].thousandths, "%s", cases[i].text);
        cr_expect_str_eq(text, cases[i].rest);
    }
}
