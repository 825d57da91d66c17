/* Writes a file for the user, unless that would cost them one that they cannot make again. */
#include "ops/save.h"

#include "ops/recorded_game.h"
#include "record/record_cursor.h"
#include "support/files.h"

#include <errno.h>
#include <string.h>

/* What a person has played cannot be had again from a seed. */
static bool holds_persons_game(const Compilation *disk, const char *path)
{
    if (!holds_record(disk, path))
        return false;
    size_t length = 0;
    const char *const text = read_file(disk, path, RECORD_LIMIT, &length);
    const RrRecord *const old =
        text != NULL ? rr_record_read(disk->arena, text, length, &(RrRecordFault){0}) : NULL;
    return old == NULL || rr_record_has_person(disk->arena, old);
}

static bool lacks_mark(const Compilation *disk, const char *path, const char *mark, bool is_in_first_line)
{
    size_t length = 0;
    const char *const bytes = read_file(disk, path, RECORD_LIMIT, &length);
    if (bytes == NULL || length == 0)
        return bytes == NULL;
    for (size_t at = 0, end = is_in_first_line ? strcspn(bytes, "\n") : length; at < end; at++) {
        if (bytes[at] == *mark && starts_with(bytes + at, mark))
            return false;
    }
    return true;
}

static bool is_someone_elses_code(const Compilation *disk, const char *path)
{
    if (has_ending(path, ".so"))
        return lacks_mark(disk, path, MODULE_SYMBOL, false);
    return (has_ending(path, ".c") || has_ending(path, ".h")) && lacks_mark(disk, path, GENERATED_MARK, true);
}

/* A slip such as `-o battle.rules` must not cost anyone their work, even by way of a link. */
static RamrodStatus spare_what_is_there(Operation *op, const char *path)
{
    if (platform_file_facts(path).kind != FILE_PLAIN)
        return RAMROD_DONE;
    const Compilation *const disk = compilation_new(op->arena);
    const char *const real = file_identity(op->arena, path);
    if (has_ending(path, ".rules") || has_ending(real, ".rules"))
        return refuse(op, NULL, "%s holds rules, and will not be written over", path);
    if (is_someone_elses_code(disk, real))
        return refuse(op, "move it, or choose another place with -o",
                      "Ramrod did not make %s, so it will not be written over", path);
    if (holds_persons_game(disk, path))
        return refuse(
            op,
            arena_format(op->arena, "to go on with that game: ramrod play %s", shell_word(op->arena, path)),
            "%s holds another game, and will not be written over", path);
    return RAMROD_DONE;
}

static RamrodStatus refuse_writing(Operation *op, const char *path)
{
    return refuse(op, NULL, "cannot write %s: %s", path, writing_trouble(op->arena, errno));
}

bool may_save_result(Operation *op, const char *path)
{
    if (spare_what_is_there(op, path) != RAMROD_DONE)
        return false;
    const FileKind kind = platform_file_facts(path).kind;
    const char *const place =
        kind != FILE_MISSING ? path : arena_format(op->arena, "%s.", file_folder(op->arena, path));
    errno = EISDIR;
    return (kind != FILE_FOLDER && platform_may_write(place)) || refuse_writing(op, path) == RAMROD_DONE;
}

static RamrodStatus save(Operation *op, const void *context)
{
    const RamrodSaveRequest *const request = context;
    const RamrodFile file = request->file;
    if (request->saving == RAMROD_TRY_ONLY)
        return may_save_result(op, file.path) ? RAMROD_DONE : RAMROD_FAILED;
    if (request->saving != RAMROD_SAVE_RULES && spare_what_is_there(op, file.path) != RAMROD_DONE)
        return RAMROD_FAILED;
    const char *const folder = file_folder(op->arena, file.path);
    if (request->saving == RAMROD_SAVE_BUILT && *folder != '\0' && !platform_make_folders(folder, false))
        return refuse(op, NULL, "cannot make the folder %.*s: %s", (int)strlen(folder) - 1, folder,
                      writing_trouble(op->arena, errno));
    const bool is_written = request->saving == RAMROD_SAVE_NEW_FILE
                                ? platform_create_file(file.path, file.bytes, file.length)
                                : platform_replace_file(file.path, file.bytes, file.length);
    return is_written ? RAMROD_DONE : refuse_writing(op, file.path);
}

const RamrodResult *ramrod_save(const RamrodHost *host, const RamrodSaveRequest *request)
{
    return run_operation(host, save, request);
}
