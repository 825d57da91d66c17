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
        print->base.width == base.width && print->base.depth == base.depth)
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

/* Rules tend to measure one gap for a target's range, again to score it, and again to shoot. */
RrLength rr_footprint_gap(const RrGame *game, const Footprint *a, const Footprint *b)
{
    uint64_t older = a->serial < b->serial ? a->serial : b->serial;
    uint64_t newer = a->serial < b->serial ? b->serial : a->serial;
    if (older == 0)
        return measured_gap(a, b);
    KnownGap *known = &game->battlefield->units.gaps[(older * 37 + newer) % KNOWN_GAPS];
    if (known->older != older || known->newer != newer)
        *known = (KnownGap){older, newer, measured_gap(a, b)};
    return known->gap;
}
