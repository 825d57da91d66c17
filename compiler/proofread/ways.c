/* Whether a plan's places can be reached, judged by the runtime's own routes on a table with no units. */
#include "proofread/proofreader.h"

#include "battlefield/ways.h"
#include "ramrod_inline.h"

#include <string.h>

typedef struct {
    RrFamilyInfo families[RR_BUILT_IN_FAMILIES];
    RrModule module;
    RrCore core;
    RrGame game;
} Ground;

/* Those that nothing can enter. A rule that lets some unit into some terrain may be letting it into any. */
static RrWord impassable_terrains(const Ruleset *rules)
{
    const Family *const terrains = family_of(rules, RR_FAMILY_TERRAIN);
    const Field *const impassable = find_field(terrains, "impassable");
    EACH (Rule, rule, rules->entering->rules) {
        EACH (Node, hook, rule->node->items) {
            if (hook->kind == NODE_ALLOW && strcmp(hook->subject->items.items[0]->name.key, "entering") == 0)
                return 0;
        }
    }
    RrWord closed = 0;
    EACH (Member, terrain, terrains->members)
        closed |=
            (RrWord)(impassable->reader == NULL && terrain->values[impassable->index]->constant.whole != 0)
            << terrain->index;
    return closed;
}

static void release_battlefield(void *battlefield)
{
    rr_battlefield_free(battlefield);
}

static const RrGame *lay_ground(Proofreader *p)
{
    const MemberList *const areas = &family_of(p->rules, RR_FAMILY_AREA)->members;
    const Family *const terrains = family_of(p->rules, RR_FAMILY_TERRAIN);
    RrAreaInfo *const shapes = NEW_ARRAY(p->arena, RrAreaInfo, areas->count + 1);
    RrWord *const laid = NEW_ARRAY(p->arena, RrWord, areas->count / 64 + 1);
    EACH (Member, area, *areas) {
        shapes[area->index] = area->shape;
        if (!area->is_spare)
            rr_words_add(laid, area->index);
    }
    RrTerrainInfo *const kinds = NEW_ARRAY(p->arena, RrTerrainInfo, terrains->members.count + 1);
    EACH (Member, terrain, terrains->members) {
        EACH (Expr, other, terrain->values[find_field(terrains, "cancels")->index]->items)
            kinds[terrain->index].cancels |= is_none(other) ? 0 : (RrWord)1 << other->constant.whole;
    }
    Ground *const ground = NEW(p->arena, Ground);
    ground->families[RR_FAMILY_AREA].count = (int32_t)areas->count;
    ground->module =
        (RrModule){.set_words = 1, .families = ground->families, .areas = shapes, .terrains = kinds};
    ground->core.board = p->rules->board;
    ground->game = (RrGame){.module = &ground->module, .core = &ground->core, .areas = laid};
    ground->game.battlefield = arena_own(p->arena, rr_battlefield_new(&ground->module), release_battlefield);
    return &ground->game;
}

static void check_way(Proofreader *p, const RrGame *ground, RrWord closed, const PlanLine *line)
{
    RrPoint from = line->units.items[0]->values[RR_FIELD_AT]->constant.point;
    EACH (PlanStep, step, line->steps) {
        EACH (PlanGoal, goal, step->goals) {
            /* Units move, and an enemy may be shot at across a river. */
            const RrPoint to = goal->area != NULL       ? rr_area_centre(ground, goal->area->index)
                               : goal->units.count == 0 ? goal->at
                                                        : (RrPoint){RR_NONE, 0};
            const bool is_known = to.x != RR_NONE && rr_on_board(ground, to);
            const bool is_closed = is_known && goal->area == NULL && rr_is_closed_at(ground, closed, to);
            if (is_closed || (is_known && from.x != RR_NONE && !rr_has_way(ground, closed, from, to))) {
                add_hint(p->c, report_warning(p->c, "impossible-plan", goal->node->span, "no way leads here"),
                         is_closed ? "this point is in impassable terrain"
                                   : "impassable terrain cuts it off; is a ford or a bridge missing?");
                return;
            }
            from = is_known ? to : (RrPoint){RR_NONE, 0};
        }
    }
}

/* On a grid, only the terrain at the cells' centres counts, so routes over the bare table would mislead. */
void check_ways(Proofreader *p)
{
    const RrWord closed = impassable_terrains(p->rules);
    if (closed == 0 || p->rules->grid.kind != RR_GRID_NONE)
        return;
    const RrGame *const ground = lay_ground(p);
    EACH (Plan, plan, p->rules->plans) {
        EACH (PlanLine, line, plan->lines) {
            if (line->units.count > 0)
                check_way(p, ground, closed, line);
        }
    }
}
