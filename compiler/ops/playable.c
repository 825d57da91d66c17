/* Makes one page that plays a scenario: the blank page of the web build, with the scenario put in. */
#include "check/removal_queries.h"
#include "libraries/json_text.h"
#include "ops/compile.h"
#include "ops/operation.h"
#include "print/sheet/sheet.h"
#include "support/files.h"
#include "support/folders.h"

#include <string.h>

/* compiler/web/tools/build.ts leaves this element empty. */
static const char slot[] = "<script type=\"application/json\" id=\"scenario\">";

/* Only an end tag or the start of a comment can change where the element ends. */
static void add_data(Text *out, const Json *json)
{
    for (const char *text = json_to_text(out->arena, json, JSON_ONE_LINE); *text != '\0'; text++) {
        if (starts_with(text, "</"))
            text_add(out, "<\\");
        else if (starts_with(text, "<!"))
            text_add(out, "\\u003c");
        else
            text_add_bytes(out, text, 1);
    }
}

static RamrodStatus make_playable(Operation *op, const void *context)
{
    const RamrodPlayableRequest *const request = context;
    Compilation *const c = op->c;
    if (request->rules.path == NULL)
        return refuse(op, NULL, "say which scenario to play");
    const RulesRequest wanted = rules_request(request->rules);
    Ruleset *const rules = compile_scenario(c, &wanted);
    if (rules == NULL)
        return fail(op, c);

    const char *const path = request->blank != NULL ? request->blank : installed_blank_page(op->arena);
    if (file_kind(c, path) == FILE_MISSING)
        return refuse(op, "run `make web` in Ramrod's source, and then `make install` if you installed it",
                      "the browser's engine has not been built, and a playable page needs it");
    size_t length = 0;
    const char *const blank = read_source_file(c, path, (Span){0}, &length);
    if (blank == NULL)
        return fail(op, c);
    const char *const opening = strstr(blank, slot);
    if (opening == NULL)
        return refuse(op, "build it again with `make web`", "%s has no place for a scenario", path);

    Json *const scenario = json_new(op->arena, JSON_KIND_OBJECT);
    json_add_text(scenario, "title", rules->title);
    json_add_text(scenario, "rules", flat_text(c, rules->resolved));
    add_removal_queries(c, rules);
    const RrModule *const module = load_rules(c, rules, SHORT_JOB);
    if (module == NULL)
        return fail(op, c);
    json_add_text(scenario, "sheets", shared_sheet_page(op->arena, rules, module));

    const char *const rest = opening + strlen(slot);
    Text page = {.arena = op->arena};
    text_add_bytes(&page, blank, (size_t)(rest - blank));
    add_data(&page, scenario);
    text_add(&page, rest);
    give_answer(op, RAMROD_HTML, text_string(&page));
    return RAMROD_DONE;
}

const RamrodResult *ramrod_playable(const RamrodHost *host, const RamrodPlayableRequest *request)
{
    return run_operation(host, make_playable, request);
}
