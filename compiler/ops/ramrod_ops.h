/* All that Ramrod can do, for the command line, the language server and the workshop. An operation takes a
 * request and gives a result. It never prints, reads the terminal or exits, keeps nothing but what it gives
 * back, and writes no file of the user's unless that is its job. Requests may be zeroed but for what they
 * name, and need last only as long as the call. */
#ifndef RAMROD_OPS_H
#define RAMROD_OPS_H

#include "base/progress.h"

/* ---- What every operation shares ---- */

typedef struct {
    const char *path;
    const char *bytes;
    size_t length;
} RamrodFile;

typedef struct {
    const RamrodFile *items;
    size_t count;
} RamrodFiles;

typedef struct {
    const char *const *items;
    size_t count;
} RamrodWords;

/* The front end. Zeroed, it has nothing but the disk, and never cancels. */
typedef struct {
    RamrodFiles overlay;  /* These are read in place of the disk's files, which need not exist. */
    RamrodWords outputs;  /* The files that it means to write. An operation that would read one fails. */
    const char *encoding; /* Iconv's name for that of any file which is not Unicode; NULL for Windows-1252. */
    RrProgressWatcher *watch;
    void *context;
    bool colours_text, colours_report; /* With a terminal's escapes. */
    bool lacks_terminal;               /* So errata and new files name no command lines. */
} RamrodHost;

typedef struct {
    const char *path;     /* Or REVISION:PATH. */
    RamrodWords variants; /* To apply to it. */
    RamrodWords settings; /* Each NAME=VALUE. */
} RamrodRules;

typedef enum {
    RAMROD_TEXT,
    RAMROD_JSON,
    RAMROD_HTML,
    RAMROD_MARKDOWN,
    RAMROD_CSV,
    RAMROD_SVG,
    RAMROD_FORMAT_COUNT
} RamrodFormat;

/* The forms in which an answer is wanted. */
typedef bool RamrodFormats[RAMROD_FORMAT_COUNT];

/* Lines and columns count from 1, and a column counts characters. With no path, it is nowhere. */
typedef struct {
    const char *path;
    int32_t line, column, end_line, end_column;
} RamrodPlace;

/* A second place to look at or, if it is nowhere, a hint. */
typedef struct {
    RamrodPlace place;
    const char *text;
} RamrodRemark;

typedef struct {
    bool is_error;    /* Or else a warning. */
    const char *name; /* By which a warning can be silenced, or a few errors be told; or NULL. */
    RamrodPlace place;
    const char *text;
    const RamrodRemark *remarks;
    size_t remark_count;
} RamrodMessage;

typedef enum {
    RAMROD_DONE,
    RAMROD_NEGATIVE, /* The answer is no: there are differences, an example fails, or a need is not met. */
    RAMROD_FAILED,
    RAMROD_CANCELLED,
    RAMROD_OUT_OF_MEMORY
} RamrodStatus;

typedef struct {
    RamrodStatus status;
    const char *answers[RAMROD_FORMAT_COUNT]; /* NULL unless it was wanted and could be given. */
    RamrodFiles files;                        /* For the front end to save. */
    const RamrodMessage *messages;
    size_t message_count;
    const char *report;   /* The first of the messages as a terminal shows them, with their lines; or "". */
    uint64_t failed_game; /* The number of the game of `sim` in which the rules went wrong, or 0. */
} RamrodResult;

/* Every operation gives a result, even when memory has run out. */
void ramrod_result_free(const RamrodResult *result);

/* ---- Writing rules ---- */

typedef enum { RAMROD_NEW_SCENARIO, RAMROD_NEW_VARIANT, RAMROD_NEW_RULES } RamrodNewKind;

/* Gives files, whose names are free, and text that says how to try them. */
typedef struct {
    RamrodNewKind kind;
    const char *name;
    const char *base; /* What a scenario uses or a variant changes; NULL for the usual rules. */
} RamrodNewRequest;

const RamrodResult *ramrod_new(const RamrodHost *host, const RamrodNewRequest *request);

/* Gives every message once, however many files share its cause. JSON is the messages, and text is the rules
 * in force as one file. */
typedef struct {
    RamrodWords paths, variants, settings;
    RamrodFormats formats;
} RamrodCheckRequest;

const RamrodResult *ramrod_check(const RamrodHost *host, const RamrodCheckRequest *request);

/* Gives the text of a rules or CSV file as UTF-8, however it was saved. */
typedef struct {
    const char *path;
} RamrodReadRequest;

const RamrodResult *ramrod_read(const RamrodHost *host, const RamrodReadRequest *request);

/* Matches the columns of a spreadsheet to a scenario. With no sides, its JSON has the `columns`, each with
 * sample cells and a guess at its use, the `fields` and the `sides`; it is negative if the file has no sides,
 * or already reads the roster soundly. With sides, its JSON is the edit that makes them read it, as for a
 * gesture. */
typedef struct {
    RamrodRules rules;
    const char *roster; /* As the scenario would name it. */
    RamrodWords sides;
    RamrodWords uses, measures; /* For each column: what follows `is`, and what follows `in` or "". */
} RamrodColumnsRequest;

const RamrodResult *ramrod_columns(const RamrodHost *host, const RamrodColumnsRequest *request);

/* Gives the tidy text, and the file to save, which keeps its encoding unless that is one of Unicode's. It is
 * negative if that differs from what the file holds. */
typedef struct {
    const char *path;
} RamrodFormatRequest;

const RamrodResult *ramrod_format(const RamrodHost *host, const RamrodFormatRequest *request);

/* What the rules offer to a scenario or a variant, as text or as the JSON of docs/show.md. */
typedef struct {
    RamrodRules rules;
    const char *name; /* Of one thing or one list, or NULL for all. */
    RamrodFormats formats;
} RamrodShowRequest;

const RamrodResult *ramrod_show(const RamrodHost *host, const RamrodShowRequest *request);

/* Runs the examples. Each failure is a message, and is told in the text but not in the report. */
typedef struct {
    RamrodRules rules;
} RamrodTestRequest;

const RamrodResult *ramrod_test(const RamrodHost *host, const RamrodTestRequest *request);

/* ---- Laying out a table ---- */

/* Its SVG is the map, and it is negative if there is none. Its JSON has lengths in micrometres, and
 *   west, north, scale       a point lies in the picture at ((x - west) * scale, (north - y) * scale)
 *   is_metric, step          how a gesture's lengths are written and rounded
 *   cell, has_hexes          of the grid, or 0
 *   sides, troops, terrains  their names
 *   units   for each declaration: name, side, troop, facing, width, depth, its figures' points and any `at`
 *   areas   name, terrain, form, size and points
 * A unit or area that the file itself declares has its line too. */
typedef struct {
    RamrodRules rules;
} RamrodSceneRequest;

const RamrodResult *ramrod_scene(const RamrodHost *host, const RamrodSceneRequest *request);

typedef enum {
    RAMROD_MOVE_UNIT,
    RAMROD_TURN_UNIT,
    RAMROD_ADD_UNIT,
    RAMROD_REMOVE_UNIT,
    RAMROD_DRAW_AREA,
    RAMROD_RESHAPE_AREA,
    RAMROD_REMOVE_AREA
} RamrodGesture;

typedef enum { RAMROD_CIRCLE, RAMROD_RECTANGLE, RAMROD_POLYGON, RAMROD_PATH, RAMROD_CELLS } RamrodAreaForm;

typedef struct {
    int32_t x, y;
} RamrodPoint;

typedef struct {
    const RamrodPoint *items;
    size_t count;
} RamrodPoints;

/* Its text is the whole file afterwards, and its JSON the same as an edit: `text`, in place of `first_line`
 * to `last_line`. It is negative if nothing would change, and fails if the scenario would have an error. */
typedef struct {
    RamrodRules rules;
    RamrodGesture gesture;
    int32_t index; /* Among the scene's units or areas; for a new unit, its sides. */
    int32_t kind;  /* Among its troops or terrains, for a new thing; or -1. */
    RamrodPoints points;
    int32_t facing;
    RamrodAreaForm form;
    int32_t size; /* A circle's radius or a path's width. */
} RamrodGestureRequest;

const RamrodResult *ramrod_gesture(const RamrodHost *host, const RamrodGestureRequest *request);

/* ---- Figures ---- */

typedef struct {
    RamrodRules rules;
    const char *copy;    /* A file to read in place of the rules' own, which then lends only its folder. */
    RamrodFiles overlay; /* Over the host's, for this version alone. */
    const char *name;    /* What the report calls it in place of its path, or NULL. */
    const char *blob;    /* The hash that git gave with the copy, by which its revision is found; or NULL. */
} RamrodVersion;

enum { RAMROD_MOST_SAMPLES = 1000000000 };

/* As text, JSON, CSV or HTML. It is negative if a need of the procedure is not met. With sweeps, or something
 * to compare with, it gives a table, and is negative only if that is so throughout. docs/odds.md has the
 * keys. The errors "too-large", "no-position", "no-side" and "no-result" have those names. */
typedef struct {
    RamrodRules rules;
    const char *procedure;
    RamrodWords arguments; /* Each NAME=VALUE. */
    const char *of;        /* Values to look at afterwards, with commas between; NULL for the result. */
    bool is_exact, explains;
    uint64_t samples, seed; /* With samples, it is an estimate. */
    RamrodFormats formats;
    RamrodWords sweeps;   /* Each NAME=VALUES. */
    const char *against;  /* A variant, or NULL. */
    int32_t effort;       /* Multiplies the limits on work; 0 counts as 1. */
    RamrodVersion beside; /* If it has a path, an earlier version to compare with, in place of a variant. */
} RamrodOddsRequest;

const RamrodResult *ramrod_odds(const RamrodHost *host, const RamrodOddsRequest *request);

enum { RAMROD_MOST_JOBS = 1024 };
#define RAMROD_MOST_GAMES UINT64_C(1000000000000)

/* Who plays many games, and how. */
typedef struct {
    uint64_t count, seed;
    const char *players; /* Such as "search:500,Bold"; NULL for the first tactics. */
    int32_t jobs;        /* 0 for a thread on each core. */
} RamrodGames;

enum { RAMROD_MOST_SHARDS = 1000000, RAMROD_LARGEST_SHARD_FILE = 256 << 20 };
#define RAMROD_LEAST_MARGIN 0.00001
#define RAMROD_MOST_MARGIN 0.5

/* Some games of one combination of a sweep. Pieces share a run among workers that have no memory in common.
 */
typedef struct {
    int32_t combination;   /* From 0. */
    uint64_t first, count; /* Games are numbered from 1. */
} RamrodPiece;

/* As text, JSON, CSV or HTML. If it is cancelled, it still answers for the games that had ended. */
typedef struct {
    RamrodRules rules;
    RamrodGames games;          /* With a margin, the count is the most to play; 0 is 1,000, or no limit. */
    double margin;              /* To play until every share is known to within this; or 0. */
    RamrodWords sweeps;         /* Each NAME=VALUES. */
    int32_t shard, shard_count; /* With these it plays one part, from 1, and its text is for ramrod_merge. */
    RamrodPiece
        piece; /* With a count, likewise. Start with game 1 alone, which also tries the whole sweep. */
    RamrodFormats formats;
    uint64_t *games_played; /* If not NULL, the games in the answer are added to it. */
    /* In place of sweeps: each side's plans, or else random, tactics and search on each side, for which a
     * count of 0 is 50. */
    bool compares_plans, compares_skill;
    bool samples_fights; /* Only for one whole run, with no search. */
} RamrodSimRequest;

const RamrodResult *ramrod_sim(const RamrodHost *host, const RamrodSimRequest *request);

typedef enum {
    RAMROD_MERGE_SHARDS,
    RAMROD_MERGE_PIECES, /* If some are missing, it is cancelled, and answers for the games before each gap.
                          */
    RAMROD_LIST_UNPLAYED /* JSON lists the pieces to play before asking again, which may be cut smaller. */
} RamrodMerging;

/* Answers as one run would have. */
typedef struct {
    RamrodWords paths;
    RamrodFormats formats;
    RamrodMerging merging;
    double margin; /* That of the pieces' run. */
} RamrodMergeRequest;

const RamrodResult *ramrod_merge(const RamrodHost *host, const RamrodMergeRequest *request);

enum { RAMROD_MOST_EFFORT = 1000, RAMROD_MOST_COMPARED_GAMES = 1000000000 };

/* As text, Markdown, HTML or JSON; with JSON, every form has all the groups of situations. It is negative if
 * the versions differ. To cancel its games only cuts them short: it answers for those that ended. */
typedef struct {
    RamrodVersion old, newer;
    int32_t effort;    /* 1 as a rule; 0 leaves out the odds. */
    RamrodGames games; /* Of each version; there may be none. */
    bool in_full;      /* For authors, in place of the errata for players. */
    bool tells_all;    /* In full, and with nothing cut short. */
    RamrodFormats formats;
} RamrodDiffRequest;

const RamrodResult *ramrod_diff(const RamrodHost *host, const RamrodDiffRequest *request);

/* ---- Things to hand out ---- */

typedef enum { RAMROD_AS_WRITTEN, RAMROD_INCHES, RAMROD_CENTIMETRES } RamrodUnits;

/* HTML is the sheets, SVG the map and CSV the units. */
typedef struct {
    RamrodRules rules;
    RamrodUnits units;
    bool in_full;  /* Every step is spelt out, and nothing that a scenario cannot use is left off. */
    bool as_cards; /* The HTML is a card for each unit, instead of the sheets. */
    RamrodFormats formats;
} RamrodPrintRequest;

const RamrodResult *ramrod_print(const RamrodHost *host, const RamrodPrintRequest *request);

/* HTML is one page that plays the scenario, and holds its sheets and the browser's engine. */
typedef struct {
    RamrodRules rules;
    const char *blank; /* The page with no scenario, as `make web` writes it; NULL for the installed one. */
} RamrodPlayableRequest;

const RamrodResult *ramrod_playable(const RamrodHost *host, const RamrodPlayableRequest *request);

/* Gives files, in the folder: a module's C, its header and a shared library. */
typedef struct {
    RamrodRules rules;
    const char *folder;
    bool leaves_out_library;
} RamrodBuildRequest;

const RamrodResult *ramrod_build(const RamrodHost *host, const RamrodBuildRequest *request);

typedef enum {
    RAMROD_TRY_ONLY,     /* It finds out, before a long job, whether it could save a result there. */
    RAMROD_SAVE_RESULT,  /* Over anything but rules, a person's game, or code that Ramrod did not make. */
    RAMROD_SAVE_BUILT,   /* The same, making any folder that is missing. */
    RAMROD_SAVE_RULES,   /* Over anything. */
    RAMROD_SAVE_NEW_FILE /* Over nothing. */
} RamrodSaving;

/* Writes all of a file or none of it. */
typedef struct {
    RamrodFile file;
    RamrodSaving saving;
} RamrodSaveRequest;

const RamrodResult *ramrod_save(const RamrodHost *host, const RamrodSaveRequest *request);

/* ---- Games ---- */

/* One game in progress. It is started, stepped until it ends or is left, and closed; one call at a time. */
typedef struct RamrodPlay RamrodPlay;

typedef enum { RAMROD_DICE_AS_RECORDED, RAMROD_SEEDED_DICE, RAMROD_TABLE_DICE } RamrodDice;

/* In the last two, a new game has people for its players and table dice, unless the request says otherwise.
 */
typedef enum {
    RAMROD_MODE_AS_RECORDED,
    RAMROD_MODE_PLAY,
    RAMROD_MODE_UMPIRE,  /* A choice with one answer is not asked. */
    RAMROD_MODE_RESOLVER /* There is no map or sequence of play: each entry names a procedure to run. */
} RamrodMode;

typedef struct {
    RamrodRules rules;   /* A scenario, or a record to go on with. */
    const char *players; /* Such as "human,search"; NULL for the record's, or else the first tactics. */
    RamrodDice dice;     /* With no record to follow, they are seeded. */
    bool has_seed;       /* If not, it is 1, or a fresh one if a person plays. */
    uint64_t seed;
    uint64_t number;    /* Which game of ramrod_sim with that seed; 0 if it does not matter. */
    bool is_unattended; /* Nobody is there to answer, so a person is refused a part. */
    /* Without this, nothing is written but `record_path`. With it, a record's file is kept up to date, a
     * person's new game gets a file of its own, and the person may `save` to another. */
    bool keeps_files;
    const char *record_path; /* A file to keep the game in as it goes, or NULL. */
    RamrodMode mode;
    /* The side whose secrets the game is told with. NULL for those of the people who play, or with no people
     * for all. A question always comes with what its own side knows. */
    const char *side;
} RamrodPlayRequest;

/* Its text is the game's heading. `*play` is NULL unless it is done. */
const RamrodResult *ramrod_play(const RamrodHost *host, const RamrodPlayRequest *request, RamrodPlay **play);

typedef enum {
    RAMROD_PLAY_GOES_ON, /* Step it with no entry. */
    RAMROD_PLAY_ASKS,    /* Step it with a person's entry. */
    RAMROD_PLAY_ENDED,
    RAMROD_PLAY_LEFT,  /* The person has typed quit. */
    RAMROD_PLAY_FAILED /* The rules went wrong, as the last step's messages said. */
} RamrodPlayState;

RamrodPlayState ramrod_play_state(const RamrodPlay *play);

/* A step ends at a question, after a choice by search or, if only tactics play, early in the next turn. Its
 * text is all that a terminal shows up to the prompt. Its JSON has
 *   state     "goes on", "asks", "ended", "left" or "failed"
 *   report    the new lines, each with its kind, turn, depth, text, unit, target, dice and modifiers
 *   question  null, or its kind, prompt, heading, address and any complaint about the last entry, and for
 *     "choice"  side, unit, may_decline, is_open, and options: name, odds, entry, is_advised, unit and point
 *     "dice"    count, sides, die and faces (if the rules name it), is_reroll, and the range of any total
 *     "card"    cards, those that are left
 *     "procedure"  nothing more: the resolver is idle
 *   position  the turn, and each side, group and unit with its fields in words; a unit's place and specials
 *   counters  SVG for each look that a unit has
 * compiler/web/src/engine/play.ts types all of this, and the answers to queries.
 * A game that has ended or failed still takes the entry "undo".
 * Trouble with the record's file is a message, and the step is still done. If it is cancelled, nothing has
 * happened. If memory runs out, the game goes on from its record, which has every earlier entry. */
typedef struct {
    const char *entry; /* An answer or a command, as typed. With NULL, a question stays as it is. */
    int32_t width;     /* In columns, for the map; 0 for 80. */
    RamrodFormats formats;
} RamrodStepRequest;

const RamrodResult *ramrod_play_step(const RamrodHost *host, RamrodPlay *play,
                                     const RamrodStepRequest *request);

typedef enum {
    RAMROD_QUERY_MAP, /* SVG of the bare table, and its frame as in ramrod_scene; negative if it has none. */
    RAMROD_QUERY_POINT,  /* Whether (x, y) would do for the point that is asked for; if not, the reason. */
    RAMROD_QUERY_PLACES, /* Evenly spaced points that would. */
    RAMROD_QUERY_UNIT, /* Its weapons' bands, the rules' arcs, and how far off each enemy is, and if seen. */
    RAMROD_QUERY_FIELDS, /* The fields and specials that a unit may have. */
    RAMROD_QUERY_TURNS,  /* Who moved, came, went and changed in each turn. This alone replays the game. */
    RAMROD_QUERY_PROCEDURES, /* Those that the resolver offers, with their parameters. */
    RAMROD_QUERY_PREVIEW     /* The modifiers and odds of the call in `text`, and the entry that runs it. */
} RamrodQuery;

/* As JSON. It changes nothing. */
typedef struct {
    RamrodQuery query;
    int32_t unit; /* Its place in the position. */
    int32_t x, y;
    const char *text;
} RamrodQueryRequest;

const RamrodResult *ramrod_play_query(const RamrodHost *host, RamrodPlay *play,
                                      const RamrodQueryRequest *request);
/* The game so far. Text is its record, JSON its position and whole report, and HTML its replay page. */
const RamrodResult *ramrod_play_view(const RamrodHost *host, RamrodPlay *play, const RamrodFormats formats);
/* Frees it, whatever the result. It fails if the game's file is behind; its text says how to go on. */
const RamrodResult *ramrod_play_close(const RamrodHost *host, RamrodPlay *play);

enum { RAMROD_RECORD_MEGABYTES = 64 };

/* Text is the report of a record, and JSON and HTML are as in ramrod_play_view. If the game ended in an
 * error, it fails but still answers. */
typedef struct {
    const char *path;
    RamrodFormats formats;
    const char *side; /* Only what it knows is told; NULL for everything. */
} RamrodReplayRequest;

const RamrodResult *ramrod_replay(const RamrodHost *host, const RamrodReplayRequest *request);

#endif
