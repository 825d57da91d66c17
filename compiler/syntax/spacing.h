/* How the formatter spells each token, and how many spaces it puts between two. */
#ifndef RAMROD_SYNTAX_SPACING_H
#define RAMROD_SYNTAX_SPACING_H

#include "syntax/reader.h"

/* What starts at an offset of the source, where that affects the sign before it. */
typedef enum { AFTER_ANYTHING, AFTER_UNARY_SIGN, AFTER_MODIFIER_SIGN } SignRole;

/* One for each byte of the file. */
const SignRole *find_signs(Arena *arena, const SyntaxFile *file);
const char *house_spelling(Arena *arena, const Token *token);
size_t house_gap(const SignRole *signs, const Token *left, const Token *right);

#endif
