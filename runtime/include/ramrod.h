/* The public interface of libramrod: what a program needs to load up a compiled rules module, call its
 * procedures and play its games. A module's own header adds typed names for its procedures. */
#ifndef RAMROD_H
#define RAMROD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RR_VERSION "0.1.0"

/* ---- Values ---- */

typedef int32_t RrNumber;
typedef int32_t RrHalves;  /* Twice the value, so 3 is one and a half. */
typedef int32_t RrDecimal; /* Ten-thousandths, so 7500 is 0.75. */
typedef int32_t RrLength;  /* Micrometres. */
typedef int32_t RrAngle;   /* Degrees; as a facing, clockwise from north (+y). */
typedef int32_t RrFlag;
typedef int32_t RrMember; /* A place in a family, from 0: a unit, a side, a weapon, an outcome... */
typedef RrMember RrUnit;
typedef RrMember RrSide;

/* The absent value and "use the parameter's default". In a struct they stand in the first member. */
#define RR_NONE INT32_MIN
#define RR_DEFAULT (INT32_MIN + 1)
/* Arithmetic past this, either way, is an overflow. It also marks the open end of a pattern. */
#define RR_LARGEST (INT32_MAX - 1)

enum { RR_MILLIMETRE = 1000, RR_CENTIMETRE = 10000, RR_INCH = 25400, RR_FOOT = 304800 };

typedef struct {
    RrLength x, y;
} RrPoint;

/* A rectangle; with no depth, a circle of that width; with neither, a point. */
typedef struct {
    RrLength width, depth;
} RrSize;

/* Both ends are included. Alternatives with a gap, such as `1 or 6`, have RR_NONE for `high` and are listed
 * in the bits of `low`: bit 0 for all below 0, one each for 0 to RR_MOST_LISTED, and the next for all above.
 */
typedef struct {
    int32_t low, high;
} RrPattern;

enum { RR_MOST_LISTED = 28 };

/* Worth (count dice) * scale + bonus. A die is its number of sides or, below zero, the module's die
 * number -die - 1. */
typedef struct {
    int32_t count, die, scale, bonus;
} RrDice;

typedef union {
    int32_t whole;
    RrPoint point;
    RrSize size;
    RrPattern pattern;
    RrDice dice;
} RrValue;

typedef enum {
    RR_TYPE_NOTHING,
    RR_TYPE_NUMBER,
    RR_TYPE_HALVES,
    RR_TYPE_LENGTH,
    RR_TYPE_ANGLE,
    RR_TYPE_FLAG,
    RR_TYPE_MEMBER,
    RR_TYPE_POINT,
    RR_TYPE_SIZE,
    RR_TYPE_PATTERN,
    RR_TYPE_DICE,
    RR_TYPE_SET, /* As an RrValue, only its count. */
    RR_TYPE_DECIMAL
} RrTypeKind;

typedef struct {
    RrTypeKind kind;
    RrTypeKind of;  /* What a pattern matches, or dice give. */
    int32_t family; /* Of a member or a set. */
} RrType;

/* ---- What a module says of itself ---- */

/* Every module has these families, and then the author's kinds, decks and options. */
typedef enum {
    RR_FAMILY_GAME,
    RR_FAMILY_UNIT,
    RR_FAMILY_SIDE,
    RR_FAMILY_GROUP,
    RR_FAMILY_AREA,
    RR_FAMILY_TERRAIN,
    RR_FAMILY_TROOP,
    RR_FAMILY_WEAPON,
    RR_FAMILY_BAND,
    RR_FAMILY_OUTCOME,
    RR_FAMILY_ASPECT,
    RR_BUILT_IN_FAMILIES
} RrBuiltInFamily;

/* The first fields of every unit. A group's first field is its side. */
typedef enum {
    RR_FIELD_AT,
    RR_FIELD_FACING,
    RR_FIELD_BASE,
    RR_FIELD_SIDE,
    RR_FIELD_GROUP,
    RR_FIELD_TROOP,
    RR_BUILT_IN_FIELDS
} RrBuiltInField;

typedef struct {
    const char *name;
    RrType type;
    bool optional;   /* It may hold RR_NONE. */
    size_t offset;   /* Of its array, one value a member, in the state. */
    size_t starting; /* Of the array of starting values, or 0 if the rules never ask. */
    size_t size;     /* Of one value. */
    /* One value for each troop and then one for a unit of no troop; NULL outside the unit family. */
    const void *by_troop;
    bool lapses; /* It goes back to its default as each turn starts. */
} RrFieldInfo;

typedef struct {
    const char *name;
    int32_t count;
    const char *const *members;
    /* Only the game, units, sides, groups and areas keep fields in the state, and list them here. */
    int32_t field_count;
    const RrFieldInfo *fields;
} RrFamilyInfo;

typedef struct {
    const char *name;
    RrType type;
    bool has_default, optional;
} RrParameterInfo;

typedef struct RrGame RrGame;

typedef struct {
    const char *name;
    int32_t parameter_count;
    const RrParameterInfo *parameters;
    RrType result;
    bool changes_game; /* If not, only the stack differs between two moments of one call. */
    /* Starts or resumes it; for the runtime's use. NULL if it takes a set. */
    void (*enter)(RrGame *game, const RrValue *arguments);
    /* The function of the typed header: RrStatus (RrGame *, parameters..., result *), without the last
     * if it gives nothing or a set. */
    void (*typed)(void);
} RrProcedureInfo;

typedef enum {
    RR_SITE_PLAIN,
    RR_SITE_LOOP,
    RR_SITE_DICE,  /* Labelled with its roll's address, if it has one. */
    RR_SITE_VALUE, /* A roll or let, labelled with its address. */
    RR_SITE_MODIFIER,
    RR_SITE_NEED,
    RR_SITE_CHOICE,
    RR_SITE_PHASE,
    RR_SITE_ROW,
    RR_SITE_TRIGGER,
    RR_SITE_VICTORY,
    RR_SITE_SAY,
    RR_SITE_EXPECT
} RrSiteKind;

typedef enum {
    RR_REROLL,
    RR_REROLL_FAILURES,
    RR_REROLL_SUCCESSES,
    RR_SET_TO,
    RR_ADD,
    RR_SUBTRACT,
    RR_MULTIPLY,
    RR_DIVIDE,
    RR_AT_LEAST,
    RR_AT_MOST,
    RR_REROLL_SOME_FAILURES, /* The amount is how many. */
    RR_REROLL_SOME_SUCCESSES,
    RR_NATURAL_SUCCEEDS,
    RR_NATURAL_FAILS,
    RR_EXPLODE, /* With no amount, on the highest face. */
    RR_STEP_DIE /* The amount is how many sizes larger. */
} RrOperation;

/* A place in the rules' text. Site 0 is nowhere. */
typedef struct {
    RrSiteKind kind;
    const char *label;  /* The author's label or, failing that, the text itself. */
    const char *rule;   /* The rule or special that it comes from, or NULL. */
    const char *target; /* The address that a modifier changes, or NULL. */
    const char *file;
    int32_t line, column, width;
    int32_t loop; /* The site of the innermost `while` round it in its procedure, or 0. */
    RrType type;  /* Of the value, amount or choice. */
    RrOperation operation;
} RrSite;

typedef enum { RR_EFFECT_RULE, RR_EFFECT_SPECIAL, RR_EFFECT_ROW, RR_EFFECT_VICTORY } RrEffectKind;

/* Something whose taking effect a game counts. */
typedef struct {
    RrEffectKind kind;
    const char *name;
} RrEffectInfo;

enum { RR_MAX_SYMBOLS = 6 };

/* What a face carries, as members, with RR_NONE in the places left over. */
typedef struct {
    RrMember of[RR_MAX_SYMBOLS];
} RrSymbols;

typedef struct {
    const char *name;
    int32_t sides;
    const int32_t *faces;
    RrType type;              /* A number, or a member if the faces are words. */
    const RrSymbols *symbols; /* By member, if any face carries more than one; otherwise NULL. */
} RrDieInfo;

typedef struct RrModule RrModule;

const char *rr_module_title(const RrModule *module);
bool rr_module_is_scenario(const RrModule *module);
const RrFamilyInfo *rr_family(const RrModule *module, int32_t family);
const RrSite *rr_site(const RrModule *module, int32_t site);
const RrProcedureInfo *rr_procedure(const RrModule *module, int32_t procedure);
/* These give RR_NONE for an unknown name. The case of ASCII letters does not matter. */
int32_t rr_find_procedure(const RrModule *module, const char *name);
RrMember rr_find_member(const RrModule *module, int32_t family, const char *name);
int32_t rr_find_field(const RrModule *module, int32_t family, const char *name);
int32_t rr_find_tactics(const RrModule *module, const char *name);
int32_t rr_find_plan(const RrModule *module, const char *name);

/* ---- Games ---- */

enum { RR_MAX_SIDES = 16, RR_MAX_DICE = 10000, RR_MAX_REROLLS = 8, RR_MAX_TALLIES = 20 };

typedef enum {
    RR_DONE,
    RR_WAITING, /* See rr_request, answer it, and call rr_resume. */
    RR_REFUSED, /* A need of the procedure that was called does not hold; see rr_error. */
    RR_FAILED   /* See rr_error. */
} RrStatus;

typedef enum {
    RR_ERROR_NONE,
    RR_ERROR_OVERFLOW,
    RR_ERROR_ABSENT,
    RR_ERROR_NO_SIDE,
    RR_ERROR_NO_POSITION,
    RR_ERROR_DIVISION_BY_ZERO,
    RR_ERROR_NO_ROW,
    RR_ERROR_NEED,
    RR_ERROR_CONFLICT,
    RR_ERROR_ENDLESS,
    RR_ERROR_LIMIT,
    RR_ERROR_NO_ROOM,
    RR_ERROR_NO_PERSON,
    RR_ERROR_EXPECTATION,
    RR_ERROR_MISUSE
} RrErrorKind;

typedef struct {
    RrErrorKind kind;
    int32_t site;
    int32_t other_site; /* The second modifier of a conflict, or 0. */
    RrUnit unit;        /* The unit with no side or position, or RR_NONE. */
    char message[256];
    char hint[256];
} RrError;

/* A side's player is the number of one of the module's tactics, or one of these. */
enum { RR_PLAYER_RANDOM = -1, RR_PLAYER_CALLER = -2, RR_PLAYER_PERSON = -3 };

/* A game's winner is a side, or one of these. */
enum { RR_DRAW = -1, RR_UNFINISHED = -2 };

/* What the modifiers of a value add up to, whatever order they came in. */
typedef struct {
    int64_t sum, numerator, denominator;
    int32_t set, set_by; /* set_by is the site of the `=` that applied, or 0. */
    int32_t least, most;
    int32_t rounds_up, rounds_down;
} RrAdjustment;

typedef enum { RR_KEEP_ALL, RR_KEEP_HIGHEST, RR_KEEP_LOWEST } RrKeep;

/* A handful of dice, with all that the rules will ask about it. */
typedef struct {
    int32_t count, die; /* As in RrDice. */
    RrKeep keep;
    int32_t kept;
    bool counts; /* The total is the number of dice whose adjusted face fits `needs`. */
    bool wants_natural, reroll_failures, reroll_successes;
    RrPattern needs;
    RrAdjustment adjustment;
    int32_t reroll_count, tally_count;
    RrPattern rerolls[RR_MAX_REROLLS];
    RrPattern tallies[RR_MAX_TALLIES];
    /* The first so many that are not re-rolled anyway are re-rolled too. */
    int32_t some_failures, some_successes;
    int32_t most_explosions; /* For each die. */
    int32_t steps;           /* Sizes by which the die is still to be stepped; 0 once it is asked for. */
    bool has_naturals, explodes_highest, has_no_total;
    RrPattern succeeding, failing; /* Natural faces, if it `has_naturals`. */
    RrPattern exploding;           /* If there may be explosions. */
    const RrSymbols *symbols;      /* Those of the die. */
} RrThrow;

/* A further throw of a die that has exploded. */
typedef struct {
    int32_t die; /* Its place among the dice, from 0. */
    int32_t face;
} RrAddedFace;

/* `natural` and the tallies look at the kept faces, after re-rolls. */
typedef struct {
    int32_t total, natural;
    int32_t tallies[RR_MAX_TALLIES];
} RrThrown;

/* To decline is an option whose value is RR_NONE. */
typedef struct {
    union {
        int32_t whole;
        RrPoint point;
    } value;
    int32_t score; /* By the first tactics; the higher the better. */
} RrOption;

typedef enum { RR_REQUEST_DICE, RR_REQUEST_CARD, RR_REQUEST_CHOICE, RR_REQUEST_EXAMPLE } RrRequestKind;

typedef struct {
    RrRequestKind kind;
    int32_t site;
    RrThrow dice;
    /* A card: the copies left of each member of the site's family. */
    const int32_t *copies;
    /* A choice, of the site's type. */
    RrSide side;
    RrUnit unit; /* The first unit parameter of its procedure, or RR_NONE. */
    int32_t option_count;
    const RrOption *options;
    bool open;           /* The options are suggestions, and any legal value may be given. */
    bool needs_person;   /* It is an `ask`, for a person at the table whoever plays the side. */
    const char *refusal; /* Why the last answer was turned down, or NULL. */
} RrRequest;

typedef enum {
    RR_EVENT_TURN,      /* value: its number. */
    RR_EVENT_SITE,      /* value: 0 as a phase, row or trigger begins, and 1 as a phase or trigger ends. */
    RR_EVENT_CALL,      /* index: a procedure that rolls, chooses or changes; values: its arguments. */
    RR_EVENT_RESULT,    /* index: that procedure; value. */
    RR_EVENT_DICE,      /* dice, faces, rerolled and added; value: the total. */
    RR_EVENT_CARD,      /* value. */
    RR_EVENT_MODIFIER,  /* value: the amount. */
    RR_EVENT_VALUE,     /* value: a roll, or a let that has modifiers, once they are applied. */
    RR_EVENT_CHOICE,    /* member: the side; value; count: how many options there were. */
    RR_EVENT_CHANGE,    /* family, member, index: the field; old and value. */
    RR_EVENT_SPECIAL,   /* member; text: the special; value: gained or lost. */
    RR_EVENT_ARRIVAL,   /* member. */
    RR_EVENT_REMOVAL,   /* member. */
    RR_EVENT_DEPARTURE, /* member. */
    RR_EVENT_SAY,       /* text. */
    RR_EVENT_VICTORY,   /* member: the side; value: its points, or RR_NONE if it wins outright. */
    RR_EVENT_END        /* value: the winner. */
} RrEventKind;

typedef struct {
    RrEventKind kind;
    int32_t site;
    int32_t family, index, count;
    RrMember member;
    RrValue value, old;
    const RrValue *values;
    const RrThrow *dice;
    const int32_t *faces;    /* As first thrown, `count` of them. */
    const int32_t *rerolled; /* For each, its second face or RR_NONE. */
    const char *text;
    const RrAddedFace *added; /* In the order that they were thrown. */
    int32_t added_count;
} RrEvent;

typedef void RrListener(void *context, const RrGame *game, const RrEvent *event);

/* A game at its start, with seed 1 and the default players. NULL if memory is short or the module was
 * built for another runtime. */
RrGame *rr_game_new(const RrModule *module);
void rr_game_free(RrGame *game);
/* Back to the start, as game `number` (from 1) of `seed`. Players and the listener stay. */
void rr_game_reset(RrGame *game, uint64_t seed, uint64_t number);
/* Copies the position, with any call in progress, but not the dice to come, players or listener. */
void rr_game_copy(RrGame *to, const RrGame *from);
void rr_set_player(RrGame *game, RrSide side, int32_t player);
/* The side follows one of its plans from the first step, or none for RR_NONE, whoever plays it. This stays
 * when the game is reset. A new game follows each side's first plan. */
void rr_set_plan(RrGame *game, RrSide side, int32_t plan);
/* With `asks`, dice and cards are requests and not drawn from the seed. */
void rr_ask_for_dice(RrGame *game, bool asks);
void rr_listen(RrGame *game, RrListener *listener, void *context);

/* Plays the scenario from its start. */
RrStatus rr_play(RrGame *game);
RrStatus rr_call(RrGame *game, int32_t procedure, const RrValue *arguments);
/* Carries on after an answer. An unanswered choice is put again, to whoever plays its side by now. */
RrStatus rr_resume(RrGame *game);

const RrRequest *rr_request(const RrGame *game);
/* Answers a choice or a card. */
void rr_answer(RrGame *game, RrValue value);
/* Answers dice. `next_face` is called for each die in turn, then for each one that is re-rolled, and then
 * for each that explodes, round after round. */
typedef int32_t RrFaceSource(void *context, const RrThrow *dice, bool is_reroll);
void rr_answer_dice(RrGame *game, RrFaceSource *next_face, void *context);

RrValue rr_result(const RrGame *game);
const RrError *rr_error(const RrGame *game);
int32_t rr_turn(const RrGame *game);
void rr_set_turn(RrGame *game, int32_t turn);
RrSide rr_winner(const RrGame *game);
RrNumber rr_points(const RrGame *game, RrSide side);
/* How many of those make a point: 1, unless some score is in halves or decimals. */
int32_t rr_point_parts(const RrModule *module);

typedef enum { RR_UNUSED, RR_IN_RESERVE, RR_IN_PLAY, RR_REMOVED, RR_DEPARTED } RrPresence;

RrPresence rr_presence(const RrGame *game, RrUnit unit);
/* A fresh unit of a troop (or of RR_NONE), of no side and at no position. RR_NONE if there is no room. */
RrUnit rr_recruit(RrGame *game, RrMember troop);
RrValue rr_get(const RrGame *game, int32_t family, RrMember member, int32_t field);
/* False if the value is not one that the field can hold. */
bool rr_set(RrGame *game, int32_t family, RrMember member, int32_t field, RrValue value);

/* Writes a value as an author would, cutting it to fit, and gives `text` back. */
const char *rr_format(const RrGame *game, RrType type, RrValue value, char *text, size_t size);

#ifdef __cplusplus
}
#endif

#endif
