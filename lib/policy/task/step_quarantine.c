/* `quarantine` gives up on a task, and keeps its work. */
#include "base/text.h"
#include "policy/journal/event.h"
#include "policy/journal/tally.h"
#include "policy/task/attempt.h"
#include "policy/task/request.h"

static void
note_stop_loss(struct situation *now, const json_t *identity, json_t *receipt)
{
	json_t *event = task_event(&now->state, "stop.loss", get_string(receipt, "phase"));

	copy_members(event, identity, IDENTITY_KEYS);
	copy_members(event, tally_find(now->state.tally, identity), "attempts parks");
	copy_members(event, receipt, "binding");
	copy_members(receipt, event, "failureClass failureFingerprint");
	task_add_new(&now->state, event);
}

static void
request_quarantine(struct situation *now, json_t *request, json_t *receipt)
{
	json_auto_t *park = park_identity(&now->state, get(now->receipt, "binding"));
	const char *reason = get_string(request, "reason");

	put_string(receipt, "type", "task.quarantined");
	copy_members(receipt, now->state.task, "taskHash");
	copy_members(receipt, now->state.last_failure,
	    "failureClass findings outOfScope failedCheck failingIds evidence logFile");
	copy_members(receipt, now->receipt, "binding");
	if (among(reason, "park_limit review_void no_reviewer rung_cannot_run recovery_stop"))
		copy_members(receipt, now->receipt, "failureClass evidence logFile");
	if (among(reason, "needs_answer declined"))
		copy_members(receipt, now->state.spent.plea, "account logFile");
	if (equal(reason, "park_limit")) {
		note_stop_loss(now, park, receipt);
	} else if (equal(reason, "stop_loss")) {
		note_stop_loss(now, situation_stop_loss(now), receipt);
		add_reason_detail(request, get_string(receipt, "failureClass"));
	} else if (equal(reason, "review_void")) {
		add_reason_detail(request, get_string(now->receipt, "voided"));
	} else if (equal(reason, "recovery_stop")) {
		add_reason_detail(request, get_string(now->receipt, "reason"));
	}
	copy_members(receipt, request, "reason");
}

const struct step_rules quarantine_step = { .request = request_quarantine };
