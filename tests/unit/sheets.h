/* What the tests of printing share. */
#ifndef RAMROD_TESTS_SHEETS_H
#define RAMROD_TESTS_SHEETS_H

#include "operations.h"

const RamrodResult *print(const RamrodHost *host, RamrodPrintRequest request, RamrodFormat format);
const char *answer(const RamrodHost *host, RamrodPrintRequest request, RamrodFormat format);
RamrodPrintRequest file(const char *path);
const char *sheet(const RamrodHost *host, RamrodPrintRequest request);
const char *sheet_of(const char *rules);
void expect_all(const char *text, RamrodWords passages);
size_t occurrences(const char *text, const char *part);
void expect_none(const char *text, RamrodWords passages);

#endif
