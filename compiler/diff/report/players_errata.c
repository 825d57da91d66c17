/* The page for players: what matters most, and then each change under its topic, with its author's reason. */
#include "diff/changes/excerpts.h"
#include "diff/report/reasons.h"
#include "diff/report/sentences.h"
#include "diff/report/writer.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_BY_TOPIC = 5 };

/* Each phase of the turn is a topic of its own. */
typedef enum {
    ON_TROOPS,
    ON_SETTING_UP,
    ON_A_PHASE,
    ON_OTHER_RULES,
    ON_THE_GROUND,
    ON_THE_ARMIES,
    ON_VICTORY,
    ON_WORDING,
    ON_TACTICS,
    SUBJECTS
} Subject;

static const char *const HEADINGS[SUBJECTS] = {
    [ON_TROOPS] = "Troops and weapons", [ON_SETTING_UP] = "Before the battle",
    [ON_OTHER_RULES] = "Other rules",   [ON_THE_GROUND] = "The ground",
    [ON_THE_ARMIES] = "The armies",     [ON_VICTORY] = "Victory",
    [ON_WORDING] = "Names and wording", [ON_TACTICS] = "The computer"};

typedef struct {
    const ChangeGroup *group;
    Subject subject;
    const char *heading;
    size_t phase_start, number;
} Notice;

/* ---- Topics ---- */

typedef struct {
    const Node *phase; /* NULL for what is done before the first turn. */
    const Procedure *procedure;
} Use;

typedef struct {
    Arena *arena;
    LIST(Use) uses;
    const Node *phase;
} Outline;

static void note_use(void *context, Expr *expr)
{
    Outline *const outline = context;
    if (expr->kind == EXPR_CALL)
        PUSH(outline->arena, outline->uses, ((Use){outline->phase, expr->procedure}));
}

static void note_phase(void *context, Stmt *stmt)
{
    Outline *const outline = context;
    outline->phase = stmt->node;
    if (stmt->kind == STMT_PHASE)
        visit_statements(&(Visitor){.expression = note_use, .context = outline}, &stmt->body);
}

/* By the key of each procedure, the Use of the phase that calls it most directly. */
static Table outline_turn(Arena *arena, const Ruleset *rules)
{
    Outline outline = {.arena = arena};
    if (rules->turn != NULL)
        visit_procedure(&(Visitor){.statement = note_phase, .context = &outline}, rules->turn);
    outline.phase = NULL;
    const StmtList *const game = rules->game != NULL ? &rules->game->body : &(StmtList){0};
    for (size_t i = 0; i < game->count && game->items[i]->kind == STMT_TRIGGER; i++)
        visit_statements(&(Visitor){.expression = note_use, .context = &outline}, &game->items[i]->body);
    Table by_key = {0};
    for (size_t i = 0; i < outline.uses.count; i++) {
        const Use use = outline.uses.items[i];
        if (use.procedure->name.key == NULL || table_get(&by_key, use.procedure->name.key) != NULL)
            continue;
        table_put(arena, &by_key, use.procedure->name.key, memcpy(NEW(arena, Use), &use, sizeof use));
        EACH (const Procedure, callee, use.procedure->callees)
            PUSH(arena, outline.uses, ((Use){use.phase, callee}));
    }
    return by_key;
}

/* Of the procedure in which the change lies, or that its rule first hooks; or NULL. */
static const Use *use_of(const Table *uses, const Change *change)
{
    const Node *named = change->declaration;
    if ((named->kind == NODE_RULE || named->kind == NODE_SPECIAL) && named->items.count > 0)
        named = named->items.items[0]->subject->items.items[0];
    return named->name.key != NULL ? table_get(uses, named->name.key) : NULL;
}

static Notice notice_of(const Phrasing *phrasing, const Table *uses, const ChangeGroup *group, size_t number)
{
    const Change *const change = group->changes.items[0];
    const NodeKind kind = change->declaration->kind;
    const Use *const use = use_of(uses, change);
    const Node *const phase = use != NULL                                                    ? use->phase
                              : change->holder != NULL && change->holder->kind == NODE_PHASE ? change->holder
                                                                                             : NULL;
    Notice notice = {group,
                     phase != NULL ? ON_A_PHASE
                     : use != NULL ? ON_SETTING_UP
                                   : ON_OTHER_RULES,
                     .number = number};
    if (group->is_tactics)
        notice.subject = ON_TACTICS;
    else if (is_only_wording(change))
        notice.subject = ON_WORDING;
    else if (kind == NODE_VICTORY || kind == NODE_TURNS)
        notice.subject = ON_VICTORY;
    else if (kind == NODE_SIDE || kind == NODE_ARMY || is_list_line(changed_node(change, NEWER)))
        notice.subject = ON_THE_ARMIES;
    else if (kind == NODE_AREA || kind == NODE_TERRAIN || kind == NODE_BOARD || kind == NODE_GRID)
        notice.subject = ON_THE_GROUND;
    else if (kind == NODE_TROOP || kind == NODE_WEAPON || kind == NODE_KIND || kind == NODE_FIELDS)
        notice.subject = ON_TROOPS;
    notice.heading = HEADINGS[notice.subject];
    if (phase != NULL && notice.subject == ON_A_PHASE) {
        notice.heading = with_capital(phrasing->arena, name_words(phrasing, phase));
        notice.phase_start = phase->span.start;
    }
    return notice;
}

static int by_topic(const void *first, const void *second)
{
    const Notice *const a = first, *const b = second;
    if (a->subject != b->subject)
        return (int)a->subject - (int)b->subject;
    return (a->phase_start != b->phase_start ? a->phase_start < b->phase_start : a->number < b->number) ? -1
                                                                                                        : 1;
}

/* ---- Reasons and helpers ---- */

/* The prose of a variant's statement, of what is new, or of what was reworded as it was changed. */
static const char *reason_of(const Versions *versions, const Change *change)
{
    const char *const explanation = explanation_of(versions, change);
    const Node *const node = change->nodes[NEWER];
    if (explanation != NULL || node == NULL || is_only_wording(change) || change->is_order)
        return explanation;
    if (change->nodes[OLD] == NULL && node->prose != NULL)
        return plain_prose(versions->arena, node->prose);
    EACH (const Change, other, versions->changes.rules)
        if (other->kind == CHANGE_REWORDED && *other->texts[NEWER] != '\0' &&
            !only_explains(versions, other) &&
            (other->nodes[NEWER] == node || other->nodes[NEWER] == change->holder ||
             other->nodes[NEWER] == change->declaration))
            return other->texts[NEWER];
    return NULL;
}

/* Prose that went with the old text, or that is given as the reason for a change, is no item of its own. */
static bool is_given_as_reason(const Versions *versions, const Change *rewording)
{
    if (rewording->kind != CHANGE_REWORDED)
        return false;
    EACH (const Change, change, versions->changes.rules)
        if (change->declaration == rewording->declaration && !is_only_wording(change) &&
            *rewording->texts[NEWER] == '\0')
            return true;
    EACH (const Change, change, versions->changes.rules)
        if (change->declaration == rewording->declaration &&
            reason_of(versions, change) == rewording->texts[NEWER])
            return true;
    return only_explains(versions, rewording);
}

/* A table whose rows all have prose is told by that. */
static const char *definition_words(const Phrasing *phrasing, const Change *helper)
{
    const Node *const node = helper->nodes[NEWER];
    if (node->kind != NODE_TABLE)
        return own_words(phrasing, helper, NEWER);
    Text rows = {.arena = phrasing->arena};
    text_format(&rows, "roll %s.", part_words(phrasing, helper, NEWER, node->value->value));
    EACH (const Node, row, node->body->items) {
        if (row->kind != NODE_ROW || row->prose == NULL || row->items.count != 1 ||
            node->value->items.count > 0)
            return own_words(phrasing, helper, NEWER);
        text_format(&rows, " %s: %s",
                    with_capital(phrasing->arena, part_words(phrasing, helper, NEWER, row->items.items[0])),
                    plain_prose(phrasing->arena, row->prose));
    }
    return text_string(&rows);
}

static bool is_mentioned(const Phrasing *phrasing, const Erratum *item, const Node *definition)
{
    const char *const name = name_key(phrasing->arena, name_words(phrasing, definition));
    bool is_found = strstr(name_key(phrasing->arena, item->headline), name) != NULL;
    EACH (const char, note, item->notes)
        is_found |= strstr(name_key(phrasing->arena, note), name) != NULL;
    return is_found;
}

/* A new definition is told by its prose. One that has none is spelt out only if the words so far lean on it.
 */
static void fold_in(const Phrasing *phrasing, Erratum *item, const Change *helper)
{
    Arena *const arena = phrasing->arena;
    const Node *const node = helper->nodes[NEWER];
    if (node == NULL || concerns_only_tactics(phrasing->versions, helper))
        return;
    const char *const prose = node->prose != NULL ? plain_prose(arena, node->prose) : NULL;
    const char *const name = with_capital(arena, name_words(phrasing, node));
    if (node->kind == NODE_CHART) {
        PUSH(arena, item->grids,
             chart_grid(phrasing, helper,
                        prose != NULL ? PHRASE(phrasing, "%s. %s", name, prose) : as_sentence(arena, name)));
        return;
    }
    const bool has_figures = node->kind == NODE_KIND || node->kind == NODE_DECK || node->kind == NODE_DIE ||
                             node->kind == NODE_TABLE || node->kind == NODE_WEAPON ||
                             node->kind == NODE_SETTING || node->kind == NODE_LET;
    const bool is_spelt = has_figures || (prose == NULL && node_class(node) == CLASS_CALLABLE &&
                                          is_mentioned(phrasing, item, node));
    const char *const words = is_spelt ? definition_words(phrasing, helper) : "";
    if (*words != '\0')
        PUSH(arena, item->notes, as_sentence(arena, PHRASE(phrasing, "%s: %s", name, words)));
    if (prose != NULL)
        PUSH(arena, item->notes, as_sentence(arena, prose));
}

static void write_group(Writer *writer, const Phrasing *phrasing, const ChangeGroup *group, size_t number,
                        Table *given)
{
    Text reasons = {.arena = writer->arena};
    EACH (const Change, change, group->changes) {
        const char *const reason = group->is_tactics ? NULL : reason_of(phrasing->versions, change);
        if (reason == NULL || table_get(given, reason) != NULL)
            continue;
        table_put(writer->arena, given, reason, given);
        add_joined(&reasons, " ", reason);
    }
    Erratum *const item = add_erratum(writer, group_sentences(phrasing, group, reasons.length > 0));
    const Change *const first = group->changes.items[0];
    item->number = number;
    item->group = group;
    item->title = group->is_tactics ? "The computer's tactics"
                                    : with_capital(writer->arena, change_title(phrasing, first));
    if (is_rewrite(group))
        item->title =
            with_capital(writer->arena, PHRASE(phrasing, "“%s”", name_words(phrasing, first->declaration)));
    item->prose = reasons.length > 0 ? text_string(&reasons) : NULL;
    if (first->nodes[NEWER] != NULL && first->nodes[NEWER]->kind == NODE_CHART && !is_only_wording(first) &&
        !group->is_tactics)
        PUSH(writer->arena, item->grids,
             chart_grid(phrasing, first,
                        as_sentence(writer->arena, name_words(phrasing, first->nodes[NEWER]))));
    EACH (const Change, helper, group->helpers)
        fold_in(phrasing, item, helper);
}

static void write_groups(Writer *writer)
{
    const Versions *const versions = writer->report->versions;
    const Phrasing phrasing = {versions,
                               writer->arena,
                               {excerpt_printout(writer->arena, versions->of[OLD].rules),
                                excerpt_printout(writer->arena, versions->of[NEWER].rules)}};
    const Table uses = outline_turn(writer->arena, versions->of[NEWER].rules);
    LIST(Notice) notices = {0};
    EACH (const ChangeGroup, group, writer->report->effects->groups) {
        const Notice notice = notice_of(&phrasing, &uses, group, notices.count);
        if (!is_given_as_reason(versions, group->changes.items[0]))
            PUSH(writer->arena, notices, notice);
    }
    if (notices.count > 1)
        qsort(notices.items, notices.count, sizeof *notices.items, by_topic);
    Table given = {0};
    for (size_t i = 0; i < notices.count; i++) {
        const char *const heading =
            notices.count >= FEWEST_BY_TOPIC ? notices.items[i].heading : "What changed";
        if (writer->section == NULL || strcmp(writer->section->title, heading) != 0)
            start_errata_section(writer, heading, false);
        write_group(writer, &phrasing, notices.items[i].group, i + 1, &given);
    }
}

const Erratum *erratum_of(const Errata *for_players, const ChangeGroup *group)
{
    EACH (const Section, section, for_players->sections)
        EACH (const Erratum, item, section->items)
            if (item->group == group)
                return item;
    return NULL;
}

Errata write_players_errata(const Report *report)
{
    /* The changes are numbered first, so that the opening can refer to them. */
    Writer body = start_errata(report), page = start_errata(report);
    page.errata.is_for_players = true;
    if (report->effects->groups.count > 0)
        write_groups(&body);
    else
        start_errata_section(&body,
                             report->versions->changes.examples.count > 0
                                 ? "Only the worked examples have changed."
                                 : "No change.",
                             false);
    write_largest_effects(&page, &body.errata);
    EACH (Section, section, body.errata.sections)
        PUSH(page.arena, page.errata.sections, section);
    if (report->effects->shares.count > 1)
        write_shares(&page, &body.errata);
    return page.errata;
}
