/* What the fuzzers share: a compilation that sees only the files it is given, and the shipped rules. */
#ifndef RAMROD_FUZZ_FILES_H
#define RAMROD_FUZZ_FILES_H

#include "model/model.h"

typedef struct {
    const char *path, *bytes;
    size_t length;
} GivenFile;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

GivenFile text_file(const char *path, const char *text);
/* Checks the first of the files, which end with {0}, and prints its messages to nowhere. */
Ruleset *check_given(Compilation *c, const GivenFile *files);
/* Stops the fuzzer, with the compilation's errors, unless a promise has been kept. */
void insist(const Compilation *c, bool kept, const char *promise);

#endif
