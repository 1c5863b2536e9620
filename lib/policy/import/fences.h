/*
 * Handles two kinds of code fence outside the items.  A fence with check boxes is an example,
 * and Kiro's dependency graph is meant for the importer.  Neither kind is shown to an agent.
 */
#ifndef TC_FENCES_H
#define TC_FENCES_H

#include "policy/import/outline.h"

/* Marks the lines of both kinds as `aside`, and adds the graph's dependencies to the items. */
bool read_fences(json_t *listing, struct outline *, struct status *);

#endif
