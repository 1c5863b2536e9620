#include "policy/task/next.h"

#include "base/text.h"
#include "policy/task/order.h"

/* As a shell says of a command that is missing or not executable. */
static bool
could_not_start(const json_t *receipt)
{
	long long code = get_integer(receipt, "exitCode", 0);

	return code == 126 || code == 127;
}

/* clang-format off */
#define WHEN(name, condition) \
	static bool name(const struct situation *now) \
	{ \
		const struct story *story = &now->story; \
		const struct spending *spent = &story->spent; \
		const struct seating *seating = &spent->seats[now->seat]; \
		(void)seating; \
		return condition; \
	}

WHEN(landed,          story->commit)
WHEN(quarantined,     story->quarantine)
WHEN(call_cut_off,    among(get_string(story->intent, "step"), CALL_STEPS))
WHEN(dependency_open, situation_dependency(now))
WHEN(corrupt,         story->corrupt)
WHEN(unprepared,      !story->base_tree)

WHEN(stop_loss,       situation_stop_loss(now))
WHEN(ninth_park,      member_is(now->receipt, "parkAction", "refuse"))
WHEN(second_escape,   spent->escapes >= 2)
WHEN(review_voided,   get(now->receipt, "voided"))
WHEN(no_reviewer,     member_is(now->receipt, "step", "appoint") && !get(now->receipt, "binding"))
WHEN(rung_cannot_run, get(now->receipt, "rung") && could_not_start(now->receipt) &&
                      seating->hop <= get_integer(now->receipt, "hop", 0))
WHEN(ladder_spent,    now->work == WORK_FIX && !now->rung)
WHEN(unresolved,      get_flag(now->receipt, "unresolved") ||
                      (story->proof.clash && spent->resolver_tried) ||
                      (now->seat == SEAT_RESOLVER && story->session && !now->binding))
WHEN(told_to_stop,    now->seat && among(get_string(now->receipt, "action"), "stop escalate") &&
                      !call_had_its_try(now->receipt) && !is_provider_fault(now->receipt) &&
                      !member_is(now->receipt, "failureClass", "provider_unavailable") &&
                      !member_is(now->receipt, "parkAction", "park"))

WHEN(provider_fault,  situation_faulted_provider(now))
WHEN(out_of_attempts, now->seat && seating->failures &&
                      seating->failures + seating->downs >= story_limit(story, "maxAttempts"))
WHEN(out_of_time,     now->seat && spent->seconds >= story_limit(story, "maxSeconds"))
WHEN(out_of_calls,    now->seat && spent->calls >= story_limit(story, "maxCalls"))
WHEN(over_cost_cap,   now->seat && get(story->task, "maxCost") &&
                      story->cost >= get_number(story->task, "maxCost", 0))
WHEN(keeps_the_watch, situation_park(now) &&
                      member_is(story->task, "watching", get_string(now->binding, "provider")))
WHEN(provider_parked, situation_park(now))
WHEN(backing_off,     now->seat && spent->backoff > 0)

WHEN(to_code,         now->work == WORK_CODE)
WHEN(to_repair,       now->work == WORK_FIX && !now->seat)
WHEN(to_fix,          now->work == WORK_FIX)
WHEN(to_resolve,      now->work == WORK_RESOLVE)
WHEN(unscoped,        !story->proof.scoped)
WHEN(rung_open,       spent->open_rung)
WHEN(unappointed,     now->seat == SEAT_REVIEWER && !story->reviewer)
WHEN(unreviewed,      !story->proof.review)
WHEN(clashed,         story->proof.clash)
WHEN(ungated,         !story->proof.gated && story->last_work != WORK_RESOLVE)
WHEN(unproven,        !story->proof.candidate)

/*
 * The first row that holds is the next step.  Nothing below a row is reached until that row
 * no longer holds, so a commit has passed scope, review and the checkpoint's gate as it is.
 */
static const struct transition transitions[] = {
	/* when            step          phase         reason */
	{ landed,          "done",       "checkpoint", "landed" },
	{ quarantined,     "done",       "admit",      "quarantined" },
	{ call_cut_off,    "collect",    NULL,         "cut_off" },
	{ dependency_open, "block",      "admit",      "dependency" },
	{ corrupt,         "rollback",   "code",       "tree_corrupt" },

	/* What ends a task. */
	{ stop_loss,       "quarantine", NULL,         "stop_loss" },
	{ ninth_park,      "quarantine", NULL,         "park_limit" },
	{ second_escape,   "quarantine", "scope",      "scope_escape" },
	{ review_voided,   "quarantine", "review",     "review_void" },
	{ no_reviewer,     "quarantine", "review",     "no_reviewer" },
	{ rung_cannot_run, "quarantine", "fix",        "rung_cannot_run" },
	{ ladder_spent,    "quarantine", "fix",        "ladder_exhausted" },
	{ unresolved,      "quarantine", "checkpoint", "unresolved" },
	{ told_to_stop,    "quarantine", NULL,         "recovery_stop" },

	/* What stands before every agent call. */
	{ provider_fault,  "block",      "admit",      "provider_fault" },
	{ out_of_attempts, "quarantine", "admit",      "cap_attempts" },
	{ out_of_time,     "quarantine", "admit",      "cap_time" },
	{ out_of_calls,    "quarantine", "admit",      "cap_calls" },
	{ over_cost_cap,   "block",      "admit",      "cap_cost" },
	{ keeps_the_watch, "park",       "admit",      "rate_limited" },
	{ provider_parked, "queue",      "admit",      "rate_limited" },
	{ backing_off,     "backoff",    "admit",      "retry" },

	/* The work. */
	{ unprepared,      "prepare",    "admit",      "admitted" },
	{ to_code,         "code",       "code",       "work_to_do" },
	{ to_repair,       "repair",     "fix",        "gate_red" },
	{ to_fix,          "fix",        "fix",        "gate_red" },
	{ to_resolve,      "resolve",    "checkpoint", "clash" },

	/* The proof. */
	{ unscoped,        "scope",      "scope",      "tree_changed" },
	{ rung_open,       "gate",       "gate",       "rung_ran" },
	{ unappointed,     "appoint",    "review",     "review_required" },
	{ unreviewed,      "review",     "review",     "review_required" },
	{ clashed,         "move",       "checkpoint", "clash" },
	{ ungated,         "gate",       "gate",       "reviewed" },
	{ unproven,        "checkpoint", "checkpoint", "gate_green" },
	{ NULL,            "commit",     "checkpoint", "proven" },
};
/* clang-format on */

json_t *
next_decide(const json_t *request, struct status *status)
{
	const struct transition *row = transitions;
	struct situation now;
	json_t *answer;

	(void)status;
	situation_init(&now, request);
	while (row->holds && !row->holds(&now))
		row++;
	answer = order_for(&now, row);
	situation_release(&now);
	return answer;
}
