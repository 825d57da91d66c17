/* The files of one compilation as layers, each of which may amend those that it leans on. */
#ifndef RAMROD_RESOLVE_LAYERS_H
#define RAMROD_RESOLVE_LAYERS_H

#include "resolve/resolve.h"

enum { MAX_LAYERS = 200 };

/* A file, or one `part` of a flat file. */
typedef struct Layer Layer;
typedef LIST(Layer *) LayerList;

struct Layer {
    const Node *header;
    const SyntaxFile *file;
    NodeList statements; /* With rosters read in and `changed_by` set, on copies if need be. */
    LayerList parents;
    const Layer *base; /* What a variant is of. */
    size_t index;
    bool sees[MAX_LAYERS]; /* By index: itself, and all that it leans on at any remove. */
    size_t depth;          /* How many variants and scenarios deep it lies. */
    bool is_part, in_scenario;
};

/* Shallowest first, each after all that it leans on. It fills in the header, the rosters and
 * is_incomplete of `rules`. There are none if the file that was asked for cannot be loaded. */
LayerList load_layers(Compilation *c, const RulesRequest *request, NodeList left_out, ResolvedRules *rules);

static inline bool layer_sees(const Layer *layer, const Layer *other)
{
    return layer->sees[other->index];
}

#endif
