/* Gives a study in each form that is wanted, and lays out the one that a person reads in the terminal. */
#include "ops/study_report.h"

#include "libraries/unicode.h"
#include "print/charts/charts.h"
#include "print/charts/plot.h"
#include "study/seldom.h"
#include "study/verdict.h"

#include <string.h>

enum { BAR_WIDTH = 30, WIDEST_PADDING = 48 };

typedef LIST(StringList) Grid;

#define ADD_ROW(arena, grid, ...) add_row(arena, grid, (const char *[]){__VA_ARGS__, NULL})

static void add_row(Arena *arena, Grid *grid, const char *const *cells)
{
    StringList row = {0};
    for (; *cells != NULL; cells++)
        PUSH(arena, row, *cells);
    PUSH(arena, *grid, row);
}

/* The first row has a cell for each column. Those from `first_number` to `last_number` are set to the right.
 */
static void add_grid(Text *text, const Grid *grid, size_t first_number, size_t last_number)
{
    int *widths = NEW_ARRAY(text->arena, int, grid->items[0].count);
    for (const StringList *row = grid->items; row < grid->items + grid->count; row++) {
        for (size_t column = 0; column < row->count; column++) {
            int width = display_width(row->items[column]);
            if (width > widths[column] && width <= WIDEST_PADDING)
                widths[column] = width;
        }
    }
    text_add(text, "\n");
    for (const StringList *row = grid->items; row < grid->items + grid->count; row++) {
        int spaces_due = 0;
        for (size_t column = 0; column < row->count; column++) {
            const char *cell = row->items[column];
            int padding = widths[column] > display_width(cell) ? widths[column] - display_width(cell) : 0;
            int before = column >= first_number && column <= last_number ? padding : 0;
            if (*cell != '\0')
                text_format(text, "%*s%s", spaces_due + before, "", cell);
            spaces_due = (*cell != '\0' ? padding - before : spaces_due + padding) + 2;
        }
        text_add(text, "\n");
    }
}

static const char *interval(Arena *arena, RrEstimate share)
{
    return arena_format(arena, "%.1f-%.1f%%", share.low * 100, share.high * 100);
}

static const char *bar(Arena *arena, double share)
{
    Text blocks = {.arena = arena};
    for (int i = 0; i + 0.5 < share * BAR_WIDTH; i++)
        text_add(&blocks, "█");
    return text_string(&blocks);
}

static const char *games_text(Arena *arena, int64_t games)
{
    return arena_format(arena, "%s game%s", count_text(arena, (uint64_t)games), games == 1 ? "" : "s");
}

static void add_heading(Text *text, const Study *study)
{
    const StudyRun *run = study->runs.items[0];
    const char *size = study->swept.count == 0
                           ? games_text(text->arena, run->tally.games)
                           : arena_format(text->arena, "%zu combination%s of %s", study->runs.count,
                                          study->runs.count == 1 ? "" : "s", study_kind_name(study->kind));
    text_format(text, "%s: %s, seed %ju%s\n", study->title, size, (uintmax_t)study->seed,
                study->is_interrupted ? " (interrupted)" : "");
    if (study->kind != STUDY_OF_SETTINGS)
        return;
    for (size_t side = 0; side < run->sides.count; side++)
        text_format(text, "%s%s (%s)", side == 0 ? "Players: " : ", ", run->sides.items[side],
                    run->players.items[side]);
    text_add(text, "\n");
}

static void add_outcomes(Text *text, const StudyRun *run)
{
    Arena *arena = text->arena;
    Grid grid = {0};
    ADD_ROW(arena, &grid, "Result", "Games", "Share", "95% interval", "");
    for (size_t i = 0; i < outcome_count(run); i++) {
        StudyOutcome outcome = run_outcome(run, i);
        if (i + 1 < outcome_count(run) || outcome.games > 0)
            ADD_ROW(arena, &grid, outcome.name, count_text(arena, (uint64_t)outcome.games),
                    percentage(arena, outcome.share.value), interval(arena, outcome.share),
                    bar(arena, outcome.share.value));
    }
    add_grid(text, &grid, 1, 3);
}

static void add_length_and_points(Text *text, const StudyRun *run)
{
    GameLength length = game_length(run);
    text_format(text, "\nTurns: %.1f on average, from %d to %d\n", length.mean, length.shortest,
                length.longest);
    bool any_points = false;
    for (size_t side = 0; side < run->sides.count; side++)
        any_points |= run->tally.points[side] != 0;
    for (size_t side = 0; any_points && side < run->sides.count; side++)
        text_format(text, "%s%s %.1f%s", side == 0 ? "Points: " : ", ", run->sides.items[side],
                    mean_points(run, side), side + 1 == run->sides.count ? " on average\n" : "");
}

static bool is_same_line(const StudyUnit *a, const StudyUnit *b)
{
    return a->side == b->side && strcmp(a->group, b->group) == 0 && strcmp(a->line, b->line) == 0;
}

/* Figures that were declared on one line share a row. */
static void add_survival(Text *text, const StudyRun *run)
{
    Arena *arena = text->arena;
    Grid grid = {0};
    bool any_group = false;
    bool any_left = false;
    for (size_t i = 0; i < run->units.count; i++) {
        any_group |= run->units.items[i].group[0] != '\0';
        any_left |= run->tally.departed[i] > 0;
    }
    ADD_ROW(arena, &grid, "Side", any_group ? "Group" : "", "Unit", "Survives",
            any_left ? "Leaves the table" : "");
    for (size_t first = 0, count = 0; first < run->units.count; first += count) {
        const StudyUnit *unit = &run->units.items[first];
        double share = 0;
        double left = 0;
        for (count = 0; first + count < run->units.count && is_same_line(unit, unit + count); count++) {
            share += unit_survival(run, first + count).value;
            left += (double)run->tally.departed[first + count] / (double)run->tally.games;
        }
        bool starts_side = first == 0 || unit[-1].side != unit->side;
        bool starts_group = starts_side || strcmp(unit[-1].group, unit->group) != 0;
        ADD_ROW(arena, &grid, starts_side && unit->side != RR_NONE ? run->sides.items[unit->side] : "",
                starts_group ? unit->group : "",
                count > 1 ? arena_format(arena, "%s x %zu", unit->line, count) : unit->name,
                percentage(arena, share / (double)count),
                left > 0 ? percentage(arena, left / (double)count) : "");
    }
    if (run->units.count > 0)
        add_grid(text, &grid, 3, 4);
}

static void add_effects(Text *text, const StudyRun *run)
{
    Arena *arena = text->arena;
    Grid grid = {0};
    double games = (double)run->tally.games;
    ADD_ROW(arena, &grid, "Took effect", "", "In games", "Times a game");
    for (size_t i = 0; i < run->effects.count; i++) {
        double times = (double)run->tally.effect_times[i] / games;
        if (times > 0)
            ADD_ROW(arena, &grid, effect_kind_name(run->effects.items[i].kind), run->effects.items[i].name,
                    percentage(arena, (double)run->tally.effect_games[i] / games),
                    times < 0.005 ? "<0.01" : arena_format(arena, "%.2f", times));
    }
    if (grid.count > 1)
        add_grid(text, &grid, 2, 3);

    Grid never = {0};
    ADD_ROW(arena, &never, "Never did", "");
    for (size_t i = 0; i < run->effects.count; i++) {
        if (run->tally.effect_games[i] == 0)
            ADD_ROW(arena, &never, effect_kind_name(run->effects.items[i].kind), run->effects.items[i].name);
    }
    if (never.count > 1)
        add_grid(text, &never, 2, 2);
}

static void add_list(Text *text, const char *heading, StringList lines)
{
    text_format(text, "\n%s\n", heading);
    EACH (const char, line, lines)
        text_format(text, "  %s\n", line);
}

static void add_seldom(Text *text, const StudyRun *run)
{
    const StringList reserves = always_in_reserve(text->arena, run);
    if (reserves.count > 0)
        add_list(text, "Still off the table, in reserve, at the end of every game:", reserves);
    const StringList lines = seldom_scoring(text->arena, run);
    if (lines.count > 0)
        add_list(text, "Victory lines that seldom score:", lines);
    if (run->sample.games > 0)
        add_list(text, fights_summary(text->arena, run), seldom_fighting(text->arena, run));
}

static void add_sweep(Text *text, const Study *study)
{
    Arena *arena = text->arena;
    const StudyRun *first = study->runs.items[0];
    const StudyRun *most_even = most_even_run(study);
    bool any_unfinished = false;
    EACH (StudyRun, run, study->runs)
        any_unfinished |= run->tally.outcomes[RR_OUTCOME_UNFINISHED] > 0;
    size_t outcomes = outcome_count(first) - !any_unfinished;

    Grid grid = {0};
    for (size_t r = 0; r <= study->runs.count; r++) {
        const StudyRun *run = r > 0 ? study->runs.items[r - 1] : NULL;
        StringList row = {0};
        for (size_t i = 0; i < study->swept.count; i++)
            PUSH(arena, row, run != NULL ? run->values.items[i] : swept_heading(arena, study, i));
        PUSH(arena, row, run != NULL ? count_text(arena, (uint64_t)run->tally.games) : "Games");
        for (size_t i = 0; i < outcomes; i++) {
            StudyOutcome outcome = run_outcome(run != NULL ? run : first, i);
            const char *figures = arena_format(arena, "%s (%s)", percentage(arena, outcome.share.value),
                                               interval(arena, outcome.share));
            PUSH(arena, row, run != NULL ? figures : outcome.name);
        }
        PUSH(arena, row, run != NULL ? arena_format(arena, "%.1f", game_length(run).mean) : "Turns");
        PUSH(arena, row, run == most_even ? "<- most even" : "");
        PUSH(arena, grid, row);
    }
    add_grid(text, &grid, study->swept.count, study->swept.count + outcomes + 1);
    text_add(text, "\nThe brackets hold 95% intervals. Every row was played on the same seeds.\n");
    const StringList sentences = verdict_sentences(arena, study);
    text_add(text, sentences.count > 0 ? "\n" : "");
    EACH (const char, sentence, sentences)
        text_format(text, "%s\n", sentence);
}

static const char *study_table(Arena *arena, const Study *study)
{
    Text text = {.arena = arena};
    add_heading(&text, study);
    if (study->swept.count > 0) {
        add_sweep(&text, study);
    } else {
        add_outcomes(&text, study->runs.items[0]);
        add_length_and_points(&text, study->runs.items[0]);
        add_survival(&text, study->runs.items[0]);
        add_effects(&text, study->runs.items[0]);
        add_seldom(&text, study->runs.items[0]);
    }
    return text_string(&text);
}

void give_study(Operation *op, const RamrodFormats formats, const Study *study)
{
    if (formats[RAMROD_TEXT])
        give_answer(op, RAMROD_TEXT, study_table(op->arena, study));
    if (formats[RAMROD_JSON])
        give_json(op, study_json(op->arena, study));
    if (formats[RAMROD_CSV])
        give_answer(op, RAMROD_CSV, study_csv(op->arena, study));
    if (formats[RAMROD_HTML])
        give_answer(op, RAMROD_HTML, sim_page(op->arena, study));
}

void warn_if_rough(Operation *op, const Study *study, double margin)
{
    EACH (const StudyRun, run, study->runs) {
        const char *const label = run_label(op->arena, study, run);
        if (margin > 0 && widest_margin(run) > margin)
            give_warning(op,
                         "%s%sit stopped at %s games, with the shares known to within %.3g%%, and not %g%%",
                         label, *label != '\0' ? ": " : "", count_text(op->arena, (uint64_t)run->tally.games),
                         widest_margin(run) * 100, margin * 100);
    }
}
