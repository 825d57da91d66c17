/* Reads faces and cards, and asks for re-rolls. */
#include "play/table_dice.h"

#include "core/fall.h"
#include "play/typed.h"

#include <inttypes.h>
#include <string.h>

static const char SEPARATORS[] = " \t,";

static RrType card_type(const RrGame *game)
{
    return game->module->sites[game->request.site].type;
}

static void follow_typed(RrFall *fall, const RrThrow *dice, const RrTypedDice *typed)
{
    rr_begin_fall(fall, dice);
    for (int32_t i = 0; i < typed->count && fall->in_hand > 0; i++)
        rr_take_face(fall, typed->faces[i]);
}

static int32_t faces_wanted(const RrThrow *dice, const RrTypedDice *typed)
{
    RrFall fall;
    follow_typed(&fall, dice, typed);
    return fall.in_hand - fall.taken;
}

static void put_rerolls(RrLine *line, const RrGame *game, const RrTypedDice *typed)
{
    const RrThrow *dice = &game->request.dice;
    RrFall fall;
    follow_typed(&fall, dice, typed);
    if (fall.handful == RR_REROLLED_HANDFUL)
        rr_put(line, fall.in_hand == 1 ? "Re-roll the die that shows" : "Re-roll the dice that show");
    else
        rr_put(line, fall.in_hand == 1 ? "Roll again, to add to the" : "Roll again, to add to each of");
    for (int32_t i = 0; i < fall.in_hand; i++) {
        rr_put(line, " ");
        rr_put_spoken(line, game, rr_face_type(game->module, dice->die),
                      (RrValue){.whole = rr_face_in_hand(&fall, i)});
    }
}

void rr_put_chance_request(RrLine *line, const RrGame *game, const RrTypedDice *typed)
{
    const RrRequest *request = &game->request;
    if (request->kind == RR_REQUEST_CARD) {
        rr_put(line, "Draw a card from the ");
        rr_put_words(line, game->module->families[card_type(game).family].name);
        rr_put(line, " deck");
    } else if (typed->count > 0) {
        put_rerolls(line, game, typed);
    } else {
        rr_put(line, "Roll ");
        rr_put_throw(line, game, &request->dice);
        const char *address = game->module->sites[request->site].label;
        if (address != NULL && strchr(address, '.') != NULL && strpbrk(address, "() ") == NULL)
            rr_put(line, " (%s)", address);
    }
}

/* Whether the rules ask nothing of these dice but their sum. */
static bool takes_total(const RrThrow *dice)
{
    return dice->count > 1 && dice->die > 0 && dice->keep == RR_KEEP_ALL && !dice->counts &&
           dice->tally_count == 0 && !rr_throws_again(dice);
}

static void add_named_faces(Json *faces, const RrGame *game, int32_t die)
{
    for (int32_t side = 0; side < rr_die_sides(game->module, die); side++) {
        const RrValue face = {.whole = rr_die_face(game->module, die, side)};
        bool is_new = true;
        for (int32_t earlier = 0; earlier < side; earlier++)
            is_new = is_new && rr_die_face(game->module, die, earlier) != face.whole;
        char text[RR_NAME_SIZE];
        if (is_new)
            json_add_text(faces, NULL,
                          rr_format(game, rr_face_type(game->module, die), face, text, sizeof text));
    }
}

/* With secrets, to list just the cards that are left would tell which have gone. */
static bool may_be_left(const RrGame *game, RrMember card)
{
    return game->module->secrets != NULL || game->request.copies[card] > 0;
}

void rr_describe_chance(Json *question, const RrGame *game, const RrTypedDice *typed)
{
    const RrRequest *request = &game->request;
    if (request->kind == RR_REQUEST_CARD) {
        const RrFamilyInfo *deck = &game->module->families[card_type(game).family];
        Json *cards = json_add_list(question, "cards");
        for (RrMember card = 0; card < deck->count; card++) {
            if (may_be_left(game, card))
                json_add_text(cards, NULL, deck->members[card]);
        }
        return;
    }
    const int32_t die = request->dice.die;
    json_add_whole(question, "count", faces_wanted(&request->dice, typed));
    json_add_whole(question, "sides", rr_die_sides(game->module, die));
    json_add_text(question, "die", die < 0 ? rr_die_info(game->module, die)->name : NULL);
    json_add_flag(question, "is_reroll", typed->count > 0);
    if (die < 0)
        add_named_faces(json_add_list(question, "faces"), game, die);
    else
        json_add_null(question, "faces");
    if (takes_total(&request->dice)) {
        Json *total = json_add_object(question, "total");
        json_add_whole(total, "least", request->dice.count);
        json_add_whole(total, "most", (int64_t)request->dice.count * die);
    } else {
        json_add_null(question, "total");
    }
}

static bool take_card(RrGame *game, const char *text, RrLine *complaint)
{
    const RrType type = card_type(game);
    const RrMember card = rr_typed_member(game, type.family, text);
    if (card != RR_NONE && game->request.copies[card] > 0) {
        rr_answer(game, (RrValue){.whole = card});
        return true;
    }
    const char *joint = game->module->secrets != NULL ? "Name one that is left of " : "The cards left are ";
    for (RrMember left = 0; left < game->module->families[type.family].count; left++) {
        if (may_be_left(game, left)) {
            rr_put(complaint, "%s", joint);
            rr_put_spoken(complaint, game, type, (RrValue){.whole = left});
            joint = ", ";
        }
    }
    rr_put(complaint, ".");
    return false;
}

static void put_faces_of_die(RrLine *line, const RrGame *game, int32_t die)
{
    const RrModule *module = game->module;
    if (die > 0) {
        rr_put(line, "1 to %" PRId32, die);
        return;
    }
    for (int32_t side = 0; side < rr_die_sides(module, die); side++) {
        const int32_t face = rr_die_face(module, die, side);
        if (side == 0 || face != rr_die_face(module, die, side - 1)) {
            rr_put(line, "%s", side > 0 ? ", " : "");
            rr_put_value(line, game, rr_face_type(module, die), (RrValue){.whole = face});
        }
    }
}

/* The symbols of one face are joined by +, in any order. RR_NONE if no face carries just those. */
static RrMember read_symbols(const RrGame *game, int32_t family, const char *word)
{
    RrMember symbols[RR_MAX_SYMBOLS];
    int32_t count = 0;
    for (; *word != '\0' && count < RR_MAX_SYMBOLS; word += strspn(word, "+ ")) {
        char name[RR_NAME_SIZE];
        RrLine copy = rr_line(name, sizeof name);
        rr_put(&copy, "%.*s", (int)strcspn(word, "+ "), word);
        word += strcspn(word, "+ ");
        symbols[count++] = rr_typed_member(game, family, name);
    }
    for (RrMember face = 0; *word == '\0' && face < game->module->families[family].count; face++) {
        RrSymbols left = game->request.dice.symbols[face];
        int32_t found = 0;
        for (int32_t i = 0; i < count; i++) {
            int32_t place = 0;
            while (place < RR_MAX_SYMBOLS && (left.of[place] != symbols[i] || symbols[i] == RR_NONE))
                place++;
            if (place < RR_MAX_SYMBOLS)
                left.of[place] = RR_NONE, found++;
        }
        if (found == count &&
            (count == RR_MAX_SYMBOLS || game->request.dice.symbols[face].of[count] == RR_NONE))
            return face;
    }
    return RR_NONE;
}

/* Real ten-sided dice show a 0 for their highest face. */
static bool read_face(const RrGame *game, const char *word, int32_t *face)
{
    const int32_t die = game->request.dice.die;
    const RrType type = rr_face_type(game->module, die);
    if (type.kind == RR_TYPE_MEMBER)
        *face = rr_typed_member(game, type.family, word);
    else if (!rr_typed_amount(game->module, type.kind, word, face))
        return false;
    if (*face == RR_NONE && game->request.dice.symbols != NULL)
        *face = read_symbols(game, type.family, word);
    if (*face == 0 && (die == 10 || die == 100))
        *face = die;
    return rr_die_has_face(game->module, die, *face);
}

/* Counts every word, but keeps no more than are wanted. */
static int32_t read_faces(const RrGame *game, const char *text, int32_t *faces, int32_t wanted,
                          RrLine *complaint)
{
    int32_t count = 0;
    for (text += strspn(text, SEPARATORS); *text != '\0'; text += strspn(text, SEPARATORS), count++) {
        const size_t length =
            wanted == 1 && game->request.dice.die < 0 ? strlen(text) : strcspn(text, SEPARATORS);
        char word[RR_NAME_SIZE];
        RrLine copy = rr_line(word, sizeof word);
        rr_put(&copy, "%.*s", (int)length, text);
        text += length;
        int32_t face = 0;
        if (!read_face(game, word, &face) && complaint->length == 0) {
            rr_put(complaint, "\"%s\" is not on this die, which shows ", word);
            put_faces_of_die(complaint, game, game->request.dice.die);
            rr_put(complaint, ". ");
        }
        if (count < wanted)
            faces[count] = face;
    }
    return count;
}

typedef struct {
    RrGame *game;
    const RrTypedDice *typed;
    int32_t next;
} FaceSource;

/* Any faces that were not typed come from the seed. */
static int32_t next_face(void *context, const RrThrow *dice, bool is_reroll)
{
    FaceSource *source = context;
    if (source->next < source->typed->count)
        return source->typed->faces[source->next++];
    return rr_seeded_face(source->game, dice, is_reroll);
}

/* The record holds faces, so the total is shared out as evenly as it can be. */
static bool take_total(RrGame *game, RrTypedDice *typed, int32_t total, RrLine *complaint)
{
    const RrThrow *dice = &game->request.dice;
    const int64_t most = (int64_t)dice->count * dice->die;
    if (total < dice->count || total > most) {
        rr_put(complaint, "These dice add up to between %" PRId32 " and %" PRId64 ".", dice->count, most);
        return false;
    }
    for (typed->count = 0; typed->count < dice->count; typed->count++)
        typed->faces[typed->count] = (int32_t)(((int64_t)total + typed->count) / dice->count);
    rr_answer_dice(game, next_face, &(FaceSource){game, typed, 0});
    return true;
}

bool rr_take_chance(RrGame *game, RrTypedDice *typed, const char *text, RrLine *complaint)
{
    if (game->request.kind == RR_REQUEST_CARD)
        return take_card(game, text, complaint);
    const RrThrow *dice = &game->request.dice;
    const int32_t wanted = faces_wanted(dice, typed);
    const char *const stated = rr_after_words(text, "total");
    int32_t total = 0;
    if (stated != NULL && takes_total(dice) && rr_typed_number(stated, &total))
        return take_total(game, typed, total, complaint);
    if (stated != NULL && dice->die > 0 && !takes_total(dice)) {
        rr_put(complaint, "The faces matter here, so type what each die shows.");
        return false;
    }
    if (read_faces(game, text, typed->faces + typed->count, wanted, complaint) != wanted) {
        if (wanted == 1)
            rr_put(complaint, "Type what the die shows, or auto to have it rolled.");
        else
            rr_put(complaint,
                   "Type each of the %" PRId32 " dice, with spaces between, or auto to have them rolled.",
                   wanted);
    }
    if (complaint->length > 0)
        return false;
    typed->count += wanted;
    if (faces_wanted(dice, typed) == 0)
        rr_answer_dice(game, next_face, &(FaceSource){game, typed, 0});
    return true;
}

void rr_leave_to_chance(RrGame *game, RrTypedDice *typed)
{
    if (game->request.kind == RR_REQUEST_CARD)
        rr_answer(game, (RrValue){.whole = rr_seeded_card(game)});
    else
        rr_answer_dice(game, next_face, &(FaceSource){game, typed, 0});
}
