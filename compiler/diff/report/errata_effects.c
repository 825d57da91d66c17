/* Words what matters most, and each change's share of the shift in who wins. */
#include "diff/odds/shifts.h"
#include "diff/report/sentences.h"
#include "diff/report/writer.h"

#include <math.h>
#include <string.h>

enum { MOST_EFFECTS = 3, MOST_DECIMALS = 6 };

/* ---- One figure ---- */

static const char *party_words(Arena *arena, const Action *action, Role role)
{
    if (action->parties[ROLE_OPPONENT] == NULL && action->foe == NULL)
        return "the unit";
    const char *const name = spoken_name(
        arena, action->parties[role] != NULL ? action->parties[role]->name.text : action->foe->name.text);
    /* A name such as `troops` would need another verb. */
    return ends_with(name, "s") ? (role == ROLE_ACTOR ? "the unit" : "the other unit")
                                : arena_format(arena, "the %s", name);
}

/* With as many decimals as it takes to tell the two apart, and from nought. */
static void write_values(Arena *arena, const double values[VERSIONS], int decimals, const char *unit,
                         const char *texts[VERSIONS])
{
    for (; decimals < MOST_DECIMALS; decimals++) {
        const double scale = pow(10, decimals), old = round(values[OLD] * scale),
                     newer = round(values[NEWER] * scale);
        if (fabs(old - newer) >= 2 && (old != 0 || fabs(values[OLD]) < 1e-9) &&
            (newer != 0 || fabs(values[NEWER]) < 1e-9))
            break;
    }
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        texts[which] =
            arena_format(arena, "%.*f%s", fabs(values[which] - round(values[which])) < 1e-9 ? 0 : decimals,
                         fabs(values[which]) < 1e-9 ? 0 : values[which], unit);
}

static const char *event_words(Arena *arena, const ChangeEffect *effect)
{
    const Stake *const stake = effect->stake;
    const Reading *const reading = &effect->action->readings.items[stake->reading];
    const char *const member =
        stake->type.kind == RR_TYPE_MEMBER
            ? spoken_name(arena, stake->type.family->members.items[stake->value]->name.text)
            : NULL;
    if (stake->kind == STAKE_OUTCOME)
        return member != NULL ? arena_format(arena, "the result is “%s”", member) : "it succeeds";
    const char *const party = party_words(arena, effect->action, stake->role);
    if (stake->kind == STAKE_VICTOR)
        return arena_format(arena, "%s is the %s", party,
                            spoken_name(arena, effect->action->victor->name.text));
    if (stake->kind == STAKE_REMOVAL)
        return arena_format(arena, "%s is lost", party);
    if (reading->special != NULL)
        return arena_format(arena, "%s ends up with “%s”", party, reading->special->name.text);
    return arena_format(arena, "%s ends up “%s”", party,
                        member != NULL ? member : spoken_name(arena, reading->field->name.text));
}

/* The figure in the version `told`, and the other's after it if that allows the action too. */
static const char *figure_words(Arena *arena, const Versions *versions, const ChangeEffect *effect,
                                VersionIndex told, bool is_compared)
{
    const Stake *const stake = effect->stake;
    const bool is_chance = stake->kind != STAKE_GAIN && stake->kind != STAKE_AMOUNT;
    const bool is_loss = stake->kind == STAKE_GAIN && effect->values[OLD] + effect->values[NEWER] < 0;
    const bool is_length = stake->type.kind == RR_TYPE_LENGTH,
               is_metric = versions->of[NEWER].rules->is_metric;
    const double scale = is_chance    ? 100
                         : is_loss    ? -1
                         : !is_length ? 1
                                      : 1.0 / (is_metric ? RR_CENTIMETRE : RR_INCH);
    const char *texts[VERSIONS];
    write_values(arena, (double[]){effect->values[OLD] * scale, effect->values[NEWER] * scale}, !is_chance,
                 is_chance    ? "%"
                 : !is_length ? ""
                 : is_metric  ? "cm"
                              : "\"",
                 texts);
    const char *const other = is_compared ? arena_format(arena, ", not %s", texts[OLD]) : "";
    if (is_chance)
        return arena_format(arena, "%s %s of the time%s", event_words(arena, effect), texts[told], other);
    if (stake->kind == STAKE_GAIN)
        return arena_format(
            arena, is_loss ? "on average it takes %s off %s's %s%s" : "on average it adds %s to %s's %s%s",
            texts[told], party_words(arena, effect->action, stake->role),
            spoken_name(arena, effect->action->readings.items[stake->reading].field->name.text), other);
    const char *const name = result_name(effect->action->procedures[NEWER]);
    return arena_format(arena, "the %s average%s %s%s", spoken_name(arena, name),
                        ends_with(name, "s") ? "" : "s", texts[told], other);
}

static const char *frequency_words(Arena *arena, double frequency)
{
    if (frequency < 0.67)
        return arena_format(arena, "once in about %.0f battles", fmax(2, 1 / frequency));
    return frequency < 1.5 ? "about once a battle"
                           : arena_format(arena, "about %.0f times a battle", frequency);
}

static void add_occasion_words(Text *out, const Occasion *occasion)
{
    for (Role role = ROLE_ACTOR; role < ROLES; role++)
        if (occasion->parties[role] != NULL)
            text_format(out, role == ROLE_ACTOR ? ", for %s" : " against %s",
                        spoken_name(out->arena, occasion->parties[role]));
    EACH (const char, circumstance, occasion->circumstances)
        text_format(out, " %s", spoken_name(out->arena, circumstance));
}

const char *effect_sentence(Arena *arena, const Versions *versions, const ChangeEffect *effect)
{
    const Occasion *const occasion = effect->occasion;
    Text out = {.arena = arena};
    text_format(&out, "In “%s”", spoken_name(arena, effect->action->procedures[NEWER]->name.text));
    if (occasion == NULL)
        text_format(&out, "%s%s%s, %s", effect->side != NULL ? " by the " : "",
                    effect->side != NULL ? effect->side : "", effect->side != NULL ? " side" : "",
                    frequency_words(arena, effect->frequency));
    else
        add_occasion_words(&out, occasion);
    if (!effect->is_allowed[NEWER])
        text_format(&out, ": this is no longer allowed. As it was, %s.",
                    figure_words(arena, versions, effect, OLD, false));
    else
        text_format(&out, ": %s%s.", effect->is_allowed[OLD] ? "" : "this is now allowed, and ",
                    figure_words(arena, versions, effect, NEWER, effect->is_allowed[OLD]));
    return text_string(&out);
}

/* ---- The battle ---- */

static const char *reference_words(const Writer *writer, const Errata *for_players, const ChangeGroup *group)
{
    const Erratum *const item = erratum_of(for_players, group);
    return writer->errata.is_for_players
               ? arena_format(writer->arena, "%s (no. %zu)", item->title, item->number)
               : item->title;
}

static const char *result_words(Arena *arena, const WinRateShift *rate)
{
    return rate->is_side                       ? arena_format(arena, "wins for %s", rate->result)
           : strcmp(rate->result, "draw") == 0 ? "draws"
                                               : "unfinished games";
}

static const char *shift_words(Arena *arena, const WinRateShift *rate)
{
    return arena_format(arena, "%+.1f points (%+.1f to %+.1f)%s", 100 * rate->shift.value,
                        100 * rate->shift.low, 100 * rate->shift.high,
                        is_within_noise(rate) ? ", which may be luck" : "");
}

static const char *rate_words(Arena *arena, const WinRateShift *rate, uint64_t games)
{
    return arena_format(arena, "%s go from %.1f%% to %.1f%% of battles: %s.", result_words(arena, rate),
                        100 * (double)rate->games[OLD] / (double)games,
                        100 * (double)rate->games[NEWER] / (double)games, shift_words(arena, rate));
}

/* The side that gains most, unless some other result moves much more. */
static const WinRateShift *most_shifted(WinRateShifts rates)
{
    const WinRateShift *best = rates.items;
    for (size_t i = 1; i < rates.count; i++) {
        const double sizes[] = {fabs(best->shift.value), fabs(rates.items[i].shift.value)};
        if (sizes[1] > (rates.items[i].is_side ? sizes[0] : 2 * sizes[0]) ||
            (sizes[1] == sizes[0] && rates.items[i].is_side &&
             rates.items[i].shift.value > best->shift.value))
            best = &rates.items[i];
    }
    return best;
}

void write_shares(Writer *writer, const Errata *for_players)
{
    Arena *const arena = writer->arena;
    const Effects *const effects = writer->report->effects;
    const WinRateShift *const whole = most_shifted(writer->report->findings->win_rates);
    start_errata_section(
        writer, arena_format(arena, "Each change's share of the shift in %s", result_words(arena, whole)),
        false);
    double rest = whole->shift.value;
    for (const WinShare *share = effects->shares.items; share < effects->shares.items + effects->shares.count;
         share++) {
        const char *words = share->rates.count == 0 ? "not played by itself" : "no such result in either";
        for (size_t i = 0; i < share->rates.count; i++) {
            const WinRateShift *const rate = &share->rates.items[i];
            if (strcmp(rate->result, whole->result) != 0)
                continue;
            words = arena_format(arena, "%s%s", shift_words(arena, rate),
                                 share->is_undone ? ", on top of the other changes" : "");
            rest -= rate->shift.value;
        }
        add_erratum(writer, arena_format(arena, "%s: %s.", reference_words(writer, for_players, share->group),
                                         words));
    }
    add_erratum(writer,
                arena_format(arena,
                             "Left over, from luck and from the changes working together: %+.1f points.",
                             fabs(100 * rest) < 0.05 ? 0 : 100 * rest));
}

/* ---- What matters most ---- */

/* The untold share with the largest shift that is more than noise, or NULL. */
static const WinShare *largest_share(const Effects *effects, const Table *told)
{
    const WinShare *best = NULL;
    for (size_t i = 0; i < effects->shares.count && effects->shares.count > 1; i++) {
        const WinShare *const share = &effects->shares.items[i];
        if (share->rates.count > 0 && table_get_for(told, share->group) == NULL &&
            !is_within_noise(most_shifted(share->rates)) &&
            (best == NULL ||
             fabs(most_shifted(share->rates)->shift.value) > fabs(most_shifted(best->rates)->shift.value)))
            best = share;
    }
    return best;
}

static void write_method(const Writer *writer, size_t sampled)
{
    const Report *const report = writer->report;
    if (report->findings->games > 0)
        ADD_LINE(writer, writer->section->remarks,
                 "Wins are over %s battles of each version, on the same dice, with 95%% intervals.",
                 count_text(writer->arena, report->findings->games));
    if (sampled > 0 && report->effects->trial_games > 0)
        ADD_LINE(writer, writer->section->remarks,
                 "Each change was tried alone, on a sample of what happened in %s trial battles.",
                 count_text(writer->arena, VERSIONS * report->effects->trial_games));
    else if (sampled > 0 && report->effects->groups.count > 1)
        ADD_LINE(writer, writer->section->remarks, "Each change was tried alone, with troops as they start.");
}

void write_largest_effects(Writer *writer, const Errata *for_players)
{
    Arena *const arena = writer->arena;
    const Effects *const effects = writer->report->effects;
    const Findings *const findings = writer->report->findings;
    if (effects->largest.count == 0 && findings->games == 0)
        return;
    start_errata_section(writer, "What matters most", false);
    for (size_t i = 0; i < findings->win_rates.count; i++)
        add_erratum(writer,
                    with_capital(arena, rate_words(arena, &findings->win_rates.items[i], findings->games)));
    Table told = {0};
    for (const WinShare *share;
         told.count < MOST_EFFECTS && (share = largest_share(effects, &told)) != NULL;) {
        table_put_for(arena, &told, share->group, share);
        add_erratum(writer, arena_format(arena, "%s. By this alone, %s",
                                         reference_words(writer, for_players, share->group),
                                         rate_words(arena, most_shifted(share->rates), findings->games)));
    }
    const size_t by_wins = told.count;
    for (size_t i = 0; i < effects->largest.count && told.count < MOST_EFFECTS; i++) {
        const ChangeEffect *const effect = &effects->largest.items[i];
        if (table_get_for(&told, effect->group) != NULL)
            continue;
        table_put_for(arena, &told, effect->group, effect);
        add_erratum(writer, arena_format(arena, "%s. %s", reference_words(writer, for_players, effect->group),
                                         effect_sentence(arena, writer->report->versions, effect)));
    }
    write_method(writer, told.count - by_wins);
}
