/* Between an editor's names for documents and the paths of files. */
#ifndef RAMROD_LSP_URI_H
#define RAMROD_LSP_URI_H

#include "base/text.h"

/* From the root. What is no file of this machine, such as untitled:1, lies in a folder named for its scheme.
 */
const char *path_of_uri(Arena *arena, const char *uri);
const char *uri_of_path(Arena *arena, const char *absolute_path);

#endif
