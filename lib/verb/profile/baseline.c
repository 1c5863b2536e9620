#include "verb/profile/baseline.h"

#include "base/instant.h"
#include "base/text.h"
#include "policy/discover/discover.h"
#include "policy/profile/commands_record.h"
#include "policy/profile/default_gate.h"
#include "policy/runner/failures.h"
#include "sys/file.h"
#include "sys/folder.h"
#include "verb/profile/clean_tree.h"
#include "verb/profile/store.h"
#include "verb/profile/survey.h"
#include "verb/review/gate.h"

#define USUAL_TIMEOUT 60

static json_t *
start_record(const json_t *request, const char *revision, const char *hash, const json_t *commands)
{
	return record_new(
	    revision, hash, instant_format(get_instant(request, "now", 0)).iso, commands);
}

static bool
note_gate(json_t *record, const json_t *request, struct status *status)
{
	each_item (check, get(request, "gate")) {
		const char *name = get_string(check, "name");
		const json_t *result = get_check(get(request, "checks"), name);
		const json_t *earlier = get_check(get(request, "earlierChecks"), name);

		if (!result)
			return bad_input(
			    status, "checks: no result for \"%.80s\": run the whole gate", name);
		record_note(record, get_string(check, "cmd"), result, true);
		if (earlier)
			record_note_earlier(record, get_string(check, "cmd"), earlier);
	}
	return true;
}

/* Returns "setup" or "repair" if that command failed before any check could run, or else NULL. */
static const char *
failed_beforehand(const json_t *gate, const json_t *results)
{
	const json_t *only = json_array_size(results) == 1 ? json_array_get(results, 0) : NULL;
	const char *name = get_string(only, "name");

	return only && among(name, "setup repair") && !check_is_green(only) &&
		!get_check(gate, name)
	    ? name
	    : NULL;
}

static json_t *
adopt_checks(const json_t *request, struct status *status)
{
	const json_t *gate = get(request, "gate");
	const char *failed = failed_beforehand(gate, get(request, "checks"));
	json_auto_t *commands = record_gate_commands(gate), *record = NULL;

	if (!get(request, "revision") || !json_array_size(gate))
		return bad_input(status, "checks: expected their `revision` and `gate` as well");
	record = start_record(request, get_string(request, "revision"),
	    profile_hash(get_string_or(request, "repo", ".")).hex, commands);
	if (failed) {
		auto_free char *reason = xformat("%s failed", failed);

		record_note_none(record, reason);
	} else if (!note_gate(record, request, status)) {
		return NULL;
	}
	return json_incref(record);
}

/* Discovery is done again only after a manifest has changed. */
static json_t *
choose_commands(const json_t *request, const json_t *old, const char *repo)
{
	json_auto_t *survey = NULL, *found = NULL;
	json_t *commands;

	if (json_array_size(get(request, "gate")))
		return record_gate_commands(get(request, "gate"));
	commands = json_array();
	if (get(request, "command"))
		json_array_append_new(commands,
		    json_pack("{ss sO ss}", "kind", "test", "cmd", get(request, "command"),
			"source", "request"));
	if (!old || get(old, "checks") ||
	    member_is(get_path(old, "commands.0"), "source", "request")) {
		survey = survey_repository(repo);
		found = discover_commands(survey);
	}
	each_item (command, get(found ? found : old, "commands"))
		if (!member_is(command, "cmd", get_string(request, "command")))
			json_array_append(commands, command);
	return commands;
}

/* Returns the checks to run as a gate, which is empty if there is nothing to run. */
static json_t *
choose_checks(const json_t *request, const json_t *commands)
{
	json_t *gate = get(request, "gate") ? json_deep_copy(get(request, "gate")) : json_array();

	each_item (command, commands)
		if (!json_array_size(gate) && member_is(command, "kind", "test"))
			json_array_append_new(
			    gate, json_pack("{ss sO}", "name", "test", "cmd", get(command, "cmd")));
	each_item (check, gate)
		if (!get(check, "timeoutSeconds"))
			put_number(check, "timeoutSeconds",
			    get_number(request, "timeoutSeconds", USUAL_TIMEOUT));
	return gate;
}

/* A check that timed out counts as not yet run if the timeout is longer now. */
static bool
already_ran(const json_t *record, const json_t *gate, bool named)
{
	if (json_object_size(get(record, "checks")) != (named ? json_array_size(gate) : 0))
		return false;
	each_item (check, gate) {
		const json_t *baseline = named
		    ? get(get(record, "checks"), get_string(check, "name"))
		    : get(record, "baseline");

		if (!member_is(baseline, "command", get_string(check, "cmd")) ||
		    (get_flag(baseline, "timed_out") &&
			get_number(baseline, "duration_s", 0) <
			    get_number(check, "timeoutSeconds", 0)))
			return false;
	}
	return json_array_size(gate) || !get_flag(get(record, "baseline"), "ran");
}

static bool
note_results(
    json_t *record, const json_t *gate, const json_t *results, bool named, struct status *status)
{
	each_item (result, results) {
		auto_buf struct buf output = { 0 };

		if (!file_read_tail(
			get_string(result, "outputFile"), REQUEST_LIMIT, &output, status))
			return false;
		put_new(result, "output", string_from_buf(&output));
		record_note(
		    record, get_string(json_array_get(gate, result_index), "cmd"), result, named);
		json_object_del(result, "output");
	}
	return true;
}

static bool
run_gate(json_t *record, const char *repo, const json_t *gate, bool named, struct status *status)
{
	auto_free char *logs = make_scratch(status);
	json_auto_t *order = NULL, *answer = NULL;
	bool noted;

	if (!logs)
		return false;
	order = json_pack(
	    "{so sO so}", "cwd", string_new(repo), "gate", gate, "outputDir", string_new(logs));
	/* A red baseline is a valid result, so the exit status is still 0. */
	if ((answer = gate_run(order, status)))
		status->code = EXIT_YES;
	noted = answer && note_results(record, gate, get(answer, "checks"), named, status);
	remove_tree(logs);
	return noted;
}

static json_t *
record_with_hash(const json_t *request, const char *hash)
{
	json_auto_t *record = profile_read(request, COMMANDS_RECORD);

	return record_is_readable(record) && member_is(record, "manifest_hash", hash)
	    ? json_incref(record)
	    : NULL;
}

static json_t *
measure(const json_t *request, const char *repo, const char *head, struct status *status)
{
	struct digest hash = profile_hash(repo);
	json_auto_t *old = record_with_hash(request, hash.hex);
	json_auto_t *commands = choose_commands(request, old, repo);
	json_auto_t *gate = choose_checks(request, commands), *record = NULL;
	bool named = json_array_size(get(request, "gate"));

	if (member_is(old, "revision", head) && already_ran(old, gate, named))
		return json_incref(old);
	record = start_record(request, head, hash.hex, commands);
	if (!json_array_size(gate))
		record_note_none(record, "no test command was found");
	else if (!run_gate(record, repo, gate, named, status))
		return NULL;
	return json_incref(record);
}

static json_t *
run_on_clean_tree(const json_t *request, struct status *status)
{
	const char *repo = profile_repo(request, status);
	auto_free char *loki_dir = profile_path(request, "");
	auto_free char *head = repo ? clean_tree_head(repo, loki_dir, status) : NULL;

	if (!head || !clean_tree_exclude_loki(repo, status))
		return NULL;
	return measure(request, repo, head, status);
}

json_t *
baseline_take(const json_t *request, struct status *status)
{
	json_auto_t *record = NULL;

	if (!gate_names_are_distinct(get(request, "gate"), status))
		return NULL;
	record = get(request, "checks") ? adopt_checks(request, status)
					: run_on_clean_tree(request, status);
	if (!record || !profile_write(request, COMMANDS_RECORD, record, status))
		return NULL;
	return json_incref(record);
}
