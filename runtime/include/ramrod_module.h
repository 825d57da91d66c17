/* The contract between a generated module and the runtime. Programs that embed a module need only
 * ramrod.h; this part may change from one release to the next, and RR_ABI says when it has. */
#ifndef RAMROD_MODULE_H
#define RAMROD_MODULE_H

#include "ramrod.h"

enum {
    RR_ABI = 2,
    RR_MAX_TURNS = 1000,     /* A game with no last turn is unfinished after this many. */
    RR_MAX_STEPS = 20000000, /* Rounds of loops, and dice, between a start or resumption and a pause. */
    RR_MAX_SUGGESTIONS = 128
};

/* A set has one bit a member, in the module's `set_words` words. */
typedef uint64_t RrWord;

/* The start of every module's state. The state holds no pointer and no uninitialised padding. */
typedef struct {
    int32_t turn;
    int32_t recruits; /* Spare units in use. */
    int32_t spare_groups;
    RrFlag playing; /* Victory is tested only in a whole game. */
    RrSize board;   /* Its width is RR_NONE if there is none. */
} RrCore;

/* Offsets in the state. */
typedef struct {
    size_t in_play, reserve, removed, departed; /* Sets of units. */
    size_t sides, groups, areas;                /* Sets of those that are in this game. */
    size_t of_side, of_group, specials;         /* Arrays of sets of units. */
    /* Paused procedures keep their live variables in this array of int32_t, which comes last. Its first
     * element counts the ones in use after it; the rest are rubbish. */
    size_t stack;
} RrLayout;

typedef enum { RR_SHAPE_CIRCLE, RR_SHAPE_POLYGON, RR_SHAPE_PATH, RR_SHAPE_CELLS, RR_SHAPE_SIDES } RrShape;

typedef struct {
    RrMember terrain; /* RR_NONE for a bare zone. */
    RrShape shape;
    RrLength radius; /* Of a circle, or half the width of a path or a cell. */
    int32_t point_count;
    const RrPoint *points; /* For cells, their centres; for sides, those of the two cells at each. */
} RrAreaInfo;

typedef struct {
    bool blocks_sight;
    RrWord cancels; /* The terrains that do not count where this one lies; there are at most 64. */
} RrTerrainInfo;

typedef struct {
    int32_t elevation; /* Of the ground. */
    int32_t height;    /* Above the ground, if it blocks sight; at 0 nothing sees over it. */
} RrAreaHeights;

typedef struct {
    RrTypeKind kind; /* They are all numbers, halves or lengths. */
    const RrAreaHeights *areas;
    size_t of_units;     /* The offset in the state of the units' own heights. */
    int32_t unit_factor; /* What one of those counts as; 0 if units have none. */
} RrHeights;

typedef enum { RR_GRID_NONE, RR_GRID_SQUARES, RR_GRID_HEXES } RrGridKind;

typedef struct {
    RrGridKind kind;
    RrLength cell;     /* From one centre to the next. */
    RrHalves diagonal; /* The cells that a diagonal step counts as. */
    RrNumber stacking; /* The units of one side that a cell holds; 0 if the rules don't say. */
} RrGrid;

/* The family whose members are the cells, column by column. All 0 if the rules have none. */
typedef struct {
    int32_t family, columns, rows;
} RrCellsInfo;

typedef struct {
    const char *name;
    const bool *by_troop;
} RrSpecialInfo;

/* A line of an example's `odds`. The fraction is in decimal digits, as "1/12". */
typedef struct {
    int32_t values[4]; /* More than one for a joint outcome. */
    const char *chance;
} RrExpectedOdds;

typedef enum { RR_STEP_DICE, RR_STEP_CHOICES, RR_STEP_ODDS } RrExampleStepKind;

/* What an example asks of its driver, one value at a time. For odds, the driver resumes copies of the
 * game with the answer 1, and each ends with its result; then it resumes the game itself with 0. */
typedef struct {
    RrExampleStepKind kind;
    RrType type; /* Of the face, card or choice; RR_TYPE_NOTHING for `none` and for a bare name. */
    RrValue value;
    const char *name; /* The bare name of an option, card, face or other member, to look up when asked. */
    int32_t odds_count, width;
    const RrType *types; /* Of the `width` values in an outcome. */
    const char *mean;    /* As "7/2" or "3.5"; or NULL. */
    const RrExpectedOdds *odds;
} RrExampleStep;

typedef struct {
    const char *name;
    int32_t site;
    int32_t procedure;
} RrExampleInfo;

typedef enum {
    RR_PLAN_HOLD,
    RR_PLAN_ADVANCE,
    RR_PLAN_WITHDRAW,
    RR_PLAN_ATTACK,
    RR_PLAN_SCREEN,
    RR_PLAN_FOLLOW
} RrPlanStepKind;

#define RR_PLAN_STEP_NAMES "hold", "advance", "withdraw", "attack", "screen", "follow"

/* What an option would have the unit do, as far as the rules' text shows. */
typedef enum {
    RR_DEED_IDLE,
    RR_DEED_PREPARE,  /* Change something, with no dice and no target: form up, reload, mount. */
    RR_DEED_FIGHT,    /* Roll dice or pick a target, where it stands. */
    RR_DEED_MOVE,     /* Choose a move. */
    RR_DEED_SHIFT,    /* Choose a move, in which it may not stay where it is. */
    RR_DEED_GO,       /* Go to a point that is known beforehand. */
    RR_DEED_CHARGE,   /* Pick a target, and go where the rules take it. */
    RR_DEED_DRIFT,    /* Go where the rules take it, as in falling back. */
    RR_DEED_ABIDE,    /* Of a group: leave its orders as they are. */
    RR_DEED_ACTIVATE, /* Give the unit that is chosen its turn. */
    RR_DEED_CARRY     /* Move the unit that is chosen, which has no say. */
} RrDeed;

/* An area, or else some units, or else a point. */
typedef struct {
    RrMember area; /* Or RR_NONE. */
    RrPoint at;
    int32_t unit_count;
    const RrUnit *units;
} RrPlanGoal;

typedef struct {
    RrPlanStepKind kind;
    const char *text;
    int32_t until;      /* A condition for plan_test, or RR_NONE. */
    int32_t goal_count; /* The waypoints, and last the destination or target. */
    const RrPlanGoal *goals;
} RrPlanStep;

typedef struct {
    const char *subject;
    int32_t condition;  /* For plan_test, or RR_NONE. */
    int32_t precedence; /* Of the lines that apply to a unit, the first with the highest counts. */
    int32_t unit_count, step_count;
    const RrUnit *units;
    const RrPlanStep *steps;
} RrPlanLine;

typedef struct {
    const char *name;
    RrSide side;
    int32_t line_count;
    const RrPlanLine *lines;
} RrPlanInfo;

typedef struct RrSecretsInfo RrSecretsInfo;

/* A module exports one of these as NAME_module. */
struct RrModule {
    int32_t abi;
    const char *title;
    bool is_scenario;
    bool is_metric;   /* Most of its lengths were written in cm or mm. */
    bool is_straight; /* Built with RR_STRAIGHT: it cannot pause and sends no events. */
    bool has_bases;
    int32_t last_turn; /* RR_NONE if there is none. */

    size_t state_size;
    const void *start;
    RrLayout layout;
    int32_t set_words;
    /* The unit family counts the spare units too, which follow the declared ones. Arrays of unit fields
     * are padded to a multiple of eight. */
    int32_t declared_units;
    int32_t declared_sides; /* Stand-in sides for examples and odds may follow them. */
    int32_t max_options;
    const RrMember *group_parents;

    int32_t family_count, procedure_count, site_count, effect_count;
    int32_t tactics_count, special_count, die_count, example_count;
    const RrFamilyInfo *families;
    const RrProcedureInfo *procedures;
    const RrSite *sites;
    const RrEffectInfo *effects;
    const char *const *tactics;
    const RrSpecialInfo *specials;
    const RrDieInfo *dice;
    const RrExampleInfo *examples;

    RrGrid grid;
    const RrAreaInfo *areas;
    const RrTerrainInfo *terrains;
    /* The rules' say in movement. `entering` gives what a length of that terrain counts as, or RR_NONE if
     * the unit may not enter it. */
    RrHalves (*entering)(RrGame *game, RrUnit unit, RrMember terrain);
    bool (*halting)(RrGame *game, RrUnit unit, RrMember terrain);
    bool (*passing)(RrGame *game, RrUnit unit, RrUnit other);

    /* Starts or resumes the whole game, which ends in rr_end_game. */
    void (*play)(RrGame *game, const RrValue *unused);
    /* Fills in game->points as they stand; NULL if there are no `scores` lines. */
    void (*score)(RrGame *game);
    /* On a grid, the cost of a step between two cells' centres, or RR_NONE if the unit may not take it. NULL
     * if the rules have no say. */
    RrLength (*stepping)(RrGame *game, RrUnit unit, RrPoint here, RrPoint there, RrLength usual);
    /* Whether two units may be in one place, and the most units in a stack that has them both, or RR_NONE. */
    bool (*sharing)(RrGame *game, RrUnit unit, RrUnit other);
    RrNumber (*stacking)(RrGame *game, RrUnit unit, RrUnit other, RrPoint there, RrNumber usual);
    RrCellsInfo cells;

    /* The rest is zero in a module with no plans. See ramrod_plans.h. */
    int32_t plan_count;
    const RrPlanInfo *plans;
    size_t side_plans,
        orders; /* Offsets in the state: an RrSidePlan for each side, and RrOrders for each unit. */
    bool (*plan_test)(RrGame *game, int32_t condition);

    const RrSecretsInfo *secrets; /* NULL if the rules have none. See ramrod_secrets.h. */

    const RrHeights *heights; /* NULL if the table is flat. */
    int32_t carrier_field;    /* Among the fields of units; 0 if none ever rides in another. */
};

/* SplitMix64. */
typedef struct {
    uint64_t state;
} RrRandom;

typedef struct RrBattlefield RrBattlefield;
typedef struct RrGuide RrGuide;

/* The state follows this struct in the same allocation, RR_STATE_OFFSET bytes in. */
struct RrGame {
    const RrModule *module;
    /* Players break ties from a stream of their own, so that the dice don't depend on who plays. */
    RrRandom dice_random, choice_random;
    int64_t steps_left;
    int32_t quiet; /* Above zero while the rules only wonder: nothing is logged. */
    bool asks_dice, waiting, resuming, answered;
    int32_t players[RR_MAX_SIDES];
    uint64_t *effects; /* A count for each of the module's effects, cleared by rr_game_reset. */
    RrOption *options; /* Room for max_options. */
    RrListener *listener;
    void *listener_context;

    /* Views into the state, for the runtime. */
    RrCore *core;
    RrPoint *at;
    RrAngle *facing;
    RrSize *base;
    RrSide *side;
    RrWord *in_play, *areas;
    int32_t *stack;
    RrBattlefield *battlefield;

    void (*entry)(RrGame *game, const RrValue *arguments); /* The call in progress. */
    void *escape;                                          /* Its guard; see rr_guard. */
    RrRequest request;
    RrExampleStep step;
    RrValue answer, result;
    RrThrown thrown;
    RrSide winner;
    RrNumber points[RR_MAX_SIDES];
    RrError error;
    int32_t plans[RR_MAX_SIDES];   /* Those that each game starts with. */
    RrUnit *carrier;               /* A view into the state, or NULL if the module has no carrier_field. */
    const RrWord *moving_together; /* While units move as one body, and so are not in each other's way. */
    RrGuide *guide;                /* Usually NULL; see core/guide.h. */
};

#define RR_STATE_OFFSET ((sizeof(RrGame) + 63) / 64 * 64)

/* ---- What generated code calls, beside ramrod_battlefield.h and ramrod_inline.h ---- */

#if defined(__GNUC__) || defined(__TINYC__)
#define RR_NORETURN __attribute__((noreturn))
#else
#define RR_NORETURN _Noreturn
#endif

/* Ends the call with the usual message for that kind. `detail` is the unit with no side or position, the
 * value that fits no row, the other site of a conflict, or the site of the need that does not hold. */
RR_NORETURN void rr_fail(RrGame *game, RrErrorKind kind, int32_t site, int32_t detail);
RR_NORETURN void rr_fail_with(RrGame *game, RrErrorKind kind, int32_t site, const char *message,
                              const char *hint);
/* Ends the call with RR_REFUSED. */
RR_NORETURN void rr_refuse(RrGame *game, int32_t need_site);
/* An example's `expect` failed; a comparison gives the value that it found, of the site's type. */
RR_NORETURN void rr_disappoint(RrGame *game, int32_t site, const RrValue *found);
RR_NORETURN void rr_end_game(RrGame *game, RrSide winner);

/* Throws game->request.dice into game->thrown, or sets game->waiting. The dice come from
 * rr_random_below(&game->dice_random, sides), one after another, and then the re-rolls. */
void rr_throw(RrGame *game, int32_t site);
/* Picks a card by its copies into game->answer, or sets game->waiting. */
void rr_draw(RrGame *game, const int32_t *copies, int32_t site);

/* Sends an event to the listener. Callers first test rr_is_logging. */
void rr_log(RrGame *game, const RrEvent *event);
/* Sends the site's label, with each {...} in it replaced by the next value. */
void rr_say(RrGame *game, int32_t site, const RrType *types, const RrValue *values);

/* These keep the sets in the state in step with the fields, and log the change. */
void rr_change_side(RrGame *game, RrUnit unit, RrSide side, int32_t site);
void rr_change_group(RrGame *game, RrUnit unit, RrMember group, int32_t site);
/* The unit takes the new troop's value for each field and special in which the two troops differ, and
 * that becomes the field's starting value too. */
void rr_change_troop(RrGame *game, RrUnit unit, RrMember troop, int32_t site);

#endif
