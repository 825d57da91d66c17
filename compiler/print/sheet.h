/* The parts of a printed sheet. */
#ifndef RAMROD_PRINT_SHEET_H
#define RAMROD_PRINT_SHEET_H

#include "print/printout.h"

/* ---- outline.c ---- */

/* Decides which topics a player needs, and the phase that each belongs to. */
void outline_topics(Printout *printout);

/* ---- reference.c ---- */

/* The rules and specials of the scenario, or else of the rules beneath it. */
Html special_rules_html(Printout *printout, bool of_scenario);
/* Writes each topic that is wanted, and those that they mention. All else that mentions any comes first. */
void write_topics(Printout *printout);
void add_turn_sequence(Text *out, Printout *printout);
void add_procedures(Text *out, Printout *printout, Html special_rules);
void add_scenario_rules(Text *out, Printout *printout, Html special_rules);
/* Nothing, if the contents are empty. */
void add_section(Text *out, Html heading, Html contents);

/* ---- catalogue.c ---- */

void add_troops(Text *out, Printout *printout);
void add_weapons_and_terrain(Text *out, Printout *printout);
/* Kinds, decks and dice. */
void add_kinds(Text *out, Printout *printout);
/* The specials that a unit or troop has, leaving out any that `given` has too. */
Html specials_html(Printout *printout, const Member *member, const Member *given);
/* Zero, no, none or empty. */
bool is_blank(const Expr *value);

/* ---- briefing.c ---- */

Html victory_html(Printout *printout);
/* The title, the story, the map and a track for the turns. */
void add_briefing(Text *out, Printout *printout);
/* The units that players place, at the start or later. */
void add_arrivals(Text *out, Printout *printout);

/* ---- rosters.c ---- */

void add_rosters(Text *out, Printout *printout);

#endif
