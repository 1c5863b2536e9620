/* Which proofs a run makes.  One that is known is not made again. */
#ifndef TC_PROOFS_H
#define TC_PROOFS_H

#include "policy/run/round.h"

/* What the act that opens a session is called.  No task can have this id. */
#define OPENING_NAME "session:open"

/* A task's tree, and what it lies on. */
struct placing {
	const char *onto_head; /* the last commit below it that is on the branch */
	const char *onto_tree;
	const char *moved_tree;
	bool speculative; /* a red will not show that the task is at fault */
};

/* The id of the tree's proof in this session, or NULL. */
const char *proofs_find(const struct round *, const char *tree);
/* Proves a commit that no task of this gate has proved, unless that is under way or has to wait. */
void proofs_start_baseline(struct round *, const char *commit, const char *tree);
/* Starts a task's `gate` step, or notes what it waits for. */
void proofs_start_gate(
    struct round *, struct run_task *, const struct transition *, struct placing);

/* A session opens with the gate on the branch's head, while workspaces are set up beside it. */
void proofs_open_session(struct round *);
/* The proofs' own workspaces are set up while the first agents work. */
void proofs_warm(struct round *);

#endif
