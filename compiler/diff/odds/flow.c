/* The arithmetic of flows. Whatever it cannot follow exactly becomes loose, so that no survey is called
 * complete by mistake. */
#include "diff/odds/flow.h"
#include "core/patterns.h"

enum { MOST_CONSTANTS = 64 };

static void add_constant(const Flows *flows, Flow *flow, int64_t constant)
{
    if (flow->constants.count < MOST_CONSTANTS)
        insert_number(flows->scratch, &flow->constants, constant);
    else
        flow->is_loose = true;
}

static void add_stated(const Flows *flows, Flow *flow, const Expr *constant)
{
    RrValue value = constant->constant;
    if (constant->kind != EXPR_CONSTANT || constant->type.kind == RR_TYPE_DICE) {
        flow->is_loose = true;
    } else if (constant->type.kind == RR_TYPE_PATTERN && !is_none(constant)) {
        RrPattern ranges[RR_MOST_RANGES];
        for (int32_t i = rr_split_pattern(value.pattern, ranges); i-- > 0;) {
            add_constant(flows, flow, (int64_t)ranges[i].low - 1);
            add_constant(flows, flow, ranges[i].high);
        }
    } else if (!is_none(constant)) {
        add_constant(flows, flow, value.whole);
    }
}

Flow input_flow(const Flows *flows, Input *input)
{
    Flow flow = {.terms = plain_term(flows->scratch, input)};
    input->is_read = true;
    PUSH(flows->scratch, flow.inputs, input);
    return flow;
}

static Flow number_flow(const Flows *flows, int32_t number)
{
    Flow flow = {0};
    add_constant(flows, &flow, number);
    return flow;
}

Flow constant_flow(const Flows *flows, const Expr *constant)
{
    Flow flow = {0};
    add_stated(flows, &flow, constant);
    return flow;
}

Flow stated_flow(const Flows *flows, const Field *field)
{
    Flow flow = constant_flow(flows, field->initial);
    EACH (const Member, member, field->family->members)
        add_stated(flows, &flow, member->values[field->index]);
    if (field->family->index == RR_FAMILY_UNIT)
        EACH (const Member, troop,
              family_of(flows->versions->of[flows->which].rules, RR_FAMILY_TROOP)->members)
            add_stated(flows, &flow, troop->values[field->index]);
    return flow;
}

static void add_inputs(const Flows *flows, Flow *flow, const InputList *inputs)
{
    EACH (Input, input, *inputs) {
        bool is_known = false;
        EACH (const Input, known, flow->inputs)
            is_known |= known == input;
        if (!is_known)
            PUSH(flows->scratch, flow->inputs, input);
    }
}

Flow either_flow(const Flows *flows, Flow a, Flow b)
{
    Flow flow = {.terms = either_terms(flows->scratch, a.terms, b.terms),
                 .is_loose = a.is_loose || b.is_loose};
    const Flow *both[] = {&a, &b};
    for (size_t i = 0; i < 2; i++) {
        add_inputs(flows, &flow, &both[i]->inputs);
        for (size_t j = 0; j < both[i]->constants.count; j++)
            add_constant(flows, &flow, both[i]->constants.items[j]);
    }
    return flow;
}

static bool is_known(Flow flow)
{
    EACH (const Input, input, flow.inputs)
        if (!is_fixed_input(input))
            return false;
    return !flow.is_loose;
}

Flow loosen_flow(Flow flow)
{
    EACH (Input, input, flow.inputs)
        input->is_open = true;
    flow.is_loose = true;
    return flow;
}

Flow as_cuts(const Flows *flows, Flow end, Cut cut)
{
    Flow cuts = {.inputs = end.inputs, .terms = end.terms, .is_loose = end.is_loose};
    for (size_t i = 0; i < end.constants.count; i++) {
        if (cut & CUT_BELOW)
            add_constant(flows, &cuts, (int64_t)end.constants.items[i] - 1);
        if (cut & CUT_ABOVE)
            add_constant(flows, &cuts, end.constants.items[i]);
    }
    return cuts;
}

/* Each operand is varied in turn, while the other has its stated values. */
static TermList terms_of(const Flows *flows, Flow a, RrOperation operation, Flow b)
{
    Arena *arena = flows->scratch;
    TermList left = calculate_terms(arena, a.terms, operation, b.constants);
    if (operation == RR_DIVIDE || b.terms.count == 0)
        return left;
    TermList right = operation == RR_SUBTRACT
                         ? calculate_terms(arena, b.terms, RR_MULTIPLY, number_flow(flows, -1).constants)
                         : b.terms;
    return either_terms(
        arena, left,
        calculate_terms(arena, right, operation == RR_SUBTRACT ? RR_ADD : operation, a.constants));
}

Flow calculate_flow(const Flows *flows, Flow a, RrOperation operation, Flow b)
{
    Flow flow = {.terms = terms_of(flows, a, operation, b), .is_loose = a.is_loose || b.is_loose};
    add_inputs(flows, &flow, &a.inputs);
    add_inputs(flows, &flow, &b.inputs);
    for (size_t i = 0; i < a.constants.count; i++) {
        for (size_t j = 0; j < b.constants.count; j++) {
            int64_t x = a.constants.items[i];
            int64_t y = b.constants.items[j];
            if (operation == RR_DIVIDE && (y == 0 || x % y != 0))
                flow.is_loose = true;
            if (operation == RR_ADD || operation == RR_SUBTRACT)
                add_constant(flows, &flow, operation == RR_ADD ? x + y : x - y);
            else if (y != 0 || operation == RR_MULTIPLY)
                add_constant(flows, &flow, operation == RR_MULTIPLY ? x * y : x / y);
        }
    }
    return flow.inputs.count > 0 ? loosen_flow(flow) : flow;
}

Flow negated_flow(const Flows *flows, Flow flow)
{
    return calculate_flow(flows, flow, RR_MULTIPLY, number_flow(flows, -1));
}

Flow absolute_flow(const Flows *flows, Flow flow)
{
    return loosen_flow(either_flow(flows, flow, negated_flow(flows, flow)));
}

static Flow hundredfold(const Flows *flows, Flow flow)
{
    return calculate_flow(flows, flow, RR_MULTIPLY, number_flow(flows, 100));
}

Flow percent_flow(const Flows *flows, Flow part, Flow whole)
{
    return loosen_flow(calculate_flow(flows, hundredfold(flows, part), RR_DIVIDE, whole));
}

static void name_member(const Flows *flows, Input *input, const Family *family, int32_t index)
{
    if (index < 0 || (size_t)index >= family->members.count)
        return;
    MemberList *named = &input->named[flows->which];
    EACH (const Member, member, *named)
        if (member == family->members.items[index])
            return;
    PUSH(flows->versions->arena, *named, family->members.items[index]);
}

static void suggest_thresholds(const Flows *flows, Flow flow, Flow other, Cut cut)
{
    note_thresholds(flows->versions->arena, flows->which, flow.terms, as_cuts(flows, other, cut).constants);
}

void compare_share_flow(const Flows *flows, Flow part, Flow percent, Flow whole)
{
    Flow left = hundredfold(flows, part);
    Flow right = calculate_flow(flows, percent, RR_MULTIPLY, whole);
    suggest_thresholds(flows, left, right, CUT_ROUND);
    suggest_thresholds(flows, right, left, CUT_ROUND);
}

Flow limit_flow(const Flows *flows, Flow a, Flow b)
{
    suggest_thresholds(flows, a, b, CUT_ABOVE);
    suggest_thresholds(flows, b, a, CUT_ABOVE);
    return either_flow(flows, a, b);
}

void compare_flow(const Flows *flows, Flow flow, Type type, Flow other, Cut cut)
{
    suggest_thresholds(flows, flow, other, cut);
    Numbers cuts = as_cuts(flows, other, cut).constants;
    EACH (Input, input, flow.inputs) {
        bool is_limit = is_fixed_input(input) && type.kind != RR_TYPE_MEMBER && other.inputs.count > 0;
        if (is_limit || !same_type(input->types[flows->which], type))
            continue;
        input->is_open |= !is_known(other) || (type.kind == RR_TYPE_MEMBER && other.inputs.count > 0);
        input->is_tested_for_sign |= cut == CUT_BELOW && has_number(&other.constants, 0);
        for (size_t i = 0; type.kind == RR_TYPE_MEMBER && i < other.constants.count; i++)
            name_member(flows, input, type.family, other.constants.items[i]);
        for (size_t i = 0; type.kind != RR_TYPE_MEMBER && i < cuts.count; i++)
            insert_number(flows->versions->arena, &input->cuts, cuts.items[i]);
    }
}
