/* How a run stands, as far as tc-run has to know to take it up again or to steer it. */
#ifndef TC_STANDING_H
#define TC_STANDING_H

#include "base/json.h"

#define STANDING_PRINTS \
	"started runId repo baseHead headSha gate setup command taskIds landed rewritten " \
	"quarantined parked"

/* From the request's `events`, and its `taskHashes` as the plan has them now. */
json_t *standing_decide(const json_t *request, struct status *);

#endif
