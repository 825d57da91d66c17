/* Statements in rules with secrets: who is told of each, and which locals hold one.
 * The C for a set of sides is called `unaware` here, and is NULL if everybody knows. */
#include "emit/secrets.h"

typedef struct {
    Emitter *e;
    const char *unaware;
    const Stmt *let;
    SecretLocal *local;
    bool is_found;
} Reading;

const char *either_sides(Emitter *e, const char *a, const char *b)
{
    return a == NULL ? b : b == NULL ? a : code(e, "(%s | %s)", a, b);
}

bool is_block_open(const Emitter *e, const Block *declared)
{
    const Block *block = e->f.block;
    while (block != NULL && block != declared)
        block = block->outer;
    return block != NULL;
}

/* The C for a member, if that can be had here at no cost and with no risk of an error; or NULL. */
static const char *plain_member(Emitter *e, const Expr *expr)
{
    if (expr == NULL || expr->kind == EXPR_CONSTANT)
        return expr != NULL ? constant_code(e, expr) : NULL;
    if (expr->kind == EXPR_VARIABLE) {
        const char *const name = table_get_for(&e->f.variables, expr->variable);
        const Local *const local = name != NULL ? table_get(&e->f.locals_by_name, name) : NULL;
        const bool is_there = local != NULL && (local->declared >= e->f.lines.count ||
                                                is_block_open(e, e->f.lines.items[local->declared]->block));
        return is_there ? name : NULL;
    }
    const bool is_opponent = is_builtin(expr, "opponent");
    if (!is_opponent && (expr->kind != EXPR_FIELD || !is_in_state(expr->field->family)))
        return NULL;
    const Expr *const whose = is_opponent ? expr->items.items[0] : expr->owner;
    const char *const owner = whose == NULL ? "0" : plain_member(e, whose);
    if (owner == NULL)
        return NULL;
    return code(e, "(%s == RR_NONE ? RR_NONE : %s)", owner,
                is_opponent ? code(e, "rr_first(rr_without(S->sides, %s))", owner)
                            : field_place(e, expr->field, owner));
}

/* `question` is "field" or "change". NULL if the owner cannot be named here. */
static const char *unaware_of(Emitter *e, const char *question, const Field *field, const Expr *whose)
{
    const char *const owner = field->family->index == RR_FAMILY_GAME ? "0" : plain_member(e, whose);
    return owner == NULL ? NULL
                         : code(e, "rr_unaware_of_%s(g, %d, %s, %d)", question, field->family->index, owner,
                                field->index);
}

static bool is_unit(Type type)
{
    return type.kind == RR_TYPE_MEMBER && type.family->index == RR_FAMILY_UNIT;
}

const char *unaware_of_unit(Emitter *e, const Expr *expr)
{
    const char *const unit =
        e->secrets->has_hidden_units && expr != NULL && is_unit(expr->type) ? plain_member(e, expr) : NULL;
    return unit != NULL ? code(e, "rr_unaware_of_unit(g, %s)", unit) : NULL;
}

static const char *acting_side(Emitter *e)
{
    EACH (Variable, parameter, e->f.procedure->parameters) {
        const char *const unit = table_get_for(&e->f.variables, parameter);
        if (is_unit(parameter->type))
            return code(e, "(%s == RR_NONE ? RR_NONE : S->unit.side[%s])", unit, unit);
    }
    return "RR_NONE";
}

/* Whoever rolls against a secret, as for hits on a hidden strength, sees the dice as well as its owner. */
static const char *unaware_of_roll(Emitter *e, const Destination *to)
{
    const char *const unaware = unaware_of(e, "change", to->field, to->owner);
    if (unaware == NULL)
        return is_secret_field(to->field) && !to->is_added ? "RR_EVERY_SIDE" : NULL;
    return to->is_added ? code(e, "(%s & rr_all_but(%s))", unaware, acting_side(e)) : unaware;
}

/* ---- Locals ---- */

static SecretLocal *find_local(const Emitter *e, const Variable *variable)
{
    EACH (SecretLocal, local, e->f.secret_locals) {
        if (local->variable == variable && is_block_open(e, local->block))
            return local;
    }
    return NULL;
}

static const char *unaware_of_local(Emitter *e, const SecretLocal *local)
{
    const char *still = NULL;
    for (size_t i = 0; i < local->kept.count; i++)
        still = either_sides(e, still,
                             unaware_of(e, "field", local->kept.items[i].field, local->kept.items[i].owner));
    return still == NULL ? local->unaware : code(e, "(%s & %s)", local->unaware, still);
}

const char *unaware_or_waiting(Emitter *e, const SecretLocal *local)
{
    return either_sides(e, unaware_of_local(e, local), local->waiting);
}

const char *stand_in_value(Emitter *e, const Variable *variable)
{
    const RrPattern range = range_of_variable(e, variable);
    if (is_whole(variable->type))
        return code(e, "%d", range.low == RR_NONE ? 0 : range.low);
    return variable->type.kind == RR_TYPE_SET ? "RR_EMPTY" : code(e, "((%s){0})", c_type(variable->type));
}

static bool may_hold_secret(const Emitter *e, const Variable *variable)
{
    return table_get_for(&e->secrets->may_hold_secret, variable) != NULL;
}

void add_secret_local(Emitter *e, const Variable *variable, const char *unaware)
{
    SecretLocal *const local = NEW(e->arena, SecretLocal);
    *local = (SecretLocal){.variable = variable, .block = e->f.block};
    local->unaware = unaware != NULL ? unaware : declare(e, PLAIN_NUMBER, "unaware", "0");
    if (e->secrets->has_together)
        local->waiting = declare(e, PLAIN_NUMBER, "waiting", "S->secrecy.waiting");
    if (variable->is_assigned)
        local->known = declare(e, variable->type, "known",
                               code(e, "%s == 0 ? %s : %s", unaware_or_waiting(e, local),
                                    (const char *)table_get_for(&e->f.variables, variable),
                                    stand_in_value(e, variable)));
    if (is_whole(variable->type) || variable->type.kind == RR_TYPE_POINT)
        local->guesses = declare(e, PLAIN_NUMBER, "guesses", "S->secrecy.guesses");
    PUSH(e->arena, e->f.secret_locals, local);
}

/* A call that is given a secret is unheard by those who don't know it. */
void note_secret_parameters(Emitter *e)
{
    EACH (Variable, parameter, e->f.procedure->parameters) {
        if (e->secrets != NULL && may_hold_secret(e, parameter))
            add_secret_local(e, parameter, declare(e, PLAIN_NUMBER, "unaware", "S->secrecy.unaware"));
    }
}

static void note_if_known(Emitter *e, const SecretLocal *local)
{
    if (local->known != NULL)
        line(e, "if (%s == 0) %s = %s;", unaware_or_waiting(e, local), local->known,
             (const char *)table_get_for(&e->f.variables, local->variable));
}

static void note_end_of_together(Emitter *e)
{
    EACH (SecretLocal, local, e->f.secret_locals) {
        if (!is_block_open(e, local->block))
            continue;
        line(e, "%s &= rr_unaware_of_writing(g, RR_NONE);", local->waiting);
        note_if_known(e, local);
    }
}

static void note_stores(Emitter *e, const Stmt *stmt)
{
    EACH (SecretLocal, local, e->f.secret_locals) {
        const DestinationList list = destinations_of(e, local->variable);
        for (size_t i = 0; i < list.count; i++) {
            if (list.items[i].store == stmt)
                PUSH(e->arena, local->kept, list.items[i]);
        }
    }
}

/* `search` plays on from a copy whose paused procedures still hold the real values. */
void emit_recalls(Emitter *e)
{
    EACH (SecretLocal, local, e->f.secret_locals) {
        if (local->guesses == NULL || !is_block_open(e, local->block))
            continue;
        const Type type = local->variable->type;
        const char *const name = table_get_for(&e->f.variables, local->variable);
        const RrPattern range =
            local->known != NULL ? (RrPattern){RR_NONE, 0} : range_of_variable(e, local->variable);
        const char *const usual = local->known != NULL ? local->known : stand_in_value(e, local->variable);
        open_if(e, code(e, "rr_must_guess(g, &%s, %s)", local->guesses, unaware_or_waiting(e, local)));
        line(e, "%s = rr_guess_local(g, %s, (RrType)%s, (RrPattern){%s, %d})%s;", name,
             is_whole(type) ? code(e, "rr_as_option(%s)", usual) : usual, type_initialiser(e, type),
             range.low == RR_NONE ? "RR_NONE" : code(e, "%d", range.low), range.high,
             is_whole(type) ? ".x" : "");
        close_block(e);
    }
}

/* ---- Statements ---- */

static const char *unaware_of_cards(Emitter *e, const Expr *call)
{
    const bool is_deal = is_builtin(call, "deal");
    if (!is_deal && !is_builtin(call, "hand") && !is_builtin(call, "held"))
        return NULL;
    const Family *const deck = call->items.items[0]->type.family;
    const char *const holder = plain_member(e, call->items.items[1]);
    if (holder == NULL || !has_flag(deck->node, FLAG_SECRET))
        return NULL;
    return is_deal ? code(e, "rr_all_but(%s)", holder)
                   : code(e, "rr_unaware_of_hand(g, %d, %s)", deck->index, holder);
}

static void read_part(void *context, Expr *part)
{
    Reading *const reading = context;
    Emitter *const e = reading->e;
    const Field *const field = field_read_by(part);
    const SecretLocal *const local = part->variable != NULL ? find_local(e, part->variable) : NULL;
    const char *unaware = unaware_of_cards(e, part);
    if (field != NULL && is_guarded(e, field))
        unaware = unaware_of(e, "field", field, part->kind == EXPR_CALL ? part->items.items[0] : part->owner);
    else if (local != NULL)
        unaware = unaware_of_local(e, local);
    reading->unaware = either_sides(e, reading->unaware, unaware);
}

static const char *unaware_of_value(Emitter *e, Expr *value)
{
    Reading reading = {.e = e};
    visit_carried(value, read_part, &reading);
    return reading.unaware;
}

static const char *unaware_of_let(Emitter *e, const Stmt *let)
{
    const char *unaware = unaware_of_value(e, let->value);
    const DestinationList list = destinations_of(e, let->variable);
    for (size_t i = 0; expr_effects(let->value) != 0 && i < list.count; i++)
        unaware = either_sides(e, unaware, unaware_of_roll(e, &list.items[i]));
    return unaware;
}

static const char *unaware_of_say(Emitter *e, const Stmt *say)
{
    const char *unaware = NULL;
    EACH (Expr, value, say->values) {
        unaware = either_sides(e, unaware, unaware_of_value(e, value));
        unaware =
            either_sides(e, unaware, unaware_of_unit(e, value->kind == EXPR_FIELD ? value->owner : value));
    }
    return unaware;
}

static const char *unaware_of_assignment(Emitter *e, const Stmt *stmt)
{
    const Expr *const target = stmt->target;
    if (target->kind == EXPR_VARIABLE && find_local(e, target->variable) != NULL)
        return unaware_of_value(e, stmt->value);
    if (target->kind != EXPR_FIELD || !is_guarded(e, target->field))
        return expr_effects(stmt->value) != 0 ? unaware_of_value(e, stmt->value) : NULL;
    return expr_effects(stmt->value) == 0
               ? NULL
               : unaware_of_roll(e, &(Destination){target->field, target->owner, stmt, false});
}

/* Dice that are given straight to a procedure that makes a secret of them. */
static const char *unaware_of_action(Emitter *e, Expr *action)
{
    const char *unaware = unaware_of_value(e, action);
    for (size_t i = 0; action->kind == EXPR_CALL && i < action->items.count; i++) {
        const DestinationList list = destinations_of(e, action->procedure->parameters.items[i]);
        for (size_t d = 0; expr_effects(action->items.items[i]) != 0 && d < list.count; d++) {
            Destination to = list.items[d];
            to.owner = argument_for(action, to.owner);
            unaware = either_sides(e, unaware, unaware_of_roll(e, &to));
        }
    }
    return unaware;
}

static const char *unaware_of_statement(Emitter *e, const Stmt *stmt)
{
    return stmt->kind == STMT_LET      ? unaware_of_let(e, stmt)
           : stmt->kind == STMT_SAY    ? unaware_of_say(e, stmt)
           : stmt->kind == STMT_ASSIGN ? unaware_of_assignment(e, stmt)
           : stmt->kind == STMT_DO     ? unaware_of_action(e, stmt->value)
                                       : NULL;
}

const char *begin_unheard(Emitter *e, const char *unaware)
{
    if (unaware == NULL)
        return NULL;
    const char *const outer = declare(e, PLAIN_NUMBER, "unaware before", "S->secrecy.unaware");
    line(e, "S->secrecy.unaware |= %s;", unaware);
    return outer;
}

void end_unheard(Emitter *e, const char *outer)
{
    if (outer != NULL)
        line(e, "S->secrecy.unaware = %s;", outer);
}

static void note_source(void *context, Expr *part)
{
    const Reading *const reading = context;
    const Field *const field = field_read_by(part);
    const SecretLocal *const source = part->variable != NULL ? find_local(reading->e, part->variable) : NULL;
    DestinationList *const kept = &reading->local->kept;
    if (field != NULL && is_guarded(reading->e, field))
        PUSH(reading->e->arena, *kept,
             ((Destination){field, part->kind == EXPR_CALL ? part->items.items[0] : part->owner, NULL,
                            false}));
    for (size_t i = 0; source != NULL && source != reading->local && i < source->kept.count; i++)
        PUSH(reading->e->arena, *kept, source->kept.items[i]);
}

static void note_local_value(Emitter *e, const Stmt *stmt, const char *unaware)
{
    const bool is_assignment = stmt->kind == STMT_ASSIGN && stmt->target->kind == EXPR_VARIABLE;
    if (stmt->kind == STMT_LET && (unaware != NULL || may_hold_secret(e, stmt->variable)))
        add_secret_local(e, stmt->variable, unaware);
    else if (!is_assignment)
        return;
    SecretLocal *const local = find_local(e, is_assignment ? stmt->target->variable : stmt->variable);
    if (local != NULL && expr_effects(stmt->value) == 0)
        visit_carried(stmt->value, note_source, &(Reading){.e = e, .local = local});
    if (local == NULL || !is_assignment)
        return;
    line(e, "%s = %s;", local->unaware, unaware != NULL ? unaware : "0");
    if (local->waiting != NULL)
        line(e, "%s |= S->secrecy.waiting;", local->waiting);
    note_if_known(e, local);
}

static void emit_guarded_statement(Emitter *e, const Stmt *stmt)
{
    const char *unaware = e->f.procedure != NULL ? unaware_of_statement(e, stmt) : NULL;
    if (unaware != NULL)
        unaware = declare(e, PLAIN_NUMBER, "unaware", unaware);
    const char *const outer = begin_unheard(e, unaware);
    emit_statement(e, stmt);
    end_unheard(e, outer);
    note_stores(e, stmt);
    if (stmt->kind == STMT_DO && is_builtin(stmt->value, "end_together"))
        note_end_of_together(e);
    else if (!e->f.is_veiled)
        note_local_value(e, stmt, unaware);
}

static void find_mention(void *context, Expr *expr)
{
    Reading *const reading = context;
    reading->is_found |= expr->variable == reading->let->variable;
}

/* A choice with no block lasts as far as its name is used. */
static size_t last_use(const StmtList *statements, size_t choice)
{
    Reading reading = {.let = statements->items[choice]};
    size_t last = statements->count - 1;
    for (; last > choice; last--) {
        visit_statements(&(Visitor){NULL, find_mention, &reading, false},
                         &(StmtList){statements->items + last, 1, 0});
        if (reading.is_found)
            break;
    }
    return last;
}

bool is_written_choice(const Emitter *e, const Stmt *stmt)
{
    return stmt->kind == STMT_CHOOSE && table_get_for(&e->secrets->is_written, stmt->variable) != NULL;
}

void emit_secret_statements(Emitter *e, const StmtList *statements)
{
    const char *waiting = NULL;
    size_t last = 0;
    for (size_t i = 0; i < statements->count; i++) {
        const Stmt *const stmt = statements->items[i];
        e->f.origin = stmt->node->span;
        if (is_written_choice(e, stmt)) {
            waiting = waiting != NULL ? waiting : declare(e, PLAIN_NUMBER, "waiting", "S->secrecy.waiting");
            const size_t use = last_use(statements, i);
            last = use > last ? use : last;
        }
        emit_guarded_statement(e, stmt);
        if (waiting != NULL && i >= last) {
            line(e, "rr_keep_waiting(g, %s);", waiting);
            waiting = NULL;
        }
    }
}
