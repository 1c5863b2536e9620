/*
 * Checking, before a run spends anything, that a preset can be used on this machine.  The caller
 * owns each result.
 */
#ifndef TC_ROSTER_H
#define TC_ROSTER_H

#include "base/json.h"

/*
 * Returns the chain of bindings for each seat, or fails if a wrapper, a CLI or a required
 * independent reviewer is missing.  The request needs `routes`, and has to have been through
 * preset_gather().
 */
json_t *preset_roster(const json_t *request, struct status *);
/* Returns an array with {cli, installed} for each CLI that has a shipped wrapper. */
json_t *preset_clis(void);

#endif
