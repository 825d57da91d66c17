/* The front end in a page's worker: it takes calls as JSON, and hands their results to src/engine/worker. */
#include "web/engine/bridge/bridge.h"

#include "libraries/json_text.h"
#include "web/engine/system/host.h"

#include <stdlib.h>
#include <string.h>

FROM_WORKER(progress) void worker_progress(RrActivity activity, const char *label, double done, double total);
FROM_WORKER(answer) void worker_answer(const char *format, const char *text);
FROM_WORKER(file) void worker_file(const char *path, const char *bytes, size_t length);
/* The rest of a result, with its messages as JSON. */
FROM_WORKER(result)
void worker_result(RamrodStatus status, const char *messages, const char *report, double failed_game);
/* The key of what does not fit in the call. */
FROM_WORKER(misfit) void worker_misfit(const char *key);

/* A page has no environment, and this keeps the C library from asking for one.
 * NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
char *getenv(const char *name)
{
    (void)name;
    return NULL;
}

/* A worker hears nothing while it works, so it is never cancelled: it is left to finish, or ended. */
static bool watch(void *context, const RrProgress *progress)
{
    (void)context;
    worker_progress(progress->activity, progress->label, (double)progress->done, (double)progress->total);
    return true;
}

static void add_place(Json *to, RamrodPlace place)
{
    if (place.path == NULL) {
        json_add_null(to, "place");
        return;
    }
    Json *const json = json_add_object(to, "place");
    json_add_text(json, "path", place.path);
    json_add_whole(json, "line", place.line);
    json_add_whole(json, "column", place.column);
    json_add_whole(json, "endLine", place.end_line);
    json_add_whole(json, "endColumn", place.end_column);
}

static void add_message(Json *json, const RamrodMessage *message)
{
    json_add_flag(json, "isError", message->is_error);
    json_add_text(json, "name", message->name);
    add_place(json, message->place);
    json_add_text(json, "text", message->text);
    Json *const remarks = json_add_list(json, "remarks");
    for (size_t i = 0; i < message->remark_count; i++) {
        Json *const remark = json_add_object(remarks, NULL);
        add_place(remark, message->remarks[i].place);
        json_add_text(remark, "text", message->remarks[i].text);
    }
}

static void free_result(void *result)
{
    ramrod_result_free(result);
}

static void hand_over(Arena *arena, const RamrodResult *result)
{
    arena_own(arena, (void *)result, free_result);
    for (size_t format = 0; format < RAMROD_FORMAT_COUNT; format++) {
        if (result->answers[format] != NULL)
            worker_answer(format_names[format], result->answers[format]);
    }
    for (size_t i = 0; i < result->files.count; i++)
        worker_file(result->files.items[i].path, result->files.items[i].bytes, result->files.items[i].length);
    Json *const messages = json_new(arena, JSON_KIND_LIST);
    for (size_t i = 0; i < result->message_count; i++)
        add_message(json_add_object(messages, NULL), &result->messages[i]);
    worker_result(result->status, json_to_text(arena, messages, JSON_ONE_LINE), result->report,
                  (double)result->failed_game);
}

const BridgedOperation *operation_among(const BridgedOperation *list, const char *name)
{
    for (; list->name != NULL; list++) {
        if (strcmp(list->name, name) == 0)
            return list;
    }
    return NULL;
}

/* The call has the operation's `name`, its `request`, and perhaps the `encoding` of the files. */
static void run_call(void *context)
{
    const Call *const call = context;
    Arena *const arena = call->arena;
    const Json *const json = json_from_text(arena, take_text(arena, call->length), (size_t)call->length);
    const Json *const name = json_member(json, "name", JSON_KIND_TEXT);
    const Json *const fields = json_member(json, "request", JSON_KIND_OBJECT);
    const Json *const encoding = json_member(json, "encoding", JSON_KIND_TEXT);
    const BridgedOperation *const operation = name != NULL ? operation_named(name->text) : NULL;
    if (operation == NULL || fields == NULL) {
        worker_misfit(fields == NULL ? "request" : "name");
        return;
    }
    void *const request = arena_alloc(arena, operation->size);
    const char *const misfit = fill_fields(arena, operation->fields, fields, request);
    const RamrodHost host = {
        .watch = watch, .encoding = encoding != NULL ? encoding->text : NULL, .lacks_terminal = true};
    if (misfit != NULL)
        worker_misfit(misfit);
    else
        hand_over(arena, operation->run(&host, request));
}

bool run_on_held_text(void (*work)(void *context), int32_t length)
{
    Call call = {arena_new(NULL), length};
    const bool is_finished = call.arena != NULL && arena_run(call.arena, work, &call) == WORK_FINISHED;
    arena_free(call.arena);
    return is_finished;
}

FOR_HOST(call) bool call_operation(int32_t length)
{
    return run_on_held_text(run_call, length);
}

FOR_HOST(playState) RamrodPlayState play_state(void)
{
    return state_of_game();
}
