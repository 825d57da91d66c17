/* Single parts of the rules in words. */
#include "operations.h"

#include "ops/compile.h"
#include "print/english/excerpts.h"
#include "support/files.h"

TestSuite(excerpts, OPERATION_FIXTURE);

static const char RULES[] = "rules \"A\"\n"
                            "unit { hits: 0, moved: no, pace: 6\" }\n"
                            "troop Horse { pace: 12\" }\n"
                            "procedure shoot(firer: unit, target: unit) {\n"
                            "  roll fire = d6 { \"Hasty\": -1 if firer.moved }\n"
                            "  on fire { 6: remove target; up to 5: target.hits += 1 }\n"
                            "}\n";

static bool is_of_kind(void *kind, const Node *node)
{
    return node->kind == *(const NodeKind *)kind;
}

/* The last declaration's first node of that kind. */
static const char *words_for(NodeKind kind)
{
    Compilation *const c = compilation_new(test_arena());
    overlay_file(c, "a.rules", RULES, strlen(RULES));
    const Ruleset *const rules = compile_rules(c, &(RulesRequest){.path = "a.rules"}, NULL);
    cr_assert_not_null(rules);
    const char *words = NULL;
    EACH (const Node, declaration, rules->resolved->declarations) {
        const Node *const part = find_node(declaration, is_of_kind, &kind);
        if (part != NULL)
            words = plain_text(c->arena, excerpt(excerpt_printout(c->arena, rules), declaration, part));
    }
    return words;
}

Test(excerpts, parts_read_as_plain_text)
{
    cr_expect_str_eq(words_for(NODE_FIELD), "pace 12\"");
    cr_expect_str_eq(words_for(NODE_MODIFIER), "−1 if firer has moved");
    cr_expect_str_eq(words_for(NODE_ROW), "6: remove target");
    cr_expect_str_eq(words_for(NODE_ON), "(6: Remove target; Up to 5: Add 1 to target's hits)");
}
