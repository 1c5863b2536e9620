/*
 * What every job shares.  A job is an agent call, a proof, or work on a workspace or a tree.  It
 * takes one request, gives one receipt, and neither reads nor writes the journal.  The request is
 * an act of `tc-ledger schedule`, and its `site` says where and how the run's jobs are done.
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

/* Starts as { 0 }.  It borrows the request. */
struct job {
	const json_t *request, *site;
	const char *base, *tree; /* the task's; either may be NULL */
	char *folder;            /* for its logs */
	char *no_index;
	struct git store; /* for objects and refs alone */
};

bool job_init(struct job *, const json_t *request, struct status *);
void job_release(struct job *);
/* Fails unless the request has each member of a word list. */
bool job_needs(const struct job *, const char *members, struct status *);

/* Paths in the job's folder, the task's, and the folder of a proof's record; the caller frees them.
 */
char *job_file(const struct job *, const char *name);
char *job_task_file(const struct job *, const char *name);
char *job_proof_file(const struct job *, const char *proof_id, const char *name);

/* Those of the changes, and all `foreign` paths, that the task may not make; or NULL. */
json_t *job_escapes(
    const struct job *, const json_t *changes, const json_t *foreign, struct status *);
/* Returns a tree that is `tree` with the `paths` taken from `other`, which the caller frees. */
char *job_mixed_tree(
    const struct job *, const char *tree, const char *other, const json_t *paths, struct status *);

/* `pool` is agent, proof or review.  A workspace never moves from one to another. */
bool job_take_workspace(const struct job *, struct workspace *, const char *pool, struct status *);
/* The members of a request that boundary_open() reads.  Setup and the gate may read less than an
 * agent. */
json_t *job_confinement(const struct job *, bool hides);

/* The name of one of the task's refs, which the caller frees. */
char *job_ref(const struct job *, const char *name);
/*
 * Commits the tree on `parent`, and keeps that under a ref of its own for good, and under the
 * task's ref `name` if that is not NULL.  Returns the commit, which the caller frees.
 */
char *job_hold(
    const struct job *, const char *parent, const char *tree, const char *name, struct status *);

#endif
