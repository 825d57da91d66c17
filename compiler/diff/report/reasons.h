/* The reasons that an author gives for changes. */
#ifndef RAMROD_DIFF_REPORT_REASONS_H
#define RAMROD_DIFF_REPORT_REASONS_H

#include "diff/changes/versions.h"

/* Where the new version's text makes the change, or nowhere. */
Span span_of_cause(const ResolvedRules *resolved, const Change *change);
/* The prose on the variant's statement that made a change, or NULL. */
const char *explanation_of(const Versions *versions, const Change *change);
/* Such prose joins that of its target, which is no news once the change itself has quoted it. */
bool only_explains(const Versions *versions, const Change *rewording);

#endif
