/* A card for each unit of a scenario, or for each troop of bare rules, to cut out and keep beside it. */
#include "print/drawing/colours.h"
#include "print/english/words.h"
#include "print/map/forces.h"
#include "print/sheet/parts.h"
#include "print/sheet/roster_boxes.h"
#include "print/sheet/sheet.h"

typedef struct {
    Printout *printout;
    BoxRules *box_rules;
    Text *out;
} CardWriter;

typedef struct {
    const Member *unit; /* Or a troop. */
    size_t figures;
    Html name, subtitle;
    const char *colour; /* NULL for no side's. */
} Card;

static void add_figure(Text *out, const Printout *printout, const Member *member, const Field *field,
                       const Member *bearer)
{
    if (!is_blank(read_field(printout->readings, member, field, bearer)->value))
        text_format(out, "<div><dt>%s</dt><dd>%s</dd></div>", heading_html(printout->arena, field->name),
                    figure_html(printout, member, field, bearer));
}

static void add_weapon(Text *out, const Printout *printout, const Member *weapon, const Member *bearer)
{
    text_format(out, "<dl class=\"weapon\"><div><dt>Weapon</dt><dd>%s</dd></div>",
                heading_html(printout->arena, weapon->name));
    const MemberList weapons = {(Member **)&weapon, 1, 1};
    const FieldList columns = columns_of(printout, &weapons, weapon->family);
    EACH (const Field, field, columns)
        add_figure(out, printout, weapon, field, bearer);
    text_add(out, "</dl>\n");
    add_modifier_note(out, printout, &weapons, weapon->family, bearer);
}

static void add_figures(Text *out, const Printout *printout, const Member *unit)
{
    Text weapons = {.arena = printout->arena};
    text_add(out, "<dl>");
    EACH (const Field, field, family_of(printout->rules, RR_FAMILY_UNIT)->fields) {
        const Expr *const value = value_of(printout, unit, field);
        if (!is_profile_field(field))
            continue;
        if (field->type.kind == RR_TYPE_MEMBER && field->type.family->index == RR_FAMILY_WEAPON &&
            !is_none(value))
            add_weapon(&weapons, printout, member_held(value), unit);
        else
            add_figure(out, printout, unit, field, NULL);
        EACH (const Expr, item, value->items) {
            if (item->type.family->index == RR_FAMILY_WEAPON && !is_none(item) &&
                member_held(item)->original == NULL)
                add_weapon(&weapons, printout, member_held(item), unit);
        }
    }
    text_format(out, "</dl>\n%s", text_string(&weapons));
}

static void add_specials(Text *out, Printout *printout, const Member *unit)
{
    EACH (const Rule, special, printout->rules->specials) {
        if (unit->specials[special->special_index])
            text_format(out, "<p><b>%s.</b> %s</p>\n", heading_html(printout->arena, special->name),
                        special_in_brief(printout, special->node));
    }
}

static void add_tallies(const CardWriter *writer, const Card *card)
{
    Text rows = {.arena = writer->printout->arena};
    EACH (const Field, field, family_of(writer->printout->rules, RR_FAMILY_UNIT)->fields) {
        const int32_t count = box_count(writer->box_rules, card->unit, field);
        if (count == 0)
            continue;
        text_format(&rows, "<div class=\"boxes\"><b>%s</b>", heading_html(rows.arena, field->name));
        add_boxes(&rows, card->figures, count);
        text_add(&rows, "</div>");
    }
    if (rows.length == 0) {
        text_add(&rows, "<div class=\"boxes\"><b>Lost</b>");
        add_boxes(&rows, card->figures, 1);
        text_add(&rows, "</div>");
    }
    text_format(writer->out, "<footer>%s</footer>", text_string(&rows));
}

static void add_card(const CardWriter *writer, const Card *card)
{
    Printout *const printout = writer->printout;
    Text *const out = writer->out;
    text_add(out, "<section class=\"card\"");
    if (card->colour != NULL)
        markup(out, " style=\"--accent:%s\"", card->colour);
    text_format(out, "><h2>%s</h2><p class=\"subtitle\">%s</p>\n", card->name, card->subtitle);
    add_figures(out, printout, card->unit);
    add_modifier_note(out, printout, &(MemberList){(Member **)&card->unit, 1, 1},
                      family_of(printout->rules, RR_FAMILY_UNIT), NULL);
    add_paragraph(out, printout, card->unit->node->prose);
    add_specials(out, printout, card->unit);
    add_tallies(writer, card);
    text_add(out, "</section>\n");
}

static Html belonging_html(const Printout *printout, const UnitLine *line)
{
    Text out = {.arena = printout->arena};
    if (line->troop != NULL)
        text_add(&out, heading_html(out.arena, line->troop->name));
    else if (family_of(printout->rules, RR_FAMILY_TROOP)->members.count > 0)
        text_add(&out, "<span class=\"blank\">Troop:</span>");
    for (const Member *place = line->first->parent; place != NULL; place = place->parent)
        add_joined(&out, " · ", heading_html(out.arena, place->name));
    if (!has_position(line->first) && line->turn > 1)
        text_format(&out, " · arrives on turn %d", line->turn);
    return text_string(&out);
}

static void add_unit_cards(const CardWriter *writer)
{
    const Printout *const printout = writer->printout;
    const UnitLineList lines = listed_lines(printout, writer->box_rules);
    EACH (const UnitLine, line, lines)
        add_card(writer,
                 &(Card){line->first, line->count, escaped(printout->arena, line_name(printout->arena, line)),
                         belonging_html(printout, line),
                         side_colour(printout->arena, printout->rules, line->side->index)});
}

const char *cards_page(Arena *arena, const Ruleset *rules, const RrModule *module, RrMeasure measure)
{
    Printout *const printout = printout_new(arena, rules, measure, false);
    printout->shows_all_secrets = true;
    printout->hides_changes = true;
    printout->readings = readings_new(arena, rules, module);
    find_unused(printout);
    Text body = {.arena = arena};
    const CardWriter writer = {printout, find_box_rules(arena, rules, printout->readings), &body};
    markup(&body, "<header><h1>%s</h1><p class=\"subtitle\">Unit cards</p></header>\n<div class=\"cards\">",
           rules->title);
    const MemberList troops = family_of(rules, RR_FAMILY_TROOP)->members;
    if (family_of(rules, RR_FAMILY_UNIT)->members.count > 0) {
        add_unit_cards(&writer);
    } else {
        EACH (const Member, troop, troops)
            add_card(&writer, &(Card){troop, 1, heading_html(arena, troop->name),
                                      "<span class=\"blank\">Unit:</span>", NULL});
    }
    text_add(&body, "</div>\n");
    return page_text(arena, &(Page){rules->title, "compiler/print/sheet/assets/cards.css", NULL, &body});
}
