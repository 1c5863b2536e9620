/* Names, timeouts and helpers that both tc-run's end and the worker's end of a job use. */
#ifndef TC_WORKER_TERMS_H
#define TC_WORKER_TERMS_H

#include <sys/types.h>

#include "policy/worker/exchange.h"

#define LOCAL_WORKER "local"
#define SENT_COPIES_FOLDER "copies"

/*
 * These return timeouts in seconds: how long a job may wait in a batch system's queue, and how long
 * either end may be silent once the job has started.
 */
double worker_queueing(void);
double worker_silence(void);

/*
 * Returns the file descriptor of an unlinked file in the folder, which the caller closes, or -1.
 * It is on disk because a pack may be too large for memory.
 */
int worker_scratch_file(const char *folder, struct status *);

#endif
