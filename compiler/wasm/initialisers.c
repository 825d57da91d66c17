/* Flattens an initialiser, with its designators and any braces left out, to values at offsets. */
#include "wasm/parser.h"

typedef struct {
    Parser *parser;
    Initialiser *initialiser;
    bool is_static;
    uint32_t end;    /* Of the furthest part so far. */
    uint32_t filled; /* All before this has a value. */
} Filling;

static void add_part(Filling *f, uint32_t offset, const Type *type, const Expr *value)
{
    PUSH(f->parser->unit->arena, f->initialiser->parts, ((Part){offset, type, value}));
    f->filled += offset == f->filled ? type->size : 0;
    f->end = offset + type->size > f->end ? offset + type->size : f->end;
}

/* What is given afresh loses all that an earlier designator put there. */
static void clear_if_revisited(Filling *f, uint32_t offset, const Type *type)
{
    if (offset < f->end && !c_is_scalar(type)) {
        c_spend(f->parser->unit, f->parser->token.at, type->size / 64);
        add_part(f, offset, type, NULL);
    }
}

static bool takes_text(const Type *type)
{
    return type->kind == C_ARRAY && type->target->kind == C_INTEGER && type->target->size == 1;
}

static bool is_text_for(const Type *type, const Expr *value)
{
    return takes_text(type) && value->kind == C_VARIABLE && value->symbol->bytes != NULL;
}

static void add_value(Filling *f, uint32_t offset, const Type *type, const Expr *value)
{
    Parser *const p = f->parser;
    if (is_text_for(type, value)) {
        if (type->length != 0 && value->type->length - 1 > type->length)
            C_REJECT(p, "this string is too long for its array");
        clear_if_revisited(f, offset, type);
        add_part(f, offset, type->length != 0 && type->length < value->type->length ? type : value->type,
                 value);
        return;
    }
    value = c_converted(p, value, type);
    StaticValue known;
    if (f->is_static && !c_static_value(value, &known))
        C_REJECT(p, "static data needs a constant here");
    add_part(f, offset, type, value);
}

/* ---- Cursors ---- */

static Cursor *innermost(Parser *p)
{
    return &p->cursors.items[p->cursors.count - 1];
}

static void enter(Parser *p, const Type *type, uint32_t offset)
{
    if (c_is_scalar(type))
        C_REJECT(p, "this has no members or elements");
    PUSH(p->unit->arena, p->cursors, ((Cursor){type, offset, 0}));
}

static uint32_t room_in(const Type *type)
{
    if (c_is_record(type))
        return (uint32_t)type->record->members.count;
    return type->length != 0 ? type->length : C_MOST_BYTES / type->target->size;
}

/* Gives the next member or element as a cursor at its start, and moves past it. */
static Cursor take_next(Parser *p)
{
    Cursor *const cursor = innermost(p);
    const Type *const type = cursor->type;
    const uint32_t place = cursor->next;
    cursor->next = type->kind == C_UNION ? room_in(type) : place + 1;
    if (type->kind == C_ARRAY)
        return (Cursor){type->target, cursor->offset + place * type->target->size, 0};
    const Member *const member = type->record->members.items[place];
    return (Cursor){member->type, cursor->offset + member->offset, 0};
}

static void enter_next(Parser *p)
{
    const Cursor next = take_next(p);
    enter(p, next.type, next.offset);
}

static void read_designator(Parser *p)
{
    if (c_take(p).kind == '[') {
        const int64_t index = c_constant_integer(p);
        if (innermost(p)->type->kind != C_ARRAY || index < 0 || index >= room_in(innermost(p)->type))
            C_REJECT(p, "there is no such element");
        innermost(p)->next = (uint32_t)index;
        c_expect(p, ']');
        return;
    }
    const Name *const name = c_expect_name(p);
    for (;; enter_next(p)) {
        const Member *const member = c_find_member(p, innermost(p)->type, name);
        innermost(p)->next = member->place;
        if (member->name != NULL)
            return;
    }
}

static bool is_at_designator(const Parser *p)
{
    return p->token.kind == '.' || p->token.kind == '[';
}

/* Points the cursors at what the next value is for. Those up to `outermost` are not within these braces. */
static void aim(Parser *p, size_t outermost)
{
    if (is_at_designator(p)) {
        p->cursors.count = outermost;
        for (read_designator(p); is_at_designator(p); read_designator(p))
            enter_next(p);
        c_expect(p, '=');
    }
    for (; innermost(p)->next == room_in(innermost(p)->type); p->cursors.count--) {
        if (p->cursors.count == outermost)
            C_REJECT(p, "this initialiser has too many values");
    }
}

/* ---- Braces ---- */

static void read_braces(Filling *f, const Type *type, uint32_t offset);

static void read_item(Filling *f)
{
    Parser *const p = f->parser;
    Cursor next = take_next(p);
    if (p->token.kind == '{') {
        read_braces(f, next.type, next.offset);
        return;
    }
    const Expr *const value = c_assignment(p);
    while (!c_is_scalar(next.type) && next.type != value->type && !is_text_for(next.type, value)) {
        enter(p, next.type, next.offset);
        next = take_next(p);
    }
    add_value(f, next.offset, next.type, value);
}

static void read_braces(Filling *f, const Type *type, uint32_t offset)
{
    Parser *const p = f->parser;
    c_descend(p->unit, c_take(p).at);
    if (c_is_scalar(type) || (takes_text(type) && p->token.kind == TOKEN_STRING)) {
        add_value(f, offset, type, c_assignment(p));
        c_accept(p, ',');
    } else {
        clear_if_revisited(f, offset, type);
        enter(p, type, offset);
        const size_t outermost = p->cursors.count;
        while (p->token.kind != '}') {
            aim(p, outermost);
            read_item(f);
            if (!c_accept(p, ','))
                break;
        }
        p->cursors.count = outermost - 1;
    }
    c_expect(p, '}');
    c_ascend(p->unit);
}

void c_initialise(Parser *p, Symbol *symbol)
{
    const Type *const type = symbol->type;
    if (symbol->initialiser != NULL)
        C_REJECT(p, "%s is defined twice", symbol->name);
    if (type->size == 0 && type->kind != C_ARRAY)
        C_REJECT(p, "the size of this is not known");
    Filling filling = {p, NEW(p->unit->arena, Initialiser), symbol->kind == SYMBOL_DATA, 0, 0};
    if (p->token.kind == '{')
        read_braces(&filling, type, 0);
    else
        add_value(&filling, 0, type, c_assignment(p));
    if (type->size == 0) {
        const uint32_t each = type->target->size;
        if (filling.end == 0)
            C_REJECT(p, "an array needs at least one element");
        symbol->type = c_array_of(p->unit, p->token.at, type->target, c_align(filling.end, each) / each);
    }
    filling.initialiser->leaves_gaps = filling.filled < symbol->type->size;
    symbol->initialiser = filling.initialiser;
    symbol->is_defined = true;
}

/* ---- Values that are known before the program runs ---- */

static bool static_address(const Expr *place, StaticValue *value)
{
    if (place->kind == C_DEREFERENCE)
        return c_static_value(place->left, value);
    if (place->kind == C_VARIABLE && place->symbol->kind != SYMBOL_LOCAL) {
        *value = (StaticValue){place->symbol, 0};
        return true;
    }
    if (place->kind != C_MEMBER || !static_address(place->left, value))
        return false;
    return wasm_fold(OP_I32_ADD, value->bits, place->bits, &value->bits);
}

bool c_static_value(const Expr *expr, StaticValue *value)
{
    expr = c_without_casts(expr);
    if (expr->kind == C_CONSTANT) {
        *value = (StaticValue){NULL, expr->bits};
        return true;
    }
    if (expr->kind == C_ADDRESS)
        return static_address(expr->left, value);
    if (expr->kind != C_OFFSET || expr->right->kind != C_CONSTANT || !c_static_value(expr->left, value))
        return false;
    return wasm_fold(OP_I32_ADD, value->bits, expr->right->bits, &value->bits);
}
