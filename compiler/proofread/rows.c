/* Bands, and the rows of tables, charts and `on`: band-overlap, band-gap, row-overlap, row-gap and off-table.
 */
#include "base/extremes.h"
#include "proofread/proofreader.h"

#include <stdlib.h>

/* The values that one heading, or one band, covers. */
typedef struct {
    int64_t low, high;
    size_t place; /* In the order written. */
    const Node *node;
    const char *name;
} Stretch;

typedef LIST(Stretch) StretchList;

static int by_start(const void *first, const void *second)
{
    const Stretch *const a = first, *const b = second;
    if (a->low != b->low)
        return a->low < b->low ? -1 : 1;
    if (a->high != b->high)
        return a->high < b->high ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

static void sort_stretches(StretchList *stretches, int (*order)(const void *, const void *))
{
    if (stretches->count > 1)
        qsort(stretches->items, stretches->count, sizeof(Stretch), order);
}

/* Of the stretches so far, the one that reaches furthest. */
static const Stretch *further(const Stretch *a, const Stretch *b)
{
    return a == NULL || b->high > a->high ? b : a;
}

static const char *gap_text(Proofreader *p, Type type, int64_t low, int64_t high)
{
    if (type.kind != RR_TYPE_LENGTH || low == high)
        return range_text(p, type, low, high);
    return arena_format(p->arena, "a length between %s and %s", range_text(p, type, low - 1, low - 1),
                        range_text(p, type, high + 1, high + 1));
}

/* ---- Bands ---- */

static void compare_bands(Proofreader *p, const Member *weapon, const Stretch *near, const Stretch *far)
{
    const Type length = {.kind = RR_TYPE_LENGTH};
    Diagnostic *warning = NULL;
    if (far->low > near->high + 1) {
        warning = report_warning(p->c, "band-gap", far->node->span, "no band of \"%s\" covers %s",
                                 weapon->name.text, gap_text(p, length, near->high + 1, far->low - 1));
    } else if (far->low <= near->high && (far->low > -RR_LARGEST || far->high == near->high)) {
        warning = report_warning(p->c, "band-overlap", far->node->span, "%s is in both \"%s\" and \"%s\"",
                                 range_text(p, length, far->low, smaller(near->high, far->high)), near->name,
                                 far->name);
        add_hint(p->c, warning, "the band that ends nearer applies");
    } else {
        return;
    }
    add_note(p->c, warning, near->node->span, "the other band is here");
    if (far->high > near->high)
        add_hint(p->c, warning, "write \"%s: %s\" to start it where the other ends", far->name,
                 range_text(p, length, -RR_LARGEST, far->high));
}

static int by_end(const void *first, const void *second)
{
    const Stretch *const a = first, *const b = second;
    return a->high != b->high ? (a->high < b->high ? -1 : 1) : by_start(first, second);
}

void check_bands(Proofreader *p)
{
    const Family *const weapons = family_of(p->rules, RR_FAMILY_WEAPON);
    StretchList bands = {0};
    EACH (Member, weapon, weapons->members) {
        bands.count = 0;
        EACH (Field, field, weapons->fields) {
            const Expr *const value = weapon->values[field->index];
            if (field->is_band && !is_none(value))
                PUSH(p->arena, bands,
                     ((Stretch){value->constant.pattern.low, value->constant.pattern.high, bands.count,
                                value->node, field->name.text}));
        }
        sort_stretches(&bands, by_end);
        for (size_t i = 1; i < bands.count; i++)
            compare_bands(p, weapon, &bands.items[i - 1], &bands.items[i]);
    }
}

/* ---- Rows ---- */

/* The headings that are known before play, lowest first. A chart's are looked at for each call. */
struct Headings {
    StretchList stretches;
    const Stretch *highest;
    bool all_known;
    bool has_gaps; /* That are still to be reported. */
};

static Headings *headings_of(Proofreader *p, const Stmt *rows)
{
    Notes *const notes = notes_on(p, rows);
    if (notes->headings != NULL)
        return notes->headings;
    Headings *const headings = notes->headings = NEW(p->arena, Headings);
    headings->all_known = true;
    size_t place = 0;
    EACH (Row, row, rows->rows) {
        EACH (Expr, pattern, row->patterns) {
            const bool is_range = pattern->type.kind == RR_TYPE_PATTERN;
            const bool is_known = pattern->kind == EXPR_CONSTANT && is_whole(rows->value->type) &&
                                  (is_range ? !rr_is_listed(pattern->constant.pattern)
                                            : same_type(pattern->type, rows->value->type));
            headings->all_known &= is_known;
            if (is_known && !is_none(pattern))
                PUSH(p->arena, headings->stretches,
                     ((Stretch){is_range ? pattern->constant.pattern.low : pattern->constant.whole,
                                is_range ? pattern->constant.pattern.high : pattern->constant.whole, place,
                                pattern->node, NULL}));
        }
        place++;
    }
    sort_stretches(&headings->stretches, by_start);
    for (size_t i = 0; i < headings->stretches.count; i++) {
        const Stretch *const next = &headings->stretches.items[i];
        headings->has_gaps |= i > 0 && next->low > headings->highest->high + 1;
        headings->highest = further(headings->highest, next);
    }
    return headings;
}

/* Rows such as `up to 4` and `up to 8` mean each to take what is left. */
static bool is_cascade(const Stretch *earlier, const Stretch *later)
{
    return (later->low == -RR_LARGEST && earlier->low == -RR_LARGEST) ||
           (later->high == RR_LARGEST && earlier->high == RR_LARGEST);
}

void check_row_overlaps(Proofreader *p, const Stmt *rows)
{
    const StretchList headings = headings_of(p, rows)->stretches;
    const Stretch *last = NULL;
    for (size_t i = 0; i < headings.count; last = further(last, &headings.items[i++])) {
        const Stretch *const next = &headings.items[i];
        if (last == NULL || next->low > last->high || next->place == last->place)
            continue;
        const Stretch *const earlier = last->place < next->place ? last : next;
        const Stretch *const later = earlier == last ? next : last;
        /* A row with nothing left to it is reported as unreachable. */
        if (is_cascade(earlier, later) || !notes_on(p, rows->rows.items[later->place]->node)->can_hold)
            continue;
        Diagnostic *const warning =
            report_warning(p->c, "row-overlap", later->node->span, "%s fits two rows",
                           range_text(p, rows->value->type, next->low, smaller(last->high, next->high)));
        add_note(p->c, warning, earlier->node->span, "this one comes first, so it is the one that applies");
    }
}

static Span title_of(const Stmt *rows)
{
    return rows->label != NULL ? rows->node->name.span : rows->node->value->span;
}

static void check_members_covered(Proofreader *p, const Stmt *rows, const StretchList *headings,
                                  Values values)
{
    const Type type = rows->value->type;
    const bool is_closed = type.kind == RR_TYPE_FLAG || type.family->kind != FAMILY_BUILT_IN;
    if ((values.is_vague && !is_closed) || values.high - values.low >= HOLES_KEPT ||
        (type.kind == RR_TYPE_MEMBER && type.family->index == RR_FAMILY_TROOP))
        return;
    for (size_t i = 0; i < headings->count; i++)
        values = values_outside(values, headings->items[i].low, headings->items[i].high);
    for (size_t i = 0; type.family != NULL && i < type.family->members.count; i++) {
        if (type.family->members.items[i]->original != NULL)
            values = values_outside(values, (int64_t)i, (int64_t)i);
    }
    if (values.low <= values.high)
        add_hint(p->c,
                 report_warning(p->c, "row-gap", title_of(rows), "there is no row for %s",
                                values_text(p, type, values)),
                 "a value that fits no row is an error in play");
}

/* Says whether it found any. */
static bool check_gaps(Proofreader *p, const Stmt *rows, const StretchList *headings, Values values)
{
    bool found = false;
    const Stretch *last = NULL;
    for (size_t i = 0; i < headings->count; last = further(last, &headings->items[i++])) {
        const Stretch *const next = &headings->items[i];
        if (last == NULL ||
            is_impossible(values_in_both(values, values_between(last->high + 1, next->low - 1))))
            continue;
        Diagnostic *const warning =
            report_warning(p->c, "row-gap", next->node->span, "there is no row for %s",
                           gap_text(p, rows->value->type, last->high + 1, next->low - 1));
        add_note(p->c, warning, last->node->span, "the row before the gap is here");
        found = true;
    }
    return found;
}

static const char *name_of(Proofreader *p, const Expr *subject)
{
    if (subject->kind == EXPR_VARIABLE && subject->variable->node != NULL)
        return arena_format(p->arena, "\"%s\"", subject->variable->name.text);
    return "this";
}

static void check_ends(Proofreader *p, const Facts *facts, const Stmt *rows, const Headings *headings,
                       const Expr *subject)
{
    const Stretch *const lowest = &headings->stretches.items[0], *const highest = headings->highest;
    for (Lean lean = LEAN_LOW; lean <= LEAN_HIGH; lean += 2) {
        const Values beyond = values_in_both(
            values_of(p, facts, subject), lean == LEAN_LOW ? values_between(-RR_LARGEST, lowest->low - 1)
                                                           : values_between(highest->high + 1, RR_LARGEST));
        Situation situation = {0};
        for (int32_t tries = 0; !is_impossible(beyond) && next_situation(p, &situation, &tries, facts);) {
            const Values outcome = outcome_in(p, &situation, subject, lean),
                         off = values_in_both(outcome, beyond);
            if (is_impossible(off))
                continue;
            const Stretch *const edge = lean == LEAN_LOW ? lowest : highest;
            const int64_t value = lean == LEAN_LOW ? off.low : off.high,
                          end = lean == LEAN_LOW ? edge->high : edge->low;
            Diagnostic *const warning = report_warning(
                p->c, "off-table", subject == rows->value ? title_of(rows) : subject->node->span,
                "%s can be %s%s, and there is no row for that", name_of(p, subject),
                range_text(p, subject->type, value, value), situation_text(p, &situation));
            add_note(p->c, warning, edge->node->span, "the %s row is here",
                     lean == LEAN_LOW ? "lowest" : "highest");
            add_hint(p->c, warning, "write it as \"%s\" to take in all beyond it",
                     lean == LEAN_LOW ? range_text(p, subject->type, -RR_LARGEST, end)
                                      : range_text(p, subject->type, end, RR_LARGEST));
            if (edge->node->span.source != p->rules->resolved->header->span.source)
                add_hint(p->c, warning, "or, from a variant, hold the value with \"%s %s\"",
                         lean == LEAN_LOW ? "at least" : "at most",
                         range_text(p, subject->type, lean == LEAN_LOW ? edge->low : edge->high,
                                    lean == LEAN_LOW ? edge->low : edge->high));
            break;
        }
    }
}

void check_row_coverage(Proofreader *p, const Facts *facts, const Stmt *rows, const Expr *subject)
{
    Headings *const headings = headings_of(p, rows);
    if (rows->has_else || !headings->all_known || headings->stretches.count == 0)
        return;
    const Values values = values_of(p, facts, subject);
    if (subject->type.kind == RR_TYPE_MEMBER || subject->type.kind == RR_TYPE_FLAG) {
        check_members_covered(p, rows, &headings->stretches, values);
    } else {
        headings->has_gaps = headings->has_gaps && !check_gaps(p, rows, &headings->stretches, values);
        check_ends(p, facts, rows, headings, subject);
    }
}

/* A chart's rows, and the columns of its first row, are held against what each call gives it. */
void check_chart_call(Proofreader *p, const Facts *facts, const Expr *call)
{
    const Stmt *rows = NULL;
    EACH (Stmt, stmt, *own_body(call->procedure))
        rows = stmt->kind == STMT_ROWS ? stmt : rows;
    for (size_t i = 0; rows != NULL && rows->rows.count > 0 && i < call->items.count; i++) {
        if (call->items.items[i]->kind != EXPR_DEFAULT)
            check_row_coverage(p, facts, rows, call->items.items[i]);
        rows = rows->rows.items[0]->body.items[0];
    }
}
