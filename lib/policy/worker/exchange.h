/*
 * What may go to a worker, and what may come back.  A worker is trusted to run a job honestly,
 * as this machine is, but not with a key, nor to say where its results go or what follows them.
 */
#ifndef TC_EXCHANGE_H
#define TC_EXCHANGE_H

#include "base/json.h"

/* Where a job's files lie, below the folder that a worker gives it. */
#define SENT_JOB_FOLDER "job"
#define SENT_PROOFS_FOLDER "loki"
#define SENT_IGNORED_FOLDER "ignored"

#define MOST_BYTES_BACK ((off_t)512 << 20)
/* Of those, for logs and for the ignored files that an agent wrote. */
#define MOST_FILE_BYTES_BACK ((off_t)128 << 20)
#define MOST_FILES_BACK 32768
/* And for the agent's log as it is written. */
#define MOST_PROGRESS_BYTES ((off_t)16 << 20)

struct job_kind {
	const char *name;
	const char *program, *verb;
	const char *inside;  /* the member of its answer that is the receipt; NULL for the whole */
	const char *members; /* a word list of all that the receipt may have */
	bool edits;          /* it works in its task's workspace */
};

/* NULL if there is none of that name. */
const struct job_kind *job_kind_named(const char *name);

/* The request with no path of this machine's and no key.  `presets` is where ours are installed. */
json_t *exchange_request(const json_t *request, const char *presets);
/* Whether a file that comes back is one that the job may leave. */
bool exchange_takes_file(const json_t *request, const char *path);
/* Whether a ref of the task's that comes back is one that a job may set. */
bool exchange_takes_ref(const char *name);
/*
 * The receipt, with only what its kind may have.  Each file that it names has to lie in `theirs`,
 * the job's folder on the worker, and is named in `ours` instead.
 */
json_t *exchange_receipt(const struct job_kind *, const json_t *answer, const char *theirs,
    const char *ours, struct status *);

#endif
