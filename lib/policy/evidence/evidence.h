/*
 * Decides what a task's green gate proves, and what a person should read in the change.  See
 * tc-profile(1).
 */
#ifndef TC_EVIDENCE_H
#define TC_EVIDENCE_H

#include "base/json.h"

json_t *evidence_decide(const json_t *request, struct status *);

#endif
