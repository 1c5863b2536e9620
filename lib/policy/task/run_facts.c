#include "policy/task/run_facts.h"

#include <math.h>

#include "base/containers.h"
#include "policy/journal/event.h"

void
run_facts_init(struct run_facts *run)
{
	*run = (struct run_facts){ .landed = json_object(), .flakes = json_object() };
	providers_init(&run->providers);
}

/* Proofs run concurrently, so each receipt has only partial news, which is merged here. */
static void
note_flakes(struct run_facts *run, const json_t *receipt)
{
	double counted = get_number(run->flakes, "companyFailures", 0);
	double told = get_number(receipt, "companyFailures", 0);
	json_auto_t *known = json_array();

	if (get(receipt, "companyFailures"))
		put_number(run->flakes, "companyFailures", told ? fmax(counted + 1, told) : 0);
	if (get_flag(receipt, "oneAtATime"))
		put_flag(run->flakes, "oneAtATime", true);
	if (!json_array_size(get(receipt, "knownFlaky")))
		return;
	json_array_extend(known, get(run->flakes, "knownFlaky"));
	each_item (key, get(receipt, "knownFlaky"))
		push_once(known, key);
	put(run->flakes, "knownFlaky", known);
}

static void
note_receipt(struct run_facts *run, const json_t *receipt)
{
	run->cost += get_number(receipt, "costUsd", 0);
	note_flakes(run, receipt);
	if (event_lands(receipt))
		put_new(run->landed, get_string_or(receipt, "taskId", ""),
		    json_pack("{sO*}", "account", get(receipt, "account")));
}

void
run_facts_add(struct run_facts *run, const json_t *event)
{
	providers_add(&run->providers, event);
	if (event_is(event, "run.started") || get(event, "seats"))
		replace_reference(&run->seats, get(event, "seats"));
	if (event_is(event, "run.started"))
		replace_reference(&run->session, event);
	else if (event_is(event, "step.ended"))
		note_receipt(run, event);
	each_member (task, heads, get(event, "unlanded"))
		json_object_del(run->landed, task);
}

void
run_facts_release(struct run_facts *run)
{
	json_decref(run->session);
	json_decref(run->seats);
	json_decref(run->landed);
	json_decref(run->flakes);
	providers_release(&run->providers);
}
