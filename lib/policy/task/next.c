#include "policy/task/next.h"

#include "base/instant.h"
#include "base/text.h"
#include "policy/task/request.h"

enum {
	MOST_EXCUSES = 9
};

/* A shell exits with these statuses when a command is not executable or is missing. */
static bool
could_not_start(const json_t *receipt)
{
	long long code = get_integer(receipt, "exitCode", 0);

	return code == 126 || code == 127;
}

/*
 * When the gate is red on top of other tasks' work, it has to run on the task's own base too.
 * The red counts as a clash between the tasks only if that run is green.
 */
static bool
needs_blame(const struct task_state *state)
{
	return member_is(state->shown.clash, "failureClass", "gate") && !state->shown.gated &&
	    state->last_work != WORK_RESOLVE;
}

/* The --until time counts as reached if the current park would end after it. */
static bool
is_past_until(const struct situation *now)
{
	const json_t *task = now->state.task;

	return get(task, "until") &&
	    get_instant(situation_park(now), "resetAt", get_instant(task, "now", 0)) >=
	    get_instant(task, "until", 0);
}

/* clang-format off */
#define WHEN(name, condition) \
	static bool name(const struct situation *now) \
	{ \
		const struct task_state *state = &now->state; \
		const struct spending *spent = &state->spent; \
		const struct seating *seating = &spent->seats[now->seat]; \
		(void)seating; \
		return condition; \
	}

WHEN(landed,          state->commit)
WHEN(quarantined,     state->quarantine)
WHEN(skipped,         state->skipped)
WHEN(unprobed,        situation_awaits_probe(now))
WHEN(rejected,        state->rejected)
WHEN(call_cut_off,    step_is_call(step_of(state->intent)))
WHEN(dependency_open, situation_dependency(now))
WHEN(corrupt,         state->corrupt)
WHEN(unprepared,      !state->base_tree)

WHEN(red_forgotten,   state->shown.red_forgotten)
WHEN(unblamed,        needs_blame(state))

WHEN(asked,           member_is(spent->plea, "claim", "question"))
WHEN(declined,        spent->plea)
WHEN(stop_loss,       situation_stop_loss(now))
WHEN(ninth_park,      member_is(now->receipt, "parkAction", "refuse"))
WHEN(second_escape,   spent->escapes >= 2)
WHEN(review_voided,   get(now->receipt, "voided"))
WHEN(no_reviewer,     member_is(now->receipt, "step", "appoint") && !get(now->receipt, "binding"))
WHEN(rung_cannot_run, get(now->receipt, "rung") && could_not_start(now->receipt) &&
                      seating->hop <= get_integer(now->receipt, "hop", 0))
WHEN(ladder_spent,    now->work == WORK_FIX && !now->rung)
WHEN(unresolved,      get_flag(now->receipt, "unresolved") ||
                      (state->shown.clash && spent->resolver_tried) ||
                      (now->seat == SEAT_RESOLVER && state->session && !now->binding))
WHEN(told_to_stop,    now->seat && among(get_string(now->receipt, "action"), "stop escalate") &&
                      !call_had_its_try(now->receipt) && !is_provider_fault(now->receipt) &&
                      !member_is(now->receipt, "failureClass", "provider_unavailable") &&
                      !member_is(now->receipt, "parkAction", "park"))

WHEN(provider_fault,  situation_faulted(now))
WHEN(ninth_excuse,    now->seat && spent->excuses >= MOST_EXCUSES)
WHEN(too_late,        now->seat && is_past_until(now))
WHEN(out_of_attempts, now->seat && seating->failures &&
                      seating->failures + seating->downs >= task_limit(state, "maxAttempts"))
WHEN(out_of_time,     (now->seat || now->work == WORK_FIX) &&
                      spent->seconds >= task_limit(state, "maxSeconds"))
WHEN(out_of_calls,    now->seat && spent->calls >= task_limit(state, "maxCalls"))
WHEN(over_cost_cap,   now->seat && get(state->task, "maxCost") &&
                      state->run->cost >= get_number(state->task, "maxCost", 0))
WHEN(waits_out_park,  situation_park(now) &&
                      member_is(state->task, "watching", get_string(now->binding, "provider")))
WHEN(provider_parked, situation_park(now))
WHEN(provider_down,   providers_outage(&state->run->providers, now->binding))
WHEN(reserved,        situation_reserved(now))
WHEN(backing_off,     now->seat && spent->backoff > 0)

WHEN(to_code,         now->work == WORK_CODE)
WHEN(to_repair,       now->work == WORK_FIX && !now->seat)
WHEN(to_fix,          now->work == WORK_FIX)
WHEN(to_resolve,      now->work == WORK_RESOLVE)
WHEN(unscoped,        !state->shown.scoped)
WHEN(unevidenced,     state->shown.needs_evidence && !state->shown.evidence)
WHEN(rung_open,       spent->open_rung)
WHEN(unappointed,     now->seat == SEAT_REVIEWER && !state->reviewer)
WHEN(unreviewed,      !state->shown.review)
WHEN(clashed,         state->shown.clash)
WHEN(ungated,         !state->shown.gated && state->last_work != WORK_RESOLVE)
WHEN(unproven,        !state->shown.candidate)

/*
 * The first row whose condition holds gives the next step.  A row is reached only when no row
 * above it holds, so the tree that is committed has passed the scope check, the review and
 * the gate, and has not changed since.
 */
static const struct transition transitions[] = {
	/* when            step             phase         reason */
	{ landed,          STEP_DONE,       "checkpoint", "landed" },
	{ quarantined,     STEP_DONE,       "admit",      "quarantined" },
	{ call_cut_off,    STEP_COLLECT,    NULL,         "cut_off" },
	{ skipped,         STEP_DONE,       "admit",      "skipped" },
	{ unprobed,        STEP_PROBE,      NULL,         "call_failed" },
	{ rejected,        STEP_QUARANTINE, "admit",      "rejected" },
	{ dependency_open, STEP_BLOCK,      "admit",      "dependency" },
	{ corrupt,         STEP_ROLLBACK,   "code",       "tree_corrupt" },

	/* These extra runs of the gate come before any failure is blamed on the task. */
	{ red_forgotten,   STEP_GATE,       "gate",       "resumed" },
	{ unblamed,        STEP_GATE,       "gate",       "blame" },

	/* These conditions end the task. */
	{ asked,           STEP_QUARANTINE, NULL,         "needs_answer" },
	{ declined,        STEP_QUARANTINE, NULL,         "declined" },
	{ stop_loss,       STEP_QUARANTINE, NULL,         "stop_loss" },
	{ ninth_park,      STEP_QUARANTINE, NULL,         "park_limit" },
	{ second_escape,   STEP_QUARANTINE, "scope",      "scope_escape" },
	{ review_voided,   STEP_QUARANTINE, "review",     "review_void" },
	{ no_reviewer,     STEP_QUARANTINE, "review",     "no_reviewer" },
	{ rung_cannot_run, STEP_QUARANTINE, "fix",        "rung_cannot_run" },
	{ ladder_spent,    STEP_QUARANTINE, "fix",        "ladder_exhausted" },
	{ unresolved,      STEP_QUARANTINE, "checkpoint", "unresolved" },
	{ told_to_stop,    STEP_QUARANTINE, NULL,         "recovery_stop" },

	/* These limits and waits are checked before every agent call. */
	{ provider_fault,  STEP_BLOCK,      "admit",      "provider_fault" },
	{ ninth_excuse,    STEP_BLOCK,      "admit",      "provider_failures" },
	{ out_of_attempts, STEP_QUARANTINE, "admit",      "cap_attempts" },
	{ out_of_time,     STEP_QUARANTINE, "admit",      "cap_time" },
	{ out_of_calls,    STEP_QUARANTINE, "admit",      "cap_calls" },
	{ over_cost_cap,   STEP_BLOCK,      "admit",      "cap_cost" },
	{ too_late,        STEP_BLOCK,      "admit",      "until" },
	{ waits_out_park,  STEP_PARK,       "admit",      "rate_limited" },
	{ provider_parked, STEP_QUEUE,      "admit",      "rate_limited" },
	{ provider_down,   STEP_OUTAGE,     "admit",      "provider_down" },
	{ reserved,        STEP_RESERVE,    "admit",      "reserve" },
	{ backing_off,     STEP_BACKOFF,    "admit",      "retry" },

	/* These steps change the tree. */
	{ unprepared,      STEP_PREPARE,    "admit",      "admitted" },
	{ to_code,         STEP_CODE,       "code",       "work_to_do" },
	{ to_repair,       STEP_REPAIR,     "fix",        "gate_red" },
	{ to_fix,          STEP_FIX,        "fix",        "gate_red" },
	{ to_resolve,      STEP_RESOLVE,    "checkpoint", "clash" },

	/* These steps judge the tree and land it. */
	{ unscoped,        STEP_SCOPE,      "scope",      "tree_changed" },
	{ unevidenced,     STEP_EVIDENCE,   "review",     "tests_changed" },
	{ rung_open,       STEP_GATE,       "gate",       "rung_ran" },
	{ unappointed,     STEP_APPOINT,    "review",     "review_required" },
	{ unreviewed,      STEP_REVIEW,     "review",     "review_required" },
	{ clashed,         STEP_MOVE,       "checkpoint", "clash" },
	{ ungated,         STEP_GATE,       "gate",       "reviewed",   .in_queue = true },
	{ unproven,        STEP_CHECKPOINT, "checkpoint", "gate_green", .in_queue = true },
	{ NULL,            STEP_COMMIT,     "checkpoint", "proven",     .in_queue = true },
};
/* clang-format on */

const struct transition *
next_transition(const struct situation *now)
{
	const struct transition *row = transitions;

	while (row->holds && !row->holds(now))
		row++;
	return row;
}

json_t *
next_decide(const json_t *request, struct status *status)
{
	struct run_facts run;
	struct situation now;
	json_t *answer;

	(void)status;
	run_facts_init(&run);
	each_item (event, get(request, "events"))
		run_facts_add(&run, event);
	situation_init(&now, request, get(request, "events"), &run);
	each_item (event, now.state.added)
		run_facts_add(&run, event);
	answer = step_request(&now, next_transition(&now));
	situation_release(&now);
	run_facts_release(&run);
	return answer;
}
