/* Where the installed rules and the user's cache are. */
#ifndef RAMROD_SUPPORT_FOLDERS_H
#define RAMROD_SUPPORT_FOLDERS_H

#include "base/text.h"

/* Found from the program's own place, so that an installation can be moved. Never NULL. */
const char *installed_rules_folder(Arena *arena);
/* Likewise, the page that `print --playable` fills. It is missing if the web build has not been run. */
const char *installed_blank_page(Arena *arena);
/* Makes it if need be. NULL if there is none that the user alone can write to. */
const char *private_cache_folder(Arena *arena);

#endif
