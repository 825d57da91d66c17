/* Loads a file, all that it leans on and each --with, and puts them in an order that no accident decides. */
#include "resolve/layers.h"

#include "resolve/revision.h"
#include "resolve/search.h"
#include "roster/roster.h"
#include "support/paths.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    FoundFile found;
    const SyntaxFile *syntax; /* NULL if it has no header. */
    Layer *top;               /* Its last layer, once it is loaded. */
    bool is_loading, is_being_compared;
} File;

typedef struct {
    Compilation *c;
    NodeList left_out;
    LIST(File *) files, chain; /* The chain holds those that are being loaded, outermost first. */
    LayerList layers;
    ResolvedRules *rules;
    bool is_full, has_bad_roster;
} Loader;

static Layer *load(Loader *loader, File *file, Span named_at);

static bool has_room(Loader *loader, size_t used, Span span)
{
    if (used >= MAX_LAYERS && !loader->is_full) {
        report_error(loader->c, span, "too many files: the limit is %d", MAX_LAYERS);
        loader->is_full = true;
    }
    return !loader->is_full;
}

static File *open_file(Loader *loader, const FileSearch *search);

static File *open_import(Loader *loader, const FoundFile *importer, Name name)
{
    FileSearch search = {
        .name = name.text, .ending = ".rules", .span = name.span, .avoid = importer->identity};
    search_beside(loader->c->arena, &search, importer->path);
    if (importer->is_from_library)
        search.libraries = search.folders.count;
    return open_file(loader, &search);
}

static bool has_same_imports(Loader *loader, File *file, const FoundFile *copy)
{
    if (file->syntax == NULL || file->is_being_compared)
        return true;
    file->is_being_compared = true;
    const Node *base = file->syntax->header->value;
    bool is_same = base == NULL ||
                   open_import(loader, &file->found, base->name) == open_import(loader, copy, base->name);
    EACH (const Node, use, file->syntax->declarations)
        if (is_same && use->kind == NODE_USE)
            is_same = open_import(loader, &file->found, use->name) == open_import(loader, copy, use->name);
    file->is_being_compared = false;
    return is_same;
}

/* An installed copy of a file counts as the file itself, so that either may be named. So does any other copy,
 * unless it brings in other files from where it stands. */
static bool same_file(Loader *loader, File *file, const FoundFile *other)
{
    const FoundFile *own = &file->found;
    if (strcmp(own->identity, other->identity) == 0)
        return true;
    return strcmp(file_name(own->path), file_name(other->path)) == 0 && own->length == other->length &&
           memcmp(own->bytes, other->bytes, own->length) == 0 &&
           (own->is_from_library || other->is_from_library || has_same_imports(loader, file, other));
}

static File *open_file(Loader *loader, const FileSearch *search)
{
    Compilation *c = loader->c;
    FoundFile found = find_file(c, search);
    if (found.bytes == NULL)
        return NULL;
    for (size_t i = 0; i < loader->files.count; i++)
        if (same_file(loader, loader->files.items[i], &found))
            return loader->files.items[i];
    if (!has_room(loader, loader->files.count, search->span))
        return NULL;
    File *file = NEW(c->arena, File);
    file->found = found;
    const Source *source = source_from_bytes(c, found.path, found.bytes, found.length);
    const SyntaxFile *syntax = source != NULL ? parse_file(c, source) : NULL;
    file->syntax = syntax != NULL && syntax->header != NULL ? syntax : NULL;
    PUSH(c->arena, loader->files, file);
    return file;
}

static void add_parent(Arena *arena, Layer *layer, Layer *parent)
{
    if (parent == NULL)
        return;
    PUSH(arena, layer->parents, parent);
    layer->in_scenario |= parent->in_scenario;
    for (size_t i = 0; i < MAX_LAYERS; i++)
        layer->sees[i] |= parent->sees[i];
}

static Layer *import(Loader *loader, const File *importer, Name name)
{
    Layer *layer =
        loader->is_full ? NULL : load(loader, open_import(loader, &importer->found, name), name.span);
    loader->rules->is_incomplete |= layer == NULL;
    return layer;
}

static NodeList units_from(Loader *loader, const Node *entry, Name side)
{
    Compilation *c = loader->c;
    if (!has_room(loader, loader->rules->rosters.count, entry->span))
        return (NodeList){0};
    FileSearch search = {.name = entry->name.text, .ending = ".csv", .span = entry->name.span};
    search_beside(c->arena, &search, entry->span.source->path);
    FoundFile found = find_file(c, &search);
    const Source *source =
        found.bytes != NULL ? source_from_bytes(c, found.path, found.bytes, found.length) : NULL;
    if (source == NULL)
        return (NodeList){0};
    PUSH(c->arena, loader->rules->rosters, source);
    PUSH(c->arena, loader->rules->roster_entries, entry);
    return read_roster(c, source, entry->items, side);
}

static void read_rosters(Loader *loader, Node *holder, Name side)
{
    NodeList written = holder->items;
    holder->items = (NodeList){0};
    EACH (Node, entry, written) {
        NodeList entries = {.items = &entry, .count = 1};
        if (entry->kind == NODE_UNITS_FROM)
            entries = units_from(loader, entry, side);
        EACH (Node, added, entries)
            PUSH(loader->c->arena, holder->items, added);
    }
}

/* `side` is the one that the node stands in, if that is known. */
static void prepare(Loader *loader, const Layer *layer, Node *node, Name side)
{
    if (node->kind == NODE_SIDE)
        side = node->name;
    else if (node->kind == NODE_GROUP && node->extra != NULL)
        side = node->extra->items.items[0]->name;
    if (node->kind == NODE_SIDE || node->kind == NODE_GROUP)
        read_rosters(loader, node, side);
    if (node->kind == NODE_UNITS_FROM)
        report_error(loader->c, node->span, "\"units from\" belongs in a side or a group");
    if (layer->header->kind != NODE_RULES)
        node->changed_by = layer->header;
    for (Child child = {.parent = node}; next_child(&child);)
        prepare(loader, layer, child.node, side);
}

static bool reads_roster(void *context, const Node *node)
{
    (void)context;
    return node->kind == NODE_UNITS_FROM;
}

static bool is_left_out(const Loader *loader, Span statement)
{
    EACH (const Node, other, loader->left_out) {
        if (other->span.start == statement.start &&
            strcmp(other->span.source->path, statement.source->path) == 0)
            return true;
    }
    return false;
}

static void add_statement(Loader *loader, Layer *layer, Node *statement)
{
    if (is_left_out(loader, statement->span))
        return;
    if (layer->header->kind == NODE_RULES && find_node(statement, reads_roster, NULL) == NULL) {
        PUSH(loader->c->arena, layer->statements, statement);
        return;
    }
    const size_t errors = loader->c->error_count;
    Node *copy = node_clone(loader->c->arena, statement);
    prepare(loader, layer, copy, (Name){0});
    /* A second side that reads the same roster has the same mistakes, which are not reported again. */
    loader->has_bad_roster |= loader->c->error_count > errors;
    if (loader->has_bad_roster && find_node(statement, reads_roster, NULL) != NULL) {
        copy->flags |= FLAG_DAMAGED;
        loader->rules->is_incomplete = true;
    }
    PUSH(loader->c->arena, layer->statements, copy);
}

/* Numbers a layer once all that it leans on is numbered. */
static bool number_layer(Loader *loader, Layer *layer)
{
    if (!has_room(loader, loader->layers.count, layer->header->span))
        return false;
    layer->index = loader->layers.count;
    layer->sees[layer->index] = true;
    layer->in_scenario |= layer->header->kind == NODE_SCENARIO;
    PUSH(loader->c->arena, loader->layers, layer);
    return true;
}

static Layer *first_layer(Loader *loader, const File *file)
{
    const SyntaxFile *syntax = file->syntax;
    Layer *layer = NEW(loader->c->arena, Layer);
    *layer = (Layer){.header = syntax->header, .file = syntax};
    if (syntax->header->value != NULL) {
        Layer *base = import(loader, file, syntax->header->value->name);
        layer->base = syntax->header->kind == NODE_VARIANT ? base : NULL;
        add_parent(loader->c->arena, layer, base);
    }
    EACH (const Node, use, syntax->declarations)
        if (use->kind == NODE_USE)
            add_parent(loader->c->arena, layer, import(loader, file, use->name));
    /* The heading of a flat file is only its title: its first part says how that part stands. */
    if (syntax->declarations.count > 0 && syntax->declarations.items[0]->kind == NODE_PART)
        layer->header = syntax->declarations.items[0]->subject;
    return number_layer(loader, layer) ? layer : NULL;
}

static Layer *next_layer(Loader *loader, Layer *previous, const Node *header)
{
    Layer *layer = NEW(loader->c->arena, Layer);
    *layer = (Layer){.header = header, .file = previous->file, .base = previous->base, .is_part = true};
    add_parent(loader->c->arena, layer, previous);
    return number_layer(loader, layer) ? layer : NULL;
}

/* Whether it may have lost something that other declarations refer to by a name of its own. */
static bool hides_names(const Node *statement)
{
    const NodeClass class = node_class(statement);
    return has_flag(statement, FLAG_DAMAGED) && (class == CLASS_AMENDMENT || class == CLASS_IMPORT ||
                                                 (class == CLASS_HEADER && statement->kind != NODE_RULES) ||
                                                 (class == CLASS_THING && statement->kind != NODE_TROOP));
}

static Layer *make_layers(Loader *loader, const File *file)
{
    loader->rules->is_incomplete |= file->syntax->has_lost_names || hides_names(file->syntax->header);
    Layer *layer = first_layer(loader, file);
    EACH (Node, statement, file->syntax->declarations) {
        if (layer == NULL)
            break;
        loader->rules->is_incomplete |= hides_names(statement);
        if (statement->kind == NODE_PART && statement->subject != layer->header) {
            layer = next_layer(loader, layer, statement->subject);
        } else if (statement->kind != NODE_PART && statement->kind != NODE_USE) {
            add_statement(loader, layer, statement);
        }
    }
    return layer;
}

static void report_cycle(Loader *loader, const File *file, Span named_at)
{
    const char *name = file_name(file->found.path);
    Text circle = {.arena = loader->c->arena};
    EACH (const File, link, loader->chain)
        if (link == file || circle.length > 0)
            text_format(&circle, "%s -> ", file_name(link->found.path));
    Diagnostic *error =
        report_error(loader->c, named_at, "\"%s\" leans on itself: %s%s", name, text_string(&circle), name);
    add_hint(loader->c, error,
             "a name may be used before it is declared, so only one file needs to name the other");
}

static Layer *load(Loader *loader, File *file, Span named_at)
{
    if (file == NULL || file->syntax == NULL || loader->is_full)
        return NULL;
    if (file->is_loading) {
        report_cycle(loader, file, named_at);
    } else if (file->top == NULL) {
        file->is_loading = true;
        PUSH(loader->c->arena, loader->chain, file);
        file->top = make_layers(loader, file);
        loader->chain.count--;
        file->is_loading = false;
    }
    return file->top;
}

static int by_title(const void *first, const void *second)
{
    const SyntaxFile *a = (*(File *const *)first)->syntax;
    const SyntaxFile *b = (*(File *const *)second)->syntax;
    int order = strcmp(a->header->name.key, b->header->name.key);
    return order != 0 ? order : strcmp(a->source->text, b->source->text);
}

static bool check_relation(Compilation *c, const Layer *variant, const Layer *main)
{
    const Node *header = variant->file->header;
    if (header->kind != NODE_VARIANT) {
        Diagnostic *error =
            report_error(c, header->span, "--with takes a variant, and \"%s\" is not one", header->name.text);
        add_hint(c, error, "a variant starts: variant \"Title\" of \"file\"");
        return false;
    }
    const Layer *root = variant;
    while (root->base != NULL)
        root = root->base;
    if (layer_sees(main, root))
        return true;
    Diagnostic *error =
        report_error(c, header->value->span, "\"%s\" is a variant of \"%s\", which \"%s\" does not use",
                     header->name.text, root->file->header->name.text, main->file->header->name.text);
    add_note(c, error, root->file->header->span, "the variant leans on this file");
    add_note(c, error, main->file->header->span, "and was given with this one");
    return false;
}

static void load_variants(Loader *loader, const RulesRequest *request, const Layer *main)
{
    Compilation *c = loader->c;
    LIST(File *) variants = {0};
    EACH (const char, name, request->variants) {
        FileSearch search = {.name = name, .ending = ".rules", .may_be_newer = true};
        PUSH(c->arena, search.folders, "");
        search_beside(c->arena, &search, main->file->source->path);
        File *file = open_file(loader, &search);
        if (file != NULL && file->syntax != NULL)
            PUSH(c->arena, variants, file);
        else
            loader->rules->is_incomplete = true;
    }
    if (variants.count > 1)
        qsort(variants.items, variants.count, sizeof *variants.items, by_title);
    EACH (File, file, variants) {
        const Layer *variant = load(loader, file, (Span){0});
        if (variant == NULL || loader->rules->is_incomplete || !check_relation(c, variant, main))
            loader->rules->is_incomplete = true;
    }
}

/* `use` adds no depth, so a library's triggers take their turn by name among those of the rules that use it.
 */
static size_t set_depths(const LayerList *layers, bool in_scenario, size_t least)
{
    size_t deepest = 0;
    EACH (Layer, layer, *layers) {
        if (layer->in_scenario != in_scenario)
            continue;
        size_t step = layer->is_part || layer->header->kind != NODE_RULES ? 1 : 0;
        layer->depth = least;
        EACH (const Layer, parent, layer->parents)
            if (parent->depth + step > layer->depth)
                layer->depth = parent->depth + step;
        deepest = layer->depth > deepest ? layer->depth : deepest;
    }
    return deepest;
}

static int by_depth(const void *first, const void *second)
{
    const Layer *a = *(Layer *const *)first;
    const Layer *b = *(Layer *const *)second;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

LayerList load_layers(Compilation *c, const RulesRequest *request, NodeList left_out, ResolvedRules *rules)
{
    Loader loader = {.c = c, .left_out = left_out, .rules = rules};
    FileSearch search = {.name = follow_revision(c, request->path), .ending = ".rules"};
    if (search.name == NULL)
        return (LayerList){0};
    if (c->reader.read == NULL)
        search_beside(c->arena, &search, "");
    else
        PUSH(c->arena, search.folders, "");
    const Layer *main = load(&loader, open_file(&loader, &search), (Span){0});
    if (main == NULL)
        return (LayerList){0};
    rules->header = main->file->header;
    load_variants(&loader, request, main);
    /* A scenario lies on top of every variant of its rules, even those that it does not name. */
    set_depths(&loader.layers, true, set_depths(&loader.layers, false, 0) + 1);
    qsort(loader.layers.items, loader.layers.count, sizeof *loader.layers.items, by_depth);
    return loader.layers;
}
