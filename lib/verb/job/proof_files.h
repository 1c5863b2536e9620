/* The files that a proof leaves for tc-profile to judge, and the change that is judged. */
#ifndef TC_PROOF_FILES_H
#define TC_PROOF_FILES_H

#include "base/json.h"

/* These are in the job's folder.  CHECKS_FILE is written last, so it marks a complete proof. */
#define CHECKS_FILE "checks"
#define EARLIER_FILE "earlier" /* in a retry, names the folder of the previous proof */
#define SETUP_OPENED_FILE "setup-opened"
/* This is beside the proof's record, and lists every file that the checks opened. */
#define OPENED_FILE "opened"

/* The strings are borrowed from the request, and any of them may be NULL. */
struct change_span {
	const char *from, *to; /* the trees before and after the change */
	const char *head;      /* the latest commit that both trees are based on */
	const char *parent_proof;
};

/*
 * If the request has `ontoTree`, returns the change as it is stacked in the merge queue.  Otherwise
 * returns the task's change on its own base.
 */
struct change_span span_of_change(const json_t *request);

#endif
