/*
 * What a worker keeps between jobs for each repository that it has served: the git objects, the
 * `copy` files, and workspaces in which setup has run.  A job holds a shared lock on each folder
 * that it uses.  Unlocked folders are removed, except for the few that were used most recently.
 * The caller owns each result.
 */
#ifndef TC_WORKER_STORE_H
#define TC_WORKER_STORE_H

#include "sys/git.h"

/* Initialise it to { 0 }. It owns its strings and its locks. */
struct store {
	char *root; /* holds everything that this user's jobs keep on the worker */
	char *home; /* the folder for this repository */
	char *git_dir;
	char *copies;  /* takes the checkout's place, and holds only `copy` files */
	char *scratch; /* takes the place of the run's folder, for this job only */
	bool has_copies;
	struct git git;
	int locks[3];
};

/* Creates and locks the folders for the job that `message` announces. */
bool store_open(struct store *, const json_t *message, const char *attempt, struct status *);
void store_release(struct store *);

/* Returns the commits that were sent most recently.  The store has every object they reach. */
json_t *store_commits(const struct store *, struct status *);
/* Adds the pack's objects, and the `copy` files that were received into the scratch folder. */
bool store_add(struct store *, const json_t *message, int pack, struct status *);
/* Deletes the refs that this attempt has set, and returns an object from their names to commits. */
json_t *store_take_refs(const struct store *, const char *attempt, struct status *);
/* Returns the site for a job on this worker: the settings that were sent, with local paths. */
json_t *store_site(const struct store *, const json_t *sent, const char *attempt);

#endif
