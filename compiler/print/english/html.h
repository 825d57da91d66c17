/* The form that the words take. */
#ifndef RAMROD_PRINT_ENGLISH_HTML_H
#define RAMROD_PRINT_ENGLISH_HTML_H

#include "base/text.h"

/* Text that is ready for a page: its tags are meant, and all else is escaped. */
typedef const char *Html;

void add_escaped(Text *out, const char *text);
Html escaped(Arena *arena, const char *text);
/* The same words on one line, with no markup. Lists and tables become runs in brackets. */
const char *plain_text(Arena *arena, Html html);
/* The separator goes before all but the first item. */
void add_joined(Text *out, const char *separator, const char *item);
/* Roughly how many characters it shows. */
size_t shown_length(Html html);

#endif
