#include "policy/run/probes.h"

#include <ctype.h>
#include <math.h>

#include "policy/defaults.h"
#include "policy/run/workers.h"

enum {
	FIRST_WAIT = 60,
	LONGEST_WAIT = 1800,
	USUAL_OUTAGE = 6 * 3600,
	PARK_WAIT = 3600,
};

/* Other characters are escaped, because tc-run puts the name in lines and in JSON as it is. */
static char *
name_for(const json_t *binding)
{
	const char *provider = get_string_or(binding, "provider", "");
	struct buf name = { 0 };

	buf_puts(&name, "probe:");
	for (const char *at = provider; *at; at++)
		buf_printf(&name, isalnum((unsigned char)*at) ? "%c" : "_%x", (unsigned char)*at);
	return buf_take(&name);
}

/*
 * Starts a probe of the binding and seat in `seated`.  Returns the probe's receipt, borrowed,
 * or NULL if this provider is being probed already.
 */
static json_t *
start(struct round *round, const json_t *seated, const char *reason, double wait)
{
	long long seq = get_integer(round->request, "upTo", 0);
	auto_free char *name = name_for(get(seated, "binding"));
	auto_free char *folder =
	    xformat("providers/probe.%lld.%zu", seq, json_array_size(round->acts));
	json_t *act, *receipt;

	if (get(round->running, name))
		return NULL;
	act = round_start_chore(round, name, "probe", folder);
	receipt = json_pack("{ss ss ss ss ss sI}", "type", "step.ended", "runId", round->run->id,
	    "phase", "admit", "step", "probe", "reason", reason, "openedAt", seq);
	copy_members(receipt, seated, "binding seat hop taskClass coderBinding");
	copy_members(receipt, get(seated, "binding"), "provider");
	put_number(receipt, "waitSeconds", wait);
	copy_members(
	    act, receipt, "provider binding seat hop taskClass coderBinding reason waitSeconds");
	put_new(act, "receipt", receipt);
	round_add_intent(act);
	workers_place(round, act, false);
	put(round->run->probing, name, receipt);
	return receipt;
}

/* One failed probe answers for all of a provider's models, unless its model was unknown. */
static bool
was_probed_at_opening(const struct run *run, const json_t *binding)
{
	each_item (probe, run->facts.providers.opening)
		if (get_integer(probe, "openedAt", 0) == run->opened_at &&
		    same_member(probe, binding, "provider") &&
		    (same_member(get(probe, "binding"), binding, "model") ||
			(!member_is(probe, "outcome", "passed") &&
			    !member_is(probe, "failureClass", "unknown_model"))))
			return true;
	return false;
}

static bool
probe_seat(struct round *round, const char *class, const json_t *roster, enum seat seat)
{
	const json_t *binding = json_array_get(get(roster, seat_name(seat)), 0);
	json_auto_t *seated = NULL;
	json_t *receipt;

	if (!get_flag(binding, "probe") || providers_park(&round->run->facts.providers, binding) ||
	    was_probed_at_opening(round->run, binding))
		return true;
	seated = json_pack("{sO ss si ss sO*}", "binding", binding, "seat", seat_name(seat), "hop",
	    0, "taskClass", seat_task_class(seat, class), "coderBinding",
	    seat == SEAT_REVIEWER ? get_path(roster, "coder.0") : NULL);
	if ((receipt = start(round, seated, "opening", 0)))
		put_number(receipt, "openedAt", (double)round->run->opened_at);
	return false;
}

bool
probes_open_session(struct round *round)
{
	const json_t *seats = get(round->run->opening, "seats");
	bool all = true;

	each_run_task (task, round->run) {
		const char *class = get_string_or(task->entry, "taskClass", DEFAULT_TASK_CLASS);

		if (task->landed || task->set_aside || get(task->entry, "landedCommit"))
			continue;
		for (enum seat seat = SEAT_CODER; seat < SEAT_COUNT; seat++)
			all &= probe_seat(round, class, get(seats, class), seat);
	}
	return all;
}

void
probes_start_for(struct round *round, struct run_task *task)
{
	json_auto_t *request = round_request(round, task, task->outlook.next, NULL);
	auto_free char *name = name_for(get(request, "binding"));

	task->wait = (struct wait){ "provider", task->outlook.provider };
	if (!start(round, request, "failure", 0) &&
	    get_number(get(round->run->probing, name), "waitSeconds", 0) > 0)
		round_cancel(round, name);
}

/*
 * The models that are down are probed in turn.  The outage's length is the sum of the waits
 * and not the time on the clock, so that a laptop's sleep does not count.  If the provider
 * named a reset time, the probes continue at least until then.
 */
static void
watch_outage(struct round *round, const char *provider, const json_t *down)
{
	const struct providers *all = &round->run->facts.providers;
	const json_t *watch = get(all->watches, provider), *next = NULL;
	double most = get_number(get(round->request, "limits"), "maxOutageSeconds", USUAL_OUTAGE);
	double wait = fmin(fmax(2 * get_number(watch, "lastWait", 0), FIRST_WAIT), LONGEST_WAIT);
	double left;
	json_t *receipt;

	if (get(watch, "toReset"))
		most = fmax(most, get_number(watch, "toReset", 0) + FIRST_WAIT);
	left = most - get_number(watch, "waited", 0);
	each_member (key, probe, down)
		if (!providers_fault(all, get(probe, "binding")) &&
		    (!next || get_integer(probe, "seq", 0) < get_integer(next, "seq", 0)))
			next = probe;
	receipt = next ? start(round, next, "outage", fmax(fmin(wait, left), 0)) : NULL;
	if (receipt && wait >= left)
		put_flag(receipt, "lastProbe", true);
}

/*
 * A long park is probed, because a limit may be lifted early.  A park for --reserve is not
 * probed, since the probe would spend the allowance that is being saved.
 */
static void
watch_park(struct round *round, const char *provider, const json_t *park)
{
	const struct providers *all = &round->run->facts.providers;
	const json_t *last = get(all->probes, provider);
	long long seq = get_integer(park, "seq", 0);
	long long made =
	    get_integer(last, "openedAt", 0) >= seq ? get_integer(last, "parkCount", 0) : 0;
	json_t *receipt;

	if (get(all->lifted, provider) == park) {
		if (get_integer(round->run->woken, provider, 0) != seq)
			put_string(round_act(round, "wake"), "name", provider);
		put_number(round->run->woken, provider, (double)seq);
	} else if (get_flag(get(park, "binding"), "probe") &&
	    !member_is(park, "reason", "reserve") &&
	    (double)(made + 1) * PARK_WAIT < get_number(park, "waitSeconds", 0) &&
	    (receipt = start(round, park, "park", PARK_WAIT))) {
		put_number(receipt, "parkCount", (double)made + 1);
	}
}

static bool
has_unfinished_task(const struct run *run)
{
	each_run_task (task, run)
		if (!task->stopped)
			return true;
	return false;
}

void
probes_watch(struct round *round)
{
	const struct providers *all = &round->run->facts.providers;
	bool goes_on = has_unfinished_task(round->run);

	each_member (name, probe, round->run->probing)
		if (get(round->running, name) && get_number(probe, "waitSeconds", 0) > 0 &&
		    (!goes_on ||
			(member_is(probe, "reason", "park") &&
			    !get(round->watched, get_string(probe, "provider")))))
			round_cancel(round, name);
	if (!goes_on)
		return;
	each_member (provider, down, all->outages)
		watch_outage(round, provider, down);
	each_member (provider, park, all->parks)
		if (get(round->watched, provider))
			watch_park(round, provider, park);
}
