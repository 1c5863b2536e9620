/*
 * Decides which proofs a run makes.  A tree that has a proof under the current gate and setup
 * is not proved again.  The functions add their acts to the round, and strings are borrowed.
 */
#ifndef TC_PROOFS_H
#define TC_PROOFS_H

#include "policy/run/round.h"

/* The name of the act that opens a session.  It is not a valid task id, so it cannot collide. */
#define OPENING_NAME "session:open"

/* The tree to prove for a task (`moved_tree`), and the tree that it is stacked on (`onto_tree`). */
struct placing {
	const char *onto_head; /* the last commit below it that is already on the branch */
	const char *onto_tree;
	const char *moved_tree;
	bool speculative; /* a red result would not show that this task is at fault */
};

/* Returns the id of the tree's proof under this session's gate, or NULL. */
const char *proofs_find(const struct round *, const char *tree);
/* Starts the proof of a commit, unless its tree is proved or being proved, or no slot is free. */
void proofs_start_baseline(struct round *, const char *commit, const char *tree);
/* Starts a task's `gate` step, or records in task->wait why it cannot start yet. */
void proofs_start_gate(
    struct round *, struct run_task *, const struct transition *, struct placing);

/* Opens a session by proving the branch's head, and sets up agents' workspaces meanwhile. */
void proofs_open_session(struct round *);
/* Sets up the workspaces for proofs while the first agents are working. */
void proofs_warm(struct round *);

#endif
