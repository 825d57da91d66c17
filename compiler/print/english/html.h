/* The form that the words take. */
#ifndef RAMROD_PRINT_ENGLISH_HTML_H
#define RAMROD_PRINT_ENGLISH_HTML_H

#include "base/text.h"

/* Text that is ready for a page: its tags are meant, and all else is escaped. */
typedef const char *Html;

void add_escaped(Text *out, const char *text);
Html escaped(Arena *arena, const char *text);
/* Roughly how many characters it shows. */
size_t shown_length(Html html);

#endif
