/* The language server, in process. In a document's text, ^ marks the cursor. */
#include "operations.h"

#include "libraries/json_text.h"
#include "lsp/server.h"
#include "ops/references.h"
#include "support/files.h"

#include <stdio.h>
#include <stdlib.h>

static LspServer *server;
static Text heard;
static char position[64];

static void hear(void *context, const char *message, size_t length)
{
    text_add_bytes(context, message, length);
}

static const char *tell(const char *message)
{
    heard = (Text){.arena = test_arena()};
    lsp_receive(server, message, strlen(message));
    return text_string(&heard);
}

static void start(void)
{
    start_operation_test();
    server = lsp_open(hear, &heard);
    tell("{\"id\":0,\"method\":\"initialize\",\"params\":{}}");
}

static void finish(void)
{
    lsp_close(server);
    end_operation_test();
}

TestSuite(lsp, .init = start, .fini = finish);

static const char *open_text(const char *name, const char *marked)
{
    Text text = {.arena = test_arena()};
    int line = 0, column = 0;
    for (const char *at = marked; *at != '\0'; at++) {
        if (*at == '^')
            snprintf(position, sizeof position, "{\"line\":%d,\"character\":%d}", line, column);
        text_add_bytes(&text, at, *at != '^');
        line += *at == '\n';
        column = *at == '\n' ? 0 : column + 1;
    }
    Json *const message = json_new(test_arena(), JSON_KIND_OBJECT);
    json_add_text(message, "method", "textDocument/didOpen");
    Json *const document = json_add_object(json_add_object(message, "params"), "textDocument");
    json_add_text(document, "uri", arena_format(test_arena(), "file:///no/such/%s", name));
    json_add_text(document, "text", text_string(&text));
    return tell(json_to_text(test_arena(), message, JSON_ONE_LINE));
}

/* About a.rules, whose text this is. */
static const char *ask(const char *method, const char *marked, const char *new_name)
{
    open_text("a.rules", marked);
    return tell(
        arena_format(test_arena(),
                     "{\"id\":1,\"method\":\"textDocument/%s\",\"params\":{\"textDocument\":{\"uri\":"
                     "\"file:///no/such/a.rules\"},\"position\":%s,\"range\":{\"start\":%s,\"end\":%s},"
                     "\"newName\":\"%s\"}}",
                     method, position, position, position, new_name));
}

static void expect_said(const char *said, const char *part)
{
    expect_within(said, part);
}

#define BASE \
    "rules Base\nunit { hits: 0, cover: no }\ntroop Foot {}\nspecial \"Old Guard\" {}\n" \
    "procedure shoot(firer: unit, target: unit) {\n  ## Aim low.\n" \
    "  roll fire = d6 { Cover: -2 if target.cover }\n  target.hits += fire\n  result fire\n}\n"
#define VARIANT "variant V of \"base\"\n"

Test(lsp, counts_utf16_units_in_decomposed_text)
{
    /* The accent is a unit of its own, and the emoji is two. */
    expect_said(open_text("a.rules", "rules R\r\nlet \"e\xCC\x81\xF0\x9F\x8E\xB2\" = nobody\r\n"),
                "\"start\":{\"line\":1,\"character\":13},\"end\":{\"line\":1,\"character\":19}");
}

Test(lsp, checks_a_part_through_its_user_and_again_when_that_changes)
{
    open_text("whole.rules", "rules Whole\nuse \"part\"\nsetting reach: 2\n");
    cr_expect_null(
        strstr(open_text("part.rules", "rules Part\nprocedure far() = reach + 1\n"), "\"severity\":1"));
    expect_said(open_text("whole.rules", "rules Whole\nuse \"part\"\n"),
                "in part.rules:2: nothing here is called");
}

Test(lsp, completes_unfinished_text)
{
    static const char *const cases[][2] = {
        {VARIANT "procedure p(u: unit) {\n  if u.^", "cover"},
        {VARIANT "procedure p(s: side) {\n  for u in s.units where u.si^\n}", "side"},
        {VARIANT "rule R {\n  modify shoot.^\n}", "fire"},
        {VARIANT "rule R {\n  modify shoot.fire +1 if tar^\n}", "target"},
        {VARIANT "rule R {\n  ignore shoot.fire.^\n}", "Cover"},
        {VARIANT "troop T { has \"Ol^ }", "Old Guard"},
        {VARIANT "troop T: ^", "Foot"},
        {VARIANT "troop T { hits: 1, ^ }", "cover"},
        {VARIANT "proc^", "procedure"},
        {VARIANT "use \"du^\"", "duel"},
    };
    open_text("base.rules", BASE);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_said(ask("completion", cases[i][0], ""),
                    arena_format(test_arena(), "\"label\":\"%s\"", cases[i][1]));
}

Test(lsp, hover_has_prose_modifiers_and_odds)
{
    open_text("base.rules", BASE);
    const char *const said = ask("hover", VARIANT "rule Dry { modify shoot.fi^re +1 }\n", "");
    static const char *const parts[] = {"roll fire: number = d6", "Aim low.", "Cover: -2", "rule \\\"Dry\\\"",
                                        "7   16.67%"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        expect_said(said, parts[i]);
}

Test(lsp, finds_and_renames_across_files)
{
    static const char variant[] = VARIANT "change shoot.fi^re = 2d6\n";
    open_text("base.rules", BASE);
    expect_said(ask("definition", variant, ""),
                "base.rules\",\"range\":{\"start\":{\"line\":6,\"character\":7}");
    expect_said(ask("references", variant, ""), "{\"line\":8,\"character\":9}");
    expect_said(ask("rename", variant, "first volley"), "\"newText\":\"\\\"first volley\\\"\"");
    expect_said(ask("rename", variant, "target"), "\"error\"");
    expect_said(ask("rename", "variant V of \"one-hour\"\ntroop T: Inf^antry {}\n", "Foot"),
                "comes with Ramrod");
}

Test(lsp, reaches_into_a_roster)
{
    static const char scenario[] =
        "scenario S\ntroop Fo^ot {}\nside Blue { units from \"r.csv\" }\nside Red {}\n";
    open_text("r.csv", "name,troop\r\nA,Foot\r\n");
    expect_said(ask("rename", scenario, "Old Foot"), "\"character\":6}},\"newText\":\"Old Foot\"");
    expect_said(open_text("r.csv", "name,troop\r\nA,Fot\r\n"), "\"start\":{\"line\":1,\"character\":2}");
}

Test(lsp, knows_the_field_in_a_column_line)
{
    static const char scenario[] = "scenario S\nunit { figures: 1 }\nside Red {}\n"
                                   "side Blue { units from \"r.csv\" { column Figs is fig^ures } }\n";
    open_text("r.csv", "name,Figs\nA,3\n");
    expect_said(ask("definition", scenario, ""), "\"start\":{\"line\":1,\"character\":7}");
    expect_said(ask("rename", scenario, "men"), "{\"line\":3,\"character\":55}},\"newText\":\"men\"");
}

Test(lsp, fixes_outlines_and_formats)
{
    open_text("base.rules", BASE);
    expect_said(ask("codeAction", VARIANT "change shoot.fi^er = 2d6\n", ""), "\"newText\":\"fire\"");
    expect_said(ask("documentSymbol", "^" BASE, ""), "\"children\":[{\"name\":\"fire\"");
    expect_said(ask("formatting", "^rules R\r\nlet a=1\r\n", ""), "\"newText\":\"let a = 1\\r\\n\"");
}

Test(lsp, refuses_what_is_malformed)
{
    expect_said(tell("{"), "-32700");
    expect_said(tell("[1]"), "-32600");
    expect_said(tell("{\"id\":1,\"method\":\"dance\"}"), "-32601");
    expect_said(tell("{\"id\":1,\"method\":\"textDocument/hover\",\"params\":7}"), "-32602");
    expect_said(tell("{\"id\":1,\"method\":\"ramrod/fileText\",\"params\":{\"uri\":\"file:///no/such\"}}"),
                "-32803");
}

static const char *try_examples(const char *path, const char *text)
{
    const RamrodTestRequest request = {.rules.path = path};
    const RamrodResult *const result = kept(ramrod_test(WITH_FILES(path, text), &request));
    return result->status == RAMROD_DONE ? "as the examples say" : result->answers[RAMROD_TEXT];
}

/* The examples state the odds. RENAMES=5000 tries many more. */
Test(lsp, any_name_can_be_changed_and_the_odds_stay)
{
    static const char *const shipped[] = {"rules/duel.rules", "rules/galleys.rules", "rules/one-hour.rules"};
    const char *const wanted = getenv("RENAMES");
    const long rounds = wanted != NULL ? strtol(wanted, NULL, 10) : 12;
    uint32_t seed = 1;
    for (size_t file = 0; file < COUNT_OF(shipped); file++) {
        Compilation *const files = compilation_new(test_arena());
        size_t length = 0;
        const char *const path = "/no/such/copy.rules", *const text = read_file(files, shipped[file],
                                                                                SIZE_MAX / 2, &length);
        overlay_file(files, path, text, length);
        Analysis *const analysis = analyse_file(files, path);
        const MentionList mentions = index_of(analysis)->mentions;
        for (long round = 0; round < rounds; round++) {
            Compilation *const c = compilation_within(files);
            seed = seed * 1664525 + 1013904223;
            const References found =
                find_references(c, NULL, analysis, mentions.items[(seed >> 8) % mentions.count]);
            const Renaming renaming =
                rename_references(c, &found, arena_format(c->arena, "%s bis", found.meaning->name.text));
            if (reason_to_keep_name(c->arena, &found) == NULL)
                cr_expect_null(renaming.refusal, "%s in %s: %s", found.meaning->name.text, shipped[file],
                               renaming.refusal);
            if (renaming.refusal == NULL && round % 6 == 0) {
                overlay_edited(c, renaming.edits[0].span.source, renaming.edits, found.places.count);
                cr_expect_str_eq(try_examples(path, read_file(c, path, SIZE_MAX / 2, &length)),
                                 "as the examples say");
            }
            compilation_free(c);
        }
    }
}

static const RamrodResult *show_base(const RamrodHost *host)
{
    return ramrod_show(host, &(RamrodShowRequest){.rules.path = "base.rules", .formats = {true, true}});
}

Test(lsp, show_lists_types_members_and_addresses)
{
    const RamrodResult *const result = kept(show_base(WITH_FILES("base.rules", BASE)));
    cr_expect_str_eq(answer_at(result, "procedures.0.parameters.1.type.of")->text, "unit");
    cr_expect_str_eq(answer_at(result, "members.unit.0")->text, "Foot");
    expect_said(result->answers[RAMROD_TEXT], "shoot.fire.Cover");
    expect_to_survive_lack_of_memory(WITH_FILES("base.rules", BASE), show_base, 20);
}
