/* A task's changed paths, sorted by what they mean for its evidence. */
#ifndef TC_CHANGE_H
#define TC_CHANGE_H

#include "base/json.h"

#define auto_change __attribute__((cleanup(change_release)))

/* Each but `record` and `texts` is an array of paths or of names, and a path may be in several. */
struct change {
	json_t *record;       /* the parent's commands record, or null */
	json_t *test_checks;  /* the names of the parent's checks that run tests */
	json_t *tests;        /* added or changed, not removed */
	json_t *for_old_code; /* what the new tests need of the task's tree */
	json_t *for_new_code; /* what the parent's tests need of its tree; empty if they are as they
				 were */
	json_t *gate_changed; /* scripts and settings that lost a line */
	json_t *shared;       /* code whose own tests changed with it */
	json_t *to_review;    /* what judges the work, and was there before */
	json_t *undeclared;   /* tests whose names are no longer in the changed files */
	json_t *revised;      /* of `for_new_code`, what did more than gain tests */
	json_t *texts;        /* by diff_texts() */
	bool has_code;        /* it changes something other than tests and documents */
	bool shared_lost;     /* one of the `shared` lost a line of its tests */
};

/* From `changedPaths`, `addedPaths`, `removedPaths`, `diff`, `gatePaths`, `check` and the record.
 */
bool change_read(struct change *, const json_t *request, struct status *);
void change_release(struct change *);
/* Whether the `diff` has to show this file.  Others are judged by their names. */
bool change_needs_text(const char *path);

#endif
