/* The parts of a printed sheet. */
#ifndef RAMROD_PRINT_SHEET_PARTS_H
#define RAMROD_PRINT_SHEET_PARTS_H

#include "army/audit.h"
#include "print/english/printout.h"
#include "print/map/forces.h"
#include "print/markup/markup.h"
#include "print/sheet/roster_boxes.h"

typedef LIST(const Field *) FieldList;

/* In characters: what one column of the page can hold of a table, and what the whole page can. */
enum { COLUMN_WIDTH = 60, PAGE_WIDTH = 130 };

/* ---- unused.c ---- */

void find_unused(Printout *printout);

/* ---- outline.c ---- */

/* Decides which topics a player needs, and the phase that each belongs to. */
void outline_topics(Printout *printout);

/* ---- reference.c ---- */

/* The rules and specials of the scenario, or else of the rules beneath it. */
Html special_rules_html(Printout *printout, bool of_scenario);
/* Writes each topic that is wanted, and those that they mention. All else that mentions any comes first. */
void write_topics(Printout *printout);
Html turn_sequence_html(Printout *printout);
/* Those too wide for a column. */
Html wide_charts_html(Printout *printout);
void add_procedures(Text *out, Printout *printout, Html special_rules);
void add_scenario_rules(Text *out, Printout *printout, Html special_rules);
/* Whether it has a table that needs the whole width of the page. */
bool is_wide(Html contents);
/* Nothing, if the contents are empty. */
void add_section(Text *out, Html heading, Html contents);

/* ---- catalogue.c ---- */

Html troops_html(Printout *printout);
Html weapons_html(Printout *printout);
Html terrain_html(Printout *printout);
/* Kinds, decks and dice. */
void add_kinds(Text *out, Printout *printout);
/* The specials that a unit or troop has, leaving out any that `given` has too. */
Html specials_html(Printout *printout, const Member *member, const Member *given);
/* A short value is kept on one line. */
void add_value_cell(Text *out, const Field *field, Html value);
/* The fields worth showing for those members. Bands come first, from the nearest. */
FieldList columns_of(const Printout *printout, const MemberList *members, const Family *family);

/* ---- figures.c ---- */

/* Zero, no, none or empty. */
bool is_blank(const Expr *value);
/* As the module reads it. */
const Expr *value_of(const Printout *printout, const Member *member, const Field *field);
bool reads_alike(const Printout *printout, const Member *a, const Member *b, const Field *field);
/* A dash for nothing, and with a + if others of its field are below zero. `bearer` is as for read_field. */
Html figure_html(const Printout *printout, const Member *member, const Field *field, const Member *bearer);
/* With a dagger, if a variant had a hand in it. */
Html marked_figure_html(Printout *printout, const Member *member, const Field *field);
/* "orders: hold" */
Html named_figure_html(const Printout *printout, const Member *member, const Field *field);
/* Those of the game, a side, a group or an area. */
Html starting_values_html(const Printout *printout, const Member *member);
/* Names the rules that those members' figures allow for already, and those that may yet apply. */
void add_modifier_note(Text *out, const Printout *printout, const MemberList *members, const Family *fields,
                       const Member *bearer);

/* ---- briefing.c ---- */

Html victory_html(Printout *printout);
/* The title, the story, the map and a track for the turns. */
void add_briefing(Text *out, Printout *printout);
/* The units that players place, at the start or later. */
void add_arrivals(Text *out, Printout *printout);

/* ---- plans.c ---- */

void add_plans(Text *out, Printout *printout);

/* ---- army_lists.c ---- */

/* The limits and options that the rules declare. */
Html army_lists_html(Printout *printout);
/* " · 480 points", or nothing. */
Html army_price_html(const Printout *printout, StandingList standings, const Member *side);
/* How a side and its groups stand against their limits. */
void add_standings(Text *out, const Printout *printout, StandingList standings, const Member *side);

/* ---- secrets.c ---- */

/* What the rules keep secret. */
Html secrets_html(const Printout *printout);
/* A page for each side that starts with secrets of its own. */
void add_secret_pages(Text *out, Printout *printout);

/* ---- rosters.c ---- */

/* The scenario's units, with figures apart wherever each needs room of its own. */
UnitLineList listed_lines(const Printout *printout, BoxRules *box_rules);
/* Where a unit starts, or "reserve". */
Html start_html(const Printout *printout, const Member *unit);
void add_rosters(Text *out, Printout *printout, const RrModule *module);

#endif
