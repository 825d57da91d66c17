/* Cuts UTF-8 text into tokens, taking the signs that word processors put in for the ones that were meant. */
%top{
#include "parser.h"
#include "syntax/token.h"

#include <string.h>

typedef struct {
    Arena *arena;
    Span span;
    const Problem *problem;
} Cursor;
}

%option reentrant prefix="lexer_" extra-type="Cursor *"
%option 8bit never-interactive nodefault noinput nounput noreject noyywrap warn
%option noyyalloc noyyrealloc noyyfree

%{
enum { MOST_TOKENS = 2000000 };

/* Flex's own handler would exit. It is named here only so that it does not count as unused. */
#define YY_FATAL_ERROR(message) \
    ((void)yy_fatal_error, arena_abandon(lexer_get_extra(yyscanner)->arena, WORK_OUT_OF_MEMORY))

#define YY_USER_ACTION \
    yyextra->span.start = yyextra->span.end; \
    yyextra->span.end += (uint32_t)yyleng;

/* Flex's own trailing context, where neither part has a fixed length, would limit the length of a token. */
#define KEEP(length) \
    do { \
        size_t kept = (length); \
        yyextra->span.end = yyextra->span.start + (uint32_t)kept; \
        yyless((int)kept); \
    } while (0)

#define REFUSE(message, hint) \
    do { \
        static const Problem problem = {message, hint}; \
        yyextra->problem = &problem; \
        return T_BAD; \
    } while (0)
%}

%x AFTER_NUMBER

TAIL        [\x80-\xBF]
WIDE        [\xC2-\xF4]{TAIL}+
ACCENTED    \xC3[\x80-\x96\x98-\xB6\xB8-\xBF]|[\xC4-\xDF]{TAIL}
SCRIPT      [\xE0\xE1\xE4-\xEF]{TAIL}{2}|\xE3[\x81-\xBF]{TAIL}|\xF0[\xA0-\xBF]{TAIL}{2}
LETTER      [A-Za-z_]|{ACCENTED}|{SCRIPT}
WORD        {LETTER}({LETTER}|[0-9]|\xC2\xAD)*
BLANK       [ \t]|\xE2\x80[\x8B-\x8F]|\xE2\x81\xA0
DASH        "-"|\xE2\x80[\x90-\x95]|"−"
FRACTION    "½"|"¼"|"¾"|"⅓"|"⅔"|"⅛"|"⅜"|"⅝"|"⅞"
NUMBER      [0-9]+|[0-9]*"."[0-9]+|([0-9]+{BLANK}?)?{FRACTION}
DIE         [dD][0-9]+
QUOTE       "\""|"“"|"”"|"„"
FOOT_MARK   "'"|"’"|"‘"|"′"|"´"
INCH_MARK   {QUOTE}|"″"|{FOOT_MARK}{2}
SHORT_UNIT  (?i:cm|mm|in|ft)
MEASURE     {INCH_MARK}|{FOOT_MARK}|{BLANK}?{SHORT_UNIT}
TYPED_OUT   "1/2"|[13]"/4"|[1357]"/8"
QUOTED      [^"\n\xE2]|\xE2[\x81-\xBF]|\xE2\x80[\x80-\x9B\x9F-\xBF]
RULING      {BLANK}*":"?{DASH}+":"?{BLANK}*"|"

%%

<AFTER_NUMBER>{
{INCH_MARK}|{FOOT_MARK}|"º"   { BEGIN(INITIAL); return T_UNIT_OF_MEASURE; }
{SHORT_UNIT}/[xX][0-9]        { BEGIN(INITIAL); return T_WORD; }
.|\n                          { BEGIN(INITIAL); KEEP(0); }
}

{BLANK}+                      { }
\n                            { return T_NEWLINE; }
"#".*                         { return T_COMMENT; }
"|"{BLANK}*(":"{DASH}+|{DASH}{2,})":"?{BLANK}*"|"{RULING}* { return T_RULING; }

{NUMBER}                      { BEGIN(AFTER_NUMBER); return T_NUMBER; }
[0-9]+{BLANK}{TYPED_OUT}/[^0-9] { BEGIN(AFTER_NUMBER); return T_NUMBER; }
{TYPED_OUT}{MEASURE}          { KEEP(strlen("1/2")); BEGIN(AFTER_NUMBER); return T_NUMBER; }
{DIE}                         { BEGIN(AFTER_NUMBER); return T_DIE; }
[dD]"%"/{BLANK}*[^ \toO]       { return T_DIE; }
{DIE}({SHORT_UNIT}|[xX][0-9]+) { KEEP(1 + strspn(yytext + 1, "0123456789")); return T_DIE; }
[xX]/[0-9]+({INCH_MARK}|{FOOT_MARK}|{SHORT_UNIT}|{FRACTION}|{DIE}|"."[0-9]) { return T_WORD; }
{WORD}                        { return T_WORD; }
"°"|"″"|"′"                   { return T_UNIT_OF_MEASURE; }

[0-9]+{DASH}{TYPED_OUT}{MEASURE} {
    REFUSE("this could be a range, or one length with a fraction", "write 4.5\" or 4 1/2\", or a range with \"to\"");
}
[0-9]+","[0-9]+{MEASURE} {
    REFUSE("this comma could be a decimal comma, or could part two values",
           "write a decimal point, as in 4.5cm, or put a space after the comma");
}
[0-9]+",0"[0-9]{2} {
    REFUSE("a number has no comma in it", "write 1000, or put a space after the comma to part two values");
}
{QUOTE}{QUOTED}*[0-9]{QUOTE}" "?{LETTER}(({LETTER}|[-.( 0-9])*({LETTER}|[0-9)]))?{QUOTE} {
    yyextra->problem = &INCH_MARK_IN_NAME;
    return T_BAD;
}
{QUOTE}({QUOTED}|{QUOTE}{2})*{QUOTE}                 { return T_QUOTED; }
\"({QUOTED}|{QUOTE}{2}|"“"{QUOTED}*"”")*\"           { return T_QUOTED; }
"«"([^\n\xC2]|\xC2[^\xAB\xBB\n])*"»"                     { return T_QUOTED; }
{QUOTE} {
    REFUSE("this quote mark is never closed",
           "a quoted name ends on the line where it starts; for inches, put the mark straight after the number");
}
"```".*                       { REFUSE("this line is no part of the rules", "take it out; it only marks where pasted text starts or ends"); }
{FOOT_MARK}|"`" {
    REFUSE("a single quote mark means feet, and goes straight after a number",
           "put a name with spaces or apostrophes in double quotes: \"King's Own\"");
}

"+="                          { return T_ADD_ASSIGN; }
{DASH}"="                     { return T_SUBTRACT_ASSIGN; }
"=="                          { return T_EQUAL; }
"!="|"<>"|"≠"                 { return T_NOT_EQUAL; }
"<="|"≤"                      { return T_LESS_EQUAL; }
">="|"≥"                      { return T_GREATER_EQUAL; }
{DASH}                        { return '-'; }
"×"|"✕"|"∗"|"·"               { return '*'; }
"÷"|"⁄"                       { return '/'; }
")"                           { BEGIN(AFTER_NUMBER); return ')'; }
[+*/%=<>({}\[\],;:.|]        { return yytext[0]; }

"//".*|"/*".*                 { REFUSE("a comment starts with #", "write: # like this"); }
"&"+                          { REFUSE("write \"and\" in place of this sign", "a name with & in it goes in quotes"); }
"!"                           { REFUSE("write \"not\" in place of this sign", "a name with ! in it goes in quotes"); }
"=>"|"=<"                     { REFUSE("these signs are the wrong way round", "write >= or <="); }
"*="|"/="                     { REFUSE("only += and -= change a value in this way", "write it out: hits = hits * 2"); }
".."+|"…"                     { REFUSE("dots don't make a range", "write 1-6, or 1 to 6"); }
{WIDE}|. {
    REFUSE("this sign has no meaning in a rules file", "put a name that has it in quotes, or start a comment with #");
}

%%

void *lexer_alloc(size_t size, yyscan_t scanner)
{
    return arena_alloc(lexer_get_extra(scanner)->arena, size);
}

/* Only a second buffer, or one that is filled from a stream, would grow. */
void *lexer_realloc(void *memory, size_t size, yyscan_t scanner)
{
    (void)memory, (void)size, (void)scanner;
    return NULL;
}

void lexer_free(void *memory, yyscan_t scanner)
{
    (void)memory, (void)scanner;
}

Token *scan_tokens(Compilation *c, const Source *source)
{
    Cursor cursor = {.arena = c->arena, .span.source = source};
    yyscan_t scanner;
    lexer_lex_init_extra(&cursor, &scanner);
    /* Flex scans in place, in a buffer that ends with two zeros. */
    char *buffer = memcpy(arena_alloc(c->arena, source->length + 2), source->text, source->length);
    lexer__scan_buffer(buffer, source->length + 2, scanner);

    Token *start = NEW(c->arena, Token), *last = start;
    *start = (Token){.kind = T_NEWLINE, .role = T_NEWLINE, .span = cursor.span};
    for (size_t count = 0; last->kind != T_END && count < MOST_TOKENS; count++) {
        cursor.problem = NULL;
        int kind = lexer_lex(scanner);
        if (kind == T_END)
            cursor.span.start = cursor.span.end;
        last = last->following = NEW(c->arena, Token);
        *last = (Token){.kind = kind, .role = kind, .span = cursor.span, .problem = cursor.problem};
        if (kind == T_WORD || kind == T_DIE)
            last->key = name_key(c->arena, span_text(c->arena, last->span));
    }
    if (last->kind == T_END)
        return start;
    report_error(c, last->span, "this file is too long: the limit is %d words and signs", MOST_TOKENS);
    return NULL;
}
