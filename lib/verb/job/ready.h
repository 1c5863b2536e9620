/*
 * Making a workspace ready for a job.  A ready workspace holds a tree, the files of the plan's
 * `copy`, and the output of setup, and nothing else.  The output of an earlier setup is reused only
 * if no path that setup looked at has changed.  The caller owns every result.
 */
#ifndef TC_READY_H
#define TC_READY_H

#include "sys/child.h"
#include "verb/job/job.h"

enum purpose {
	FOR_AGENT,
	FOR_PROOF,
	FOR_REVIEW, /* gets only the tree, with no copies and no setup */
};

struct readying {
	enum purpose purpose;
	const char *commit, *tree;
	const json_t *confinement;
	bool cold;            /* neither reuse an earlier setup nor offer this one for reuse */
	bool setup_ran;       /* an output */
	json_t *failed_setup; /* an output that the caller owns: a failed setup's result */
};

/* If setup fails, this still succeeds, and sets `failed_setup`. */
bool workspace_make_ready(
    const struct job *, const struct workspace *, struct readying *, struct status *);
/*
 * Runs the site's command `name`, which is "setup" or "repair", and keeps every file that the
 * command writes.  The result has the form of a check's result.
 */
json_t *workspace_run(const struct job *, const struct workspace *, const json_t *confinement,
    const char *name, struct observer *, struct status *);
/* Returns the set of paths that the workspace's last setup opened, or NULL if that is unknown. */
json_t *workspace_setup_opened(const struct workspace *);
/* Undoes every change to tracked files since the tree was checked out. */
bool workspace_undo_edits(const struct workspace *, struct status *);
/*
 * Shortens a set of stamps to a list of paths.  A folder that a tool filled is listed once, with a
 * trailing slash, in place of its files.
 */
json_t *summary_of_stamps(const json_t *stamps);
/* Does the same for what a gate created, but shortens only folders with a known tool's name. */
json_t *summary_of_gate_stamps(const json_t *stamps);

#endif
