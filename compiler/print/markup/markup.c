/* Formatting with escapes, and the templates that pages are poured into. */
#include "print/markup/markup.h"

#include "ramrod.h"
#include "support/assets.h"

#include <string.h>

void markup(Text *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (const char *percent; (percent = strchr(format, '%')) != NULL;) {
        text_add_bytes(out, format, (size_t)(percent - format));
        const char *const letter = percent + 1 + strcspn(percent + 1, "sdufg%");
        const int precision = percent[1] == '.' ? percent[2] - '0' : 6;
        if (*letter == 's')
            add_escaped(out, va_arg(arguments, const char *));
        else if (*letter == 'd')
            text_format(out, "%d", va_arg(arguments, int));
        else if (*letter == 'u')
            text_format(out, "%zu", va_arg(arguments, size_t));
        else if (*letter == '%')
            text_add(out, "%");
        else
            text_format(out, *letter == 'f' ? "%.*f" : "%.*g", precision, va_arg(arguments, double));
        format = letter + 1;
    }
    text_add(out, format);
    va_end(arguments);
}

void add_asset(Text *out, const char *asset)
{
    text_add(out, asset_text(asset));
}

void fill_template(Text *out, const char *asset, const Slot *slots)
{
    const char *rest = asset_text(asset);
    for (const char *open; (open = strstr(rest, "{{")) != NULL;) {
        text_add_bytes(out, rest, (size_t)(open - rest));
        const char *const name = open + strlen("{{");
        const size_t length = strcspn(name, "}");
        for (const Slot *slot = slots; slot->name != NULL; slot++) {
            if (strlen(slot->name) == length && strncmp(slot->name, name, length) == 0)
                text_add(out, text_string(slot->markup));
        }
        rest = name + length + strlen("}}");
    }
    text_add(out, rest);
}

const char *page_text(Arena *arena, const Page *page)
{
    Text title = {.arena = arena}, style = title, script = title, version = title, out = title;
    markup(&title, "%s", page->title);
    markup(&version, "%s", RR_VERSION);
    add_asset(&style, "compiler/print/markup/assets/page.css");
    add_asset(&style, page->stylesheet);
    if (page->script != NULL) {
        text_add(&script, "<script>\n");
        add_asset(&script, page->script);
        text_add(&script, "</script>");
    }
    const Slot slots[] = {{"title", &title},    {"version", &version}, {"style", &style},
                          {"body", page->body}, {"script", &script},   {0}};
    fill_template(&out, "compiler/print/markup/assets/page.html", slots);
    return text_string(&out);
}
