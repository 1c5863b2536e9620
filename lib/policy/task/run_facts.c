#include "policy/task/run_facts.h"

#include "base/instant.h"
#include "policy/journal/event.h"

void
run_facts_init(struct run_facts *run)
{
	*run = (struct run_facts){ NULL, json_object(), json_object(), json_object() };
}

void
run_facts_add(struct run_facts *run, const json_t *event)
{
	const char *provider = get_string(event, "provider");

	each_item (faulted, get(event, "faulted"))
		put(run->faults, json_string_value(faulted), get(event, "failureClass"));
	if (event_is(event, "run.started")) {
		json_decref(run->session);
		run->session = json_incref((json_t *)event);
		json_object_clear(run->faults);
	} else if (event_is(event, "park.woken")) {
		json_object_del(run->parks, provider);
	} else if (event_is(event, "park.parked")) {
		if (get_instant(event, "resetAt", 0) >=
		    get_instant(get(run->parks, provider), "resetAt", 0))
			put(run->parks, provider, event);
	} else if (event_is(event, "step.ended")) {
		run->cost += get_number(event, "costUsd", 0);
		if (get(event, "commit"))
			put_flag(run->landed, get_string_or(event, "taskId", ""), true);
	}
}

void
run_facts_release(struct run_facts *run)
{
	json_decref(run->session);
	json_decref(run->faults);
	json_decref(run->parks);
	json_decref(run->landed);
}
