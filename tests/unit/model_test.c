/* What the model holds, and what is said, when the text is at fault. */
#include "operations.h"

#include "ops/compile.h"
#include "support/files.h"

#include <stdlib.h>

TestSuite(model, OPERATION_FIXTURE, .timeout = 600);

typedef struct {
    Compilation *c;
    const Ruleset *rules;
} Analysed;

static Analysed analyse_file(const char *text)
{
    Compilation *const c = compilation_new(test_arena());
    overlay_file(c, "a.rules", text, strlen(text));
    const Ruleset *const rules =
        analyse_rules(c, &(RulesRequest){.path = "a.rules"}, &(CheckOptions){.with_examples = true});
    cr_assert_not_null(rules);
    return (Analysed){c, rules};
}

/* The text starts on line 2. */
static Analysed analyse(const char *declarations)
{
    return analyse_file(arena_format(test_arena(), "rules \"A\"\n%s", declarations));
}

static const char *said(const Compilation *c)
{
    Text text = {.arena = c->arena};
    add_diagnostics(&text, c, false, false);
    return text_string(&text);
}

#define expect_errors(analysed, count) \
    cr_expect((analysed).c->error_count == (count) && (analysed).rules->is_sound == ((count) == 0), \
              "not %d errors:\n%s", count, said((analysed).c))

static const Procedure *procedure(Analysed a, const char *key)
{
    const Procedure *const found = find_procedure(a.rules, key);
    cr_assert_not_null(found, "no procedure %s", key);
    return found;
}

/* ---- Errors of type and name ---- */

Test(model, sound_rules_are_sound_throughout)
{
    const Analysed a = analyse("procedure shoot() = d6\n");
    expect_errors(a, 0);
    EACH (Procedure, each, a.rules->procedures)
        cr_expect(each->is_sound, "%s", each->name.text);
}

Test(model, a_type_error_spoils_only_its_procedure)
{
    const Analysed a = analyse("procedure bad() = 1 + 2\"\nprocedure good() = 3\"\n");
    expect_errors(a, 1);
    cr_expect_not(procedure(a, "bad")->is_sound);
    cr_expect(procedure(a, "good")->is_sound);
    cr_expect_eq(procedure(a, "good")->result.kind, RR_TYPE_LENGTH);
}

Test(model, compiling_gives_nothing_for_unsound_rules)
{
    const Analysed a = analyse("procedure bad() = 1 + 2\"\n");
    cr_expect_null(compile_rules(compilation_within(a.c), &(RulesRequest){.path = "a.rules"}, NULL));
}

Test(model, a_faulty_procedure_keeps_its_parameters_and_other_values)
{
    const Analysed a = analyse("procedure p(u: unit) {\n let x = nonsense\n let y = 2\"\n result y\n}\n");
    expect_errors(a, 1);
    const Procedure *const p = procedure(a, "p");
    cr_expect_eq(p->parameters.items[0]->type.family, family_of(a.rules, RR_FAMILY_UNIT));
    cr_expect_eq(p->body.items[0]->value->kind, EXPR_ERROR);
    cr_expect_eq(p->body.items[1]->variable->type.kind, RR_TYPE_LENGTH);
    cr_expect_eq(p->result.kind, RR_TYPE_LENGTH);
}

Test(model, a_caller_of_a_faulty_procedure_is_unsound_in_either_order)
{
    const Analysed a =
        analyse("procedure early() = bad()\nprocedure bad() {\n let x = nonsense\n result 1\n}\n"
                "procedure late() = bad()\n");
    expect_errors(a, 1);
    cr_expect_not(procedure(a, "early")->is_sound);
    cr_expect_not(procedure(a, "late")->is_sound);
}

Test(model, one_message_may_spoil_two_procedures)
{
    const Analysed a = analyse("setting reach: 1 + 2\"\nprocedure p() = reach\nprocedure q() = reach\n");
    expect_errors(a, 1);
    cr_expect_not(procedure(a, "p")->is_sound);
    cr_expect_not(procedure(a, "q")->is_sound);
}

Test(model, a_faulty_hook_spoils_the_procedure_that_it_is_in)
{
    const Analysed a = analyse("procedure p() {\n roll x = d6\n}\nprocedure q() = d6\n"
                               "rule R {\n modify p.x +1 if nonsense\n}\n");
    expect_errors(a, 1);
    cr_expect_not(procedure(a, "p")->is_sound);
    cr_expect(procedure(a, "q")->is_sound);
}

Test(model, a_hook_with_no_place_spoils_no_procedure)
{
    const Analysed a = analyse("procedure p() {\n roll x = d6\n}\nrule R {\n modify p.y +1\n}\n");
    expect_errors(a, 1);
    cr_expect(procedure(a, "p")->is_sound);
}

Test(model, behaviour_is_checked_past_an_error_in_the_data)
{
    const Analysed a = analyse("unit { hits: nonsense, pace: 6\" }\nprocedure p(u: unit) = u.hits + 1\n"
                               "procedure q(u: unit) = u.pace\nprocedure r(u: unit) = u.pace + 1\n");
    expect_errors(a, 2);
    expect_within(said(a.c), "a.rules:5:");
    cr_expect_not(procedure(a, "p")->is_sound);
    cr_expect(procedure(a, "q")->is_sound);
}

Test(model, procedures_that_call_each_other_are_both_unsound)
{
    const Analysed a = analyse("procedure p() = q()\nprocedure q() = p()\n");
    expect_errors(a, 1);
    cr_expect_not(procedure(a, "p")->is_sound);
    cr_expect_not(procedure(a, "q")->is_sound);
}

Test(model, each_example_is_sound_or_not)
{
    const Analysed a = analyse("example A {\n expect 1\n}\nexample B {\n expect 1 < 2\n}\n");
    expect_errors(a, 1);
    cr_expect_not(a.rules->examples.items[0]->is_sound);
    cr_expect(a.rules->examples.items[1]->is_sound);
}

/* ---- Text that can be read only in part ---- */

Test(model, a_syntax_error_and_a_type_error_are_told_together)
{
    const Analysed a =
        analyse("procedure p() {\n let x = 1 +* 2\n}\nprocedure q() = 1 + 2\"\nprocedure r() = 1\n");
    expect_errors(a, 2);
    expect_within(said(a.c), "a.rules:3:");
    expect_within(said(a.c), "a.rules:5:");
    cr_expect_not(procedure(a, "p")->is_sound);
    cr_expect(procedure(a, "r")->is_sound);
}

Test(model, a_damaged_procedure_keeps_what_was_read)
{
    const Analysed a = analyse("procedure p(u: unit) {\n let x = 2\"\n let y = u.\n let z = y + 1\n}\n");
    expect_errors(a, 1);
    const Procedure *const p = procedure(a, "p");
    cr_assert(p->parameters.count == 1 && p->body.count > 0);
    cr_expect_str_eq(p->parameters.items[0]->name.text, "u");
    cr_expect_eq(p->body.items[0]->variable->type.kind, RR_TYPE_LENGTH);
}

Test(model, an_open_brace_leaves_what_is_above_it)
{
    const Analysed a =
        analyse("unit { hits: 0 }\nprocedure q(u: unit) = u.hits\nprocedure p() {\n let x = 1\n");
    expect_errors(a, 1);
    cr_expect(procedure(a, "q")->is_sound);
    cr_expect_not_null(find_field(family_of(a.rules, RR_FAMILY_UNIT), "hits"));
}

Test(model, a_call_of_a_damaged_procedure_draws_no_message)
{
    const Analysed a = analyse("procedure p() {\n result 1 +* 2\n}\nprocedure q() = p() + 1\n");
    expect_errors(a, 1);
    cr_expect_not(procedure(a, "q")->is_sound);
}

Test(model, a_hook_on_a_lost_line_draws_no_message)
{
    const Analysed a = analyse("procedure p() {\n roll x = d6 +* 2\n}\nrule R {\n modify p.x +1\n}\n");
    expect_errors(a, 1);
}

Test(model, a_damaged_rule_spoils_the_procedures_that_it_is_in)
{
    const Analysed a =
        analyse("procedure p() {\n roll x = d6\n}\nrule R {\n modify p.x +1\n modify p.x +1 if )\n}\n");
    expect_errors(a, 1);
    cr_expect_not(procedure(a, "p")->is_sound);
}

Test(model, a_lost_field_is_not_missed)
{
    const Analysed a = analyse("unit {\n hits: 0 +* 1\n pace: 6\"\n}\nprocedure p(u: unit) = u.hits\n"
                               "procedure q(u: unit) = u.pace\n");
    expect_errors(a, 1);
    cr_expect_not(procedure(a, "p")->is_sound);
    cr_expect(procedure(a, "q")->is_sound);
}

Test(model, a_lost_member_is_not_taken_for_its_namesake)
{
    const Analysed a = analyse("kind grade: line, guard\nkind formation {\n line = =\n column\n}\n"
                               "procedure p(f: formation) = f is line\n");
    expect_errors(a, 1);
}

Test(model, what_a_damaged_amendment_would_replace_is_unsound)
{
    static const char base[] = "rules Base\nprocedure p() = 1\nprocedure q() = 2\n";
    static const char club[] =
        "variant Club of \"base\"\nreplace procedure p(n: number) {\n result n +* 1\n}\n"
        "procedure r() = p(2)\n";
    Analysed a = {.c = compilation_new(test_arena())};
    overlay_file(a.c, "base.rules", base, strlen(base));
    overlay_file(a.c, "club.rules", club, strlen(club));
    a.rules = analyse_rules(a.c, &(RulesRequest){.path = "club.rules"}, NULL);
    expect_errors(a, 1);
    cr_expect_not(procedure(a, "p")->is_sound);
    cr_expect(procedure(a, "q")->is_sound);
}

Test(model, a_damaged_setting_is_not_missed)
{
    const Analysed a = analyse("setting reach: 1 +* 2\nprocedure p() = reach\n");
    expect_errors(a, 1);
    cr_expect_not(procedure(a, "p")->is_sound);
}

Test(model, a_misspelling_is_told_beside_a_damaged_procedure)
{
    const Analysed a = analyse("procedure p() {\n let x = 1 +* 2\n}\nprocedure q() = nonsense\n");
    expect_errors(a, 2);
    expect_within(said(a.c), "nothing here is called \"nonsense\"");
}

Test(model, names_from_a_missing_file_are_not_missed)
{
    const Analysed a = analyse("use \"nowhere\"\nprocedure p(u: unit) = u.hits + theirs(2 squares)\n"
                               "procedure q() = 1 + 2\"\n");
    expect_errors(a, 2);
    expect_within(said(a.c), "a.rules:4:");
}

Test(model, positions_are_checked_beside_a_damaged_procedure)
{
    const Analysed a =
        analyse_file("scenario S\nboard: 10\" x 10\"\nside Blue {\n unit U { at: (20\", 1\") }\n}\n"
                     "procedure p() {\n let x = 1 +* 2\n}\n");
    expect_errors(a, 2);
    expect_within(said(a.c), "\"U\" is off the table");
}

/* ---- The shipped rules, spoilt at random ---- */

typedef struct {
    const char *root;
    const Source *source; /* That file, or one that it leans on. */
} Target;

typedef LIST(Target) TargetList;

static void add_targets(Compilation *c, const char *folder, TargetList *targets)
{
    const StringList names = files_in(c, folder);
    EACH (const char, name, names) {
        const char *const root = arena_format(c->arena, "%s%s", folder, name);
        if (!ends_with(root, ".rules"))
            continue;
        const ResolvedRules *const resolved = resolve_rules(c, &(RulesRequest){.path = root});
        cr_assert_not(has_errors(c), "%s", said(c));
        EACH (const SyntaxFile, file, resolved->files)
            PUSH(c->arena, *targets, ((Target){root, file->source}));
    }
}

static size_t pick(uint64_t *seed, size_t count)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*seed >> 33) % count;
}

static Span run_around(const Source *source, size_t at, const char *ends)
{
    while (at > 0 && strchr(ends, source->text[at - 1]) == NULL)
        at--;
    return (Span){source, (uint32_t)at, (uint32_t)(at + strcspn(source->text + at, ends))};
}

static const char *replaced(Arena *arena, Span span, const char *by)
{
    return arena_format(arena, "%.*s%s%s", (int)span.start, span.source->text, by,
                        span.source->text + span.end);
}

typedef const char *Mutation(Arena *arena, const Source *source, uint64_t *seed);

static const char *any_slip(Arena *arena, const Source *source, uint64_t *seed)
{
    const size_t at = pick(seed, source->length);
    const Span word = run_around(source, at, " \n");
    const size_t kind = pick(seed, 3);
    if (kind == 0)
        return replaced(arena, run_around(source, at, "\n"), "");
    if (kind == 1)
        return arena_copy(arena, source->text, word.end);
    return replaced(arena, word, span_text(arena, run_around(source, pick(seed, source->length), " \n")));
}

/* The words all stay, so there is nothing new for the checker to find. */
static const char *stray_signs(Arena *arena, const Source *source, uint64_t *seed)
{
    Span place = run_around(source, pick(seed, source->length), "\n");
    place.start = place.end;
    return replaced(arena, place, " = = =");
}

static void find_error(void *found, Expr *expr)
{
    *(bool *)found |= expr->kind == EXPR_ERROR;
}

static void expect_honest_model(const Compilation *c, const Ruleset *rules, const char *which)
{
    cr_expect_neq(rules->is_sound, has_errors(c), "%s", which);
    EACH (Procedure, each, rules->procedures) {
        bool has_error = false;
        visit_procedure(&(Visitor){NULL, find_error, &has_error, true}, each);
        if (each->is_sound ? has_error : !has_errors(c))
            cr_expect_fail("%s: %s is wrongly called %ssound", which, each->name.text, has_error ? "" : "un");
    }
}

/* MUTATIONS in the environment asks for a longer run. */
static void try_mutations(Mutation *mutate, bool may_add_errors)
{
    TargetList targets = {0};
    Compilation *const shipped = compilation_new(test_arena());
    add_targets(shipped, "rules/", &targets);
    add_targets(shipped, "examples/", &targets);
    cr_assert_gt(targets.count, 0);
    const char *const asked = getenv("MUTATIONS");
    const uint64_t count = asked != NULL ? strtoull(asked, NULL, 10) : 60;
    uint64_t partial = 0;
    for (uint64_t i = 0, seed = count; i < count; i++) {
        const Target target = targets.items[pick(&seed, targets.count)];
        Compilation *const c = compilation_new(test_arena());
        const char *const text = mutate(c->arena, target.source, &seed);
        overlay_file(c, target.source->path, text, strlen(text));
        const char *const which =
            arena_format(c->arena, "mutation %d, of %s in %s", (int)i, target.source->path, target.root);
        const ResolvedRules *const resolved = resolve_rules(c, &(RulesRequest){.path = target.root});
        const size_t errors = c->error_count;
        if (resolved != NULL)
            expect_honest_model(c, check_rules(c, resolved, &(CheckOptions){.with_examples = i % 2}), which);
        cr_expect(resolved != NULL || errors > 0, "%s", which);
        cr_expect(may_add_errors || c->error_count == errors, "%s:\n%.900s", which, said(c));
        partial += resolved != NULL && errors > 0;
        compilation_free(c);
    }
    cr_expect_gt(partial, count / 10, "too few partial trees were checked");
}

Test(model, spoilt_rules_get_an_error_whenever_they_are_unsound)
{
    try_mutations(any_slip, true);
}

Test(model, a_syntax_error_draws_no_others_from_the_checker)
{
    try_mutations(stray_signs, false);
}
