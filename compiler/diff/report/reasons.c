/* Goes from a change back to the variant's statement that made it. */
#include "diff/report/reasons.h"

#include "diff/changes/excerpts.h"
#include "resolve/parts.h"

#include <string.h>

static bool lies_within(Span inner, Span outer)
{
    return inner.source == outer.source && inner.start >= outer.start && inner.end <= outer.end;
}

/* What a variant removed may have been amended first. */
static bool is_removal_of(const Amendment *amendment, const Change *change)
{
    const Node *const old = change->nodes[OLD];
    return node_equal(amendment->removed, old) ||
           (change->holder == NULL && stands_for(amendment->removed, old));
}

Span span_of_cause(const ResolvedRules *resolved, const Change *change)
{
    EACH (const Amendment, amendment, resolved->amendments)
        if (change->nodes[NEWER] == NULL && amendment->removed != NULL && is_removal_of(amendment, change))
            return amendment->span;
    return change->spans[NEWER];
}

const char *explanation_of(const Versions *versions, const Change *change)
{
    const ResolvedRules *resolved = versions->of[NEWER].rules->resolved;
    Span span = span_of_cause(resolved, change);
    EACH (const SyntaxFile, file, resolved->files) {
        if (file->source != span.source || is_only_wording(change))
            continue;
        EACH (const Node, statement, file->declarations) {
            if (node_class(statement) != CLASS_AMENDMENT || !lies_within(span, statement->span))
                continue;
            const char *prose = statement->prose != NULL ? statement->prose : statement->subject->prose;
            return prose != NULL ? plain_prose(versions->arena, prose) : NULL;
        }
    }
    return NULL;
}

bool only_explains(const Versions *versions, const Change *rewording)
{
    if (rewording->kind != CHANGE_REWORDED)
        return false;
    EACH (const Change, change, versions->changes.rules) {
        const char *added =
            change->declaration == rewording->declaration ? explanation_of(versions, change) : NULL;
        const char *old = rewording->texts[OLD];
        if (added != NULL &&
            (strcmp(rewording->texts[NEWER], added) == 0 ||
             strcmp(rewording->texts[NEWER], arena_format(versions->arena, "%s %s", old, added)) == 0))
            return true;
    }
    return false;
}
