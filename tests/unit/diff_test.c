/* ramrod_diff, on small rule sets whose odds are worked out by hand. */
#include "operations.h"

#include <math.h>

TestSuite(diff, OPERATION_FIXTURE);

#define STEADY "special \"Steady\" { modify shoot.fire + bonus if band is close }\n"
#define TROOPS \
    "rules \"Base\"\n" \
    "kind formation: line, column\n" \
    "weapon Musket { close: up to 4\", long: up to 12\" }\n" \
    "unit { weapon: Musket, formation: line, pace: 6\", hits: 0, hidden: no }\n" \
    "troop Foot {}\n" \
    "troop Guards: Foot { has \"Steady\" }\n" \
    "troop Horse { pace: 12\" }\n" \
    "setting bonus: 1\n"
#define PROCEDURES \
    "## They aim low.\n" STEADY \
    "procedure shoot(firer: unit, target: unit, range: length = distance(firer, target)) {\n" \
    "  let band = band(firer.weapon, range)\n" \
    "  need \"In range\": band is not none\n" \
    "  roll fire = d6 { \"Hidden\": -1 if target.hidden }\n" \
    "  if fire >= 4 { target.hits += 1; result hit }\n" \
    "  result miss\n" \
    "}\n" \
    "table nerve(troops: unit) on d6 {\n" \
    "  1: { remove troops; result routs }\n" \
    "  2+: result stands\n" \
    "}\n"
#define BASE TROOPS PROCEDURES

static const char TOSS[] = "scenario \"Toss\"\nturns: 1\ngame { throw: 0 }\n"
                           "side Blue { unit A }\nside Red { unit B }\n"
                           "each turn { throw = d6 }\n"
                           "victory { \"High\": Blue wins if throw > 3; \"Low\": Red wins if throw <= 3 }\n";

/* ---- Asking ---- */

/* Each pair of words is some text, and what replaces it everywhere. */
static const char *edited(const char *text, RamrodWords edits)
{
    for (size_t i = 0; i < edits.count; i += 2) {
        expect_within(text, edits.items[i]);
        Text out = {.arena = test_arena()};
        for (const char *at; (at = strstr(text, edits.items[i])) != NULL; text = at + strlen(edits.items[i]))
            text_format(&out, "%.*s%s", (int)(at - text), text, edits.items[i + 1]);
        text_add(&out, text);
        text = text_string(&out);
    }
    return text;
}

#define EDIT(base, ...) WITH_FILES("old.rules", base, "new.rules", edited(base, WORDS(__VA_ARGS__)))

static RamrodDiffRequest request_for(int32_t effort, uint64_t games)
{
    return (RamrodDiffRequest){.old.rules.path = "old.rules",
                               .newer.rules.path = "new.rules",
                               .effort = effort,
                               .in_full = true,
                               .games = {.count = games, .seed = 5, .jobs = 1},
                               .formats = {[RAMROD_TEXT] = true, [RAMROD_JSON] = true}};
}

static const RamrodResult *ask(const RamrodHost *host, RamrodDiffRequest request, RamrodStatus status)
{
    const RamrodResult *const result = kept(ramrod_diff(host, &request));
    cr_assert_eq(result->status, status, "status %d: %s", result->status, result->report);
    return result;
}

static const RamrodResult *compare(const RamrodHost *host)
{
    return ask(host, request_for(1, 0), RAMROD_NEGATIVE);
}

/* ---- Reading the answers ---- */

/* As in `a=1 b=2`. */
static const char *brief(const Json *json)
{
    if (json->kind == JSON_KIND_TEXT)
        return json->text;
    if (json->kind == JSON_KIND_WHOLE)
        return arena_format(test_arena(), "%jd", (intmax_t)json->whole);
    Text text = {.arena = test_arena()};
    EACH (const Json, member, json->members)
        text_format(&text, "%s%s%s%s", text.length > 0 ? " " : "", member->key != NULL ? member->key : "",
                    member->key != NULL ? "=" : "", brief(member));
    return text_string(&text);
}

static const Json *member_of(const Json *object, const char *key)
{
    EACH (const Json, member, object->members)
        if (strcmp(member->key, key) == 0)
            return member;
    cr_assert_fail("no %s in %s", key, brief(object));
    return object;
}

/* Those members of each object in a list, a line for each. */
static const char *columns(const Json *list, RamrodWords keys)
{
    Text text = {.arena = test_arena()};
    EACH (const Json, row, list->members)
        for (size_t i = 0; i < keys.count; i++)
            text_format(&text, "%s%s", brief(member_of(row, keys.items[i])), i + 1 < keys.count ? "|" : "\n");
    return text_string(&text);
}

static void expect_changes(const RamrodHost *host, RamrodWords keys, const char *expected)
{
    const char *const found =
        columns(answer_at(ask(host, request_for(0, 0), RAMROD_NEGATIVE), "changes"), keys);
    cr_expect_str_eq(found, expected, "%s", found);
}

#define IN_FULL WORDS("kind", "path", "old", "new")

static const Json *survey_of(const RamrodResult *result, const char *procedure)
{
    const Json *const surveys = answer_at(result, "procedures");
    EACH (const Json, survey, surveys->members)
        if (strcmp(brief(member_of(survey, "procedure")), procedure) == 0)
            return survey;
    cr_assert_fail("no survey of %s", procedure);
    return surveys;
}

static void expect_coverage(const RamrodResult *result, const char *procedure, const char *coverage)
{
    cr_expect_str_eq(brief(member_of(survey_of(result, procedure), "coverage")), coverage);
}

static void expect_odds(const RamrodResult *result, const char *situation, const char *outcome, double old,
                        double newer)
{
    const Json *const rows = answer_at(result, "odds");
    EACH (const Json, row, rows->members) {
        if (strcmp(brief(member_of(row, "situation")), situation) != 0 ||
            strcmp(brief(member_of(row, "result")), outcome) != 0)
            continue;
        cr_expect_float_eq(member_of(row, "old")->real, old, 1e-9);
        cr_expect_float_eq(member_of(row, "new")->real, newer, 1e-9);
        return;
    }
    cr_expect_fail("no %s for %s in %s", outcome, situation, brief(rows));
}

/* The text with its lines unwrapped. */
static const char *said(const RamrodResult *result)
{
    Text text = {.arena = test_arena()};
    for (const char *at = result->answers[RAMROD_TEXT]; *(at += strspn(at, " \n")) != '\0';
         at += strcspn(at, " \n"))
        text_format(&text, "%.*s ", (int)strcspn(at, " \n"), at);
    return text_string(&text);
}

/* ---- What changed ---- */

Test(diff, a_rename_is_one_change)
{
    static const char *const names[][2] = {
        {"Guards", "Grenadiers"}, {"Foot", "Line_infantry"}, {"hidden", "lurking"},
        {"shoot", "volley"},      {"Musket", "Fusil"},       {"Steady", "Calm"},
        {"bonus", "edge"},        {"close", "near"},         {"column", "file"},
        {"firer", "shooter"},     {"miss", "wide"},          {"In range", "Near enough"},
        {"nerve", "morale"},      {"fire ", "score "},       {"troops", "men"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const RamrodResult *const result = compare(EDIT(BASE, names[i][0], names[i][1]));
        const int space = ends_with(names[i][0], " ");
        cr_expect_str_eq(columns(answer_at(result, "changes"), WORDS("kind", "old", "new")),
                         arena_format(test_arena(), "renamed|%.*s|%.*s\n", (int)strlen(names[i][0]) - space,
                                      names[i][0], (int)strlen(names[i][1]) - space, names[i][1]));
        cr_expect_eq(answer_at(result, "odds")->members.count, 0);
    }
}

Test(diff, a_renamed_thing_can_change_too)
{
    const RamrodResult *const result =
        compare(EDIT(BASE, "Guards", "Grenadiers", "shoot", "volley", "bonus: 1", "bonus: 2"));
    cr_expect_str_eq(columns(answer_at(result, "changes"), WORDS("kind")), "renamed\nrenamed\nchanged\n");
    expect_odds(result, "firer=Grenadiers target=Foot range=4in", "hit", 4 / 6.0, 5 / 6.0);
    cr_expect_str_eq(answer_at(result, "odds.0.old_situation.firer")->text, "Guards");
}

Test(diff, a_special_is_renamed_and_edited)
{
    const char *const bases[] = {BASE, edited(BASE, WORDS("## They aim low.\n", ""))};
    for (size_t i = 0; i < COUNT_OF(bases); i++)
        expect_changes(EDIT(bases[i], "Steady", "Calm", "+ bonus", "+2"), WORDS("kind"),
                       "renamed\nchanged\n");
}

Test(diff, prose_is_reworded_unless_it_is_only_wrapped_anew)
{
    expect_changes(EDIT(BASE, "aim low", "aim high"), IN_FULL,
                   "reworded|Steady|They aim low.|They aim high.\n");
    ask(EDIT(BASE, "aim low", "aim\n##   low"), request_for(1, 0), RAMROD_DONE);
}

Test(diff, a_statement)
{
    expect_changes(EDIT(BASE, "hits += 1", "hits += 2"), IN_FULL,
                   "changed|shoot|target.hits += 1|target.hits += 2\n");
    expect_changes(EDIT(BASE, "fire >= 4", "fire > 4"), IN_FULL, "changed|shoot|if fire >= 4|if fire > 4\n");
}

Test(diff, an_inherited_value_changes_for_those_that_inherit_it)
{
    expect_changes(EDIT(BASE, "troop Foot {}", "troop Foot { pace: 5\" }"),
                   WORDS("kind", "old", "new", "troops"), "changed|6\"|5\"|Foot Guards\n");
    expect_changes(EDIT(BASE, "pace: 6\"", "pace: 7\""), WORDS("troops"), "Foot Guards\n");
}

Test(diff, moving_text_to_another_file_is_no_change)
{
    const RamrodHost *const host = WITH_FILES("old.rules", BASE, "new.rules", TROOPS "use \"more\"\n",
                                              "more.rules", "rules \"More\"\n" PROCEDURES);
    cr_expect_eq(answer_at(ask(host, request_for(1, 0), RAMROD_DONE), "changes")->members.count, 0);
}

static const RamrodHost *fight_with(RamrodWords edits)
{
    static const char fight[] = "scenario \"Fight\" using \"base\"\n"
                                "area Copse: wood { at: (5\", 5\"), radius: 2\" }\n"
                                "side Blue { unit \"1st\": Foot; unit \"2nd\": Guards { hits: 1 } }\n"
                                "side Red { unit \"1st\": Foot }\n"
                                "victory { \"Alive\": each side scores count(side.units) }\n";
    return WITH_FILES("base.rules", BASE "terrain wood\n", "old.rules", fight, "new.rules",
                      edited(fight, edits), "slow.rules",
                      "variant \"Slow\" of \"base\"\nchange troop Foot { pace: 1\" }\n");
}

Test(diff, a_scenario_down_to_a_unit_an_area_and_a_victory_line)
{
    expect_changes(
        fight_with(WORDS("hits: 1", "hits: 2", "radius: 2", "radius: 3", "scores count", "scores 2 * count")),
        WORDS("kind", "path"), "changed|Copse.radius\nchanged|Blue.2nd.hits\nchanged|victory.Alive\n");
    expect_changes(
        fight_with(WORDS("unit \"1st\": Foot; ", "", "hits: 1 }", "hits: 1 }; unit \"1st\": Foot")), IN_FULL,
        "changed|Blue|1st, 2nd|2nd, 1st\n");
}

Test(diff, a_setting_or_a_variant_is_tried_on_one_file)
{
    const RamrodHost *const host = fight_with((RamrodWords){0});
    RamrodDiffRequest request = request_for(1, 0);
    request.newer.rules = (RamrodRules){.path = "old.rules", .settings = WORDS("bonus=2")};
    cr_expect_str_eq(answer_at(ask(host, request, RAMROD_NEGATIVE), "changes.0.path")->text, "bonus");
    request.newer.rules = (RamrodRules){.path = "old.rules", .variants = WORDS("slow")};
    cr_expect_str_eq(brief(answer_at(ask(host, request, RAMROD_NEGATIVE), "changes.0.units")),
                     "Blue.1st 2nd Red.1st");
}

/* ---- The odds ---- */

Test(diff, an_effect_on_a_unit_with_the_same_result)
{
    const RamrodResult *const result = compare(EDIT(BASE, "hits += 1", "hits += 2"));
    const Json *const rows = answer_at(result, "odds");
    EACH (const Json, row, rows->members)
        cr_expect_str_eq(member_of(row, "of")->text, "target.hits");
    expect_odds(result, "firer=Foot target=Foot range=4in", "2", 0, 0.5);
    expect_odds(compare(EDIT(BASE, "remove troops; ", "")), "troops=Foot", "yes", 1 / 6.0, 0);
}

Test(diff, both_sides_of_each_threshold)
{
    static const struct {
        const char *old, *newer, *situation;
        double p[2];
    } cases[] = {
        {"> 40", "> 41", "firer=Foot target=Foot range=12in turn=41", {2 / 6.0, 3 / 6.0}},
        {"7.25", "7.26", "firer=Foot target=Foot range=7.26in turn=41", {2 / 6.0, 3 / 6.0}},
        {"range > 7", "range >= 7", "firer=Foot target=Foot range=7.25in turn=41", {3 / 6.0, 2 / 6.0}}};
    const char *const base = BASE "rule \"Dusk\" { modify shoot.fire -1 if turn > 40 and range > 7.25\" }\n";
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const RamrodResult *const result = compare(EDIT(base, cases[i].old, cases[i].newer));
        expect_coverage(result, "shoot", "all");
        expect_odds(result, cases[i].situation, "hit", cases[i].p[0], cases[i].p[1]);
    }
}

Test(diff, a_threshold_on_what_is_added_up)
{
    const char *const base =
        edited(BASE, WORDS("result hit }", "if target.hits >= 5 { remove target }; result hit }"));
    const RamrodResult *const result = compare(EDIT(base, ">= 5", ">= 6"));
    expect_coverage(result, "shoot", "all");
    expect_odds(result, "firer=Foot target=Foot range=4in target.hits=4", "yes", 0.5, 0);
}

Test(diff, a_threshold_at_an_odd_length)
{
    const RamrodResult *const result = compare(
        EDIT("rules \"Odd\"\nprocedure p(r: length) = if r is ⅓\" then 1 else 0\n", "then 1", "then 2"));
    cr_expect_str_eq(columns(answer_at(result, "procedures"), WORDS("coverage", "differing")), "all|1\n");
}

Test(diff, a_change_reaches_through_settings_bands_dice_and_fields)
{
    static const char base[] = "rules \"Deep\"\nsetting step: 2\"\nsetting far: step * 3\n"
                               "die lucky: 1, 2, 2\ndeck fate { calm x 2, storm }\n"
                               "kind grade { edge: 0; Raw; Old { edge: 1 } }\n"
                               "weapon Bow { long: up to far }\n"
                               "unit { weapon: Bow, grade: Raw, punch: lucky, save: 4+ }\n"
                               "game { wet: no }\nlet damp = wet and turn > 2\n"
                               "rule \"Rain\" { modify weapon.bands at most 3\" if damp }\n"
                               "procedure hits(u: unit, range: length) = band(u.weapon, range) is not none\n"
                               "procedure blow(u: unit) = u.punch + u.grade.edge\n"
                               "procedure saves(u: unit) = d6 is u.save\n"
                               "procedure weather() = draw(fate)\n";
    static const char *const cases[][3] = {
        {"step: 2", "step: 3", "hits\n"},   {"most 3", "most 4", "hits\n"},
        {"turn > 2", "turn > 3", "hits\n"}, {"1, 2, 2", "1, 1, 2", "blow\n"},
        {"edge: 1", "edge: 2", "blow\n"},   {"4+", "5+", "saves\n"},
        {"x 2", "x 3", "weather\n"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *const shifted =
            columns(answer_at(compare(EDIT(base, cases[i][0], cases[i][1])), "odds"), WORDS("procedure"));
        expect_within(shifted, cases[i][2]);
    }
}

Test(diff, the_largest_shift_comes_first)
{
    const RamrodResult *const result =
        compare(EDIT(BASE, "bonus: 1", "bonus: 3", "-1 if", "-2 if", "up to 12", "up to 10"));
    cr_expect_str_eq(columns(answer_at(result, "changes"), WORDS("path")),
                     "Musket.long\nbonus\nshoot.fire.Hidden\n");
    const Json *const shifts = member_of(survey_of(result, "shoot"), "shifts"), *const rows =
                                                                                    answer_at(result, "odds");
    cr_expect_str_eq(member_of(shifts->members.items[0], "kind")->text, "no longer allowed");
    cr_expect_str_eq(columns(shifts, WORDS("causes")), "0\n1\n2\n1 2\n");
    Text sixths = {.arena = test_arena()};
    EACH (const Json, row, rows->members)
        if (strcmp(brief(member_of(row, "result")), "hit") == 0)
            text_format(&sixths, "%.0f ",
                        6 * fabs(member_of(row, "new")->real - member_of(row, "old")->real));
    cr_expect_str_eq(text_string(&sixths), "2 1 1 ");
}

Test(diff, only_trying_everything_shows_that_nothing_differs)
{
    const char *text = said(compare(EDIT(BASE, "fire >= 4", "fire > 3")));
    expect_within(text, "shoot: all situations were tried, and none differs");
    const RamrodResult *const result = compare(
        EDIT("rules \"Open\"\nprocedure pool(n: number) = n d6 each 4+\n", "n d6", "min(n, n * n + 1) d6"));
    cr_expect_str_eq(columns(answer_at(result, "procedures"), WORDS("coverage", "differing")), "sampled|0\n");
    text = said(result);
    expect_within(text, "No difference turned up, but there may be one");
    cr_expect_null(strstr(text, "none differs"));
}

/* Twenty sixes in a row come up once in 3.7e15 tries, and twenty fives or sixes once in 3.5e9. */
Test(diff, a_tiny_shift_has_the_digits_to_show_it)
{
    static const char base[] =
        "rules \"Luck\"\nprocedure luck() { if (20d6 each 6+) is 20 { result lucky }; result plain }\n";
    static const char *const cases[][3] = {{"6+", "5+", "lucky 2.7e-14% -> 0.00000003%"},
                                           {"20d6", "19d6", "lucky 2.7e-14% -> 0%"},
                                           {"20", "21", "lucky 2.7e-14% -> 4.6e-15%"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *const text = said(compare(EDIT(base, cases[i][0], cases[i][1])));
        expect_within(text, cases[i][2]);
    }
}

Test(diff, a_special_that_nobody_has_is_not_called_harmless)
{
    const char *const base = edited(BASE, WORDS("has \"Steady\"", ""));
    expect_coverage(compare(EDIT(base, "+ bonus", "- bonus")), "shoot", "sampled");
}

Test(diff, what_is_not_analysed_says_why)
{
    static const char base[] =
        BASE "procedure act(troops: unit) {\n"
             "  choose target for troops.side from troops.enemies { shoot(troops, target) }\n}\n"
             "procedure go(spot: point) = spot.x + 1\"\n"
             "tactics \"Any\" { act.target: 1 }\n";
    const RamrodResult *const result =
        compare(EDIT(base, "-1 if", "-2 if", "+ 1\"", "+ 2\"", "target: 1", "target: 2"));
    expect_coverage(result, "act", "not analysed");
    expect_coverage(result, "go", "not analysed");
    expect_within(member_of(survey_of(result, "act"), "reason")->text, "choices");
    expect_within(member_of(survey_of(result, "go"), "reason")->text, "a point");
    cr_expect_str_eq(brief(answer_at(result, "not_analysed")), "2");
    cr_expect_str_eq(answer_at(result, "changes.2.path")->text, "Any.act.target");
}

Test(diff, an_error_that_is_new)
{
    const Json *const shifts =
        member_of(survey_of(compare(EDIT(BASE, "2+: result", "3+: result")), "nerve"), "shifts");
    cr_expect_str_eq(member_of(shifts->members.items[0], "kind")->text, "now fails");
}

/* ---- Games ---- */

Test(diff, noise_is_called_noise)
{
    const RamrodResult *const result =
        ask(EDIT(TOSS, "= d6", "= 7 - d6"), request_for(1, 500), RAMROD_NEGATIVE);
    cr_expect(answer_at(result, "battle.outcomes.0.within_noise")->flag);
    expect_within(said(result), "within noise - Red wins");
}

Test(diff, rules_alone_cannot_be_played)
{
    expect_within(ask(EDIT(BASE, "6", "8"), request_for(1, 10), RAMROD_FAILED)->report, "takes a scenario");
}

Test(diff, trouble_in_the_games_says_which_version)
{
    const RamrodHost *const host = EDIT(TOSS, "= d6", "= 6 / (d6 - 1) rounded up");
    RamrodDiffRequest request = request_for(0, 200);
    expect_within(ask(host, request, RAMROD_FAILED)->report,
                  "a game of the new version, new.rules, went wrong");
    request.games.players = "Bold";
    expect_within(ask(host, request, RAMROD_FAILED)->report, "= that is in the old version");
}

/* ---- The operation ---- */

Test(diff, each_version_of_one_path_has_its_own_overlay)
{
    RamrodDiffRequest request = request_for(1, 0);
    request.old = (RamrodVersion){.rules.path = "house.rules", .name = "before"};
    request.newer = (RamrodVersion){
        .rules.path = "house.rules",
        .overlay = WITH_FILES("base.rules", edited(BASE, WORDS("bonus: 1", "bonus: 2")))->overlay};
    const RamrodResult *const result =
        ask(WITH_FILES("base.rules", BASE, "house.rules", "variant \"House\" of \"base\"\n"), request,
            RAMROD_NEGATIVE);
    expect_odds(result, "firer=Guards target=Foot range=4in", "hit", 4 / 6.0, 5 / 6.0);
    expect_within(result->answers[RAMROD_TEXT], "before -> house.rules");
    /* No command could see the text of one version alone. */
    cr_expect_eq(answer_at(result, "procedures.0.shifts.0.commands.new")->kind, JSON_KIND_NULL);
}

Test(diff, a_request_that_makes_no_sense_is_refused)
{
    const RamrodHost *const host = EDIT(TOSS, "3", "2");
    RamrodDiffRequest threadless = request_for(1, 10);
    threadless.games.jobs = -1;
    const RamrodDiffRequest requests[] = {
        {.effort = 1}, request_for(-1, 0), request_for(INT32_MAX, 0), request_for(1, UINT64_MAX), threadless};
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        cr_expect_eq(ask(host, requests[i], RAMROD_FAILED)->message_count, 1);
}

typedef struct {
    RrActivity activity;
    uint64_t done, total;
    uint64_t stop_at; /* It cancels once so much is done; 0 for never. */
    bool has_gone_back;
} Onlooker;

static bool look_on(void *context, const RrProgress *progress)
{
    Onlooker *const onlooker = context;
    if (progress->activity != onlooker->activity)
        return true;
    onlooker->has_gone_back |= progress->done < onlooker->done || progress->done > progress->total;
    onlooker->done = progress->done;
    onlooker->total = progress->total;
    return onlooker->stop_at == 0 || progress->done < onlooker->stop_at;
}

static const RamrodHost *watched(RamrodHost *host, Onlooker *onlooker)
{
    host->watch = look_on;
    host->context = onlooker;
    return host;
}

Test(diff, progress_only_rises_and_reaches_its_total)
{
    Onlooker onlooker = {.activity = RR_COMPARING};
    compare(watched(EDIT(BASE, "d6", "d8"), &onlooker));
    cr_expect(onlooker.total > 0 && onlooker.done == onlooker.total && !onlooker.has_gone_back);
}

Test(diff, cancelled_games_still_count)
{
    Onlooker onlooker = {.activity = RR_PLAYING, .stop_at = 100};
    const RamrodResult *const result = ask(watched(EDIT(TOSS, "3", "6"), &onlooker),
                                           request_for(0, RAMROD_MOST_COMPARED_GAMES), RAMROD_NEGATIVE);
    const int64_t games = answer_at(result, "battle.games")->whole;
    cr_expect(games >= 100 && games < RAMROD_MOST_COMPARED_GAMES &&
              onlooker.total == RAMROD_MOST_COMPARED_GAMES);
    cr_expect_float_eq(answer_at(result, "battle.outcomes.1.new")->real, 1, 1e-12);
}

static const RamrodResult *attempt_at_length(const RamrodHost *host)
{
    const RamrodDiffRequest request = request_for(RAMROD_MOST_EFFORT, 0);
    return ramrod_diff(host, &request);
}

Test(diff, it_is_cancelled_among_many_situations)
{
    const char *const base = "rules \"Wide\"\nprocedure p(a: number, b: number, c: number, e: number, f: "
                             "number) = a * b + c * e + f + d6\n";
    const RamrodResult *const result =
        expect_to_be_cancelled(EDIT(base, "d6", "d8"), attempt_at_length, RR_COMPARING, 20);
    cr_expect_null(result->answers[RAMROD_TEXT]);
}

/* There is just one situation, so only the odds engine could ask so often. */
Test(diff, it_is_cancelled_within_one_long_calculation)
{
    const char *const base = "rules \"Long\"\nprocedure p() {\n  let a = 0\n  let b = 0\n"
                             "  repeat 60 { a += d20; b += d20 }\n  result a * b + 1\n}\n";
    expect_to_be_cancelled(EDIT(base, "+ 1", "+ 2"), attempt_at_length, RR_COMPARING, 20);
}

static const RamrodResult *attempt_every_form(const RamrodHost *host)
{
    RamrodDiffRequest request = request_for(1, 0);
    request.formats[RAMROD_HTML] = request.formats[RAMROD_MARKDOWN] = true;
    return ramrod_diff(host, &request);
}

Test(diff, lack_of_memory_in_the_odds)
{
    expect_to_survive_lack_of_memory(
        EDIT("rules \"Small\"\ntroop Foot {}\nprocedure p(u: unit) { if d6 > 2 { remove u } }\n", "> 2",
             "> 3"),
        attempt_every_form, 150);
}

static const RamrodResult *attempt_games(const RamrodHost *host)
{
    const RamrodDiffRequest request = request_for(0, 20);
    return ramrod_diff(host, &request);
}

Test(diff, lack_of_memory_in_the_games)
{
    expect_to_survive_lack_of_memory(EDIT(TOSS, "3", "2"), attempt_games, 100);
}

static const RamrodResult *attempt_for_players(const RamrodHost *host)
{
    RamrodDiffRequest request = request_for(1, 20);
    request.in_full = false;
    return ramrod_diff(host, &request);
}

Test(diff, lack_of_memory_while_each_change_is_tried_alone)
{
    const char *const base =
        edited(TOSS, WORDS("each turn { throw = d6 }",
                           "each turn { toss() }\nprocedure toss() { throw = d6; result throw }"));
    expect_to_survive_lack_of_memory(EDIT(base, "d6", "d8", "> 3", "> 4"), attempt_for_players, 60);
}

static RamrodStatus compare_plans(const char *first, const char *second)
{
    static const char scenario[] =
        "scenario S\nboard: 9\" x 9\"\nside Blue { unit A; unit C }\nside Red { unit B }\n"
        "plan P for Blue { %s; %s }\n";
    const RamrodHost *const host = WITH_FILES("a.rules", arena_format(test_arena(), scenario, first, second),
                                              "b.rules", arena_format(test_arena(), scenario, second, first));
    return kept(ramrod_diff(host,
                            &(RamrodDiffRequest){.old.rules.path = "a.rules", .newer.rules.path = "b.rules"}))
        ->status;
}

Test(diff, the_order_of_lines_in_a_plan_counts_where_the_first_wins)
{
    cr_expect_eq(compare_plans("A: hold if turn is 2+", "A: attack B if turn is 3+"), RAMROD_NEGATIVE);
    cr_expect_eq(compare_plans("A: hold", "C: attack B"), RAMROD_DONE);
}
