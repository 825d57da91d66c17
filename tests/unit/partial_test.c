/* What the parser keeps of text with mistakes in it. */
#include "operations.h"

#include "resolve/resolve.h"
#include "support/files.h"

#include <glob.h>

TestSuite(partial, OPERATION_FIXTURE);

typedef struct {
    Compilation *c;
    const SyntaxFile *file;
} Parsed;

static Parsed parsed(const char *text)
{
    Compilation *const c = compilation_new(test_arena());
    return (Parsed){c, parse_file(c, source_from_text(c->arena, "test.rules", text, strlen(text)))};
}

/* The names of the declarations, with a star on each that is damaged, and then the lines of the errors. */
static void expect_outline(const char *text, const char *expected)
{
    const Parsed read = parsed(text);
    Text outline = {.arena = test_arena()};
    EACH (const Node, node, read.file->declarations)
        text_format(&outline, "%s%s ", node->name.text != NULL ? node->name.text : "-",
                    has_flag(node, FLAG_DAMAGED) ? "*" : "");
    text_add(&outline, "|");
    EACH (const Diagnostic, error, read.c->diagnostics)
        text_format(&outline, " %d", span_position(error->span).line);
    cr_expect_str_eq(text_string(&outline), expected, "got %s for:\n%s", text_string(&outline), text);
}

static void expect_kept(const char *text, const char *mended)
{
    Node kept = *parsed(text).file->declarations.items[0];
    cr_expect(has_flag(&kept, FLAG_DAMAGED));
    kept.flags &= ~(uint32_t)FLAG_DAMAGED;
    cr_expect(node_equal(&kept, parsed(mended).file->declarations.items[0]), "%s",
              node_text(test_arena(), &kept));
}

Test(partial, an_unclosed_brace_hides_no_later_mistake)
{
    expect_outline("rules R\nprocedure a() {\n  result 1\nlet b = 2\nlet c = 3 3\ntroop D {}\n",
                   "a* b c* D | 2 5");
}

Test(partial, each_declaration_with_an_odd_brace_gets_one_error)
{
    expect_outline("rules R\ntroop A { n: 1\nlet b = 2\ntroop C { n: 1 } }\ntroop D {\n  n: 1\n",
                   "A* b C* D* | 2 4 5");
}

Test(partial, an_inner_block_ends_where_its_indentation_does)
{
    expect_kept("rules R\nprocedure p() {\n  if yes {\n    result 2\n  result 1\n}\n",
                "rules R\nprocedure p() { if yes { result 2 }; result 1 }");
}

Test(partial, a_body_that_was_never_opened_is_kept)
{
    expect_kept("rules R\nprocedure p(n: number)\n  let m = n\n  result m\n}\n",
                "rules R\nprocedure p(n: number) { let m = n; result m }");
}

Test(partial, the_lines_of_an_unindented_block_stay_in_it)
{
    expect_outline("rules R\nside S {\nunit A: T\nunit B: T\nprocedure p() {\nlet m = 1\n}\n", "S* p | 2");
    expect_outline("rules R\nprocedure p()\nlet m = 1\nresult m\n}\ntroop T {}\n", "p* T | 5");
}

Test(partial, a_half_typed_procedure_keeps_its_parameters_and_earlier_lines)
{
    const char *const text =
        "rules R\nprocedure p(u: unit) {\n  let n = 1\n  if n > 0 {\n    let m = u.\n    ";
    expect_kept(text, "rules R\nprocedure p(u: unit) { let n = 1; if n > 0 {} }");
    cr_expect_eq(parsed(text).file->declarations.items[0]->span.end, strlen(text));
}

Test(partial, a_body_outlasts_a_mistake_before_or_after_it)
{
    expect_kept("rules R\nprocedure p(u: ) { result 1 }", "rules R\nprocedure p() { result 1 }");
    expect_kept("rules R\ntroop T: U { n: 1 } oops", "rules R\ntroop T: U { n: 1 }");
}

Test(partial, a_declaration_with_no_body_keeps_its_name)
{
    const char *const text = "rules R\nprocedure a(\nlet b = [1, 2\nsetting c: \"open\nturns:\ntroop E {}\n";
    expect_outline(text, "a* b* c* -* E | 2 3 4 5");
    cr_expect_not(parsed(text).file->has_lost_names);
}

Test(partial, an_unfinished_line_does_not_swallow_the_next_declaration)
{
    expect_outline("rules R\nkind k: a, b,\ntroop T { n: 1 }\n", "k* T | 3");
    expect_outline("rules R\nlet a = yes and\nlet b = 2\n", "a* b | 3");
}

Test(partial, a_name_that_cannot_be_told_is_lost)
{
    cr_expect(parsed("rules R\nprocedure safefigure: unit) = yes\n").file->has_lost_names);
    cr_expect(parsed("rules R\ntrop T {}\n").file->has_lost_names);
    cr_expect(parsed("rules R\ntroop Light Horse {}\n").file->has_lost_names);
    cr_expect(parsed("rules R\ntroop \"Foot { pace: 6\" }\n").file->has_lost_names);
}

Test(partial, a_note_with_no_hash_does_not_displace_the_header)
{
    const Parsed read = parsed("rules for muskets\nrules R\n");
    cr_expect_eq(read.c->error_count, 1);
    cr_expect_str_eq(read.file->header->name.text, "R");
}

Test(partial, the_tree_goes_on_after_the_errors_stop)
{
    static const char *const LINES[] = {"let a = = 1\n", "troop T {\n"};
    for (size_t kind = 0; kind < COUNT_OF(LINES); kind++) {
        Text text = {.arena = test_arena()};
        text_add(&text, "rules R\n");
        for (int i = 0; i < 300; i++)
            text_add(&text, LINES[kind]);
        const Parsed read = parsed(arena_format(test_arena(), "%stroop Last {}\n", text.bytes));
        cr_expect_eq(read.c->error_count, 100);
        cr_assert_eq(read.file->declarations.count, 301);
        cr_expect_not(has_flag(read.file->declarations.items[300], FLAG_DAMAGED));
    }
}

Test(partial, nesting_that_is_too_deep_costs_one_declaration)
{
    for (size_t depth = 300; depth <= 30000; depth *= 100) {
        char *const signs = memset(arena_alloc(test_arena(), depth + 1), '-', depth);
        expect_outline(arena_format(test_arena(), "rules R\nlet a = %s1\nlet b = 2\n", signs), "a* b | 2");
    }
}

static bool holds_equal(const SyntaxFile *file, const Node *wanted)
{
    EACH (const Node, node, file->declarations)
        if (node_equal(node, wanted))
            return true;
    return false;
}

/* Puts `junk` in place of some bytes within one declaration. All those that the text still has must stand,
 * unless what is left is good syntax with another meaning. */
static void expect_others_to_stand(const SyntaxFile *whole, const Node *damaged, Span lost, const char *junk,
                                   bool resolves)
{
    const Source *const source = whole->source;
    Compilation *const c = compilation_new(test_arena());
    const char *const text =
        arena_format(c->arena, "%.*s%s%s", (int)lost.start, source->text, junk, source->text + lost.end);
    const char *const place = span_place(c->arena, lost);
    const SyntaxFile *const file =
        parse_file(c, source_from_text(c->arena, source->path, text, strlen(text)));
    cr_expect(node_equal(file->header, whole->header), "[%s] at %s", junk, place);
    EACH (const Node, node, whole->declarations)
        if (has_errors(c) && node != damaged &&
            (node->span.end <= lost.start || node->span.start >= lost.end) && !holds_equal(file, node))
            cr_expect_fail("%s is lost with [%s] for bytes %u to %u, at %s", span_place(c->arena, node->span),
                           junk, lost.start, lost.end, place);
    overlay_file(c, source->path, text, strlen(text));
    cr_expect(!resolves || resolve_rules(c, &(RulesRequest){.path = source->path}) != NULL, "%s", place);
    compilation_free(c);
}

static uint32_t random_below(uint64_t *state, size_t limit)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*state >> 33) % limit);
}

static void damage_at_random(const SyntaxFile *whole, uint64_t *state, bool resolves)
{
    static const char *const JUNK[] = {"{", "}", "(", ")", "[", "\"", ",", " oops ", " and ", "=", "?"};
    const Source *const source = whole->source;
    const Node *const node = whole->declarations.items[random_below(state, whole->declarations.count)];
    uint32_t at = node->span.start + 1 + random_below(state, node->span.end - node->span.start - 1);
    while ((unsigned char)source->text[at] > 127)
        at++;
    const uint32_t line_end = at + (uint32_t)strcspn(source->text + at, "\n");
    expect_others_to_stand(whole, node, (Span){source, at, at}, JUNK[random_below(state, COUNT_OF(JUNK))],
                           resolves);
    expect_others_to_stand(whole, node, (Span){source, at, line_end}, "", resolves);
    expect_others_to_stand(whole, node, (Span){source, at, (uint32_t)source->length}, "", false);
}

Test(partial, damage_to_a_shipped_file_costs_one_declaration)
{
    enum { PLACES_IN_EACH = 12 };
    uint64_t state = 1815;
    glob_t found;
    cr_assert_eq(glob("{rules,rules/*,examples,tests/samples}/*.rules", GLOB_BRACE, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Compilation *const c = compilation_new(test_arena());
        size_t length;
        const char *const bytes = read_source_file(c, found.gl_pathv[i], (Span){0}, &length);
        const SyntaxFile *const whole = parse_file(c, source_from_bytes(c, found.gl_pathv[i], bytes, length));
        for (int place = 0; place < PLACES_IN_EACH && whole->declarations.count > 0; place++)
            damage_at_random(whole, &state, place == 0);
        compilation_free(c);
    }
    globfree(&found);
}
