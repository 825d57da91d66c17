/* What stands round a place in unfinished text. It is read from the words and signs, since the line that is
 * being typed is seldom in the syntax tree. */
#ifndef RAMROD_LOOKUP_SURROUNDINGS_H
#define RAMROD_LOOKUP_SURROUNDINGS_H

#include "lookup/index.h"
#include "syntax/token.h"

/* Some of the tokens of one statement. */
typedef struct {
    const Token *const *items;
    size_t count;
} Phrase;

typedef struct {
    Arena *arena;
    const Index *index; /* May be NULL. */
    Span word;          /* That is being typed, which may be empty. */
    bool is_in_quotes;
    bool takes_no_word; /* It is in a comment or a number. */
    LIST(Phrase) heads; /* Of the statements whose braces are open, outermost first. */
    Phrase statement;   /* Up to the word. */
    MeaningList locals; /* The innermost last. */
} Surroundings;

Surroundings find_surroundings(Arena *arena, const Index *index, const Source *source, uint32_t offset);

/* Counting from the end if `place` is below 0. The key is "" unless it is a name, and the sign 0 past either
 * end. */
const char *key_in(Phrase phrase, int32_t place);
int sign_in(Phrase phrase, int32_t place);
/* Without its label, or the words by which a variant amends. */
Phrase without_opening(Phrase phrase);
bool is_amendment_phrase(Phrase phrase);
/* The keys of the names, joined by dots, that the phrase starts with. What is left of it follows them. */
StringList take_steps(Arena *arena, Phrase *phrase);
/* What the end of the phrase, such as `firer.weapon` or `nearest(a, b)`, stands for; NULL if it is not known.
 */
const Meaning *meaning_of_ending(const Surroundings *around, Phrase phrase);

#endif
