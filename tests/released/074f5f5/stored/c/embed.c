/* Uses the Weehawken duel from C: calls one of its procedures, then commands Burr's party for a whole game.
 *
 *     ramrod build weehawken.rules --no-library
 *     cc -I. embed.c weehawken.c $(pkg-config --cflags --libs ramrod)
 */
#include "weehawken.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SHOTS = 10000, SEED = 1804 };

static void require_done(const RrGame *game, RrStatus status)
{
    if (status == RR_DONE)
        return;
    const RrError *error = rr_error(game);
    const RrSite *site = rr_site(&weehawken_module, error->site);
    if (error->site != 0)
        fprintf(stderr, "%s:%d: ", site->file, site->line);
    fprintf(stderr, "%s\n", error->message);
    exit(EXIT_FAILURE);
}

/* A shot changes the game, so each starts from a fresh one with dice of its own. */
static void practise(RrGame *game)
{
    int hits = 0;
    for (uint64_t number = 1; number <= SHOTS; number++) {
        RrMember outcome = RR_NONE;
        rr_game_reset(game, SEED, number);
        require_done(game, weehawken_shoot(game, WEEHAWKEN_UNIT_BURR, WEEHAWKEN_UNIT_HAMILTON, 5 * RR_INCH,
                                           false, &outcome));
        hits += outcome != WEEHAWKEN_OUTCOME_MISS;
    }
    printf("At five inches, Burr hits with %d of %d shots.\n", hits, SHOTS);
}

/* Our party moves and shoots whenever it may, and in all else follows the advice of the tactics. */
static RrValue decide(const RrRequest *request)
{
    const RrSite *choice = rr_site(&weehawken_module, request->site);
    const bool is_order = strcmp(choice->label, "activate.order") == 0;
    const RrOption *best = &request->options[0];
    for (const RrOption *option = best; option < request->options + request->option_count; option++) {
        if (is_order && option->value.whole == WEEHAWKEN_ACTIVATE_ORDER_MOVE_AND_SHOOT)
            return (RrValue){.whole = option->value.whole};
        if (option->score > best->score)
            best = option;
    }
    return (RrValue){.point = best->value.point};
}

static void report_losses(void *context, const RrGame *game, const RrEvent *event)
{
    (void)context;
    if (event->kind == RR_EVENT_REMOVAL || event->kind == RR_EVENT_DEPARTURE)
        printf("Turn %d: %s %s.\n", rr_turn(game),
               rr_family(&weehawken_module, RR_FAMILY_UNIT)->members[event->member],
               event->kind == RR_EVENT_REMOVAL ? "falls" : "flees");
}

static void fight(RrGame *game)
{
    rr_game_reset(game, SEED, 1);
    rr_set_player(game, WEEHAWKEN_SIDE_BURR_S_PARTY, RR_PLAYER_CALLER);
    rr_listen(game, report_losses, NULL);
    int choices = 0;
    RrStatus status = rr_play(game);
    for (; status == RR_WAITING; status = rr_resume(game), choices++)
        rr_answer(game, decide(rr_request(game)));
    require_done(game, status);

    const RrSide winner = rr_winner(game);
    printf("%s wins, after %d choices of ours.\n",
           winner >= 0 ? rr_family(&weehawken_module, RR_FAMILY_SIDE)->members[winner] : "Nobody", choices);
}

int main(void)
{
    RrGame *game = rr_game_new(&weehawken_module);
    if (game == NULL)
        return EXIT_FAILURE;
    practise(game);
    fight(game);
    rr_game_free(game);
    return EXIT_SUCCESS;
}
