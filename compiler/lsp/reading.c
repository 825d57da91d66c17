/* The requests that change nothing: completion, hover, definition, references and the outline. */
#include "lsp/call.h"

#include "lookup/completion.h"
#include "lookup/description.h"
#include "lookup/outline.h"
#include "lookup/spelling.h"
#include "lsp/uri.h"
#include "ops/references.h"
#include "ops/roll_odds.h"
#include "support/files.h"

#include <string.h>

/* The protocol's CompletionItemKind and SymbolKind. */
static const struct {
    int64_t completion, symbol;
} KINDS[] = {
    [SORT_LOCAL] = {6, 13},  [SORT_VALUE] = {21, 14},    [SORT_FIELD] = {5, 8},  [SORT_MEMBER] = {20, 22},
    [SORT_TYPE] = {13, 10},  [SORT_PROCEDURE] = {3, 12}, [SORT_RULE] = {23, 24}, [SORT_TACTICS] = {8, 11},
    [SORT_LABEL] = {12, 20}, [SORT_KEYWORD] = {14, 20},  [SORT_FILE] = {17, 1}};

void answer_completion(Call *call)
{
    Json *const items = json_add_list(call->reply, "result");
    if (has_ending(call->document->path, ".csv"))
        return;
    const Completions found =
        complete_at(compilation_within(call->files), call->analysis != NULL ? index_of(call->analysis) : NULL,
                    call->source, call->offset);
    Json *const shared = json_new(call->arena, JSON_KIND_OBJECT);
    add_range(shared, "range", call->document->text, found.replaced);
    const bool is_quoted =
        found.replaced.end > found.replaced.start && call->source->text[found.replaced.start] == '"';
    for (size_t i = 0; i < found.choices.count; i++) {
        const Completion choice = found.choices.items[i];
        Json *const item = json_add_object(items, NULL);
        json_add_text(item, "label", choice.name);
        json_add_whole(item, "kind", KINDS[choice.sort].completion);
        json_add_text(item, "sortText", arena_format(call->arena, "%04zu", i));
        if (is_quoted)
            json_add_text(item, "filterText", choice.written);
        if (choice.detail != NULL)
            json_add_text(item, "detail", choice.detail);
        if (choice.prose != NULL)
            json_add_text(item, "documentation", choice.prose);
        Json *const edit = json_add_object(item, "textEdit");
        PUSH(call->arena, edit->members, shared->members.items[0]);
        json_add_text(edit, "newText", choice.written);
    }
}

/* ---- Hover ---- */

/* An author's words must not become links, pictures or HTML. */
static void add_paragraph(const Call *call, Text *out, const char *text)
{
    for (const char *at = text; *at != '\0'; at++) {
        if (call->client->takes_markdown && strchr("\\`*_[]<>&#|~!:@", *at) != NULL)
            text_add(out, "\\");
        text_add_bytes(out, at, 1);
    }
    text_add(out, "\n\n");
}

static void add_lines(const Call *call, Text *out, const char *title, const char *language, StringList lines)
{
    enum { MOST_LINES = 200 };
    if (lines.count == 0)
        return;
    if (title != NULL)
        add_paragraph(call, out, title);
    /* No line can close the fence, since it is longer than any run of its sign. */
    Text fence = {.arena = call->arena};
    text_add(&fence, "```");
    EACH (const char, line, lines) {
        while (strstr(line, text_string(&fence)) != NULL)
            text_add(&fence, arena_text(call->arena, text_string(&fence)));
    }
    if (call->client->takes_markdown)
        text_format(out, "%s%s\n", text_string(&fence), language);
    for (size_t i = 0; i < lines.count && i < MOST_LINES; i++)
        text_format(out, "%s\n", lines.items[i]);
    if (lines.count > MOST_LINES)
        text_format(out, "# and %zu more\n", lines.count - MOST_LINES);
    text_format(out, "%s\n\n", call->client->takes_markdown ? text_string(&fence) : "");
}

static void add_odds(const Call *call, Text *out, const Address *roll)
{
    enum { BAR_WIDTH = 20 };
    const RollOdds odds = odds_of_roll(call->files, call->analysis, roll);
    double most = 0;
    int32_t widest = 0;
    for (size_t i = 0; i < odds.chances.count; i++) {
        const RollChance chance = odds.chances.items[i];
        most = chance.p > most ? chance.p : most;
        widest = (int32_t)strlen(chance.result) > widest ? (int32_t)strlen(chance.result) : widest;
    }
    StringList lines = {0};
    for (size_t i = 0; i < odds.chances.count; i++) {
        const RollChance chance = odds.chances.items[i];
        Text line = {.arena = call->arena};
        text_format(&line, "%*s  %6.2f%%  ", widest, chance.result, 100 * chance.p);
        for (int32_t cell = 0; cell < (int32_t)(BAR_WIDTH * chance.p / most + 0.5); cell++)
            text_add(&line, "█");
        PUSH(call->arena, lines, text_string(&line));
    }
    add_lines(call, out,
              odds.situation != NULL
                  ? arena_format(call->arena, "Odds when it is first rolled in %s", odds.situation)
                  : "Odds of the dice alone, with no modifiers",
              "text", lines);
}

void answer_hover(Call *call)
{
    const Mention *const mention = mention_at_position(call);
    if (mention == NULL)
        return;
    Description description = describe_meaning(call->arena, call->analysis->index, mention->meaning);
    Text text = {.arena = call->arena};
    add_lines(call, &text, NULL, "ramrod", (StringList){&description.heading, 1, 1});
    if (description.prose != NULL)
        add_paragraph(call, &text, description.prose);
    add_lines(call, &text, NULL, "ramrod", description.values);
    add_lines(call, &text, "Modifiers, in the order that they act", "ramrod", description.modifiers);
    add_lines(call, &text, "Hooks", "ramrod", description.hooks);
    if (description.roll != NULL && call->analysis->rules->is_sound)
        add_odds(call, &text, description.roll);
    while (ends_with(text_string(&text), "\n"))
        text_shorten(&text, text.length - 1);
    Json *const result = json_add_object(call->reply, "result"), *const contents =
                                                                     json_add_object(result, "contents");
    json_add_text(contents, "kind", call->client->takes_markdown ? "markdown" : "plaintext");
    json_add_text(contents, "value", text_string(&text));
    add_range(result, "range", call->document->text, mention->span);
}

/* ---- Places ---- */

void answer_definition(Call *call)
{
    Json *const list = json_add_list(call->reply, "result");
    const Index *const index = call->analysis != NULL ? index_of(call->analysis) : NULL;
    const MentionList mentions =
        index != NULL ? mentions_at(index, call->arena, call->source, call->offset) : (MentionList){0};
    EACH (const Mention, mention, mentions) {
        const Span declared = mention->meaning->name.span;
        const bool is_here = declared.source == mention->span.source && declared.start == mention->span.start;
        if (declared.source != NULL && (!is_here || mentions.count == 1))
            add_location(call, list, NULL, analysed_identity(call->analysis, declared.source), declared);
    }
    const char *const file =
        mentions.count == 0 ? file_named_at(call->files, call->source, call->offset) : NULL;
    if (file != NULL)
        add_location(call, list, NULL, file, (Span){0});
}

void answer_references(Call *call)
{
    Json *const list = json_add_list(call->reply, "result");
    const Mention *const mention = mention_at_position(call);
    if (mention == NULL)
        return;
    const Json *const wanted = json_member(json_member(call->params, "context", JSON_KIND_OBJECT),
                                           "includeDeclaration", JSON_KIND_FLAG);
    const References references =
        find_references(call->files, project_of(call->workspace, call->files), call->analysis, mention);
    EACH (const Reference, place, references.places) {
        if (!place->is_declaration || wanted == NULL || wanted->flag)
            add_location(call, list, NULL, place->identity, place->mention->span);
    }
}

void answer_highlight(Call *call)
{
    Json *const list = json_add_list(call->reply, "result");
    const Mention *const mention = mention_at_position(call);
    if (mention == NULL)
        return;
    const References references = find_references(call->files, NULL, call->analysis, mention);
    EACH (const Reference, place, references.places) {
        if (same_source(place->mention->span.source, call->source))
            add_range(json_add_object(list, NULL), "range", call->document->text, place->mention->span);
    }
}

static void add_headings(const Call *call, Json *list, HeadingList headings)
{
    EACH (const Heading, heading, headings) {
        Json *const symbol = json_add_object(list, NULL);
        json_add_text(symbol, "name", heading->name);
        json_add_text(symbol, "detail", heading->noun);
        json_add_whole(symbol, "kind", KINDS[heading->sort].symbol);
        add_range(symbol, "range", call->document->text, heading->whole);
        add_range(symbol, "selectionRange", call->document->text, heading->named);
        add_headings(call, json_add_list(symbol, "children"), heading->parts);
    }
}

void answer_outline(Call *call)
{
    Json *const list = json_add_list(call->reply, "result");
    const Ruleset *const rules = call->analysis != NULL ? call->analysis->rules : NULL;
    for (size_t i = 0; rules != NULL && i < rules->resolved->files.count; i++) {
        if (rules->resolved->files.items[i]->source == call->source)
            add_headings(call, list, outline_file(call->arena, rules->resolved->files.items[i]));
    }
}

/* Only a shipped file, or one that the open documents lean on. */
void answer_file_text(Call *call)
{
    const char *const uri = text_member(call->params, "uri");
    const char *const identity = file_identity(call->arena, path_of_uri(call->arena, uri != NULL ? uri : ""));
    const bool shipped = is_shipped(call->arena, identity);
    const Source *source = NULL;
    EACH (const Document, document, call->workspace->documents) {
        if (source == NULL && document->analysis != NULL)
            source = analysed_source(document->analysis, identity);
    }
    Compilation *const c = compilation_new(call->arena);
    size_t length = 0;
    const bool is_readable = source == NULL && shipped && file_kind(c, identity) == FILE_PLAIN;
    const char *const bytes = is_readable ? read_source_file(c, identity, (Span){0}, &length) : NULL;
    source = bytes != NULL ? source_from_bytes(c, identity, bytes, length) : source;
    if (source == NULL) {
        refuse_call(call, REQUEST_FAILED, "that is not a shipped file, nor one that an open file uses");
        return;
    }
    Json *const result = json_add_object(call->reply, "result");
    json_add_text(result, "text", source->text);
    json_add_flag(result, "isShipped", shipped);
}
