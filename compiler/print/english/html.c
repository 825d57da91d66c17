/* Keeps an author's text from being taken for markup. */
#include "print/english/html.h"

#include "libraries/unicode.h"

#include <string.h>

static const char special[] = "&<>\"' ";
static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;", "&nbsp;"};

void add_escaped(Text *out, const char *text)
{
    for (; *text != '\0'; text++) {
        const char *const found = strchr(special, *text);
        if (found != NULL && *found != ' ')
            text_add(out, entities[found - special]);
        else if ((unsigned char)*text < ' ' && *text != '\n')
            text_add(out, " "); /* XML has no way to write most control characters. */
        else
            text_add_bytes(out, text, 1);
    }
}

Html escaped(Arena *arena, const char *text)
{
    Text out = {.arena = arena};
    add_escaped(&out, text);
    return text_string(&out);
}

static void add_plain_character(Text *out, char character)
{
    const bool is_space = character == ' ' || character == '\n';
    if (!is_space || (out->length > 0 && strchr(" (", out->bytes[out->length - 1]) == NULL))
        text_add_bytes(out, is_space ? " " : &character, 1);
}

/* A mark takes the place of any that the words so far end with. */
static void add_punctuation(Text *out, const char *mark)
{
    while (out->length > 0 && strchr(" .;:", out->bytes[out->length - 1]) != NULL)
        text_shorten(out, out->length - 1);
    if (out->length == 0 || out->bytes[out->length - 1] == '(')
        mark = strchr(mark, '(') != NULL ? "(" : "";
    text_add(out, mark);
}

/* Gives what follows the tag. */
static Html add_plain_tag(Text *out, Html tag)
{
    static const struct {
        const char *start, *mark;
    } marks[] = {{"<ul", " ("},   {"<table", " ("}, {"</ul>", ")"},     {"</table>", ")"},
                 {"</li>", "; "}, {"</tr>", "; "},  {"</th><td", ": "}, {"</td><th", ": "}};
    if (starts_with(tag, "<thead>"))
        return strstr(tag, "</thead>");
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (starts_with(tag, marks[i].start))
            add_punctuation(out, marks[i].mark);
    }
    if (starts_with(tag, "<br>") || starts_with(tag, "<div") || starts_with(tag, "<p"))
        add_plain_character(out, ' ');
    return strchr(tag, '>') + 1;
}

const char *plain_text(Arena *arena, Html html)
{
    Text out = {.arena = arena};
    while (*html != '\0') {
        size_t entity = 0;
        while (entity < COUNT_OF(entities) && !skip_prefix(&html, entities[entity]))
            entity++;
        if (entity < COUNT_OF(entities))
            add_plain_character(&out, special[entity]);
        else if (*html == '<')
            html = add_plain_tag(&out, html);
        else
            add_plain_character(&out, *html++);
    }
    if (out.length > 0 && out.bytes[out.length - 1] == ' ')
        text_shorten(&out, out.length - 1);
    return text_string(&out);
}

void add_joined(Text *out, const char *separator, const char *item)
{
    text_format(out, "%s%s", out->length == 0 ? "" : separator, item);
}

size_t shown_length(Html html)
{
    size_t length = 0;
    for (; *html != '\0'; html++) {
        length += *html != '<' && starts_character(*html);
        if (*html == '<' || *html == '&')
            html += strcspn(html, *html == '<' ? ">" : ";");
        if (*html == '\0')
            break;
    }
    return length;
}
