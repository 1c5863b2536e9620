#include "policy/journal/tally.h"

#include <stdlib.h>

#include "base/text.h"
#include "policy/journal/event.h"

static json_t *
line_of(json_t *tally, const json_t *event)
{
	json_auto_t *key = identity_key(event);
	json_t *line = get(tally, json_string_value(key));
	const char *names = IDENTITY_KEYS;

	if (line)
		return line;
	line = json_pack("{sO}", "key", key);
	for (char *name; (name = next_word(&names)); free(name))
		put(line, name, get(event, name));
	put_number(line, "attempts", 0);
	put_number(line, "parks", 0);
	put(line, "lastOutcome", NULL);
	put_new(tally, json_string_value(key), line);
	return line;
}

void
tally_add(json_t *tally, const json_t *event)
{
	const char *counter = event_is(event, "park.parked") ? "parks" : "attempts";
	json_t *line;

	if (event_is(event, "task.released")) {
		each_member (key, each, tally)
			if (same_member(each, event, "runId") &&
			    same_member(each, event, "taskId")) {
				put_number(each, "attempts", 0);
				put_number(each, "parks", 0);
			}
		return;
	}
	/* Neither of these parks is a new refusal by the provider, so neither is counted. */
	if (event_is(event, "park.parked") &&
	    among(get_string(event, "reason"), "same_park reserve"))
		return;
	/* A passing review or a successful call belongs to no failure identity. */
	if (!event_is(event, "park.parked") && !event_is_attempt(event) &&
	    !(event_is(event, ATTEMPT_TYPES) && get(event, "failureClass")))
		return;
	line = line_of(tally, event);
	if (event_is_attempt(event) || event_is(event, "park.parked"))
		put_number(line, counter, get_number(line, counter, 0) + 1);
	if (get(event, "outcome"))
		put(line, "lastOutcome", get(event, "outcome"));
}

const json_t *
tally_find(const json_t *tally, const json_t *identity)
{
	json_auto_t *key = identity_key(identity);

	return get(tally, json_string_value(key));
}

json_t *
tally_project(const json_t *request, struct status *status)
{
	json_t *lines = json_array();

	(void)status;
	each_member (key, line, get(request, "tally"))
		json_array_append(lines, line);
	return lines;
}

json_t *
tally_disposition(const json_t *request, struct status *status)
{
	const json_t *line = tally_find(get(request, "tally"), request);
	json_int_t attempts = get_integer(line, "attempts", 0),
		   parks = get_integer(line, "parks", 0);
	bool allow_attempt = attempts < get_integer(request, "maxAttempts", STOP_LOSS_ATTEMPTS);
	bool allow_park = parks < get_integer(request, "maxParks", STOP_LOSS_PARKS);
	bool stop_loss = !allow_attempt || (get_flag(request, "parking") && !allow_park);

	if (stop_loss)
		status->code = EXIT_NO;
	return json_pack("{sI sI sb sb sb}", "attempts", attempts, "parks", parks, "allowAttempt",
	    allow_attempt, "allowPark", allow_park, "stopLoss", stop_loss);
}
