/* Works out a unit's base once for each way that it stands, and a gap once for each pair of those. */
#include "battlefield/footprints.h"

const Footprint *rr_make_footprint(const RrGame *game, RrSpot spot, Footprint *print)
{
    print->body = spot_body(game, spot);
    print->inner = inner_radius(&print->body);
    print->outer = outer_radius(&print->body);
    print->bounds = body_bounds(&print->body);
    print->serial = 0;
    return print;
}

void rr_check_footprint(const RrGame *game, RrUnit unit)
{
    UnitIndex *index = &game->battlefield->units;
    Footprint *print = &index->footprints[unit];
    RrPoint at = game->at[unit];
    RrAngle facing = game->facing[unit];
    RrSize base = game->base[unit];
    if (print->serial != 0 && same_point(print->at, at) && print->facing == facing &&
        same_size(print->base, base))
        return;
    rr_make_footprint(game, spot_of(game, unit), print);
    print->serial = ++index->footprints_made;
    print->at = at;
    print->base = base;
    print->facing = facing;
    print->is_in_strips = print->knows_areas = false;
}

static RrLength measured_gap(const Footprint *a, const Footprint *b)
{
    double gap = rr_body_gap(&a->body, &b->body);
    return gap <= CONTACT ? 0 : length_rounded_up(gap);
}

static KnownGap *place_for_gap(const RrGame *game, uint64_t older, uint64_t newer)
{
    return &game->battlefield->units.gaps[(older * 37 + newer) % KNOWN_GAPS];
}

/* Rules tend to measure one gap for a target's range, again to score it, and again to shoot. */
RrLength rr_footprint_gap(const RrGame *game, const Footprint *a, const Footprint *b)
{
    uint64_t older = a->serial < b->serial ? a->serial : b->serial;
    uint64_t newer = a->serial < b->serial ? b->serial : a->serial;
    if (older == 0)
        return measured_gap(a, b);
    KnownGap *known = place_for_gap(game, older, newer);
    if (known->older != older || known->newer != newer)
        *known = (KnownGap){older, newer, measured_gap(a, b)};
    return known->gap;
}

static RrLength measured_gap_to_area(const Footprint *print, const Area *area)
{
    if (rr_area_covers(area, print->body.centre))
        return 0;
    double least = HUGE_VAL;
    for (int32_t i = 0; i < area->part_count; i++)
        least = lesser(least, rr_body_gap(&print->body, &area->parts[i]));
    return length_rounded_up(least);
}

/* An area goes by a serial that no footprint will reach. */
RrLength rr_footprint_gap_to_area(const RrGame *game, const Footprint *print, RrMember area)
{
    const Area *shape = &game->battlefield->areas[area];
    uint64_t serial = UINT64_MAX - (uint64_t)area;
    if (print->serial == 0)
        return measured_gap_to_area(print, shape);
    KnownGap *known = place_for_gap(game, print->serial, serial);
    if (known->older != print->serial || known->newer != serial)
        *known = (KnownGap){print->serial, serial, measured_gap_to_area(print, shape)};
    return known->gap;
}
