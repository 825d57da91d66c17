/* What the files that find levels share. Each function adds to the dimension in hand. */
#ifndef RAMROD_DIFF_ODDS_LEVEL_BUILDER_H
#define RAMROD_DIFF_ODDS_LEVEL_BUILDER_H

#include "diff/odds/levels.h"

typedef struct {
    const Versions *versions;
    Arena *arena;
    const InputUsage *usage;
    Dimension *all, *dimension;
    const Input *input;
    Type type;
} LevelBuilder;

/* NULL if there is no room for more. */
Level *add_level(const LevelBuilder *builder, Level level);
void add_worded_level(const LevelBuilder *builder, const char *word, RrValue value, int32_t low,
                      int32_t high);
void add_amount_levels(const LevelBuilder *builder);
void add_gap_levels(const LevelBuilder *builder);
void add_member_levels(const LevelBuilder *builder);
void add_unit_levels(const LevelBuilder *builder);
void add_held_unit_levels(const LevelBuilder *builder);
void add_terrain_levels(const LevelBuilder *builder, const Input *unit, RrValue gap);

#endif
