/* Agents and the gate, by dice.  A receipt holds what scripts/run/ puts in it. */
#include <string.h>

#include "base/text.h"
#include "night.h"

static void
fail(json_t *receipt, const char *failure_class)
{
	put_string(receipt, "outcome", "failed");
	put_string(receipt, "failureClass", failure_class);
}

static void
fail_call(const json_t *act, json_t *receipt)
{
	static const char *const classes[] = { "rate_limited", "rate_limited", "rate_limited",
		"provider_unavailable", "transient", "transient", "auth" };
	const char *failure_class = classes[roll(COUNT(classes))];

	fail(receipt, failure_class);
	put_string(receipt, "action", equal(failure_class, "auth") ? "stop" : "retry");
	put_number(receipt, "waitSeconds", roll(2));
	if (!equal(failure_class, "rate_limited"))
		return;
	put_string(receipt, "parkAction", get_integer(act, "parkCount", 0) < 8 ? "park" : "refuse");
	put_number(receipt, "resetAt", 2e9);
}

static int *
outage_of(struct night *night, const json_t *receipt)
{
	return &night->outages[member_is(get(receipt, "binding"), "provider", "q")];
}

static void
probe(struct night *night, json_t *receipt)
{
	int *outage = outage_of(night, receipt);

	if (!*outage)
		return;
	--*outage;
	fail(receipt, roll(8) ? "none" : "auth");
}

static void
call(struct night *night, struct task *task, const json_t *act, json_t *receipt)
{
	static const char *const claims[] = { "question", "declined", "already-done" };

	if (night->probes && unlucky(night) && !roll(6))
		*outage_of(night, receipt) = 1 + roll(5);
	put_number(receipt, "costUsd", 1);
	if (member_is(act, "step", "collect") && roll(2)) {
		put_flag(receipt, "cutOff", true);
		put_string(receipt, "outcome", "failed");
	} else if (*outage_of(night, receipt)) {
		fail(receipt, "crash");
	} else if (unlucky(night) && roll(2)) {
		fail_call(act, receipt);
	} else if (member_is(receipt, "seat", "reviewer")) {
		bool passes = !unlucky(night) || roll(2);

		put_string(receipt, "verdict", passes ? "PASS" : "FAIL");
		put_string(receipt, "outcome", passes ? "passed" : "failed");
	} else if (unlucky(night) && !roll(6)) {
		put_string(
		    receipt, "claim", claims[roll(member_is(receipt, "seat", "coder") ? 3 : 2)]);
	} else if (member_is(receipt, "seat", "coder") || roll(3)) {
		put_string(receipt, "taskHead",
		    with_new_change(night, task->tree, task->number, false).name);
	} else if (task->tree.name[task->number] == '0' + CONFLICT_MARKERS &&
	    member_is(receipt, "step", "resolve")) {
		put_flag(receipt, "unresolved", true);
	}
}

static void
scope(struct night *night, struct task *task, json_t *receipt)
{
	put_flag(receipt, "reviewRequired", roll(2));
	put_flag(receipt, "needsEvidence", !roll(3));
	if (!unlucky(night) || roll(4))
		return;
	fail(receipt, "scope");
	put_new(receipt, "outOfScope", json_pack("[s]", "stray"));
	put_string(
	    receipt, "taskHead", with_new_change(night, task->tree, task->number, false).name);
}

static void
stack(struct night *night, const struct task *task, const json_t *act, json_t *receipt)
{
	struct tree tree = tree_named(get_string(act, "ontoTree"));

	if (!merge(night, task, &tree))
		fail(receipt, "conflict");
	put_string(receipt, "movedTree", tree.name);
}

static struct tree
tree_of_proof(const struct night *night, const char *id)
{
	require(night, get(night->proved, id), "a verdict rests on proofs that were made");
	return tree_named(strchr(get_string(night->proved, id), ' ') + 1);
}

/* The verdict comes from the two proofs that the act names, whichever trees they were of. */
static void
gate(struct night *night, const json_t *act, json_t *receipt)
{
	const char *parent = get_string(act, "parentProof");
	struct tree proved = get_flag(act, "known")
	    ? tree_of_proof(night, get_string(act, "proofId"))
	    : tree_named(get_string(act, "movedTree"));

	if (!parent) {
		json_object_del(receipt, "outcome");
	} else if (!get(act, "earlierFolder") && unlucky(night) && !roll(3)) {
		json_object_del(receipt, "outcome");
		put_flag(receipt, "again", true);
	} else if (is_worse(night, proved, tree_of_proof(night, parent))) {
		fail(receipt, "gate");
		put_string(receipt, "failureFingerprint", "red");
	}
}

static void
commit(struct night *night, const struct task *task, const json_t *act, json_t *receipt)
{
	int candidate = commit_named(get_string(act, "candidate"));

	if (night->head == commit_named(get_string(act, "ontoHead"))) {
		books_check_landing(night, task, &night->commits[candidate]);
		move_branch(night, candidate);
		put_commit(receipt, "commit", candidate);
	} else {
		put_string(receipt, "outcome", "failed");
	}
	put_branch(night, receipt);
}

static void
take_base(const struct night *night, json_t *receipt, int base, const char *tree)
{
	put_commit(receipt, "baseHead", base);
	put_string(receipt, "baseTree", night->commits[base].tree.name);
	put_string(receipt, "taskHead", tree);
}

static json_t *
binding(const struct night *night, const char *provider)
{
	return json_pack("{ss ss ss sb}", "wrapper", "w", "model", provider, "provider", provider,
	    "probe", night->probes);
}

json_t *
roster(const struct night *night)
{
	json_auto_t *p = binding(night, "p"), *q = binding(night, "q");

	return json_pack("{s{s[OO] s[O] s[O] s[] s[O]}}", "implementation", "coder", p, q,
	    "reviewer", q, "fixer", p, "strongerFixer", "resolver", q);
}

/* The step's own receipt is journalled here, and the one that opens the session takes its place. */
static void
open_session(struct night *night, json_t *act, json_t *receipt)
{
	put_string(receipt, "proofHash", night->gate);
	copy_members(receipt, act, "proofId");
	if (!get_flag(act, "known"))
		journal(night, receipt);
	put_new(act, "receipt",
	    json_pack("{ss ss ss ss sO sO so}", "type", "run.started", "runId", "r", "setup",
		"make deps", "proofHash", night->gate, "branchHead", get(act, "ontoHead"),
		"branchTree", get(act, "movedTree"), "seats", roster(night)));
}

static void
work_for_task(struct night *night, struct task *task, json_t *act, json_t *receipt)
{
	const char *step = get_string(act, "step");

	if (among(step, "code review fix resolve collect")) {
		call(night, task, act, receipt);
	} else if (equal(step, "prepare")) {
		take_base(night, receipt, night->head, night->commits[night->head].tree.name);
		put_branch(night, receipt);
	} else if (equal(step, "move")) {
		take_base(night, receipt, commit_named(get_string(act, "ontoHead")),
		    get_string(act, "movedTree"));
	} else if (equal(step, "appoint") && json_array_size(get(act, "unhealthyBindings")) < 2) {
		put_new(receipt, "binding",
		    binding(night, json_array_size(get(act, "unhealthyBindings")) ? "p" : "q"));
		put_flag(receipt, "independent", roll(2));
	} else if (equal(step, "scope")) {
		scope(night, task, receipt);
	} else if (equal(step, "stack")) {
		stack(night, task, act, receipt);
	} else if (equal(step, "gate")) {
		gate(night, act, receipt);
	} else if (equal(step, "checkpoint")) {
		put_commit(receipt, "candidate",
		    make_commit(night, tree_named(get_string(act, "movedTree")),
			commit_named(get_string(act, "ontoHead")), task->number));
	} else if (equal(step, "commit")) {
		commit(night, task, act, receipt);
	} else if (equal(step, "park")) {
		json_auto_t *woken = json_copy(receipt);

		put_string(woken, "type", "park.woken");
		journal(night, woken);
	}
}

void
work(struct night *night, json_t *act)
{
	struct task *task = task_named(night, get_string(act, "name"));
	json_t *receipt = get(act, "receipt");

	if (member_is(act, "step", "look") && task->edited.name[0])
		put_string(act, "found", task->edited.name);
	if (!receipt)
		return;
	if (!member_is(act, "step", "quarantine"))
		put_string(receipt, "outcome", "passed");
	if (get(act, "taskId"))
		work_for_task(night, task, act, receipt);
	else if (member_is(act, "step", "baseline"))
		open_session(night, act, receipt);
	else if (member_is(act, "step", "probe"))
		probe(night, receipt);
}
