/* What a procedure needs. */
#include "print/english/words.h"

static Html need_words(WordingContext *wording, const Node *need)
{
    const char *const label = need->name.text;
    const Node *const changer = changer_within(need, wording->declaration), *const test = need->condition;
    Text details = {.arena = wording->arena};
    const Html condition =
        label == NULL ? condition_words(wording, test, true) : condition_beside(wording, label, test);
    const Html words =
        marked(wording->printout, changer,
               label == NULL ? capitalised(wording->arena, condition)
                             : prose_html(wording->printout, spoken_name(wording->arena, label)));
    if (need->prose != NULL)
        text_add(&details, prose_html(wording->printout, need->prose));
    if (label != NULL && condition != NULL && (need->prose == NULL || must_be_spelt(wording, test)))
        add_joined(&details, " That is, ", condition);
    const Html exceptions = label == NULL ? "" : rules_concerned(wording, need);
    if (*exceptions != '\0')
        add_joined(&details, "; ", phrase(wording, "but see %s", exceptions));
    return details.length == 0 ? words
                               : phrase(wording, "%s <small>(%s)</small>", words, text_string(&details));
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
