/* What play and replay share: a record with the rules that it holds, and the report's first and last words.
 */
#ifndef RAMROD_CLI_RECORDED_H
#define RAMROD_CLI_RECORDED_H

#include "cli/command.h"
#include "ops/compile.h"
#include "play/terminal.h"
#include "record/record.h"

typedef struct {
    Compilation *c;
    const char *path; /* Of the record that was read, or NULL. */
    RrRecord record;
    const Ruleset *rules;
    const RrModule *module;
} RecordedGame;

/* Looks at the start of a file, and never at a pipe, which could not be read again. */
bool holds_record(const char *path);
/* Reads a record and compiles its rules, but loads no module. False after a message. */
bool open_record(RecordedGame *game, const char *path);
void recorded_game_free(RecordedGame *game);
ExitStatus print_record_fault(const RecordedGame *game, const RrRecordFault *fault);

/* A name for each side, as the record last gives them. */
StringList recorded_players(const RecordedGame *game);
/* `players` has a name for each side. */
void show_heading(const RrTerminal *terminal, const RecordedGame *game, const char *const *players);
void print_game_json(RecordedGame *recorded);
/* Checks the name after -o, if there is one, before any game is played. False after a message. */
bool can_write_page(const Invocation *call);
/* Writes the replay page, if -o asks for it. False after a message. */
bool write_page(const Invocation *call, RecordedGame *game);

#endif
