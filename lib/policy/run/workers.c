#include "policy/run/workers.h"

#include "base/containers.h"
#include "base/instant.h"
#include "policy/journal/event.h"

enum {
	LOSSES_BEFORE_REST = 3,
	REST_SECONDS = 600,
	WAIT_FOR_EACH_LOSS = 5,
};

/*
 * Returns the worker's {losses, lostAt, lostOn, hasFinished, unfit}, borrowed.  `losses`
 * counts the losses since the worker last finished a job.
 */
static json_t *
record_of(const struct run *run, long long worker)
{
	auto_free char *key = xformat("%lld", worker);

	return get_object(run->workers, key);
}

/* Jobs that were lost together, as when a node dies, count as one loss. */
static void
note_loss(json_t *record, const json_t *receipt)
{
	if (get_integer(receipt, "openedAt", 0) >= get_integer(record, "lostAt", 0)) {
		put_number(record, "losses", get_number(record, "losses", 0) + 1);
		put(record, "lostAt", get(receipt, "seq"));
		put(record, "lostOn", get(receipt, "ts"));
	}
	copy_members(record, receipt, "unfit");
}

void
workers_add(struct run *run, const json_t *event)
{
	const char *task = get_string(event, "taskId");
	json_t *record;

	run->time = get_instant(event, "ts", run->time);
	if (!get(event, "worker") || !event_is(event, "step.ended"))
		return;
	record = record_of(run, get_integer(event, "worker", 0));
	if (member_is(event, "step", "lost")) {
		note_loss(record, event);
	} else if (get(event, "bytesSent")) {
		json_object_clear(record);
		put_flag(record, "hasFinished", true);
		if (task && member_is(event, "seat", "coder"))
			put(run->conversations, task, get(event, "worker"));
	}
}

static long long
jobs_on(const struct round *round, long long worker)
{
	long long count = 0;

	each_member (name, value, round->running)
		count += get_integer(round->run->placed, name, -1) == worker;
	return count;
}

/* A worker that has lost too many jobs gets no slot for a while, and after that only one. */
static long long
slots_of(const struct round *round, long long worker)
{
	const json_t *record = record_of(round->run, worker);

	if (get_flag(record, "unfit"))
		return 0;
	if (get_integer(record, "losses", 0) >= LOSSES_BEFORE_REST)
		return round->run->time >= get_instant(record, "lostOn", 0) + REST_SECONDS;
	return json_integer_value(
	    json_array_get(get(round->request, "workerSlots"), (size_t)worker));
}

/*
 * Returns the worker with the fewest losses, or -1 if none can be used.  A tie goes to
 * `preferred`, and otherwise to the worker with the most free slots.
 */
static long long
choose(const struct round *round, long long preferred, bool needs_room)
{
	long long best = -1, best_losses = 0, best_room = 0;

	each_item (item, get(round->request, "workerSlots")) {
		long long worker = (long long)item_index, slots = slots_of(round, worker);
		long long losses = get_integer(record_of(round->run, worker), "losses", 0);
		long long room = slots - jobs_on(round, worker);

		if (!slots || (needs_room && room <= 0))
			continue;
		if (best >= 0 &&
		    (losses > best_losses ||
			(losses == best_losses && worker != preferred &&
			    (best == preferred || room <= best_room))))
			continue;
		best = worker;
		best_losses = losses;
		best_room = room;
	}
	return best;
}

bool
workers_have_room(const struct round *round)
{
	return !json_array_size(get(round->request, "workerSlots")) || choose(round, -1, true) >= 0;
}

bool
workers_are_spent(const struct round *round)
{
	each_item (item, get(round->request, "workerSlots"))
		if (slots_of(round, (long long)item_index) || jobs_on(round, (long long)item_index))
			return false;
	return json_array_size(get(round->request, "workerSlots"));
}

void
workers_place(struct round *round, json_t *act, bool takes_slot)
{
	const char *name = get_string(act, "name");
	long long preferred =
	    member_is(act, "step", "code") ? get_integer(round->run->conversations, name, -1) : -1;
	long long worker = choose(round, preferred, takes_slot);
	json_t *events = get(act, "events"),
	       *intent = json_array_get(events, json_array_size(events) - 1);
	auto_free char *lost_file = xformat("%s/lost", get_string(act, "folder"));
	const json_t *record;
	json_t *loss;

	if (!json_array_size(get(round->request, "workerSlots")))
		return;
	record = record_of(round->run, worker = worker < 0 ? 0 : worker);
	if (takes_slot)
		put_number(round->run->placed, name, (double)worker);
	put_number(act, "worker", (double)worker);
	put_number(act, "workerWait", get_number(record, "losses", 0) * WAIT_FOR_EACH_LOSS);
	put_string(act, "lostFile", lost_file);
	copy_members(intent, act, "worker");
	copy_members(get(act, "receipt"), act, "worker");
	loss = json_pack("{ss ss ss sO sO*}", "type", "step.ended", "step", "lost", "outcome",
	    "skipped", "lostStep", get(act, "step"), "openedAt", get(round->request, "upTo"));
	copy_members(loss, get(act, "receipt"), "runId taskId phase serial worker");
	if (get_flag(record, "hasFinished") && !get(record, "losses"))
		put_flag(loss, "workerWasWell", true);
	put_new(act, "loss", loss);
}
