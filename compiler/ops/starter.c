/* Fills in the $BLANKS of a template. A line is left out if the rules have nothing for one of its blanks. */
#include "ops/starter.h"

#include "support/assets.h"
#include "support/paths.h"
#include "syntax/format.h"

#include <ctype.h>
#include <string.h>

enum { MOST_LISTED = 8 };

typedef struct {
    Arena *arena;
    Table values;
} Blanks;

static void fill(Blanks *blanks, const char *blank, const char *value)
{
    table_put(blanks->arena, &blanks->values, blank, (void *)value);
}

static const char *written(Arena *arena, Name name)
{
    return node_text(arena, &(Node){.kind = NODE_NAME, .name = name});
}

static const char *quoted(Arena *arena, const char *text)
{
    return written(arena, (Name){.text = text, .quoted = true});
}

/* "mill-ford.rules" is "Mill ford". */
static const char *title_of(Arena *arena, const char *path)
{
    const char *name = file_name(path);
    char *title = arena_copy(arena, name, strlen(name) - strlen(".rules"));
    for (char *at = title; (at = strpbrk(at, "-_")) != NULL;)
        *at = ' ';
    title[0] = (char)toupper((unsigned char)title[0]);
    return title;
}

static void fill_list(Blanks *blanks, const char *one, const char *all, StringList names)
{
    Text list = {.arena = blanks->arena};
    for (size_t i = 0; i < names.count && i <= MOST_LISTED; i++)
        text_format(&list, "%s%s", i > 0 ? ", " : "", i < MOST_LISTED ? names.items[i] : "and more");
    fill(blanks, one, names.count > 0 ? names.items[0] : NULL);
    fill(blanks, all, list.bytes);
}

static StringList member_names(Arena *arena, const Ruleset *rules, RrBuiltInFamily family)
{
    StringList names = {0};
    EACH (Member, member, family_of(rules, family)->members)
        if (member->node != NULL)
            PUSH(arena, names, written(arena, member->name));
    return names;
}

static size_t count_unit_parameters(const Procedure *procedure)
{
    size_t count = 0;
    EACH (Variable, parameter, procedure->parameters)
        count += parameter->type.kind == RR_TYPE_MEMBER && parameter->type.family->index == RR_FAMILY_UNIT;
    return count;
}

/* Those in which one unit acts on another come first, as they are what house rules mostly change. */
static StringList roll_addresses(Arena *arena, const Ruleset *rules)
{
    StringList addresses = {0};
    for (size_t units = 2; units > 0; units--) {
        EACH (Procedure, procedure, rules->procedures) {
            if (procedure->kind != PROCEDURE_PLAIN || count_unit_parameters(procedure) != units)
                continue;
            EACH (Stmt, statement, *own_body(procedure))
                if (statement->kind == STMT_LET && statement->variable->is_roll &&
                    statement->variable->type.kind == RR_TYPE_NUMBER)
                    PUSH(arena, addresses,
                         arena_format(arena, "%s.%s", written(arena, procedure->name),
                                      written(arena, statement->variable->name)));
        }
    }
    return addresses;
}

static const char *first_entry(Arena *arena, const Ruleset *rules)
{
    MemberList troops = family_of(rules, RR_FAMILY_TROOP)->members;
    if (troops.count == 0 || troops.items[0]->entries.count == 0)
        return NULL;
    Node entry = *troops.items[0]->entries.items[0]->node;
    entry.prose = NULL;
    return node_text(arena, &entry);
}

static void fill_from_base(Blanks *blanks, const Starter *starter)
{
    Arena *arena = blanks->arena;
    StringList troops = member_names(arena, starter->base, RR_FAMILY_TROOP);
    fill(blanks, "BASE", quoted(arena, starter->base_name));
    fill(blanks, "BASE_FILE", shell_word(arena, starter->base_path));
    fill_list(blanks, "TROOP", "TROOPS", troops);
    fill_list(blanks, "TERRAIN", "TERRAINS", member_names(arena, starter->base, RR_FAMILY_TERRAIN));
    fill_list(blanks, "ROLL", "ROLLS", roll_addresses(arena, starter->base));
    fill(blanks, "ENTRY", first_entry(arena, starter->base));
    fill(blanks, "TROOP_1", troops.count > 0 ? arena_format(arena, ": %s", troops.items[0]) : "");
    fill(blanks, "TROOP_2",
         troops.count > 0 ? arena_format(arena, ": %s", troops.items[troops.count > 1]) : "");
}

static const char *filled_line(const Blanks *blanks, const char *line, const char *end)
{
    Text text = {.arena = blanks->arena};
    while (line < end) {
        if (*line != '$') {
            text_add_bytes(&text, line++, 1);
            continue;
        }
        size_t length = strspn(++line, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_12");
        const char *value = table_get(&blanks->values, arena_copy(blanks->arena, line, length));
        if (value == NULL)
            return "";
        text_add(&text, value);
        line += length;
    }
    return text_string(&text);
}

const char *starter_text(Compilation *c, const char *kind, const Starter *starter, bool names_commands)
{
    Arena *arena = c->arena;
    Blanks blanks = {.arena = arena};
    fill(&blanks, "TITLE", quoted(arena, title_of(arena, starter->path)));
    if (names_commands) {
        fill(&blanks, "TERMINAL", "In a terminal");
        fill(&blanks, "FILE", shell_word(arena, file_name(starter->path)));
    }
    if (starter->base != NULL)
        fill_from_base(&blanks, starter);

    Text text = {.arena = arena};
    const char *line = asset_text(arena_format(arena, "compiler/ops/assets/new-%s.rules", kind));
    for (const char *end; (end = strchr(line, '\n')) != NULL; line = end + 1)
        text_add(&text, filled_line(&blanks, line, end + 1));
    const Source *source = source_from_bytes(c, starter->path, text.bytes, text.length);
    return source != NULL ? format_source(c, source) : NULL;
}
