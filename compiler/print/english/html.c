/* Keeps an author's text from being taken for markup. */
#include "print/english/html.h"

#include "libraries/unicode.h"

#include <string.h>

void add_escaped(Text *out, const char *text)
{
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    for (; *text != '\0'; text++) {
        const char *const found = strchr(special, *text);
        if (found != NULL)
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
