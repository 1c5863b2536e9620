/* Taking what a worker sends back: its progress as it comes, and the rest once it is whole. */
#ifndef TC_WORKER_RESULTS_H
#define TC_WORKER_RESULTS_H

#include "policy/worker/exchange.h"
#include "sys/remote/channel.h"
#include "verb/job/job.h"

/*
 * Returns the receipt, with the job's files in their places and its work under the task's refs.
 * `spent` gets what the call cost, even if its work is refused.
 */
json_t *results_receive(
    struct channel *, const struct job *, const struct job_kind *, json_t *spent, struct status *);

#endif
