/* Edits the lines of a call that has ended, so that the report says each thing once. */
#ifndef RAMROD_REPORT_EDITING_H
#define RAMROD_REPORT_EDITING_H

#include "report/draft.h"

/* Closes the innermost frame. */
void rr_draft_close(RrDraft *draft);
/* Closes them all, as a turn ends. */
void rr_draft_close_all(RrDraft *draft);

#endif
