#include "policy/task/situation.h"

#include "base/instant.h"
#include "base/text.h"
#include "policy/journal/tally.h"
#include "policy/review/required.h"
#include "policy/task/ladder.h"
#include "policy/task/request.h"

static json_t *
receipt_for(const struct task_state *state, const char *step, const char *phase)
{
	json_t *event = task_event(state, "step.ended", phase);

	put_string(event, "step", step);
	put_string(event, "outcome", "passed");
	return event;
}

/* Writes the missing receipt if the run died between moving the branch and journalling that. */
static void
adopt_commit(struct task_state *state)
{
	json_t *event;

	if (state->commit || !get(state->task, "landedCommit"))
		return;
	event = receipt_for(state, "commit", "checkpoint");
	put(event, "commit", get(state->task, "landedCommit"));
	describe_landing(state, event);
	put_string(event, "taskHash", state->task_hash);
	task_add_new(state, event);
}

static bool
was_edited(const struct task_state *state)
{
	const char *found = get_string(state->task, "workspaceTree");
	bool at_rest =
	    !state->intent || among(get_string(state->intent, "step"), "park queue backoff");

	return found && state->tree && !equal(found, state->tree) && at_rest && !state->corrupt &&
	    !state->commit;
}

static void
release_if_changed(struct task_state *state)
{
	const char *hash = get_string(state->task, "taskHash");
	bool reworded = hash && state->task_hash && !equal(hash, state->task_hash);
	json_t *event;

	if (!state->quarantine || !(reworded || was_edited(state)))
		return;
	event = task_event(state, "task.released", "admit");
	put_string(event, "reason", reworded ? "plan_changed" : "workspace_changed");
	task_add_new(state, event);
}

static void
adopt_edit(struct task_state *state)
{
	json_t *event;

	if (!was_edited(state))
		return;
	event = receipt_for(state, "edit", "admit");
	put(event, "taskHead", get(state->task, "workspaceTree"));
	copy_members(event, state->task, "taskHash");
	task_add_new(state, event);
}

static bool
has_empty_chain(const struct task_state *state, enum seat seat)
{
	return task_chain(state, seat) && !json_array_size(task_chain(state, seat));
}

static enum seat
seat_for_rung(const struct task_state *state, const char *rung)
{
	if (equal(rung, "fixer"))
		return SEAT_FIXER;
	if (!equal(rung, "stronger-fixer"))
		return SEAT_NONE;
	return json_array_size(task_chain(state, SEAT_STRONGER_FIXER)) ? SEAT_STRONGER_FIXER
								       : SEAT_RESOLVER;
}

static bool
has_something_to_run(const struct task_state *state, const char *rung)
{
	if (seat_for_rung(state, rung))
		return !has_empty_chain(state, seat_for_rung(state, rung));
	return *get_string_or(state->task, "repair", "") ||
	    *get_string_or(state->session, "setup", "");
}

static const char *
next_rung(struct task_state *state)
{
	const char *rung;

	while (
	    (rung = ladder_next(state->rungs, state->base)) && !has_something_to_run(state, rung)) {
		json_t *event = task_event(state, "fix.rung", "fix");

		put_string(event, "rung", rung);
		put_string(event, "outcome", "skipped");
		put_string(event, "reason", "nothing_to_run");
		copy_members(event, state->red_gate, "failureClass failureFingerprint");
		task_add_new(state, event);
	}
	return rung;
}

static enum seat
seat_wanted(const struct situation *now)
{
	const struct task_state *state = &now->state;

	switch (now->work) {
	case WORK_CODE:
		return SEAT_CODER;
	case WORK_FIX:
		return seat_for_rung(state, now->rung);
	case WORK_RESOLVE:
		return SEAT_RESOLVER;
	default:
		return state->shown.scoped && !state->shown.review && !state->spent.open_rung &&
			(state->shown.evidence || !state->shown.needs_evidence)
		    ? SEAT_REVIEWER
		    : SEAT_NONE;
	}
}

static const json_t *
binding_at(struct task_state *state, enum seat seat, int *place)
{
	const json_t *chain = task_chain(state, seat);
	int *hop = &state->spent.seats[seat].hop;

	if (seat == SEAT_REVIEWER)
		return get(state->reviewer, "binding");
	/* The preset may have been edited, and may no longer have the fallback that was in use. */
	if (chain && (size_t)*hop >= json_array_size(chain))
		*hop = 0;
	for (*place = *hop; (size_t)*place < json_array_size(chain); ++*place)
		if (!providers_outage(
			&state->run->providers, json_array_get(chain, (size_t)*place)))
			return json_array_get(chain, (size_t)*place);
	/* Every binding is down.  The task waits for one that has not been given up, if any. */
	for (*place = (int)json_array_size(chain) - 1; *place > *hop; --*place)
		if (!providers_fault(&state->run->providers, json_array_get(chain, (size_t)*place)))
			break;
	*place = *place < *hop ? *hop : *place;
	return json_array_get(chain, (size_t)*place);
}

bool
situation_awaits_probe(const struct situation *now)
{
	const struct task_state *state = &now->state;

	return state->uncounted && call_needs_probe(state, state->spent.receipt) &&
	    !providers_probe_of(&state->run->providers, state->spent.receipt);
}

/*
 * The cost is derived from the receipt whenever no event follows that receipt.  A crash
 * therefore neither loses an attempt nor counts one twice.
 */
static json_t *
cost_of_last_receipt(const struct situation *now)
{
	const struct task_state *state = &now->state;
	const json_t *receipt = state->uncounted ? state->spent.receipt : NULL;
	const struct step_rules *rules = step_rules(step_of(receipt));

	return rules->cost && !situation_awaits_probe(now) ? rules->cost(state, receipt) : NULL;
}

void
situation_init(
    struct situation *now, const json_t *task, const json_t *events, const struct run_facts *run)
{
	struct task_state *state = &now->state;
	json_t *cost;

	*now = (struct situation){ 0 };
	task_state_init(state, task, events, run);
	if ((cost = cost_of_last_receipt(now)))
		task_add_new(state, cost);
	adopt_commit(state);
	release_if_changed(state);
	if (!state->commit)
		task_note_hash(state, get_string(task, "taskHash"));
	adopt_edit(state);
	now->receipt = state->spent.receipt;
	now->work = state->work;
	if (!now->work && equal(state->tree, state->base_tree) && !state->spent.open_rung &&
	    !state->foreign && !task_is_said_done(state))
		now->work = WORK_CODE;
	if (now->work == WORK_FIX && !state->quarantine && !state->intent &&
	    !state->shown.red_forgotten)
		now->rung = next_rung(state);
	else if (now->work == WORK_FIX)
		now->rung = ladder_next(state->rungs, state->base);
	now->seat = seat_wanted(now);
	now->binding = binding_at(state, now->seat, &now->hop);
}

void
situation_release(struct situation *now)
{
	task_state_release(&now->state);
}

/* An unavailable provider is not the task's failure, so it does not lead to a stop-loss. */
const json_t *
situation_stop_loss(const struct situation *now)
{
	const struct task_state *state = &now->state;

	each_member (key, line, state->tally)
		if (get_integer(line, "attempts", 0) >= STOP_LOSS_ATTEMPTS &&
		    !member_is(line, "failureClass", "provider_unavailable") &&
		    equal(get_string_or(line, "baseHead", ""), state->base ? state->base : "") &&
		    equal(get_string_or(line, "taskHead", ""), state->tree ? state->tree : ""))
			return line;
	return NULL;
}

const json_t *
situation_park(const struct situation *now)
{
	return providers_park(&now->state.run->providers, now->binding);
}

const json_t *
situation_reserved(const struct situation *now)
{
	const json_t *task = now->state.task;

	return providers_reserved(&now->state.run->providers, now->binding,
	    get_number(task, "reserve", 0), get_instant(task, "now", 0));
}

/* The search moves past a reviewer only if a probe has found that reviewer to be down. */
static bool
has_other_reviewer(const struct situation *now)
{
	const struct providers *all = &now->state.run->providers;

	each_item (binding, task_chain(&now->state, SEAT_REVIEWER))
		if (!providers_fault(all, binding) && !json_equal(binding, now->binding))
			return true;
		else if (!providers_outage(all, binding))
			break;
	return false;
}

const json_t *
situation_faulted(const struct situation *now)
{
	const struct task_state *state = &now->state;
	const json_t *reviewer = json_array_get(task_chain(state, SEAT_REVIEWER), 0);

	if (providers_fault(&state->run->providers, now->binding))
		return now->binding;
	/* The coder is not called if no reviewer would be available for its work. */
	if (now->seat == SEAT_CODER && providers_fault(&state->run->providers, reviewer) &&
	    !has_other_reviewer(now) && !risk_may_skip_review(get_string(state->task, "risk")))
		return reviewer;
	return NULL;
}

const char *
situation_dependency(const struct situation *now)
{
	each_item (task, get(now->state.task, "blockedBy"))
		if (!get(now->state.run->landed, json_string_value(task)))
			return json_string_value(task);
	return NULL;
}
