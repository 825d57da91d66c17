/* A scenario's sides, groups and units, and where the units stand at the start. */
#include "check/checker.h"
#include "ramrod_battlefield.h"

#include <string.h>

static void declare_units(Checker *k, const Node *node, Member *place)
{
    Family *const units = family_of(k->rules, RR_FAMILY_UNIT);
    const Expr *const written =
        node->value == NULL ? NULL : check_constant(k, node->value, NUMBER_TYPE, true);
    const int32_t count = written == NULL || failed(written) ? 1 : written->constant.whole;
    if (count < 0 || units->members.count + (size_t)count > MAX_MEMBERS) {
        if (count < 0 || !k->has_too_many_units)
            reject(k, written == NULL ? node : node->value, NULL, "a scenario has from 0 to 5,000 units");
        k->has_too_many_units = true;
        return;
    }
    for (int32_t number = 1; number <= count; number++) {
        Name name = node->name;
        if (count > 1) {
            name.text = arena_format(k->arena, "%s %d", name.text, number);
            name.key = name_key(k->arena, name.text);
        }
        add_member(k, units, name, node)->parent = place;
    }
}

static void declare_within(Checker *k, Member *place)
{
    Family *const groups = family_of(k->rules, RR_FAMILY_GROUP);
    EACH (Node, node, place->node->items) {
        if (node->kind == NODE_UNIT) {
            declare_units(k, node, place);
        } else if (node->kind == NODE_GROUP) {
            if (groups->members.count == MAX_MEMBERS)
                reject(k, node, NULL, "a scenario has at most 5,000 groups");
            Member *const group = add_member(k, groups, node->name, node);
            group->parent = place;
            declare_within(k, group);
        }
    }
}

/* Examples of the rules, and odds, need sides where the rules have none of their own. */
static void declare_stand_ins(Checker *k, Family *sides)
{
    static const char *const names[] = {"Blue", "Red"};
    for (size_t i = 0; i < 2; i++) {
        Member *const side = k->stand_ins[i] = NEW(k->arena, Member);
        *side = (Member){.name = plain_name(k, names[i]), .family = sides, .is_spare = true};
        side->index = (int32_t)sides->members.count;
        PUSH(k->arena, sides->members, side);
    }
}

void declare_forces(Checker *k)
{
    Family *const sides = family_of(k->rules, RR_FAMILY_SIDE);
    EACH (Member, side, sides->members)
        declare_within(k, side);
    const bool rules_have_sides =
        sides->members.count > 0 && !has_flag(sides->members.items[0]->node, FLAG_IN_SCENARIO);
    if (sides->members.count == 0 || (k->options->with_examples && !rules_have_sides))
        declare_stand_ins(k, sides);
}

/* ---- Deployment ---- */

bool is_layout_entry(const Checker *k, const Node *entry)
{
    return entry->kind == NODE_FIELD &&
           (strcmp(entry->name.key, "spacing") == 0 || strcmp(entry->name.key, "per_rank") == 0) &&
           find_field(family_of(k->rules, RR_FAMILY_UNIT), entry->name.key) == NULL;
}

static int32_t layout_value(Checker *k, const Node *unit, const char *key, Type type, int32_t otherwise)
{
    EACH (Node, entry, unit->items) {
        if (!is_layout_entry(k, entry) || strcmp(entry->name.key, key) != 0)
            continue;
        const Expr *const value = check_constant(k, entry->value, type, true);
        if (!failed(value) && value->constant.whole > 0)
            return value->constant.whole;
        if (!failed(value))
            reject(k, entry->value, NULL, "this must be more than nothing");
    }
    return otherwise;
}

static RrLength clamped(int64_t length)
{
    return length > RR_LARGEST ? RR_LARGEST : length < -RR_LARGEST ? -RR_LARGEST : (RrLength)length;
}

/* So many hexes to the right and to the rear. A rank keeps to a row or a column, whichever is more across its
 * front. */
static RrPoint place_on_hexes(const RrGrid *grid, RrPoint middle, RrAngle facing, int64_t right, int64_t rear)
{
    const RrPoint centre = rr_snap(grid, middle);
    const int64_t first = rr_cell(grid, 1, 1).x;
    const int64_t pitch = (rr_cell(grid, 101, 1).x - first) / 100 + 1;
    const RrNumber column = (RrNumber)(1 + (centre.x - first + pitch / 2) / pitch);
    const int64_t row = 1 + ((int64_t)centre.y - rr_cell(grid, column, 1).y + grid->cell / 2) / grid->cell;
    const int32_t quarter = (facing + 45) / 90 % 4;
    const int64_t east[] = {right, -rear, -right, rear};
    const int64_t north[] = {-rear, -right, rear, right};
    return rr_cell(grid, clamped(column + east[quarter]), clamped(row + north[quarter]));
}

/* Lays the figures of one line out in ranks, and stands each in the middle of its cell if there is a grid. */
static void form_ranks(Checker *k, Member *const *figures, int32_t count)
{
    const Member *const first = figures[0];
    const RrSize base = first->values[RR_FIELD_BASE]->constant.size;
    const RrAngle facing = first->values[RR_FIELD_FACING]->constant.whole;
    const RrGrid *const grid = &k->rules->grid;
    const RrLength longest = base.width > base.depth ? base.width : base.depth;
    const RrLength usual = grid->kind != RR_GRID_NONE ? grid->cell : clamped((int64_t)longest + RR_INCH);
    const int64_t spacing = layout_value(k, first->node, "spacing", LENGTH_TYPE, usual);
    const int32_t stated = layout_value(k, first->node, "per_rank", NUMBER_TYPE, count);
    const int32_t per_rank = stated < count ? stated : count;
    const Expr *const middle = first->values[RR_FIELD_AT];
    for (int32_t i = 0; i < count && !is_none(middle); i++) {
        const int64_t half_steps = 2 * (i % per_rank) - (per_rank - 1);
        const int64_t across = grid->kind != RR_GRID_NONE ? (i % per_rank - (per_rank - 1) / 2) * spacing
                                                          : half_steps * spacing / 2;
        RrPoint at = rr_offset(middle->constant.point, facing + 90, clamped(across));
        at = rr_offset(at, facing + 180, clamped(i / per_rank * spacing));
        if (grid->kind == RR_GRID_HEXES)
            at = place_on_hexes(grid, middle->constant.point, facing, across / grid->cell,
                                i / per_rank * spacing / grid->cell);
        Expr *const position = figures[i]->values[RR_FIELD_AT] =
            new_expr(k, EXPR_CONSTANT, POINT_TYPE, middle->node);
        position->constant.point = grid->kind == RR_GRID_NONE ? at : rr_snap(grid, at);
    }
}

static void check_position(Checker *k, const Member *unit)
{
    const Expr *const at = unit->values[RR_FIELD_AT];
    if (is_none(at) || carrier_of(k->rules, unit) != NULL)
        return;
    const RrSize base =
        k->rules->grid.kind == RR_GRID_NONE ? unit->values[RR_FIELD_BASE]->constant.size : (RrSize){0};
    if (k->rules->board.width != RR_NONE &&
        !rr_base_on_board(k->rules->board, at->constant.point, unit->values[RR_FIELD_FACING]->constant.whole,
                          base)) {
        Expr *const board = new_expr(k, EXPR_CONSTANT, SIZE_TYPE, at->node);
        board->constant.size = k->rules->board;
        reject(k, at->node,
               arena_format(
                   k->arena,
                   "the table is %s, measured from its south-west corner, and the whole base must be on it",
                   constant_text(k->arena, k->rules, board)),
               "\"%s\" is off the table", unit->name.text);
    }
}

static void check_totals(Checker *k, Member *owner)
{
    for (size_t i = 0; owner->node != NULL && i < owner->node->items.count; i++) {
        const Node *const node = owner->node->items.items[i];
        if (!is_exact_total(node))
            continue;
        Total *const total = NEW(k->arena, Total);
        *total = (Total){node, owner, find_field(family_of(k->rules, RR_FAMILY_UNIT), node->name.key), NULL};
        if (total->field == NULL && strcmp(node->name.key, "units") != 0)
            report_unknown_field(k, family_of(k->rules, RR_FAMILY_UNIT), node->name);
        else if (total->field != NULL && !is_amount(total->field->type))
            reject(k, node, NULL, "\"%s\" cannot be added up", node->name.text);
        else
            total->value =
                check_constant(k, node->value, total->field == NULL ? NUMBER_TYPE : total->field->type, true);
        PUSH(k->arena, k->rules->totals, total);
    }
}

/* Fills in the side and group that a unit or group stands within. */
static void set_side_and_group(Checker *k, Member *member, int32_t side_field)
{
    const Member *side = member->parent;
    if (member->family->index == RR_FAMILY_UNIT && side->family->index == RR_FAMILY_GROUP)
        member->values[RR_FIELD_GROUP] = member_constant(k, side, member->node);
    while (side->parent != NULL)
        side = side->parent;
    member->values[side_field] = member_constant(k, side, member->node);
}

static void settle_base_and_facing(Checker *k, Member *unit)
{
    const Expr *const facing = unit->values[RR_FIELD_FACING];
    if (is_none(facing) || is_none(unit->values[RR_FIELD_BASE]))
        reject(k, is_none(facing) ? facing->node : unit->values[RR_FIELD_BASE]->node, "leave it out",
               "this cannot be none");
    unit->values[RR_FIELD_FACING] =
        new_constant(k, ANGLE_TYPE, (facing->constant.whole % 360 + 360) % 360, facing->node);
    k->rules->has_bases |= unit->values[RR_FIELD_BASE]->constant.size.width != 0;
}

void deploy_forces(Checker *k)
{
    EACH (Member, side, family_of(k->rules, RR_FAMILY_SIDE)->members)
        check_totals(k, side);
    EACH (Member, group, family_of(k->rules, RR_FAMILY_GROUP)->members) {
        set_side_and_group(k, group, SIDE_OF_GROUP);
        check_totals(k, group);
    }
    settle_base_and_facing(k, k->rules->plain_troop);
    EACH (Member, troop, family_of(k->rules, RR_FAMILY_TROOP)->members)
        settle_base_and_facing(k, troop);
    const MemberList *const units = &family_of(k->rules, RR_FAMILY_UNIT)->members;
    EACH (Member, unit, *units) {
        set_side_and_group(k, unit, RR_FIELD_SIDE);
        settle_base_and_facing(k, unit);
    }
    if (k->faults > 0 || k->damage.to_data)
        return;
    for (size_t first = 0, end = 0; first < units->count; first = end) {
        while (end < units->count && units->items[end]->node == units->items[first]->node)
            end++;
        form_ranks(k, units->items + first, (int32_t)(end - first));
        /* One mistake in a line of many figures is one error. */
        const size_t errors = k->c->error_count;
        for (size_t i = first; i < end && k->c->error_count == errors; i++)
            check_position(k, units->items[i]);
    }
    seat_passengers(k);
    k->is_deployed = true;
}
