/* A recorded game as JSON: how it stands, and its report. */
#include "cli/output.h"
#include "cli/recorded.h"
#include "record/record_cursor.h"
#include "report/phrases.h"

static void add_report_line(void *report, const RrReportLine *line)
{
    json_array_append_new(report,
                          json_pack("{sssisiso}", "kind", rr_report_kind_name(line->kind), "turn", line->turn,
                                    "depth", line->depth, "text", json_words(line->text)));
}

static json_t *name_json(const RrGame *game, RrBuiltInFamily family, RrMember member)
{
    return member == RR_NONE ? json_null() : json_words(game->module->families[family].members[member]);
}

static json_t *units_json(const RrGame *game)
{
    json_t *units = json_array();
    for (RrUnit unit = 0; unit < game->module->declared_units; unit++) {
        RrPoint at = game->at[unit];
        json_array_append_new(units,
                              json_pack("{sososssososi}", "unit", name_json(game, RR_FAMILY_UNIT, unit),
                                        "side", name_json(game, RR_FAMILY_SIDE, game->side[unit]), "presence",
                                        rr_presence_name(rr_presence(game, unit)), "x",
                                        at.x != RR_NONE ? json_integer(at.x) : json_null(), "y",
                                        at.x != RR_NONE ? json_integer(at.y) : json_null(), "facing",
                                        game->facing[unit]));
    }
    return units;
}

static json_t *sides_json(const RecordedGame *recorded, const RrGame *game)
{
    StringList players = recorded_players(recorded);
    json_t *sides = json_array();
    for (RrSide side = 0; side < game->module->declared_sides; side++)
        json_array_append_new(sides,
                              json_pack("{sososi}", "side", name_json(game, RR_FAMILY_SIDE, side), "player",
                                        json_words(players.items[side]), "points", rr_points(game, side)));
    return sides;
}

static json_t *result_json(const RrGame *game)
{
    if (rr_winner(game) >= 0)
        return name_json(game, RR_FAMILY_SIDE, rr_winner(game));
    return json_string(rr_winner(game) == RR_DRAW ? "draw" : "unfinished");
}

void print_game_json(RecordedGame *recorded)
{
    RrRecord *record = &recorded->record;
    RrGame *game = rr_new_game_or_exit(recorded->module);
    json_t *report = json_array();
    RrNarrator *narrator = rr_narrator_new(add_report_line, report);
    RrStatus status = rr_replay(game, record, rr_narrate, narrator, &(RrRecordFault){0});
    rr_narrator_flush(narrator, game);
    print_json(json_pack("{sosIsIsosisososo}", "scenario", json_words(recorded->module->title), "seed",
                         (json_int_t)record->seed, "game", (json_int_t)record->number, "result",
                         status == RR_DONE ? result_json(game) : json_null(), "turn", rr_turn(game), "sides",
                         sides_json(recorded, game), "units", units_json(game), "report", report));
    rr_narrator_free(narrator);
    rr_game_free(game);
}
