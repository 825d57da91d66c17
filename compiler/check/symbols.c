/* Dice with words for faces. Each symbol is a member of the die's type, and so is each face that carries
 * several. Symbols on different dice, and members of other kinds, are matched by name. */
#include "check/dice.h"
#include "core/patterns.h"

#include <string.h>

/* ---- Declaring ---- */

/* The words on a face such as `hit`, [hit, flag] or hit + flag; none if it is anything else. */
static NodeList words_on(Checker *k, const Node *face)
{
    const NodeList words = face->kind == NODE_LIST ? face->items : operands_of(k, face, OP_ADD);
    EACH (Node, word, words) {
        if (word->kind != NODE_NAME)
            return (NodeList){0};
    }
    return words;
}

/* One order for all dice, so that a face has one name wherever it is written. NULL if it is no symbol. */
static const Member *first_symbol_called(const Checker *k, const char *key)
{
    const MemberList *const members = table_get(&k->members, key);
    for (size_t i = 0; members != NULL && i < members->count; i++) {
        if (members->items[i]->family->kind == FAMILY_FACES)
            return members->items[i];
    }
    return NULL;
}

static bool comes_before(const Member *a, const Member *b)
{
    return a->family != b->family ? a->family->index < b->family->index : a->index < b->index;
}

const char *shared_face_name(Checker *k, const Node *node)
{
    const NodeList words = words_on(k, node);
    const Member *sorted[RR_MAX_SYMBOLS];
    if (node->kind == NODE_NAME || words.count == 0 || words.count > RR_MAX_SYMBOLS)
        return NULL;
    for (size_t i = 0; i < words.count; i++) {
        const Member *const symbol = first_symbol_called(k, words.items[i]->name.key);
        if (symbol == NULL || find_variable(k, symbol->name.key) != NULL)
            return NULL;
        size_t place = i;
        for (; place > 0 && comes_before(symbol, sorted[place - 1]); place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = symbol;
    }
    Text name = {.arena = k->arena};
    for (size_t i = 0; i < words.count; i++)
        text_format(&name, "%s%s", i == 0 ? "" : "+", sorted[i]->name.text);
    return text_string(&name);
}

static Member *face_called(Checker *k, Family *faces, Name name, const Node *node)
{
    Member *const known = find_member(k, faces, name.key);
    return known != NULL ? known : add_member(k, faces, name, node);
}

static int32_t declare_shared_face(Checker *k, Family *faces, const Node *face, NodeList words)
{
    if (words.count > RR_MAX_SYMBOLS) {
        reject(k, face, NULL, "a face carries at most %d symbols", RR_MAX_SYMBOLS);
        return 0;
    }
    Name name = plain_name(k, shared_face_name(k, face));
    name.span = (Span){face->span.source, face->span.start, face->span.start};
    Member *const shared = face_called(k, faces, name, face);
    const bool is_new = shared->symbols.count == 0 && words.count > 1;
    EACH (Node, word, words) {
        check_constant(k, word, member_type(faces), true);
        if (is_new)
            PUSH(k->arena, shared->symbols, find_member(k, faces, word->name.key));
    }
    return shared->index;
}

static int32_t declare_face(Checker *k, const Die *die, const Node *face)
{
    Family *const faces = die->type.family;
    const NodeList words = faces != NULL ? words_on(k, face) : (NodeList){0};
    EACH (Node, word, words)
        face_called(k, faces, word->name, word);
    if (words.count > 0 && face->kind != NODE_NAME)
        return declare_shared_face(k, faces, face, words);
    const bool is_repeated = face->kind == NODE_BINARY && face->op == OP_MULTIPLY;
    if (faces != NULL && (face->kind == NODE_LIST || face->kind == NODE_DICE || is_repeated)) {
        reject(k, face, "write each face out, as in: [hit, hit], hit, [hit, flag], blank, blank",
               "a face is a word, or several in square brackets");
        return 0;
    }
    const Expr *const value = check_constant(k, face, die->type, true);
    if (is_none(value))
        reject(k, face, "write 0, or a word such as blank", "a face cannot be none");
    return value->constant.whole;
}

static bool starts_with_a_word(Checker *k, const Node *face)
{
    while (face->kind == NODE_BINARY)
        face = face->subject;
    return face->kind == NODE_LIST ||
           (face->kind == NODE_NAME && table_get(&k->settings, face->name.key) == NULL);
}

void declare_faces(Checker *k, Die *die)
{
    const NodeList *const faces = &die->node->items;
    const bool has_words = faces->count > 0 && starts_with_a_word(k, faces->items[0]);
    die->type = has_words ? member_type(new_family(k, FAMILY_FACES, die->name, die->node)) : NUMBER_TYPE;
    if (faces->count == 0)
        reject(k, die->node, "as in: die average: 2, 3, 3, 4, 4, 5", "this die has no faces");
    EACH (Node, face, *faces) {
        const int32_t value = declare_face(k, die, face);
        PUSH(k->arena, die->faces, value);
    }
}

/* ---- Throwing and counting ---- */

static Die *word_die_of(const Checker *k, const Node *pool)
{
    const Node *const name = pool->kind == NODE_DICE && pool->number == 0 ? pool->value : pool;
    Die *const die = name->kind == NODE_NAME && find_variable(k, name->name.key) == NULL
                         ? table_get(&k->dice, name->name.key)
                         : NULL;
    return die != NULL && die->type.kind == RR_TYPE_MEMBER ? die : NULL;
}

Expr *check_symbol_pool(Checker *k, const Node *node)
{
    const NodeList pools = operands_of(k, node, OP_ADD);
    if (pools.count == 1 && (node->kind != NODE_DICE || node->subject == NULL))
        return NULL;
    EACH (Node, pool, pools) {
        if (word_die_of(k, pool) == NULL)
            return NULL;
    }
    Expr *all = NULL;
    EACH (Node, pool, pools) {
        Expr *const dice = pool->kind == NODE_DICE ? check_handful(k, pool) : check_expr(k, pool, NO_TYPE);
        if (!failed(dice))
            dice->type = NUMBER_TYPE;
        all = all == NULL ? dice : binary(k, OP_ADD, NUMBER_TYPE, all, dice, node);
    }
    return all;
}

typedef struct {
    const Variable *roll;
    const char *key;
    const Member *found;
} SymbolSearch;

static void look_on_die(void *context, Expr *expr)
{
    SymbolSearch *const search = context;
    if (search->found == NULL && expr->kind == EXPR_DICE && expr->variable == search->roll &&
        expr->die != NULL)
        search->found = symbol_called(expr->die->type.family, search->key);
}

static const Member *symbol_in_roll(const Variable *roll, const char *key)
{
    SymbolSearch search = {roll, key, NULL};
    visit_expression(&(Visitor){NULL, look_on_die, &search, false}, roll->thrown);
    return search.found;
}

/* A tally of symbols goes by its place, since each die has the symbol under another number. */
static Expr *tally_of_symbol(Checker *k, Variable *roll, const Member *symbol, const Node *call)
{
    size_t place = 0;
    while (place < roll->symbols.count && roll->symbols.items[place] != symbol)
        place++;
    if (place == RR_MAX_TALLIES)
        return reject(k, call, NULL, "at most %d different symbols can be counted in one roll",
                      RR_MAX_TALLIES);
    Expr *const number = new_constant(k, NUMBER_TYPE, (int64_t)place, call);
    Expr *const pattern = new_range(k, NUMBER_TYPE, number, number, false, call);
    if (place == roll->symbols.count) {
        PUSH(k->arena, roll->symbols, (Member *)symbol);
        PUSH(k->arena, roll->tallies, pattern->constant.pattern);
    }
    Expr *const tally = unary(k, EXPR_TALLY, NUMBER_TYPE, pattern, call);
    tally->variable = roll;
    return tally;
}

/* `then` if the value is this member, and otherwise `otherwise`. */
static Expr *in_case_of(Checker *k, Expr *value, const Member *member, Expr *then, Expr *otherwise)
{
    if (failed(then) || failed(otherwise))
        return error_expr(k, value->node);
    if (value->kind == EXPR_CONSTANT)
        return value->constant.whole == member->index ? then : otherwise;
    Expr *const test = same_member(k, value, member_constant(k, member, value->node), value->node);
    Expr *const either_case = unary(k, EXPR_CONDITIONAL, then->type, test, value->node);
    either_case->conditional.then = then;
    either_case->conditional.otherwise = otherwise;
    return either_case;
}

static Expr *reject_as_no_symbol(Checker *k, const Expr *value)
{
    return reject(
        k, value->node, "name a symbol, or give a member of a kind that has the names of the symbols",
        "%s is no symbol on these dice", is_none(value) ? "none" : describe_type(k->arena, value->type));
}

static Expr *count_symbol(Checker *k, Variable *roll, const Node *wanted, const Node *call)
{
    const Variable *const local = wanted->kind == NODE_NAME ? find_variable(k, wanted->name.key) : NULL;
    const Member *const named =
        wanted->kind == NODE_NAME && (local == NULL || local->type.family != roll->face.family)
            ? symbol_in_roll(roll, wanted->name.key)
            : NULL;
    Expr *const value = check_value(k, wanted, named != NULL ? member_type(named->family) : roll->face);
    if (failed(value) || value->type.kind != RR_TYPE_MEMBER || is_none(value))
        return failed(value) ? value : reject_as_no_symbol(k, value);
    Expr *const once = stand_in_for(k, value, "symbol"), *const nought =
                                                             new_constant(k, NUMBER_TYPE, 0, call);
    Expr *count = nought;
    EACH (Member, member, value->type.family->members) {
        const bool may_be = value->kind != EXPR_CONSTANT || value->constant.whole == member->index;
        const Member *const symbol = may_be ? symbol_in_roll(roll, member->name.key) : NULL;
        if (symbol != NULL)
            count = in_case_of(k, once, member, tally_of_symbol(k, roll, symbol, call), count);
    }
    return count == nought ? reject_as_no_symbol(k, value) : with_stand_in(k, value, once, count);
}

Expr *count_symbols(Checker *k, Variable *roll, const Node *wanted, const Node *call)
{
    Expr *sum = NULL;
    const NodeList alternatives = operands_of(k, wanted, OP_OR);
    if (wanted->kind == NODE_LIST)
        return reject(k, wanted, "write count(roll, hit or flag) for both together",
                      "symbols are counted one by one, and not by faces");
    EACH (Node, alternative, alternatives) {
        Expr *const count = count_symbol(k, roll, alternative, call);
        sum = sum == NULL ? count : binary(k, OP_ADD, NUMBER_TYPE, sum, count, call);
    }
    return sum;
}

/* ---- Matching ---- */

static bool carries(const Member *face, const Member *symbol)
{
    EACH (Member, carried, face->symbols) {
        if (carried == symbol)
            return true;
    }
    return face == symbol;
}

static Expr *faces_carrying(Checker *k, const Member *symbol, bool with_shared, const Node *node)
{
    Expr *const number = new_constant(k, NUMBER_TYPE, symbol->index, node);
    Expr *const pattern = new_range(k, NUMBER_TYPE, number, number, false, node);
    EACH (Member, face, symbol->family->members) {
        RrPattern *const faces = &pattern->constant.pattern;
        if (with_shared && carries(face, symbol) &&
            !rr_join_patterns(*faces, (RrPattern){face->index, face->index}, faces))
            return reject(k, node, "name the roll, and ask count(...)",
                          "this die has too many different faces to be asked like this");
    }
    k->rules->has_listed_patterns |= rr_is_listed(pattern->constant.pattern);
    return pattern;
}

static Expr *pattern_by_name(Checker *k, Expr *value, const Family *faces, bool with_shared)
{
    Expr *const once = stand_in_for(k, value, "symbol");
    Expr *const nothing =
        new_constant(k, (Type){.kind = RR_TYPE_PATTERN, .of = RR_TYPE_NUMBER}, RR_NONE, value->node);
    Expr *pattern = nothing;
    EACH (Member, member, value->type.family->members) {
        const Member *const symbol = symbol_called(faces, member->name.key);
        if (symbol != NULL)
            pattern =
                in_case_of(k, once, member, faces_carrying(k, symbol, with_shared, value->node), pattern);
    }
    return pattern == nothing ? NULL : with_stand_in(k, value, once, pattern);
}

static bool is_word_face(Type type)
{
    return type.kind == RR_TYPE_MEMBER && type.family->kind == FAMILY_FACES;
}

Expr *symbol_pattern(Checker *k, Expr *value, Type face)
{
    const bool is_foreign =
        is_word_face(face) && value->type.kind == RR_TYPE_MEMBER && value->type.family != face.family;
    return is_foreign ? pattern_by_name(k, value, face.family, false) : NULL;
}

Expr *match_symbol(Checker *k, Expr *subject, Expr *value)
{
    const Family *const faces = subject->type.family;
    if (!is_word_face(subject->type) || value->type.kind != RR_TYPE_MEMBER ||
        (value->type.family == faces && !has_shared_faces(faces)))
        return NULL;
    Expr *const pattern = pattern_by_name(k, value, faces, true);
    if (pattern == NULL || failed(pattern))
        return pattern;
    Expr *const match = unary(k, EXPR_MATCHES, FLAG_TYPE, subject, value->node);
    match->matches.pattern = pattern;
    return match;
}
