/* A study as `sim --json` gives it. */
#include "study/study.h"

static json_t *with_estimate(json_t *object, RrEstimate estimate)
{
    json_object_update_new(
        object, json_pack("{sfsfsf}", "p", estimate.value, "low", estimate.low, "high", estimate.high));
    return object;
}

static json_t *outcomes_json(const StudyRun *run)
{
    json_t *list = json_array();
    for (size_t i = 0; i < outcome_count(run); i++) {
        StudyOutcome outcome = run_outcome(run, i);
        json_t *entry = json_pack("{sssI}", "result", outcome.name, "games", (json_int_t)outcome.games);
        json_array_append_new(list, with_estimate(entry, outcome.share));
    }
    return list;
}

static json_t *sides_json(const StudyRun *run)
{
    json_t *list = json_array();
    for (size_t side = 0; side < run->sides.count; side++)
        json_array_append_new(list, json_pack("{sssssf}", "side", run->sides.items[side], "player",
                                              run->players.items[side], "points", mean_points(run, side)));
    return list;
}

static json_t *turns_json(const StudyRun *run)
{
    GameLength length = game_length(run);
    json_t *endings = json_array();
    for (int32_t turn = length.shortest; turn <= length.longest; turn++) {
        if (run->tally.lengths[turn] > 0)
            json_array_append_new(
                endings, json_pack("{sisI}", "turn", turn, "games", (json_int_t)run->tally.lengths[turn]));
    }
    return json_pack("{sfsisisiso}", "mean", length.mean, "shortest", length.shortest, "median",
                     length.median, "longest", length.longest, "endings", endings);
}

static json_t *survival_json(const StudyRun *run)
{
    json_t *list = json_array();
    for (size_t i = 0; i < run->units.count; i++) {
        const StudyUnit *unit = &run->units.items[i];
        json_t *entry = json_pack("{ssss?ss?sIsI}", "unit", unit->name, "side",
                                  unit->side != RR_NONE ? run->sides.items[unit->side] : NULL, "group",
                                  unit->group[0] != '\0' ? unit->group : NULL, "games",
                                  (json_int_t)(run->tally.games - run->tally.removed[i]), "left",
                                  (json_int_t)run->tally.departed[i]);
        json_array_append_new(list, with_estimate(entry, unit_survival(run, i)));
    }
    return list;
}

static json_t *effects_json(const StudyRun *run)
{
    json_t *list = json_array();
    for (size_t i = 0; i < run->effects.count; i++) {
        const RrEffectInfo *effect = &run->effects.items[i];
        json_array_append_new(list, json_pack("{sssssIsI}", "kind", effect_kind_name(effect->kind), "name",
                                              effect->name, "games", (json_int_t)run->tally.effect_games[i],
                                              "times", (json_int_t)run->tally.effect_times[i]));
    }
    return list;
}

static json_t *run_json(const Study *study, const StudyRun *run)
{
    json_t *settings = study->swept.count > 0 ? json_object() : NULL;
    for (size_t i = 0; i < study->swept.count; i++)
        json_object_set_new(settings, study->swept.items[i], json_string(run->values.items[i]));
    return json_pack("{so*sIsososososo}", "settings", settings, "games", (json_int_t)run->tally.games,
                     "outcomes", outcomes_json(run), "sides", sides_json(run), "turns", turns_json(run),
                     "survival", survival_json(run), "effects", effects_json(run));
}

json_t *study_json(const Study *study)
{
    const StudyRun *most_even = most_even_run(study);
    json_t *report = json_pack("{sssIsb}", "scenario", study->title, "seed", (json_int_t)study->seed,
                               "interrupted", study->is_interrupted);
    json_object_update_new(report, run_json(study, most_even));
    if (study->swept.count == 0)
        return report;

    json_t *sweep = json_array();
    EACH (StudyRun, run, study->runs) {
        json_t *entry = run_json(study, run);
        json_object_set_new(entry, "most_even", json_boolean(run == most_even));
        json_array_append_new(sweep, entry);
    }
    json_object_set_new(report, "sweep", sweep);
    return report;
}
