/* Looks up the files that embed.sh has built into the program. */
#include "support/assets.h"

#include <string.h>

const char *asset_text(const char *path)
{
    for (const Asset *asset = asset_table; asset->path != NULL; asset++) {
        if (strcmp(asset->path, path) == 0)
            return asset->text;
    }
    return NULL;
}
