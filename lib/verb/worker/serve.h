/*
 * `tc-park serve`, which `tc-run job` runs on a worker.  It reads one job from standard input, and
 * writes the job's progress and results to standard output.  The job and every process that it
 * started are killed if the input closes or falls silent.
 */
#ifndef TC_SERVE_H
#define TC_SERVE_H

#include "filter/filter.h"

json_t *worker_serve(const struct call *, const json_t *request, struct status *);

#endif
