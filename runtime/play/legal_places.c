/* A refusal costs far more than an acceptance, since the rules then make their suggestions again. So the
 * legal places are found by spreading out from the suggestions, which tries few that are not. */
#include "play/legal_places.h"

#include "core/run.h"
#include "game/owned_game.h"
#include "play/position.h"
#include "ramrod_battlefield.h"
#include "report/phrases.h"

#include <math.h>
#include <string.h>

enum { SAMPLES_ACROSS = 16, MOST_TRIED = 1500 };

typedef struct {
    RrGame *game;
    bool is_accepted;
} Trial;

static void stop_at_choice(void *context, const RrGame *game, const RrEvent *event)
{
    (void)game;
    Trial *const trial = context;
    trial->is_accepted = event->kind == RR_EVENT_CHOICE;
    if (trial->is_accepted)
        rr_escape(trial->game, RR_ESCAPED_AT_END);
}

const char *rr_answer_refusal(const RrGame *game, RrGame *scratch, RrValue answer)
{
    Trial trial = {scratch, false};
    rr_game_copy(scratch, game);
    memcpy(scratch->players, game->players, sizeof scratch->players);
    rr_ask_for_dice(scratch, game->asks_dice);
    rr_listen(scratch, stop_at_choice, &trial);
    rr_answer(scratch, answer);
    const RrStatus status = rr_resume(scratch);
    rr_listen(scratch, NULL, NULL);
    if (trial.is_accepted)
        return NULL;
    return status == RR_WAITING && scratch->request.refusal != NULL ? scratch->request.refusal
                                                                    : "the rules cannot take that";
}

static const char *entry_for(Arena *arena, const RrGame *game, RrPoint point)
{
    if (game->module->grid.kind == RR_GRID_NONE)
        return arena_format(arena, "%.3fmm %.3fmm", (double)point.x / RR_MILLIMETRE,
                            (double)point.y / RR_MILLIMETRE);
    char text[RR_NAME_SIZE];
    RrLine cell = rr_line(text, sizeof text);
    rr_put_point(&cell, game, point);
    return arena_text(arena, text);
}

void rr_describe_place(Json *json, const RrGame *game, RrPoint point)
{
    point = rr_snap(&game->module->grid, point);
    const char *const refusal =
        rr_answer_refusal(game, rr_game_in(json->arena, game->module), (RrValue){.point = point});
    rr_add_point(json, "point", point);
    json_add_flag(json, "is_legal", refusal == NULL);
    json_add_text(json, "reason", refusal);
    json_add_text(json, "entry", entry_for(json->arena, game, point));
}

typedef struct {
    const RrGame *game;
    RrLength spacing;
    RrPoint *points;
    size_t count;
} Samples;

static RrLength spacing_for(const RrGame *game)
{
    if (game->module->grid.kind != RR_GRID_NONE)
        return game->module->grid.cell;
    int64_t widest = 0;
    const RrOption *const first = game->request.options, *const end = first + game->request.option_count;
    for (const RrOption *a = first; a < end; a++) {
        for (const RrOption *b = first; b < end && a->value.whole != RR_NONE; b++) {
            const int64_t across = (int64_t)a->value.point.x - b->value.point.x;
            const int64_t along = (int64_t)a->value.point.y - b->value.point.y;
            const int64_t apart = across > along ? across : along;
            widest = b->value.whole != RR_NONE && apart > widest ? apart : widest;
        }
    }
    return rr_max((RrLength)(widest / SAMPLES_ACROSS), 2 * RR_MILLIMETRE);
}

static RrLength nearest_multiple(RrLength length, RrLength spacing)
{
    return (RrLength)lround((double)length / spacing) * spacing;
}

static void add_sample(Samples *samples, RrPoint near)
{
    const RrGrid *const grid = &samples->game->module->grid;
    if (samples->count == MOST_TRIED || near.x == RR_NONE || !rr_on_board(samples->game, near))
        return;
    const RrPoint point = grid->kind != RR_GRID_NONE ? rr_snap(grid, near)
                                                     : (RrPoint){nearest_multiple(near.x, samples->spacing),
                                                                 nearest_multiple(near.y, samples->spacing)};
    for (size_t i = 0; i < samples->count; i++) {
        if (samples->points[i].x == point.x && samples->points[i].y == point.y)
            return;
    }
    samples->points[samples->count++] = point;
}

void rr_describe_legal_places(Json *json, const RrGame *game)
{
    RrGame *const scratch = rr_game_in(json->arena, game->module);
    Samples samples = {game, spacing_for(game), NEW_ARRAY(json->arena, RrPoint, MOST_TRIED), 0};
    const RrAngle turn = game->module->grid.kind == RR_GRID_HEXES ? 30 : 45;
    for (int32_t i = 0; i < game->request.option_count; i++)
        add_sample(&samples, game->request.options[i].value.point);
    json_add_whole(json, "spacing", samples.spacing);
    Json *const points = json_add_list(json, "points");
    for (size_t i = 0; i < samples.count; i++) {
        if (rr_answer_refusal(game, scratch, (RrValue){.point = samples.points[i]}) != NULL)
            continue;
        rr_add_point(points, NULL, samples.points[i]);
        for (RrAngle bearing = 0; game->request.open && bearing < 360; bearing += turn)
            add_sample(&samples, rr_offset(samples.points[i], bearing, samples.spacing));
    }
}
