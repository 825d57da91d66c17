/* What a procedure needs, by its labels where they say enough. */
#include "print/english/words.h"

#include <string.h>

/* The parts of a need that give a figure which the text does not. */
static Html untold_words(WordingContext *wording, const char *text, const Node *condition)
{
    if (figures_told(wording, text, condition, 2) != FIGURES_UNTOLD)
        return "";
    if (condition->op != OP_AND)
        return condition_words(wording, condition, true);
    const Html left = untold_words(wording, text, condition->subject),
               right = untold_words(wording, text, condition->value);
    return phrase(wording, "%s%s%s", left, *left != '\0' && *right != '\0' ? " and " : "", right);
}

static Html need_words(WordingContext *wording, const Node *need)
{
    const char *const label = need->name.text;
    const Node *const changer = changer_within(need, wording->declaration);
    if (label == NULL) {
        const Node *const test = need->condition;
        const bool is_range = test->kind == NODE_IS && test->value->kind == NODE_NONE &&
                              has_flag(test, FLAG_NEGATED) && test->subject->kind == NODE_NAME &&
                              strcmp(test->subject->name.key, "band") == 0;
        return marked(wording->printout, changer,
                      is_range ? "in range" : condition_words(wording, test, true));
    }
    const Html words =
        marked(wording->printout, changer, prose_html(wording->printout, spoken_name(wording->arena, label)));
    if (need->prose != NULL)
        return phrase(wording, "%s <small>(%s)</small>", words, prose_html(wording->printout, need->prose));
    Html details = "";
    if (wording->prose != NULL && changer == NULL)
        details = untold_words(wording, phrase(wording, "%s %s", label, wording->prose), need->condition);
    else if (!label_covers(wording, label, need->condition))
        details = condition_words(wording, need->condition, true);
    const Html exceptions = rules_concerned(wording, need);
    if (*exceptions != '\0')
        details = phrase(wording, "%s%sbut see %s", details, *details == '\0' ? "" : "; ", exceptions);
    return *details == '\0' ? words : phrase(wording, "%s <small>(%s)</small>", words, details);
}

Html needs_html(WordingContext *wording, const Node *body)
{
    Text out = {.arena = wording->arena};
    EACH (const Node, node, body->items) {
        if (node->kind == NODE_NEED)
            add_joined(&out, " · ", need_words(wording, node));
    }
    return out.length == 0 ? ""
                           : phrase(wording, "<p class=\"needs\"><b>Needs:</b> %s.</p>\n", text_string(&out));
}
