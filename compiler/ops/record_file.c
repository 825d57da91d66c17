/* A record only grows, or is cut back by an undo, so its file is added to and never rewritten in play. A lock
 * keeps two games out of one file. */
#include "ops/record_file.h"

#include "support/files.h"

#include <errno.h>

/* After a failure the file may end in half a line, which the next try carries on, and a reader drops. */
static bool catch_up(RecordFile *file)
{
    const Text *const text = &file->record->text;
    if (file->written > text->length) {
        if (!platform_shorten(file->open, text->length))
            return false;
        file->written = text->length;
    }
    file->written += platform_append(file->open, text->bytes + file->written, text->length - file->written);
    return file->written == text->length;
}

static void close_file(void *context)
{
    const RecordFile *const file = context;
    if (file->path != NULL)
        platform_close(file->open);
}

RecordFile *record_file_new(Arena *arena, const RrRecord *record)
{
    RecordFile *const file = NEW(arena, RecordFile);
    *file = (RecordFile){.arena = arena, .record = record};
    return arena_own(arena, file, close_file);
}

static bool is_in_use(const char *path)
{
    if (platform_file_facts(path).kind != FILE_PLAIN)
        return false;
    const OpenFile open = platform_open_alone(path);
    if (open != NO_OPEN_FILE)
        platform_close(open);
    return open == NO_OPEN_FILE && errno == EWOULDBLOCK;
}

/* A pipe must be opened only once, so it gets the record's start as it gets the rest. */
static bool take_file(RecordFile *file, const char *path, RecordClaim claim)
{
    const Text *const text = &file->record->text;
    path = arena_text(file->arena, path);
    const bool is_stream = claim == RECORD_MAY_REPLACE && platform_file_facts(path).kind == FILE_STREAM;
    const bool is_written =
        is_stream || (claim == RECORD_MUST_BE_NEW ? platform_create_file(path, text->bytes, text->length)
                                                  : platform_replace_file(path, text->bytes, text->length));
    const OpenFile open = is_written ? platform_open_alone(path) : NO_OPEN_FILE;
    if (open == NO_OPEN_FILE)
        return false;
    close_file(file);
    *file = (RecordFile){file->arena, file->record, path, open, is_stream ? 0 : text->length, false};
    return true;
}

static bool refuse_file(Operation *op, const char *path, const char *hint)
{
    const int cause = errno;
    if (cause == EEXIST)
        refuse(op, hint, "there is already a file called %s; choose another name", path);
    else
        refuse(op, hint, "cannot keep the game in %s: %s", path, writing_trouble(op->arena, cause));
    return false;
}

bool keep_record_in(Operation *op, RecordFile *file, const char *path, RecordClaim claim)
{
    if (claim == RECORD_MAY_REPLACE && is_in_use(path)) {
        refuse(op, NULL, "the game in %s is being played in another window", path);
        return false;
    }
    return take_file(file, path, claim) || refuse_file(op, path, NULL);
}

bool keep_record_as_new(Operation *op, RecordFile *file, const char *stem)
{
    const char *path = arena_format(op->arena, "%s.game", stem);
    for (int number = 2; !take_file(file, path, RECORD_MUST_BE_NEW); number++) {
        if (errno != EEXIST)
            return refuse_file(op, path, NULL);
        path = arena_format(op->arena, "%s-%d.game", stem, number);
    }
    return true;
}

bool update_record_file(Operation *op, RecordFile *file)
{
    const bool was_behind = file->is_behind;
    file->is_behind = file->path != NULL && !catch_up(file);
    if (file->is_behind && !was_behind)
        refuse_file(op, file->path, "the game goes on; make room, or at a prompt type: save ANOTHER-FILE");
    return !file->is_behind;
}
