#include "policy/task/situation.h"

#include "base/text.h"
#include "policy/journal/tally.h"
#include "policy/review/required.h"
#include "policy/task/charge.h"
#include "policy/task/ladder.h"

static json_t *
receipt_for(const struct story *story, const char *step, const char *phase)
{
	json_t *event = story_event(story, "step.ended", phase);

	put_string(event, "step", step);
	put_string(event, "outcome", "passed");
	return event;
}

/* The branch moved, and the run died before it could say so. */
static void
adopt_commit(struct story *story)
{
	json_t *event;

	if (story->commit || !get(story->task, "landedCommit"))
		return;
	event = receipt_for(story, "commit", "checkpoint");
	put(event, "commit", get(story->task, "landedCommit"));
	put_string(event, "review", story->proof.review);
	put_string(event, "taskHash", story->task_hash);
	copy_members(event, story->proof.candidate, "notProven");
	story_add_new(story, event);
}

static bool
was_edited(const struct story *story)
{
	const char *found = get_string(story->task, "workspaceTree");
	bool at_rest =
	    !story->intent || among(get_string(story->intent, "step"), "park queue backoff");

	return found && story->tree && !equal(found, story->tree) && at_rest && !story->corrupt &&
	    !story->commit;
}

static void
release_if_changed(struct story *story)
{
	const char *hash = get_string(story->task, "taskHash");
	bool retold = hash && story->task_hash && !equal(hash, story->task_hash);
	json_t *event;

	if (!story->quarantine || !(retold || was_edited(story)))
		return;
	event = story_event(story, "task.released", "admit");
	put_string(event, "reason", retold ? "plan_changed" : "workspace_changed");
	story_add_new(story, event);
}

static void
adopt_edit(struct story *story)
{
	json_t *event;

	if (!was_edited(story))
		return;
	event = receipt_for(story, "edit", "admit");
	put(event, "taskHead", get(story->task, "workspaceTree"));
	copy_members(event, story->task, "taskHash");
	story_add_new(story, event);
}

static bool
is_vacant(const struct story *story, enum seat seat)
{
	return story_chain(story, seat) && !json_array_size(story_chain(story, seat));
}

static enum seat
seat_for_rung(const struct story *story, const char *rung)
{
	if (equal(rung, "fixer"))
		return SEAT_FIXER;
	if (!equal(rung, "stronger-fixer"))
		return SEAT_NONE;
	return json_array_size(story_chain(story, SEAT_STRONGER_FIXER)) ? SEAT_STRONGER_FIXER
									: SEAT_RESOLVER;
}

static bool
has_something_to_run(const struct story *story, const char *rung)
{
	if (seat_for_rung(story, rung))
		return !is_vacant(story, seat_for_rung(story, rung));
	return *get_string_or(story->task, "repair", "") ||
	    *get_string_or(story->session, "setup", "");
}

static const char *
climb(struct story *story)
{
	const char *rung;

	while (
	    (rung = ladder_next(story->rungs, story->base)) && !has_something_to_run(story, rung)) {
		json_t *event = story_event(story, "fix.rung", "fix");

		put_string(event, "rung", rung);
		put_string(event, "outcome", "skipped");
		put_string(event, "reason", "nothing_to_run");
		copy_members(event, story->red_gate, "failureClass failureFingerprint");
		story_add_new(story, event);
	}
	return rung;
}

static enum seat
seat_wanted(const struct situation *now)
{
	const struct story *story = &now->story;

	switch (now->work) {
	case WORK_CODE:
		return SEAT_CODER;
	case WORK_FIX:
		return seat_for_rung(story, now->rung);
	case WORK_RESOLVE:
		return SEAT_RESOLVER;
	default:
		return story->proof.scoped && !story->proof.review && !story->spent.open_rung
		    ? SEAT_REVIEWER
		    : SEAT_NONE;
	}
}

static const json_t *
binding_at(struct story *story, enum seat seat)
{
	const json_t *chain = story_chain(story, seat);
	int *hop = &story->spent.seats[seat].hop;

	if (seat == SEAT_REVIEWER)
		return get(story->reviewer, "binding");
	/* The preset may have lost a fallback since the task moved on to it. */
	if (chain && (size_t)*hop >= json_array_size(chain))
		*hop = 0;
	return json_array_get(chain, (size_t)*hop);
}

void
situation_init(struct situation *now, const json_t *request)
{
	struct story *story = &now->story;
	json_t *charge;

	*now = (struct situation){ 0 };
	story_init(story, request);
	if ((charge = charge_receipt(story)))
		story_add_new(story, charge);
	adopt_commit(story);
	release_if_changed(story);
	if (!story->commit)
		story_retell(story, get_string(request, "taskHash"));
	adopt_edit(story);
	now->receipt = story->spent.receipt;
	now->work = story->work;
	if (!now->work && equal(story->tree, story->base_tree) && !story->spent.open_rung &&
	    !story->has_foreign)
		now->work = WORK_CODE;
	if (now->work == WORK_FIX && !story->quarantine && !story->intent)
		now->rung = climb(story);
	else if (now->work == WORK_FIX)
		now->rung = ladder_next(story->rungs, story->base);
	now->seat = seat_wanted(now);
	now->binding = binding_at(story, now->seat);
}

void
situation_release(struct situation *now)
{
	story_release(&now->story);
}

const json_t *
situation_stop_loss(const struct situation *now)
{
	const struct story *story = &now->story;

	each_member (key, line, story->tally)
		if (get_integer(line, "attempts", 0) >= STOP_LOSS_ATTEMPTS &&
		    equal(get_string_or(line, "baseHead", ""), story->base ? story->base : "") &&
		    equal(get_string_or(line, "taskHead", ""), story->tree ? story->tree : ""))
			return line;
	return NULL;
}

const json_t *
situation_park(const struct situation *now)
{
	return get(now->story.parks, get_string_or(now->binding, "provider", ""));
}

const char *
situation_faulted_provider(const struct situation *now)
{
	const struct story *story = &now->story;
	const json_t *reviewer = json_array_get(story_chain(story, SEAT_REVIEWER), 0);
	const char *own = get_string_or(now->binding, "provider", "");
	const char *reviewing = get_string_or(reviewer, "provider", "");

	if (get(story->faults, own))
		return own;
	/* Work that could not be reviewed is not begun. */
	if (now->seat == SEAT_CODER && get(story->faults, reviewing) &&
	    !risk_may_skip_review(get_string(story->task, "risk")))
		return reviewing;
	return NULL;
}

const char *
situation_dependency(const struct situation *now)
{
	each_item (task, get(now->story.task, "blockedBy"))
		if (!get(now->story.landed, json_string_value(task)))
			return json_string_value(task);
	return NULL;
}
