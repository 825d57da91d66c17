/* Builds one C function, line by line, and writes it out once its pauses know what to keep. */
#include "emit/emitter.h"

#include <string.h>

/* Work that could be this long is counted as steps, so that no rules can run on unchecked. */
enum { MOST_UNCOUNTED = 4096, LINES_A_STEP = 32, DEEPEST_INDENT = 24 };

/* An optimiser's time grows faster than a function does, so one with more lines than this is left alone. */
enum { LONGEST_OPTIMISED = 1000 };

void begin_function(Emitter *e, const Procedure *procedure, Type result)
{
    e->f =
        (Function){.procedure = procedure, .nothing = nothing_of(e, result), .block = NEW(e->arena, Block)};
    *e->f.block = (Block){.kind = BLOCK_FUNCTION, .last = SIZE_MAX, .indent = 1};
}

/* A line whose text, if any, is given later. */
Line *hold_line(Emitter *e)
{
    Line *const held = NEW(e->arena, Line);
    *held = (Line){.block = e->f.block, .indent = e->f.block->indent};
    PUSH(e->arena, e->f.lines, held);
    return held;
}

Line *line(Emitter *e, const char *format, ...)
{
    Line *const added = hold_line(e);
    va_list arguments;
    va_start(arguments, format);
    added->text = arena_vformat(e->arena, format, arguments);
    va_end(arguments);
    added->origin = e->f.origin;
    e->f.origin = (Span){0};
    e->f.cost++;
    return added;
}

/* ---- Blocks ---- */

static Block *enter_block(Emitter *e, BlockKind kind)
{
    Block *const outer = e->f.block;
    Block *const block = e->f.block = NEW(e->arena, Block);
    *block =
        (Block){kind, outer, block, e->f.lines.count, SIZE_MAX, outer->depth + 1, outer->indent, e->f.cost};
    return block;
}

static void leave_block(Emitter *e)
{
    e->f.block->last = e->f.lines.count - 1;
    e->f.block = e->f.block->outer;
}

Line *open_block(Emitter *e, BlockKind kind, const char *heading)
{
    Block *const block = enter_block(e, kind);
    Line *const opening = line(e, "%s {", heading);
    block->indent++;
    return opening;
}

void open_if(Emitter *e, const char *condition)
{
    open_block(e, BLOCK_BRANCH, code(e, "if (%s)", condition));
}

/* The condition may be NULL. */
Line *open_else(Emitter *e, const char *condition)
{
    const Block *const chain = e->f.block->chain;
    leave_block(e);
    Line *const opening =
        open_block(e, BLOCK_BRANCH, condition == NULL ? "} else" : code(e, "} else if (%s)", condition));
    e->f.block->chain = chain;
    return opening;
}

void close_block(Emitter *e)
{
    leave_block(e);
    hold_line(e)->text = "}";
}

/* Takes back the lines from `first` on, which declare nothing. */
void abandon_lines(Emitter *e, size_t first)
{
    for (size_t i = first; i < e->f.lines.count && e->f.origin.source == NULL; i++)
        e->f.origin = e->f.lines.items[i]->origin;
    e->f.lines.count = first;
    while (e->f.block->outer != NULL && e->f.block->first >= first)
        e->f.block = e->f.block->outer;
}

/* Lines with no braces of their own that a `goto` runs again. */
void open_region(Emitter *e)
{
    enter_block(e, BLOCK_LOOP);
}

void close_region(Emitter *e)
{
    leave_block(e);
}

static const char *charge_for(Emitter *e, int64_t cost, int32_t site)
{
    return code(e, "rr_step(g, %d, %d);", (int32_t)(1 + cost / LINES_A_STEP), site);
}

/* A line is held on each side of the heading, for whichever way its steps come to be counted. */
void open_loop(Emitter *e, const char *heading)
{
    hold_line(e);
    open_block(e, BLOCK_LOOP, heading);
    hold_line(e);
}

/* Each round of a loop with no known end is counted. */
void close_endless_loop(Emitter *e, int32_t site)
{
    const Block *const loop = e->f.block;
    e->f.lines.items[loop->first + 1]->text = charge_for(e, e->f.cost - loop->cost_before, site);
    e->f.cost = loop->cost_before + 1;
    close_block(e);
}

/* `rounds` is the C for how many there will be, if that has to be counted as it starts. */
void close_loop(Emitter *e, int64_t most_rounds, const char *rounds, const Node *node)
{
    const Block *const loop = e->f.block;
    const int64_t round = e->f.cost - loop->cost_before;
    const bool is_counted = round * most_rounds > MOST_UNCOUNTED;
    if (is_counted)
        e->f.lines.items[loop->first - 1]->text = code(e, "rr_step(g, (int64_t)%s * %d / %d, %d);", rounds,
                                                       (int32_t)round, LINES_A_STEP, site_at(e, node));
    e->f.cost = loop->cost_before + (is_counted ? 1 : round * most_rounds);
    close_block(e);
}

void charge_function(Emitter *e, Line *charge, const Node *node)
{
    if (e->f.cost <= MOST_UNCOUNTED)
        return;
    charge->text = charge_for(e, e->f.cost, site_at(e, node));
    e->f.cost = 1;
}

/* ---- Locals and pauses ---- */

const char *new_local(Emitter *e, const char *name, int32_t slots, size_t declared)
{
    Local *const local = NEW(e->arena, Local);
    *local =
        (Local){.name = claim_name(e, &e->f.names, c_word(e, name)), .slots = slots, .declared = declared};
    PUSH(e->arena, e->f.locals, local);
    table_put(e->arena, &e->f.locals_by_name, local->name, local);
    return local->name;
}

/* The value may be NULL, for a local that is never kept over a pause. */
const char *declare_raw(Emitter *e, const char *type, const char *name, int32_t slots, const char *value)
{
    const char *const local = new_local(e, name, slots, e->f.lines.count);
    line(e, "%s %s%s%s;", type, local, value == NULL ? "" : " = ", value == NULL ? "" : value);
    return local;
}

const char *declare(Emitter *e, Type type, const char *name, const char *value)
{
    return declare_raw(e, c_type(type), name, slots_of(e, type), value);
}

const char *declare_variable_as(Emitter *e, const Variable *variable, const char *value)
{
    const char *const local = declare(e, variable->type, variable->name.text, value);
    table_put_for(e->arena, &e->f.variables, variable, local);
    return local;
}

/* Text that gives the same value however often it is used. */
const char *hold(Emitter *e, Type type, const char *name, const char *value)
{
    return is_simple(value) ? value : declare(e, type, name, value);
}

int32_t next_point(Emitter *e)
{
    return ++e->f.points;
}

Pause *add_pause(Emitter *e, PauseKind kind, int32_t point, const char *result, const char *then)
{
    Pause *const pause = NEW(e->arena, Pause);
    *pause = (Pause){.kind = kind, .point = point, .line = e->f.lines.count, .result = result, .then = then};
    hold_line(e)->pause = pause;
    PUSH(e->arena, e->f.pauses, pause);
    return pause;
}

/* ---- Writing it out ---- */

/* Gives the stack that the pause needs. */
static int32_t word_pause(Emitter *e, const Pause *pause)
{
    static const char *const macros[] = {"RR_AWAIT", "RR_AWAIT_CHOICE", "RR_AWAIT_CALL"};
    Text text = {.arena = e->arena};
    int32_t stack = 2 + pause->callee_stack;
    text_format(&text, "%s(%d,", macros[pause->kind], pause->point);
    EACH (Local, local, pause->kept) {
        text_format(&text, local->slots == 1 ? " RR_KEEP(%s)" : " RR_KEEP_ALL_OF(%s)", local->name);
        stack += local->slots;
    }
    text_format(&text, "%s, %s", pause->kept.count == 0 ? " " : "", e->f.nothing);
    if (pause->kind != PAUSE_FOR_CHOICE)
        text_format(&text, ", %s", pause->then != NULL ? pause->then : "(void)0");
    text_add(&text, ");");
    e->f.lines.items[pause->line]->text = text_string(&text);
    return stack;
}

static void write_origin(Emitter *e, Span origin, Span *last)
{
    if (origin.source == NULL)
        return;
    const int32_t number = span_position(origin).line;
    if (origin.source != last->source)
        text_format(&e->functions, "#line %d %s\n", number, c_string(e, origin.source->path));
    else if (number != span_position(*last).line)
        text_format(&e->functions, "#line %d\n", number);
    *last = origin;
}

static void write_lines(Emitter *e, Span *last_origin)
{
    EACH (Local, local, e->f.locals) {
        Line *const declaration = e->f.lines.items[local->declared];
        if (!local->is_read)
            declaration->text = code(e, "%s%s(void)%s;", declaration->text != NULL ? declaration->text : "",
                                     declaration->text != NULL ? " " : "", local->name);
    }
    EACH (Line, written, e->f.lines) {
        if (written->text == NULL)
            continue;
        write_origin(e, written->origin, last_origin);
        text_format(&e->functions, "%*s%s\n",
                    4 * (written->indent < DEEPEST_INDENT ? written->indent : DEEPEST_INDENT), "",
                    written->text);
    }
}

/* Gives the stack that the function needs, with its callees'. */
int32_t end_function(Emitter *e, const char *heading)
{
    find_uses(e);
    find_kept(e);
    int32_t stack = 0;
    Text points = {.arena = e->arena};
    EACH (Pause, pause, e->f.pauses) {
        const int32_t needed = word_pause(e, pause);
        stack = needed > stack ? needed : stack;
        text_format(&points, "%sRR_AT(%d)", points.length == 0 ? "" : " ", pause->point);
    }
    Span last_origin = {0};
    if (e->f.procedure != NULL)
        write_origin(e, e->f.procedure->node->span, &last_origin);
    const bool is_long = e->f.lines.count > LONGEST_OPTIMISED;
    e->has_long_function |= is_long;
    text_format(&e->functions, "%s%s\n{\n", is_long ? "RR_LONG " : "", heading);
    if (points.length > 0)
        text_format(&e->functions, "    RR_RESUME(%s);\n", text_string(&points));
    write_lines(e, &last_origin);
    text_add(&e->functions, "}\n\n");
    e->stack = stack > e->stack ? stack : e->stack;
    return stack;
}
