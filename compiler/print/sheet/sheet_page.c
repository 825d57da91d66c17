/* The page for `ramrod print`: a scenario's briefing and rosters, and then the quick reference. */
#include "print/english/words.h"
#include "print/sheet/parts.h"
#include "print/sheet/sheet.h"
#include "support/paths.h"

#include <string.h>

/* The files that make the rules what they are, from the base: not those that a `use` only brings in. */
static NodeList rules_and_variants(const Printout *printout)
{
    const ResolvedRules *const resolved = printout->rules->resolved;
    NodeList headers = {0};
    Table used = {0};
    EACH (const SyntaxFile, file, resolved->files) {
        EACH (const Node, node, file->declarations) {
            if (node->kind == NODE_USE)
                table_put(printout->arena, &used, file_stem(printout->arena, node->name.text), &used);
        }
    }
    EACH (const SyntaxFile, file, resolved->files) {
        const bool is_part = table_get(&used, file_stem(printout->arena, file->source->path)) != NULL;
        if (file->header->kind != NODE_SCENARIO && (!is_part || file->header == resolved->header))
            PUSH(printout->arena, headers, file->header);
    }
    return headers;
}

static bool is_printed_removal(const Amendment *amendment)
{
    const Node *const removed = amendment->removed, *const holder = amendment->declaration;
    return strcmp(amendment->verb, "removes") == 0 && removed != NULL && removed->kind != NODE_EXAMPLE &&
           !is_for_the_computer(removed) && (holder == NULL || !is_for_the_computer(holder));
}

static Html removal_html(const Printout *printout, const Amendment *amendment)
{
    Arena *const arena = printout->arena;
    const Node *const removed = amendment->removed, *const holder = amendment->declaration;
    const Html what =
        removed->name.text != NULL ? name_html(arena, removed->name) : escaped(arena, amendment->address);
    if (holder == NULL || holder->name.text == NULL || removed->name.text == NULL)
        return arena_format(arena, "“%s”", what);
    return arena_format(arena, "“%s” in %s", what, name_html(arena, holder->name));
}

static void add_changer(Text *out, Printout *printout, const Node *changer)
{
    text_format(out, "<p><mark>%s</mark> New or changed in <b>%s</b>.", changer_symbol(printout, changer),
                name_html(printout->arena, changer->name));
    size_t count = 0;
    EACH (const Amendment, amendment, printout->rules->resolved->amendments) {
        if (amendment->by == changer && is_printed_removal(amendment))
            text_format(out, "%s%s", count++ == 0 ? " It does away with " : ", ",
                        removal_html(printout, amendment));
    }
    text_format(out, "%s</p>\n", count > 0 ? "." : "");
}

static void add_settings(Text *out, Printout *printout)
{
    size_t count = 0;
    EACH (const Amendment, amendment, printout->rules->resolved->amendments) {
        if (amendment->by != NULL)
            continue;
        WordingContext wording = wording_in(printout, amendment->declaration, NULL);
        text_format(out, "%s%s <b>%s</b>", count++ == 0 ? "<p>Set for this game: " : ", ",
                    escaped(printout->arena, spoken_name(printout->arena, amendment->address)),
                    value_words(&wording, amendment->declaration->value));
    }
    text_add(out, count > 0 ? ".</p>\n" : "");
}

static void add_changes(Text *out, Printout *printout)
{
    EACH (const Amendment, amendment, printout->rules->resolved->amendments) {
        if (amendment->by != NULL && is_printed_removal(amendment))
            changer_symbol(printout, amendment->by);
    }
    text_add(out, "<div class=\"changes\">");
    for (size_t i = 0; i < printout->changers.count; i++)
        add_changer(out, printout, printout->changers.items[i]);
    add_settings(out, printout);
    text_add(out, "</div>\n");
}

static void add_reference_header(Text *out, Printout *printout)
{
    const NodeList headers = rules_and_variants(printout);
    const Node *const last = headers.count > 0 && printout->own_rules == NULL
                                 ? headers.items[headers.count - 1]
                                 : printout->rules->resolved->header;
    text_format(out, "<header><h1>%s</h1><p class=\"subtitle\">Quick reference",
                name_html(printout->arena, last->name));
    for (size_t i = 0; i + 1 < headers.count; i++)
        text_format(out, "%s%s", i == 0 ? " · based on " : " and ",
                    name_html(printout->arena, headers.items[i]->name));
    text_add(out, "</p></header>\n<div class=\"preface\">");
    EACH (const Node, header, headers)
        add_paragraph(out, printout, header->prose);
    add_changes(out, printout);
    text_add(out, "</div>\n");
}

/* The tables that cross the page go first, so that the columns run on unbroken beneath them. */
static void add_essentials(Text *out, Printout *printout, Html terrain)
{
    static const char *const headings[] = {"Turn sequence", "Troops", "Weapons", "Terrain"};
    enum { COUNT = COUNT_OF(headings) };
    Html contents[COUNT] = {turn_sequence_html(printout)};
    contents[1] = troops_html(printout);
    contents[2] = weapons_html(printout);
    contents[3] = terrain;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < COUNT; i++) {
            if (is_wide(contents[i]) == (pass == 0))
                add_section(out, headings[i], contents[i]);
        }
    }
}

static const char *page_of(Printout *printout, const RrModule *module, bool has_pages_for_one_side)
{
    Arena *const arena = printout->arena;
    const Ruleset *const rules = printout->rules;
    printout->readings = readings_new(arena, rules, module);
    find_unused(printout);
    outline_topics(printout);
    /* The symbols go to the variants in their own order, whichever change comes first on the page. */
    const NodeList headers = rules_and_variants(printout);
    EACH (const Node, header, headers) {
        if (header->kind == NODE_VARIANT)
            changer_symbol(printout, header);
    }
    const Html victory = victory_html(printout);
    const Html special_rules = special_rules_html(printout, false);
    const Html scenario_rules = special_rules_html(printout, true);
    const Html terrain = terrain_html(printout);
    write_topics(printout);

    Text body = {.arena = arena}, reference = body;
    if (rules->is_scenario) {
        text_add(&body, "<div class=\"part\">");
        add_briefing(&body, printout);
        text_add(&body, "<div class=\"columns\">");
        add_section(&body, "Victory", victory);
        add_arrivals(&body, printout);
        add_scenario_rules(&body, printout, scenario_rules);
        text_add(&body, "</div>\n");
        text_add(&body, "<div class=\"rosters\">");
        add_rosters(&body, printout, module);
        text_add(&body, "</div></div>\n");
    }
    add_essentials(&reference, printout, terrain);
    const Html wide_charts = wide_charts_html(printout);
    add_procedures(&reference, printout, special_rules);
    add_section(&reference, "Secrets", secrets_html(printout));
    add_kinds(&reference, printout);
    add_section(&reference, "Army lists", army_lists_html(printout));
    add_section(&reference, "Victory", rules->is_scenario ? "" : victory);
    add_section(&reference, "Charts", wide_charts);

    text_add(&body, "<div class=\"part\" id=\"reference\">");
    add_reference_header(&body, printout);
    text_format(&body, "<div class=\"columns\">%s</div></div>\n", text_string(&reference));
    if (has_pages_for_one_side) {
        add_secret_pages(&body, printout);
        add_plans(&body, printout);
    }
    return page_text(arena, &(Page){rules->title, "compiler/print/sheet/assets/sheet.css", NULL, &body});
}

const char *sheet_page(Arena *arena, const Ruleset *rules, const RrModule *module, RrMeasure measure,
                       bool in_full)
{
    return page_of(printout_new(arena, rules, measure, in_full), module, true);
}

const char *shared_sheet_page(Arena *arena, const Ruleset *rules, const RrModule *module)
{
    return page_of(printout_new(arena, rules, RR_MEASURE_AS_WRITTEN, false), module, !rules->has_secrets);
}
