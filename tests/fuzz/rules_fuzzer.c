/* Takes any bytes as a rules file, through the formatter, the checker and the emitter. The checker also gets
 * whatever can be read of faulty text. */
#include "files.h"

#include "emit/emit.h"
#include "syntax/format.h"

#include <string.h>

static const Source *source_of(Compilation *c, const char *text)
{
    return source_from_bytes(c, "again.rules", text, strlen(text));
}

static void try_printers(Compilation *c, const Source *source, const SyntaxFile *file)
{
    const char *tidy = format_source(c, source);
    insist(c, tidy != NULL, "what parses can be formatted");
    const char *again = format_source(c, source_of(c, tidy));
    insist(c, again != NULL && strcmp(again, tidy) == 0, "formatting twice changes nothing");
    EACH (Node, declaration, file->declarations) {
        const char *text = arena_format(c->arena, "rules R\n%s", node_text(c->arena, declaration));
        NodeList read = parse_file(c, source_of(c, text))->declarations;
        bool same = !has_errors(c) && read.count == 1 && node_equal(read.items[0], declaration);
        insist(c, same, same ? "" : arena_format(c->arena, "a printed tree parses back the same:\n%s", text));
    }
}

static void try_flat_file(Compilation *c, const Ruleset *rules)
{
    Compilation *flat = compilation_new(NULL);
    const GivenFile files[] = {text_file("flat.rules", flat_text(c, rules->resolved)), {0}};
    insist(flat, check_given(flat, files) != NULL, "the flat form of good rules is good");
    compilation_free(flat);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Compilation *c = compilation_new(NULL);
    const GivenFile files[] = {{"input.rules", (const char *)data, size}, {0}};
    const Source *source = source_from_bytes(c, files->path, files->bytes, size);
    const SyntaxFile *file = source != NULL ? parse_file(c, source) : NULL;
    if (!has_errors(c))
        try_printers(c, source, file);
    compilation_free(c);

    c = compilation_new(NULL);
    const Ruleset *rules = check_given(c, files);
    if (rules != NULL) {
        emit_module(c, rules, files->path);
        try_flat_file(c, rules);
    }
    compilation_free(c);
    return 0;
}
