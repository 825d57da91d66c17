/* misspelt-outcome. Two words are a slip apart if dropping at most one letter from each makes them the same,
 * so filing each word under all of its shortened forms finds its neighbours without a search. */
#include "proofread/proofreader.h"

#include <ctype.h>
#include <string.h>

enum { SHORTEST_COMPARED = 4, LONGEST_COMPARED = 40 };

typedef struct {
    Name name;
    const Member *outcome; /* NULL for any other name. */
} Word;

/* In a_wins and b_wins, or hit_1 and hit_2, the letter that differs is the whole point. */
static bool may_be_slip(const char *key, size_t at)
{
    size_t start = at, end = at;
    while (start > 0 && isalpha((unsigned char)key[start - 1]))
        start--;
    while (isalpha((unsigned char)key[end]))
        end++;
    return key[at] == '\0' || key[at] == '_' || (end > at && end - start >= SHORTEST_COMPARED);
}

static const char *without_letter(Proofreader *p, const char *key, size_t at)
{
    return arena_format(p->arena, "%.*s%s", (int)at, key, key + at + (key[at] != '\0'));
}

static void file_word(Proofreader *p, Table *words, Name name, const Member *outcome)
{
    Word *const word = NEW(p->arena, Word);
    *word = (Word){name, outcome};
    const size_t length = strlen(name.key);
    for (size_t at = 0; at <= length && length <= LONGEST_COMPARED; at++) {
        const char *const form = without_letter(p, name.key, at);
        if (may_be_slip(name.key, at) && table_get(words, form) == NULL)
            table_put(p->arena, words, form, word);
    }
}

/* Sharing a shortened form also joins words such as "rout" and "outs", which are two slips apart. */
static bool is_one_slip(const char *a, const char *b)
{
    for (; *a != '\0' && *a == *b; a++)
        b++;
    if (*a == '\0' || *b == '\0')
        return true;
    const bool is_swap = a[0] == b[1] && a[1] == b[0] && strcmp(a + 2, b + 2) == 0;
    return is_swap || strcmp(a + 1, b) == 0 || strcmp(a, b + 1) == 0 || strcmp(a + 1, b + 1) == 0;
}

static const Word *find_neighbour(Proofreader *p, const Table *words, const Member *outcome)
{
    const char *const key = outcome->name.key;
    const size_t length = strlen(key);
    for (size_t at = 0; at <= length && length <= LONGEST_COMPARED; at++) {
        const Word *const word = may_be_slip(key, at) ? table_get(words, without_letter(p, key, at)) : NULL;
        if (word != NULL && word->outcome != outcome && is_one_slip(key, word->name.key))
            return word;
    }
    return NULL;
}

static void report_slip(Proofreader *p, const Member *outcome, const Word *meant)
{
    const bool is_same = strcmp(outcome->name.key, meant->name.key) == 0;
    Diagnostic *const warning =
        report_warning(p->c, "misspelt-outcome", outcome->name.span,
                       "this declares a new outcome called \"%s\"", outcome->name.text);
    if (is_same)
        add_hint(p->c, warning, "for the value of that name, write (%s) in parentheses", meant->name.text);
    else
        add_hint(p->c, warning, "did you mean \"%s\"? (%s)", meant->name.text,
                 span_place(p->arena, meant->name.span));
}

typedef struct {
    Proofreader *p;
    Table locals;
    bool takes_all; /* Not just the locals that nothing reads. */
} Scope;

static void file_local(Scope *scope, const Variable *variable)
{
    if (variable != NULL && variable->node != NULL && (scope->takes_all || !variable->is_read))
        file_word(scope->p, &scope->locals, variable->name, NULL);
}

static void file_local_of(void *scope, Stmt *stmt)
{
    file_local(scope, stmt->variable);
}

static void count_use(void *context, Expr *expr)
{
    if (expr->kind == EXPR_CONSTANT && is_outcome(expr->type) && !is_none(expr))
        notes_on(context, expr->type.family->members.items[expr->constant.whole])->readings++;
}

static void file_values(Proofreader *p, Table *values)
{
    EACH (Node, node, p->rules->resolved->declarations) {
        if (node->kind == NODE_SETTING || node->kind == NODE_LET)
            file_word(p, values, node->name, NULL);
    }
    EACH (Field, field, family_of(p->rules, RR_FAMILY_GAME)->fields)
        file_word(p, values, field->name, NULL);
}

/* A procedure with one possible outcome tells its caller nothing, so that word is the likeliest slip. */
static void check_against_values(Proofreader *p, const Procedure *procedure, const Table *values)
{
    const Values results = notes_on(p, procedure)->values;
    Scope scope = {.p = p, .takes_all = is_single(results) && !results.may_be_none};
    EACH (Variable, parameter, procedure->parameters)
        file_local(&scope, parameter);
    visit_procedure(&(Visitor){file_local_of, NULL, &scope, false}, procedure);
    EACH (Member, outcome, procedure->outcomes) {
        const Word *meant = find_neighbour(p, &scope.locals, outcome);
        if (meant == NULL && scope.takes_all)
            meant = find_neighbour(p, values, outcome);
        if (meant != NULL)
            report_slip(p, outcome, meant);
    }
}

void check_outcome_names(Proofreader *p)
{
    Table values = {0}, outcomes = {0};
    file_values(p, &values);
    EACH (Procedure, procedure, p->rules->procedures) {
        if (procedure->outcomes.count > 0)
            check_against_values(p, procedure, &values);
    }
    /* An outcome that is used twice was surely meant, and of two that are not, the later is the slip. */
    visit_rules(&(Visitor){NULL, count_use, p, true}, p->rules);
    for (int32_t is_rare = 0; is_rare <= 1; is_rare++) {
        EACH (Member, outcome, family_of(p->rules, RR_FAMILY_OUTCOME)->members) {
            if ((notes_on(p, outcome)->readings <= 1) != is_rare ||
                strlen(outcome->name.key) <= SHORTEST_COMPARED)
                continue;
            const Word *const meant = is_rare ? find_neighbour(p, &outcomes, outcome) : NULL;
            if (meant != NULL)
                report_slip(p, outcome, meant);
            file_word(p, &outcomes, outcome->name, outcome);
        }
    }
}
