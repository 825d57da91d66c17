/* Lays a rules file out in the house style. */
#ifndef RAMROD_SYNTAX_FORMAT_H
#define RAMROD_SYNTAX_FORMAT_H

#include "support/compilation.h"

/* Text with the same meaning, comments and line breaks, which this would not change again. NULL if the source
 * has errors. */
const char *format_source(Compilation *c, const Source *source);

#endif
