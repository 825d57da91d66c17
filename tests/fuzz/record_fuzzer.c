/* Takes any bytes as a game record. Few would pass its checks, so their lines are also made into the steps
 * of a sound record, which is replayed in the duel. */
#include "files.h"

#include "ops/compile.h"
#include "record/record_cursor.h"

#include <string.h>

static const RrModule *duel(void)
{
    static Compilation *c;
    static const RrModule *module;
    if (c == NULL) {
        c = compilation_new(NULL);
        const Ruleset *rules = compile_scenario(c, &(RulesRequest){.path = "examples/weehawken.rules"});
        module = rules != NULL ? load_rules(c, rules, SHORT_JOB) : NULL;
        insist(c, module != NULL, "the duel loads");
    }
    return module;
}

static void try_reading(const char *text, size_t length)
{
    RrRecord record = {0}, again = {0};
    RrRecordFault fault = {0};
    if (rr_record_read(&record, text, length, &fault)) {
        bool reads = rr_record_read(&again, record.text.bytes, record.text.length, &fault);
        insist(NULL, reads && again.count == record.count, "a record that was read can be read again");
    } else {
        insist(NULL, fault.message[0] != '\0', "a refusal has a reason");
    }
    rr_record_free(&record);
    rr_record_free(&again);
}

static void try_replaying(char *lines)
{
    RrRecord record;
    rr_record_begin(&record, "", 1, 1);
    char *rest = NULL;
    for (char *line = strtok_r(lines, "\n", &rest); line != NULL; line = strtok_r(NULL, "\n", &rest))
        rr_record_add(&record, line);
    try_reading(record.text.bytes, record.text.length);
    RrGame *game = rr_new_game_or_exit(duel());
    rr_replay(game, &record, NULL, NULL, &(RrRecordFault){0});
    rr_game_free(game);
    rr_record_free(&record);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena *arena = arena_new(NULL);
    char *text = arena_copy(arena, (const char *)data, size);
    try_reading(text, size);
    try_replaying(text);
    arena_free(arena);
    return 0;
}
