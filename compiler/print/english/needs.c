/* What a procedure needs, by its labels where they say enough. */
#include "print/english/words.h"

#include <string.h>

/* The parts of a need that give a figure which the text does not. */
static Html untold_words(Voice *voice, const char *text, const Node *condition)
{
    if (figures_told(voice, text, condition, 2) != FIGURES_UNTOLD)
        return "";
    if (condition->op != OP_AND)
        return condition_words(voice, condition, true);
    const Html left = untold_words(voice, text, condition->subject),
               right = untold_words(voice, text, condition->value);
    return phrase(voice, "%s%s%s", left, *left != '\0' && *right != '\0' ? " and " : "", right);
}

static Html need_words(Voice *voice, const Node *need)
{
    const char *const label = need->name.text;
    const Node *const changer = changer_within(need, voice->declaration);
    if (label == NULL) {
        const Node *const test = need->condition;
        const bool is_range = test->kind == NODE_IS && test->value->kind == NODE_NONE &&
                              (test->flags & FLAG_NEGATED) && test->subject->kind == NODE_NAME &&
                              strcmp(test->subject->name.key, "band") == 0;
        return marked(voice->printout, changer, is_range ? "in range" : condition_words(voice, test, true));
    }
    const Html words =
        marked(voice->printout, changer, prose_html(voice->printout, spoken_name(voice->arena, label)));
    if (need->prose != NULL)
        return phrase(voice, "%s <small>(%s)</small>", words, prose_html(voice->printout, need->prose));
    Html details = "";
    if (voice->prose != NULL && changer == NULL)
        details = untold_words(voice, phrase(voice, "%s %s", label, voice->prose), need->condition);
    else if (!label_covers(voice, label, need->condition))
        details = condition_words(voice, need->condition, true);
    const Html exceptions = exceptions_words(voice, need);
    if (*exceptions != '\0')
        details = phrase(voice, "%s%sbut see %s", details, *details == '\0' ? "" : "; ", exceptions);
    return *details == '\0' ? words : phrase(voice, "%s <small>(%s)</small>", words, details);
}

Html needs_html(Voice *voice, const Node *body)
{
    Text out = {.arena = voice->arena};
    EACH (const Node, node, body->items) {
        if (node->kind == NODE_NEED)
            text_format(&out, "%s%s", out.length == 0 ? "" : " · ", need_words(voice, node));
    }
    return out.length == 0 ? ""
                           : phrase(voice, "<p class=\"needs\"><b>Needs:</b> %s.</p>\n", text_string(&out));
}
