/* Characters and encodings. utf8proc and iconv stand behind the first part, and the rest is built on it. */
#ifndef RAMROD_LIBRARIES_UNICODE_H
#define RAMROD_LIBRARIES_UNICODE_H

#include "base/text.h"

typedef enum { CHARACTER_OTHER, CHARACTER_SPACE, CHARACTER_DASH } CharacterClass;

/* The size of the UTF-8 character that starts the text, or 0 if it is damaged. */
size_t read_character(const char *text, size_t length, int32_t *character);
void text_add_character(Text *text, int32_t character);
/* Whether a byte of UTF-8 is the first of its character. */
bool starts_character(char byte);
/* In the columns of a terminal. */
int32_t character_width(int32_t character);
CharacterClass character_class(int32_t character);
/* These take sound UTF-8 and give it composed; the second folds its case and drops what cannot be seen. */
const char *composed_text(Arena *arena, const char *text);
const char *folded_text(Arena *arena, const char *text);
/* Adds as much as it can, as UTF-8, and says whether that was all. The encoding is one of iconv's names. */
bool text_add_decoded(Text *text, const char *encoding, const char *bytes, size_t length);
/* The other way: adds UTF-8 as bytes of that encoding. Both give false for an encoding that is not known. */
bool text_add_encoded(Text *bytes, const char *encoding, const char *text);

/* At least 1, even if the character is damaged. The text ends with a zero. */
size_t character_size(const char *text);
size_t count_characters(const char *text, size_t length);
size_t text_width(const char *text, size_t length);
int32_t display_width(const char *text);

#endif
