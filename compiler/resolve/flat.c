/* Writes the rules in force as one file. Its `part` lines keep the standing of base, variant and scenario. */
#include "resolve/resolve.h"

#include "support/paths.h"

static void write_heading(Text *text, NodeKind kind, const Node *titled, const char *prose)
{
    Node heading = {.kind = kind, .name = titled->name, .prose = prose};
    text_format(text, "%s\n", node_text(text->arena, &heading));
}

/* A file's name may hold anything, and a comment must stay on its line. */
static void write_comment(Text *text, const char *comment)
{
    text_add(text, "# ");
    for (const char *at = comment; *at != '\0'; at++)
        text_add_bytes(text, (unsigned char)*at < ' ' ? " " : at, 1);
    text_add(text, "\n");
}

static void write_amendments(Text *text, const ResolvedRules *rules, const Node *declaration)
{
    EACH (const Amendment, amendment, rules->amendments) {
        if (amendment->declaration != declaration)
            continue;
        const char *author = "--set";
        if (amendment->by != NULL)
            author =
                arena_format(text->arena, "\"%s\" (%s:%d)", amendment->by->name.text,
                             file_name(amendment->span.source->path), span_position(amendment->span).line);
        write_comment(text,
                      arena_format(text->arena, "%s %s %s", author, amendment->verb, amendment->address));
    }
}

static void write_tier(Text *text, const ResolvedRules *rules, size_t index)
{
    const Tier *tier = &rules->tiers.items[index];
    size_t end = index + 1 < rules->tiers.count ? tier[1].start : rules->declarations.count;
    if (rules->tiers.count > 1) {
        text_add(text, "\npart ");
        write_heading(text, tier->kind, tier->header, NULL);
    }
    for (size_t i = tier->start; i < end; i++) {
        text_add(text, "\n");
        write_amendments(text, rules, rules->declarations.items[i]);
        text_format(text, "%s\n", node_text(text->arena, rules->declarations.items[i]));
    }
}

const char *flat_text(Compilation *c, const ResolvedRules *rules)
{
    Text text = {.arena = c->arena};
    write_heading(&text, rules->is_scenario ? NODE_SCENARIO : NODE_RULES, rules->header,
                  rules->header->prose);
    write_amendments(&text, rules, NULL);
    for (size_t i = 0; i < rules->tiers.count; i++)
        write_tier(&text, rules, i);
    return text_string(&text);
}
