/* The list of checks, and the notes and wording that they share. docs/warnings.md describes each. */
#include "proofread/proofread.h"

#include "proofread/proofreader.h"

enum { MOST_LISTED = 8 };

Notes *notes_on(Proofreader *p, const void *thing)
{
    Notes *notes = table_get_for(&p->notes, thing);
    if (notes == NULL) {
        notes = NEW(p->arena, Notes);
        table_put_for(p->arena, &p->notes, thing, notes);
    }
    return notes;
}

const char *range_text(Proofreader *p, Type type, int64_t low, int64_t high)
{
    Expr constant = {.kind = EXPR_CONSTANT, .type = type, .constant.whole = (int32_t)low};
    if (low != high) {
        constant.type = (Type){.kind = RR_TYPE_PATTERN, .of = type.kind};
        constant.constant.pattern = (RrPattern){(int32_t)low, (int32_t)high};
    }
    return constant_text(p->arena, p->rules, &constant);
}

const char *values_text(Proofreader *p, Type type, Values values)
{
    if (type.kind != RR_TYPE_MEMBER && type.kind != RR_TYPE_FLAG)
        return range_text(p, type, values.low, values.high);
    Text text = {.arena = p->arena};
    int32_t listed = 0;
    for (int64_t value = values.low; value <= values.high && listed <= MOST_LISTED; value++) {
        if (includes(values, value))
            text_format(&text, "%s%s",
                        listed == 0            ? ""
                        : value == values.high ? " or "
                                               : ", ",
                        listed == MOST_LISTED ? "..." : range_text(p, type, value, value));
        listed += includes(values, value);
    }
    return text_string(&text);
}

static bool is_allowed_by_later_file(const ResolvedRules *resolved, const Diagnostic *warning)
{
    for (size_t i = resolved->files.count;
         i-- > 0 && resolved->files.items[i]->source != warning->span.source;) {
        if (span_allows((Span){.source = resolved->files.items[i]->source}, warning->name))
            return true;
    }
    return false;
}

/* A variant or scenario can cause a warning in rules that its author cannot edit, so it may allow it too. */
static void drop_allowed_warnings(Compilation *c, const ResolvedRules *resolved)
{
    size_t kept = 0;
    EACH (Diagnostic, diagnostic, c->diagnostics) {
        if (diagnostic->severity == SEVERITY_WARNING && is_allowed_by_later_file(resolved, diagnostic))
            c->warning_count--;
        else
            c->diagnostics.items[kept++] = diagnostic;
    }
    c->diagnostics.count = kept;
}

void proofread(Compilation *c, const Ruleset *rules)
{
    Proofreader p = {.c = c, .arena = c->arena, .rules = rules, .no_facts = empty_facts(c->arena)};
    EACH (Node, node, rules->resolved->declarations) {
        if (node->kind == NODE_SETTING)
            table_put(p.arena, &p.settings, node->name.key, node);
        if (node->kind == NODE_TURNS && node->value->kind == NODE_NUMBER)
            p.turns_source = node->span.source;
    }
    check_bands(&p);
    follow_rules(&p);
    check_unit_names(&p);
    check_stated_totals(&p);
    check_plans_can_be_followed(&p);
    check_grants(&p);
    check_unused_names(&p);
    check_outcome_names(&p);
    check_prose_figures(&p);
    check_open_choices(&p);
    check_readings(&p);
    check_kept_dice_wording(&p);
    drop_allowed_warnings(c, rules->resolved);
}

void proofread_choices(Compilation *c, const Ruleset *rules)
{
    check_open_choices(&(Proofreader){.c = c, .arena = c->arena, .rules = rules});
    drop_allowed_warnings(c, rules->resolved);
}
