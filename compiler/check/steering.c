/* Finds the choices that a plan can steer, by reading what the rules go on to do to the unit. No rule set has
 * to say which of its options is a march and which a charge. */
#include "check/checker.h"

/* What some statements may do with one unit. */
typedef enum {
    DOES_STEER = 1 << 0, /* Moves it where its owner chooses. */
    DOES_SHIFT = 1 << 1, /* Likewise, but does not let it stay. */
    DOES_DISPLACE = 1 << 2,
    DOES_TARGET = 1 << 3,
    DOES_APPROACH = 1 << 4, /* Displaces it, other than away from something. */
    IS_KNOWN = 1 << 5,
    IS_LEADING = 1 << 6 /* Of a parameter: a caller moves that unit afterwards. */
} Doing;

enum { DOES_MOVE = DOES_STEER | DOES_SHIFT };

typedef struct {
    Arena *arena;
    Table parameters;    /* Doing bits, by Variable. */
    VariableList around; /* The units that the enclosing statements name, outermost first. */
} Survey;

typedef struct {
    Survey *survey;
    const Variable *unit;
    uint32_t doing;
    VariableList retreats; /* The locals that name a point of retreat. */
} Reading;

static uint32_t doing_of(Survey *survey, const StmtList *statements, const Variable *unit);

static bool is_unit(Type type)
{
    return type.kind == RR_TYPE_MEMBER && type.family->index == RR_FAMILY_UNIT;
}

static Variable *variable_in(const Expr *expr)
{
    return expr != NULL && expr->kind == EXPR_VARIABLE && is_unit(expr->type) ? expr->variable : NULL;
}

static Variable *owner_of(const Expr *expr, RrBuiltInField field)
{
    return expr->kind == EXPR_FIELD && expr->field->index == (int32_t)field ? variable_in(expr->owner) : NULL;
}

static uint32_t *notes_on(Survey *survey, const Variable *parameter)
{
    uint32_t *notes = table_get_for(&survey->parameters, parameter);
    if (notes == NULL) {
        notes = NEW(survey->arena, uint32_t);
        table_put_for(survey->arena, &survey->parameters, parameter, notes);
    }
    return notes;
}

/* Whether a condition has the form `spot is not troops.at`. */
static bool bars_staying(const Expr *test, const Variable *unit)
{
    if (test != NULL && test->kind == EXPR_BINARY && test->op == OP_AND)
        return bars_staying(test->binary.left, unit) || bars_staying(test->binary.right, unit);
    const Expr *const same = test != NULL && test->kind == EXPR_NOT ? test->operand : NULL;
    return same != NULL && same->kind == EXPR_BINARY && same->op == OP_EQUAL &&
           (owner_of(same->binary.left, RR_FIELD_AT) == unit ||
            owner_of(same->binary.right, RR_FIELD_AT) == unit);
}

/* Where a statement puts the unit, or NULL. Placing it on another base is a change of formation. */
static Expr *destination_in(const Stmt *stmt, const Variable *unit)
{
    if (stmt->kind == STMT_ASSIGN)
        return owner_of(stmt->target, RR_FIELD_AT) == unit ? stmt->value : NULL;
    if (stmt->kind != STMT_DO || !is_builtin(stmt->value, "place"))
        return NULL;
    Expr *const *const given = stmt->value->items.items;
    return variable_in(given[0]) == unit && given[3]->kind == EXPR_DEFAULT ? given[1] : NULL;
}

static bool is_retreat(const Reading *reading, const Expr *point)
{
    EACH (Variable, local, reading->retreats) {
        if (point->kind == EXPR_VARIABLE && point->variable == local)
            return true;
    }
    return (is_builtin(point, "retreat") || is_builtin(point, "straight_back") ||
            is_builtin(point, "away")) &&
           variable_in(point->items.items[0]) == reading->unit;
}

static void read_statement(void *context, Stmt *stmt)
{
    Reading *const reading = context;
    if (stmt->kind == STMT_LET && !stmt->variable->is_assigned && is_retreat(reading, stmt->value))
        PUSH(reading->survey->arena, reading->retreats, stmt->variable);
    const Expr *const destination = destination_in(stmt, reading->unit);
    if (destination != NULL)
        reading->doing |= is_retreat(reading, destination) ? DOES_DISPLACE : DOES_DISPLACE | DOES_APPROACH;
    const Choice *const choice = stmt->choice;
    if (choice == NULL)
        return;
    if (choice->kind == CHOICE_SET && is_unit(stmt->variable->type))
        reading->doing |= DOES_TARGET;
    if (choice->steering.moves && choice->steering.unit == reading->unit)
        reading->doing |= bars_staying(choice->condition, reading->unit) ? DOES_SHIFT : DOES_STEER;
}

static void read_call(void *context, Expr *call)
{
    Reading *const reading = context;
    if (call->kind != EXPR_CALL)
        return;
    uint32_t ignored = IS_KNOWN | IS_LEADING;
    EACH (Expr, given, call->items)
        ignored |= is_retreat(reading, given) ? DOES_APPROACH : 0;
    for (size_t i = 0; i < call->items.count; i++) {
        if (variable_in(call->items.items[i]) != reading->unit)
            continue;
        const Variable *const parameter = call->procedure->parameters.items[i];
        uint32_t *const notes = notes_on(reading->survey, parameter);
        if ((*notes & IS_KNOWN) == 0)
            *notes |= IS_KNOWN | doing_of(reading->survey, &call->procedure->body, parameter);
        reading->doing |= *notes & ~ignored;
    }
}

static uint32_t doing_of(Survey *survey, const StmtList *statements, const Variable *unit)
{
    Reading reading = {.survey = survey, .unit = unit};
    if (unit != NULL)
        visit_statements(&(Visitor){read_statement, read_call, &reading, false}, statements);
    return reading.doing;
}

/* `is_aimed` says that a target has been chosen already. */
static Deed deed_of(Survey *survey, const StmtList *body, const Variable *unit, bool is_aimed)
{
    const uint32_t doing = doing_of(survey, body, unit) | (is_aimed ? DOES_TARGET : 0);
    const uint32_t effects = statement_effects(body);
    Expr *const destination = body->count > 0 && unit != NULL ? destination_in(body->items[0], unit) : NULL;
    if ((doing & DOES_MOVE) != 0)
        return (Deed){(doing & DOES_STEER) != 0 ? RR_DEED_MOVE : RR_DEED_SHIFT, NULL};
    if (destination != NULL && effects == EFFECT_CHANGES && expr_effects(destination) == 0)
        return (Deed){RR_DEED_GO, destination};
    /* A shot is no charge, though the dice may send the firer back. */
    const bool may_only_recoil =
        (doing & (DOES_TARGET | DOES_APPROACH)) == DOES_TARGET && (effects & EFFECT_ROLLS) != 0;
    if ((doing & DOES_DISPLACE) != 0 && !may_only_recoil)
        return (Deed){(doing & DOES_TARGET) != 0 ? RR_DEED_CHARGE : RR_DEED_DRIFT, NULL};
    if ((doing & DOES_TARGET) != 0 || (effects & EFFECT_ROLLS) != 0)
        return (Deed){RR_DEED_FIGHT, NULL};
    return (Deed){effects != 0 ? RR_DEED_PREPARE : RR_DEED_IDLE, NULL};
}

/* ---- Choices ---- */

/* The unit whose side chooses, or else the nearest that the choice moves, or else the outermost. */
static Variable *acting_unit(Survey *survey, Stmt *stmt)
{
    Variable *const named = owner_of(stmt->choice->side, RR_FIELD_SIDE);
    for (size_t i = survey->around.count; named == NULL && i-- > 0;) {
        if ((doing_of(survey, &(StmtList){&stmt, 1, 1}, survey->around.items[i]) & DOES_DISPLACE) != 0)
            return survey->around.items[i];
    }
    return named != NULL || survey->around.count == 0 ? named : survey->around.items[0];
}

/* An option that bolts from a charge is no part of a plan, so a second unit's are left to the tactics. */
static void mark_options(Survey *survey, Choice *choice, Variable *unit)
{
    bool moves = false;
    bool rushes = false;
    EACH (Option, option, choice->options) {
        option->deed = deed_of(survey, &option->body, unit, false);
        const RrDeed deed = option->deed.kind;
        moves = moves || deed == RR_DEED_MOVE || deed == RR_DEED_SHIFT || deed == RR_DEED_GO;
        rushes = rushes || deed == RR_DEED_CHARGE || deed == RR_DEED_DRIFT;
        choice->steering.moves |= deed == RR_DEED_GO;
    }
    choice->steering.applies =
        moves || (rushes && survey->around.count > 0 && unit == survey->around.items[0]);
}

/* With no tactics to say otherwise, a commander who has a plan does not change his orders at random. */
static void mark_group_orders(Choice *choice)
{
    EACH (Option, option, choice->options) {
        option->deed.kind = statement_effects(&option->body) == 0 ? RR_DEED_ABIDE : RR_DEED_PREPARE;
        choice->steering.applies |= option->deed.kind == RR_DEED_ABIDE;
    }
}

static void mark_members(Survey *survey, Stmt *stmt, Variable *unit)
{
    Steering *const steering = &stmt->choice->steering;
    steering->deed = deed_of(survey, &stmt->body, unit, is_unit(stmt->variable->type));
    if (!is_unit(stmt->variable->type)) {
        steering->applies = steering->moves = steering->deed.kind == RR_DEED_GO;
        return;
    }
    if (steering->deed.kind == RR_DEED_GO)
        steering->deed = (Deed){RR_DEED_CHARGE, NULL};
    const uint32_t doing = doing_of(survey, &stmt->body, stmt->variable);
    const bool carries = (doing & ~(uint32_t)DOES_APPROACH) == DOES_DISPLACE &&
                         statement_effects(&stmt->body) == EFFECT_CHANGES;
    const bool activates = unit == NULL && (doing & DOES_MOVE) != 0;
    if (carries || activates)
        steering->deed = (Deed){carries ? RR_DEED_CARRY : RR_DEED_ACTIVATE, NULL};
    steering->applies = unit != NULL || carries || activates;
}

static void forget_if_read(void *variable, Expr *expr)
{
    if (expr->kind == EXPR_VARIABLE && expr->variable == *(const Variable **)variable)
        *(const Variable **)variable = NULL;
}

/* Whether what was chosen goes into moving the unit. */
static bool moves_by(Survey *survey, const StmtList *sequel, const Variable *chosen, const Variable *unit)
{
    visit_statements(&(Visitor){NULL, forget_if_read, (void *)&chosen, false}, sequel);
    return chosen == NULL && (doing_of(survey, sequel, unit) & (DOES_MOVE | DOES_DISPLACE)) == DOES_DISPLACE;
}

static void mark_choice(Survey *survey, Stmt *stmt, const StmtList *rest)
{
    Choice *const choice = stmt->choice;
    Steering *const steering = &choice->steering;
    const StmtList *const sequel = stmt->node->body != NULL ? &stmt->body : rest;
    const bool names_unit = choice->kind == CHOICE_MOVES || choice->kind == CHOICE_FACINGS;
    Variable *const unit = steering->unit =
        names_unit ? variable_in(choice->source) : acting_unit(survey, stmt);
    switch (choice->kind) {
    case CHOICE_OPTIONS:
        if (unit == NULL && choice->side->kind == EXPR_FIELD &&
            choice->side->field->family->index == RR_FAMILY_GROUP)
            mark_group_orders(choice);
        else
            mark_options(survey, choice, unit);
        break;
    case CHOICE_SET:
        mark_members(survey, stmt, unit);
        break;
    case CHOICE_MOVES:
    case CHOICE_FACINGS:
        steering->applies = true;
        steering->moves = choice->kind == CHOICE_MOVES;
        break;
    case CHOICE_RANGE:
    case CHOICE_AROUND:
        steering->applies = steering->moves =
            stmt->variable->type.kind != RR_TYPE_ANGLE && moves_by(survey, sequel, stmt->variable, unit);
        break;
    case CHOICE_PLACES:
        break;
    }
    steering->applies = steering->applies && !choice->needs_person;
}

static void mark_choices(Survey *survey, const StmtList *statements)
{
    /* The last come first, since what a choice is for may depend on those after it. */
    for (size_t i = statements->count; i-- > 0;) {
        Stmt *const stmt = statements->items[i];
        const size_t outer = survey->around.count;
        if ((stmt->kind == STMT_FOR || stmt->kind == STMT_CHOOSE) && is_unit(stmt->variable->type))
            PUSH(survey->arena, survey->around, stmt->variable);
        mark_choices(survey, &stmt->body);
        survey->around.count = outer;
        mark_choices(survey, &stmt->otherwise);
        EACH (Row, row, stmt->rows)
            mark_choices(survey, &row->body);
        if (stmt->choice == NULL)
            continue;
        EACH (Option, option, stmt->choice->options)
            mark_choices(survey, &option->body);
        mark_choice(survey, stmt, &(StmtList){statements->items + i + 1, statements->count - i - 1, 0});
    }
}

/* ---- Facings that set the course of a move ---- */

/* What runs after some statement: the rest of its block, and then of the blocks round that. */
typedef struct Sequel {
    Survey *survey;
    StmtList rest;
    const struct Sequel *outer;
} Sequel;

static bool is_moved_in(const Sequel *sequel, const Variable *unit)
{
    if (unit == NULL)
        return false;
    for (const Sequel *next = sequel; next != NULL; next = next->outer) {
        if ((doing_of(sequel->survey, &next->rest, unit) & (DOES_MOVE | DOES_DISPLACE)) != 0)
            return true;
    }
    return (*notes_on(sequel->survey, unit) & IS_LEADING) != 0;
}

static void pass_on_leading(void *sequel, Expr *call)
{
    if (call->kind != EXPR_CALL || (call->procedure->effects & EFFECT_CHOOSES) == 0)
        return;
    for (size_t i = 0; i < call->items.count; i++) {
        if (is_moved_in(sequel, variable_in(call->items.items[i])))
            *notes_on(((const Sequel *)sequel)->survey, call->procedure->parameters.items[i]) |= IS_LEADING;
    }
}

static void mark_leading(Survey *survey, const StmtList *statements, const Sequel *outer)
{
    for (size_t i = 0; i < statements->count; i++) {
        const Stmt *const stmt = statements->items[i];
        Sequel sequel = {survey, {statements->items + i + 1, statements->count - i - 1, 0}, outer};
        visit_expression(&(Visitor){NULL, pass_on_leading, &sequel, false}, stmt->value);
        mark_leading(survey, &stmt->body, &sequel);
        mark_leading(survey, &stmt->otherwise, &sequel);
        EACH (Row, row, stmt->rows)
            mark_leading(survey, &row->body, &sequel);
        if (stmt->choice == NULL)
            continue;
        EACH (Option, option, stmt->choice->options)
            mark_leading(survey, &option->body, &sequel);
        if (stmt->choice->kind == CHOICE_FACINGS)
            stmt->choice->steering.leads =
                is_moved_in(&(Sequel){survey, stmt->body, &sequel}, stmt->choice->steering.unit);
    }
}

void find_steering(Arena *arena, Ruleset *rules)
{
    Survey survey = {.arena = arena};
    EACH (Procedure, procedure, rules->procedures) {
        survey.around.count = 0;
        EACH (Variable, parameter, procedure->parameters) {
            if (is_unit(parameter->type))
                PUSH(arena, survey.around, parameter);
        }
        if (procedure->kind != PROCEDURE_EXAMPLE)
            mark_choices(&survey, &procedure->body);
    }
    for (size_t i = rules->procedures.count; i-- > 0;) {
        const Procedure *const procedure = rules->procedures.items[i];
        if (procedure->kind != PROCEDURE_EXAMPLE && (procedure->effects & EFFECT_CHOOSES) != 0)
            mark_leading(&survey, &procedure->body, NULL);
    }
}
