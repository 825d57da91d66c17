/* The tests put this before each program. Whatever passes through `unknown` cannot be folded. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

void checked(const char *condition, bool holds);
int32_t unknown(int32_t value);

#define CHECK(...) checked(#__VA_ARGS__, __VA_ARGS__)
