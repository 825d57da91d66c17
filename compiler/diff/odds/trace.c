/* Runs through a procedure once with flows for values, taking every branch and going into every call. */
#include "diff/odds/tracer.h"

#include "model/modifiers.h"

enum { MOST_VISITS = 200000, DEEPEST_PATH = 3 };

static void trace_block(Tracer *tracer, const StmtList *statements);

static void bind(Tracer *tracer, const Variable *variable, Flow flow)
{
    if (variable != NULL)
        PUSH(tracer->flows.scratch, tracer->bindings, ((Binding){variable, flow}));
}

static Flow *bound_flow(const Tracer *tracer, const Variable *variable)
{
    for (size_t i = tracer->bindings.count; i-- > 0;)
        if (tracer->bindings.items[i].variable == variable)
            return &tracer->bindings.items[i].flow;
    return NULL;
}

void note_caveat(const Tracer *tracer, const char *reason)
{
    if (tracer->usage->caveat == NULL)
        tracer->usage->caveat = reason;
}

static void note_rule(const Tracer *tracer, RuleList *rules, const Rule *rule)
{
    EACH (const Rule, known, *rules)
        if (known == rule)
            return;
    PUSH(tracer->flows.versions->arena, *rules, rule);
}

/* ---- Fields ---- */

/* The inputs that a field stands for, where its owner is an input or the game. */
static InputList field_inputs(Tracer *tracer, const Expr *expr)
{
    const Flows *flows = &tracer->flows;
    InputList inputs = {0};
    if (expr->owner == NULL) {
        PUSH(flows->scratch, inputs,
             field_input(flows->versions, tracer->usage, flows->which, NULL, expr->field));
        return inputs;
    }
    Flow owner = trace_expression(tracer, expr->owner);
    bool is_stray = owner.is_loose || owner.constants.count > 0;
    EACH (Input, input, owner.inputs) {
        if (input->types[flows->which].family != expr->field->family || depth_of(input) >= DEEPEST_PATH)
            is_stray = true;
        else
            PUSH(flows->scratch, inputs,
                 field_input(flows->versions, tracer->usage, flows->which, input, expr->field));
    }
    if (is_stray)
        note_caveat(tracer, arena_format(flows->versions->arena, "it concerns a %s that it is not given",
                                         expr->field->family->name.text));
    return inputs;
}

static TermList stored_terms(const Tracer *tracer, Input *input)
{
    for (size_t i = tracer->stores.count; i-- > 0;)
        if (tracer->stores.items[i].input == input)
            return tracer->stores.items[i].terms;
    return plain_term(tracer->flows.scratch, input);
}

static Flow trace_field(Tracer *tracer, const Expr *expr)
{
    const Flows *flows = &tracer->flows;
    const Field *field = expr->field;
    if (field->family->kind == FAMILY_CELLS)
        note_caveat(tracer, "the fields of cells were tried only as they start");
    if (!has_fields_in_play(field->family)) {
        loosen_flow(trace_expression(tracer, expr->owner));
        return stated_flow(flows, field);
    }
    bool has_owners = expr->type.kind == RR_TYPE_MEMBER && has_fields_in_play(expr->type.family);
    Flow flow = has_owners ? (Flow){0} : stated_flow(flows, field);
    InputList inputs = field_inputs(tracer, expr);
    flow.is_loose |= inputs.count == 0;
    EACH (Input, input, inputs) {
        flow = either_flow(flows, flow, input_flow(flows, input));
        flow.terms = either_terms(flows->scratch, flow.terms, stored_terms(tracer, input));
        EACH (const Input, sum, tracer->sums)
            input->is_counted_up |= sum == input;
    }
    if (field->family->index == RR_FAMILY_UNIT && field->index == RR_FIELD_SIDE)
        tracer->usage->uses_sides = true;
    if (field->family->index == RR_FAMILY_UNIT && field->index == RR_FIELD_AT)
        tracer->usage->uses_table = true;
    return flow;
}

/* To give a field a level does not alter what it started as. */
static Flow trace_starting(Tracer *tracer, const Expr *expr)
{
    note_caveat(tracer, "it looks at what a unit started with");
    Flow flow = loosen_flow(trace_field(tracer, expr));
    flow.terms = (TermList){0};
    return flow;
}

static void trace_assignment(Tracer *tracer, const Stmt *stmt)
{
    const Expr *target = stmt->target;
    const Expr *value = stmt->value;
    if (target->kind == EXPR_VARIABLE) {
        Flow flow = loosen_flow(trace_expression(tracer, value));
        Flow *bound = bound_flow(tracer, target->variable);
        if (bound != NULL)
            *bound = either_flow(&tracer->flows, loosen_flow(*bound), flow);
        return;
    }
    /* To add to a field is not to look at it. */
    bool is_sum = value->kind == EXPR_BINARY && value->binary.left == target;
    Flow given = loosen_flow(trace_expression(tracer, is_sum ? value->binary.right : value));
    InputList inputs = field_inputs(tracer, target);
    EACH (Input, input, inputs) {
        input->is_written = true;
        Flow before = {.terms = stored_terms(tracer, input)};
        Flow after =
            is_sum ? calculate_flow(&tracer->flows, before, value->op == OP_ADD ? RR_ADD : RR_SUBTRACT, given)
                   : given;
        PUSH(tracer->flows.scratch, tracer->stores,
             ((Store){input, either_terms(tracer->flows.scratch, before.terms, after.terms)}));
        if (is_sum)
            PUSH(tracer->flows.scratch, tracer->sums, input);
    }
    tracer->usage->uses_table |= target->type.kind == RR_TYPE_POINT;
}

/* ---- Calls ---- */

static Flow trace_body(Tracer *tracer, const Procedure *procedure)
{
    Flow outer = tracer->result;
    tracer->result = (Flow){0};
    trace_block(tracer, &procedure->body);
    Flow result = tracer->result;
    tracer->result = outer;
    return result;
}

static Flow trace_call(Tracer *tracer, const Expr *call)
{
    const VariableList *parameters = &call->procedure->parameters;
    Flow *arguments = NEW_ARRAY(tracer->flows.scratch, Flow, parameters->count + 1);
    for (size_t i = 0; i < call->items.count; i++)
        arguments[i] = trace_expression(tracer, call->items.items[i]);
    size_t outer = tracer->bindings.count;
    for (size_t i = 0; i < parameters->count; i++) {
        bool is_given = i < call->items.count && call->items.items[i]->kind != EXPR_DEFAULT;
        bind(tracer, parameters->items[i],
             is_given ? arguments[i] : trace_expression(tracer, parameters->items[i]->initial));
    }
    Flow result = LOOSE;
    if (call->kind == EXPR_CAN) {
        StmtList needs = {.items = own_body(call->procedure)->items, .count = call->procedure->needs_end};
        trace_block(tracer, &needs);
    } else {
        result = trace_body(tracer, call->procedure);
    }
    tracer->bindings.count = outer;
    return result;
}

Flow trace_unasked(Tracer *tracer, const Procedure *procedure, Flow first, Flow rest)
{
    size_t outer = tracer->bindings.count;
    for (size_t i = 0; i < procedure->parameters.count; i++)
        bind(tracer, procedure->parameters.items[i], i == 0 ? first : rest);
    Flow result = trace_body(tracer, procedure);
    tracer->bindings.count = outer;
    return result;
}

/* ---- Expressions ---- */

/* To compare units, or to gather them in a set, is to ask which is which. */
static void note_identity(const Tracer *tracer, Type type, Flow flow)
{
    if (type.family == NULL || type.family->index != RR_FAMILY_UNIT)
        return;
    note_caveat(tracer, "it asks which unit is which");
    EACH (Input, input, flow.inputs)
        input->is_identified = true;
}

static Flow trace_comparison(Tracer *tracer, const Expr *expr, Cut left, Cut right)
{
    Flow a = trace_expression(tracer, expr->binary.left);
    Flow b = trace_expression(tracer, expr->binary.right);
    note_identity(tracer, expr->binary.left->type, a);
    note_identity(tracer, expr->binary.right->type, b);
    compare_flow(&tracer->flows, a, expr->binary.left->type, b, left);
    compare_flow(&tracer->flows, b, expr->binary.right->type, a, right);
    return LOOSE;
}

static Flow trace_binary(Tracer *tracer, const Expr *expr)
{
    if (expr->op == OP_LESS || expr->op == OP_GREATER_EQUAL)
        return trace_comparison(tracer, expr, CUT_BELOW, CUT_ABOVE);
    if (expr->op == OP_LESS_EQUAL || expr->op == OP_GREATER)
        return trace_comparison(tracer, expr, CUT_ABOVE, CUT_BELOW);
    if (is_comparison(expr->op))
        return trace_comparison(tracer, expr, CUT_ROUND, CUT_ROUND);
    Flow left = trace_expression(tracer, expr->binary.left);
    Flow right = trace_expression(tracer, expr->binary.right);
    if (expr->type.kind == RR_TYPE_FLAG || expr->type.kind == RR_TYPE_SET)
        return loosen_flow(either_flow(&tracer->flows, left, right));
    return calculate_flow(&tracer->flows, left, expr->op == OP_ADD ? RR_ADD : RR_SUBTRACT, right);
}

static Flow trace_share(Tracer *tracer, const Expr *expr)
{
    Flow part = trace_expression(tracer, expr->share.part);
    Flow percent = trace_expression(tracer, expr->share.percent);
    compare_share_flow(&tracer->flows, part, percent, trace_expression(tracer, expr->share.whole));
    return LOOSE;
}

static Flow trace_scale(Tracer *tracer, const Expr *expr)
{
    Flow flow = trace_expression(tracer, expr->scale.value);
    if (expr->scale.factor != NULL)
        flow =
            calculate_flow(&tracer->flows, flow, RR_MULTIPLY, trace_expression(tracer, expr->scale.factor));
    if (expr->scale.divisor != NULL)
        flow = calculate_flow(&tracer->flows, flow, RR_DIVIDE, trace_expression(tracer, expr->scale.divisor));
    return flow;
}

static Flow trace_range(Tracer *tracer, const Expr *expr)
{
    const Flows *flows = &tracer->flows;
    Flow low = expr->range.low != NULL ? trace_expression(tracer, expr->range.low) : (Flow){0};
    Flow high = expr->range.high != NULL ? trace_expression(tracer, expr->range.high) : (Flow){0};
    return either_flow(flows, as_cuts(flows, low, expr->exclusive ? CUT_ABOVE : CUT_BELOW), high);
}

/* `against` is what the value is held against, or NULL. */
static Flow trace_test(Tracer *tracer, const Expr *expr, const Expr *value, const Expr *against)
{
    const Flows *flows = &tracer->flows;
    Flow subject = trace_expression(tracer, value);
    Flow other = against != NULL ? trace_expression(tracer, against) : (Flow){0};
    if (against != NULL)
        compare_flow(flows, subject, value->type, other, CUT_ABOVE);
    EACH (Input, input, other.inputs)
        input->is_open |= input->kind != INPUT_FIELD;
    EACH (Input, input, subject.inputs) {
        input->is_tested_for_none |=
            expr->kind == EXPR_IS_NONE && same_type(input->types[flows->which], value->type);
        if (expr->kind == EXPR_HAS && is_built_in_family(input->types[flows->which], RR_FAMILY_UNIT))
            note_rule(tracer, &input->tested[flows->which], expr->rule);
    }
    if (expr->kind == EXPR_HAS && expr->rule->is_gained)
        note_caveat(tracer, arena_format(flows->versions->arena, "a unit can gain \"%s\" in play",
                                         expr->rule->name.text));
    return LOOSE;
}

/* A set's flow is that of its members, as far as they are known. */
static Flow trace_operands(Tracer *tracer, const Expr *expr)
{
    Flow flow = LOOSE;
    for (size_t i = 0; i < EXPR_OPERANDS; i++) {
        if (expr->operands[i] != NULL)
            flow = either_flow(&tracer->flows, flow, trace_expression(tracer, expr->operands[i]));
        if (i == 0 && expr->kind == EXPR_QUERY)
            bind(tracer, expr->variable, flow);
    }
    EACH (const Expr, item, expr->items)
        flow = either_flow(&tracer->flows, flow, trace_expression(tracer, item));
    loosen_flow(flow);
    if (expr->kind == EXPR_SET || expr->kind == EXPR_CONTAINS)
        note_identity(tracer, expr->kind == EXPR_SET ? expr->type : expr->contains.member->type, flow);
    return expr->type.family != NULL && (expr->kind == EXPR_SET || expr->kind == EXPR_QUERY) ? flow : LOOSE;
}

Flow trace_expression(Tracer *tracer, const Expr *expr)
{
    tracer->usage->is_too_long |= ++tracer->visits > MOST_VISITS;
    if (expr == NULL || tracer->usage->is_too_long)
        return LOOSE;
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return constant_flow(&tracer->flows, expr);
    case EXPR_VARIABLE: {
        const Flow *bound = bound_flow(tracer, expr->variable);
        Flow flow = bound != NULL ? *bound : LOOSE;
        EACH (Input, input, flow.inputs)
            input->is_read = true;
        return expr->variable->is_assigned ? loosen_flow(flow) : flow;
    }
    case EXPR_FIELD:
        return trace_field(tracer, expr);
    case EXPR_STARTING:
        return trace_starting(tracer, expr);
    case EXPR_NEGATE:
        return negated_flow(&tracer->flows, trace_expression(tracer, expr->operand));
    case EXPR_COMPARE_SHARE:
        return trace_share(tracer, expr);
    case EXPR_BINARY:
        return trace_binary(tracer, expr);
    case EXPR_SCALE:
        return trace_scale(tracer, expr);
    case EXPR_CONDITIONAL: {
        trace_expression(tracer, expr->conditional.condition);
        Flow first = trace_expression(tracer, expr->conditional.then);
        return either_flow(&tracer->flows, first, trace_expression(tracer, expr->conditional.otherwise));
    }
    case EXPR_WITH:
        bind(tracer, expr->variable, trace_expression(tracer, expr->with.value));
        return trace_expression(tracer, expr->with.body);
    case EXPR_RANGE:
        return trace_range(tracer, expr);
    case EXPR_MATCHES:
        return trace_test(tracer, expr, expr->matches.value, expr->matches.pattern);
    case EXPR_IS_TROOP:
        return trace_test(tracer, expr, expr->is_troop.troop, expr->is_troop.ancestor);
    case EXPR_IS_NONE:
    case EXPR_HAS:
        return trace_test(tracer, expr, expr->operand, NULL);
    case EXPR_CALL:
    case EXPR_CAN:
        return trace_call(tracer, expr);
    case EXPR_BUILTIN:
        return trace_builtin(tracer, expr);
    case EXPR_ERROR:
    case EXPR_NOT:
    case EXPR_PAIR:
    case EXPR_PART:
    case EXPR_EFFECT:
    case EXPR_SET:
    case EXPR_CONTAINS:
    case EXPR_QUERY:
    case EXPR_DICE:
    case EXPR_NATURAL:
    case EXPR_TALLY:
    case EXPR_DEFAULT:
        break;
    }
    return trace_operands(tracer, expr);
}

/* ---- Statements ---- */

static Flow trace_modifier(Tracer *tracer, const Modifier *modifier, Type type, Flow flow)
{
    const Flows *flows = &tracer->flows;
    trace_expression(tracer, modifier->condition);
    Flow amount = trace_expression(tracer, modifier->amount);
    const ModifierStage stage = modifier_stage(modifier->operation);
    if (stage == MODIFIER_ADDS || stage == MODIFIER_SCALES)
        return either_flow(flows, flow, calculate_flow(flows, flow, modifier->operation, amount));
    if (stage == MODIFIER_REROLLS)
        return loosen_flow(either_flow(flows, flow, amount));
    if (type.kind == RR_TYPE_PATTERN && modifier->amount->type.kind == RR_TYPE_NUMBER)
        amount = as_cuts(flows, amount, CUT_ROUND);
    return stage == MODIFIER_SETS ? either_flow(flows, flow, amount) : limit_flow(flows, flow, amount);
}

static Flow trace_modifiers(Tracer *tracer, const ModifierList *modifiers, Type type, Flow flow)
{
    EACH_MODIFIER_IN_ORDER (modifier, *modifiers)
        flow = trace_modifier(tracer, modifier, type, flow);
    return flow;
}

static void trace_let(Tracer *tracer, const Stmt *stmt)
{
    Type type = stmt->variable->type;
    Flow flow = trace_expression(tracer, stmt->value);
    loosen_flow(trace_modifiers(tracer, &stmt->size_modifiers, type, LOOSE));
    loosen_flow(trace_modifiers(tracer, &stmt->score_modifiers, type, LOOSE));
    flow = trace_modifiers(tracer, &stmt->modifiers, type, flow);
    bind(tracer, stmt->variable, stmt->variable->is_roll ? loosen_flow(flow) : flow);
}

static void trace_choice(Tracer *tracer, const Choice *choice)
{
    note_caveat(tracer, "the players' choices were left to the first tactics");
    trace_expression(tracer, choice->side);
    loosen_flow(trace_expression(tracer, choice->source));
    loosen_flow(trace_expression(tracer, choice->limit));
    trace_expression(tracer, choice->condition);
    tracer->usage->uses_table |=
        choice->kind != CHOICE_OPTIONS && choice->kind != CHOICE_SET && choice->kind != CHOICE_RANGE;
    EACH (const Option, option, choice->options) {
        trace_expression(tracer, option->condition);
        trace_block(tracer, &option->body);
    }
}

static void trace_gain(Tracer *tracer, const Stmt *stmt)
{
    Flow unit = trace_expression(tracer, stmt->value);
    EACH (Input, input, unit.inputs)
        if (is_built_in_family(input->types[tracer->flows.which], RR_FAMILY_UNIT))
            note_rule(tracer, &input->gained[tracer->flows.which], stmt->rule);
    if (unit.is_loose)
        note_caveat(tracer, "it concerns a unit that it is not given");
}

static void trace_statement(Tracer *tracer, const Stmt *stmt)
{
    Flow value = LOOSE;
    if (stmt->kind == STMT_LET)
        trace_let(tracer, stmt);
    else if (stmt->kind == STMT_ASSIGN)
        trace_assignment(tracer, stmt);
    else if (stmt->kind == STMT_GAIN)
        trace_gain(tracer, stmt);
    else if (stmt->value != NULL)
        value = trace_expression(tracer, stmt->value);

    if (stmt->kind == STMT_RESULT)
        tracer->result = either_flow(&tracer->flows, tracer->result, value);
    if (stmt->kind == STMT_FOR || stmt->kind == STMT_CHOOSE)
        bind(tracer, stmt->variable, loosen_flow(value));
    for (size_t i = 0; stmt->kind == STMT_FOR && i < stmt->values.count; i++)
        trace_expression(tracer, stmt->values.items[i]);
    trace_expression(tracer, stmt->condition);
    if (stmt->choice != NULL)
        trace_choice(tracer, stmt->choice);
    EACH (const Row, row, stmt->rows) {
        trace_expression(tracer, row->test);
        trace_block(tracer, &row->body);
    }
    size_t sums = tracer->sums.count;
    trace_block(tracer, &stmt->body);
    /* The next round of a loop reads what this one has added up. */
    if ((stmt->kind == STMT_FOR || stmt->kind == STMT_WHILE) && tracer->sums.count > sums) {
        trace_expression(tracer, stmt->value);
        trace_block(tracer, &stmt->body);
    }
    if (stmt->kind == STMT_BODY)
        bind(tracer, stmt->variable, tracer->result);
    trace_block(tracer, &stmt->otherwise);
}

static void trace_block(Tracer *tracer, const StmtList *statements)
{
    EACH (const Stmt, stmt, *statements)
        if (!tracer->usage->is_too_long)
            trace_statement(tracer, stmt);
}

/* ---- The procedure itself ---- */

/* The default is tried on a usage of its own, which is thrown away. */
static bool needs_table(const Tracer *tracer, size_t parameter)
{
    const Procedure *procedure = tracer->usage->procedures[tracer->flows.which];
    InputUsage scratch = {.procedures = {tracer->usage->procedures[OLD], tracer->usage->procedures[NEWER]}};
    Tracer trial = {.flows = tracer->flows, .rules = tracer->rules, .usage = &scratch};
    trace_expression(&trial, procedure->parameters.items[parameter]->initial);
    return scratch.uses_table || scratch.uses_sides || scratch.is_too_long;
}

void trace_procedure(const Versions *versions, InputUsage *usage, VersionIndex which)
{
    Arena *const scratch = arena_new(versions->arena);
    Tracer tracer = {.flows = {scratch, versions, which}, .rules = versions->of[which].rules, .usage = usage};
    const Procedure *procedure = usage->procedures[which];
    for (size_t i = 0; i < procedure->parameters.count; i++) {
        const Variable *parameter = procedure->parameters.items[i];
        Input *input = parameter_input(versions, usage, which, i);
        bool has_default = parameter->initial != NULL && !needs_table(&tracer, i);
        input->has_default = has_default && (which == OLD || input->paths[OLD] == NULL || input->has_default);
        Flow flow = {.terms = plain_term(scratch, input)};
        PUSH(scratch, flow.inputs, input);
        if (has_default && !is_unit_parameter(input))
            flow = either_flow(&tracer.flows, flow, trace_expression(&tracer, parameter->initial));
        bind(&tracer, parameter, flow);
    }
    loosen_flow(trace_body(&tracer, procedure));
    arena_free(scratch);
}
