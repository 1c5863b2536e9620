/* What a proof leaves for those who judge it, and which change they judge. */
#ifndef TC_PROOF_FILES_H
#define TC_PROOF_FILES_H

#include "base/json.h"

/* In the job's folder.  The results are written last, so a proof that has them is whole. */
#define CHECKS_FILE "checks"
#define EARLIER_FILE "earlier" /* of a retry: the folder of the proof before it */
#define SETUP_OPENED_FILE "setup-opened"
/* Beside the proof's record: all that its checks opened. */
#define OPENED_FILE "opened"

/* Everything is lent from the request, and may be NULL. */
struct change_span {
	const char *from, *to; /* trees */
	const char *head;      /* the last commit below them */
	const char *parent_proof;
};

/* That of a gate's place in the queue, else of the task on its own base. */
struct change_span span_of_change(const json_t *request);

#endif
