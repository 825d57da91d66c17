/* The whole report as a sheet of errata, and the forms in which it can be written. */
#ifndef RAMROD_DIFF_REPORT_ERRATA_H
#define RAMROD_DIFF_REPORT_ERRATA_H

#include "base/json.h"
#include "diff/effects/effects.h"

typedef struct {
    const char *text; /* It may have several lines. NULL if there is none. */
    const char *place;
} Quotation;

typedef struct {
    const char *caption;
    LIST(StringList) rows; /* The first has the columns' headings, and each starts with its own. */
} Grid;

typedef struct {
    size_t number; /* 0 if it has none. */
    const char *headline;
    const char *prose;
    Quotation quotations[VERSIONS];
    bool quotes_prose;
    StringList notes, commands;
    /* For players: */
    const ChangeGroup *group;
    const char *title; /* By which other parts of the page refer to it. */
    LIST(Grid) grids;
} Erratum;

typedef struct {
    const char *title;
    bool is_minor; /* It lies within the section before it. */
    StringList remarks;
    LIST(Erratum *) items;
} Section;

typedef struct {
    const char *title, *subtitle;
    bool is_for_players; /* Its items are whole sentences, and are set close. */
    LIST(Section *) sections;
} Errata;

typedef struct {
    const Versions *versions;
    const Findings *findings;
    const Effects *effects;
    const char *caveat;          /* On how the versions were read, or NULL. */
    const char *names[VERSIONS]; /* As the user gave them. */
    bool tells_all;
    bool can_run[VERSIONS]; /* A temporary copy cannot be asked for odds later. */
} Report;

/* With the text of each change and every shift in the odds. */
Errata write_full_errata(const Report *report);
Errata write_players_errata(const Report *report);
const char *errata_text(Arena *arena, const Errata *errata, bool has_colour);
const char *errata_markdown(Arena *arena, const Errata *errata);
const char *errata_page(Arena *arena, const Errata *errata);
Json *report_json(const Report *report, const Errata *for_players);

/* The command that gives one version's figure. With no figure, it shows why the procedure is refused. */
const char *odds_command_line(const Report *report, VersionIndex which, const Survey *survey,
                              const Shift *shift, const Figure *figure);
bool is_within_noise(const WinRateShift *rate);
/* By more than rounding. */
bool figures_differ(const double values[VERSIONS]);

#endif
