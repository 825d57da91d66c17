/* Writes HTML and SVG so that an author's text stays text. */
#ifndef RAMROD_PRINT_MARKUP_MARKUP_H
#define RAMROD_PRINT_MARKUP_MARKUP_H

#include "print/english/html.h"

/* As text_format, but every %s is escaped. It knows %s, %d, %zu, %% and floating-point conversions. */
void markup(Text *out, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Adds a built-in file as it is. An asset goes by its path, as in support/assets.h. */
void add_asset(Text *out, const char *asset);

typedef struct {
    const char *title;
    const char *stylesheet; /* An asset, which follows page.css. */
    const char *script;     /* An asset, or NULL. */
    const Text *body;
} Page;

const char *page_text(Arena *arena, const Page *page);

/* Markup for the place in a template that says {{name}}. */
typedef struct {
    const char *name;
    const Text *markup;
} Slot;

/* The slots end with {0}. */
void fill_template(Text *out, const char *asset, const Slot *slots);

#endif
