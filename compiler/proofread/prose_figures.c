/* Prose that has fallen behind its rule: prose-figure. A rule's figures are its own, and those of all that
 * it names, since prose may well speak of a procedure that it calls or of a weapon's range. */
#include "model/prose.h"
#include "proofread/proofreader.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Beyond this, a bare number is a year or a head count from history. */
enum { LARGEST_BARE_FIGURE = 999, MOST_WORK = 20000000 };

typedef struct {
    Proofreader *p;
    Table named; /* A NodeList for each name: what declares it, gives it a value or hooks it. */
    int64_t work;
} ProseCheck;

typedef struct {
    ProseCheck *check;
    const ProseFigure *figure;
    RrAmount amount;
    int32_t edge;  /* 1 for "5 or more", -1 for "4 or less". */
    bool is_bonus; /* +1 or -2: a hook's own, and no figure of the procedure that it is on. */
    Table seen;
    NodeList waiting;
} FigureSearch;

static void file_under(ProseCheck *check, const char *key, const Node *node)
{
    NodeList *list = table_get(&check->named, key);
    if (list == NULL) {
        list = NEW(check->p->arena, NodeList);
        table_put(check->p->arena, &check->named, key, list);
    }
    PUSH(check->p->arena, *list, (Node *)node);
}

static bool file_entry(void *check, const Node *node)
{
    if (node->kind == NODE_FIELD)
        file_under(check, node->name.key, node);
    else if (node_class(node) == CLASS_HOOK)
        file_under(check, node->subject->items.items[0]->name.key, node);
    return false;
}

/* `over 4` is "5 or more", and `5+` fails on "4 or less". */
static bool is_other_side_of_edge(const FigureSearch *search, const Node *node, int64_t number)
{
    const Node *bound = NULL;
    if (node->kind == NODE_RANGE && has_flag(node, FLAG_EXCLUSIVE))
        bound = search->edge > 0 ? node->subject : NULL;
    else if (node->kind == NODE_RANGE && (node->subject == NULL || node->value == NULL))
        bound = search->edge > 0 ? node->value : node->subject;
    else if (node->kind == NODE_BINARY && is_ordering(node->op))
        bound =
            (node->op == OP_GREATER || node->op == OP_LESS_EQUAL) == (search->edge > 0) ? node->value : NULL;
    return search->edge != 0 && bound != NULL && bound->kind == NODE_NUMBER &&
           bound->number + search->edge == number;
}

static bool is_same_figure(const FigureSearch *search, const Node *node)
{
    const RrUnitOfMeasure *const unit = search->figure->unit;
    const int64_t halves = rr_amount_times(search->amount, 2), number = llabs(node->number);
    const int64_t cell = search->check->p->rules->grid.cell;
    if (node->kind == NODE_LENGTH || node->kind == NODE_CELLS) {
        const int64_t length = node->kind == NODE_CELLS ? number * cell / 2 : number;
        if (unit == NULL)
            return 2 * length == halves * (node->kind == NODE_CELLS      ? cell
                                           : has_flag(node, FLAG_METRIC) ? RR_CENTIMETRE
                                                                         : RR_INCH);
        /* Prose that gives a length in other units rounds it. */
        const int64_t scale = unit->dimension == RR_OF_CELLS ? cell : unit->scale;
        const bool is_converted =
            unit->dimension == RR_OF_LENGTH && unit->is_metric != has_flag(node, FLAG_METRIC);
        return unit->dimension != RR_OF_ANGLE &&
               llabs(length - rr_amount_times(search->amount, scale)) <= (is_converted ? length / 20 : 0);
    }
    if (node->kind == NODE_ANGLE)
        return (unit == NULL || unit->dimension == RR_OF_ANGLE) &&
               (halves == 2 * number || halves == 4 * number);
    /* The aspects part at the diagonals. */
    if (unit != NULL)
        return unit->dimension == RR_OF_ANGLE && node->kind == NODE_CALL &&
               strcmp(node->name.key, "aspect") == 0 && halves % 90 == 0;
    if (node->kind == NODE_DECIMAL) /* Prose may give 0.75 as 75%. */
        return rr_amount_times(search->amount, literal_parts(node)) == number ||
               rr_amount_times(search->amount, literal_parts(node) / 100) == number;
    if (node->kind == NODE_NUMBER || node->kind == NODE_HALVES)
        return halves == (node->kind == NODE_NUMBER ? 2 * number : number);
    return is_other_side_of_edge(search, node, halves / 2);
}

static void look_into(FigureSearch *search, const char *key)
{
    Arena *const arena = search->check->p->arena;
    const NodeList *const named = table_get(&search->check->named, key);
    if (named == NULL || table_get_for(&search->seen, named) != NULL)
        return;
    table_put_for(arena, &search->seen, named, named);
    EACH (Node, node, *named) {
        if (!search->is_bonus || node->kind == NODE_SETTING || node->kind == NODE_LET ||
            node->kind == NODE_FIELD)
            PUSH(arena, search->waiting, node);
    }
}

static bool gives_figure(void *context, const Node *node)
{
    FigureSearch *const search = context;
    search->check->work++;
    if (node->name.key != NULL)
        look_into(search, node->name.key);
    return is_same_figure(search, node);
}

static int32_t edge_of(const ProseFigure *figure)
{
    if (*figure->end == '+' || starts_with(figure->end, " or more") || starts_with(figure->end, " or better"))
        return 1;
    return starts_with(figure->end, " or less") || starts_with(figure->end, " or fewer") ? -1 : 0;
}

static bool is_modifier(void *context, const Node *node)
{
    (void)context;
    return node->kind == NODE_MODIFIER;
}

static bool ends_in(const char *text, const char *end, const char *word)
{
    const size_t length = strlen(word);
    return (size_t)(end - text) >= length && strncasecmp(end - length, word, length) == 0;
}

static bool has_amount(ProseCheck *check, const Node *declaration, const char *prose,
                       const ProseFigure *figure, RrAmount amount)
{
    const bool is_signed = ends_in(prose, figure->start, " +") || ends_in(prose, figure->start, " -") ||
                           ends_in(prose, figure->start, "−");
    FigureSearch search = {.check = check,
                           .figure = figure,
                           .amount = amount,
                           .edge = edge_of(figure),
                           .is_bonus = is_signed && node_class(declaration) == CLASS_BEHAVIOUR &&
                                       find_node(declaration, is_modifier, NULL) != NULL};
    PUSH(check->p->arena, search.waiting, (Node *)declaration);
    for (size_t i = 0; i < search.waiting.count; i++) {
        if (check->work > MOST_WORK || find_node(search.waiting.items[i], gives_figure, &search) != NULL)
            return true;
    }
    return false;
}

static bool is_in_rule(ProseCheck *check, const Node *declaration, const char *prose,
                       const ProseFigure *figure)
{
    return has_amount(check, declaration, prose, figure, figure->low) &&
           has_amount(check, declaration, prose, figure, figure->high);
}

/* Beside the true figure, prose may give a setting's other values, or the score that a modifier leads to. */
static bool is_beside_true_figure(ProseCheck *check, const Node *declaration, const char *prose,
                                  const ProseFigure *figure)
{
    const bool is_score = edge_of(figure) != 0 && find_node(declaration, is_modifier, NULL) != NULL;
    ProseReader reader = {.text = prose, .next = prose};
    for (ProseFigure other;
         (is_score || declaration->kind == NODE_SETTING) && next_figure(&reader, &other);) {
        if (edge_of(&other) == edge_of(figure) && is_in_rule(check, declaration, prose, &other))
            return true;
    }
    return false;
}

/* "2nd", "6-pounder", "page 12" and "3:1" are names. Any die may show a 1 or a 6, and "0" is no figure. */
static bool is_rule_figure(const char *prose, const ProseFigure *figure)
{
    static const char *const citations[] = {"page ",    "pages ", "p. ", "p.", "section ", "rule ",
                                            "chapter ", "§",      ":",   "/",  ","};
    const char *const after = figure->end;
    for (size_t i = 0; i < COUNT_OF(citations); i++) {
        if (ends_in(prose, figure->start, citations[i]))
            return false;
    }
    if (figure->unit != NULL)
        return true;
    if (isalpha((unsigned char)after[*after == '-']) ||
        (*after != '\0' && strchr(":/,.", *after) != NULL && isdigit((unsigned char)after[1])))
        return false;
    const int64_t halves = rr_amount_times(figure->high, 2);
    const bool is_face = (ends_in(prose, figure->start, " a ") || figure->start == prose + strlen("A ")) &&
                         (halves == 2 || halves == 12) && *after != '+' && !starts_with(after, " or ");
    return halves > 0 && halves <= 2 * (int64_t)LARGEST_BARE_FIGURE && !is_face;
}

/* The figure itself, among the lines above the node; or else the node. */
static Span figure_span(const Node *node, const ProseFigure *figure)
{
    const Span span = node->span;
    const char *line = figure->start;
    while (line > node->prose && line[-1] != '\n')
        line--;
    const size_t length = strcspn(line, "\n");
    for (uint32_t at = span.start; at-- > 0;) {
        if (strncmp(span.source->text + at, line, length) == 0)
            return (Span){span.source, at + (uint32_t)(figure->start - line),
                          at + (uint32_t)(figure->end - line)};
    }
    return span;
}

static void check_prose(ProseCheck *check, const Node *declaration, const Node *node)
{
    ProseReader reader = {.text = node->prose, .next = node->prose};
    for (ProseFigure figure; node->prose != NULL && next_figure(&reader, &figure);) {
        /* What heads the victory lines may work them out for these armies. */
        const bool is_worked_out = node->kind == NODE_VICTORY && figure.unit == NULL && *figure.end != '%';
        if (is_worked_out || !is_rule_figure(node->prose, &figure) ||
            is_in_rule(check, declaration, node->prose, &figure) ||
            is_beside_true_figure(check, declaration, node->prose, &figure))
            continue;
        const Span span = figure_span(node, &figure);
        /* An `allow` after the prose would be part of it, so it may go on the rule's own line. */
        if (span_allows(node->span, "prose-figure"))
            return;
        Diagnostic *const warning = report_warning(check->p->c, "prose-figure", span,
                                                   "the prose says %.*s, but its rule has no such figure",
                                                   (int)(figure.end - figure.start), figure.start);
        add_hint(check->p->c, warning,
                 "sheets print this prose; if the rule has changed, change the prose too");
    }
    for (Child child = {.parent = node}; next_child(&child);)
        check_prose(check, declaration, child.node);
}

/* The prose on anything else, such as a scenario or a regiment, is mostly history. */
static bool is_rule(const Node *declaration)
{
    const NodeKind kind = declaration->kind;
    return node_class(declaration) == CLASS_CALLABLE || kind == NODE_LET || kind == NODE_RULE ||
           kind == NODE_SPECIAL || kind == NODE_EACH_TURN || kind == NODE_VICTORY || kind == NODE_SETTING;
}

void check_prose_figures(Proofreader *p)
{
    ProseCheck check = {.p = p};
    EACH (const Node, node, p->rules->resolved->declarations) {
        if (node->kind == NODE_EXAMPLE || node->kind == NODE_TACTICS)
            continue;
        if (node->name.key != NULL && node->kind != NODE_FIELDS && node->kind != NODE_SIDE &&
            node->kind != NODE_EACH_TURN)
            file_under(&check, node->name.key, node);
        find_node(node, file_entry, &check);
    }
    EACH (const Node, node, p->rules->resolved->declarations) {
        if (is_rule(node))
            check_prose(&check, node, node);
    }
}
