/*
 * Sorts a task's changed paths by what they mean for its evidence: which are tests, which
 * configure the gate, and which have to be swapped for the two runs of experiments.h.  A
 * change owns all of its members, and change_release() frees them.
 */
#ifndef TC_CHANGE_H
#define TC_CHANGE_H

#include "base/json.h"

#define auto_change __attribute__((cleanup(change_release)))

/* Except for `record` and `texts`, the JSON members are arrays.  A path may be in several. */
struct change {
	json_t *record;       /* the parent's commands record, or JSON null */
	json_t *test_checks;  /* the names of the parent's checks that run tests */
	json_t *tests;        /* the test files that were added or changed */
	json_t *for_old_code; /* the task's files that run its new tests on the old code */
	json_t *for_new_code; /* the files to revert to run the old tests; may be empty */
	json_t *gate_changed; /* the gate's scripts and settings that lost a line */
	json_t *shared;       /* source files whose embedded tests changed */
	json_t *to_review;    /* changed files that judge the work, and so need a review */
	json_t *undeclared;   /* the names of tests that the changed files no longer declare */
	json_t *revised;      /* the files of `for_new_code` that did more than gain tests */
	json_t *texts;        /* the result of diff_texts() */
	bool has_code;        /* something other than tests and documents changed */
	bool shared_lost;     /* a `shared` file lost a line of its tests */
};

/*
 * Reads the request's `changedPaths`, `addedPaths`, `removedPaths`, `diff`, `gatePaths` and
 * `check`, and the parent's commands record.  Release the change even if this fails.
 */
bool change_read(struct change *, const json_t *request, struct status *);
void change_release(struct change *);
/* Whether `diff` has to include this file.  Other files are judged by their names alone. */
bool change_needs_text(const char *path);

#endif
