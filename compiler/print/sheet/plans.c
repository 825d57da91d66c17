/* A page for each battle plan, so that a side can be handed its own and no other. */
#include "print/english/words.h"
#include "print/map/map.h"
#include "print/sheet/parts.h"

static Html goal_words(WordingContext *wording, const PlanGoal *goal)
{
    if (goal->area != NULL || goal->units.count > 0)
        return escaped(wording->arena, spoken_name(wording->arena, goal->name));
    return value_words(wording, goal->node);
}

static void add_step(Text *out, WordingContext *wording, const PlanStep *step)
{
    static const char *const verbs[] = {RR_PLAN_STEP_NAMES};
    const bool goes = step->kind == RR_PLAN_ADVANCE || step->kind == RR_PLAN_WITHDRAW;
    text_add(out, verbs[step->kind]);
    for (size_t i = 0; i < step->goals.count; i++) {
        const char *const link = !goes                        ? " "
                                 : i + 1 == step->goals.count ? " to "
                                 : i == 0                     ? " by "
                                                              : " and ";
        text_format(out, "%s%s", link, goal_words(wording, step->goals.items[i]));
    }
    if (step->node->condition != NULL)
        text_format(out, " until %s", condition_words(wording, step->node->condition, true));
}

static void add_line(Text *out, Printout *printout, const Plan *plan, size_t place)
{
    const PlanLine *const line = plan->lines.items[place];
    WordingContext wording = wording_in(printout, plan->node, NULL);
    markup(out, "<tr><th>%s</th><td>", spoken_name(out->arena, line->subject));
    if (line->node->condition != NULL)
        text_format(out, "While %s: ", condition_words(&wording, line->node->condition, true));
    for (size_t i = 0; i < line->steps.count; i++) {
        markup(out, "%s<b>%s</b> ", i == 0 ? "" : "; then ", step_tag(out->arena, place, i));
        add_step(out, &wording, line->steps.items[i]);
    }
    text_format(out, ". %s</td></tr>\n", prose_html(printout, line->node->prose));
}

void add_plans(Text *out, Printout *printout)
{
    for (size_t index = 0; index < printout->rules->plans.count; index++) {
        const Plan *const plan = printout->rules->plans.items[index];
        printout->reader = plan->side;
        const Html side = name_html(out->arena, plan->side->name), map = plan_map(printout, index);
        text_format(out,
                    "<div class=\"part plan\"><header><h1>%s: %s</h1><p class=\"subtitle\">%s · "
                    "a plan for %s only</p></header>\n<div class=\"story\">",
                    side, name_html(out->arena, plan->name), escaped(out->arena, printout->rules->title),
                    side);
        add_paragraph(out, printout, plan->node->prose);
        text_add(out, "</div>\n<table class=\"options\">");
        for (size_t i = 0; i < plan->lines.count; i++)
            add_line(out, printout, plan, i);
        text_add(
            out,
            "</table>\n<p class=\"note\">An order with “while” counts first, then a unit's own, then its "
            "group's, then its side's. After its last step a unit holds its ground.</p>\n");
        if (map != NULL)
            text_format(
                out,
                "<figure>%s</figure>\n<p class=\"note\">Arrows: solid to advance, dashed to withdraw, "
                "double to attack, dotted to screen or follow. They run straight, and take units to be "
                "where they start; the troops find their own way round obstacles.</p>\n",
                map);
        text_add(out, "</div>\n");
    }
    printout->reader = NULL;
}
