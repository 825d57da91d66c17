/* A study as the answer of `sim` or `merge`. */
#ifndef RAMROD_OPS_STUDY_REPORT_H
#define RAMROD_OPS_STUDY_REPORT_H

#include "ops/operation.h"
#include "study/study.h"

void give_study(Operation *op, const RamrodFormats formats, const Study *study);

#endif
