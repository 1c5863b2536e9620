/*
 * Collects what is reported about a task's change besides pass or fail: the agent's own
 * account, what the tests prove, and what a person should read.  The const members are
 * borrowed from the events, which have to outlive the struct.  remarks_release() frees the
 * other members.
 */
#ifndef TC_REMARKS_H
#define TC_REMARKS_H

#include "base/json.h"

/* These members are copied into the receipt and the result of a task that lands. */
#define PROOF_MEMBERS "proof provenBy attention"

struct remarks {
	const json_t *coded;   /* the receipt of the coder's last successful call */
	const json_t *partial; /* the receipt of that or a later call that claimed "partial" */
	json_t *account;       /* the coder's last account and any later agent's, or NULL */
	const json_t *subject;
	const json_t *ignored;
	const json_t *verdict; /* the passing review, if the last review passed */
	json_t *undone;        /* an array of the out-of-scope paths that were reverted */
	json_t *flaky;         /* an array of the ids of flaky tests */
};

void remarks_init(struct remarks *);
void remarks_release(struct remarks *);
/* Updates the remarks from the task's next event. */
void remarks_add(struct remarks *, const json_t *event);
/* Sets `claim`, `subject` and `account` in `to`, where the agent gave them. */
void remarks_put_words(const struct remarks *, json_t *to);
/*
 * Copies the PROOF_MEMBERS of `evidence`, which may be NULL, into `to`, and extends
 * `attention` with what these remarks hold.
 */
void remarks_put_proof(const struct remarks *, const json_t *evidence, json_t *to);

#endif
