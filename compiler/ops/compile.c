/* The compiler's driver, and the way back from a running module's errors to the text. */
#include "ops/compile.h"

#include "libraries/unicode.h"

#include <string.h>

/* Each stage reports all that it finds, and hands on what it could make of the rest. */
Ruleset *analyse_rules(Compilation *c, const RulesRequest *request, const CheckOptions *options)
{
    begin_activity(c, RR_READING, "", 0);
    const ResolvedRules *resolved = resolve_rules(c, request);
    if (resolved == NULL)
        return NULL;
    stop_if_cancelled(c);
    return check_rules(c, resolved, options);
}

Ruleset *compile_rules(Compilation *c, const RulesRequest *request, const CheckOptions *options)
{
    Ruleset *rules = analyse_rules(c, request, options);
    return rules != NULL && rules->is_sound ? rules : NULL;
}

Ruleset *compile_scenario(Compilation *c, const RulesRequest *request)
{
    Ruleset *rules = compile_rules(c, request, NULL);
    if (rules == NULL || rules->is_scenario)
        return rules;
    Diagnostic *error = report_error(c, rules->resolved->header->span,
                                     "these are rules, and it takes a scenario to play a game");
    add_hint(c, error,
             "a scenario names its rules and places the units; ramrod new scenario NAME starts one");
    return NULL;
}

GeneratedModule generate_c(Compilation *c, const Ruleset *rules)
{
    return emit_module(c, rules, rules->resolved->header->span.source->path);
}

const RrModule *load_rules(Compilation *c, const Ruleset *rules, JobKind job)
{
    GeneratedModule generated = generate_c(c, rules);
    return has_errors(c) ? NULL : load_module(c, generated.source, job);
}

/* Moves on by whole characters, but not past the end of the line. */
static uint32_t skip_characters(const Source *source, uint32_t offset, int32_t count)
{
    for (; count > 0 && offset < source->length && source->text[offset] != '\n'; count--)
        offset += (uint32_t)character_size(source->text + offset);
    return offset;
}

Span site_span(const Ruleset *rules, const RrModule *module, int32_t site)
{
    const RrSite *place = site > 0 ? rr_site(module, site) : NULL;
    if (place == NULL || place->file == NULL || place->line < 1)
        return (Span){0};
    EACH (const SyntaxFile, file, rules->resolved->files) {
        const Source *source = file->source;
        if (strcmp(source->path, place->file) != 0 || (size_t)place->line > source->line_starts.count)
            continue;
        uint32_t start =
            skip_characters(source, source->line_starts.items[place->line - 1], place->column - 1);
        return (Span){source, start, skip_characters(source, start, place->width)};
    }
    return (Span){0};
}

Diagnostic *report_game_error(Compilation *c, const Ruleset *rules, const RrModule *module,
                              const RrError *error)
{
    Diagnostic *diagnostic = report_error(c, site_span(rules, module, error->site), "%s", error->message);
    Span other = site_span(rules, module, error->other_site);
    if (other.source != NULL)
        add_note(c, diagnostic, other, "%s",
                 error->kind == RR_ERROR_CONFLICT ? "this is the other" : "see this too");
    if (error->hint[0] != '\0')
        add_hint(c, diagnostic, "%s", error->hint);
    return diagnostic;
}
