/* The numbers and lengths that are worth trying. */
#include "diff/odds/level_builder.h"

enum { MOST_COUNTED = 30, MOST_SAMPLES = 12 };

static void add_amount(const LevelBuilder *builder, int32_t value, int32_t low, int32_t high)
{
    const char *word = builder->type.kind == RR_TYPE_LENGTH
                           ? length_word(builder->arena, builder->versions->of[NEWER].rules, value)
                           : arena_format(builder->arena, "%.11g", (double)value / parts_of(builder->type));
    add_worded_level(builder, word, (RrValue){.whole = value}, low, high);
}

static int32_t unit_length(const LevelBuilder *builder)
{
    const Version *of = builder->versions->of;
    if (of[OLD].rules->grid.cell == of[NEWER].rules->grid.cell && of[OLD].rules->grid.kind != RR_GRID_NONE)
        return of[OLD].rules->grid.cell;
    return of[OLD].rules->is_metric && of[NEWER].rules->is_metric ? RR_CENTIMETRE : RR_INCH;
}

/* The roundest value near the top of an interval, or near the bottom if it has no top. */
static int32_t typical_of(const LevelBuilder *builder, int32_t low, int32_t high)
{
    if (builder->type.kind != RR_TYPE_LENGTH && builder->type.kind != RR_TYPE_DECIMAL)
        return high == RR_LARGEST || builder->input->kind == INPUT_TURN ? low : high;
    int32_t unit = builder->type.kind == RR_TYPE_DECIMAL ? parts_of(builder->type) : unit_length(builder);
    if (high == RR_LARGEST)
        return low < RR_LARGEST - unit ? (low / unit + 1) * unit : low;
    if (high % 100 == 0)
        return high;
    while (unit >= 10 && high / unit * unit < low)
        unit /= 10;
    return high / unit * unit < low ? high : high / unit * unit;
}

static Numbers stated_values(const LevelBuilder *builder)
{
    Numbers values = {0};
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        const Field *field = builder->input->fields[which];
        if (field == NULL)
            continue;
        insert_number(builder->arena, &values, field->initial->constant.whole);
        EACH (const Member, member, field->family->members)
            insert_number(builder->arena, &values, member->values[field->index]->constant.whole);
        if (field->family->index == RR_FAMILY_UNIT)
            EACH (const Member, troop,
                  family_of(builder->versions->of[which].rules, RR_FAMILY_TROOP)->members)
                insert_number(builder->arena, &values, troop->values[field->index]->constant.whole);
    }
    return values;
}

/* Values below zero are left out unless the rules have some. */
static int32_t least_of(const LevelBuilder *builder, const Numbers *stated)
{
    const Numbers *cuts = &builder->input->cuts;
    if (builder->input->kind == INPUT_TURN)
        return 1;
    bool goes_below = builder->input->is_tested_for_sign || (cuts->count > 0 && cuts->items[0] < -1) ||
                      (stated->count > 0 && stated->items[0] < 0);
    return goes_below && builder->input->kind != INPUT_GAP ? -RR_LARGEST : 0;
}

static void add_intervals(const LevelBuilder *builder, int32_t low)
{
    const Numbers *cuts = &builder->input->cuts;
    for (size_t i = 0; i <= cuts->count; i++) {
        int32_t high = i < cuts->count ? cuts->items[i] : RR_LARGEST;
        if (high < low)
            continue;
        add_amount(builder, typical_of(builder, low, high), low, high);
        low = high + 1;
    }
}

/* Adds no more than MOST_SAMPLES of them, evenly spread. */
static void add_thinned(const LevelBuilder *builder, Numbers *values, Numbers candidates)
{
    size_t count = candidates.count < MOST_SAMPLES ? candidates.count : MOST_SAMPLES;
    for (size_t i = 0; i < count; i++)
        insert_number(builder->arena, values,
                      candidates.items[count > 1 ? i * (candidates.count - 1) / (count - 1) : 0]);
}

static Numbers usual_values(const LevelBuilder *builder, const Numbers *stated)
{
    static const struct {
        int32_t value;
        bool suits_fields, suits_measured_fields;
    } usual[] = {{0, true, true}, {1, true, false}, {2, false, false},
                 {3, true, true}, {6, true, false}, {12, false, false}};
    int32_t scale = builder->type.kind == RR_TYPE_LENGTH    ? unit_length(builder)
                    : builder->type.kind == RR_TYPE_DECIMAL ? parts_of(builder->type)
                    : builder->type.kind == RR_TYPE_ANGLE   ? 30
                                                            : 1;
    Numbers values = {0};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (builder->input->kind != INPUT_FIELD ||
            (scale == 1 ? usual[i].suits_fields : usual[i].suits_measured_fields))
            insert_number(builder->arena, &values, (int64_t)usual[i].value * scale);
    for (size_t i = 0; i < stated->count; i++)
        insert_number(builder->arena, &values, stated->items[i]);
    return values;
}

/* A value on each side of the thresholds that both versions have, or else of those that have moved. */
static Numbers values_round_thresholds(const LevelBuilder *builder, int32_t least, bool are_shared)
{
    const Numbers *own = builder->input->thresholds;
    Numbers all = {0};
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        for (size_t i = 0; i < own[which].count; i++)
            if (own[which].items[i] >= least)
                insert_number(builder->arena, &all, own[which].items[i]);
    Numbers values = {0};
    for (size_t i = 0; i < all.count; i++) {
        int32_t at = all.items[i];
        if ((has_number(&own[OLD], at) && has_number(&own[NEWER], at)) != are_shared)
            continue;
        int32_t over = typical_of(builder, at + 1, RR_LARGEST);
        if (i + 1 < all.count && over > all.items[i + 1])
            over = typical_of(builder, at + 1, all.items[i + 1]);
        insert_number(builder->arena, &values, typical_of(builder, i > 0 ? all.items[i - 1] + 1 : least, at));
        insert_number(builder->arena, &values, over);
    }
    return values;
}

static void add_samples(const LevelBuilder *builder, const Numbers *stated, int32_t least)
{
    Numbers values = {0};
    add_thinned(builder, &values, usual_values(builder, stated));
    add_thinned(builder, &values, values_round_thresholds(builder, least, true));
    add_thinned(builder, &values, values_round_thresholds(builder, least, false));
    /* Nought makes a poor example, so it comes last. */
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < values.count; i++)
            if (values.items[i] >= least && (values.items[i] <= 0) == (pass == 1))
                add_amount(builder, values.items[i], values.items[i], values.items[i]);
    builder->dimension->is_complete = false;
}

void add_amount_levels(const LevelBuilder *builder)
{
    const Input *input = builder->input;
    Numbers stated = stated_values(builder);
    int32_t least = least_of(builder, &stated);
    int32_t most = input->cuts.count > 0 ? input->cuts.items[input->cuts.count - 1] + 1 : 0;
    if (stated.count > 0 && stated.items[stated.count - 1] > most)
        most = stated.items[stated.count - 1];
    bool is_counted = input->is_counted_up && input->cuts.count > 0;
    if (input->is_open || (is_counted && (least < 0 || most > MOST_COUNTED))) {
        add_samples(builder, &stated, least);
    } else if (is_counted) {
        for (int32_t value = 0; value <= most; value++)
            add_amount(builder, value, value, value);
    } else if (input->cuts.count > 0 || builder->dimension->levels.count == 0) {
        add_intervals(builder, least);
    }
}

void add_gap_levels(const LevelBuilder *builder)
{
    size_t units = 0;
    EACH (const Input, input, builder->usage->inputs)
        units += is_unit_parameter(input);
    if (units > 0 && builder->usage->uses_sides)
        add_worded_level(builder, "", (RrValue){.whole = SIDES_ONLY}, SIDES_ONLY, SIDES_ONLY);
    if (units == 0 || !builder->usage->uses_table)
        return;
    if (builder->input->cuts.count > 0 && units > 1)
        add_intervals(builder, 1);
    else
        add_amount(builder, 3 * unit_length(builder), 1, RR_LARGEST);
    if (units > 1)
        add_amount(builder, 0, 0, 0);
    size_t order = 0;
    EACH (const Input, input, builder->usage->inputs)
        if (builder->usage->uses_terrain && is_unit_parameter(input) && order++ < 2 &&
            input->paths[OLD] != NULL && input->paths[NEWER] != NULL)
            add_terrain_levels(builder, input, (RrValue){.whole = 3 * unit_length(builder)});
}
