/*
 * Limits what is sent to a worker and what is accepted from it.  A worker is trusted to run a
 * job honestly, just as this machine is.  It is not trusted with keys, and it cannot choose
 * where its results are stored or what the run does next.  Arguments are borrowed and results
 * are owned.
 */
#ifndef TC_EXCHANGE_H
#define TC_EXCHANGE_H

#include "base/json.h"

/* A job's files are in these folders, below the folder that the worker creates for the job. */
#define SENT_JOB_FOLDER "job"
#define SENT_PROOFS_FOLDER "loki"
#define SENT_IGNORED_FOLDER "ignored"

#define MOST_BYTES_BACK ((off_t)512 << 20)
/* Of MOST_BYTES_BACK, this much may be logs and the ignored files that an agent wrote. */
#define MOST_FILE_BYTES_BACK ((off_t)128 << 20)
#define MOST_FILES_BACK 32768
/* This limits the agent's log while it is streamed back during the job. */
#define MOST_PROGRESS_BYTES ((off_t)16 << 20)

struct job_kind {
	const char *name;
	const char *program, *verb;
	const char *inside;  /* the answer's member that is the receipt, or NULL for all of it */
	const char *members; /* a word list of the members that the receipt may have */
	bool edits;          /* the job changes its task's workspace */
};

/* Returns NULL if no kind has that name. */
const struct job_kind *job_kind_named(const char *name);

/*
 * Returns the request to send, without keys or this machine's paths.  `presets` is the folder
 * in which the shipped presets are installed here.
 */
json_t *exchange_request(const json_t *request, const char *presets);
/* Whether a file that a worker returns is one that this job may create. */
bool exchange_takes_file(const json_t *request, const char *path);
/* Whether a task ref that a worker returns is one that a job may set. */
bool exchange_takes_ref(const char *name);
/*
 * Returns the receipt with only the members that its kind allows.  Each file that it names
 * has to be in `theirs`, the job's folder on the worker, and the path is rewritten to be in
 * `ours`.
 */
json_t *exchange_receipt(const struct job_kind *, const json_t *answer, const char *theirs,
    const char *ours, struct status *);

#endif
