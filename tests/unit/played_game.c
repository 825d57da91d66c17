/* Steps games as a front end would. */
#include "played_game.h"

static void close_game(void *context)
{
    const Game *const game = context;
    if (game->play != NULL)
        ramrod_result_free(ramrod_play_close(&NO_HOST, game->play));
}

const RamrodResult *step(Game *game, const RamrodHost *host, const char *entry)
{
    const RamrodStepRequest request = {.entry = entry,
                                       .formats = {[RAMROD_TEXT] = true, [RAMROD_JSON] = true}};
    game->last = kept(ramrod_play_step(host, game->play, &request));
    game->steps++;
    if (game->last->answers[RAMROD_TEXT] != NULL)
        text_add(&game->shown, game->last->answers[RAMROD_TEXT]);
    return game->last;
}

Game *go_on(Game *game)
{
    while (ramrod_play_state(game->play) == RAMROD_PLAY_GOES_ON)
        step(game, &NO_HOST, NULL);
    return game;
}

const RamrodResult *try_to_start(const char *text, RamrodPlayRequest request, RamrodPlay **play)
{
    request.rules.path = text != NULL ? "game.rules" : request.rules.path;
    return kept(ramrod_play(text != NULL ? WITH_FILES("game.rules", text) : &NO_HOST, &request, play));
}

Game *set_up(const char *text, RamrodPlayRequest request)
{
    Game *const game = arena_own(test_arena(), NEW(test_arena(), Game), close_game);
    game->shown.arena = test_arena();
    game->last = try_to_start(text, request, &game->play);
    cr_assert_not_null(game->play, "%s", game->last->report);
    text_add(&game->shown, game->last->answers[RAMROD_TEXT]);
    return game;
}

Game *enter_all(Game *game, RamrodWords entries)
{
    go_on(game);
    for (size_t i = 0; i < entries.count && ramrod_play_state(game->play) == RAMROD_PLAY_ASKS; i++) {
        cr_assert_eq(step(game, &NO_HOST, entries.items[i])->status, RAMROD_DONE);
        go_on(game);
    }
    return game;
}

const RamrodResult *view(const Game *game)
{
    return kept(ramrod_play_view(&NO_HOST, game->play, EVERY_VIEW));
}

const char *record_of(const Game *game)
{
    return view(game)->answers[RAMROD_TEXT];
}

const RamrodResult *query(const Game *game, RamrodQueryRequest request)
{
    return kept(ramrod_play_query(&NO_HOST, game->play, &request));
}

const Json *step_at(const Game *game, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *const path = arena_vformat(test_arena(), format, arguments);
    va_end(arguments);
    return answer_at(game->last, path);
}

const char *field_of(const Game *game, int unit, const char *name)
{
    const Json *const fields = step_at(game, "position.units.%d.fields", unit);
    EACH (const Json, field, fields->members) {
        if (strcmp(json_member(field, "name", JSON_KIND_TEXT)->text, name) == 0)
            return json_member(field, "value", JSON_KIND_TEXT)->text;
    }
    return "no such field";
}
