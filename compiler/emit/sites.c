/* Numbers the places in the text that a running module may speak of, and the things that it counts. */
#include "emit/emitter.h"
#include "libraries/unicode.h"

#include <string.h>

/* A table holds pointers. */
static int32_t *boxed(Emitter *e, int32_t number)
{
    int32_t *const box = NEW(e->arena, int32_t);
    *box = number;
    return box;
}

static const char *file_of(Emitter *e, Span span)
{
    if (span.source == NULL)
        return "NULL";
    int32_t *number = table_get(&e->file_numbers, span.source->path);
    if (number == NULL) {
        number = boxed(e, ++e->file_count);
        table_put(e->arena, &e->file_numbers, span.source->path, number);
        text_format(&e->files, "static const char File%d[] = %s;\n", *number, c_string(e, span.source->path));
    }
    return code(e, "File%d", *number);
}

/* In characters, as far as the end of its first line. */
static int32_t width_of(Span span)
{
    enum { WIDEST = 200 };
    int32_t width = 0;
    for (uint32_t i = span.start; i < span.end && span.source->text[i] != '\n' && width < WIDEST; i++)
        width += starts_character(span.source->text[i]);
    return width;
}

static const char *site_entry(Emitter *e, const Site *site)
{
    static const char *const kinds[] = {SPELT(RR_SITE_PLAIN),   SPELT(RR_SITE_LOOP),     SPELT(RR_SITE_DICE),
                                        SPELT(RR_SITE_VALUE),   SPELT(RR_SITE_MODIFIER), SPELT(RR_SITE_NEED),
                                        SPELT(RR_SITE_CHOICE),  SPELT(RR_SITE_PHASE),    SPELT(RR_SITE_ROW),
                                        SPELT(RR_SITE_TRIGGER), SPELT(RR_SITE_VICTORY),  SPELT(RR_SITE_SAY),
                                        SPELT(RR_SITE_EXPECT)};
    static const char *const operations[] = {SPELT(RR_REROLL),
                                             SPELT(RR_REROLL_FAILURES),
                                             SPELT(RR_REROLL_SUCCESSES),
                                             SPELT(RR_SET_TO),
                                             SPELT(RR_ADD),
                                             SPELT(RR_SUBTRACT),
                                             SPELT(RR_MULTIPLY),
                                             SPELT(RR_DIVIDE),
                                             SPELT(RR_AT_LEAST),
                                             SPELT(RR_AT_MOST),
                                             SPELT(RR_REROLL_SOME_FAILURES),
                                             SPELT(RR_REROLL_SOME_SUCCESSES),
                                             SPELT(RR_NATURAL_SUCCEEDS),
                                             SPELT(RR_NATURAL_FAILS),
                                             SPELT(RR_EXPLODE),
                                             SPELT(RR_STEP_DIE)};
    const Span span = site->node->span;
    const Position position = span.source == NULL ? (Position){0} : span_position(span);
    Text entry = {.arena = e->arena};
    text_format(&entry, "{RR_AT_TEXT(%s, %d, %d, %d)", file_of(e, span), position.line, position.column,
                width_of(span));
    if (site->kind != RR_SITE_PLAIN)
        text_format(&entry, ", .kind = %s", kinds[site->kind]);
    if (site->label != NULL)
        text_format(&entry, ", .label = %s", c_string(e, site->label));
    if (site->rule != NULL)
        text_format(&entry, ", .rule = %s", c_string(e, site->rule->name.text));
    if (site->target != NULL)
        text_format(&entry, ", .target = %s", c_string(e, site->target));
    if (e->f.loop_site != 0)
        text_format(&entry, ", .loop = %d", e->f.loop_site);
    if (site->type.kind != RR_TYPE_NOTHING)
        text_format(&entry, ", .type = %s", type_initialiser(e, site->type));
    if (site->kind == RR_SITE_MODIFIER)
        text_format(&entry, ", .operation = %s", operations[site->operation]);
    return text_string(&entry);
}

int32_t add_site(Emitter *e, Site site)
{
    const char *const entry = site_entry(e, &site);
    const int32_t *const known = table_get(&e->site_numbers, entry);
    if (known != NULL)
        return *known;
    text_format(&e->sites, "    [%d] = %s},\n", ++e->site_count, entry);
    table_put(e->arena, &e->site_numbers, entry, boxed(e, e->site_count));
    return e->site_count;
}

int32_t site_at(Emitter *e, const Node *node)
{
    return node == NULL ? 0 : add_site(e, (Site){.node = node});
}

int32_t add_effect(Emitter *e, const void *thing, RrEffectKind kind, const char *name)
{
    static const char *const kinds[] = {SPELT(RR_EFFECT_RULE), SPELT(RR_EFFECT_SPECIAL), SPELT(RR_EFFECT_ROW),
                                        SPELT(RR_EFFECT_VICTORY)};
    const int32_t *const known = table_get_for(&e->effect_numbers, thing);
    if (known != NULL)
        return *known;
    text_format(&e->effects, "    {%s, %s},\n", kinds[kind], c_string(e, name));
    table_put_for(e->arena, &e->effect_numbers, thing, boxed(e, e->effect_count));
    return e->effect_count++;
}

RowNumbers number_row(Emitter *e, const Stmt *table, const Row *row)
{
    Span heading = row->node->items.items[0]->span;
    heading.end = row->node->items.items[row->node->items.count - 1]->span.end;
    const char *const name = code(e, "%s: %s", table->label, span_text(e->arena, heading));
    return (RowNumbers){add_effect(e, row->node, RR_EFFECT_ROW, name),
                        add_site(e, (Site){.kind = RR_SITE_ROW, .node = row->node, .label = name})};
}

int32_t effect_of(Emitter *e, const Rule *rule)
{
    return add_effect(e, rule, rule->is_special ? RR_EFFECT_SPECIAL : RR_EFFECT_RULE, rule->name.text);
}

/* It counts even while a player is only weighing options, since that is all that some rules ever affect. */
void count_effect(Emitter *e, const Rule *rule)
{
    if (rule != NULL && !e->f.is_question)
        line(e, "RR_TOOK_EFFECT(%d);", effect_of(e, rule));
}
