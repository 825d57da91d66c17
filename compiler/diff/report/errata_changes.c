/* Words what changed, by topic, with the author's own prose where there is some. */
#include "diff/report/writer.h"

#include "diff/changes/excerpts.h"
#include "diff/odds/shifts.h"
#include "diff/report/reasons.h"
#include "resolve/parts.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LINES = 12, FEWEST_BY_TOPIC = 8 };

/* The path of a hook with no label, or of what lies in a hook, is no name that an author would know. */
static bool is_nameless_in_rule(const Change *change, const Node *node)
{
    NodeKind top = change->declaration->kind;
    return (top == NODE_RULE || top == NODE_SPECIAL) && change->holder != NULL &&
           !(is_hook(node) && node->name.key != NULL) && !change->is_order && change->kind != CHANGE_RENAMED;
}

/* `the rule "Rain"`, `the band Musket.long`, `a statement in shoot` */
static const char *subject_of(Arena *arena, const Change *change)
{
    const Node *node = changed_node(change, change->kind == CHANGE_RENAMED ? OLD : NEWER);
    const char *preposition = change->kind == CHANGE_ADDED     ? "to"
                              : change->kind == CHANGE_REMOVED ? "from"
                                                               : "in";
    if (is_nameless_in_rule(change, node))
        return arena_format(arena, "a %s %s the %s \"%s\"", change->noun, preposition,
                            part_noun(change->declaration), change->declaration->name.text);
    if (change->is_order)
        return arena_format(arena, change->holder != NULL ? "the %s in %s" : "the %s", change->noun,
                            change->path);
    if (node_class(node) == CLASS_HEADER)
        return "the introduction";
    if (change->kind == CHANGE_RENAMED && !has_key(node))
        return arena_format(arena, "the %s \"%s\" in %s", change->noun, change->texts[OLD], change->path);
    if (!has_key(node))
        return arena_format(arena, "a %s %s %s", change->noun, preposition, change->path);
    if (change->holder == NULL && (node->name.key == NULL || node->kind == NODE_EACH_TURN))
        return arena_format(arena, "the %s", change->noun);
    if (change->holder == NULL)
        return arena_format(arena, "the %s \"%s\"", change->noun, change->path);
    bool is_band =
        node->kind == NODE_FIELD && change->holder->kind == NODE_WEAPON && node->value->kind == NODE_RANGE;
    return arena_format(arena, "the %s %s", is_band ? "band" : change->noun, change->path);
}

static const char *headline_of(Arena *arena, const Change *change)
{
    static const char *const verbs[] = {"Added", "Removed", "Changed", "Renamed", "Reworded"};
    const Node *node = changed_node(change, NEWER);
    if (node->kind == NODE_HAS_ENTRY && !is_only_wording(change)) {
        bool is_negated = has_flag(node, FLAG_NEGATED);
        return arena_format(arena, "%s %s the special \"%s\"", change->holder->name.text,
                            (change->kind == CHANGE_REMOVED) == is_negated ? "gained" : "lost",
                            node->name.text);
    }
    const char *headline = arena_format(arena, "%s %s", verbs[change->kind], subject_of(arena, change));
    return change->kind == CHANGE_RENAMED
               ? arena_format(arena, "%s to \"%s\"", headline, change->texts[NEWER])
               : headline;
}

const char *cause_of(Arena *arena, const Change *change)
{
    const Node *node = changed_node(change, NEWER);
    if (is_nameless_in_rule(change, node) || is_hook(node))
        return arena_format(arena, "%s changed", change->declaration->name.text);
    bool is_labelled = node->name.key != NULL && (node->kind == NODE_MODIFIER || node->kind == NODE_NEED);
    return arena_format(arena, "%s %s", is_labelled ? node->name.text : change->path,
                        change_kind_name(has_key(node) ? change->kind : CHANGE_CHANGED));
}

static const char *abridged(const Writer *writer, const char *text)
{
    size_t lines = 1;
    const char *cut = NULL;
    for (const char *at = text; (at = strchr(at, '\n')) != NULL; at++)
        if (lines++ == MOST_LINES - 2)
            cut = at;
    if (lines <= most_of(writer, MOST_LINES))
        return text;
    return arena_format(writer->arena, "%.*s\n  # and %zu more lines", (int)(cut - text), text,
                        lines - MOST_LINES + 2);
}

static void note_affected(const Writer *writer, Erratum *item, const Change *change)
{
    Arena *arena = writer->arena;
    const Ruleset *rules = writer->report->versions->of[NEWER].rules;
    const Node *node = changed_node(change, NEWER);
    const StringList *lists[] = {&change->troops, &change->units};
    const RrBuiltInFamily families[] = {RR_FAMILY_TROOP, RR_FAMILY_UNIT};
    for (size_t i = 0; i < 2; i++) {
        size_t count = lists[i]->count;
        const Node *own = is_field_or_has(node) ? change->holder : node;
        bool goes_without_saying = count == 1 && own->kind == (i == 0 ? NODE_TROOP : NODE_UNIT);
        const char *noun = i == 0 ? "Troops" : "Units";
        if (count > 2 && count >= family_of(rules, families[i])->members.count)
            ADD_LINE(writer, item->notes, "%s affected: all.", noun);
        else if (count > 0 && !goes_without_saying)
            ADD_LINE(writer, item->notes, "%s affected: %s.", noun,
                     join_names(arena, *lists[i], "and", most_of(writer, MOST_NAMES)));
    }
}

static const char *prose_of(const Writer *writer, const Change *change)
{
    const char *explanation = explanation_of(writer->report->versions, change);
    const char *own = is_added_or_removed(change) ? changed_node(change, NEWER)->prose : NULL;
    if (explanation != NULL || own == NULL)
        return explanation;
    return arena_format(writer->arena, change->kind == CHANGE_REMOVED ? "It said: \"%s\"" : "%s",
                        plain_prose(writer->arena, own));
}

static void write_change(const Writer *writer, const Change *change, size_t number)
{
    const Section *section = writer->section;
    const char *prose = prose_of(writer, change);
    EACH (const Erratum, earlier, section->items)
        if (prose != NULL && earlier->prose != NULL && strcmp(prose, earlier->prose) == 0)
            prose = NULL;
    Erratum *item = add_erratum(writer, headline_of(writer->arena, change));
    item->number = number;
    item->prose = prose;
    item->quotes_prose = change->kind == CHANGE_REWORDED;
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        if (change->texts[which] != NULL && *change->texts[which] != '\0')
            item->quotations[which] = (Quotation){abridged(writer, change->texts[which]),
                                                  span_place(writer->arena, change->spans[which])};
    note_affected(writer, item, change);
}

typedef enum {
    TOPIC_RULES,
    TOPIC_TROOPS,
    TOPIC_TABLES,
    TOPIC_SCENARIO,
    TOPIC_WORDING,
    TOPIC_TERMS,
    TOPIC_TACTICS,
    TOPICS
} Topic;

static const char *const TITLES[TOPICS] = {"Rules",
                                           "Troops and weapons",
                                           "Tables and charts",
                                           "The ground, the armies and victory",
                                           "Names and wording",
                                           "Supporting definitions",
                                           "The computer's tactics"};

static Topic topic_of(const Writer *writer, const Change *change)
{
    NodeKind kind = change->declaration->kind;
    if (concerns_only_tactics(writer->report->versions, change))
        return TOPIC_TACTICS;
    if (is_only_wording(change))
        return TOPIC_WORDING;
    if (kind == NODE_TABLE || kind == NODE_CHART || kind == NODE_DECK || kind == NODE_DIE)
        return TOPIC_TABLES;
    if (kind == NODE_SIDE || kind == NODE_AREA || kind == NODE_TERRAIN || kind == NODE_BOARD ||
        kind == NODE_GRID || kind == NODE_TURNS || kind == NODE_VICTORY)
        return TOPIC_SCENARIO;
    bool is_data = kind == NODE_FIELDS || kind == NODE_KIND;
    const Node *const node = changed_node(change, NEWER);
    if (kind == NODE_ARMY || is_list_line(node) || node->kind == NODE_TOTAL)
        return TOPIC_TROOPS;
    bool is_bare = change->kind != CHANGE_CHANGED && prose_of(writer, change) == NULL;
    if (is_bare &&
        (kind == NODE_FIELDS || (change->holder == NULL && (is_data || kind == NODE_PROCEDURE ||
                                                            kind == NODE_LET || kind == NODE_SETTING))))
        return TOPIC_TERMS;
    return is_data || kind == NODE_TROOP || kind == NODE_WEAPON ? TOPIC_TROOPS : TOPIC_RULES;
}

typedef struct {
    const Change *change;
    Topic topic;
    size_t file, start, number; /* Where the new version makes it, and its place among the changes. */
} Notice;

static int by_notice(const void *first, const void *second)
{
    const Notice *a = first;
    const Notice *b = second;
    if (a->topic != b->topic)
        return a->topic < b->topic ? -1 : 1;
    if (a->file != b->file)
        return a->file < b->file ? -1 : 1;
    return (a->start != b->start ? a->start < b->start : a->number < b->number) ? -1 : 1;
}

/* Within a topic, changes come in the order in which the author wrote them. */
static Notice *sorted_notices(const Writer *writer)
{
    const Versions *versions = writer->report->versions;
    const ChangeList *changes = &versions->changes.rules;
    const ResolvedRules *resolved = versions->of[NEWER].rules->resolved;
    Notice *notices = NEW_ARRAY(writer->arena, Notice, changes->count + 1);
    Notice notice = {0};
    for (size_t i = 0; i < changes->count; i++) {
        notice.change = changes->items[i];
        notice.number = i;
        notice.topic = changes->count >= FEWEST_BY_TOPIC ? topic_of(writer, notice.change) : TOPIC_RULES;
        Span span = span_of_cause(resolved, notice.change);
        for (size_t file = 0; file < resolved->files.count; file++) {
            if (resolved->files.items[file]->source == span.source) {
                notice.file = file;
                notice.start = span.start;
            }
        }
        notices[i] = notice;
    }
    qsort(notices, changes->count, sizeof *notices, by_notice);
    return notices;
}

void write_changes(Writer *writer)
{
    const Changes *changes = &writer->report->versions->changes;
    if (changes->rules.count + changes->examples.count == 0)
        return;
    start_errata_section(writer, "What changed", false);
    const Notice *notices = sorted_notices(writer);
    size_t number = 0;
    for (const Notice *notice = notices; notice < notices + changes->rules.count; notice++) {
        if (only_explains(writer->report->versions, notice->change))
            continue;
        if (changes->rules.count >= FEWEST_BY_TOPIC && writer->section->title != TITLES[notice->topic])
            start_errata_section(writer, TITLES[notice->topic], true);
        write_change(writer, notice->change, ++number);
    }
    if (changes->examples.count == 0)
        return;
    start_errata_section(writer, "Examples", true);
    if (number > 0 && !writer->report->tells_all)
        ADD_LINE(writer, writer->section->remarks, "They have %zu change%s, which --all shows.",
                 changes->examples.count, changes->examples.count > 1 ? "s" : "");
    else
        EACH (const Change, change, changes->examples)
            write_change(writer, change, ++number);
}
