/* The values of a sweep: a list such as 1,2,5, in which any entry may be a range such as 4in..12in by 2in. */
#include "study/sweep.h"

#include "core/amounts.h"
#include "core/values.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum { THOUSAND = 1000 };

typedef struct {
    int64_t thousandths;
    const char *unit; /* Perhaps empty. */
} Quantity;

typedef struct {
    Quantity first, last, step;
} Range;

static const char *trimmed(Arena *arena, const char *text, size_t length)
{
    size_t start = strspn(text, " ");
    while (length > start && text[length - 1] == ' ')
        length--;
    return arena_copy(arena, text + start, length > start ? length - start : 0);
}

static bool skip(const char **text, const char *word)
{
    const char *start = *text + strspn(*text, " ");
    if (strncasecmp(start, word, strlen(word)) != 0)
        return false;
    *text = start + strlen(word);
    return true;
}

static bool read_quantity(Arena *arena, const char **text, Quantity *quantity)
{
    bool is_negative = skip(text, "-");
    const char *next = *text + strspn(*text, " ");
    RrAmount amount;
    if (*next == '.' || !rr_read_amount(&next, &amount) || amount.whole == RR_HUGE_AMOUNT ||
        THOUSAND % amount.below != 0)
        return false;
    int64_t value = rr_amount_times(amount, THOUSAND);
    const char *word = next;
    bool has_unit = !skip(&word, "to ") && !skip(&word, "by ");
    size_t spaces = has_unit ? strspn(next, " ") : 0;
    size_t length = has_unit ? strcspn(next + spaces, " .-:0123456789") : 0;
    *quantity = (Quantity){is_negative ? -value : value, arena_copy(arena, next + spaces, length)};
    *text = next + spaces + length;
    return true;
}

/* For a setting that holds a pattern, 9-11 and `9 to 11` are single values. */
static bool read_range(Arena *arena, const char *text, bool is_pattern, Range *range)
{
    range->step = (Quantity){THOUSAND, ""};
    if (!read_quantity(arena, &text, &range->first))
        return false;
    if (!skip(&text, "..") && (is_pattern || (!skip(&text, "to ") && !skip(&text, "-"))))
        return false;
    if (!read_quantity(arena, &text, &range->last))
        return false;
    if ((skip(&text, "by ") || skip(&text, ":")) && !read_quantity(arena, &text, &range->step))
        return false;
    return *text == '\0';
}

static const char *quantity_text(Arena *arena, int64_t thousandths, const char *unit)
{
    const char *number = rr_write_decimal(RR_VALUE_LINE, thousandths, THOUSAND, 3);
    bool is_word = strlen(unit) > 2 && isalpha((unsigned char)unit[0]);
    return arena_format(arena, "%s%s%s", number, is_word ? " " : "", unit);
}

static bool fits_unit(const Quantity *quantity, const char *unit)
{
    return quantity->unit[0] == '\0' || strcasecmp(quantity->unit, unit) == 0;
}

static bool add_range(Compilation *c, const char *text, const Range *range, StringList *values)
{
    const char *unit = range->last.unit[0] != '\0' ? range->last.unit : range->first.unit;
    int64_t span = range->last.thousandths - range->first.thousandths;
    int64_t step = imaxabs(range->step.thousandths);
    if (!fits_unit(&range->first, unit) || !fits_unit(&range->step, unit) || step == 0) {
        add_hint(c,
                 report_error(c, (Span){0},
                              "the range %s needs one unit throughout, and a step that is not zero", text),
                 "for example: 4in..12in:2in");
        return false;
    }
    for (int64_t offset = 0; offset <= imaxabs(span) && values->count <= MOST_COMBINATIONS; offset += step)
        PUSH(c->arena, *values,
             quantity_text(c->arena, range->first.thousandths + (span < 0 ? -offset : offset), unit));
    return true;
}

static size_t entry_length(const char *text)
{
    size_t length = 0;
    bool is_quoted = false;
    for (int depth = 0; text[length] != '\0' && (depth > 0 || is_quoted || text[length] != ','); length++) {
        /* A quote mark that starts a word opens a name; any other closes one, or means inches. */
        if (text[length] == '"')
            is_quoted = !is_quoted && (length == 0 || strchr(" ([.", text[length - 1]) != NULL);
        else if (!is_quoted)
            depth += (strchr("([", text[length]) != NULL) - (strchr(")]", text[length]) != NULL);
    }
    return length;
}

StringList split_entries(Arena *arena, const char *text)
{
    StringList entries = {0};
    do {
        size_t length = entry_length(text);
        PUSH(arena, entries, trimmed(arena, text, length));
        text += length;
    } while (*text++ == ',');
    return entries;
}

bool read_swept_values(Compilation *c, const char *name, bool is_pattern, const char *text,
                       StringList *values)
{
    const StringList entries = split_entries(c->arena, text);
    EACH (const char, entry, entries) {
        Range range;
        if (*entry == '\0') {
            report_error(c, (Span){0}, "the list for %s lacks a value", name);
            return false;
        }
        if (!read_range(c->arena, entry, is_pattern, &range))
            PUSH(c->arena, *values, entry);
        else if (!add_range(c, entry, &range, values))
            return false;
    }
    return true;
}

bool add_to_sweep(Compilation *c, Sweep *sweep, const char *name, StringList values)
{
    PUSH(c->arena, sweep->names, arena_text(c->arena, name));
    PUSH(c->arena, sweep->values, values);
    sweep->combinations *= values.count;
    if (sweep->combinations > MOST_COMBINATIONS)
        add_hint(c, report_error(c, (Span){0}, "this sweep has more than %d combinations", MOST_COMBINATIONS),
                 "take wider steps, as in 10..100:10");
    return sweep->combinations <= MOST_COMBINATIONS;
}

/* What --set can change: a setting, or the number of turns. */
typedef struct {
    Name name;
    bool is_pattern;
} Setting;

const char *assigned_key(Arena *arena, const char *assignment)
{
    return name_key(arena, trimmed(arena, assignment, strcspn(assignment, "=")));
}

static bool find_setting(Compilation *c, const ResolvedRules *rules, const char *assignment, Setting *setting)
{
    const char *key = assigned_key(c->arena, assignment);
    Suggestion suggestion = {.wanted = key};
    Text known = {.arena = c->arena};
    EACH (Node, node, rules->declarations) {
        if (node->kind != NODE_SETTING)
            continue;
        *setting = (Setting){node->name, node->value->kind == NODE_RANGE};
        if (strcmp(node->name.key, key) == 0)
            return true;
        suggestion_consider(&suggestion, node->name.text, (Span){0});
        text_format(&known, "%s, ", node->name.text);
    }
    *setting = (Setting){.name = {.text = "turns", .key = "turns"}};
    if (strcmp(setting->name.key, key) == 0)
        return true;
    suggestion_consider(&suggestion, setting->name.text, (Span){0});
    Diagnostic *error = report_error(c, (Span){0}, "there is no setting called \"%s\" to sweep", key);
    if (!add_suggestion(c, error, &suggestion))
        add_hint(c, error, "you can sweep %sturns; or declare it in the rules, as in: setting %s: 6",
                 text_string(&known), key);
    return false;
}

static size_t count_naming(Arena *arena, StringList assignments, const Setting *setting)
{
    size_t count = 0;
    EACH (const char, assignment, assignments)
        count += strcmp(assigned_key(arena, assignment), setting->name.key) == 0;
    return count;
}

bool read_sweep(Compilation *c, const ResolvedRules *rules, StringList sweeps, StringList settings,
                Sweep *sweep)
{
    *sweep = (Sweep){.combinations = 1};
    EACH (const char, text, sweeps) {
        const char *equals = strchr(text, '=');
        if (equals == NULL) {
            report_error(c, (Span){0}, "--sweep needs a setting and its values, as in --sweep %s=1,2,3",
                         text);
            return false;
        }
        Setting setting;
        if (!find_setting(c, rules, text, &setting))
            return false;
        if (count_naming(c->arena, sweeps, &setting) + count_naming(c->arena, settings, &setting) > 1) {
            report_error(c, (Span){0}, "\"%s\" is swept, so no other --sweep or --set can name it",
                         setting.name.text);
            return false;
        }
        StringList values = {0};
        if (!read_swept_values(c, setting.name.text, setting.is_pattern, equals + 1, &values) ||
            !add_to_sweep(c, sweep, setting.name.text, values))
            return false;
    }
    return true;
}

StringList sweep_combination(Arena *arena, const Sweep *sweep, size_t index)
{
    StringList combination = {0};
    size_t stride = sweep->combinations;
    for (size_t i = 0; i < sweep->values.count; i++) {
        const StringList *values = &sweep->values.items[i];
        stride /= values->count;
        PUSH(arena, combination, values->items[index / stride % values->count]);
    }
    return combination;
}
