/* The words for things and events that the report and the prompts share. */
#ifndef RAMROD_REPORT_PHRASES_H
#define RAMROD_REPORT_PHRASES_H

#include "base/json.h"
#include "core/values.h"
#include "game/members.h"
#include "game/secrets.h"

enum { RR_LINE_SIZE = 480, RR_NAME_SIZE = 160 };

static inline bool rr_is_of_family(RrType type, int32_t family)
{
    return type.kind == RR_TYPE_MEMBER && type.family == family;
}

static inline bool rr_is_gone(const RrGame *game, RrUnit unit)
{
    return rr_presence(game, unit) == RR_REMOVED || rr_presence(game, unit) == RR_DEPARTED;
}

static inline bool rr_is_on_table(const RrGame *game, RrUnit unit)
{
    return rr_presence(game, unit) == RR_IN_PLAY && game->at[unit].x != RR_NONE;
}

static inline const char *rr_name_or_null(const RrGame *game, int32_t family, RrMember member)
{
    return member != RR_NONE ? game->module->families[family].members[member] : NULL;
}

static inline void rr_add_whole_or_null(Json *to, const char *key, int32_t whole)
{
    if (whole == RR_NONE)
        json_add_null(to, key);
    else
        json_add_whole(to, key, whole);
}

/* A name from the rules, with spaces for its underscores. */
void rr_put_words(RrLine *line, const char *name);
/* "in play", "removed" and so on, for other programs. */
const char *rr_presence_name(RrPresence presence);

/* The same for a unit, or "hidden" in a view that has left it out. */
static inline const char *rr_known_presence(const RrGame *game, RrUnit unit)
{
    return rr_is_unseen(game, unit) ? "hidden" : rr_presence_name(rr_presence(game, unit));
}

/* What follows the last full stop of an address. */
const char *rr_last_name(const char *address);
/* As rr_put_value, but as a player would say it: in words, and to a tenth of an inch or centimetre. */
void rr_put_spoken(RrLine *line, const RrGame *game, RrType type, RrValue value);
void rr_put_length(RrLine *line, const RrGame *game, RrLength length);
void rr_put_point(RrLine *line, const RrGame *game, RrPoint point);
/* "north-east", or the degrees if it is no point of the compass. */
void rr_put_facing(RrLine *line, RrAngle facing);
/* "4" north" */
void rr_put_way(RrLine *line, const RrGame *game, RrPoint from, RrPoint to);
/* " in woods", or nothing in the open. */
void rr_put_terrain(RrLine *line, const RrGame *game, RrPoint point);
/* An elevation or a height, in a module that has them. */
void rr_put_height(RrLine *line, const RrGame *game, int32_t height);
/* "Blue wins", "Americans win" */
void rr_put_side_and_verb(RrLine *line, const RrGame *game, RrSide side, const char *verb);
/* "3d6 for 4+", "highest 2 of 3d6" */
void rr_put_throw(RrLine *line, const RrGame *game, const RrThrow *dice);

/* These take the event of that kind. The first three leave out whom it is about. */
void rr_put_change(RrLine *line, const RrGame *game, const RrEvent *event);
void rr_put_move(RrLine *line, const RrGame *game, const RrEvent *event);
void rr_put_call(RrLine *line, const RrGame *game, const RrEvent *event);
void rr_put_faces(RrLine *line, const RrGame *game, const RrEvent *event);
void rr_put_modifier(RrLine *line, const RrGame *game, int32_t site, RrValue amount);
/* Such as +0 or ×1, which are not worth telling. */
bool rr_modifies_nothing(const RrSite *modifier, RrValue amount);
void rr_put_victory(RrLine *line, const RrGame *game, const RrEvent *event);
/* "Blue wins in turn 9" */
void rr_put_ending(RrLine *line, const RrGame *game);

/* The place among a call's parameters of its first unit after `after`, or RR_NONE. */
int32_t rr_unit_parameter(const RrProcedureInfo *procedure, const RrValue *arguments, int32_t after);
/* The place of the unit, or else the side or group, that a call is told as the deed of; or RR_NONE. */
int32_t rr_actor_parameter(const RrProcedureInfo *procedure, const RrValue *arguments);
/* The place of the unit that it is done to, or RR_NONE. */
int32_t rr_target_parameter(const RrProcedureInfo *procedure, const RrValue *arguments);

#endif
