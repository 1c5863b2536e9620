/*
 * What is said of a task's change beside its verdict: the coder's account of it, what its green
 * proves, and what in it a person should read.  Receipts are lent.
 */
#ifndef TC_REMARKS_H
#define TC_REMARKS_H

#include "base/json.h"

/* What a landed task's receipt and result have of this. */
#define PROOF_MEMBERS "proof provenBy attention"

struct remarks {
	const json_t *coded;   /* the receipt of the coder's last call that ran its course */
	const json_t *partial; /* that of a call since then whose agent did only a part */
	json_t *account;       /* the coder's last, and those of any who came after it; or NULL */
	const json_t *subject;
	const json_t *ignored;
	const json_t *verdict; /* the PASS that holds */
	json_t *undone;        /* paths, as an array */
	json_t *flaky;         /* ids, as an array */
};

void remarks_init(struct remarks *);
void remarks_release(struct remarks *);
/* Takes in one of the task's events. */
void remarks_add(struct remarks *, const json_t *event);
/* Gives `to` the coder's claim, subject and account. */
void remarks_put_words(const struct remarks *, json_t *to);
/* Gives `to` the PROOF_MEMBERS of `evidence`, which may be NULL, with the attention seen here. */
void remarks_put_proof(const struct remarks *, const json_t *evidence, json_t *to);

#endif
