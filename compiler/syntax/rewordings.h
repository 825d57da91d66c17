/* What the files share that hint in the author's own words. */
#ifndef RAMROD_SYNTAX_REWORDINGS_H
#define RAMROD_SYNTAX_REWORDINGS_H

#include "syntax/reader.h"

/* With no message, the phrase is not there. */
typedef struct {
    Problem problem;
    Extent where;
} Rewording;

const char *text_between(Parser *p, const Token *first, const Token *last);
bool could_be_name(const Token *token);
/* The ends of a name with its fields, such as firer.weapon.reach, or of a call. */
const Token *start_of_path(const Token *token);
const Token *end_of_path(const Token *token);

/* plan_words.c */
Rewording reword_plan(Parser *p, const Token *token);

/* verb_rewordings.c */
Rewording reword_verb(Parser *p, const Token *token);

#endif
