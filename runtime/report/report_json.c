/* Gives the lines of a report as data. */
#include "core/dice.h"
#include "report/narrator.h"
#include "report/phrases.h"

const char *rr_report_kind_name(RrReportKind kind)
{
    static const char *const names[] = {"turn",  "phase",      "action",  "choice", "roll",
                                        "value", "result",     "move",    "effect", "loss",
                                        "say",   "correction", "victory", "end"};
    return names[kind];
}

static void add_faces(Json *list, const RrGame *game, const RrThrownDice *dice, const int32_t *faces)
{
    for (int32_t i = 0; i < dice->count; i++) {
        char text[RR_NAME_SIZE];
        RrLine face = rr_line(text, sizeof text);
        rr_put_spoken(&face, game, rr_face_type(game->module, dice->die), (RrValue){.whole = faces[i]});
        json_add_text(list, NULL, faces[i] != RR_NONE ? text : NULL);
    }
}

static void add_working(Json *entry, const RrWorking *working)
{
    Json *const throws = json_add_list(entry, "dice"), *const modifiers = json_add_list(entry, "modifiers");
    for (const RrThrownDice *dice = working->dice; dice != NULL; dice = dice->next) {
        Json *const json = json_add_object(throws, NULL);
        json_add_text(json, "name", dice->name);
        json_add_whole(json, "sides", rr_die_sides(working->game->module, dice->die));
        add_faces(json_add_list(json, "faces"), working->game, dice, dice->faces);
        add_faces(json_add_list(json, "rerolled"), working->game, dice, dice->rerolled);
        json_add_whole(json, "total", dice->total);
    }
    for (int32_t i = 0; i < working->modifier_count; i++) {
        char text[RR_LINE_SIZE];
        RrLine line = rr_line(text, sizeof text);
        rr_put_modifier(&line, working->game, working->modifiers[i].site, working->modifiers[i].amount);
        json_add_text(modifiers, NULL, text);
    }
}

void rr_add_report_line(void *context, const RrReportLine *line)
{
    Json *entry = json_add_object(context, NULL);
    json_add_text(entry, "kind", rr_report_kind_name(line->kind));
    json_add_whole(entry, "turn", line->turn);
    json_add_whole(entry, "depth", line->depth);
    json_add_text(entry, "text", line->text);
}

void rr_add_detailed_line(Json *list, const RrReportLine *line)
{
    rr_add_report_line(list, line);
    Json *const entry = list->members.items[list->members.count - 1];
    rr_add_whole_or_null(entry, "unit", line->unit);
    rr_add_whole_or_null(entry, "target", line->target);
    add_working(entry, &line->working);
}
