/* What the rules keep secret, for everybody; and what each side starts by knowing, for that side only. */
#include "model/builtins.h"
#include "print/map/map.h"
#include "print/sheet/parts.h"

static void add_secret_fields(Text *out, const Printout *printout, const Family *family)
{
    Text names = {.arena = printout->arena};
    EACH (const Field, field, family->fields) {
        if (is_secret_field(field))
            add_joined(&names, ", ", name_html(printout->arena, field->name));
    }
    const bool has_owner = family->index == RR_FAMILY_UNIT || family->index == RR_FAMILY_SIDE ||
                           family->index == RR_FAMILY_GROUP;
    if (names.length > 0)
        text_format(out, "<p><b>%s %s:</b> %s. Known %s until revealed, and again after each change.</p>\n",
                    family->index == RR_FAMILY_GAME ? "Of the" : "Of each",
                    name_html(printout->arena, family->name), text_string(&names),
                    has_owner ? "only to its own player" : "to no player");
}

static void note_hiding(void *found, Expr *expr)
{
    *(bool *)found |= is_builtin(expr, "hide");
}

Html secrets_html(const Printout *printout)
{
    const Ruleset *const rules = printout->rules;
    Text out = {.arena = printout->arena};
    EACH (const Family, family, rules->families) {
        add_secret_fields(&out, printout, family);
        if (family->kind == FAMILY_DECK && family->has_hands && has_flag(family->node, FLAG_SECRET))
            text_format(&out, "<p><b>Hands of %s cards</b> are secret, but not their sizes.</p>\n",
                        name_html(printout->arena, family->name));
    }
    bool has_hidden_units = false;
    EACH (const Member, unit, family_of(rules, RR_FAMILY_UNIT)->members)
        has_hidden_units |= starts_hidden(unit);
    EACH (const Procedure, procedure, rules->procedures) {
        if (procedure->kind != PROCEDURE_EXAMPLE)
            visit_procedure(&(Visitor){NULL, note_hiding, &has_hidden_units, false}, procedure);
    }
    if (has_hidden_units)
        text_add(&out,
                 "<p><b>A hidden unit's</b> place and state are known only to its own player, and the enemy "
                 "cannot choose it. If an enemy ends a move on it, that unit stops short and both are "
                 "revealed.</p>\n");
    return text_string(&out);
}

static bool states_a_secret(const Member *member)
{
    for (; member != NULL; member = member->parent) {
        EACH (const Entry, entry, member->entries) {
            if (is_secret_field(entry->field))
                return true;
        }
    }
    return false;
}

static void add_member_secrets(Text *rows, const Printout *printout, const Member *member)
{
    Text values = {.arena = printout->arena};
    if (member->family->index == RR_FAMILY_UNIT && starts_hidden(member))
        text_format(&values, "hidden (%s)", start_html(printout, member));
    EACH (const Field, field, member->family->fields) {
        if (is_secret_field(field) && states_a_secret(member))
            add_joined(&values, " · ", named_figure_html(printout, member, field));
    }
    if (values.length > 0)
        text_format(rows, "<tr><th>%s</th><td>%s</td></tr>\n", heading_html(printout->arena, member->name),
                    text_string(&values));
}

static void add_secret_page(Text *out, Printout *printout, const Member *side)
{
    static const RrBuiltInFamily owners[] = {RR_FAMILY_SIDE, RR_FAMILY_GROUP, RR_FAMILY_UNIT};
    Text rows = {.arena = out->arena};
    bool needs_map = false;
    for (size_t i = 0; i < COUNT_OF(owners); i++) {
        EACH (const Member, member, family_of(printout->rules, owners[i])->members) {
            if (!member_within(member, side))
                continue;
            add_member_secrets(&rows, printout, member);
            needs_map |= owners[i] == RR_FAMILY_UNIT && starts_hidden(member) && has_position(member);
        }
    }
    if (rows.length == 0)
        return;
    const Html name = name_html(out->arena, side->name);
    text_format(
        out,
        "<div class=\"part plan\"><header><h1>%s: secrets</h1><p class=\"subtitle\">%s · for %s only</p>"
        "</header>\n<table class=\"options\">%s</table>\n",
        name, escaped(out->arena, printout->rules->title), name, text_string(&rows));
    if (needs_map) {
        Map *const map = map_new(printout, (PointList){0});
        map->id = arena_format(out->arena, "secrets-%d", side->index);
        text_format(out, "<figure>%s</figure>\n", deployment_map(map));
    }
    text_add(out, "</div>\n");
}

void add_secret_pages(Text *out, Printout *printout)
{
    EACH (const Member, side, family_of(printout->rules, RR_FAMILY_SIDE)->members) {
        printout->reader = side;
        if (printout->rules->has_secrets && !side->is_spare)
            add_secret_page(out, printout, side);
    }
    printout->reader = NULL;
}
