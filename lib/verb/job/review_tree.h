/*
 * The tree that a reviewer is given.  It is the task's tree, except that the instruction files
 * which an agent's CLI obeys, and whatever they link to, come from the task's base.  A task
 * therefore cannot change the instructions of its own reviewer.
 */
#ifndef TC_REVIEW_TREE_H
#define TC_REVIEW_TREE_H

#include "verb/job/job.h"

/* Returns the tree's id, which the caller frees, or NULL on failure. */
char *tree_for_review(const struct job *, struct status *);

#endif
