/* Registers, terms and instructions. Whatever can be worked out now is never written. */
#include "specialise/specialiser.h"

enum { MOST_INSTRUCTIONS = 40000, DEEPEST = 200 };

Register fresh_register(Specialiser *s, Holding holds, int32_t start)
{
    PUSH(s->arena, s->program->registers, ((RegisterInfo){holds, start}));
    return (Register)s->program->registers.count - 1;
}

Register constant_register(Specialiser *s, int32_t value)
{
    for (size_t i = 0; i < s->constants.count; i++)
        if (fixed_value(s, s->constants.items[i]) == value)
            return s->constants.items[i];
    const Register made = fresh_register(s, HOLDS_CONSTANT, value);
    PUSH(s->arena, s->constants, made);
    return made;
}

bool is_fixed(const Specialiser *s, Register at)
{
    return s->program->registers.items[at].holds == HOLDS_CONSTANT;
}

int32_t fixed_value(const Specialiser *s, Register at)
{
    return s->program->registers.items[at].start;
}

Instruction *put_instruction(Specialiser *s, Instruction instruction)
{
    Instruction *const made = NEW(s->arena, Instruction);
    *made = instruction;
    PUSH(s->arena, *s->code, made);
    s->size += 1 + instruction.operands.count / 16;
    s->is_too_large |= s->size > MOST_INSTRUCTIONS;
    return made;
}

/* ---- Calculations ---- */

/* REGISTER_UNWANTED unless the answer is one of the operands, or a flag. */
static Register plain_answer(Calculation calculation, Register a, Register b, Register c)
{
    const Register neutral = calculation == CALC_AND ? REGISTER_YES : REGISTER_NO;
    if (calculation == CALC_SELECT && (a == REGISTER_NO || a == REGISTER_YES || b == c))
        return a == REGISTER_NO ? c : b;
    if (calculation == CALC_SELECT && b == REGISTER_YES && c == REGISTER_NO)
        return a;
    if ((calculation == CALC_AND || calculation == CALC_OR || calculation == CALC_ADD) &&
        (a == neutral || b == neutral))
        return a == neutral ? b : a;
    if ((calculation == CALC_AND || calculation == CALC_OR) && (a == !neutral || b == !neutral))
        return !neutral;
    if ((calculation == CALC_SCALE_DOWN || calculation == CALC_SCALE_UP) && b == REGISTER_YES &&
        c == REGISTER_YES)
        return a;
    return calculation == CALC_SUBTRACT && b == REGISTER_NO ? a : REGISTER_UNWANTED;
}

Register put_three(Specialiser *s, Calculation calculation, Register a, Register b, Register c)
{
    const Register plain = plain_answer(calculation, a, b, c);
    if (plain != REGISTER_UNWANTED)
        return plain;
    if (is_fixed(s, a) && is_fixed(s, b) && is_fixed(s, c)) {
        int32_t value = 0;
        if (!calculate_value(calculation, fixed_value(s, a), fixed_value(s, b), fixed_value(s, c), &value))
            put_requirement(s, REGISTER_NO);
        return constant_register(s, value);
    }
    const Register to = fresh_register(s, HOLDS_TEMPORARY, 0);
    put_instruction(s, (Instruction){DO_CALCULATE, calculation, .to = to, .a = a, .b = b, .c = c});
    return to;
}

Register put_two(Specialiser *s, Calculation calculation, Register a, Register b)
{
    return put_three(s, calculation, a, b, REGISTER_NO);
}

Register put_not(Specialiser *s, Register flag)
{
    return put_two(s, CALC_NOT, flag, REGISTER_NO);
}

Register put_is(Specialiser *s, Register at, int32_t value)
{
    return put_two(s, CALC_EQUAL, at, constant_register(s, value));
}

static bool may_be_listed(const Specialiser *s, Term pattern)
{
    return s->rules->has_listed_patterns &&
           (!is_fixed(s, pattern.parts[1]) || fixed_value(s, pattern.parts[1]) == RR_NONE);
}

Term require_range(Specialiser *s, Term pattern)
{
    if (may_be_listed(s, pattern))
        put_requirement(s, put_not(s, put_is(s, pattern.parts[1], RR_NONE)));
    return pattern;
}

Register put_fits(Specialiser *s, Register value, Term pattern)
{
    if (may_be_listed(s, pattern))
        return put_three(s, CALC_FITS, value, pattern.parts[0], pattern.parts[1]);
    const Register is_under = put_two(s, CALC_LESS, value, pattern.parts[0]);
    const Register is_outside = put_two(s, CALC_OR, is_under, put_two(s, CALC_LESS, pattern.parts[1], value));
    return put_not(s, put_two(s, CALC_OR, is_outside, put_is(s, pattern.parts[0], RR_NONE)));
}

Register put_reading(Specialiser *s, Register at)
{
    return put_two(s, CALC_COPY, at, REGISTER_NO);
}

void put_copy(Specialiser *s, Register to, Register from)
{
    put_instruction(s, (Instruction){DO_CALCULATE, CALC_COPY, .to = to, .a = from});
}

void put_addition(Specialiser *s, Register to, Register amount)
{
    if (amount != REGISTER_NO)
        put_instruction(s, (Instruction){DO_ADD_TO, .to = to, .a = amount});
}

void put_requirement(Specialiser *s, Register flag)
{
    if (flag != REGISTER_YES)
        put_instruction(s, (Instruction){DO_REQUIRE, .a = flag});
}

Term put_unknown(Specialiser *s, Type type)
{
    put_requirement(s, REGISTER_NO);
    return absent_term(s, type);
}

/* ---- Branches and blocks ---- */

void begin_aside(Specialiser *s, Aside *aside)
{
    *aside = (Aside){.outer = s->code, .held = s->held.count};
    s->code = &aside->code;
    s->is_too_large |= ++s->depth > DEEPEST;
}

Code end_aside(Specialiser *s, Aside *aside)
{
    s->code = aside->outer;
    s->held.count = aside->held;
    s->depth--;
    return aside->code;
}

void put_code(Specialiser *s, Code code)
{
    EACH (Instruction, it, code)
        PUSH(s->arena, *s->code, it);
}

static bool is_worth_remembering(const Code *code)
{
    EACH (const Instruction, it, *code) {
        if (it->kind == DO_THROW || it->kind == DO_PICK || it->kind == DO_WHILE || it->kind == DO_BLOCK ||
            is_worth_remembering(&it->body) || is_worth_remembering(&it->otherwise))
            return true;
    }
    return false;
}

void put_block(Specialiser *s, Code code)
{
    if (is_worth_remembering(&code) && (code.count > 1 || code.items[0]->kind != DO_BLOCK))
        put_instruction(s, (Instruction){DO_BLOCK, .body = code, .is_memorable = true});
    else
        put_code(s, code);
}

void put_if(Specialiser *s, Register condition, Code then, Code otherwise)
{
    if (is_fixed(s, condition))
        put_code(s, condition == REGISTER_YES ? then : otherwise);
    else if (then.count + otherwise.count > 0)
        put_instruction(s, (Instruction){DO_IF, .a = condition, .body = then, .otherwise = otherwise});
}

static bool is_harmless(const Specialiser *s, const Code *code)
{
    EACH (const Instruction, it, *code) {
        if (it->kind != DO_CALCULATE || can_fail(it->calculation) ||
            s->program->registers.items[it->to].holds != HOLDS_TEMPORARY)
            return false;
    }
    return true;
}

static Register *registers_of(Term *term)
{
    return term->members != NULL ? term->members : term->parts;
}

static Term blank_term(Specialiser *s, Type type)
{
    return (Term){.members =
                      type.kind == RR_TYPE_SET ? NEW_ARRAY(s->arena, Register, width_of(type) + 1) : NULL};
}

Term put_either(Specialiser *s, Register condition, Type type, Code codes[2], const Term terms[2])
{
    const bool can_do_both = is_harmless(s, &codes[0]) && is_harmless(s, &codes[1]);
    Term merged = blank_term(s, type), first = terms[0], second = terms[1];
    Code *const outer = s->code;
    if (can_do_both)
        put_code(s, codes[0]), put_code(s, codes[1]);
    for (size_t i = 0; i < width_of(type); i++) {
        const Register values[2] = {registers_of(&first)[i], registers_of(&second)[i]};
        if (can_do_both || values[0] == values[1]) {
            registers_of(&merged)[i] = put_three(s, CALC_SELECT, condition, values[0], values[1]);
            continue;
        }
        registers_of(&merged)[i] = fresh_register(s, HOLDS_VARIABLE, 0);
        for (size_t branch = 0; branch < 2; branch++) {
            s->code = &codes[branch];
            put_copy(s, registers_of(&merged)[i], values[branch]);
        }
        s->code = outer;
    }
    if (!can_do_both)
        put_if(s, condition, codes[0], codes[1]);
    return merged;
}

/* ---- Terms ---- */

size_t family_size(const Family *family)
{
    return family->index == RR_FAMILY_GAME ? 1 : family->members.count + (size_t)family->spares;
}

size_t width_of(Type type)
{
    if (type.kind == RR_TYPE_SET)
        return family_size(type.family);
    return type.kind == RR_TYPE_DICE ? 4 : type.kind == RR_TYPE_NOTHING || is_whole(type) ? 1 : 2;
}

Term whole_term(Register at)
{
    return (Term){.parts = {at}};
}

Term constant_term(Specialiser *s, Type type, RrValue value)
{
    const int32_t parts[] = {value.dice.count, value.dice.die, value.dice.scale, value.dice.bonus};
    Term term = blank_term(s, type);
    for (size_t i = 0; type.kind != RR_TYPE_SET && i < width_of(type); i++)
        term.parts[i] = constant_register(s, parts[i]);
    return term;
}

Term absent_term(Specialiser *s, Type type)
{
    return constant_term(s, type, (RrValue){.dice = {type.kind == RR_TYPE_FLAG ? 0 : RR_NONE, 0, 0, 0}});
}

Term variable_term(Specialiser *s, Type type, Term start)
{
    Term variable = blank_term(s, type);
    variable.is_variable = true;
    for (size_t i = 0; i < width_of(type); i++)
        registers_of(&variable)[i] = fresh_register(s, HOLDS_VARIABLE, 0);
    assign_term(s, type, variable, start);
    return variable;
}

Term read_term(Specialiser *s, Type type, Term term)
{
    if (!term.is_variable)
        return term;
    Term copy = blank_term(s, type);
    for (size_t i = 0; i < width_of(type); i++)
        registers_of(&copy)[i] = put_reading(s, registers_of(&term)[i]);
    return copy;
}

void assign_term(Specialiser *s, Type type, Term variable, Term value)
{
    for (size_t i = 0; i < width_of(type); i++)
        put_copy(s, registers_of(&variable)[i], registers_of(&value)[i]);
}
