/* Writes a file for the user, unless that would cost them one that they need. */
#include "ops/operation.h"
#include "support/files.h"

#include <errno.h>
#include <string.h>

static bool could_write(Arena *arena, const char *path)
{
    const FileKind kind = platform_file_facts(path).kind;
    errno = EISDIR;
    return kind != FILE_FOLDER &&
           platform_may_write(kind != FILE_MISSING ? path
                                                   : arena_format(arena, "%s.", file_folder(arena, path)));
}

static bool write_file(Arena *arena, RamrodFile file, RamrodSaving saving)
{
    if (saving == RAMROD_TRY_ONLY)
        return could_write(arena, file.path);
    if (saving == RAMROD_SAVE_NEW_FILE)
        return platform_create_file(file.path, file.bytes, file.length);
    return platform_replace_file(file.path, file.bytes, file.length);
}

static RamrodStatus save(Operation *op, const void *context)
{
    const RamrodSaveRequest *const request = context;
    const char *const path = request->file.path;
    /* A slip such as `-o battle.rules` must not cost an author their text. */
    if (request->saving != RAMROD_SAVE_RULES && has_ending(path, ".rules") &&
        platform_file_facts(path).kind != FILE_MISSING)
        return refuse(op, NULL, "%s holds rules, and will not be written over", path);
    const char *const folder = file_folder(op->arena, path);
    if (request->saving == RAMROD_SAVE_BUILT && *folder != '\0' && !platform_make_folders(folder, false))
        return refuse(op, NULL, "cannot make the folder %.*s: %s", (int)strlen(folder) - 1, folder,
                      strerror(errno));
    if (write_file(op->arena, request->file, request->saving))
        return RAMROD_DONE;
    return refuse(op, NULL, "cannot write %s: %s", path,
                  errno == ENOENT ? "its folder does not exist" : strerror(errno));
}

const RamrodResult *ramrod_save(const RamrodHost *host, const RamrodSaveRequest *request)
{
    return run_operation(host, save, request);
}
