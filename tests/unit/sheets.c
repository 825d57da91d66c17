#include "sheets.h"

#include <ctype.h>

const RamrodResult *print(const RamrodHost *host, RamrodPrintRequest request, RamrodFormat format)
{
    request.formats[format] = true;
    return kept(ramrod_print(host, &request));
}

const char *answer(const RamrodHost *host, RamrodPrintRequest request, RamrodFormat format)
{
    const RamrodResult *const result = print(host, request, format);
    cr_assert_eq(result->status, RAMROD_DONE, "%s", result->report);
    return result->answers[format];
}

RamrodPrintRequest file(const char *path)
{
    return (RamrodPrintRequest){.rules.path = path};
}

static void add_character(Text *text, char character)
{
    const char *const last = text->length == 0 ? "\n" : &text->bytes[text->length - 1];
    if (isspace((unsigned char)character) && (*last == '\n' || *last == character))
        return;
    if (character == '\n' && *last == ' ')
        text_shorten(text, text->length - 1);
    text_add_bytes(text, &character, 1);
}

/* Gives the place of the tag's last character. */
static const char *add_tag(Text *text, const char *tag)
{
    const char *const name = arena_copy(text->arena, tag + 1, strcspn(tag + 1, " >"));
    if (strcmp(name, "style") == 0 || strcmp(name, "svg") == 0)
        return strchr(strstr(tag, arena_format(text->arena, "</%s>", name)), '>');
    if (strstr(" p div tr li h1 h2 h3 h4 ", arena_format(text->arena, " %s ", name)) != NULL)
        add_character(text, '\n');
    if ((starts_with(tag, "</td><t") || starts_with(tag, "</th><t")) && strchr("dh", tag[7]) != NULL) {
        add_character(text, ' ');
        text_add(text, "| ");
    }
    return strchr(tag, '>');
}

static const char *add_entity(Text *text, const char *entity)
{
    static const char *const names[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;", "&nbsp;"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (starts_with(entity, names[i])) {
            add_character(text, "&<>\"' "[i]);
            return strchr(entity, ';');
        }
    }
    add_character(text, '&');
    return entity;
}

/* A line for each paragraph or row, with a bar between cells. */
const char *sheet(const RamrodHost *host, RamrodPrintRequest request)
{
    Text text = {.arena = test_arena()};
    for (const char *at = answer(host, request, RAMROD_HTML); *at != '\0'; at++) {
        if (*at == '<')
            at = add_tag(&text, at);
        else if (*at == '&')
            at = add_entity(&text, at);
        else if (*at == '\n')
            add_character(&text, ' ');
        else
            add_character(&text, *at);
    }
    return text_string(&text);
}

const char *sheet_of(const char *rules)
{
    return sheet(WITH_FILES("game.rules", rules), file("game.rules"));
}

void expect_all(const char *text, RamrodWords passages)
{
    for (size_t i = 0; i < passages.count; i++)
        expect_within(text, passages.items[i]);
}

size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)) != NULL; text++)
        count++;
    return count;
}

void expect_none(const char *text, RamrodWords passages)
{
    for (size_t i = 0; i < passages.count; i++)
        cr_expect_null(strstr(text, passages.items[i]), "\"%s\" in: %s", passages.items[i], text);
}
