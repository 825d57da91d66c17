/* Several variants at once, settings, the flat file, and what stands after a mistake. There is a case for
 * each statement in tests/language/variants. */
#include "operations.h"

#include "resolve/resolve.h"
#include "support/files.h"

TestSuite(resolve, OPERATION_FIXTURE);

static const char *const VARIANTS[][2] = {
    {"short", "change weapon Musket { long: up to 9\" }"},
    {"long", "change weapon Musket { long: up to 15\" }"},
    {"also-short", "change weapon Musket { long: up to 22.86cm, close: up to 3\" }"},
    {"rain", "rule \"Rain\" { after shoot { log = log * 10 + 1 } }\nadd to shoot.fire { \"Wet\": -1 }"},
    {"mud",
     "rule \"Mud\" { after shoot { log = log * 10 + 2 } }\nadd to kind grade { Elite }\nunit { stuck: no }"},
    {"snow", "rule \"Rain\" { modify shoot.fire -2 }"},
    {"unsteady", "remove special \"Steady\""},
    {"steadier", "add to special \"Steady\" { modify nerve.roll +1 }"},
    {"new-shoot", "replace procedure shoot(firer: unit, target: unit) { roll fire = d8; result fire }"}};

#define TEXT(...) arena_format(test_arena(), __VA_ARGS__)

static RamrodHost *add_file(RamrodHost *host, const char *path, const char *text)
{
    RamrodFile *const files = NEW_ARRAY(test_arena(), RamrodFile, host->overlay.count + 1);
    for (size_t i = 0; i < host->overlay.count; i++)
        files[i] = host->overlay.items[i];
    files[host->overlay.count] = (RamrodFile){path, text, strlen(text)};
    host->overlay = (RamrodFiles){files, host->overlay.count + 1};
    return host;
}

static RamrodHost *skirmish(void)
{
    size_t length;
    const char *const base = read_file(compilation_new(test_arena()),
                                       "tests/language/variants/parts/skirmish.rules", SIZE_MAX / 2, &length);
    RamrodHost *const host = WITH_FILES("skirmish.rules", base);
    for (size_t i = 0; i < COUNT_OF(VARIANTS); i++)
        add_file(host, TEXT("%s.rules", VARIANTS[i][0]),
                 TEXT("variant \"%s\" of \"skirmish\"\n%s\n", VARIANTS[i][0], VARIANTS[i][1]));
    return host;
}

static const RamrodWords ALONE = {0};

static const RamrodResult *check(const RamrodHost *host, const char *path, RamrodWords variants)
{
    return kept(ramrod_check(
        host,
        &(RamrodCheckRequest){.paths = WORDS(path), .variants = variants, .formats[RAMROD_TEXT] = true}));
}

static const char *flat(const RamrodHost *host, const char *path, RamrodWords variants)
{
    const RamrodResult *const result = check(host, path, variants);
    cr_assert_eq(result->status, RAMROD_DONE, "%s", result->report);
    return result->answers[RAMROD_TEXT];
}

static const char *expect_refused(const char *message, const RamrodHost *host, const char *path,
                                  RamrodWords variants)
{
    const RamrodResult *const result = check(host, path, variants);
    cr_expect_eq(result->status, RAMROD_FAILED);
    expect_within(result->report, message);
    return result->report;
}

static size_t count_within(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)) != NULL; text++)
        count++;
    return count;
}

Test(resolve, the_order_of_variants_never_matters)
{
    const RamrodHost *const host = skirmish();
    const char *const names[] = {"short", "also-short", "rain", "mud"};
    const char *const first = flat(host, "skirmish.rules", (RamrodWords){names, COUNT_OF(names)});
    for (unsigned order = 0; order < 256; order++) {
        const unsigned a = order % 4, b = order / 4 % 4, c = order / 16 % 4, d = order / 64;
        if ((1U << a | 1U << b | 1U << c | 1U << d) == 15)
            cr_expect_str_eq(flat(host, "skirmish.rules", WORDS(names[a], names[b], names[c], names[d])),
                             first);
    }
}

Test(resolve, copies_are_one_file_unless_they_bring_in_different_ones)
{
    const char *const army = "rules \"Army\"\nuse \"troops\"\n", *const foot =
                                                                     "rules \"Troops\"\ntroop Foot {}\n";
    RamrodHost *const host =
        WITH_FILES("x/army.rules", army, "y/army.rules", army, "x/troops.rules", foot, "y/troops.rules", foot,
                   "both.rules", "rules \"Both\"\nuse \"x/army\"\nuse \"y/army\"\n");
    cr_expect_eq(count_within(flat(host, "both.rules", ALONE), "troop Foot"), 1);
    add_file(host, "y/troops.rules", "rules \"Troops\"\ntroop Horse {}\n");
    const char *const from_foot = strstr(flat(host, "both.rules", ALONE), "troop Foot");
    expect_within(from_foot, "troop Horse");
}

Test(resolve, a_conflict_shows_both_places_in_either_order)
{
    static const char *const CASES[][3] = {{"short", "long", "Musket.long"},
                                           {"rain", "snow", "Rain"},
                                           {"unsteady", "steadier", "Steady"},
                                           {"rain", "new-shoot", "shoot"}};
    const RamrodHost *const host = skirmish();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *const one = CASES[i][0], *const other = CASES[i][1];
        const char *const said =
            expect_refused(TEXT("disagree about %s", CASES[i][2]), host, "skirmish.rules", WORDS(one, other));
        const RamrodResult *const swapped = check(host, "skirmish.rules", WORDS(other, one));
        cr_expect_str_eq(swapped->report, said);
        const char *const places =
            TEXT(" %s %s ", swapped->messages->place.path, swapped->messages->remarks->place.path);
        expect_within(places, TEXT(" %s.rules ", one));
        expect_within(places, TEXT(" %s.rules ", other));
    }
}

Test(resolve, a_row_with_no_cells_is_refused)
{
    static const char *const STATEMENTS[] = {"change chart luck", "add to chart luck",
                                             "replace chart luck(score: number)", "chart other(n: number)"};
    for (size_t i = 0; i < COUNT_OF(STATEMENTS); i++)
        expect_refused(
            "empty.rules:2:",
            WITH_FILES("base.rules", "rules \"Base\"\nchart luck(score: number) {\n| 1+ | 2 |\n}\n",
                       "empty.rules", TEXT("variant \"Empty\" of \"base\"\n%s { | }\n", STATEMENTS[i])),
            "empty.rules", ALONE);
}

Test(resolve, a_variant_of_both_settles_a_conflict)
{
    static const char *const CASES[][4] = {
        {"short", "long", "change weapon Musket { long: up to 10\" }", "long: up to 10\""},
        {"short", "long", "replace weapon Musket { long: up to 8\" }", "weapon Musket { long: up to 8\" }"},
        {"rain", "snow", "replace rule \"Rain\" { modify shoot.fire -3 }", "modify shoot.fire -3"},
        {"unsteady", "steadier", "replace special \"Steady\" { modify shoot.fire +2 }",
         "troop Guards { has \"Steady\" }"},
        {"unsteady", "steadier", "remove special \"Steady\"", "removes Steady"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *const both = TEXT("variant \"Both\" of \"%s\"\nuse \"%s\"\n", CASES[i][0], CASES[i][1]);
        expect_refused("disagree", add_file(skirmish(), "both.rules", both), "both.rules", ALONE);
        const RamrodHost *const host = add_file(skirmish(), "both.rules", TEXT("%s%s\n", both, CASES[i][2]));
        const char *const text = flat(host, "skirmish.rules", WORDS(CASES[i][1], "both", CASES[i][0]));
        expect_within(text, CASES[i][3]);
    }
}

Test(resolve, a_variant_sees_only_what_it_leans_on)
{
    const RamrodHost *const host =
        add_file(skirmish(), "blind.rules", "variant \"Purblind\" of \"skirmish\"\nremove rule \"Mud\"\n");
    expect_refused("does not use that one", host, "skirmish.rules", WORDS("mud", "blind"));
}

Test(resolve, only_a_variant_of_these_rules_may_be_added)
{
    expect_refused("is not one", skirmish(), "short.rules", WORDS("skirmish"));
    expect_refused("which \"Duel\" does not use", skirmish(), "duel", WORDS("short"));
    expect_refused("did you mean \"short\"", skirmish(), "skirmish.rules", WORDS("shrot"));
}

Test(resolve, a_circle_of_files_is_refused)
{
    const RamrodHost *const host =
        WITH_FILES("egg.rules", "variant \"Egg\" of \"hen\"\n", "hen.rules", "variant \"Hen\" of \"egg\"\n");
    expect_refused("egg.rules -> hen.rules -> egg.rules", host, "egg.rules", ALONE);
}

Test(resolve, the_flat_file_says_where_each_change_came_from)
{
    const char *const text = flat(skirmish(), "short.rules", WORDS("unsteady"));
    expect_within(text, "# \"short\" (short.rules:2) changes Musket.long\nweapon Musket");
    expect_within(text, "# \"unsteady\" (unsteady.rules:2) removes Steady");
}

/* Resolves a variant of the base, of which exactly one error must be told. Gives all that stands, as text. */
static const char *standing(const char *base, const char *variant, const char *setting, bool is_incomplete)
{
    Compilation *const c = compilation_new(test_arena());
    base = TEXT("rules Base\n%s\n", base);
    variant = TEXT("variant Club of \"base\"\n%s\n", variant);
    overlay_file(c, "base.rules", base, strlen(base));
    overlay_file(c, "club.rules", variant, strlen(variant));
    const ResolvedRules *const rules =
        resolve_rules(c, &(RulesRequest){.path = "club.rules", .settings = {&setting, setting != NULL}});
    cr_assert_not_null(rules);
    cr_expect_eq(c->error_count, 1, "%zu errors in %s%s", c->error_count, base, variant);
    cr_expect_eq(rules->is_incomplete, is_incomplete, "%s%s", base, variant);
    Text text = {.arena = test_arena()};
    EACH (const Node, node, rules->declarations)
        text_format(&text, "%s;",
                    has_flag(node, FLAG_DAMAGED) ? TEXT("%s*", node->name.text) : node_text(c->arena, node));
    return text_string(&text);
}

Test(resolve, the_rest_stands_after_a_missing_import)
{
    cr_expect_str_eq(
        standing("use \"lost\"\nlet a = 1", "change a = 2\nchange from_lost = 3", "other=1", true),
        "let a = 2;");
}

Test(resolve, the_rest_stands_after_a_failed_amendment)
{
    cr_expect_str_eq(standing("let a = 1", "change b = 3\nchange a = 2", NULL, false), "let a = 2;");
    cr_expect_str_eq(standing("let a = 1", "add to kind k { m }", NULL, true), "let a = 1;");
}

Test(resolve, a_damaged_amendment_marks_what_it_is_aimed_at)
{
    cr_expect_str_eq(standing("troop T { n: 1 }", "change troop T {\n  n: 2\n  m: = 3\n}", NULL, true),
                     "T*;");
    cr_expect_str_eq(standing("procedure p() = 1", "replace procedure p(n: number) { n ? }", NULL, true),
                     "p*;");
}

Test(resolve, nothing_more_is_said_of_a_damaged_declaration)
{
    const char *const amendments =
        "add to t { +1 }\nchange t.roll = d8\nremove from t { 1 }\nchange t.lost = 1";
    cr_expect_str_eq(standing("table t() on", amendments, NULL, false), "t*;");
    cr_expect_str_eq(standing("setting s: = 1", "", "s=2", false), "s*;");
}

Test(resolve, a_damaged_declaration_can_be_replaced_or_removed)
{
    cr_expect_str_eq(standing("let a = = 1", "replace let a = 2", NULL, false), "let a = 2;");
    cr_expect_str_eq(standing("let a = = 1", "remove let a", NULL, false), "");
}

Test(resolve, a_damaged_block_of_fields_marks_the_sum_of_them)
{
    cr_expect_str_eq(standing("unit { a: 1 }", "unit { b: = 2 }", NULL, true), "unit*;");
}

Test(resolve, there_is_nothing_without_a_file_or_a_header)
{
    Compilation *const c = compilation_new(test_arena());
    overlay_file(c, "bare.rules", "let a = 1", strlen("let a = 1"));
    cr_expect_null(resolve_rules(c, &(RulesRequest){.path = "bare.rules"}));
    cr_expect_null(resolve_rules(c, &(RulesRequest){.path = "missing.rules"}));
}

static const RamrodResult *check_club(const RamrodHost *host)
{
    static const char *const paths[] = {"club.rules"};
    return ramrod_check(host, &(RamrodCheckRequest){.paths = {paths, COUNT_OF(paths)}});
}

Test(resolve, mistakes_survive_lack_of_memory)
{
    const char *const club =
        "variant Club of \"rain\"\nuse \"lost\"\nprocedure p(u: ) { result 1 }\ntroop T {\n";
    expect_to_survive_lack_of_memory(add_file(skirmish(), "club.rules", club), check_club, 40);
}
