/*
 * What a worker keeps between jobs, for each repository that it has served: its objects, its
 * `copy` files and warm workspaces.  A folder is in use while some job holds a lock on it.  Of
 * those that are not, only the few that were used last are kept.
 */
#ifndef TC_WORKER_STORE_H
#define TC_WORKER_STORE_H

#include "sys/git.h"

/* Starts as { 0 }. */
struct store {
	char *root; /* of all that this user's jobs keep here */
	char *home; /* the repository's */
	char *git_dir;
	char *copies;  /* stands for the checkout, and holds nothing but `copy` files */
	char *scratch; /* stands for the run's folder, for this job alone */
	bool has_copies;
	struct git git;
	int locks[3];
};

/* For a job's first message. */
bool store_open(struct store *, const json_t *message, const char *attempt, struct status *);
void store_release(struct store *);

/* The commits that were sent last.  It has all that each of them holds. */
json_t *store_commits(const struct store *, struct status *);
/* Takes a pack, and the `copy` files that came into the scratch folder. */
bool store_add(struct store *, const json_t *message, int pack, struct status *);
/* The refs that this attempt's job has set, as an object from name to commit.  They are removed. */
json_t *store_take_refs(const struct store *, const char *attempt, struct status *);
/* The site of a job here, from the part of it that was sent. */
json_t *store_site(const struct store *, const json_t *sent, const char *attempt);

#endif
