/* A study as the answer of `sim` or `merge`. */
#ifndef RAMROD_OPS_STUDY_REPORT_H
#define RAMROD_OPS_STUDY_REPORT_H

#include "ops/operation.h"
#include "study/study.h"

void give_study(Operation *op, const RamrodFormats formats, const Study *study);
/* Of each run that ended short of the margin, unless that is 0. */
void warn_if_rough(Operation *op, const Study *study, double margin);

#endif
