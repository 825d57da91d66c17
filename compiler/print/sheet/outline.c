/* Sorts the procedures under the phases of the turn, and leaves out those that only tactics or examples use.
 */
#include "print/english/words.h"
#include "print/sheet/parts.h"

#include <string.h>

typedef struct {
    Printout *printout;
    const Node *phase;
    LIST(Topic *) found;
    bool has_phases;
} PhaseSorting;

static Topic *topic_used(const Printout *printout, const Node *node)
{
    if (node->kind != NODE_CALL && node->kind != NODE_NAME)
        return NULL;
    return table_get(node->kind == NODE_CALL ? &printout->procedures : &printout->values, node->name.key);
}

static bool assign_phase(void *context, const Node *node)
{
    PhaseSorting *const sorting = context;
    Topic *const topic = topic_used(sorting->printout, node);
    if (topic != NULL && topic->phase == NULL) {
        topic->phase = sorting->phase;
        PUSH(sorting->printout->arena, sorting->found, topic);
    }
    return false;
}

/* Breadth first, so that a topic goes to the phase that is the fewest calls away. */
static void assign_callees(PhaseSorting *sorting)
{
    for (size_t i = 0; i < sorting->found.count; i++) {
        sorting->phase = sorting->found.items[i]->phase;
        if (!is_unused(sorting->printout, sorting->found.items[i]->node))
            find_node(sorting->found.items[i]->node, assign_phase, sorting);
    }
    sorting->found.count = 0;
}

static bool assign_within_phase(void *context, const Node *node)
{
    PhaseSorting *const sorting = context;
    if (node->kind == NODE_PHASE) {
        sorting->phase = node;
        sorting->has_phases = true;
        find_node(node->body, assign_phase, sorting);
    }
    return false;
}

static void assign_those_used_by(PhaseSorting *sorting, NodeKind kind)
{
    EACH (const Node, node, sorting->printout->rules->resolved->declarations) {
        sorting->phase = node;
        if (node->kind == kind && !is_unused(sorting->printout, node))
            find_node(node, assign_phase, sorting);
    }
    assign_callees(sorting);
}

static bool has_substance(void *context, const Node *node)
{
    (void)context;
    return is_figure(node) || node->kind == NODE_ROLL || node->kind == NODE_MODIFIER ||
           node->kind == NODE_NEED || node->kind == NODE_OPTION || node->kind == NODE_PHASE;
}

static bool was_amended(const Printout *printout, const Node *declaration)
{
    EACH (const Amendment, amendment, printout->rules->resolved->amendments) {
        if (amendment->declaration == declaration && strcmp(amendment->verb, "adds") != 0)
            return true;
    }
    return false;
}

/* A turn that only calls a procedure leaves the telling to that. */
static void pass_on_turn(Printout *printout, Topic *turn)
{
    const NodeList steps = turn->node->body->items;
    Topic *const only =
        steps.count == 1 && steps.items[0]->kind == NODE_CALL ? topic_used(printout, steps.items[0]) : NULL;
    if (only == NULL || turn->node->prose != NULL)
        return;
    only->phase = only->node;
    only->is_wanted = true;
    turn->is_wanted = false;
}

static bool stands_alone(const Printout *printout, const Topic *topic)
{
    const bool has_turn = printout->turn != NULL;
    const Node *const node = topic->node;
    const NodeKind user = topic->phase == NULL ? NODE_NONE : topic->phase->kind;
    if (user == NODE_TACTICS || user == NODE_PLAN || is_unused(printout, node))
        return false;
    if (node->kind == NODE_SETTING)
        return (user != NODE_NONE && user != NODE_EXAMPLE) ||
               (node->prose != NULL && !printout->rules->is_scenario) || !has_turn;
    if ((node->kind != NODE_PROCEDURE && node->kind != NODE_LET) ||
        find_node(node, has_substance, NULL) != NULL)
        return true;
    /* Where there is no turn to call a procedure, a player does. */
    if (user == NODE_EXAMPLE || user == NODE_NONE)
        return !has_turn || (user == NODE_NONE && node->prose != NULL);
    return printout->in_full || node->prose != NULL || was_amended(printout, node) ||
           (node->kind == NODE_LET && hooks_on(printout, node->name.key).count > 0);
}

void outline_topics(Printout *printout)
{
    static const NodeKind users[] = {NODE_EACH_TURN, NODE_RULE, NODE_SPECIAL, NODE_VICTORY,
                                     NODE_TACTICS,   NODE_PLAN, NODE_EXAMPLE};
    PhaseSorting sorting = {.printout = printout};
    EACH (Topic, topic, printout->topics) {
        /* What holds phases is a part of the turn sequence. */
        sorting.has_phases = false;
        find_node(topic->node, assign_within_phase, &sorting);
        if (sorting.has_phases || topic->node->kind == NODE_EACH_TURN)
            topic->phase = topic->node;
    }
    assign_callees(&sorting);
    for (size_t i = 0; i < COUNT_OF(users); i++)
        assign_those_used_by(&sorting, users[i]);

    EACH (Topic, topic, printout->topics)
        topic->is_wanted = stands_alone(printout, topic);
    if (printout->turn != NULL)
        pass_on_turn(printout, printout->turn);
}
