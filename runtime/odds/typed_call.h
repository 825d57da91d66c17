/* Calls a procedure of any module by its typed function, as a program built with its header would. */
#ifndef RAMROD_ODDS_TYPED_CALL_H
#define RAMROD_ODDS_TYPED_CALL_H

#include "ramrod_module.h"

/* As rr_call. It costs some 60 ns more, so it starts a calculation and stays out of loops. */
RrStatus rr_call_typed(RrGame *game, int32_t procedure, const RrValue *arguments);

/* How many of an RrValue's four numbers a value of the type uses. */
int32_t rr_value_width(RrType type);

#endif
