/* Puts together the pieces of a run that several workers share. */
#ifndef RAMROD_OPS_PIECES_H
#define RAMROD_OPS_PIECES_H

#include "ops/operation.h"
#include "study/shard.h"

typedef LIST(Shard) Pieces;

/* There is at least one, and they may come in any order. */
RamrodStatus merge_pieces(Operation *op, const RamrodMergeRequest *request, Pieces pieces);

#endif
