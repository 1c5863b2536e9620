/*
 * Making a workspace ready: it holds a tree, the plan's `copy` and what setup made, and nothing
 * else.  What setup made for its last use stays only where setup saw nothing that differs.
 */
#ifndef TC_READY_H
#define TC_READY_H

#include "sys/child.h"
#include "verb/job/job.h"

enum purpose {
	FOR_AGENT,
	FOR_PROOF,
	FOR_REVIEW, /* the tree alone */
};

struct readying {
	enum purpose purpose;
	const char *commit, *tree;
	const json_t *confinement;
	bool cold;            /* nothing is reused, nor kept for the next use */
	bool setup_ran;       /* set here */
	json_t *failed_setup; /* set here, and the caller's: its result as a check */
};

/* A setup that fails is no failure of this function. */
bool workspace_make_ready(
    const struct job *, const struct workspace *, struct readying *, struct status *);
/* Runs a command of the plan's for what it leaves, and returns its result as a check. */
json_t *workspace_run(const struct job *, const struct workspace *, const json_t *confinement,
    const char *name, struct observer *, struct status *);
/* The set of paths that the setup whose work it holds opened, or NULL if that is not known. */
json_t *workspace_setup_opened(const struct workspace *);
/* Undoes what has been done to tracked files since the checkout. */
bool workspace_undo_edits(const struct workspace *, struct status *);
/* A set of stamps as a short list of paths, in which a folder that a tool fills ends in a slash. */
json_t *summary_of_stamps(const json_t *stamps);
/* The same for what a gate made, where only a folder with a tool's name stands for its files. */
json_t *summary_of_gate_stamps(const json_t *stamps);

#endif
