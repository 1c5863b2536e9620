/* Whether a preset can do a run on this machine, asked before anything is spent. */
#ifndef TC_ROSTER_H
#define TC_ROSTER_H

#include "base/json.h"

/* Takes a request that preset_gather() has filled in, with `routes`. */
json_t *preset_roster(const json_t *request, struct status *);
/* {cli, installed} for each CLI that has a shipped wrapper. */
json_t *preset_clis(void);

#endif
