/* Finds how much a unit can take, by asking the module at each count whether the rules would remove it. */
#include "print/sheet/roster_boxes.h"

#include <stdlib.h>

enum { MOST_BOXES = 120, BOXES_IN_A_BUNCH = 5, SURELY_REMOVED = 3 };

typedef struct {
    const Field *field;
    const Procedure *procedure;
    bool rises;
} Tally;

struct BoxRules {
    Arena *arena;
    const Ruleset *rules;
    Readings *readings;
    const Procedure *procedure; /* The one being searched. */
    LIST(Tally) tallies;
    Table counts; /* By unit: an array by field. */
};

/* The best answer so far. A surer removal beats a sooner one. */
typedef struct {
    int32_t count, sureness;
} Limit;

static void note_tally(void *context, Stmt *stmt)
{
    BoxRules *const box_rules = context;
    if (stmt->kind == STMT_ASSIGN && stmt->target->kind == EXPR_FIELD && stmt->node->kind == NODE_ASSIGN &&
        stmt->node->op != OP_SET)
        PUSH(box_rules->arena, box_rules->tallies,
             ((Tally){stmt->target->field, box_rules->procedure, stmt->node->op == OP_ADD}));
}

BoxRules *find_box_rules(Arena *arena, const Ruleset *rules, Readings *readings)
{
    BoxRules *const box_rules = NEW(arena, BoxRules);
    *box_rules = (BoxRules){.arena = arena, .rules = rules, .readings = readings};
    EACH (const Procedure, procedure, rules->procedures) {
        box_rules->procedure = procedure;
        visit_procedure(&(Visitor){.statement = note_tally, .context = box_rules}, procedure);
    }
    return box_rules;
}

static bool is_tallied(const BoxRules *box_rules, const Field *field, bool rises, const Procedure *procedure)
{
    for (size_t i = 0; i < box_rules->tallies.count; i++) {
        const Tally tally = box_rules->tallies.items[i];
        if (tally.field == field && tally.rises == rises &&
            (procedure == NULL || tally.procedure == procedure))
            return true;
    }
    return false;
}

static void try_steps(const BoxRules *box_rules, const Member *unit, const Field *field, int32_t step,
                      int32_t most, Limit *best)
{
    const int32_t start = unit->values[field->index]->constant.whole;
    EACH (const Procedure, query, box_rules->rules->queries) {
        const int32_t at_start = ask_of_unit(box_rules->readings, query, unit, field, start);
        /* What holds from the start is about this field only if it is tested where the field changes. */
        const bool may_be_about_it = is_tallied(box_rules, field, step > 0, query->original) &&
                                     (step > 0 || at_start == SURELY_REMOVED);
        const int32_t least = may_be_about_it ? 1 : at_start + 1;
        for (int32_t count = 1; count <= most && (count < best->count || best->sureness < 2 * SURELY_REMOVED);
             count++) {
            const int32_t answer = ask_of_unit(box_rules->readings, query, unit, field, start + count * step);
            const int32_t sureness = 2 * answer - (answer == at_start && answer < SURELY_REMOVED);
            if (answer >= least &&
                (sureness > best->sureness || (sureness == best->sureness && count < best->count)))
                *best = (Limit){count, sureness};
        }
    }
}

static int32_t count_boxes(const BoxRules *box_rules, const Member *unit, const Field *field)
{
    const Expr *const stated = unit->values[field->index];
    if (field->lapses || !is_count(field->type) || is_none(stated) ||
        abs(stated->constant.whole) > RR_LARGEST - 2 * MOST_BOXES)
        return 0;
    const int32_t step = parts_of(field->type);
    Limit best = {0};
    if (is_tallied(box_rules, field, false, NULL)) {
        const int32_t start = read_field(box_rules->readings, unit, field, NULL)->value->constant.whole;
        if (start > 0 && start <= MOST_BOXES * step)
            best.count = (start + step - 1) / step;
        try_steps(box_rules, unit, field, -step, best.count > 0 ? best.count : MOST_BOXES, &best);
    }
    if (is_tallied(box_rules, field, true, NULL))
        try_steps(box_rules, unit, field, step, MOST_BOXES, &best);
    return best.count;
}

int32_t box_count(BoxRules *box_rules, const Member *unit, const Field *field)
{
    int32_t *counts = table_get_for(&box_rules->counts, unit);
    if (counts == NULL) {
        counts = NEW_ARRAY(box_rules->arena, int32_t, field->family->fields.count);
        EACH (const Field, each, field->family->fields)
            counts[each->index] = count_boxes(box_rules, unit, each);
        table_put_for(box_rules->arena, &box_rules->counts, unit, counts);
    }
    return counts[field->index];
}

void add_boxes(Text *out, size_t figures, int32_t each)
{
    const int32_t rows = each == 1 ? 1 : (int32_t)figures, length = each == 1 ? (int32_t)figures : each;
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t box = 0; box < length; box++)
            text_format(out, "%s<i></i>%s", box % BOXES_IN_A_BUNCH == 0 ? "<span>" : "",
                        (box + 1) % BOXES_IN_A_BUNCH == 0 || box + 1 == length ? "</span>" : "");
    }
}
