/* The tree that a reviewer is given: the task's, with all that its CLI obeys as the base has it. */
#ifndef TC_REVIEW_TREE_H
#define TC_REVIEW_TREE_H

#include "verb/job/job.h"

/* Returns the tree, which the caller frees; or NULL. */
char *tree_for_review(const struct job *, struct status *);

#endif
