/*
 * Code that all jobs share.  A job is an agent call, a proof, or work on a workspace or a tree.  It
 * takes one request, gives one receipt, and neither reads nor writes the journal.  The request is
 * an act of `tc-ledger schedule`, and its `site` says where and how the run's jobs are done.  The
 * caller owns every string and JSON value that is returned here.
 */
#ifndef TC_JOB_H
#define TC_JOB_H

#include "base/field.h"
#include "sys/workspace/pool.h"
#include "verb/job/site.h"

/* The rows that every job has in its field table. */
/* clang-format off */
#define JOB_FIELDS \
	{ "site", FIELD_OBJECT, true, .members = site_fields }, \
	{ "folder", FIELD_STRING, true }, \
	{ "taskId", FIELD_STRING }, \
	{ "baseHead", FIELD_STRING }, \
	{ "taskHead", FIELD_STRING }
/* clang-format on */
#define auto_job __attribute__((cleanup(job_release)))

/* Initialise it to { 0 }. It borrows the request, which has to outlive it. */
struct job {
	const json_t *request, *site;
	const char *base, *tree; /* the task's base commit and tree; either may be NULL */
	char *folder;            /* where the job's logs go */
	char *no_index;
	struct git store; /* the user's repository, used only for objects and refs */
};

bool job_init(struct job *, const json_t *request, struct status *);
void job_release(struct job *);
/* Fails unless the request has every member that the word list names. */
bool job_needs(const struct job *, const char *members, struct status *);

/* These give the path of a file in the job's folder, the task's folder, or a proof's record. */
char *job_file(const struct job *, const char *name);
char *job_task_file(const struct job *, const char *name);
char *job_proof_file(const struct job *, const char *proof_id, const char *name);

/*
 * Returns the changed paths that lie outside the task's scope, together with all the `foreign`
 * paths.  Returns NULL on failure, or if `changes` is NULL.
 */
json_t *job_escapes(
    const struct job *, const json_t *changes, const json_t *foreign, struct status *);
/* Returns a tree that is `tree` with the given paths taken from the tree `other`. */
char *job_mixed_tree(
    const struct job *, const char *tree, const char *other, const json_t *paths, struct status *);

/*
 * Takes a free workspace from the pool "agent", "proof" or "review".  A workspace never changes
 * pools, so a proof never runs where an agent has written.
 */
bool job_take_workspace(const struct job *, struct workspace *, const char *pool, struct status *);
/*
 * Returns the sandbox's settings, as the members that boundary_open() reads.  With `hides`, which
 * is for setup and the gate, the site's `hide` paths cannot be read.  Without it they are
 * read-only.
 */
json_t *job_confinement(const struct job *, bool hides);

/* Returns the ref refs/tc/RUN/TASK/name. */
char *job_ref(const struct job *, const char *name);
/*
 * Commits the tree on `parent`, and returns the commit.  The task's ref held-TREE keeps the commit
 * from git's garbage collection.  If `name` is not NULL, the task's ref of that name is set too.
 */
char *job_hold(
    const struct job *, const char *parent, const char *tree, const char *name, struct status *);

#endif
