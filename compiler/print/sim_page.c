/* The page for `sim -o`: who wins, how long it takes, who falls, and which rules never mattered. */
#include "print/colours.h"
#include "print/markup.h"
#include "print/pages.h"
#include "print/plot.h"

#include <inttypes.h>
#include <string.h>

static const char *member_name(const RrModule *module, RrBuiltInFamily family, RrMember member)
{
    return rr_family(module, family)->members[member];
}

static RrEstimate share_of(const RrTally *tally, int64_t count)
{
    return tally->games == 0 ? (RrEstimate){0} : rr_estimate_share((uint64_t)count, (uint64_t)tally->games);
}

static const char *interval_text(Arena *arena, RrEstimate share)
{
    return arena_format(arena, "%.1f–%.1f%%", 100 * share.low, 100 * share.high);
}

/* A series for each side, and for draws and unfinished games if there were any. Gives how many. */
static size_t gather_outcomes(Arena *arena, const SimChart *chart, Series series[RR_OUTCOMES])
{
    const RrModule *const module = chart->runs.items[0].module;
    size_t count = 0;
    for (int32_t outcome = 0; outcome < RR_OUTCOMES; outcome++) {
        Series next = {.name = outcome == RR_OUTCOME_DRAW ? "Draw" : "Unfinished",
                       .colour = "#666666",
                       .shares = NEW_ARRAY(arena, RrEstimate, chart->runs.count)};
        bool is_shown = outcome < module->declared_sides;
        if (is_shown) {
            next.name = member_name(module, RR_FAMILY_SIDE, outcome);
            next.colour = module_side_colour(arena, module, outcome);
        }
        for (size_t run = 0; run < chart->runs.count; run++) {
            const RrTally *const tally = chart->runs.items[run].tally;
            next.shares[run] = share_of(tally, tally->outcomes[outcome]);
            is_shown |= tally->outcomes[outcome] > 0;
        }
        if (is_shown)
            series[count++] = next;
    }
    return count;
}

static void add_win_rates(Text *out, const Series *series, size_t count)
{
    markup(out,
           "<section><h2>Who wins</h2><table><thead><tr><th>Result</th><th></th>"
           "<th class=\"figure\">Share</th><th class=\"figure\">95%% interval</th></tr></thead><tbody>\n");
    for (size_t i = 0; i < count; i++) {
        const RrEstimate share = series[i].shares[0];
        markup(out, "<tr><th>%s</th>", series[i].name);
        add_bar_cell(out, share, 1);
        markup(out, "<td class=\"figure\">%s</td><td class=\"figure\">%s</td></tr>\n",
               percentage(out->arena, share.value), interval_text(out->arena, share));
    }
    markup(out, "</tbody></table></section>\n");
}

static void add_sweep(Text *out, const SimChart *chart, const Series *series, size_t count)
{
    const Axis axis = {chart->swept, NEW_ARRAY(out->arena, const char *, chart->runs.count),
                       chart->runs.count};
    for (size_t run = 0; run < axis.count; run++)
        axis.labels[run] = chart->runs.items[run].label;
    markup(out, "<section><h2>Who wins, by %s</h2>\n", chart->swept);
    add_line_chart(out, &axis, series, count);
    markup(out, "<div class=\"scroll\"><table><thead><tr><th>%s</th>", chart->swept);
    for (size_t i = 0; i < count; i++)
        markup(out, "<th>%s</th>", series[i].name);
    markup(out, "</tr></thead><tbody>\n");
    for (size_t run = 0; run < axis.count; run++) {
        markup(out, "<tr><th>%s</th>", axis.labels[run]);
        for (size_t i = 0; i < count; i++)
            markup(out, "<td>%s <span class=\"note\">%s</span></td>",
                   percentage(out->arena, series[i].shares[run].value),
                   interval_text(out->arena, series[i].shares[run]));
        markup(out, "</tr>\n");
    }
    markup(out,
           "</tbody></table></div><p class=\"note\">Whiskers and ranges are 95%% intervals.</p></section>\n");
}

static void add_lengths(Text *out, const RrTally *tally)
{
    int32_t first = 0, last = tally->turn_count - 1;
    while (first < last && tally->lengths[first] == 0)
        first++;
    while (first < last && tally->lengths[last] == 0)
        last--;
    markup(out, "<section><h2>How long it lasts</h2>\n");
    if (first == last) {
        markup(out, "<p>Every game ended in turn %d.</p></section>\n", first);
        return;
    }
    const size_t count = (size_t)last - (size_t)first + 1;
    const Axis axis = {"last turn", NEW_ARRAY(out->arena, const char *, count), count};
    double *const shares = NEW_ARRAY(out->arena, double, count);
    for (int32_t turn = first; turn <= last; turn++) {
        axis.labels[turn - first] = arena_format(out->arena, "%" PRId32, turn);
        shares[turn - first] = share_of(tally, tally->lengths[turn]).value;
    }
    add_histogram(out, &axis, shares);
    markup(out, "</section>\n");
}

static void add_losses(Text *out, const SimRun *run)
{
    RrGame *const game = rr_game_new(run->module);
    if (game == NULL)
        return;
    markup(out, "<section><h2>How often each unit is lost</h2><table><thead><tr><th>Unit</th><th>Side</th>"
                "<th></th><th class=\"figure\">Games</th></tr></thead><tbody>\n");
    for (RrUnit unit = 0; unit < run->tally->unit_count; unit++) {
        const RrSide side = rr_get(game, RR_FAMILY_UNIT, unit, RR_FIELD_SIDE).whole;
        const double share = share_of(run->tally, run->tally->removed[unit]).value;
        markup(out, "<tr><th>%s</th><td>%s</td>", member_name(run->module, RR_FAMILY_UNIT, unit),
               side == RR_NONE ? "" : member_name(run->module, RR_FAMILY_SIDE, side));
        add_bar_cell(out, (RrEstimate){.value = share}, 1);
        markup(out, "<td class=\"figure\">%s</td></tr>\n", percentage(out->arena, share));
    }
    markup(out, "</tbody></table></section>\n");
    rr_game_free(game);
}

static bool ever_took_effect(const SimChart *chart, const RrEffectInfo *effect)
{
    for (size_t i = 0; i < chart->runs.count; i++) {
        const SimRun *const run = &chart->runs.items[i];
        for (int32_t other = 0; other < run->tally->effect_count; other++) {
            const RrEffectInfo *const info = &run->module->effects[other];
            if (run->tally->effect_games[other] > 0 && info->kind == effect->kind &&
                strcmp(info->name, effect->name) == 0)
                return true;
        }
    }
    return false;
}

static void add_idle_rules(Text *out, const SimChart *chart)
{
    static const char *const kinds[] = {[RR_EFFECT_RULE] = "rule",
                                        [RR_EFFECT_SPECIAL] = "special rule",
                                        [RR_EFFECT_ROW] = "table row",
                                        [RR_EFFECT_VICTORY] = "victory condition"};
    const RrModule *const module = chart->runs.items[0].module;
    Text items = {.arena = out->arena};
    for (int32_t i = 0; i < module->effect_count; i++) {
        const RrEffectInfo *const effect = &module->effects[i];
        if (!ever_took_effect(chart, effect))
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

const char *sim_page(Arena *arena, const SimChart *chart)
{
    const SimRun *const first = &chart->runs.items[0];
    const char *const title = rr_module_title(first->module);
    const bool is_sweep = chart->swept != NULL;
    Text body = {.arena = arena};
    markup(&body, "<header><h1>%s</h1><p class=\"subtitle\">%s · %s</p></header>\n", title,
           arena_format(arena, "Playtest of %" PRId64 " game%s%s, seed %" PRIu64, first->tally->games,
                        first->tally->games == 1 ? "" : "s", is_sweep ? " for each value" : "", chart->seed),
           chart->players);
    Series series[RR_OUTCOMES];
    const size_t count = gather_outcomes(arena, chart, series);
    if (is_sweep) {
        add_sweep(&body, chart, series, count);
    } else {
        add_win_rates(&body, series, count);
        add_lengths(&body, first->tally);
    }
    add_idle_rules(&body, chart);
    if (!is_sweep)
        add_losses(&body, first);
    return page_text(arena, &(Page){title, "chart.css", NULL, &body});
}
