/* Victory lines in words. */
#include "print/english/words.h"

#include <string.h>

/* "2 for each of its units", where the points are a count. */
static Html points_words(WordingContext *wording, const Node *points)
{
    static const char counting[] = "the number of ";
    const bool is_multiple =
        points->kind == NODE_BINARY && points->op == OP_MULTIPLY && points->subject->kind != NODE_CALL;
    const Html each = operand_words(wording, is_multiple ? points->value : points);
    if (!starts_with(each, counting))
        return value_words(wording, points);
    return phrase(wording, "%s for each of %s", is_multiple ? operand_words(wording, points->subject) : "1",
                  each + strlen(counting));
}

Html victory_words(WordingContext *wording, const Node *line)
{
    const Name each = {.text = "side", .key = "side"};
    const Pronoun pronoun = begin_pronoun(wording, each);
    Html side = line->subject != NULL     ? value_words(wording, line->subject)
                : line->kind == NODE_WINS ? "a side"
                                          : "each side";
    if (line->subject != NULL && strchr(side, ' ') == NULL)
        side = phrase(wording, is_plural(side) ? "the %s" : "the %s side", side);
    const char *const ending = is_plural(side) ? "" : "s";
    Html words = line->kind == NODE_WINS
                     ? phrase(wording, "win%s at once", ending)
                     : phrase(wording, "score%s %s", ending, points_words(wording, line->value));
    if (line->condition != NULL)
        words = phrase(wording, "%s if %s", words, condition_words(wording, line->condition, true));
    return phrase(wording, "%s %s", side, end_pronoun(wording, pronoun, words, "it"));
}
