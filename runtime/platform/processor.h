/* Whether vector code may be used. On any processor but x86-64, none is compiled. */
#ifndef RAMROD_PLATFORM_PROCESSOR_H
#define RAMROD_PLATFORM_PROCESSOR_H

#include <stdbool.h>

#if defined(__x86_64__) && defined(__GNUC__)
#define HAS_AVX2_CODE 1
#else
#define HAS_AVX2_CODE 0
#endif

/* With it come BMI and BMI2. False too if the user has set RAMROD_PORTABLE=1. */
bool rr_wants_avx2(void);

#endif
