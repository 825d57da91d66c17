/* Keeps a fair sample for each place in the rules where a choice is made. */
#include "search/survey.h"

#include "base/extremes.h"

#include <math.h>

static int32_t kept_in(const RrSiteSample *sample)
{
    return (int32_t)smaller(sample->seen, RR_OCCASIONS_KEPT);
}

void rr_note_occasion(RrSurvey *survey, const RrOccasion *occasion)
{
    survey->choices++;
    int32_t index = 0;
    while (index < survey->site_count && survey->sites[index].kept[0].site != occasion->site)
        index++;
    if (index == RR_SITES_SURVEYED)
        return;
    survey->site_count += index == survey->site_count;
    RrSiteSample *sample = &survey->sites[index];
    const int32_t place =
        sample->seen < RR_OCCASIONS_KEPT ? sample->seen : rr_one_of(&survey->random, sample->seen + 1);
    if (place < RR_OCCASIONS_KEPT)
        sample->kept[place] = *occasion;
    sample->seen += sample->seen < RR_LARGEST - 1;
}

static int32_t weight_of(const RrSiteSample *sample)
{
    return (int32_t)(4 * sqrt(sample->seen));
}

const RrOccasion *rr_any_occasion(const RrSurvey *survey, RrRandom *random)
{
    int32_t total = 0;
    for (int32_t i = 0; i < survey->site_count; i++)
        total += weight_of(&survey->sites[i]);
    const RrSiteSample *sample = survey->sites;
    for (int32_t left = rr_one_of(random, total); left >= weight_of(sample); sample++)
        left -= weight_of(sample);
    return &sample->kept[rr_one_of(random, kept_in(sample))];
}
