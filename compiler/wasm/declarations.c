/* Turns declarations into symbols. */
#include "wasm/parser.h"

bool c_accept_static_assertion(Parser *p)
{
    if (!c_accept(p, KEYWORD_STATIC_ASSERT))
        return false;
    c_expect(p, '(');
    const bool holds = c_constant_integer(p) != 0;
    c_expect(p, ',');
    const char *const message = c_string_literal(p)->symbol->bytes;
    if (!holds)
        C_REJECT(p, "this assertion fails: %s", message);
    c_expect(p, ')');
    c_expect(p, ';');
    return true;
}

/* Whether code for one suits the other. All pointers are alike in that. */
static bool are_alike(const Type *a, const Type *b)
{
    if (a->kind != b->kind)
        return false;
    if (a->kind == C_ARRAY)
        return (a->length == b->length || a->length == 0 || b->length == 0) &&
               are_alike(a->target, b->target);
    if (a->kind != C_FUNCTION)
        return a->kind == C_POINTER || a == b;
    bool alike = a->length == b->length && are_alike(a->target, b->target);
    for (uint32_t i = 0; alike && i < a->length; i++)
        alike = are_alike(a->parameters[i]->type, b->parameters[i]->type);
    return alike;
}

static void declare_type(Parser *p, const Declared *declared)
{
    const Symbol *const before = declared->name->symbol;
    if (before == NULL || before->kind != SYMBOL_TYPE || before->scope != p->scope ||
        !are_alike(before->type, declared->type))
        c_bind(p, &declared->name->symbol, c_new_symbol(p, SYMBOL_TYPE, declared->name, declared->type));
}

/* Every declaration of a function, or of an object of file scope, adds to one symbol. */
static Symbol *declare_linked(Parser *p, const Declared *declared)
{
    Name *const name = declared->name;
    const bool is_function = declared->type->kind == C_FUNCTION;
    if (name->linked == NULL) {
        name->linked = c_new_symbol(p, is_function ? SYMBOL_FUNCTION : SYMBOL_DATA, name, declared->type);
        name->linked->scope = 0;
        PUSH(p->unit->arena, p->linked, name->linked);
    }
    Symbol *const symbol = name->linked;
    if (!are_alike(symbol->type, declared->type))
        C_REJECT(p, "%s was declared with another type", name->text);
    if (symbol->type->size == 0 && !symbol->is_defined)
        symbol->type = declared->type;
    symbol->is_static |= declared->storage == KEYWORD_STATIC;
    symbol->never_returns |= declared->never_returns;
    symbol->inlining = declared->inlining != INLINE_IF_SMALL ? declared->inlining : symbol->inlining;
    c_bind(p, &name->symbol, symbol);
    return symbol;
}

static Symbol *declare_in_block(Parser *p, const Declared *declared)
{
    const bool is_static = declared->storage == KEYWORD_STATIC;
    Symbol *const symbol =
        c_new_symbol(p, is_static ? SYMBOL_DATA : SYMBOL_LOCAL, declared->name, declared->type);
    if (!is_static)
        symbol->number = p->function->local_count++;
    c_bind(p, &declared->name->symbol, symbol);
    return symbol;
}

static void declare_object(Parser *p, const Declared *declared, Sequence *sequence)
{
    const bool is_extern = declared->storage == KEYWORD_EXTERN;
    Symbol *const symbol =
        sequence == NULL || is_extern ? declare_linked(p, declared) : declare_in_block(p, declared);
    symbol->alignment = declared->alignment > symbol->alignment ? declared->alignment : symbol->alignment;
    if (c_accept(p, '='))
        c_initialise(p, symbol);
    else if (is_extern)
        return;
    if (symbol->type->size == 0)
        C_REJECT(p, "the size of %s is not known", symbol->name);
    symbol->is_defined = true;
    if (symbol->kind == SYMBOL_LOCAL)
        c_add_statement(p, sequence, C_DECLARE)->symbol = symbol;
}

void c_declaration(Parser *p, Sequence *sequence)
{
    if (c_accept_static_assertion(p))
        return;
    const Declared specifiers = c_specifiers(p);
    if (c_accept(p, ';'))
        return;
    do {
        const Declared declared = c_declarator(p, specifiers);
        if (declared.name == NULL)
            c_expected(p, "a name");
        if (declared.storage == KEYWORD_TYPEDEF) {
            declare_type(p, &declared);
        } else if (declared.type->kind != C_FUNCTION) {
            declare_object(p, &declared, sequence);
        } else {
            Symbol *const function = declare_linked(p, &declared);
            if (sequence == NULL && p->token.kind == '{' && declared.type != specifiers.type) {
                c_function_body(p, function);
                return;
            }
        }
    } while (c_accept(p, ','));
    c_expect(p, ';');
}
