/* Words the ways in which rules can go wrong in play, for their author. */
#include "core/run.h"

#include <stdio.h>

enum { VALUE_SIZE = 100 };

static const char *label_of(const RrGame *game, int32_t site)
{
    const RrSite *info = rr_site(game->module, site);
    return site != 0 && info != NULL && info->label != NULL ? info->label : "this";
}

static RrError *begin_error(RrGame *game, RrErrorKind kind, int32_t site)
{
    RrError *error = &game->error;
    error->kind = kind;
    error->site = site;
    error->other_site = 0;
    error->unit = RR_NONE;
    error->hint[0] = '\0';
    return error;
}

/* Writes a message or a hint. */
#define WORD(part, ...) snprintf((part), sizeof(part), __VA_ARGS__)

static void word_missing(RrGame *game, RrError *error, RrUnit unit)
{
    const bool lacks_side = error->kind == RR_ERROR_NO_SIDE;
    char name[VALUE_SIZE];
    rr_format(game, (RrType){.kind = RR_TYPE_MEMBER, .family = RR_FAMILY_UNIT}, (RrValue){.whole = unit},
              name, sizeof name);
    error->unit = unit;
    WORD(error->message, "this needs the %s of %s, which has none", lacks_side ? "side" : "position", name);
    WORD(error->hint, "%s",
         lacks_side ? "give the unit a side, as in: unit first: Infantry { side: Blue }"
                    : "give the unit an \"at\", or test that it is in_play first");
}

static void word_no_row(RrGame *game, RrError *error, int32_t value)
{
    RrType type = game->module->sites[error->site].type;
    if (type.kind == RR_TYPE_NOTHING)
        type.kind = RR_TYPE_NUMBER;
    char text[VALUE_SIZE];
    rr_format(game, type, (RrValue){.whole = value}, text, sizeof text);
    WORD(error->message, "no row or column fits %s", text);
    WORD(error->hint, "add one for it, or leave an end open, as in \"up to 2\" or \"12+\"");
}

static void word_conflict(RrGame *game, RrError *error, int32_t other_site)
{
    const char *other = label_of(game, other_site);
    error->other_site = other_site;
    WORD(error->message, "\"%.90s\" and \"%.90s\" set the same value differently",
         label_of(game, error->site), other);
    WORD(error->hint, "say which one wins, by adding: overrides \"%.150s\"", other);
}

static void word_endless(RrGame *game, RrError *error)
{
    const RrSite *site = &game->module->sites[error->site];
    if (site->kind != RR_SITE_LOOP && site->loop != 0)
        error->site = site->loop;
    const bool is_loop = game->module->sites[error->site].kind == RR_SITE_LOOP;
    WORD(error->message, "%s", is_loop ? "this loop never seems to end" : "this is repeated without end");
    WORD(error->hint,
         "it was stopped after %d million steps in one turn or call; check that its condition can fail",
         RR_MAX_STEPS / 1000000);
}

static void word_need(RrGame *game, RrError *error, int32_t need_site)
{
    const RrSite *need = &game->module->sites[need_site];
    if (need->rule != NULL)
        WORD(error->message, "this is forbidden by \"%.200s\"", need->rule);
    else
        WORD(error->message, "this need is not met: %.200s", label_of(game, need_site));
    if (need_site != error->site) {
        error->other_site = need_site;
        WORD(error->hint, "put \"if can ...\" round the call, to make it only when it is allowed");
    }
}

typedef struct {
    const char *message, *hint;
} Wording;

static Wording plain_wording(RrErrorKind kind)
{
    static const Wording wordings[] = {
        [RR_ERROR_OVERFLOW] = {"this value is too large",
                               "numbers go up to about 2,000 million, and lengths to 2km"},
        [RR_ERROR_ABSENT] = {"this is none, and a value is needed here",
                             "test it with \"is not none\" first"},
        [RR_ERROR_DIVISION_BY_ZERO] = {"this divides by zero", "test that what you divide by is not 0"},
        [RR_ERROR_NO_ROOM] =
            {"there is no room for the unit there",
             "it would be off the board or on another base; free_place finds a place nearby"},
        [RR_ERROR_NO_PERSON] = {"only a person at the table can answer this",
                                "give it an \"else\" for games between computers"},
    };
    const bool is_listed =
        (size_t)kind < sizeof wordings / sizeof *wordings && wordings[kind].message != NULL;
    return is_listed ? wordings[kind] : (Wording){"this passes one of Ramrod's limits", ""};
}

void rr_fail(RrGame *game, RrErrorKind kind, int32_t site, int32_t detail)
{
    RrError *error = begin_error(game, kind, site);
    if (kind == RR_ERROR_NO_SIDE || kind == RR_ERROR_NO_POSITION)
        word_missing(game, error, detail);
    else if (kind == RR_ERROR_NO_ROW)
        word_no_row(game, error, detail);
    else if (kind == RR_ERROR_CONFLICT)
        word_conflict(game, error, detail);
    else if (kind == RR_ERROR_ENDLESS)
        word_endless(game, error);
    else if (kind == RR_ERROR_NEED)
        word_need(game, error, detail != 0 ? detail : site);
    else
        rr_fail_with(game, kind, site, plain_wording(kind).message, plain_wording(kind).hint);
    rr_escape(game, RR_ESCAPED_FAILED);
}

void rr_fail_with(RrGame *game, RrErrorKind kind, int32_t site, const char *message, const char *hint)
{
    RrError *error = begin_error(game, kind, site);
    WORD(error->message, "%s", message);
    WORD(error->hint, "%s", hint != NULL ? hint : "");
    rr_escape(game, RR_ESCAPED_FAILED);
}

void rr_refuse(RrGame *game, int32_t need_site)
{
    word_need(game, begin_error(game, RR_ERROR_NEED, need_site), need_site);
    rr_escape(game, RR_ESCAPED_REFUSED);
}

void rr_disappoint(RrGame *game, int32_t site, const RrValue *found)
{
    RrError *error = begin_error(game, RR_ERROR_EXPECTATION, site);
    if (found == NULL) {
        WORD(error->message, "expected %.200s, but it is not so", label_of(game, site));
    } else {
        char text[VALUE_SIZE];
        rr_format(game, game->module->sites[site].type, *found, text, sizeof text);
        WORD(error->message, "expected %.130s, but found %s", label_of(game, site), text);
    }
    rr_escape(game, RR_ESCAPED_FAILED);
}
