/* What the files that word the errata share. */
#ifndef RAMROD_DIFF_REPORT_WRITER_H
#define RAMROD_DIFF_REPORT_WRITER_H

#include "diff/report/errata.h"

typedef struct {
    const Report *report;
    Arena *arena;
    Errata errata;
    Section *section; /* The one in hand. */
} Writer;

enum { MOST_NAMES = 8 };

#define ADD_LINE(writer, lines, ...) PUSH((writer)->arena, lines, arena_format((writer)->arena, __VA_ARGS__))

void start_errata_section(Writer *writer, const char *title, bool is_minor);
Erratum *add_erratum(const Writer *writer, const char *headline);
/* The usual limit on a list, which --all lifts. */
size_t most_of(const Writer *writer, size_t usual);

/* With its title, and any caveat. */
Writer start_errata(const Report *report);
void write_changes(Writer *writer);
void write_odds(Writer *writer);
/* These refer to changes by their items in `for_players`, and by number only if the writer is that page's. */
void write_largest_effects(Writer *writer, const Errata *for_players);
void write_shares(Writer *writer, const Errata *for_players);
const char *effect_sentence(Arena *arena, const Versions *versions, const ChangeEffect *effect);
/* NULL if it is not told. */
const Erratum *erratum_of(const Errata *for_players, const ChangeGroup *group);
/* `Steady removed` */
const char *cause_of(Arena *arena, const Change *change);

#endif
