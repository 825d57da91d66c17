/* Dice, and members at random. Each is a point at which the module may pause. */
#include "model/dice.h"
#include "emit/emitter.h"

#include <string.h>

/* The locals that gather what the rules ask about a named roll's faces. */
typedef struct {
    const char *natural, *faces, *successes;
    const char *tallies[RR_MAX_TALLIES];
} Facts;

void declare_facts(Emitter *e, const Variable *roll)
{
    Facts *const facts = NEW(e->arena, Facts);
    if (roll->wants_natural)
        facts->natural = declare(e, PLAIN_NUMBER, code(e, "natural %s", roll->name.text), "0");
    if (roll->wants_every_face)
        facts->faces =
            declare_raw(e, "RrFaces", code(e, "faces of %s", roll->name.text), RR_MAX_TALLIES, "{{0}}");
    if (roll->wants_successes)
        facts->successes =
            declare_raw(e, "RrFaces", code(e, "successes of %s", roll->name.text), RR_MAX_TALLIES, "{{0}}");
    for (size_t i = 0; !roll->wants_every_face && i < roll->tallies.count; i++)
        facts->tallies[i] = declare(e, PLAIN_NUMBER, code(e, "tally of %s", roll->name.text), "0");
    table_put_for(e->arena, &e->f.facts, roll, facts);
}

const char *emit_fact(Emitter *e, const Expr *fact)
{
    const Variable *const roll = fact->variable;
    const Facts *const facts = table_get_for(&e->f.facts, roll);
    if (fact->kind == EXPR_NATURAL)
        return facts->natural;
    if (roll->wants_every_face)
        return code(e, "rr_count_faces(%s, %s)", fact->of_successes ? facts->successes : facts->faces,
                    emit_expr(e, fact->operand));
    size_t place = 0;
    while (memcmp(&roll->tallies.items[place], &fact->operand->constant.pattern, sizeof(RrPattern)) != 0)
        place++;
    return facts->tallies[place];
}

/* A handful, as C. */
typedef struct {
    const Expr *dice;
    const Stmt *roll; /* The let that it belongs to, or NULL. */
    const char *count, *die, *kept, *needs, *adjustment;
    int32_t site;
} Handful;

static bool has_dice_modifiers(const Stmt *roll)
{
    EACH (Modifier, modifier, roll->modifiers) {
        if (is_reroll(modifier))
            return true;
    }
    return false;
}

static void emit_dice_operation(Emitter *e, const Modifier *modifier, int32_t site)
{
    const RrOperation operation = modifier->operation;
    const Expr *const amount = modifier->amount;
    if (operation == RR_REROLL)
        line(e, "rr_reroll(g, %s, %d);", emit_expr(e, amount), site);
    else if (operation == RR_REROLL_FAILURES || operation == RR_REROLL_SUCCESSES)
        line(e, "rr_reroll_%s(g, %d);", operation == RR_REROLL_FAILURES ? "failures" : "successes", site);
    else if (operation == RR_NATURAL_SUCCEEDS || operation == RR_NATURAL_FAILS)
        line(e, "rr_settle_naturals(g, %s, %s, %d);", operation == RR_NATURAL_SUCCEEDS ? "true" : "false",
             emit_expr(e, amount), site);
    else if (operation == RR_EXPLODE)
        line(e, "rr_explode(g, %s, %d, %d);",
             amount != NULL ? emit_expr(e, amount) : "(RrPattern){RR_DEFAULT, 0}", modifier->times, site);
    else if (operation == RR_STEP_DIE)
        line(e, "rr_step_die(g, %s, %d);", emit_present(e, amount), site);
    else
        line(e, "rr_reroll_some(g, %s, %s, %d);", operation == RR_REROLL_SOME_SUCCESSES ? "true" : "false",
             emit_present(e, amount), site);
}

static void emit_dice_modifiers(Emitter *e, const Stmt *roll)
{
    EACH (Modifier, modifier, roll->modifiers) {
        if (!is_reroll(modifier))
            continue;
        /* A pattern of symbols is told in the die's own words. */
        Type told = modifier->amount != NULL ? modifier->amount->type : (Type){0};
        if (told.kind == RR_TYPE_PATTERN && roll->variable->face.kind == RR_TYPE_MEMBER)
            told = roll->variable->face;
        open_modifier(e, modifier);
        emit_dice_operation(e, modifier, modifier_site(e, modifier, roll->label, told));
        close_modifier(e, modifier);
    }
}

static void ask_about_faces(Emitter *e, const Variable *roll, const Die *die)
{
    if (roll->wants_natural)
        line(e, "g->request.dice.wants_natural = true;");
    if (roll->wants_every_face)
        line(e, "rr_tally_every_face(g, %d);", roll->most_sides);
    for (size_t i = 0; !roll->wants_every_face && i < roll->tallies.count; i++) {
        const RrPattern faces = tallied_faces(roll, die, i);
        line(e, "rr_tally(g, (RrPattern){%d, %s});", faces.low,
             rr_is_listed(faces) ? "RR_NONE" : code(e, "%d", faces.high));
    }
}

static void gather_facts(Emitter *e, const Variable *roll, const char *natural, int32_t site)
{
    const Facts *const facts = table_get_for(&e->f.facts, roll);
    if (roll->wants_natural)
        line(e, "%s = rr_add(g, %s, %s, %d);", facts->natural, facts->natural, natural, site);
    if (roll->wants_every_face)
        line(e, "rr_add_faces(&%s, &g->thrown, %d);", facts->faces, roll->most_sides);
    for (size_t i = 0; !roll->wants_every_face && i < roll->tallies.count; i++)
        line(e, "%s += g->thrown.tallies[%zu];", facts->tallies[i], i);
}

static const char *await_total(Emitter *e, const char *throwing)
{
    const char *const total = declare(e, PLAIN_NUMBER, "thrown", throwing);
    add_pause(e, PAUSE_FOR_ANSWER, next_point(e), total, code(e, "%s = g->thrown.total", total));
    return total;
}

/* A total or a count, with nothing else to know. */
static const char *throw_plainly(Emitter *e, const Handful *handful)
{
    if (handful->needs != NULL)
        return await_total(e, code(e, "rr_roll_each(g, %s, %s, %s, %s, %d)", handful->count, handful->die,
                                   handful->needs, handful->adjustment, handful->site));
    const char *const total =
        await_total(e, code(e, "rr_roll(g, %s, %s, %d)", handful->count, handful->die, handful->site));
    if (handful->roll != NULL)
        gather_facts(e, handful->roll->variable, total, handful->site);
    return total;
}

static const char *throw_handful(Emitter *e, const Handful *handful)
{
    const Stmt *const roll = handful->roll;
    const bool looks_at_faces =
        roll != NULL &&
        (has_dice_modifiers(roll) || has_no_total(handful->dice) || roll->variable->wants_every_face ||
         roll->variable->tallies.count > 0 || (roll->variable->wants_natural && handful->needs != NULL));
    if (!looks_at_faces && handful->kept == NULL)
        return throw_plainly(e, handful);
    line(e, "rr_pick_up(g, %s, %s);", handful->count, handful->die);
    if (handful->kept != NULL)
        line(e, "rr_keep(g, %s, %s);",
             handful->dice->keep == RR_KEEP_HIGHEST ? "RR_KEEP_HIGHEST" : "RR_KEEP_LOWEST", handful->kept);
    if (handful->needs != NULL)
        line(e, "rr_count_each(g, %s, %s);", handful->needs, handful->adjustment);
    if (has_no_total(handful->dice))
        line(e, "g->request.dice.has_no_total = true;");
    if (roll != NULL) {
        emit_dice_modifiers(e, roll);
        ask_about_faces(e, roll->variable, handful->dice->die);
    }
    const char *const succeeding = roll != NULL && roll->variable->wants_successes
                                       ? declare(e, PLAIN_NUMBER, "succeeding", "rr_succeeding_faces(g)")
                                       : NULL;
    line(e, "rr_throw(g, %d);", handful->site);
    add_pause(e, PAUSE_FOR_ANSWER, next_point(e), NULL, NULL);
    if (roll != NULL)
        gather_facts(e, roll->variable, "g->thrown.natural", handful->site);
    if (succeeding != NULL)
        line(e, "rr_add_successes(&%s, &g->thrown, %d, %s);",
             ((const Facts *)table_get_for(&e->f.facts, roll->variable))->successes,
             roll->variable->most_sides, succeeding);
    return declare(e, PLAIN_NUMBER, "thrown", "g->thrown.total");
}

/* The size or score of a pool, with the modifiers of its roll. */
static const char *emit_pool_part(Emitter *e, const Stmt *roll, const char *part, Type type,
                                  const char *value)
{
    const ModifierList *const modifiers = roll == NULL                  ? NULL
                                          : type.kind == RR_TYPE_NUMBER ? &roll->size_modifiers
                                                                        : &roll->score_modifiers;
    if (modifiers == NULL || modifiers->count == 0)
        return value;
    const char *const local = declare(e, type, part, value);
    apply_modifiers(e, roll, modifiers, part, local, type);
    return local;
}

static const char *emit_die(Emitter *e, const Expr *dice, int32_t site)
{
    if (dice->die != NULL)
        return code(e, "%d", -dice->die->index - 1);
    const char *const sides = emit_present(e, dice->dice.sides);
    return dice->dice.sides->kind == EXPR_CONSTANT
               ? sides
               : declare(e, PLAIN_NUMBER, "sides", code(e, "rr_sides(g, %s, %d)", sides, site));
}

const char *emit_dice(Emitter *e, const Expr *dice)
{
    const Stmt *const roll = dice->variable != NULL ? e->f.roll : NULL;
    const Type face = dice->die != NULL ? dice->die->type : PLAIN_NUMBER;
    Handful handful = {.dice = dice, .roll = roll, .adjustment = "RR_UNADJUSTED"};
    handful.site = add_site(e, (Site){.kind = RR_SITE_DICE,
                                      .node = dice->node,
                                      .label = roll != NULL ? roll->label : NULL,
                                      .type = face});
    const char *stored = NULL;
    if (dice->dice.count->type.kind == RR_TYPE_DICE) {
        stored = hold(e, dice->dice.count->type, "dice", emit_present(e, dice->dice.count));
        handful.count = code(e, "%s.count", stored);
    } else {
        const uint32_t later =
            expr_effects(dice->dice.sides) | expr_effects(dice->dice.kept) | expr_effects(dice->dice.score);
        handful.count = before_effects(e, dice->dice.count, emit_present(e, dice->dice.count), later);
    }
    handful.count = emit_pool_part(e, roll, "dice", PLAIN_NUMBER, handful.count);
    handful.die = stored != NULL ? code(e, "%s.die", stored) : emit_die(e, dice, handful.site);
    if (must_prove_countable(dice))
        handful.die = declare(e, PLAIN_NUMBER, "sides",
                              code(e, "rr_countable_die(g, %s, %d)", handful.die, handful.site));
    handful.kept = dice->dice.kept == NULL ? NULL : emit_present(e, dice->dice.kept);
    if (dice->dice.score != NULL)
        handful.needs =
            emit_pool_part(e, roll, "needs", dice->dice.score->type, emit_expr(e, dice->dice.score));
    if (dice->dice.score != NULL && roll != NULL && roll->variable->counts_each_die)
        handful.adjustment = emit_adjustment(e, &roll->modifiers, roll->label, NULL, face);
    if (stored != NULL && dice->dice.score != NULL)
        handful.adjustment =
            code(e, "rr_with_bonus(g, %s, %s, %d)", handful.adjustment, stored, handful.site);
    const char *const total = throw_handful(e, &handful);
    return stored == NULL || dice->dice.score != NULL
               ? total
               : code(e, "rr_worth_of(g, %s, %s, %d)", stored, total, handful.site);
}

const char *emit_random(Emitter *e, const Expr *call)
{
    const Expr *const source = call->items.items[0];
    const char *const set = hold(e, source->type, "among", emit_expr(e, source));
    const int32_t site = add_site(e, (Site){.kind = RR_SITE_DICE, .node = call->node, .type = PLAIN_NUMBER});
    const char *const place = await_total(e, code(e, "rr_roll_for_place(g, rr_count(%s), %d)", set, site));
    return code(e, "rr_nth(%s, %s)", set, place);
}
