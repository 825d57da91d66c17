#include "platform/processor.h"

#include <stdlib.h>
#include <string.h>

bool rr_wants_avx2(void)
{
#if HAS_AVX2_CODE
    const char *portable = getenv("RAMROD_PORTABLE");
    return (portable == NULL || strcmp(portable, "1") != 0) && __builtin_cpu_supports("avx2") &&
           __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}
