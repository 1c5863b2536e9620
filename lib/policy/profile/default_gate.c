#include "policy/profile/default_gate.h"

#include "base/containers.h"
#include "base/text.h"
#include "policy/discover/discover.h"
#include "policy/profile/candidates.h"
#include "policy/profile/commands_record.h"
#include "policy/profile/red_base.h"

const json_t *
get_check(const json_t *checks, const char *name)
{
	return get_item_with(checks, "name", name);
}

bool
gate_names_are_distinct(const json_t *gate, struct status *status)
{
	each_item (check, gate)
		if (get_check(gate, get_string(check, "name")) != check)
			return bad_input(status,
			    "gate: two checks are called \"%.80s\": rename one",
			    get_string(check, "name"));
	return true;
}

bool
default_gate_needs_survey(const json_t *request)
{
	return !get(request, "checks") && (!get(request, "gate") || !get(request, "setup"));
}

static void
add_check(json_t *gate, const char *kind, const char *command)
{
	auto_free char *name = xstrdup(kind);

	for (int n = 2; get_check(gate, name); n++) {
		free_indirect(&name);
		name = xformat("%s-%d", kind, n);
	}
	json_array_append_new(gate,
	    json_pack("{ss so sb}", "name", name, "cmd", string_new(command), "optional",
		!equal(kind, "test")));
}

static json_t *
discovered_gate(const json_t *discovered)
{
	const json_t *first = get_path(discovered, "commands.0");
	auto_free char *test = NULL;
	json_t *gate = json_array();

	if (!member_is(first, "kind", "test"))
		return gate;
	/* Without a count of tests, nothing would notice that one had been deleted. */
	test = xformat("%s%s", get_string(first, "cmd"), get_string_or(discovered, "counting", ""));
	add_check(gate, "test", test);
	each_item (command, get(discovered, "commands"))
		if (!member_is(command, "kind", "test"))
			add_check(gate, get_string(command, "kind"), get_string(command, "cmd"));
	return gate;
}

static void
put_setup(json_t *answer, const json_t *request, const char *otherwise)
{
	const char *setup = get_string_or(request, "setup", otherwise);

	put_string(answer, "setup", equal(setup, "") ? NULL : setup);
}

static bool
has_setup_of(const json_t *candidates, const json_t *candidate)
{
	each_item (other, candidates)
		if (same_member(other, candidate, "setup"))
			return true;
	return false;
}

/* If the gate was given, the candidates differ only in their setup, and the last has no setup. */
json_t *
default_gate_candidates(const json_t *request)
{
	json_auto_t *discovered = discover_candidates(get(request, "survey"));
	const json_t *given = get(request, "gate");
	json_t *candidates = json_array();

	if (given) {
		json_array_insert_new(discovered, 0, discover_commands(get(request, "survey")));
		json_array_append_new(discovered, json_object());
	}
	each_item (way, discovered) {
		json_auto_t *candidate = json_pack("{so sb}", "gate",
		    given ? json_deep_copy(given) : discovered_gate(way), "discovered", !given);

		put_setup(candidate, request, get_string(way, "install"));
		/* Candidates come back in later requests, and a recorded request keeps no nulls. */
		if (!get(candidate, "setup"))
			json_object_del(candidate, "setup");
		if (!given || !has_setup_of(candidates, candidate))
			json_array_append(candidates, candidate);
		if (given && !get_path(candidates, "0.setup"))
			break;
	}
	if (given && json_array_size(candidates) == 1)
		json_array_clear(candidates);
	return candidates;
}

static json_t *
propose(const json_t *request, struct status *status)
{
	json_auto_t *discovered = discover_commands(get(request, "survey"));
	const json_t *given = get(request, "gate");
	json_t *answer =
	    json_pack("{so}", "gate", given ? json_deep_copy(given) : discovered_gate(discovered));

	put_setup(answer, request, get_string(discovered, "install"));
	if (!json_array_size(get(answer, "gate")))
		status->code = EXIT_NO;
	if (get_flag(request, "withCandidates")) {
		put_new(answer, "candidates", default_gate_candidates(request));
		candidates_foresee(answer, request);
	}
	return answer;
}

/* Lists a red check.  Only the first red check gets a reason and a fix. */
static void
note_red(json_t *answer, const json_t *result, const char *why)
{
	push_string(get(answer, "redChecks"), get_string(result, "name"));
	if (!get(answer, "reason"))
		json_object_update_new(answer, red_base_explain(result, why));
}

/* Adds the check to the gate, and its baseline to `excused` if named tests explain any failure. */
static void
keep_check(json_t *answer, json_t *excused, const json_t *check, const json_t *result,
    const json_t *earlier)
{
	json_auto_t *record = json_object();
	json_t *kept = json_deep_copy(check), *baseline;

	record_note(record, get_string(check, "cmd"), result, true);
	if (earlier)
		record_note_earlier(record, get_string(check, "cmd"), earlier);
	baseline = get(record, "baseline");
	json_object_del(kept, "optional");
	json_array_append_new(get(answer, "gate"), kept);
	if (get_flag(baseline, "attributable"))
		put(get(excused, "checks"), get_string(check, "name"), baseline);
	else
		note_red(answer, result, get_string(baseline, "reason"));
}

static void
note_dropped(json_t *answer, const json_t *commands)
{
	each_item (command, commands) {
		auto_free char *line =
		    xformat("dropped `%s` from the gate, as it fails on the untouched tree",
			json_string_value(command));

		add_gate_note(answer, line);
	}
}

static json_t *
settle(const json_t *request, struct status *status)
{
	json_auto_t *answer = json_pack("{s[] sn s[]}", "gate", "setup", "redChecks");
	json_auto_t *excused = json_pack("{s{}}", "checks"), *dropped = json_array();
	const json_t *failed_setup = get_check(get(request, "gate"), "setup")
	    ? NULL
	    : get_check(get(request, "checks"), "setup");

	if (!get(request, "gate"))
		return bad_input(
		    status, "gate is missing: expected the gate that gave these checks");
	/* If setup failed in only one of two runs, the caller has to use the other run. */
	if (failed_setup && json_array_size(get(request, "earlierChecks")) &&
	    !get_check(get(request, "earlierChecks"), "setup")) {
		status->code = EXIT_NO;
		return json_pack("{sb}", "settleOther", true);
	}
	/* If setup failed then no check ran, so none can be dropped or excused. */
	if (failed_setup) {
		put(answer, "gate", get(request, "gate"));
		note_red(answer, failed_setup, NULL);
	}
	each_item (check, failed_setup ? NULL : get(request, "gate")) {
		const json_t *result = get_check(get(request, "checks"), get_string(check, "name"));

		if (!result)
			return bad_input(status,
			    "checks: no result for \"%.80s\": run the whole gate",
			    get_string(check, "name"));
		if (get_flag(check, "optional") &&
		    (get_integer(result, "exitCode", -1) != 0 || get_flag(result, "timedOut")))
			push_string(dropped, get_string(check, "cmd"));
		else
			keep_check(answer, excused, check, result,
			    get_check(get(request, "earlierChecks"), get_string(check, "name")));
	}
	put_setup(answer, request, NULL);
	put_new(answer, "knownRed", record_known_red(excused));
	if (!json_array_size(get(answer, "gate")) ||
	    (json_array_size(get(answer, "redChecks")) && !get_flag(request, "allowRedBase")))
		status->code = EXIT_NO;
	candidates_choose(answer, request, status);
	if (status->code == EXIT_YES)
		note_dropped(answer, dropped);
	red_base_note_virtualenv(answer, get_string(request, "virtualEnv"));
	return json_incref(answer);
}

json_t *
default_gate_decide(const json_t *request, struct status *status)
{
	if (!gate_names_are_distinct(get(request, "gate"), status))
		return NULL;
	return get(request, "checks") ? settle(request, status) : propose(request, status);
}
