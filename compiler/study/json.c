/* A study as `sim --json` gives it. */
#include "study/seldom.h"
#include "study/verdict.h"

static void add_estimate(Json *to, RrEstimate estimate)
{
    json_add_real(to, "p", estimate.value);
    json_add_real(to, "low", estimate.low);
    json_add_real(to, "high", estimate.high);
}

static void add_outcomes(Json *list, const StudyRun *run)
{
    for (size_t i = 0; i < outcome_count(run); i++) {
        const StudyOutcome outcome = run_outcome(run, i);
        Json *const entry = json_add_object(list, NULL);
        json_add_text(entry, "result", outcome.name);
        json_add_whole(entry, "games", outcome.games);
        add_estimate(entry, outcome.share);
    }
}

static void add_sides(Json *list, const StudyRun *run)
{
    for (size_t side = 0; side < run->sides.count; side++) {
        Json *const entry = json_add_object(list, NULL);
        json_add_text(entry, "side", run->sides.items[side]);
        json_add_text(entry, "player", run->players.items[side]);
        json_add_real(entry, "points", mean_points(run, side));
    }
}

static void add_turns(Json *turns, const StudyRun *run)
{
    const GameLength length = game_length(run);
    json_add_real(turns, "mean", length.mean);
    json_add_whole(turns, "shortest", length.shortest);
    json_add_whole(turns, "median", length.median);
    json_add_whole(turns, "longest", length.longest);
    Json *const endings = json_add_list(turns, "endings");
    for (int32_t turn = length.shortest; turn <= length.longest; turn++) {
        if (run->tally.lengths[turn] == 0)
            continue;
        Json *const entry = json_add_object(endings, NULL);
        json_add_whole(entry, "turn", turn);
        json_add_whole(entry, "games", run->tally.lengths[turn]);
    }
}

static void add_survival(Json *list, const StudyRun *run)
{
    for (size_t i = 0; i < run->units.count; i++) {
        const StudyUnit *const unit = &run->units.items[i];
        Json *const entry = json_add_object(list, NULL);
        json_add_text(entry, "unit", unit->name);
        json_add_text(entry, "side", unit->side != RR_NONE ? run->sides.items[unit->side] : NULL);
        json_add_text(entry, "group", unit->group[0] != '\0' ? unit->group : NULL);
        json_add_whole(entry, "games", run->tally.games - run->tally.removed[i]);
        json_add_whole(entry, "left", run->tally.departed[i]);
        add_estimate(entry, unit_survival(run, i));
        if (run->sample.games > 0)
            json_add_whole(entry, "fought", run->sample.fought[i]);
    }
}

static void add_effects(Json *list, const StudyRun *run)
{
    for (size_t i = 0; i < run->effects.count; i++) {
        Json *const entry = json_add_object(list, NULL);
        json_add_text(entry, "kind", effect_kind_name(run->effects.items[i].kind));
        json_add_text(entry, "name", run->effects.items[i].name);
        json_add_whole(entry, "games", run->tally.effect_games[i]);
        json_add_whole(entry, "times", run->tally.effect_times[i]);
    }
}

static void add_run(Json *to, const Study *study, const StudyRun *run)
{
    Json *const settings = study->swept.count > 0 ? json_add_object(to, "settings") : NULL;
    for (size_t i = 0; i < study->swept.count; i++)
        json_add_text(settings, study->swept.items[i], run->values.items[i]);
    json_add_whole(to, "games", run->tally.games);
    if (run->sample.games > 0)
        json_add_whole(to, "sampled", run->sample.games);
    add_outcomes(json_add_list(to, "outcomes"), run);
    add_sides(json_add_list(to, "sides"), run);
    add_turns(json_add_object(to, "turns"), run);
    add_survival(json_add_list(to, "survival"), run);
    add_effects(json_add_list(to, "effects"), run);
    json_add_texts(to, "always_in_reserve", always_in_reserve(to->arena, run));
    json_add_texts(to, "seldom_scoring", seldom_scoring(to->arena, run));
    if (run->sample.games == 0)
        return;
    Json *const fights = json_add_object(to, "fights");
    json_add_text(fights, "summary", fights_summary(to->arena, run));
    json_add_texts(fights, "seldom", seldom_fighting(to->arena, run));
}

static void add_verdict(Json *list, const Study *study)
{
    const StringList sides = study->runs.items[0]->sides;
    for (size_t side = 0; side < sides.count; side++) {
        Json *const entry = json_add_object(list, NULL);
        json_add_text(entry, "side", sides.items[side]);
        json_add_whole(entry, "rows_led", (int64_t)rows_led(study, side));
        const Swing swing = side_swing(study, side);
        json_add_real(entry, "least", swing.least);
        json_add_real(entry, "most", swing.most);
        add_estimate(json_add_object(entry, "swing"), swing.size);
        const BestPlan best = best_plan(study, side);
        if (best.name == NULL)
            continue;
        Json *const plan = json_add_object(entry, "best");
        json_add_text(plan, "plan", best.name);
        add_estimate(plan, best.worst);
        json_add_flag(plan, "clear", best.is_clear);
    }
}

const Json *study_json(Arena *arena, const Study *study)
{
    const StudyRun *const most_even = most_even_run(study);
    Json *const report = json_new(arena, JSON_KIND_OBJECT);
    json_add_text(report, "scenario", study->title);
    json_add_whole(report, "seed", (int64_t)study->seed);
    json_add_flag(report, "interrupted", study->is_interrupted);
    add_run(report, study, most_even);
    if (study->swept.count == 0)
        return report;

    if (study->kind != STUDY_OF_SETTINGS)
        json_add_text(report, "compares", study_kind_name(study->kind));
    if (has_verdict(study)) {
        add_verdict(json_add_list(report, "verdict"), study);
        json_add_texts(report, "summary", verdict_sentences(arena, study));
    }
    Json *const sweep = json_add_list(report, "sweep");
    EACH (const StudyRun, run, study->runs) {
        Json *const entry = json_add_object(sweep, NULL);
        add_run(entry, study, run);
        json_add_flag(entry, "most_even", run == most_even);
    }
    return report;
}
