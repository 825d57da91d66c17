/* A record only grows, or is cut back by an undo, so its file is added to and never rewritten in play. A lock
 * keeps two games out of one file. */
#include "cli/record_file.h"

#include "cli/output.h"
#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* Gives -1, and errno is EWOULDBLOCK, if another game has the file. */
static int open_alone(const char *path)
{
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return descriptor;
    close(descriptor);
    errno = EWOULDBLOCK;
    return -1;
}

static bool is_in_use(const char *path)
{
    int descriptor = (platform_file_facts(path).kind == FILE_PLAIN) ? open_alone(path) : -1;
    if (descriptor >= 0)
        close(descriptor);
    return (platform_file_facts(path).kind == FILE_PLAIN) && descriptor < 0 && errno == EWOULDBLOCK;
}

/* A pipe must be opened only once, so it gets the record's start as it gets the rest. */
static bool take_file(RecordFile *file, const RrRecord *record, const char *path, RecordClaim claim)
{
    const RrBuffer *text = &record->text;
    bool is_stream = claim == RECORD_MAY_REPLACE && access(path, F_OK) == 0 &&
                     !(platform_file_facts(path).kind == FILE_PLAIN);
    bool is_written =
        is_stream || (claim == RECORD_MUST_BE_NEW ? platform_create_file(path, text->bytes, text->length)
                                                  : platform_replace_file(path, text->bytes, text->length));
    int descriptor = is_written ? open_alone(path) : -1;
    if (descriptor < 0)
        return false;
    close_record_file(file);
    *file = (RecordFile){file->arena, arena_format(file->arena, "%s", path), descriptor,
                         is_stream ? 0 : text->length, false};
    return true;
}

static bool refuse_file(const char *path)
{
    if (errno == EEXIST)
        print_error("there is already a file called %s; choose another name", path);
    else
        print_error("cannot keep the game in %s: %s", path,
                    errno == ENOENT ? "its folder does not exist" : strerror(errno));
    return false;
}

bool keep_record_in(RecordFile *file, const RrRecord *record, const char *path, RecordClaim claim)
{
    if (claim == RECORD_MAY_REPLACE && is_in_use(path)) {
        print_error("the game in %s is being played in another window", path);
        return false;
    }
    return take_file(file, record, path, claim) || refuse_file(path);
}

bool keep_record_as_new(RecordFile *file, const RrRecord *record, const char *stem)
{
    const char *path = arena_format(file->arena, "%s.game", stem);
    for (int number = 2; !take_file(file, record, path, RECORD_MUST_BE_NEW); number++) {
        if (errno != EEXIST)
            return refuse_file(path);
        path = arena_format(file->arena, "%s-%d.game", stem, number);
    }
    return true;
}

/* After a failure the file may end in half a line, which the next try carries on, and a reader drops. */
static bool catch_up(RecordFile *file, const RrBuffer *text)
{
    if (file->written > text->length) {
        if (ftruncate(file->descriptor, (off_t)text->length) != 0)
            return false;
        file->written = text->length;
    }
    while (file->written < text->length) {
        ssize_t count = write(file->descriptor, text->bytes + file->written, text->length - file->written);
        if (count < 0 && errno != EINTR)
            return false;
        file->written += count > 0 ? (size_t)count : 0;
    }
    return true;
}

static bool update(RecordFile *file, const RrRecord *record)
{
    bool was_behind = file->is_behind;
    file->is_behind = file->path != NULL && !catch_up(file, &record->text);
    if (file->is_behind && !was_behind) {
        refuse_file(file->path);
        print_hint("the game goes on; make room, or at a prompt type: save ANOTHER-FILE");
    }
    return !file->is_behind;
}

bool save_record(void *context, const RrRecord *record, const char *path)
{
    RecordFile *file = context;
    if (path == NULL)
        return update(file, record);
    bool stays = path[0] == '\0' || (file->path != NULL && strcmp(path, file->path) == 0);
    if (stays && file->path == NULL) {
        puts("Give the file a name, as in: save battle.game");
        return false;
    }
    file->is_behind = file->is_behind && !stays;
    if (!(stays ? update(file, record) : keep_record_in(file, record, path, RECORD_MUST_BE_NEW)))
        return false;
    printf("The game is saved in %s, and will be after each entry.\n", file->path);
    return true;
}

void close_record_file(RecordFile *file)
{
    if (file->path != NULL)
        close(file->descriptor);
    file->path = NULL;
}
