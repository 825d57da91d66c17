/* What the readers of the model must agree on about a roll's dice. */
#ifndef RAMROD_MODEL_DICE_H
#define RAMROD_MODEL_DICE_H

#include "model/model.h"

/* The member of a die's faces that is this one symbol, or NULL. */
const Member *symbol_called(const Family *faces, const char *key);
/* Whether some face carries more than one symbol. */
bool has_shared_faces(const Family *faces);
/* Whether an EXPR_DICE throws symbols that are only counted afterwards. */
bool has_no_total(const Expr *dice);
bool is_one_die(const Expr *value);

size_t tally_count(const Variable *roll);
/* What one of a roll's tallies looks for on one of its kinds of die; `die` is NULL for an ordinary one. */
RrPattern tallied_faces(const Variable *roll, const Die *die, size_t place);
/* Whether the rules count each face of a handful whose size is not known until it is thrown. */
bool must_prove_countable(const Expr *dice);

#endif
