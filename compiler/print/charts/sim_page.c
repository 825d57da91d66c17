/* The page for `sim -o`: who wins, how long it takes, who falls, and which rules never mattered. */
#include "print/charts/charts.h"
#include "print/charts/plot.h"
#include "print/drawing/colours.h"
#include "print/markup/markup.h"
#include "study/seldom.h"
#include "study/verdict.h"

#include <inttypes.h>
#include <string.h>

static const char *interval_text(Arena *arena, RrEstimate share)
{
    return arena_format(arena, "%.1f–%.1f%%", 100 * share.low, 100 * share.high);
}

/* A series for each side, and for draws and unfinished games if there were any. Gives how many. */
static size_t gather_outcomes(Arena *arena, const Study *study, Series series[RR_OUTCOMES])
{
    const StudyRun *const first = study->runs.items[0];
    size_t count = 0;
    for (size_t outcome = 0; outcome < outcome_count(first); outcome++) {
        Series next = {run_outcome(first, outcome).name, "#666666",
                       NEW_ARRAY(arena, RrEstimate, study->runs.count)};
        bool is_shown = outcome < first->sides.count;
        if (is_shown)
            next.colour = pick_colour(arena, first->sides.items, (RrSide)first->sides.count, (RrSide)outcome);
        for (size_t run = 0; run < study->runs.count; run++) {
            const StudyOutcome found = run_outcome(study->runs.items[run], outcome);
            next.shares[run] = found.share;
            is_shown |= found.games > 0;
        }
        if (is_shown)
            series[count++] = next;
    }
    return count;
}

static void add_win_rates(Text *out, const StudyRun *run, const Series *series, size_t count)
{
    bool has_points = false;
    for (size_t side = 0; side < run->sides.count; side++)
        has_points |= run->tally.points[side] != 0;
    markup(out, "<section><h2>Who wins</h2><table><thead><tr><th>Result</th><th></th>"
                "<th class=\"figure\">Share</th><th class=\"figure\">95%% interval</th>");
    if (has_points)
        markup(out, "<th class=\"figure\">Mean points</th>");
    markup(out, "</tr></thead><tbody>\n");
    for (size_t i = 0; i < count; i++) {
        const RrEstimate share = series[i].shares[0];
        markup(out, "<tr><th>%s</th>", series[i].name);
        add_bar_cell(out, share, 1);
        markup(out, "<td class=\"figure\">%s</td><td class=\"figure\">%s</td>",
               percentage(out->arena, share.value), interval_text(out->arena, share));
        if (has_points)
            markup(out, "<td class=\"figure\">%s</td>",
                   i < run->sides.count ? arena_format(out->arena, "%.2f", mean_points(run, i)) : "");
        markup(out, "</tr>\n");
    }
    markup(out, "</tbody></table></section>\n");
}

static const char *joined(Arena *arena, StringList words)
{
    Text text = {.arena = arena};
    EACH (const char, word, words)
        add_joined(&text, ", ", word);
    return text_string(&text);
}

/* The runs from `first` on differ only in the last of the swept settings. */
static void add_sweep_chart(Text *out, const Study *study, const Series *series, size_t count, size_t first,
                            size_t length)
{
    const size_t last = study->swept.count - 1;
    const Axis axis = {study->swept.items[last], NEW_ARRAY(out->arena, const char *, length), length};
    for (size_t i = 0; i < length; i++)
        axis.labels[i] = study->runs.items[first + i]->values.items[last];
    Series part[RR_OUTCOMES];
    for (size_t i = 0; i < count; i++)
        part[i] = (Series){series[i].name, series[i].colour, series[i].shares + first};
    markup(out, "<figure>");
    for (size_t i = 0; i < last; i++)
        markup(out, "<b>%s%s = %s</b>", i == 0 ? "" : ", ", study->swept.items[i],
               study->runs.items[first]->values.items[i]);
    add_line_chart(out, &axis, part, count);
    markup(out, "</figure>\n");
}

static bool share_a_chart(const StudyRun *a, const StudyRun *b)
{
    for (size_t i = 0; i + 1 < a->values.count; i++) {
        if (strcmp(a->values.items[i], b->values.items[i]) != 0)
            return false;
    }
    return true;
}

static void add_sweep(Text *out, const Study *study, const Series *series, size_t count)
{
    Arena *const arena = out->arena;
    StudyRun *const *const runs = study->runs.items;
    markup(out, "<section><h2>Who wins, by %s</h2>\n", joined(arena, study->swept));
    for (size_t first = 0, end = 0; first < study->runs.count; first = end) {
        while (end < study->runs.count && share_a_chart(runs[first], runs[end]))
            end++;
        add_sweep_chart(out, study, series, count, first, end - first);
    }
    markup(out, "<div class=\"scroll\"><table><thead><tr><th>%s</th>", joined(arena, study->swept));
    for (size_t i = 0; i < count; i++)
        markup(out, "<th>%s</th>", series[i].name);
    markup(out, "<th class=\"figure\">Games</th></tr></thead><tbody>\n");
    const StudyRun *const most_even = most_even_run(study);
    for (size_t run = 0; run < study->runs.count; run++) {
        markup(out, "<tr><th>%s <b>%s</b></th>", joined(arena, runs[run]->values),
               runs[run] == most_even ? "◄ most even" : "");
        for (size_t i = 0; i < count; i++)
            markup(out, "<td>%s <span class=\"note\">%s</span></td>",
                   percentage(arena, series[i].shares[run].value),
                   interval_text(arena, series[i].shares[run]));
        text_format(out, "<td class=\"figure\">%" PRId64 "</td></tr>\n", runs[run]->tally.games);
    }
    markup(out,
           "</tbody></table></div><p class=\"note\">Whiskers and ranges are 95%% intervals.</p></section>\n");
}

/* Plans and players have no order for a line to follow, so each row gets bars. */
static void add_pairings(Text *out, const Study *study, const Series *series, size_t count)
{
    Arena *const arena = out->arena;
    markup(out, "<section><h2>Who wins, by %s</h2>\n", study_kind_name(study->kind));
    const StringList sentences = verdict_sentences(arena, study);
    EACH (const char, sentence, sentences)
        markup(out, "<p>%s</p>\n", sentence);
    markup(out, "<table><tbody>\n");
    for (size_t row = 0; row < study->runs.count; row++) {
        const StudyRun *const run = study->runs.items[row];
        markup(out, "<tr class=\"heading\"><th colspan=\"4\">");
        for (size_t side = 0; side < run->sides.count; side++)
            markup(out, "%s: %s · ", run->sides.items[side], run->values.items[side]);
        markup(out, "%s game%s</th></tr>\n", count_text(arena, (uint64_t)run->tally.games),
               run->tally.games == 1 ? "" : "s");
        for (size_t i = 0; i < count; i++) {
            const RrEstimate share = series[i].shares[row];
            markup(out, "<tr><th>%s</th>", series[i].name);
            add_bar_cell(out, share, 1);
            markup(out, "<td class=\"figure\">%s</td><td class=\"figure\">%s</td></tr>\n",
                   percentage(arena, share.value), interval_text(arena, share));
        }
    }
    markup(out, "</tbody></table><p class=\"note\">Whiskers and ranges are 95%% intervals.</p></section>\n");
}

static void add_lengths(Text *out, const StudyRun *run)
{
    const GameLength length = game_length(run);
    markup(out, "<section><h2>How long it lasts</h2>\n");
    if (length.shortest == length.longest) {
        markup(out, "<p>Every game ended in turn %d.</p></section>\n", length.longest);
        return;
    }
    const size_t count = (size_t)length.longest - (size_t)length.shortest + 1;
    const Axis axis = {"last turn", NEW_ARRAY(out->arena, const char *, count), count};
    double *const shares = NEW_ARRAY(out->arena, double, count);
    for (int32_t turn = length.shortest; turn <= length.longest; turn++) {
        axis.labels[turn - length.shortest] = arena_format(out->arena, "%" PRId32, turn);
        shares[turn - length.shortest] = (double)run->tally.lengths[turn] / (double)run->tally.games;
    }
    markup(out, "<p>%.1f turns on average; half of the games are over by turn %d.</p>\n", length.mean,
           length.median);
    add_histogram(out, &axis, shares);
    markup(out, "</section>\n");
}

static bool in_one_line(const StudyUnit *a, const StudyUnit *b)
{
    return a->side == b->side && strcmp(a->group, b->group) == 0 && strcmp(a->line, b->line) == 0;
}

/* The figures that were declared in one line share a row. */
static void add_survival(Text *out, const StudyRun *run)
{
    const StudyUnit *const units = run->units.items;
    markup(out, "<section><h2>How often each unit survives</h2><table><tbody>\n");
    for (size_t first = 0, end = 0; first < run->units.count; first = end) {
        double sum = 0;
        while (end < run->units.count && in_one_line(&units[first], &units[end]))
            sum += unit_survival(run, end++).value;
        if (units[first].side != RR_NONE && (first == 0 || units[first - 1].side != units[first].side))
            markup(out, "<tr class=\"heading\"><th colspan=\"3\">%s</th></tr>\n",
                   run->sides.items[units[first].side]);
        markup(out, "<tr><th>%s", end - first == 1 ? units[first].name : units[first].line);
        if (end - first > 1)
            markup(out, " × %zu", end - first);
        markup(out, " <span class=\"note\">%s</span></th>", units[first].group);
        const double share = sum / (double)(end - first);
        add_bar_cell(out, (RrEstimate){.value = share}, 1);
        markup(out, "<td class=\"figure\">%s</td></tr>\n", percentage(out->arena, share));
    }
    markup(out, "</tbody></table></section>\n");
}

static bool ever_took_effect(const Study *study, const RrEffectInfo *effect)
{
    EACH (const StudyRun, run, study->runs) {
        for (size_t i = 0; i < run->effects.count; i++) {
            const RrEffectInfo *const other = &run->effects.items[i];
            if (run->tally.effect_games[i] > 0 && other->kind == effect->kind &&
                strcmp(other->name, effect->name) == 0)
                return true;
        }
    }
    return false;
}

static void add_idle_rules(Text *out, const Study *study)
{
    static const char *const kinds[] = {[RR_EFFECT_RULE] = "rule",
                                        [RR_EFFECT_SPECIAL] = "special rule",
                                        [RR_EFFECT_ROW] = "table row",
                                        [RR_EFFECT_VICTORY] = "victory condition"};
    const StudyRun *const run = study->runs.items[0];
    Text items = {.arena = out->arena};
    for (size_t i = 0; i < run->effects.count; i++) {
        const RrEffectInfo *const effect = &run->effects.items[i];
        if (!ever_took_effect(study, effect))
            markup(&items, "<li>%s <span class=\"note\">(%s)</span></li>\n", effect->name,
                   kinds[effect->kind]);
    }
    markup(out, "<section><h2>Rules that never took effect</h2>\n");
    if (items.length == 0)
        markup(out, "<p>None: each had its say in at least one game.</p>");
    else
        text_format(out, "<ul class=\"idle\">%s</ul>", text_string(&items));
    markup(out, "</section>\n");
}

static void add_list(Text *out, StringList lines)
{
    markup(out, "<ul class=\"idle\">");
    EACH (const char, line, lines)
        markup(out, "<li>%s</li>\n", line);
    markup(out, "</ul>");
}

static void add_seldom(Text *out, const StudyRun *run)
{
    const StringList reserves = always_in_reserve(out->arena, run);
    if (reserves.count > 0) {
        markup(out, "<section><h2>Still in reserve at the end of every game</h2>");
        add_list(out, reserves);
        markup(out, "</section>\n");
    }
    const StringList lines = seldom_scoring(out->arena, run);
    if (lines.count > 0) {
        markup(out, "<section><h2>Victory lines that seldom score</h2>");
        add_list(out, lines);
        markup(out, "</section>\n");
    }
    if (run->sample.games == 0)
        return;
    markup(out, "<section><h2>Who fights, and where</h2><p>%s</p>", fights_summary(out->arena, run));
    add_list(out, seldom_fighting(out->arena, run));
    if (run->sample.map != NULL)
        text_format(out,
                    "<figure>%s</figure><p class=\"note\">Discs show where units stood as they fought in "
                    "those games, "
                    "and crosses where they were destroyed. A mark is larger than others of its kind where "
                    "it happened more often.</p>",
                    run->sample.map);
    markup(out, "</section>\n");
}

static void add_header(Text *out, const Study *study)
{
    int64_t games = 0;
    EACH (const StudyRun, run, study->runs)
        games += run->tally.games;
    markup(out, "<header><h1>%s</h1><p class=\"subtitle\">", study->title);
    text_format(out, "Playtest of %" PRId64 " game%s%s, seed %" PRIu64, games, games == 1 ? "" : "s",
                study->is_interrupted ? " (interrupted)" : "", study->seed);
    const StudyRun *const first = study->runs.items[0];
    for (size_t side = 0; study->kind == STUDY_OF_SETTINGS && side < first->sides.count; side++)
        markup(out, " · %s: %s", first->sides.items[side], first->players.items[side]);
    markup(out, "</p></header>\n");
}

const char *sim_page(Arena *arena, const Study *study)
{
    const StudyRun *const first = study->runs.items[0];
    const bool is_sweep = study->swept.count > 0;
    Text body = {.arena = arena};
    add_header(&body, study);
    Series series[RR_OUTCOMES];
    const size_t count = gather_outcomes(arena, study, series);
    if (study->kind != STUDY_OF_SETTINGS) {
        add_pairings(&body, study, series, count);
    } else if (is_sweep) {
        add_sweep(&body, study, series, count);
    } else {
        add_win_rates(&body, first, series, count);
        add_lengths(&body, first);
    }
    add_idle_rules(&body, study);
    if (!is_sweep) {
        add_seldom(&body, first);
        add_survival(&body, first);
    }
    return page_text(arena, &(Page){study->title, "compiler/print/charts/assets/chart.css", NULL, &body});
}
