/* What the commands play and replay share: the page that -o asks for. */
#ifndef RAMROD_CLI_GAME_OUTPUT_H
#define RAMROD_CLI_GAME_OUTPUT_H

#include "cli/command.h"

/* Checks the name after -o, if there is one, before any game is played. False after a message. */
bool can_write_page(Invocation *call);
/* Prints any text or JSON, and writes any page. False after a message. */
bool write_game(Invocation *call, const RamrodResult *result);

#endif
