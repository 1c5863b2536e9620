#include "policy/profile/commands_record.h"

#include <string.h>

#include "base/containers.h"
#include "base/secret.h"
#include "base/text.h"
#include "policy/runner/failures.h"
#include "policy/runner/test_id.h"

bool
record_is_readable(const json_t *record)
{
	const char *version = get(record, "schema_version") ? "schema_version" : "version";

	each_item (command, get(record, "commands"))
		if (!get_string(command, "kind") || !get_string(command, "cmd"))
			return false;
	return get_integer(record, version, 0) == 1 && json_is_array(get(record, "commands"));
}

json_t *
record_of(const json_t *request, struct status *status)
{
	const json_t *text = get(request, "recordText");
	json_auto_t *record = NULL;
	size_t mark;

	if (!text)
		return get(request, "record") ? json_incref(get(request, "record")) : json_null();
	mark = bom_length(json_string_value(text), json_string_length(text));
	record = json_loadb(
	    json_string_value(text) + mark, json_string_length(text) - mark, JSON_ALLOW_NUL, NULL);
	if (!record_is_readable(record))
		return bad_input(status,
		    "recordFile: expected a commands record, as `tc-profile baseline` writes");
	return json_incref(record);
}

json_t *
record_new(const char *revision, const char *hash, const char *now, const json_t *commands)
{
	json_t *record = json_pack("{si si so so ss s[]}", "schema_version", 1, "version", 1,
	    "revision", string_new(revision), "manifest_hash", string_new(hash), "created_at", now,
	    "commands");

	each_item (command, commands) {
		json_t *entry = json_object();

		copy_members(entry, command, "kind cmd source");
		json_object_update_new(entry,
		    json_pack(
			"{sn sn sn s[]}", "validated", "exit_code", "duration_s", "failing_ids"));
		json_array_append_new(get(record, "commands"), entry);
	}
	return record;
}

const char *
kind_of_check(const char *name)
{
	static const char *const kinds[] = { "lint", "typecheck", "build" };
	auto_free char *stem = xstrndup(name, strcspn(name, "-"));

	for (size_t i = 0; i < COUNT(kinds); i++)
		if (equal(stem, kinds[i]))
			return kinds[i];
	return "test";
}

json_t *
record_gate_commands(const json_t *gate)
{
	json_t *commands = json_array();

	each_item (check, gate) {
		json_array_append_new(commands,
		    json_pack("{ss sO ss}", "kind", kind_of_check(get_string(check, "name")), "cmd",
			get(check, "cmd"), "source", "gate"));
	}
	return commands;
}

static json_t *
read_with_command(const char *command, const json_t *check)
{
	json_auto_t *known = json_copy((json_t *)check);

	put_string(known, "cmd", command);
	return failures_read(known);
}

/* A record has to stay small enough to be read again. */
static const json_t *
unless_too_long(const json_t *ids)
{
	enum {
		MOST_BYTES = 2 << 20
	};
	size_t bytes = 0;

	each_item (id, ids)
		bytes += json_string_length(id);
	return bytes <= MOST_BYTES ? ids : NULL;
}

static void
note_tests(json_t *baseline, const json_t *reading, bool green)
{
	bool named = get_flag(reading, "passesNamed");

	put(baseline, "runner", get(reading, "runner"));
	put(baseline, "tests_waived", get(reading, "testsWaived"));
	put(baseline, "tests_failed", get(reading, "testsFailed"));
	put(baseline, "passed_ids", named ? unless_too_long(get(reading, "passedIds")) : NULL);
	put(baseline, "skipped_ids", named ? unless_too_long(get(reading, "skippedIds")) : NULL);
	put_new(baseline, "unheeded_ids", keys_of(green ? get(reading, "failures") : NULL));
}

/* Turns `check`, a result from `tc-review gate`, into a baseline. */
static json_t *
record_baseline(const char *command, const json_t *check)
{
	json_auto_t *reading = read_with_command(command, check);
	bool timed_out = get_flag(check, "timedOut");
	bool attributable = check_is_green(check) ||
	    (get_flag(reading, "complete") && json_array_size(get(reading, "failingIds")));
	json_t *baseline =
	    json_pack("{sb so sO? sO? sb sO sb sO?}", "ran", true, "command", string_new(command),
		"exit_code", get(check, "exitCode"), "duration_s", get(check, "seconds"),
		"timed_out", timed_out, "failing_ids", get(reading, "failingIds"), "attributable",
		attributable, "tests_run", get(reading, "testsRun"));

	note_tests(baseline, reading, check_is_green(check));
	if (timed_out)
		put_string(baseline, "reason", "timed out");
	else if (get_flag(reading, "chained"))
		put_string(baseline, "reason",
		    "its failing tests keep what follows && from running, so give each part a check");
	else if (!attributable && get_flag(reading, "unreadable"))
		put_string(
		    baseline, "reason", "it failed, and a line of its output is too long to read");
	else if (!attributable)
		put_string(baseline, "reason", NOT_BY_NAMED_TESTS);
	return baseline;
}

static void
note_command(json_t *record, const char *command, const json_t *baseline)
{
	long long code = get_integer(baseline, "exit_code", -1);
	/* A shell exits with 126 or 127 when it cannot start a program. */
	bool ended = !get_flag(baseline, "timed_out") && code >= 0 && code != 126 && code != 127;

	each_item (entry, get(record, "commands"))
		if (member_is(entry, "cmd", command)) {
			put_flag(entry, "validated", ended);
			copy_members(entry, baseline, "exit_code duration_s failing_ids");
		}
}

void
record_note(json_t *record, const char *command, const json_t *check, bool named)
{
	json_auto_t *baseline = record_baseline(command, check);

	note_command(record, command, baseline);
	if (!get(record, "baseline"))
		put(record, "baseline", baseline);
	if (named && !get(record, "checks"))
		put_new(record, "checks", json_object());
	if (named)
		put(get(record, "checks"), get_string(check, "name"), baseline);
}

/* `baseline` is changed in place, since the record may hold it twice. */
void
record_note_earlier(json_t *record, const char *command, const json_t *earlier)
{
	json_t *baseline = get(get(record, "checks"), get_string(earlier, "name"));
	json_auto_t *other = record_baseline(command, earlier), *twice = json_array();

	if (!get_flag(other, "attributable") ||
	    (get_flag(baseline, "attributable") && !get_path(baseline, "failing_ids.0")))
		return;
	each_item (id, get(baseline, "failing_ids"))
		if (array_holds(get(other, "failing_ids"), id))
			json_array_append(twice, id);
	if (check_is_green(earlier) || !get_flag(baseline, "attributable")) {
		json_object_clear(baseline);
		json_object_update(baseline, other);
	}
	put(baseline, "failing_ids", twice);
	note_command(record, command, baseline);
}

void
record_note_none(json_t *record, const char *reason)
{
	put_new(record, "baseline",
	    json_pack("{sb sn sn sn sb s[] sb sn ss}", "ran", false, "command", "exit_code",
		"duration_s", "timed_out", false, "failing_ids", "attributable", false, "tests_run",
		"reason", reason));
}

static void
add_ids(json_t *set, const json_t *baseline)
{
	each_item (id, get(baseline, "failing_ids"))
		if (json_is_string(id))
			put_flag(set, json_string_value(id), true);
}

json_t *
record_known_red(const json_t *record)
{
	json_auto_t *set = json_object(), *ids = json_array();

	add_ids(set, get(record, "baseline"));
	each_member (name, baseline, get(record, "checks"))
		add_ids(set, baseline);
	each_member (id, present, set)
		push_string(ids, id);
	return json_masked(ids);
}
