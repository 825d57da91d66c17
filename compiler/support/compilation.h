/* One run of the compiler: its memory, the files that it has read, and what it has to say of them. */
#ifndef RAMROD_SUPPORT_COMPILATION_H
#define RAMROD_SUPPORT_COMPILATION_H

#include "base/progress.h"
#include "base/text.h"
#include "support/table.h"

/* Where a cell of a spreadsheet starts, and what messages call it. */
typedef struct {
    uint32_t start;
    const char *name;
} Landmark;

/* A file's text as UTF-8 with \n line ends, whatever it was on disk. */
typedef struct {
    const char *path;
    const char *text;
    size_t length;
    const char *encoding; /* On disk, if that is not one of Unicode's. */
    LIST(uint32_t) line_starts;
    LIST(uint32_t)
    character_counts;         /* Characters before every 64th byte, so that a column is quick to find. */
    Table allowed;            /* "LINE NAME" for each silenced warning, where line 0 is the whole file. */
    LIST(Landmark) landmarks; /* In order. */
} Source;

/* Bytes start to end of a source. With no source, it is nowhere. */
typedef struct {
    const Source *source;
    uint32_t start, end;
} Span;

/* Both count from 1, and a column counts characters. */
typedef struct {
    int32_t line, column;
} Position;

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING } Severity;

typedef struct {
    Span span; /* Nowhere for a hint. */
    const char *text;
} Remark;

typedef struct {
    Severity severity;
    const char *name; /* Of a warning. */
    Span span;
    const char *message;
    LIST(Remark) remarks;
} Diagnostic;

/* Where files come from, when not from the disk: a git revision, or a game record. */
typedef struct {
    /* The bytes of a file, in the arena, or NULL if there is no such file. */
    const char *(*read)(void *context, Arena *arena, const char *path, size_t *length);
    void *context;
} FileReader;

typedef struct Overlay Overlay; /* See files.h. */

typedef struct {
    Arena *arena;
    RrProgress *progress; /* May be NULL. */
    const Overlay *overlay;
    StringList outputs;   /* Files that are to be written, and so must not be read. */
    const char *encoding; /* Of files that are not Unicode, or NULL to guess. */
    FileReader reader;
    bool reads_to_the_letter; /* For the rules in a game's record; see syntax/idioms.c. */
    LIST(Diagnostic *) diagnostics;
    size_t error_count, warning_count;
    size_t cells_read; /* From all rosters, each time that one is read. */
    Table reported;    /* The place and text of each diagnostic. */
} Compilation;

/* Its memory lies within `parent`, which may be NULL only if memory cannot run out. */
Compilation *compilation_new(Arena *parent);
/* One with the same surroundings, which is freed with `outer` if not before. */
Compilation *compilation_within(const Compilation *outer);
/* Lets `c` see the same files as `other`, and tell the same watcher. */
void share_surroundings(Compilation *c, const Compilation *other);
void compilation_free(Compilation *c);

/* These tell the watcher, and abandon the operation if it has been cancelled. The label is not copied. */
void begin_activity(const Compilation *c, RrActivity activity, const char *label, uint64_t total);
void stop_if_cancelled(const Compilation *c);

enum { SOURCE_LIMIT_MEGABYTES = 4 };

/* Decodes bytes as people save them. Gives NULL, with an error, for what is not plain text. */
const Source *source_from_bytes(Compilation *c, const char *path, const char *bytes, size_t length);
/* The same for text that is already UTF-8 with \n line ends. Neither argument is copied. */
const Source *source_from_text(Arena *arena, const char *path, const char *text, size_t length);
/* Whether a comment silences this warning there. */
bool span_allows(Span span, const char *warning);
Position span_position(Span span);
/* The name of the last landmark that is not after the span's start, or NULL. */
const char *span_landmark(Span span);
const char *span_text(Arena *arena, Span span);
/* "musketry.rules:41" */
const char *span_place(Arena *arena, Span span);

/* A repeat of a message at the same place is dropped, as is a warning that a `# allow: NAME` comment
 * silences. Both still give a diagnostic to add remarks to. */
Diagnostic *report_error(Compilation *c, Span span, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
Diagnostic *report_warning(Compilation *c, const char *name, Span span, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void add_hint(Compilation *c, Diagnostic *diagnostic, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* A second place to look at, shown with its line. */
void add_note(Compilation *c, Diagnostic *diagnostic, Span span, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
bool has_errors(const Compilation *c);
/* As a terminal shows them, in order of file and position; errors alone unless `with_warnings`. */
void add_diagnostics(Text *out, const Compilation *c, bool with_warnings, bool colour);

/* Finds the likeliest of some names: start with (Suggestion){.wanted = name}. */
typedef struct {
    const char *wanted;
    const char *best;
    Span best_span;
    size_t best_distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *name, Span declared);
/* Adds `did you mean "fire"? (musketry.rules:41)` if any name was close, and says whether one was. */
bool add_suggestion(Compilation *c, Diagnostic *diagnostic, const Suggestion *suggestion);

/* A name as it is compared: composed, with case folded and quotes, dashes and spaces made plain. */
const char *name_key(Arena *arena, const char *name);

#endif
