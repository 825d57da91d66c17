/* The checker's passes, in order. */
#include "check/checker.h"
#include "support/assets.h"

#include <string.h>

/* Fresh units for `odds`, beyond one for each unit parameter: their fields may name others. */
enum { EXTRA_SPARES = 2 };

static void declare_built_in_procedures(Checker *k)
{
    Ruleset *const rules = k->rules;
    const char *const text = asset_text("compiler/check/assets/built-in.rules");
    const SyntaxFile *const file =
        parse_file(k->c, source_from_bytes(k->c, "(built in)", text, strlen(text)));
    Procedure **const roles[] = {&rules->entering, &rules->halting, &rules->passing,
                                 &rules->stepping, &rules->sharing, &rules->stacking,
                                 &rules->removal,  &rules->game,    &rules->turn};
    for (size_t i = 0; i < file->declarations.count; i++) {
        const Node *const node = file->declarations.items[i];
        if (roles[i] == &rules->stacking && rules->grid.stacking == 0)
            continue;
        if (*roles[i] == NULL) {
            Draft *const draft = new_draft(
                k, node->kind == NODE_EACH_TURN ? PROCEDURE_TURN : PROCEDURE_BUILT_IN, node->name, node);
            draft->is_built_in = true;
            *roles[i] = &draft->procedure;
        }
        if (roles[i] != &rules->removal && roles[i] != &rules->game && roles[i] != &rules->turn)
            PUSH(k->arena, rules->movement, *roles[i]);
        /* An author's procedure of the same name hides it. */
        if (table_get(&k->procedures, node->name.key) == NULL)
            table_put(k->arena, &k->procedures, node->name.key, *roles[i]);
    }
}

static VictoryLine *check_victory_line(Checker *k, const Node *node)
{
    VictoryLine *const line = NEW(k->arena, VictoryLine);
    line->node = node;
    line->label = node->name.text != NULL ? node->name.text : span_text(k->arena, node->span);
    const Type side = built_in_type(k, RR_FAMILY_SIDE);
    open_scope(k);
    if (node->subject == NULL)
        line->each_side = declare_variable(k, plain_name(k, "side"), side, node);
    else
        line->side = check_constant(k, node->subject, side, true);
    if (line->side != NULL && is_none(line->side))
        reject(k, node->subject, "name a side, or write \"each side\"", "this cannot be none");
    line->condition = check_pure(k, node->condition, FLAG_TYPE, "a victory line");
    if (node->kind == NODE_SCORES) {
        Expr *const points = check_value(k, node->value, DECIMAL_TYPE);
        line->points = require_pure(k, is_count(points->type) ? points : convert(k, points, NUMBER_TYPE),
                                    "a victory line");
    }
    close_scope(k);
    return line;
}

void require_victory(Checker *k, const Node *use)
{
    if (k->victory_progress == BEING_CHECKED)
        reject(k, use, "write out the condition that you mean",
               "the victory lines cannot depend on their own answer");
    if (k->victory_progress != UNCHECKED)
        return;
    const Frame outer = k->frame;
    k->frame = (Frame){0};
    k->victory_progress = BEING_CHECKED;
    EACH (Node, node, k->rules->resolved->declarations) {
        for (size_t i = 0; node->kind == NODE_VICTORY && i < node->items.count; i++)
            PUSH(k->arena, k->rules->victory, check_victory_line(k, node->items.items[i]));
    }
    const Type finest = score_type(k->rules);
    EACH (VictoryLine, line, k->rules->victory) {
        if (line->points != NULL)
            line->points = convert(k, line->points, finest);
    }
    k->victory_progress = CHECKED;
    k->frame = outer;
}

static void check_settings_and_tactics(Checker *k)
{
    k->frame.is_constant = true;
    EACH (Setting, setting, k->all_settings)
        check_setting(k, setting, setting->node, NO_TYPE);
    k->frame.is_constant = false;
    EACH (Tactics, tactics, k->rules->tactics) {
        const Node *const base = tactics->node->subject;
        if (base != NULL && base_tactics(k, tactics) == NULL) {
            Suggestion suggestion = {.wanted = base->name.text};
            EACH (Tactics, other, k->rules->tactics)
                suggestion_consider(&suggestion, other->name.text, other->name.span);
            add_suggestion(
                k->c, report_missing(k, base->span, "there are no tactics called \"%s\"", base->name.text),
                &suggestion);
        }
    }
}

static void check_procedures(Checker *k)
{
    int32_t most_units = 0;
    for (size_t i = 0; i < k->drafts.count; i++) {
        Procedure *const procedure = &k->drafts.items[i]->procedure;
        require_procedure(k, procedure, procedure->node);
        int32_t units = 0;
        EACH (Variable, parameter, procedure->parameters)
            units += is_a(k, parameter->type, RR_FAMILY_UNIT);
        most_units = units > most_units ? units : most_units;
    }
    reserve_spares(family_of(k->rules, RR_FAMILY_UNIT), most_units + EXTRA_SPARES);
    EACH (Procedure, asked, k->rules->movement) {
        if (asked->effects != 0)
            reject(k, asked->rules.items[0]->node, "roll for difficult ground in the procedure that moves",
                   "rules on \"%s\" cannot roll dice or change anything", asked->name.text);
    }
    if (k->rules->stepping->rules.count > 0 && k->rules->grid.kind == RR_GRID_NONE)
        reject_without_grid(k, k->rules->stepping->rules.items[0]->node,
                            "declare one, or use \"entering\" and \"halting\"",
                            "\"stepping\" is from one cell to the next, and there is no grid");
}

static bool check_data(Checker *k)
{
    declare_things(k);
    declare_extras(k);
    check_table_and_grid(k);
    declare_cells(k);
    declare_forces(k);
    declare_fields(k);
    check_secret_declarations(k);
    declare_heights(k);
    if (!give_values(k))
        return false;
    check_terrain_heights(k);
    EACH (Member, area, family_of(k->rules, RR_FAMILY_AREA)->members)
        check_area_shape(k, area);
    /* The messages about deployment need this before all the lengths have been seen. */
    k->rules->is_metric = k->metric_lengths > 0;
    deploy_forces(k);
    check_offers(k);
    return true;
}

static void check_behaviour(Checker *k)
{
    declare_built_in_procedures(k);
    index_hooks(k);
    check_settings_and_tactics(k);
    check_procedures(k);
    check_starting_stacks(k);
    require_victory(k, k->rules->resolved->header);
    check_plans(k);
    check_limits(k);
    report_unused_hooks(k);
    k->rules->is_metric = k->metric_lengths > 0;
    check_odds_queries(k);
    check_examples(k);
    list_cells(k);
}

static void consider_local(void *suggestion, Stmt *stmt)
{
    if (stmt->kind == STMT_LET && stmt->variable->node != NULL)
        suggestion_consider(suggestion, stmt->variable->name.text, stmt->variable->name.span);
}

/* `result loses` for `result losses` is sound where it stands, and goes wrong only where the result is used.
 */
static void explain_lone_outcomes(Checker *k)
{
    EACH (Procedure, procedure, k->rules->procedures) {
        if (procedure->outcomes.count != 1 || ((Draft *)procedure)->failed ||
            is_damaged(k, procedure->node) || !always_ends(own_body(procedure)))
            continue;
        const Name word = procedure->outcomes.items[0]->name;
        Suggestion suggestion = {.wanted = word.text};
        visit_procedure(&(Visitor){consider_local, NULL, &suggestion, false}, procedure);
        if (names_a_value(k, procedure->outcomes.items[0]->node))
            add_hint(k->c,
                     report_fault(k, word.span, "this makes \"%s\" the only outcome of \"%s\"", word.text,
                                  procedure->name.text),
                     "for the value of that name, write (%s) in parentheses", word.text);
        else if (suggestion.best != NULL)
            add_suggestion(
                k->c,
                report_fault(k, word.span,
                             "no value here is called \"%s\", so this makes it the only outcome of \"%s\"",
                             word.text, procedure->name.text),
                &suggestion);
    }
}

static Checker *check_once(Compilation *c, const ResolvedRules *resolved, const CheckOptions *options,
                           NamePrecedence precedence)
{
    Ruleset *const rules = NEW(c->arena, Ruleset);
    *rules = (Ruleset){.resolved = resolved,
                       .title = resolved->header->name.text,
                       .is_scenario = resolved->is_scenario,
                       .board = {RR_NONE, 0},
                       .bare_board = {RR_NONE, 0},
                       .last_turn = RR_NONE,
                       .cells = NEW(c->arena, Family)};
    *rules->cells = (Family){.name = {.text = "cell", .key = "cell"}, .kind = FAMILY_CELLS, .index = RR_NONE};
    Checker *const k = NEW(c->arena, Checker);
    *k = (Checker){.c = c, .arena = c->arena, .rules = rules, .options = options, .precedence = precedence};
    survey_damage(k);
    if (check_data(k))
        check_behaviour(k);
    return k;
}

/* Of the ways to read names that a scenario shares with its rules, the first with the fewest errors counts.
 */
static Checker *check_best_reading(Compilation *c, const ResolvedRules *resolved, const CheckOptions *options)
{
    const FaultMark start = mark_faults(&(Checker){.c = c});
    Checker *k = check_once(c, resolved, options, NAMES_AS_WRITTEN);
    NamePrecedence best = NAMES_AS_WRITTEN;
    size_t fewest = c->error_count;
    while (fewest > start.errors && k->precedence != BUILT_INS_FIRST &&
           (k->clashes.count > 0 || k->fields_hide_built_ins)) {
        take_back_faults(k, start);
        k = check_once(c, resolved, options, k->clashes.count > 0 ? RULES_NAMES_FIRST : BUILT_INS_FIRST);
        best = c->error_count < fewest ? k->precedence : best;
        fewest = c->error_count < fewest ? c->error_count : fewest;
    }
    if (k->precedence == best)
        return k;
    take_back_faults(k, start);
    return check_once(c, resolved, options, best);
}

Ruleset *check_rules(Compilation *c, const ResolvedRules *resolved, const CheckOptions *options)
{
    static const CheckOptions usual = {0};
    const size_t earlier_errors = c->error_count;
    Checker *const k = check_best_reading(c, resolved, options != NULL ? options : &usual);
    Ruleset *const rules = k->rules;
    rules->is_sound = !has_errors(c);
    if (rules->is_sound) {
        warn_of_clashes(k);
        analyse_use(rules);
        find_secrets(rules);
        warn_about_the_table(k);
        if (rules->plans.count > 0)
            find_steering(c->arena, rules);
    } else if (c->error_count > earlier_errors) {
        explain_lone_outcomes(k);
        explain_removals(c, resolved);
    }
    return rules;
}
