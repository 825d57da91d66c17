/* The wording of change. The rules themselves are worded by print/english, as on the sheets. */
#ifndef RAMROD_DIFF_REPORT_SENTENCES_H
#define RAMROD_DIFF_REPORT_SENTENCES_H

#include "diff/report/errata.h"
#include "print/english/excerpts.h"

typedef struct {
    const Versions *versions;
    Arena *arena;
    Printout *printouts[VERSIONS];
} Phrasing;

#define PHRASE(phrasing, ...) arena_format((phrasing)->arena, __VA_ARGS__)

/* ---- phrases.c ---- */

/* Any part of the declaration in which the change lies, in that version. */
const char *part_words(const Phrasing *phrasing, const Change *change, VersionIndex which, const Node *part);
/* The thing that changed, in that version. */
const char *own_words(const Phrasing *phrasing, const Change *change, VersionIndex which);
const char *name_words(const Phrasing *phrasing, const Node *named);
/* With a capital and a full stop. */
const char *as_sentence(Arena *arena, const char *words);
const char *with_capital(Arena *arena, const char *words);
/* The new words, with the old ones where they differ: "+2 (was +1) if range is close". */
const char *contrast_words(const Phrasing *phrasing, const char *was, const char *now);
/* What a player would call the thing that changed: "Musket long range", "“Buck and Ball”". */
const char *change_title(const Phrasing *phrasing, const Change *change);

/* ---- sentences.c ---- */

/* The group's own changes, in whole sentences. If it `is_explained`, long wording gives way to the author's.
 */
const char *group_sentences(const Phrasing *phrasing, const ChangeGroup *group, bool is_explained);

/* Whether so many of a procedure's steps have changed that it is better told anew. */
bool is_rewrite(const ChangeGroup *group);

/* ---- chart_changes.c ---- */

const char *chart_row_words(const Phrasing *phrasing, const Change *change);
Grid chart_grid(const Phrasing *phrasing, const Change *change, const char *caption);

#endif
