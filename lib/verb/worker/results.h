/*
 * Receiving what a worker sends back.  The agent's log is written as it arrives.  Files and git
 * objects are put in place only after the whole receipt has arrived and has been checked.
 */
#ifndef TC_WORKER_RESULTS_H
#define TC_WORKER_RESULTS_H

#include "policy/worker/exchange.h"
#include "sys/remote/channel.h"
#include "verb/job/job.h"

/*
 * Returns a new receipt, after moving the job's files into place and storing its work under the
 * task's refs.  The call's cost and tokens are copied to `spent` even if its work is refused.
 */
json_t *results_receive(
    struct channel *, const struct job *, const struct job_kind *, json_t *spent, struct status *);

#endif
