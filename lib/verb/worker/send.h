/*
 * Sending a job to a worker: see tc-worker(7).  The job's files and objects end up where they would
 * be if it had run locally.  None of them is used until the whole receipt has been checked.  The
 * caller owns each receipt.
 */
#ifndef TC_SEND_H
#define TC_SEND_H

#include "verb/job/job.h"

/* Whether the run has workers, in which case its calls and proofs are sent to them. */
bool job_is_sent(const struct job *);
/*
 * Runs the job on a worker, and returns its receipt.  The kinds are in policy/worker/exchange.h.
 * If the job is lost, this fails, and writes the facts of the loss to the request's `lostFile`.
 */
json_t *job_send(const struct job *, const char *kind, struct status *);
/*
 * Returns the receipt that an earlier session received for this job but did not journal, or NULL.
 */
json_t *job_sent_receipt(const struct job *);

#endif
