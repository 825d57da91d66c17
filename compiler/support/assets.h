/* Text files built into the program: the runtime's headers, and all that lies in a stage's assets folder. */
#ifndef RAMROD_SUPPORT_ASSETS_H
#define RAMROD_SUPPORT_ASSETS_H

#include <stddef.h>

typedef struct {
    const char *path; /* From the top of the source tree. */
    const char *text;
    size_t length;
} Asset;

/* It ends with an entry whose path is NULL. */
extern const Asset asset_table[];

/* The text of a file such as "compiler/print/sheet/assets/sheet.css", or NULL if there is none. */
const char *asset_text(const char *path);

#endif
