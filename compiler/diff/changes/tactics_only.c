/* Callers come after their callees, so one pass from the last procedure carries each kind of use down. */
#include "diff/changes/tactics_only.h"

static void note_call(void *used, Expr *expr)
{
    if (expr->kind == EXPR_CALL || expr->kind == EXPR_CAN)
        ((bool *)used)[expr->procedure->index] = true;
}

bool *find_tactics_only(Arena *arena, const Ruleset *rules)
{
    size_t count = rules->procedures.count;
    bool *is_called = NEW_ARRAY(arena, bool, count);
    bool *is_played = NEW_ARRAY(arena, bool, count);
    bool *is_tactics_only = NEW_ARRAY(arena, bool, count);
    const Visitor play = {.expression = note_call, .context = is_played};
    visit_rules(&(Visitor){.expression = note_call, .context = is_called, .with_tactics = true}, rules);
    visit_victory(&play, rules);
    for (size_t i = count; i-- > 0;) {
        const Procedure *procedure = rules->procedures.items[i];
        is_tactics_only[i] = is_called[i] && !is_played[i] && is_named_by_author(procedure);
        if (!is_tactics_only[i])
            visit_procedure(&play, procedure);
    }
    return is_tactics_only;
}
