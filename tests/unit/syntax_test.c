/* Properties of the parser, the tree printer and the formatter, on every shipped file. */
#include "parser.h"
#include "support/files.h"
#include "syntax/format.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <string.h>

static const char SHIPPED[] = "{rules,rules/*,examples,examples/*,tests/samples}/*.rules";
static const char SAMPLES[] = "tests/samples/*.rules";

static const Source *source_of(Compilation *c, const char *text)
{
    return source_from_text(c->arena, "test.rules", text, strlen(text));
}

static const char *first_error(const Compilation *c)
{
    return has_errors(c) ? c->diagnostics.items[0]->message : "";
}

static void for_each_file(const char *pattern, void (*test)(Compilation *c, const Source *source))
{
    glob_t found;
    cr_assert_eq(glob(pattern, GLOB_BRACE, NULL, &found), 0, "run the tests from the top of the tree");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Compilation *c = compilation_new(NULL);
        size_t length;
        const char *bytes = read_file(c, found.gl_pathv[i], SIZE_MAX / 2, &length);
        cr_assert_not_null(bytes);
        test(c, source_from_bytes(c, found.gl_pathv[i], bytes, length));
        compilation_free(c);
    }
    globfree(&found);
}

static void expect_same_meaning(Compilation *c, const Source *source, const char *text)
{
    const SyntaxFile *before = parse_file(c, source), *after = parse_file(c, source_of(c, text));
    cr_assert(!has_errors(c), "%s: %s", source->path, first_error(c));
    cr_assert(node_equal(before->header, after->header));
    cr_assert_eq(before->declarations.count, after->declarations.count, "%s", source->path);
    for (size_t i = 0; i < before->declarations.count; i++)
        cr_expect(node_equal(before->declarations.items[i], after->declarations.items[i]), "%s",
                  span_place(c->arena, before->declarations.items[i]->span));
}

static void print_and_parse(Compilation *c, const Source *source)
{
    const SyntaxFile *file = parse_file(c, source);
    Text text = {.arena = c->arena};
    text_add(&text, node_text(c->arena, file->header));
    EACH (Node, declaration, file->declarations)
        text_format(&text, "\n%s", node_text(c->arena, declaration));
    expect_same_meaning(c, source, text_string(&text));
}

Test(syntax, a_printed_tree_parses_back_the_same)
{
    for_each_file(SHIPPED, print_and_parse);
    Compilation *c = compilation_new(NULL);
    print_and_parse(c,
                    source_of(c, "rules R; let a = [4\"-6, 6-4\", 2-1½, 2½-1, (d6)\", d(n) cm, 4 or less]"));
    compilation_free(c);
}

/* Every run of spaces outside names and comments gets a length that has nothing to do with the old one. */
static const char *with_ragged_spaces(Compilation *c, const Source *source)
{
    Text text = {.arena = c->arena};
    uint32_t offset = 0;
    bool starts_line = true;
    for (const Token *token = scan_tokens(c, source)->following; token != NULL; token = token->following) {
        int spaces = (int)(token->span.start - offset), ragged = (int)(1 + offset * 2654435761U % 5);
        /* Whether a line goes on from the one above may depend on which is further in. */
        spaces = starts_line ? 3 * spaces : spaces > 0 ? ragged : 0;
        text_format(&text, "%*s%s", spaces, "", span_text(c->arena, token->span));
        offset = token->span.end;
        starts_line = token->kind == T_NEWLINE;
    }
    return text_string(&text);
}

static void tidy_ragged_copy(Compilation *c, const Source *source)
{
    const char *once = format_source(c, source_of(c, with_ragged_spaces(c, source)));
    cr_assert_not_null(once, "%s: %s", source->path, first_error(c));
    expect_same_meaning(c, source, once);
    cr_expect_str_eq(format_source(c, source_of(c, once)), once, "%s", source->path);
    const SyntaxFile *before = parse_file(c, source), *after = parse_file(c, source_of(c, once));
    cr_assert_eq(before->comments.count, after->comments.count);
    for (size_t i = 0; i < before->comments.count; i++)
        cr_expect_str_eq(span_text(c->arena, before->comments.items[i]),
                         span_text(c->arena, after->comments.items[i]));
}

Test(syntax, formatting_keeps_meaning_and_comments_and_is_idempotent)
{
    for_each_file(SHIPPED, tidy_ragged_copy);
}

static void expect_one_error_at_most(const Source *source, Span old, const char *new)
{
    Compilation *c = compilation_new(NULL);
    const char *text =
        arena_format(c->arena, "%.*s%s%s", (int)old.start, source->text, new, source->text + old.end);
    parse_file(c, source_of(c, text));
    Position position = span_position(old);
    cr_expect_leq(c->error_count, 1, "%s:%d:%d with [%s] for [%s]: %s; then %s", source->path, position.line,
                  position.column, new, span_text(c->arena, old), first_error(c),
                  c->error_count > 1 ? c->diagnostics.items[1]->message : "");
    compilation_free(c);
}

static void spoil_each_token(Compilation *c, const Source *source)
{
    static const char *const JUNK[] = {" if ", " oops ", " 7 ", ",",  ":", "(", ")",
                                       "[",    "{",      "}",   "\"", "=", "|", "?"};
    size_t count = 0;
    for (const Token *token = scan_tokens(c, source)->following; token != NULL; token = token->following) {
        Span span = token->span;
        expect_one_error_at_most(source, span, "");
        if (token->kind == T_QUOTED)
            expect_one_error_at_most(source, (Span){source, span.end - 1, span.end}, "");
        span.end = span.start;
        expect_one_error_at_most(source, span, JUNK[count++ % (COUNT_OF(JUNK))]);
    }
}

static void lose_each_brace(Compilation *c, const Source *source)
{
    Token *tokens;
    parse_with_tokens(c, source, &tokens);
    for (const Token *brace = tokens; brace != NULL; brace = brace->following) {
        if (brace->kind != '{' && brace->kind != '}')
            continue;
        char *text = arena_copy(c->arena, source->text, source->length);
        text[brace->span.start] = ' ';
        Compilation *trial = compilation_new(NULL);
        parse_file(trial, source_of(trial, text));
        cr_assert_eq(trial->error_count, 1);
        int32_t line = span_position(trial->diagnostics.items[0]->span).line;
        cr_expect(line == span_position(brace->partner->span).line || line == span_position(brace->span).line,
                  "%s", span_place(c->arena, brace->span));
        compilation_free(trial);
    }
}

Test(syntax, a_missing_brace_is_reported_at_its_partner)
{
    for_each_file(SAMPLES, lose_each_brace);
}

Test(syntax, one_mistake_gives_one_error)
{
    for_each_file(SAMPLES, spoil_each_token);
}

static const char *without_dots(char *text)
{
    for (char *dots; (dots = strstr(text, "...")) != NULL;)
        memset(dots, ' ', strlen("..."));
    return text;
}

Test(syntax, a_variant_may_name_any_declaration)
{
    static const char *const VERBS[] = {"change", "add to", "replace"};
    for (const Keyword *keyword = KEYWORDS; keyword->word != NULL; keyword++) {
        bool declares = is_declaration(&(Node){.kind = keyword->meaning});
        for (size_t i = 0; declares && keyword->usage != NULL && i < COUNT_OF(VERBS); i++) {
            Compilation *c = compilation_new(NULL);
            const char *text =
                without_dots(arena_format(c->arena, "rules R\n%s %s", VERBS[i], keyword->usage));
            NodeList read = parse_file(c, source_of(c, text))->declarations;
            cr_expect(!has_errors(c) && read.items[0]->subject->kind == keyword->meaning, "%s", text);
            compilation_free(c);
        }
    }
}

Test(syntax, keywords_are_in_order)
{
    for (const Keyword *keyword = KEYWORDS; keyword[1].word != NULL; keyword++)
        cr_expect_leq(strcmp(keyword->word, keyword[1].word), 0, "%s", keyword->word);
}

Test(syntax, the_examples_in_hints_are_good_syntax)
{
    static const char *const PLACES[][2] = {{"", ""},
                                            {"rules R\n", ""},
                                            {"rules R\nexample E {", "}"},
                                            {"rules R\nrule R {", "}"},
                                            {"rules R\nside S {", "}"},
                                            {"rules R\ntactics T {", "}"}};
    for (const Keyword *keyword = KEYWORDS; keyword->word != NULL; keyword++) {
        bool fits = keyword->usage == NULL || strstr(keyword->usage, ", or ") != NULL;
        for (size_t i = 0; !fits && i < COUNT_OF(PLACES); i++) {
            Compilation *c = compilation_new(NULL);
            char *text = arena_format(c->arena, "%s%s%s", PLACES[i][0], keyword->usage, PLACES[i][1]);
            parse_file(c, source_of(c, without_dots(text)));
            fits = !has_errors(c);
            compilation_free(c);
        }
        cr_expect(fits, "%s", keyword->usage);
    }
}

/* Each @ is a place where an author's name may stand. */
static const char *const NAMED_PLACES[] = {
    "example E { result @ }",
    "example E { @ += 1 }",
    "example E { @ = @ + 1; result @ - 1 }",
    "example E { result 2 * @ * @ }",
    "example E { result 2 x @ x @ }",
    "example E { result @ d6 each @+ }",
    "example E { result 3 d6 each @ }",
    "example E { result (@ + 1) d6 each up to @ }",
    "example E { if @ is 1 to @ { result 1 }; result 2 }",
    "example E { if @ > 2 and @ < 3 or not @ is 4 { result 1 }; result 2 }",
    "example E { repeat @ { result 1 }; result 2 }",
    "example E { on @ { 1: result 1, 2+: result @ } }",
    "example E { on d6 { @: result 1, over @: result 2 } }",
    "example E { roll r = d6 { + @ }; result r }",
    "example E { roll r = d6 { \"A\": - @ if @ is 2, at least @, = @, reroll @ }; result r }",
    "example E { roll r = @ { +1 }; result r / @ rounded up }",
    "example E { roll r = d6 { +1 if @ }; result r }",
    "example E { need @; if @ { result 1 }; while @ { break }; result if @ then 1 else 2 }",
    "example E { need \"A\": @ }",
    "example E { for i in 1 to @ { say \"x\" } }",
    "example E { roll @ = d6; result @ }; rule A { modify p.@ +1; after p.@ { say \"x\" } }",
    "example E { let @ = d6 { +1 }; result @ }",
    "example E { roll r = d6 { @: +1 }; result r }; rule A { ignore p.r.@ }",
    "example E { result @ }",
    "procedure p() = @; setting @: 3",
    "let @ = 3; rule A { modify @ +1 }",
    "let @ = 3; rule A { modify @ -1 if turn is 2 }",
    "procedure @() { say \"x\" }; example E { @() }",
    "procedure @(n: number) = n; example E { @(1); result @(2) + @(3) }",
    "procedure @(n: number) = n; example E { on d6 { 1: @(1), 2+: { @(2) } } }",
    "procedure @(n: number) = n; procedure p() = can @(1)",
    ("procedure @() { roll r = d6 }; rule A { modify @.r +1; before @ { say \"x\" }; after @ { say \"x\" }; "
     "forbid @ if turn is 1 }"),
    "table @() on d6 { 1+: result a }",
    "unit { @: 3 }; troop A { @: 4 }; procedure p(u: unit) { u.@ += u.@; result u.@ d6 }",
    "unit { @: no each turn }",
    "game { @: 3 }; example E { @ += 1 }",
    "procedure p(@: unit) { remove @ }",
    "procedure p(@: unit) { @.at = @.at; @ gains S; @ loses S; result @ has S }; special S {}",
    "example E { for @ in units where @ is not none { remove @ } }",
    "procedure p() = count(@ in units where @.in_play)",
    "procedure p() = sum(1 for @ in units)",
    "procedure p(s: side) { choose @ for s from units { remove @ } }",
    "procedure p(@: side) { choose u for @ from @.units { remove u } }",
    "procedure p(s: side) { choose o for s { @: say \"x\", b: say \"y\" } }; tactics T { p.o.@: 1 }",
    "procedure p(s: side) { choose o for s { @ if turn is 1: say \"x\", b: say \"y\" } }",
    "procedure @(s: side) { choose o for s { a: say \"x\", b: say \"y\" } }; tactics T { @.o.a: 1 }",
    "kind f: @, b; unit { f: @ }; procedure p(u: unit) { u.f = @; result u.f is b or @ }",
    "kind f { @, b }; procedure p(k: f) { on k { @: result 1, b: result 2 } }",
    "kind f { v: 1; @ { v: 2 }; b }",
    "kind f { b; @ }; chart c(k: f) { | @ | 1 |; | b | 2 | }",
    "kind @: a, b; unit { v: @ = a }; procedure p(k: @, s: set of @) = k is @.a",
    "deck D { @ x 2, b }",
    "side S { unit @ x 2 {} }",
    "deck D { @, b x 2 }",
    "die D: @, @, b",
    "die @: 1, 2, 3; procedure p() = @ + 2 d(@)",
    "weapon @ { a: up to 4\" }; unit { weapon: @ }",
    "weapon W { @: up to 4\" }; procedure p() = band(W, 1\") is @",
    "troop @ {}; troop B: @ {}; side S { unit U: @ x 2 }",
    "troop T {}; side S { unit @: T }; example E { remove @ }",
    "troop T {}; side @ { group @ { unit U: T } }; victory { A: @ wins if yes, B: @ scores 1 }",
    "special @ {}; troop T { has @ }; troop U: T { has no @ }",
    "special S as @ { modify p.r +1 }; procedure p(a: unit, @: unit) { roll r = d6 }",
    "each turn { phase @ { say \"x\" } }; rule A { before turn.@ { say \"x\" } }",
    "procedure p(@: number) = @; example E { expect p(@: 1) is 1 }",
    "example E { result @ }; example E { odds p() { @: 1 }; expect p() is @ }",
    "example E { let @ = 1; @ += 1; expect @ is 2; dice @ }",
    "example E { board: 9\" x 9\"; unit @: T { @: 1 } }",
    "terrain @ {}; board: 9\" x 9\"; area A: @ { at: (1\", 1\"), radius: 1\" }",
};

static const SyntaxFile *parse_with_name(Compilation *c, const char *place, const char *name)
{
    Text text = {.arena = c->arena};
    text_add(&text, "rules R\n");
    for (; *place != '\0'; place++)
        text_add_bytes(&text, *place == '@' ? name : place, *place == '@' ? strlen(name) : 1);
    return parse_file(c, source_of(c, text_string(&text)));
}

static void expect_name_works(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(NAMED_PLACES); i++) {
        Compilation *c = compilation_new(NULL);
        NodeList bare = parse_with_name(c, NAMED_PLACES[i], word)->declarations;
        NodeList quoted =
            parse_with_name(c, NAMED_PLACES[i], arena_format(c->arena, "\"%s\"", word))->declarations;
        bool same = !has_errors(c) && bare.count == quoted.count;
        for (size_t j = 0; same && j < bare.count; j++)
            same = node_equal(bare.items[j], quoted.items[j]);
        cr_expect(same, "\"%s\" in %s: %s", word, NAMED_PLACES[i], first_error(c));
        compilation_free(c);
    }
}

Test(syntax, any_word_that_is_not_reserved_means_what_it_would_in_quotes)
{
    static const char *const FAVOURITES[] = {"move",   "range", "score", "first", "line",
                                             "square", "foot",  "m",     "x2"};
    for (size_t i = 0; i < COUNT_OF(FAVOURITES); i++)
        expect_name_works(FAVOURITES[i]);
    for (const Keyword *keyword = KEYWORDS; keyword->word != NULL; keyword++) {
        /* d(n) is always a die, so no procedure may have that name. */
        if (!is_reserved(keyword->word) && keyword->role != T_D)
            expect_name_works(keyword->word);
        if (keyword->second != NULL && !is_reserved(keyword->second))
            expect_name_works(keyword->second);
    }
}
