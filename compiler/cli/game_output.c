/* Puts a game's report on standard output, and its page in a file. */
#include "cli/game_output.h"

#include "cli/output.h"
#include "cli/results.h"
#include "support/paths.h"

bool can_write_page(Invocation *call)
{
    const char *const path = option_text(call, "output");
    if (path == NULL || is_web_page(path))
        return can_write_answer(call, path);
    print_error("-o writes a web page, so its name must end with .html, unlike \"%s\"", path);
    print_hint("for the report as text, put > before the file's name");
    print_hint("for the survivors as a roster, use: ramrod replay RECORD -o survivors.csv");
    return false;
}

bool write_game(Invocation *call, const RamrodResult *result)
{
    write_answer(call, NULL, result->answers[RAMROD_TEXT]);
    write_answer(call, NULL, result->answers[RAMROD_JSON]);
    return write_answer(call, option_text(call, "output"), result->answers[RAMROD_HTML]);
}
