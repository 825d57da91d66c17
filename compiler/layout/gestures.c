/* Words each gesture as an author would have typed it. */
#include "layout/gestures.h"

#include "ramrod_battlefield.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/* Of each form: the entries that hold its points, and its size. */
static const struct {
    const char *points[2], *size;
    bool is_list;
} KEYS[AREA_FORMS] = {[FORM_CIRCLE] = {{"at"}, "radius", false},
                      [FORM_RECTANGLE] = {{"from", "to"}, NULL, false},
                      [FORM_POLYGON] = {{"corners"}, NULL, true},
                      [FORM_PATH] = {{"along"}, "width", true},
                      [FORM_CELLS] = {{"cells"}, NULL, true}};

Editor editor_for(Arena *arena, const Ruleset *rules)
{
    return (Editor){rules, {.arena = arena, .source = rules->resolved->header->span.source}};
}

/* ---- Values and names as text ---- */

static RrLength rounded(const Editor *editor, RrLength length)
{
    const RrLength step = snapping_step(editor->rules);
    return (RrLength)lround((double)length / step) * step;
}

static const char *length_text(const Editor *editor, RrLength length)
{
    const Expr constant = {
        .type.kind = RR_TYPE_LENGTH, .kind = EXPR_CONSTANT, .constant.whole = rounded(editor, length)};
    return constant_text(editor->edits.arena, editor->rules, &constant);
}

static const char *size_text(const Editor *editor, RrLength size)
{
    return length_text(editor, size > snapping_step(editor->rules) ? size : snapping_step(editor->rules));
}

static const char *point_text(const Editor *editor, RrPoint point, bool is_cell)
{
    const RrGrid *const grid = &editor->rules->grid;
    if (!is_cell)
        return arena_format(editor->edits.arena, "(%s, %s)", length_text(editor, point.x),
                            length_text(editor, point.y));
    const RrPoint cell = cell_holding(grid, rr_snap(grid, point));
    return arena_format(editor->edits.arena, "cell(%d, %d)", cell.x, cell.y);
}

static const char *position_text(const Editor *editor, RrPoint point)
{
    return point_text(editor, point, editor->rules->grid.kind != RR_GRID_NONE);
}

static bool is_taken(const Editor *editor, const char *name)
{
    const char *const key = name_key(editor->edits.arena, name);
    EACH (const Family, family, editor->rules->families) {
        EACH (const Member, member, family->members) {
            if (strcmp(member->name.key, key) == 0 ||
                (member->node != NULL && member->node->name.key != NULL &&
                 strcmp(member->node->name.key, key) == 0))
                return true;
        }
    }
    return false;
}

static const char *facing_text(const Editor *editor, RrAngle facing)
{
    static const char *const points[] = {"north", "east", "south", "west"};
    facing = (facing % 360 + 360) % 360;
    if (facing % 90 == 0 && !is_taken(editor, points[facing / 90]))
        return points[facing / 90];
    return arena_format(editor->edits.arena, "%d°", facing);
}

static const char *name_text(const Editor *editor, Name name)
{
    return node_text(editor->edits.arena, &(Node){.kind = NODE_NAME, .name = name});
}

/* `"Woods 2": woods`, for one of that kind, or of none. */
static const char *fresh_heading(const Editor *editor, const Member *kind, const char *plain)
{
    Arena *const arena = editor->edits.arena;
    const char *const stem = kind != NULL ? spoken_name(arena, kind->name.text) : plain;
    char *name = NULL;
    for (int32_t number = 1; name == NULL || is_taken(editor, name); number++)
        name = arena_format(arena, "%s %d", stem, number);
    name[0] = (char)toupper((unsigned char)name[0]);
    return arena_format(arena, "%s%s%s", name_text(editor, (Name){.text = name, .quoted = true}),
                        kind != NULL ? ": " : "", kind != NULL ? name_text(editor, kind->name) : "");
}

static const char *address_text(const Editor *editor, const Member *member)
{
    const char *const name = name_text(editor, member->node->name);
    if (member->parent == NULL)
        return name;
    return arena_format(editor->edits.arena, "%s.%s", address_text(editor, member->parent), name);
}

/* ---- Where an edit goes ---- */

static bool is_own(const Editor *editor, const Node *node)
{
    return node != NULL && node->span.source == editor->edits.source;
}

/* Such as: change unit Blue."9th" { at: (4", 4") } */
static void add_amendment(Editor *editor, const char *verb, const Member *member, const char *entries)
{
    Arena *const arena = editor->edits.arena;
    add_line_after(&editor->edits, (uint32_t)editor->edits.source->length,
                   arena_format(arena, "%s %s %s%s", verb, member->family->name.text,
                                address_text(editor, member),
                                entries != NULL ? arena_format(arena, " { %s }", entries) : ""));
}

static void set_field(Editor *editor, const Member *member, const char *key, const char *value)
{
    const Node *const stated = stated_field(member->node, key);
    const char *const entry = arena_format(editor->edits.arena, "%s: %s", key, value);
    if (is_own(editor, stated))
        replace_text(&editor->edits, stated->value->span, value);
    else if (stated == NULL && is_own(editor, member->node))
        add_within(&editor->edits, member->node, entry);
    else
        add_amendment(editor, "change", member, entry);
}

void remove_member(Editor *editor, const Member *member)
{
    if (is_own(editor, member->node))
        remove_declaration(&editor->edits, member->node);
    else
        add_amendment(editor, "remove", member, NULL);
}

/* ---- Units ---- */

void move_unit(Editor *editor, const Member *unit, RrPoint to)
{
    set_field(editor, unit, "at", position_text(editor, to));
}

void turn_unit(Editor *editor, const Member *unit, RrAngle facing)
{
    set_field(editor, unit, "facing", facing_text(editor, facing));
}

void add_unit(Editor *editor, const Member *side, const Member *troop, RrPoint at)
{
    const char *const unit = arena_format(editor->edits.arena, "unit %s { at: %s }",
                                          fresh_heading(editor, troop, "Unit"), position_text(editor, at));
    if (is_own(editor, side->node))
        add_within(&editor->edits, side->node, unit);
    else
        add_amendment(editor, "add to", side, unit);
}

/* ---- Areas ---- */

static const char *points_text(const Editor *editor, Outline outline, size_t first, size_t end)
{
    Text text = {.arena = editor->edits.arena};
    for (size_t i = first; i < end; i++)
        add_joined(&text, ", ", point_text(editor, outline.points.items[i], outline.form == FORM_CELLS));
    return text_string(&text);
}

static const char *list_text(const Editor *editor, Outline outline)
{
    return arena_format(editor->edits.arena, "[%s]", points_text(editor, outline, 0, outline.points.count));
}

static bool is_same_point(RrPoint a, RrPoint b)
{
    return a.x == b.x && a.y == b.y;
}

/* The points that are added or dropped lie between those that are the same at the start and at the end. */
static void splice_list(Editor *editor, const NodeList *written, Outline old, Outline outline)
{
    const size_t was = old.points.count, now = outline.points.count;
    size_t head = 0, tail = 0;
    while (head < was && head < now && is_same_point(old.points.items[head], outline.points.items[head]))
        head++;
    while (head + tail < was && head + tail < now &&
           is_same_point(old.points.items[was - 1 - tail], outline.points.items[now - 1 - tail]))
        tail++;
    const char *const added = points_text(editor, outline, head, now - tail);
    const Span span = {editor->edits.source,
                       head > 0 ? written->items[head - 1]->span.end : written->items[0]->span.start,
                       tail > 0 ? written->items[was - tail]->span.start : written->items[was - 1]->span.end};
    const bool adds = *added != '\0';
    replace_text(&editor->edits, span,
                 arena_format(editor->edits.arena, "%s%s%s", head > 0 && adds ? ", " : "", added,
                              tail > 0 && (adds || head > 0) ? ", " : ""));
}

static void reshape_list(Editor *editor, const Member *area, Outline old, Outline outline)
{
    const char *const key = area->shape.shape == RR_SHAPE_SIDES ? "between" : KEYS[outline.form].points[0];
    const Node *const stated = stated_field(area->node, key);
    const bool has_as_many = old.points.count == outline.points.count;
    if (has_as_many &&
        memcmp(old.points.items, outline.points.items, old.points.count * sizeof(RrPoint)) == 0)
        return;
    /* A run of cells has no text for each of them. */
    if (!is_own(editor, stated) || stated->value->kind != NODE_LIST ||
        stated->value->items.count != old.points.count) {
        set_field(editor, area, key, list_text(editor, outline));
        return;
    }
    if (!has_as_many)
        splice_list(editor, &stated->value->items, old, outline);
    for (size_t i = 0; has_as_many && i < old.points.count; i++) {
        if (!is_same_point(old.points.items[i], outline.points.items[i]))
            replace_text(&editor->edits, stated->value->items.items[i]->span,
                         points_text(editor, outline, i, i + 1));
    }
}

void reshape_area(Editor *editor, const Member *area, Outline outline)
{
    const Outline old = outline_of(editor->edits.arena, area);
    if (KEYS[old.form].is_list)
        reshape_list(editor, area, old, outline);
    for (size_t i = 0; !KEYS[old.form].is_list && i < old.points.count; i++) {
        if (!is_same_point(old.points.items[i], outline.points.items[i]))
            set_field(editor, area, KEYS[old.form].points[i], points_text(editor, outline, i, i + 1));
    }
    if (KEYS[old.form].size != NULL && outline.size != old.size)
        set_field(editor, area, KEYS[old.form].size, size_text(editor, outline.size));
}

void draw_area(Editor *editor, const Member *terrain, Outline outline)
{
    Arena *const arena = editor->edits.arena;
    Text entries = {.arena = arena};
    for (size_t i = 0; i < 2 && KEYS[outline.form].points[i] != NULL; i++)
        add_joined(&entries, ", ",
                   arena_format(arena, "%s: %s", KEYS[outline.form].points[i],
                                KEYS[outline.form].is_list ? list_text(editor, outline)
                                                           : points_text(editor, outline, i, i + 1)));
    if (KEYS[outline.form].size != NULL)
        text_format(&entries, ", %s: %s", KEYS[outline.form].size, size_text(editor, outline.size));

    /* It goes with the other areas, or else at the end. */
    uint32_t after = 0;
    EACH (const Node, node, editor->rules->resolved->declarations) {
        if (node->kind == NODE_AREA && is_own(editor, node) && node->span.end > after)
            after = node->span.end;
    }
    add_line_after(
        &editor->edits, after > 0 ? after : (uint32_t)editor->edits.source->length,
        arena_format(arena, "area %s { %s }", fresh_heading(editor, terrain, "Zone"), entries.bytes));
}
