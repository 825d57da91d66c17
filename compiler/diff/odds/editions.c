/* Checks and loads each mixture once, when it is first wanted. */
#include "diff/odds/editions.h"

#include "diff/changes/mixture.h"
#include "diff/changes/reach.h"
#include "game/owned_game.h"

/* Each takes a run of the C compiler. Past this, a change goes untested, and so unnamed. */
enum { MOST_MIXTURES = 200 };

static Edition *new_edition(const Versions *versions, Compilation *c, const Ruleset *rules)
{
    Edition *const edition = NEW(versions->arena, Edition);
    *edition = (Edition){.c = c, .rules = rules};
    for (VersionIndex which = OLD; which < VERSIONS && rules != NULL; which++) {
        Versions *const link = &edition->links[which];
        *link = *versions;
        if (rules == versions->of[other_version(which)].rules)
            continue;
        link->of[other_version(which)] = (Version){.rules = rules};
        match_versions(link);
    }
    return edition;
}

Editions start_editions(const Versions *versions, Compilation *const compilations[VERSIONS],
                        EditionBuilder builder)
{
    Editions editions = {.versions = versions, .builder = builder};
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        editions.ends[which] = new_edition(versions, compilations[which], versions->of[which].rules);
    return editions;
}

/* Undoes the listed changes, or else all the others. NULL if that is not sound. */
static Edition *find_edition(Editions *editions, const ChangeList *listed, bool undoes_listed)
{
    const Versions *const versions = editions->versions;
    Table is_listed = {0};
    EACH (const Change, change, *listed)
        table_put_for(versions->arena, &is_listed, change, change);
    ChangeList undone = {0};
    Text key = {.arena = versions->arena};
    EACH (Change, change, versions->changes.rules) {
        if (!is_substantial(change))
            continue;
        const bool is_undone = (table_get_for(&is_listed, change) != NULL) == undoes_listed;
        text_add(&key, is_undone ? "-" : "+");
        if (is_undone)
            PUSH(versions->arena, undone, change);
    }
    if (undone.count == 0 || undone.count == key.length)
        return editions->ends[undone.count == 0 ? NEWER : OLD];
    Edition *edition = table_get(&editions->mixtures, text_string(&key));
    if (edition == NULL && editions->mixtures.count < MOST_MIXTURES) {
        Compilation *const c = compilation_within(versions->c);
        edition =
            new_edition(versions, c, editions->builder.check(c, undo_changes(c->arena, versions, &undone)));
        table_put(versions->arena, &editions->mixtures, text_string(&key), edition);
    }
    return edition != NULL && edition->rules != NULL ? edition : NULL;
}

bool make_alone(Editions *editions, const ChangeList *changes, Contrast *contrast)
{
    *contrast = (Contrast){{editions->ends[OLD], find_edition(editions, changes, false)}};
    return contrast->of[NEWER] != NULL;
}

bool undo_alone(Editions *editions, const ChangeList *changes, Contrast *contrast)
{
    *contrast = (Contrast){{find_edition(editions, changes, true), editions->ends[NEWER]}};
    return contrast->of[OLD] != NULL;
}

bool load_edition(const Editions *editions, Edition *edition)
{
    if (edition->module != NULL || has_errors(edition->c))
        return edition->module != NULL;
    /* Compiling is an activity of its own, after which the comparison goes on from where it was. */
    RrProgress *const progress = editions->versions->c->progress;
    const RrProgress before = *progress;
    edition->module = editions->builder.load(edition->c, edition->rules);
    progress->activity = before.activity;
    progress->label = before.label;
    progress->done = before.done;
    progress->total = before.total;
    if (edition->module == NULL)
        return false;
    edition->start = rr_game_in(edition->c->arena, edition->module);
    edition->game = rr_game_in(edition->c->arena, edition->module);
    return true;
}

bool load_contrast(const Editions *editions, Contrast contrast)
{
    return load_edition(editions, contrast.of[OLD]) && load_edition(editions, contrast.of[NEWER]);
}
