/* Makes the sheets, the map and the list of units. */
#include "check/removal_queries.h"
#include "ops/compile.h"
#include "ops/operation.h"
#include "print/map/map.h"
#include "print/sheet/sheet.h"

/* Only these need the module, so a map can be drawn at every keystroke. */
static RamrodStatus give_sheets(Operation *op, const RamrodPrintRequest *request, Ruleset *rules,
                                RrMeasure measure)
{
    add_removal_queries(op->c, rules);
    const RrModule *const module = load_rules(op->c, rules, SHORT_JOB);
    if (module == NULL)
        return fail(op, op->c);
    give_answer(op, RAMROD_HTML,
                request->as_cards ? cards_page(op->arena, rules, module, measure)
                                  : sheet_page(op->arena, rules, module, measure, request->in_full));
    return RAMROD_DONE;
}

static RamrodStatus give_pages(Operation *op, const RamrodPrintRequest *request, RrMeasure measure)
{
    const bool *const wants = request->formats;
    const RulesRequest wanted = rules_request(request->rules);
    Ruleset *const rules = compile_rules(op->c, &wanted, &(CheckOptions){.with_armies = true});
    if (rules == NULL)
        return fail(op, op->c);
    give_misreadings(op, op->c);
    if (!rules->is_scenario && (wants[RAMROD_SVG] || wants[RAMROD_CSV]))
        return refuse(op, "for the quick reference sheet, end the name after -o with .html",
                      "%s holds rules, and only a scenario has %s", request->rules.path,
                      wants[RAMROD_SVG] ? "a map" : "units to list");
    if (request->as_cards &&
        family_of(rules, RR_FAMILY_UNIT)->members.count + family_of(rules, RR_FAMILY_TROOP)->members.count ==
            0)
        return refuse(op, "a scenario has a card for each unit, and rules have one for each troop",
                      "%s has no units and no troops, so there are no cards to print", request->rules.path);
    if (wants[RAMROD_SVG]) {
        const char *const map = map_picture(op->arena, rules, measure);
        if (map == NULL)
            return refuse(
                op, "give it a table, as in: board: 48\" x 36\"",
                "this scenario has no board, and nothing in it has a position, so there is no map to draw");
        give_answer(op, RAMROD_SVG, map);
    }
    if (wants[RAMROD_CSV])
        give_answer(op, RAMROD_CSV, roster_csv(op->arena, rules));
    return wants[RAMROD_HTML] ? give_sheets(op, request, rules, measure) : RAMROD_DONE;
}

static RamrodStatus print(Operation *op, const void *context)
{
    static const RrMeasure measures[] = {[RAMROD_AS_WRITTEN] = RR_MEASURE_AS_WRITTEN,
                                         [RAMROD_INCHES] = RR_MEASURE_INCHES,
                                         [RAMROD_CENTIMETRES] = RR_MEASURE_CENTIMETRES};
    const RamrodPrintRequest *const request = context;
    const bool *const wants = request->formats;
    if (request->rules.path == NULL)
        return refuse(op, NULL, "say which file to print");
    if (wants[RAMROD_TEXT] || wants[RAMROD_JSON] || wants[RAMROD_MARKDOWN])
        return refuse(op, NULL, "print gives HTML, SVG or CSV");
    if ((size_t)request->units >= COUNT_OF(measures))
        return refuse(op, NULL, "lengths can be printed as written, in inches or in centimetres");
    if (request->units != RAMROD_AS_WRITTEN && wants[RAMROD_CSV] && !wants[RAMROD_HTML] && !wants[RAMROD_SVG])
        return refuse(op, NULL, "a .csv file keeps its lengths exactly as they are, so it takes no --units");
    if (request->as_cards && !wants[RAMROD_HTML])
        return refuse(op, "end the name after -o with .html",
                      "cards are a page to print, and not a map or a spreadsheet");
    if (request->as_cards && request->in_full)
        return refuse(op, "leave out --full", "cards have no steps to spell out");
    return give_pages(op, request, measures[request->units]);
}

const RamrodResult *ramrod_print(const RamrodHost *host, const RamrodPrintRequest *request)
{
    return run_operation(host, print, request);
}
