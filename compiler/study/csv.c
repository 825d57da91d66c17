/* A study as `sim --csv` gives it: one figure a row, which suits a spreadsheet's filters and pivot tables. */
#include "study/verdict.h"

#include "roster/roster.h"

#include <inttypes.h>

typedef struct {
    Text text;
    const StudyRun *run;
} Sheet;

static void begin_row(Sheet *sheet, const char *measure, const char *side, const char *group,
                      const char *name)
{
    EACH (const char, value, sheet->run->values)
        add_csv_cell(&sheet->text, value);
    add_csv_cell(&sheet->text, measure);
    add_csv_cell(&sheet->text, side);
    add_csv_cell(&sheet->text, group);
    add_csv_cell(&sheet->text, name);
}

static void end_with_share_of(Sheet *sheet, int64_t games, int64_t all)
{
    RrEstimate share = rr_estimate_share((uint64_t)games, (uint64_t)all);
    text_format(&sheet->text, "%" PRId64 ",%.6f,%.6f,%.6f\n", games, share.value, share.low, share.high);
}

static void end_with_share(Sheet *sheet, int64_t games)
{
    end_with_share_of(sheet, games, sheet->run->tally.games);
}

static void end_with_mean(Sheet *sheet, double mean)
{
    text_format(&sheet->text, "%" PRId64 ",%.6f,,\n", sheet->run->tally.games, mean);
}

static void add_run(Sheet *sheet)
{
    const StudyRun *run = sheet->run;
    for (size_t i = 0; i < outcome_count(run); i++) {
        StudyOutcome outcome = run_outcome(run, i);
        begin_row(sheet, "outcome", i < run->sides.count ? outcome.name : "", "", outcome.name);
        end_with_share(sheet, outcome.games);
    }
    begin_row(sheet, "turns", "", "", "mean");
    end_with_mean(sheet, game_length(run).mean);
    for (size_t side = 0; side < run->sides.count; side++) {
        begin_row(sheet, "points", run->sides.items[side], "", "mean");
        end_with_mean(sheet, mean_points(run, side));
    }
    for (size_t i = 0; i < run->units.count; i++) {
        const StudyUnit *unit = &run->units.items[i];
        const char *side = unit->side != RR_NONE ? run->sides.items[unit->side] : "";
        begin_row(sheet, "survival", side, unit->group, unit->name);
        end_with_share(sheet, run->tally.games - run->tally.removed[i]);
        if (run->sample.games > 0) {
            begin_row(sheet, "fought", side, unit->group, unit->name);
            end_with_share_of(sheet, run->sample.fought[i], run->sample.games);
        }
        if (run->tally.departed[i] > 0) {
            begin_row(sheet, "left", side, unit->group, unit->name);
            end_with_share(sheet, run->tally.departed[i]);
        }
    }
    for (size_t i = 0; i < run->effects.count; i++) {
        begin_row(sheet, effect_kind_name(run->effects.items[i].kind), "", "", run->effects.items[i].name);
        end_with_share(sheet, run->tally.effect_games[i]);
    }
}

/* It belongs to no one run, so the runs' columns are empty. */
static void add_finding(Text *text, const Study *study, const char *measure, size_t side, const char *name,
                        RrEstimate figure)
{
    for (size_t i = 0; i < study->swept.count; i++)
        add_csv_cell(text, "");
    add_csv_cell(text, measure);
    add_csv_cell(text, study->swept.items[side]);
    add_csv_cell(text, "");
    add_csv_cell(text, name);
    text_format(text, ",%.6f,%.6f,%.6f\n", figure.value, figure.low, figure.high);
}

const char *study_csv(Arena *arena, const Study *study)
{
    Sheet sheet = {.text = {.arena = arena}};
    EACH (const char, name, study->swept)
        add_csv_cell(&sheet.text, name);
    text_add(&sheet.text, "measure,side,group,name,games,value,low,high\n");
    EACH (StudyRun, run, study->runs) {
        sheet.run = run;
        add_run(&sheet);
    }
    for (size_t side = 0; has_verdict(study) && side < study->swept.count; side++) {
        const BestPlan best = best_plan(study, side);
        if (best.name != NULL)
            add_finding(&sheet.text, study, best.is_clear ? "best plan" : "best plan so far", side, best.name,
                        best.worst);
        add_finding(&sheet.text, study, "swing", side, "", side_swing(study, side).size);
    }
    return text_string(&sheet.text);
}
