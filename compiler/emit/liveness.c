/* Finds the locals that each pause must keep. Keeping no more than that is what lets the odds engine see
 * that two lines of play have come to the same thing. It reads the finished C, so no use can be missed. */
#include "emit/emitter.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 80, MOST_KEPT = 300000 };

static bool is_in_name(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

static void note_use(Emitter *e, size_t number, const char *text, const char *word, size_t length)
{
    char name[LONGEST_NAME];
    const bool is_member = word > text && (word[-1] == '.' || (word[-1] == '>' && word[-2] == '-'));
    if (is_member || length >= sizeof name)
        return;
    memcpy(name, word, length);
    name[length] = '\0';
    Local *const local = table_get(&e->f.locals_by_name, name);
    if (local == NULL || local->declared == number)
        return;
    local->is_read |= word > text;
    if (word > text || !starts_with(word + length, " = "))
        PUSH(e->arena, local->uses, number);
}

void find_uses(Emitter *e)
{
    for (size_t number = 0; number < e->f.lines.count; number++) {
        const char *const text = e->f.lines.items[number]->text;
        for (const char *next = text; next != NULL && *next != '\0' && !starts_with(next, "/*");) {
            size_t length = 0;
            while (is_in_name(next[length]))
                length++;
            if (length > 0)
                note_use(e, number, text, next, length);
            next += length > 0 ? length : 1;
        }
    }
}

/* Whether the two lie in different branches of one `if`. */
static bool exclude_each_other(const Block *a, const Block *b)
{
    while (a->depth > b->depth)
        a = a->outer;
    while (b->depth > a->depth)
        b = b->outer;
    while (a->outer != b->outer) {
        a = a->outer;
        b = b->outer;
    }
    return a != b && a->chain == b->chain;
}

/* The outermost loop round a line that the local outlives, or NULL. */
static const Block *loop_within_life(const Function *f, const Local *local, size_t number)
{
    const Block *found = NULL;
    for (const Block *block = f->lines.items[number]->block; block->first > local->declared;
         block = block->outer)
        found = block->kind == BLOCK_LOOP ? block : found;
    return found;
}

static bool is_used_after(const Function *f, const Local *local, const Pause *pause)
{
    const Block *const loop = loop_within_life(f, local, pause->line);
    for (size_t i = local->uses.count; i-- > 0;) {
        const size_t use = local->uses.items[i];
        if (use < (loop != NULL ? loop->first : pause->line))
            return false;
        if ((loop != NULL && use <= loop->last) ||
            !exclude_each_other(f->lines.items[pause->line]->block, f->lines.items[use]->block))
            return true;
    }
    return false;
}

static size_t first_pause_after(const Function *f, size_t number)
{
    size_t low = 0;
    for (size_t high = f->pauses.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (f->pauses.items[middle]->line > number)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

void find_kept(Emitter *e)
{
    const Function *const f = &e->f;
    EACH (Local, local, f->locals) {
        if (local->uses.count == 0)
            continue;
        const size_t last_use = local->uses.items[local->uses.count - 1];
        const Block *const loop = loop_within_life(f, local, last_use);
        const size_t end = loop != NULL ? loop->last : last_use;
        for (size_t i = first_pause_after(f, local->declared);
             i < f->pauses.count && e->kept_count <= MOST_KEPT; i++) {
            Pause *const pause = f->pauses.items[i];
            if (pause->line > end)
                break;
            if (pause->result != local->name && is_used_after(f, local, pause)) {
                PUSH(e->arena, pause->kept, local);
                e->kept_count++;
            }
        }
    }
    if (e->kept_count > MOST_KEPT && !has_errors(e->c))
        add_hint(e->c,
                 report_error(e->c, f->procedure->name.span,
                              "this has too many values in use across its dice and choices"),
                 "split it into smaller procedures");
}
