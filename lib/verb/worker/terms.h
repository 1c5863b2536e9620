/* What both ends of a job on a worker go by. */
#ifndef TC_WORKER_TERMS_H
#define TC_WORKER_TERMS_H

#include <sys/types.h>

#include "policy/worker/exchange.h"

#define LOCAL_WORKER "local"
#define SENT_COPIES_FOLDER "copies"

/* In seconds: how long an engine may keep a job waiting, and a job that has begun be silent. */
double worker_queueing(void);
double worker_silence(void);

/* A nameless file on the folder's disk, as a pack may be too large for memory; or -1. */
int worker_scratch_file(const char *folder, struct status *);

#endif
