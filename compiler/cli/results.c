/* Prints reports and answers, and has files saved. */
#include "cli/results.h"

#include "support/paths.h"

#include <stdio.h>
#include <string.h>

static void release_result(void *result)
{
    ramrod_result_free(result);
}

const RamrodResult *take_result(Invocation *call, const RamrodResult *result)
{
    clear_progress(&call->progress);
    fflush(stdout);
    fputs(result->report, stderr);
    return arena_own(call->arena, (void *)result, release_result);
}

ExitStatus exit_status(const RamrodResult *result)
{
    if (result->status == RAMROD_DONE)
        return EXIT_OK;
    return result->status == RAMROD_NEGATIVE ? EXIT_NEGATIVE : EXIT_ERROR;
}

RamrodFormat format_of_file(const char *path)
{
    static const char *const endings[RAMROD_FORMAT_COUNT] = {
        [RAMROD_TEXT] = ".txt",    [RAMROD_JSON] = ".json", [RAMROD_HTML] = ".html",
        [RAMROD_MARKDOWN] = ".md", [RAMROD_CSV] = ".csv",   [RAMROD_SVG] = ".svg"};
    for (size_t format = 0; path != NULL && format < COUNT_OF(endings); format++) {
        if (has_ending(path, endings[format]))
            return (RamrodFormat)format;
    }
    return path != NULL && is_web_page(path) ? RAMROD_HTML : RAMROD_TEXT;
}

static bool is_standard_output(const char *path)
{
    return path == NULL || strcmp(path, "-") == 0;
}

bool save_file(Invocation *call, RamrodFile file, RamrodSaving saving)
{
    return take_result(call, ramrod_save(&call->host, &(RamrodSaveRequest){file, saving}))->status ==
           RAMROD_DONE;
}

bool can_write_answer(Invocation *call, const char *path)
{
    if (is_standard_output(path))
        return true;
    PUSH(call->arena, call->outputs, path);
    call->host.outputs = as_words(call->outputs);
    return save_file(call, (RamrodFile){.path = path}, RAMROD_TRY_ONLY);
}

bool write_answer(Invocation *call, const char *path, const char *answer)
{
    if (answer != NULL && !is_standard_output(path))
        return save_file(call, (RamrodFile){path, answer, strlen(answer)}, RAMROD_SAVE_RESULT);
    if (answer != NULL)
        fputs(answer, stdout);
    return true;
}
