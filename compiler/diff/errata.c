/* Words the report. */
#include "diff/errata.h"

#include "cli/output.h"
#include "diff/excerpts.h"
#include "diff/shifts.h"
#include "resolve/parts.h"

#include <math.h>
#include <string.h>

enum { MOST_LINES = 12, MOST_NAMES = 8, MOST_OUTCOMES = 4, MOST_FIGURES = 3 };

typedef struct {
    const Report *report;
    Arena *arena;
    Errata errata;
    Section *section;
} Writer;

static void start_section(Writer *writer, const char *title, bool is_minor)
{
    writer->section = NEW(writer->arena, Section);
    *writer->section = (Section){.title = title, .is_minor = is_minor};
    PUSH(writer->arena, writer->errata.sections, writer->section);
}

static Erratum *add_item(const Writer *writer, const char *headline)
{
    Erratum *item = NEW(writer->arena, Erratum);
    item->headline = headline;
    PUSH(writer->arena, writer->section->items, item);
    return item;
}

#define ADD_LINE(writer, lines, ...) PUSH((writer)->arena, lines, arena_format((writer)->arena, __VA_ARGS__))

static size_t most_of(const Writer *writer, size_t usual)
{
    return writer->report->tells_all ? SIZE_MAX - 1 : usual;
}

/* ---- What changed ---- */

static const Node *node_of(const Change *change)
{
    return change->nodes[change->nodes[NEWER] != NULL ? NEWER : OLD];
}

/* `the rule "Rain"`, `the band Musket.long`, `a statement in shoot` */
static const char *subject_of(Arena *arena, const Change *change)
{
    const Node *node = change->nodes[change->kind == CHANGE_RENAMED ? OLD : change->nodes[NEWER] != NULL];
    if (change->is_order)
        return arena_format(arena, change->holder != NULL ? "the %s in %s" : "the %s", change->noun,
                            change->path);
    if (node->kind <= NODE_SCENARIO)
        return "the introduction";
    if (change->kind == CHANGE_RENAMED && !has_key(node))
        return arena_format(arena, "the %s \"%s\" in %s", change->noun, change->texts[OLD], change->path);
    if (!has_key(node))
        return arena_format(arena, "a %s in %s", change->noun, change->path);
    if (change->holder == NULL && (node->name.key == NULL || node->kind == NODE_EACH_TURN))
        return arena_format(arena, "the %s", change->noun);
    if (change->holder == NULL)
        return arena_format(arena, "the %s \"%s\"", change->noun, change->path);
    if (is_hook(node) && node->name.key == NULL)
        return arena_format(arena, "a %s in the %s \"%s\"", change->noun, part_noun(change->declaration),
                            change->declaration->name.text);
    bool is_band =
        node->kind == NODE_FIELD && change->holder->kind == NODE_WEAPON && node->value->kind == NODE_RANGE;
    return arena_format(arena, "the %s %s", is_band ? "band" : change->noun, change->path);
}

static const char *headline_of(Arena *arena, const Change *change)
{
    static const char *const verbs[] = {"Added", "Removed", "Changed", "Renamed", "Reworded"};
    const Node *node = node_of(change);
    if (node->kind == NODE_HAS_ENTRY && change->kind <= CHANGE_CHANGED) {
        bool is_negated = (node->flags & FLAG_NEGATED) != 0;
        return arena_format(arena, "%s %s the special \"%s\"", change->holder->name.text,
                            (change->kind == CHANGE_REMOVED) == is_negated ? "gained" : "lost",
                            node->name.text);
    }
    const char *headline = arena_format(arena, "%s %s", verbs[change->kind], subject_of(arena, change));
    return change->kind == CHANGE_RENAMED
               ? arena_format(arena, "%s to \"%s\"", headline, change->texts[NEWER])
               : headline;
}

/* `Buck and Ball removed` */
static const char *cause_of(Arena *arena, const Change *change)
{
    const Node *node = node_of(change);
    bool is_labelled = node->name.key != NULL && (node->kind == NODE_MODIFIER || node->kind == NODE_NEED);
    const char *name = is_labelled     ? node->name.text
                       : is_hook(node) ? change->declaration->name.text
                                       : change->path;
    bool is_whole = has_key(node) && !is_hook(node);
    return arena_format(arena, "%s %s", name, change_kind_name(is_whole ? change->kind : CHANGE_CHANGED));
}

static const char *abridged(const Writer *writer, const char *text)
{
    size_t lines = 1;
    const char *cut = NULL;
    for (const char *at = text; (at = strchr(at, '\n')) != NULL; at++)
        if (lines++ == MOST_LINES - 2)
            cut = at;
    if (lines <= most_of(writer, MOST_LINES))
        return text;
    return arena_format(writer->arena, "%.*s\n  # and %zu more lines", (int)(cut - text), text,
                        lines - MOST_LINES + 2);
}

static void note_affected(const Writer *writer, Erratum *item, const Change *change)
{
    Arena *arena = writer->arena;
    const Ruleset *rules = writer->report->versions->of[NEWER].rules;
    const Node *node = node_of(change);
    const StringList *lists[] = {&change->troops, &change->units};
    const RrBuiltInFamily families[] = {RR_FAMILY_TROOP, RR_FAMILY_UNIT};
    for (size_t i = 0; i < 2; i++) {
        size_t count = lists[i]->count;
        const Node *own = node->kind == NODE_FIELD || node->kind == NODE_HAS_ENTRY ? change->holder : node;
        bool goes_without_saying = count == 1 && own->kind == (i == 0 ? NODE_TROOP : NODE_UNIT);
        const char *noun = i == 0 ? "Troops" : "Units";
        if (count > 2 && count >= family_of(rules, families[i])->members.count)
            ADD_LINE(writer, item->notes, "%s affected: all.", noun);
        else if (count > 0 && !goes_without_saying)
            ADD_LINE(writer, item->notes, "%s affected: %s.", noun,
                     join_names(arena, *lists[i], "and", most_of(writer, MOST_NAMES)));
    }
}

static void write_change(const Writer *writer, const Change *change, size_t number)
{
    Erratum *item = add_item(writer, headline_of(writer->arena, change));
    item->number = number;
    item->quotes_prose = change->kind == CHANGE_REWORDED;
    if (change->kind <= CHANGE_REMOVED && node_of(change)->prose != NULL)
        item->prose = plain_prose(writer->arena, node_of(change)->prose);
    for (Age age = OLD; age < VERSIONS; age++)
        if (change->texts[age] != NULL && *change->texts[age] != '\0')
            item->quotations[age] = (Quotation){abridged(writer, change->texts[age]),
                                                span_place(writer->arena, change->nodes[age]->span)};
    note_affected(writer, item, change);
}

static void write_changes(Writer *writer)
{
    const Changes *changes = &writer->report->versions->changes;
    const char *const titles[] = {"What changed", "What changed in the computer's tactics"};
    size_t number = 0;
    for (int of_tactics = 0; of_tactics < 2; of_tactics++) {
        size_t before = number;
        EACH (const Change, change, changes->rules) {
            if ((change->declaration->kind == NODE_TACTICS) != of_tactics)
                continue;
            if (number == before)
                start_section(writer, titles[of_tactics], false);
            write_change(writer, change, ++number);
        }
    }
    if (changes->examples.count == 0)
        return;
    if (number > 0 && !writer->report->tells_all) {
        ADD_LINE(writer, writer->section->remarks, "The examples have %zu change%s too, which --all shows.",
                 changes->examples.count, changes->examples.count > 1 ? "s" : "");
        return;
    }
    start_section(writer, "What changed in the examples", false);
    EACH (const Change, change, changes->examples)
        write_change(writer, change, ++number);
}

/* ---- The odds ---- */

const char *odds_command_line(const Report *report, Age age, const Survey *survey, const Shift *shift,
                              const Figure *figure)
{
    Arena *arena = report->versions->arena;
    const RulesRequest *request = &report->versions->of[age].request;
    Text line = {.arena = arena};
    text_format(&line, "ramrod odds %s", shell_word(arena, request->path));
    EACH (const char, variant, request->variants)
        text_format(&line, " --with %s", shell_word(arena, variant));
    EACH (const char, setting, request->settings)
        text_format(&line, " --set %s", shell_word(arena, setting));
    text_format(&line, " %s", shell_word(arena, survey->procedures[age]->name.text));
    EACH (const char, word, shift->words[age])
        text_format(&line, " %s", shell_word(arena, word));
    if (figure != NULL && figure->expressions[age] != NULL)
        text_format(&line, " --of %s", shell_word(arena, figure->expressions[age]));
    else if (survey->procedures[age]->result.kind == RR_TYPE_NOTHING)
        text_add(&line, " --of yes");
    return text_string(&line);
}

/* With as many decimals as it takes to tell the two apart, and none for a whole number. */
static const char *pair_text(Arena *arena, const double values[VERSIONS], int decimals, const char *unit)
{
    enum { MOST_DECIMALS = 12 };
    const char *texts[VERSIONS];
    do {
        for (Age age = OLD; age < VERSIONS; age++) {
            bool is_whole = fabs(values[age] - round(values[age])) < 1e-11;
            texts[age] = arena_format(arena, "%.*f", is_whole ? 0 : decimals, values[age] + 0.0);
        }
    } while (strcmp(texts[OLD], texts[NEWER]) == 0 && ++decimals <= MOST_DECIMALS);
    return arena_format(arena, "%s%s -> %s%s", texts[OLD], unit, texts[NEWER], unit);
}

static const char *chances_text(Arena *arena, const double p[VERSIONS])
{
    return pair_text(arena, (double[]){100 * p[OLD], 100 * p[NEWER]}, 1, "%");
}

bool figures_differ(const double values[VERSIONS])
{
    return fabs(values[OLD] - values[NEWER]) > 1e-9 * fmax(fabs(values[OLD]), fabs(values[NEWER]));
}

static const Outcome *certainty(const Figure *figure, Age age)
{
    for (size_t i = 0; i < figure->outcomes.count; i++)
        if (figure->outcomes.items[i].p[age] > 1 - 1e-12)
            return &figure->outcomes.items[i];
    return NULL;
}

static const char *figure_text(const Writer *writer, const Figure *figure)
{
    Arena *arena = writer->arena;
    if (certainty(figure, OLD) != NULL && certainty(figure, NEWER) != NULL)
        return arena_format(arena, "%s %s -> %s", figure->name, certainty(figure, OLD)->name,
                            certainty(figure, NEWER)->name);
    if (figure->has_mean && figures_differ(figure->means))
        return arena_format(arena, "mean %s %s", figure->name,
                            pair_text(arena, figure->means, 2, figure->unit));
    bool is_result = figure->expressions[NEWER] == NULL;
    StringList parts = {0};
    for (size_t i = figure->is_flag; i < figure->outcomes.count; i++) {
        const Outcome *outcome = &figure->outcomes.items[i];
        const char *name = figure->is_flag && !is_result ? figure->name
                           : is_result && !outcome->is_number
                               ? outcome->name
                               : arena_format(arena, "%s %s", figure->name, outcome->name);
        if (figures_differ(outcome->p))
            ADD_LINE(writer, parts, "%s %s", name, chances_text(arena, outcome->p));
    }
    return join_names(arena, parts, "and", most_of(writer, MOST_OUTCOMES));
}

/* The figures that a target loses are no news after the losses themselves. */
static bool echoes(const Figure *figure, const Figure *first)
{
    return figure->has_mean && first->has_mean &&
           !figures_differ((double[]){fabs(figure->means[NEWER] - figure->means[OLD]),
                                      fabs(first->means[NEWER] - first->means[OLD])});
}

static const char *verdict_text(const Writer *writer, const Shift *shift)
{
    switch (shift->kind) {
    case VERDICT_NOW_REFUSED:
        return "no longer allowed";
    case VERDICT_NOW_ALLOWED:
        return "now allowed";
    case VERDICT_NOW_FAILS:
        return arena_format(writer->arena, "now goes wrong, with \"%s\"", shift->reason);
    case VERDICT_NOW_WORKS:
        return arena_format(writer->arena, "no longer goes wrong with \"%s\"", shift->reason);
    default:
        return figure_text(writer, &shift->figures.items[0]);
    }
}

static void note_extent(const Writer *writer, Erratum *item, const Shift *shift)
{
    const Figure *first = shift->figures.items;
    StringList others = {0};
    for (size_t i = 1; i < shift->figures.count && others.count < most_of(writer, MOST_FIGURES); i++)
        if (!echoes(&first[i], first))
            PUSH(writer->arena, others, figure_text(writer, &first[i]));
    Text note = {.arena = writer->arena};
    EACH (const char, other, others)
        text_format(&note, "%s%s", note.length == 0 ? "Also " : "; ", other);
    if (note.length > 0)
        ADD_LINE(writer, item->notes, "%s.", text_string(&note));
    if (first != NULL && shift->most_drift - shift->least_drift >= 0.01)
        ADD_LINE(writer, item->notes, "Over %s situations like it, the shift runs from %+.2f%s to %+.2f%s.",
                 count_text(writer->arena, shift->situations), shift->least_drift, first->unit,
                 shift->most_drift, first->unit);
}

static void write_shift(const Writer *writer, const Survey *survey, const Shift *shift)
{
    Arena *arena = writer->arena;
    const Report *report = writer->report;
    Text headline = {.arena = arena};
    text_add(&headline, survey->procedures[NEWER]->name.text);
    EACH (const char, condition, shift->conditions)
        text_format(&headline, ", %s", condition);
    text_format(&headline, ": %s", verdict_text(writer, shift));
    StringList causes = {0};
    for (size_t i = 0; i < shift->causes.count; i++) {
        const char *cause = cause_of(arena, report->versions->changes.rules.items[shift->causes.items[i]]);
        if (causes.count == 0 || strcmp(cause, causes.items[causes.count - 1]) != 0)
            PUSH(arena, causes, cause);
    }
    if (causes.count > 0)
        text_format(&headline, " (%s)", join_names(arena, causes, "and", most_of(writer, MOST_FIGURES)));
    Erratum *item = add_item(writer, text_string(&headline));
    note_extent(writer, item, shift);
    for (Age age = report->tells_all ? OLD : NEWER; age < VERSIONS; age++)
        if (report->can_run[age])
            PUSH(arena, item->commands, odds_command_line(report, age, survey, shift, shift->figures.items));
}

static void write_survey(Writer *writer, const Survey *survey)
{
    Arena *arena = writer->arena;
    start_section(writer, survey->procedures[NEWER]->name.text, true);
    const char *tried = count_text(arena, survey->tried);
    const char *differing = count_text(arena, survey->differing);
    if (survey->coverage == COVERAGE_ALL && survey->tried == 1)
        ADD_LINE(writer, writer->section->remarks, "There is one situation, so all were tried.");
    else if (survey->coverage == COVERAGE_ALL)
        ADD_LINE(writer, writer->section->remarks, "All %s situations were tried; a difference shows in %s.",
                 tried, differing);
    else
        ADD_LINE(writer, writer->section->remarks,
                 "Sampled, because %s; a difference shows in %s of %s situations.", survey->reason, differing,
                 tried);
    if (survey->untold > 0)
        ADD_LINE(writer, writer->section->remarks, "--all shows %zu more groups of them.", survey->untold);
    EACH (const Shift, shift, survey->shifts)
        write_shift(writer, survey, shift);
}

static const char *quiet_verdict(Arena *arena, const Survey *survey)
{
    if (survey->coverage == COVERAGE_NONE)
        return arena_format(arena, "Not analysed, because %s", survey->reason);
    return survey->coverage == COVERAGE_ALL ? "All situations were tried, and none differs"
                                            : "Only sampled: no difference was found, but there may be one";
}

/* Procedures with nothing to show are listed together, by what is known of them. */
static void write_quiet_surveys(Writer *writer)
{
    Arena *arena = writer->arena;
    const Findings *findings = writer->report->findings;
    Table by_verdict = {0};
    StringList verdicts = {0};
    for (Coverage coverage = COVERAGE_ALL; coverage <= COVERAGE_NONE; coverage++) {
        EACH (const Survey, survey, findings->surveys) {
            if (survey->differing > 0 || survey->coverage != coverage)
                continue;
            const char *verdict = quiet_verdict(arena, survey);
            StringList *names = table_get(&by_verdict, verdict);
            if (names == NULL) {
                table_put(arena, &by_verdict, verdict, names = NEW(arena, StringList));
                PUSH(arena, verdicts, verdict);
            }
            const char *name = survey->procedures[NEWER]->name.text;
            if (coverage == COVERAGE_SAMPLED)
                name = arena_format(arena, "%s (%s tried; %s)", name, count_text(arena, survey->tried),
                                    survey->reason);
            PUSH(arena, *names, name);
        }
    }
    StringList paths = {0};
    for (size_t i = 0; i < findings->unreached.count; i++)
        PUSH(arena, paths, writer->report->versions->changes.rules.items[findings->unreached.items[i]]->path);
    if (verdicts.count + paths.count > 0 && writer->section->is_minor)
        start_section(writer, "The rest", true);
    EACH (const char, verdict, verdicts)
        ADD_LINE(writer, writer->section->remarks, "%s: %s.", verdict,
                 join_names(arena, *(StringList *)table_get(&by_verdict, verdict), "and", SIZE_MAX - 1));
    if (paths.count > 0)
        ADD_LINE(writer, writer->section->remarks,
                 "Not analysed, because no procedure that both versions have would show it: %s.%s",
                 join_names(arena, paths, "and", most_of(writer, MOST_NAMES)),
                 findings->games == 0 ? " With a scenario, --games compares whole battles." : "");
}

static void write_odds(Writer *writer)
{
    const Findings *findings = writer->report->findings;
    if (findings->surveys.count + findings->unreached.count == 0)
        return;
    start_section(writer, "What that does to the odds", false);
    if (findings->surveys.count > 0 && findings->surveys.items[0]->differing > 0 &&
        !writer->report->tells_all)
        ADD_LINE(writer, writer->section->remarks,
                 "Each command gives the new figure. Run it on the old version for the old one.");
    EACH (const Survey, survey, findings->surveys)
        if (survey->differing > 0)
            write_survey(writer, survey);
    write_quiet_surveys(writer);
}

/* ---- The battle ---- */

bool is_within_noise(const Fortune *fortune)
{
    return fortune->shift.low <= 0 && fortune->shift.high >= 0;
}

static void write_battle(Writer *writer)
{
    Arena *arena = writer->arena;
    const Findings *findings = writer->report->findings;
    start_section(writer, "What that does to the battle", false);
    ADD_LINE(
        writer, writer->section->remarks,
        "Each version was played %s times, on the same seeds. Shifts are in points, with 95%% intervals.",
        count_text(arena, findings->games));
    for (size_t i = 0; i < findings->fortunes.count; i++) {
        const Fortune *fortune = &findings->fortunes.items[i];
        double games = (double)findings->games;
        add_item(writer, arena_format(arena, "%s%s: %.1f%% -> %.1f%%, a shift of %+.1f (%+.1f to %+.1f)%s",
                                      fortune->result, fortune->is_side ? " wins" : "",
                                      100 * (double)fortune->games[OLD] / games,
                                      100 * (double)fortune->games[NEWER] / games, 100 * fortune->shift.value,
                                      100 * fortune->shift.low, 100 * fortune->shift.high,
                                      is_within_noise(fortune) ? ", which is within noise" : ""));
    }
}

Errata write_errata(const Report *report)
{
    const Versions *versions = report->versions;
    Writer writer = {.report = report, .arena = versions->arena};
    const char *old = versions->of[OLD].rules->title;
    const char *newer = versions->of[NEWER].rules->title;
    writer.errata.title = strcmp(old, newer) == 0 ? arena_format(writer.arena, "Changes to %s", newer)
                                                  : arena_format(writer.arena, "From %s to %s", old, newer);
    writer.errata.subtitle = arena_format(writer.arena, "%s -> %s", report->names[OLD], report->names[NEWER]);
    write_changes(&writer);
    if (writer.section == NULL)
        start_section(&writer, "No change.", false);
    write_odds(&writer);
    if (report->findings->games > 0)
        write_battle(&writer);
    return writer.errata;
}
