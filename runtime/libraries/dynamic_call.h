/* Calls a C function whose parameters are known only as the program runs. libffi stands behind this. */
#ifndef RAMROD_LIBRARIES_DYNAMIC_CALL_H
#define RAMROD_LIBRARIES_DYNAMIC_CALL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_DYNAMIC_ARGUMENTS = 64, WIDEST_DYNAMIC_ARGUMENT = 4 };

typedef struct {
    const void *value; /* Where it is. */
    int32_t width;     /* 0 for a pointer, 1 for an int32_t, and more for a struct of that many. */
} DynamicArgument;

/* The function gives an int. False, with nothing called, if such a call is not available here. */
bool call_dynamically(void (*function)(void), const DynamicArgument *arguments, size_t count, int *result);

#endif
