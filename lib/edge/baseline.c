#include "edge/baseline.h"

#include "base/instant.h"
#include "edge/profile_store.h"
#include "policy/profile/commands_record.h"
#include "policy/profile/default_gate.h"

static json_t *
start_record(const json_t *request, const char *revision, const char *hash, const json_t *commands)
{
	return record_new(
	    revision, hash, instant_format(get_instant(request, "now", 0)).iso, commands);
}

static bool
note_gate(json_t *record, const json_t *gate, const json_t *results, struct status *status)
{
	each_item (check, gate) {
		const json_t *result = get_check(results, get_string(check, "name"));

		if (!result)
			return bad_input(status,
			    "checks: no result for \"%.80s\": run the whole gate",
			    get_string(check, "name"));
		record_note(record, get_string(check, "cmd"), result, true);
	}
	return true;
}

static json_t *
adopt_checks(const json_t *request, struct status *status)
{
	const json_t *gate = get(request, "gate");
	json_auto_t *commands = record_gate_commands(gate), *record = NULL;

	if (!get(request, "checks") || !get(request, "revision") || !json_array_size(gate))
		return bad_input(
		    status, "expected a gate's checks, with that gate and its revision");
	record = start_record(request, get_string(request, "revision"),
	    profile_hash(get_string_or(request, "repo", ".")).hex, commands);
	return note_gate(record, gate, get(request, "checks"), status) ? json_incref(record) : NULL;
}

json_t *
baseline_take(const json_t *request, struct status *status)
{
	json_auto_t *record = NULL;

	if (!gate_names_are_distinct(get(request, "gate"), status) ||
	    !(record = adopt_checks(request, status)) ||
	    !profile_write(request, COMMANDS_RECORD, record, status))
		return NULL;
	return json_incref(record);
}
