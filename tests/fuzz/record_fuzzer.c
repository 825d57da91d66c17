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

static void try_reading(Arena *arena, const char *text, size_t length)
{
    RrRecordFault fault = {0};
    const RrRecord *record = rr_record_read(arena, text, length, &fault);
    if (record != NULL) {
        const RrRecord *again = rr_record_read(arena, record->text.bytes, record->text.length, &fault);
        insist(NULL, again != NULL && again->steps.count == record->steps.count,
               "a record that was read can be read again");
    } else {
        insist(NULL, fault.message[0] != '\0', "a refusal has a reason");
    }
}

static void try_replaying(Arena *arena, char *lines)
{
    RrRecord *record = rr_record_new(arena, "", 1, 1);
    char *rest = NULL;
    for (char *line = strtok_r(lines, "\n", &rest); line != NULL; line = strtok_r(NULL, "\n", &rest))
        rr_record_add(record, line);
    try_reading(arena, record->text.bytes, record->text.length);
    rr_replay(arena, rr_game_in(arena, duel()), record, NULL, NULL, &(RrRecordFault){0});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena *arena = arena_new(NULL);
    char *text = arena_copy(arena, (const char *)data, size);
    try_reading(arena, text, size);
    try_replaying(arena, text);
    arena_free(arena);
    return 0;
}
