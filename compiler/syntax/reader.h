/* What the parts of the parser share: the filter that gives words their roles, the grammar's actions, and
 * the explanations of mistakes. */
#ifndef RAMROD_SYNTAX_READER_H
#define RAMROD_SYNTAX_READER_H

#include "syntax/token.h"
#include "syntax/tree.h"

/* What must come next for a word to be a keyword in a place where a name would do as well. */
typedef enum {
    RESERVED, /* Never a name, except after a dot or as the name of an entry. */
    ALWAYS,
    BEFORE_END,     /* stop */
    BEFORE_COLON,   /* board: */
    BEFORE_BRACE,   /* victory { */
    BEFORE_BRACKET, /* d(n) */
    BEFORE_NAME,    /* phase Movement */
    BEFORE_CALL,    /* can volley(a, b) */
    AFTER_AMOUNT,   /* 5 or more */
    BEFORE_WORD,    /* may choose */
    BEFORE_VALUE,   /* repeat 3 */
    BEFORE_FACES,   /* natural 6 */
    AS_MODIFIER,    /* explode, with or without faces */
    UNLESS_CHANGED  /* result hits, but not result.figures -= 1 */
} Cue;

typedef struct Keyword {
    const char *word;
    const char *second; /* Of a pair such as `up to`. */
    int role;
    Cue cue;
    NodeKind meaning;  /* Of a declaration or a hook, and where one role serves several keywords. */
    const char *usage; /* An example, for hints. */
} Keyword;

typedef struct {
    Compilation *c;
    Compilation *silent; /* Takes the place of `c` where errors would be mere consequences, or too many. */
    struct syntax_pstate *state;
    Token *token; /* The one that the parser is looking at. */
    bool stumbled;
    size_t mistakes;
    bool has_lost_names;
    NodeList results;
} Parser;

enum { DEEPEST_NESTING = 256 };

/* parse.c */
/* As parse_file, and gives the tokens with their roles. */
SyntaxFile *parse_with_tokens(Compilation *c, const Source *source, Token **tokens);
/* Call it before reporting one. */
void count_mistake(Parser *p);

/* parser.y */
bool parser_accepts(Parser *p, int role);

/* keywords.c */
extern const Keyword KEYWORDS[]; /* Ends with a NULL word. */
const Keyword *find_keyword(const char *key);
const Keyword *next_sense(const Keyword *keyword);
bool is_reserved(const char *key);

/* roles.c */
bool is_any_word(const Token *token, const char *const *words);
#define IS_ONE_OF(token, ...) is_any_word(token, (const char *const[]){__VA_ARGS__, NULL})
/* Settles the role of the current token, and gives the last token that the role covers. */
Token *assign_role(Parser *p);
/* Whether a line looks like the start of a declaration, after one that was indented by `margin`. Some, such
 * as `let`, may stand in a block too, and only their indentation tells. */
bool starts_declaration(const Token *token, size_t margin, bool trust_indentation);

/* dice_words.c */
/* The role of a comma or a word within a rule about dice, or 0 if it has no such role. */
int role_among_dice(Parser *p, const Token *token);

/* chart_words.c */
/* The role of a comma or an `else` in a chart's heading, or 0 if the token has no such role. */
int role_in_heading(Parser *p, const Token *token);
/* The second word of `any other`. */
bool is_idle_in_heading(const Token *token);

/* small_words.c */
/* The role of `unless`, or of the `on` or `within` after `is`; or 0 if the token has no such role. */
int role_of_small_word(Parser *p, const Token *token);
/* `unless a or b` is `if not (a or b)`. */
Node *make_exception(Parser *p, Extent where, Node *condition);
/* The word after this token if it adds nothing, as in `is a Tank`; or else the token itself. */
Token *with_idle_word(Token *token);
/* `a is within 6" of b` is distance(a, b) <= 6". */
Node *make_within(Parser *p, Extent where, Node *spot, const Token *word, Node *length, Node *other);

/* plan_words.c */
/* The role of another word for a step, or for its `by`; or 0. */
int role_in_plan(Parser *p, const Token *token);
/* The `back` of `fall back`. */
bool is_idle_in_plan(const Token *token);

/* rewordings.c */
/* As find_slip, with a hint in the author's own words. */
const Problem *find_rewording(Parser *p, Span *span);

/* mistakes.c */
void explain_syntax_error(Parser *p);
void report_too_deep(Compilation *c, Span span);
const Token *start_of_statement(const Token *token);
/* The first token of the statement whose braces hold this one, or NULL. */
const Token *enclosing_statement(const Token *token);

/* unpaired.c */
/* Leaves every brace with a partner, reporting each declaration that had to be mended. */
void pair_braces(Parser *p, Token *first, const Token *end);
/* Blames a quote mark with no partner on an inch mark in a name, if there is one from `start` on. */
void report_stray_quote(Compilation *c, const Token *start, const Token *quote);

/* slips.c */
/* The likely cause of a syntax error, and where it lies, or NULL. */
const Problem *find_slip(Parser *p, Span *span);

/* literals.c */
bool is_unit_of_measure(const char *word);
/* The bytes of the quote mark that starts the text, or 0. */
size_t quote_size(const char *text);
Name name_of(Parser *p, const Token *token);
Node *make_literal(Parser *p, const Token *number, const Token *unit);
Node *make_sides(Parser *p, const Token *die);
/* `(d6 + 2)"` is (d6 + 2) * 1". */
Node *make_measured(Parser *p, Extent where, Node *amount, const Token *unit);
Node *make_dice(Parser *p, Extent where, Node *count, Node *die, const Token *unit);
Node *make_range(Parser *p, Extent low_place, Node *low, Extent high_place, Node *high);
Node *make_chance(Parser *p, Node *outcome, Extent where, const Token *above, const Token *below);
/* In micrometres, or 1 for cells. */
int64_t size_of_unit(Parser *p, const Token *unit);

/* list_lines.c */
/* x or x12 */
bool is_multiplier(const Token *token);
/* If a limit or an option starts here, gives the token its role, and gives the last of the line; or NULL. */
Token *take_list_line(Parser *p, Token *first);
/* NULL after an error. */
Node *read_list_line(Parser *p, Extent where);

/* idioms.c */
/* Makes `2d6 + 2d8 each 5+` into `(2d6 + 2d8) each 5+`, which counts all four dice. */
void count_mixed_pool(Parser *p, Node *sum);
Node *make_product(Parser *p, Extent where, Node *left, Operator op, const Token *sign, Node *right);
/* d66 is a d6 for the tens and another for the units. */
bool is_read_by_digits(int64_t sides);
Node *make_digit_dice(Parser *p, Extent where, const Node *count, int64_t sides);

/* actions.c */
Span span_of(Extent where);
Node *make_node(Parser *p, Extent where, Node contents);
/* Adds an item, unless it is NULL, with the prose that stands before it. */
NodeList append(Parser *p, NodeList list, Extent where, Node *item);
Node *stretch(Node *node, Extent where);
/* Refuses `-2-0` and `4 - 6` where a pattern is as likely as a value. */
Node *unless_a_range(Parser *p, Node *value);
Node *make_binary(Parser *p, Extent where, Node *left, Operator op, Node *right);
/* For a `where` that comes after `sorted by`. */
Node *make_filtered_loop(Parser *p, Node *loop, Node *condition);
Node *make_rounded(Parser *p, Extent where, Node *value, Rounding rounding);
Node *make_field(Parser *p, Extent where, Name name, Node *value, Node *initial, uint32_t flags);
Node *made_secret(Node *node, Extent where);
NodeList checked_entries(Parser *p, NodeList entries);
Node *make_table(Parser *p, Extent where, Node table, Node *roll, NodeList lines);
Node *make_chart_row(Parser *p, Extent where, NodeList cells);
Node *make_labelled(Parser *p, Extent where, NodeList patterns, Node *modifier);
Node *make_amendment(Parser *p, Extent where, const Token *verb, Node contents);
Node *make_target(Parser *p, Extent where, const Token *kind_word, Node *address);
/* Gives a unit or group the last name of its path. */
Node *named_by_path(Node *declaration);
Node *make_key(Parser *p, Extent where, Node *value);
/* Refuses what only a variant's statement may leave out of a declaration. */
Node *whole_declaration(Parser *p, Node *declaration);

#endif
