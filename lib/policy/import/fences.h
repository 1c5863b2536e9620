/* The fences outside the items: one with boxes is an example, and Kiro's graph is for us. */
#ifndef TC_FENCES_H
#define TC_FENCES_H

#include "policy/import/outline.h"

/* Sets both kinds aside, and adds the graph's needs to the listing's items. */
bool read_fences(json_t *listing, struct outline *, struct status *);

#endif
