/* Puts the errata together, and words the part on the battle. */
#include "diff/report/writer.h"

#include "diff/odds/shifts.h"

#include <string.h>

void start_errata_section(Writer *writer, const char *title, bool is_minor)
{
    writer->section = NEW(writer->arena, Section);
    *writer->section = (Section){.title = title, .is_minor = is_minor};
    PUSH(writer->arena, writer->errata.sections, writer->section);
}

Erratum *add_erratum(const Writer *writer, const char *headline)
{
    Erratum *item = NEW(writer->arena, Erratum);
    item->headline = headline;
    PUSH(writer->arena, writer->section->items, item);
    return item;
}

size_t most_of(const Writer *writer, size_t usual)
{
    return writer->report->tells_all ? SIZE_MAX - 1 : usual;
}

bool is_within_noise(const WinRateShift *rate)
{
    return rate->shift.low <= 0 && rate->shift.high >= 0;
}

static void write_battle(Writer *writer)
{
    Arena *arena = writer->arena;
    const Findings *findings = writer->report->findings;
    start_errata_section(writer, "What that does to the battle", false);
    ADD_LINE(
        writer, writer->section->remarks,
        "Each version was played %s times, on the same seeds. Shifts are in points, with 95%% intervals.",
        count_text(arena, findings->games));
    for (size_t i = 0; i < findings->win_rates.count; i++) {
        const WinRateShift *rate = &findings->win_rates.items[i];
        double games = (double)findings->games;
        add_erratum(writer, arena_format(arena, "%s%s: %.1f%% -> %.1f%%, a shift of %+.1f (%+.1f to %+.1f)%s",
                                         rate->result, rate->is_side ? " wins" : "",
                                         100 * (double)rate->games[OLD] / games,
                                         100 * (double)rate->games[NEWER] / games, 100 * rate->shift.value,
                                         100 * rate->shift.low, 100 * rate->shift.high,
                                         is_within_noise(rate) ? ", which is within noise" : ""));
    }
}

static const char *title_of(const Versions *versions)
{
    Arena *arena = versions->arena;
    const Ruleset *old = versions->of[OLD].rules;
    const Ruleset *newer = versions->of[NEWER].rules;
    if (strcmp(old->title, newer->title) != 0)
        return arena_format(arena, "From %s to %s", old->title, newer->title);
    StringList variants = {0};
    EACH (const SyntaxFile, file, newer->resolved->files) {
        bool is_new = file->header->kind == NODE_VARIANT && versions->of[NEWER].request.variants.count > 0;
        EACH (const SyntaxFile, known, old->resolved->files)
            is_new = is_new && strcmp(known->header->name.key, file->header->name.key) != 0;
        if (is_new)
            PUSH(arena, variants, file->header->name.text);
    }
    if (variants.count > 0)
        return arena_format(arena, "%s with %s", newer->title,
                            join_names(arena, variants, "and", MOST_NAMES));
    return arena_format(arena, "Changes to %s", newer->title);
}

Writer start_errata(const Report *report)
{
    Writer writer = {.report = report, .arena = report->versions->arena};
    writer.errata.title = title_of(report->versions);
    writer.errata.subtitle = arena_format(writer.arena, "%s -> %s", report->names[OLD], report->names[NEWER]);
    if (report->caveat != NULL)
        writer.errata.subtitle =
            arena_format(writer.arena, "%s (%s)", writer.errata.subtitle, report->caveat);
    return writer;
}

Errata write_full_errata(const Report *report)
{
    Writer writer = start_errata(report);
    write_changes(&writer);
    if (writer.section == NULL)
        start_errata_section(&writer, "No change.", false);
    write_odds(&writer);
    if (report->findings->games > 0)
        write_battle(&writer);
    if (report->effects->shares.count > 1) {
        const Errata for_players = write_players_errata(report);
        write_shares(&writer, &for_players);
    }
    return writer.errata;
}
