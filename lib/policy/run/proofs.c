#include "policy/run/proofs.h"

#include <sys/param.h>

#include "base/containers.h"
#include "policy/run/workers.h"

const char *
proofs_find(const struct round *round, const char *tree)
{
	return run_baseline(round->run, get_string(round->run->facts.session, "proofHash"), tree);
}

/* Each proof gets its own folder and id, because a replay reads the logs of earlier proofs. */
static json_t *
start_run_proof(
    struct round *round, const char *name, const char *step, const char *commit, const char *tree)
{
	auto_free char *serial = xformat(
	    "%lld.%zu", get_integer(round->request, "upTo", 0), json_array_size(round->acts));
	auto_free char *id = xformat("_%s", serial);
	auto_free char *folder = round->run->has_tried_baseline
	    ? xformat("checkpoint/baseline.%s", serial)
	    : xstrdup("checkpoint/baseline");
	json_t *act = round_start_chore(round, name, step, folder);
	json_t *receipt = json_pack("{ss ss ss ss ss}", "type", "step.ended", "runId",
	    round->run->id, "phase", "gate", "step", step, "baseHead", commit);

	put_string(act, "ontoHead", commit);
	put_string(act, "movedTree", tree);
	put_string(act, "proofId", id);
	put_string(act, "proofFolder", folder);
	json_object_update(act, round->run->facts.flakes);
	copy_members(receipt, act, "movedTree");
	put_new(act, "receipt", receipt);
	return act;
}

void
proofs_start_baseline(struct round *round, const char *commit, const char *tree)
{
	auto_free char *name = xformat("baseline:%s", tree);
	json_t *act;

	if (proofs_find(round, tree) || get(round->running, name) ||
	    round->free_slots[SLOT_PROOF] <= 0 || !workers_have_room(round))
		return;
	round->free_slots[SLOT_PROOF]--;
	act = start_run_proof(round, name, "rebaseline", commit, tree);
	copy_members(get(act, "receipt"), act, "proofId");
	copy_members(get(act, "receipt"), round->run->facts.session, "proofHash");
	round_add_intent(act);
	workers_place(round, act, true);
}

static json_t *
describe(const struct round *round, struct placing placing, const char *parent_proof)
{
	json_t *place = json_pack("{ss ss ss ss*}", "ontoHead", placing.onto_head, "ontoTree",
	    placing.onto_tree, "movedTree", placing.moved_tree, "parentProof", parent_proof);

	copy_members(place, round->run->facts.session, "proofHash");
	if (placing.speculative)
		put_flag(place, "speculative", true);
	return place;
}

/*
 * A speculative proof may start before its parent's proof is known.  It then ends with no
 * outcome, and the step is taken again later, only to compare the two proofs.
 */
void
proofs_start_gate(struct round *round, struct run_task *task, const struct transition *row,
    struct placing placing)
{
	const char *parent_proof = proofs_find(round, placing.onto_tree);
	const json_t *known = get(task->outlook.proofs, placing.moved_tree);
	json_auto_t *place = describe(round, placing, parent_proof);
	auto_free char *id = xformat("%s.%d", task->id, task->outlook.serial + 1);
	auto_free char *folder = xformat("tasks/%s/%d", task->id, task->outlook.serial + 1);

	if (get_flag(known, "again")) {
		put(place, "earlierFolder", get(known, "proofFolder"));
		known = NULL;
	}
	if (!parent_proof && (known || !placing.speculative)) {
		task->wait = (struct wait){ "baseline" };
		return;
	}
	if (!known && !round_take_slot(round, task, STEP_GATE))
		return;
	put_string(place, "proofId", id);
	put_string(place, "proofFolder", folder);
	copy_members(place, known, "proofId proofFolder");
	if (known)
		put_flag(place, "known", true);
	round_start_step(round, task, row, place);
}

/* Returns the largest number of tasks in one wave that have not begun. */
static long long
widest_wave(const struct run *run)
{
	const struct run_task *previous = run->tasks;
	long long widest = 0, width = 0;

	each_run_task (task, run) {
		width =
		    (same_member(task->entry, previous->entry, "wave") ? width : 0) + !task->begun;
		widest = MAX(width, widest);
		previous = task;
	}
	return widest;
}

static void
warm(struct round *round, const char *pool, long long first, long long last)
{
	for (long long number = first; number <= last; number++) {
		auto_free char *name = xformat("warm:%s:%lld", pool, number);
		auto_free char *folder = xformat("checkpoint/warm-%s-%lld", pool, number);
		json_t *act = round_start_chore(round, name, "warm", folder);

		put_string(act, "pool", pool);
		put_number(act, "number", (double)number);
		put(act, "baseHead", get(round->run->head, "branchHead"));
		put(act, "taskHead", get(round->run->head, "branchTree"));
	}
}

void
proofs_open_session(struct round *round)
{
	struct run *run = round->run;
	const json_t *opening = run->opening;
	const char *tree = get_string(opening, "branchTree");
	bool known = run_baseline(run, get_string(opening, "proofHash"), tree);
	bool warms = !known && get_flag(opening, "hasSetup") &&
	    !json_array_size(get(round->request, "workerSlots"));
	long long width = warms ? widest_wave(run) : 0;
	json_t *act;

	replace_reference(&run->head, run->opening);
	act = start_run_proof(
	    round, OPENING_NAME, "baseline", get_string(opening, "branchHead"), tree);
	put_flag(act, "known", known);
	workers_place(round, act, true);
	warm(round, "agent", 1, MIN(width, round->free_slots[SLOT_AGENT]));
	run->proofs_to_warm = MIN(width, round->free_slots[SLOT_PROOF]);
}

/* The numbers start at 2, because the baseline has set up the first workspace. */
void
proofs_warm(struct round *round)
{
	long long last = MIN(round->run->proofs_to_warm, round->free_slots[SLOT_PROOF]);

	warm(round, "proof", 2, last);
	round->free_slots[SLOT_PROOF] -= last > 1 ? last - 1 : 0;
	round->run->proofs_to_warm = 0;
}
