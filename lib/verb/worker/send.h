/*
 * Having a worker do a job: see tc-worker(7).  The job's files and objects end up where they
 * would be if it had run here.  Nothing of a job counts until its whole receipt has been checked.
 */
#ifndef TC_SEND_H
#define TC_SEND_H

#include "verb/job/job.h"

/* Whether the job is for a worker. */
bool job_is_sent(const struct job *);
/*
 * Returns the receipt of a job of that kind; see policy/worker/exchange.h.  If the job is lost,
 * it says why in the request's `lostFile`, as the facts of a step.
 */
json_t *job_send(const struct job *, const char *kind, struct status *);
/* The receipt that came back for this job before a crash, or NULL. */
json_t *job_sent_receipt(const struct job *);

#endif
