#include "policy/task/ending.h"

#include "base/text.h"

static void
end_call(struct story *story, const json_t *receipt)
{
	struct spending *spent = &story->spent;
	bool cut_off = get_flag(receipt, "cutOff"),
	     parked = member_is(receipt, "parkAction", "park");

	spent->calls += !parked && !(cut_off && story->interrupted);
	spent->cut_offs = cut_off ? spent->cut_offs + !story->interrupted : 0;
	if (spent->has_failed)
		spent->seconds += get_number(receipt, "seconds", 0);
	story->was_broken_off = cut_off || parked;
	if (!story->was_broken_off && !member_is(receipt, "parkAction", "refuse"))
		spent->attempt_head = NULL;
	spent->cost += get_number(receipt, "costUsd", 0);
	story->corrupt = get_flag(receipt, "treeCorrupt");
	if (get(receipt, "outOfScope")) {
		story->has_foreign = true;
		story->proof = (struct proof){ 0 };
	}
	if (seat_of(receipt) == SEAT_REVIEWER || !call_had_its_try(receipt) ||
	    get_flag(receipt, "unresolved"))
		return;
	story->last_work = story->work;
	story->work = WORK_NONE;
	spent->open_rung = get_string(receipt, "rung");
	spent->fixer = get(receipt, "binding");
}

static void
end_appoint(struct story *story, const json_t *receipt)
{
	struct spending *spent = &story->spent;

	story->reviewer = get(receipt, "binding") ? receipt : NULL;
	if (story->reviewer || !json_array_size(spent->unhealthy))
		return;
	/* Every reviewer was down: wait, and go round them again. */
	json_array_clear(spent->unhealthy);
	spent->backoff = story_limit(story, "backoffSeconds") * ++spent->review_rounds;
	spent->receipt = NULL;
}

static void
end_scope(struct story *story, const json_t *receipt)
{
	story->has_foreign = false;
	if ((story->proof.scoped = member_is(receipt, "outcome", "passed")))
		return;
	story->spent.escapes++;
	/* The seat that escaped tries again.  A repair command would only do the same. */
	if (!equal(story->spent.open_rung, "dependency-repair")) {
		story->work = story->last_work ? story->last_work : WORK_CODE;
		story->spent.open_rung = NULL;
	}
}

static void
end_gate(struct story *story, const json_t *receipt)
{
	if ((story->proof.gated = member_is(receipt, "outcome", "passed")))
		return;
	story->red_gate = receipt;
	story->work = WORK_FIX;
	story_learn(story, receipt);
}

static void
end_repair(struct story *story, const json_t *receipt)
{
	story->spent.open_rung = get_string(receipt, "rung");
	story->spent.fixer = NULL;
	story->work = WORK_NONE;
	story->was_repaired = true;
}

static void
end_checkpoint(struct story *story, const json_t *receipt)
{
	if (member_is(receipt, "outcome", "passed")) {
		story->proof.candidate = receipt;
	} else {
		story->proof.clash = receipt;
		story_learn(story, receipt);
	}
}

static void
end_move(struct story *story, const json_t *receipt)
{
	(void)receipt;
	story->proof = (struct proof){ 0 };
	story->work = WORK_RESOLVE;
	story->was_moved = story->spent.resolver_tried = true;
}

static void
end_commit(struct story *story, const json_t *receipt)
{
	story->commit = get(receipt, "commit") ? receipt : NULL;
	if (!story->commit)
		story->proof.candidate = NULL;
}

/* A person's own fix is judged as it is, and not handed to an agent first. */
static void
end_edit(struct story *story, const json_t *receipt)
{
	(void)receipt;
	if (story->just_released)
		story->work = story->last_work = WORK_NONE;
}

static void
end_pause(struct story *story, const json_t *receipt)
{
	if (member_is(receipt, "step", "backoff"))
		story->spent.backoff = 0;
	else if (member_is(receipt, "step", "rollback"))
		story->corrupt = false;
	else
		story->blocked = true;
}

static const struct {
	const char *steps;
	void (*fold)(struct story *, const json_t *receipt);
} endings[] = {
	{ CALL_STEPS, end_call },
	{ "appoint", end_appoint },
	{ "scope", end_scope },
	{ "gate", end_gate },
	{ "repair", end_repair },
	{ "checkpoint", end_checkpoint },
	{ "move", end_move },
	{ "commit", end_commit },
	{ "edit", end_edit },
	{ "backoff rollback block", end_pause },
};

void
ending_fold(struct story *story, const json_t *receipt)
{
	for (size_t i = 0; i < COUNT(endings); i++)
		if (among(get_string(receipt, "step"), endings[i].steps))
			endings[i].fold(story, receipt);
}
