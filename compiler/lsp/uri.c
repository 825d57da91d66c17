/* Reads and writes URIs. */
#include "lsp/uri.h"

#include "support/paths.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *path_of_uri(Arena *arena, const char *uri)
{
    static const char *const local[] = {"file://localhost/", "file:///", "file:/"};
    for (size_t i = 0; i < COUNT_OF(local); i++) {
        const size_t length = strlen(local[i]);
        if (strncasecmp(uri, local[i], length) == 0 && uri[length] != '/') {
            uri += length;
            break;
        }
    }
    Text path = {.arena = arena};
    text_add(&path, "/");
    for (const char *at = uri; *at != '\0'; at++) {
        char byte = *at;
        if (byte == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]) &&
            !starts_with(at, "%00")) {
            byte = (char)strtol((const char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        text_add_bytes(&path, &byte, 1);
    }
    return tidy_path(arena, text_string(&path));
}

const char *uri_of_path(Arena *arena, const char *absolute_path)
{
    Text uri = {.arena = arena};
    text_add(&uri, "file://");
    for (const unsigned char *at = (const unsigned char *)absolute_path; *at != '\0'; at++) {
        if (*at < 0x80 && (isalnum(*at) || strchr("/-._~", *at) != NULL))
            text_format(&uri, "%c", *at);
        else
            text_format(&uri, "%%%02X", *at);
    }
    return text_string(&uri);
}
