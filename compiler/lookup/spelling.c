/* Writes names, types and signatures. */
#include "lookup/spelling.h"

#include "parser.h"

#include <string.h>

const char *quoted_name(Arena *arena, const char *name)
{
    return node_text(arena, &(Node){.kind = NODE_NAME, .name = {.text = name, .quoted = true}});
}

const char *written_name(Arena *arena, const char *name)
{
    Compilation *const c = compilation_new(arena);
    const size_t length = strlen(name);
    const Token *const start = scan_tokens(c, source_from_text(c->arena, "", name, length));
    const Token *const word = start != NULL ? start->following : NULL;
    /* `roll` and `result` are reserved for the very things that they name. */
    const bool is_word =
        word != NULL && word->kind == T_WORD && word->span.start == 0 && word->span.end == length &&
        (!is_reserved(word->key) || strcmp(word->key, "roll") == 0 || strcmp(word->key, "result") == 0);
    compilation_free(c);
    return is_word ? name : quoted_name(arena, name);
}

const char *written_type(Arena *arena, Type type)
{
    switch (type.kind) {
    case RR_TYPE_NOTHING:
        break;
    case RR_TYPE_NUMBER:
        return "number";
    case RR_TYPE_HALVES:
        return "halves";
    case RR_TYPE_DECIMAL:
        return "decimal";
    case RR_TYPE_LENGTH:
        return "length";
    case RR_TYPE_ANGLE:
        return "angle";
    case RR_TYPE_FLAG:
        return "flag";
    case RR_TYPE_POINT:
        return "point";
    case RR_TYPE_SIZE:
        return "size";
    case RR_TYPE_PATTERN:
        return "pattern";
    case RR_TYPE_DICE:
        return "dice";
    case RR_TYPE_MEMBER:
        return type.family->name.text;
    case RR_TYPE_SET:
        return type.family != NULL ? arena_format(arena, "set of %s", type.family->name.text) : "set";
    }
    return NULL;
}

const char *written_signature(Arena *arena, const Procedure *procedure)
{
    Text text = {.arena = arena};
    text_add(&text, written_name(arena, procedure->name.text));
    if (procedure->kind == PROCEDURE_VALUE || procedure->kind == PROCEDURE_TURN)
        return text_string(&text);
    text_add(&text, "(");
    for (size_t i = 0; i < procedure->node->items.count; i++)
        text_format(&text, "%s%s", i > 0 ? ", " : "", written_node(arena, procedure->node->items.items[i]));
    text_add(&text, ")");
    return text_string(&text);
}

const char *builtin_signature(Arena *arena, const Ruleset *rules, const Builtin *builtin)
{
    if (builtin->form != BUILTIN_FUNCTION)
        return builtin->name;
    Text text = {.arena = arena};
    text_format(&text, "%s(", builtin->name);
    for (size_t i = 0; parameter_letter(builtin, i) != '\0'; i++) {
        const char letter = parameter_letter(builtin, i);
        const char *const type = letter == 'S' ? "spot" : written_type(arena, type_of_letter(rules, letter));
        text_format(&text, "%s%s%s", i > 0 ? ", " : "", type != NULL ? type : "value",
                    i >= strcspn(builtin->parameters, "?") ? "?" : "");
    }
    text_add(&text, ")");
    return text_string(&text);
}

const char *written_node(Arena *arena, const Node *node)
{
    Node bare = *node;
    bare.prose = NULL;
    const char *const text = node_text(arena, &bare);
    const size_t length = strcspn(text, "\n");
    return text[length] == '\0' ? text : arena_format(arena, "%.*s ... }", (int)length, text);
}
