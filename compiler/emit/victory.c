/* The victory lines, and the function that plays a whole game and ends it. */
#include "emit/emitter.h"

bool has_scores(const Ruleset *rules)
{
    EACH (VictoryLine, victory, rules->victory) {
        if (victory->points != NULL)
            return true;
    }
    return false;
}

static void announce(Emitter *e, const VictoryLine *victory, const char *side, const char *points)
{
    Site place = {.kind = RR_SITE_VICTORY, .node = victory->node, .label = victory->label};
    if (victory->points != NULL && parts_of(victory->points->type) > 1)
        place.type = victory->points->type;
    const int32_t site = add_site(e, place);
    line(e, "if (announces) rr_announce(g, %s, %s, %d, %d);", side, points,
         add_effect(e, victory, RR_EFFECT_VICTORY, victory->label), site);
}

static void emit_win(Emitter *e, const VictoryLine *victory, const char *found)
{
    const Expr every_side = {.kind = EXPR_BUILTIN,
                             .type = {.kind = RR_TYPE_SET, .family = family_of(e->rules, RR_FAMILY_SIDE)},
                             .builtin = next_builtin(BUILTIN_VALUE, "sides", NULL)};
    Sweep sweep = {&every_side, victory->condition, victory->each_side, victory->node, false, NULL};
    const char *const side = victory->side == NULL ? open_sweep(e, &sweep) : emit_expr(e, victory->side);
    if (victory->side != NULL)
        open_if(e, emit_expr(e, victory->condition));
    line(e, "%s = rr_with(%s, %s);", found, found, side);
    announce(e, victory, side, "RR_NONE");
    if (victory->side != NULL)
        close_block(e);
    else
        close_sweep(e, &sweep);
}

static void emit_points(Emitter *e, const VictoryLine *victory, const char *side, const char *total)
{
    if (victory->side != NULL)
        open_if(e, code(e, "%s == %s", side, emit_expr(e, victory->side)));
    else
        table_put_for(e->arena, &e->f.variables, victory->each_side, side);
    if (victory->condition != NULL)
        open_if(e, emit_expr(e, victory->condition));
    const char *const points = hold(e, victory->points->type, "points", emit_present(e, victory->points));
    line(e, "%s = rr_add(g, %s, %s, %d);", total, total, points, site_at(e, victory->node));
    announce(e, victory, side, points);
    if (victory->condition != NULL)
        close_block(e);
    if (victory->side != NULL)
        close_block(e);
}

/* The sides that win outright, or one side's points. */
static void emit_lines(Emitter *e, bool scores)
{
    const Type result = scores ? (Type){.kind = RR_TYPE_NUMBER} : (Type){.kind = RR_TYPE_SET};
    begin_function(e, NULL, result);
    line(e, "g->quiet++; (void)announces;");
    const char *const side = scores ? new_local(e, "side", 1, 0) : NULL;
    const char *const answer = declare(e, result, scores ? "total" : "found", scores ? "0" : "RR_EMPTY");
    EACH (VictoryLine, victory, e->rules->victory) {
        if ((victory->points != NULL) != scores)
            continue;
        e->f.origin = victory->node->span;
        line(e, "%s", c_comment(e, victory->label));
        if (scores)
            emit_points(e, victory, side, answer);
        else
            emit_win(e, victory, answer);
    }
    line(e, "g->quiet--;");
    line(e, "return %s;", answer);
    end_helper(e, scores ? code(e, "RrNumber points_of(RR_GAME, RrSide %s, bool announces)", side)
                         : "RrSet winners(RR_GAME, bool announces)");
}

void emit_victory(Emitter *e)
{
    emit_lines(e, false);
    emit_lines(e, true);
    const Ruleset *const rules = e->rules;
    text_format(
        &e->functions,
        "RR_PRIVATE void Score(RR_GAME)\n{\n    rr_add_up_points(g, points_of, false);\n}\n\n"
        "RR_PRIVATE void Play(RR_GAME, const RrValue *unused)\n{\n"
        "    (void)unused;\n    S->core.playing = true;\n    %s(g%s);\n    if (g->waiting)\n        return;\n"
        "    rr_end_game(g, %s);\n}\n\n",
        e->routines[rules->game->index].name, rules->game->needs_end > 0 ? ", 0" : "",
        rules->last_turn == RR_NONE ? "RR_UNFINISHED" : "rr_add_up_points(g, points_of, true)");
}
