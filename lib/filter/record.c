#include "filter/record.h"

#include <stdlib.h>
#include <string.h>

#include "base/containers.h"
#include "base/digest.h"
#include "base/secret.h"
#include "base/setting.h"
#include "base/text.h"
#include "filter/bulk.h"
#include "filter/journal.h"
#include "filter/operands.h"
#include "filter/output.h"
#include "policy/journal/event.h"
#include "sys/file.h"

/* A request or an answer longer than this is kept in a file beside the journal. */
#define INLINE_LIMIT (JOURNAL_LINE_LIMIT / 4)
/* The version of the rules for a verb or a decision that does not state one. */
#define FIRST_RULES 1

static json_t *
recorded_answer(const json_t *answer)
{
	json_auto_t *masked = json_masked(answer);

	if (!json_is_string(masked))
		return json_as_utf8(masked);
	return json_pack("{ss}", "sha256",
	    digest_bytes(json_string_value(masked), json_string_length(masked)).hex);
}

static json_t *
recorded_request(const struct verb *verb, const json_t *request)
{
	json_auto_t *summary = bulk_summary(verb->fields, request);

	copy_members(summary, request, "id now env");
	return json_masked(summary);
}

static bool
move_aside_if_long(const char *journal, json_t *event, const char *key, struct status *status)
{
	auto_buf struct buf text = { 0 };
	auto_free char *beside = NULL, *path = NULL;
	struct digest sum;

	add_json(&text, get(event, key));
	if (text.length <= INLINE_LIMIT)
		return true;
	sum = digest_bytes(text.data, text.length);
	beside = path_absolute(journal);
	path = xformat("%s.bulk/%s", beside, sum.hex);
	put_new(event, key, json_pack("{so ss}", "file", string_new(path), "sha256", sum.hex));
	return file_replace(path, text.data, text.length, status);
}

/* With `append`, the answer's events are written and synced together with the decision. */
static json_t *
items_to_append(const json_t *request, json_t *answer)
{
	if (!get_flag(request, "append"))
		return json_array();
	return json_is_array(answer) ? json_incref(answer) : json_pack("[O]", answer);
}

static void
add_decided_events(json_t *events, const json_t *items)
{
	each_item (item, items)
		each_item (event, get(item, "events")) {
			json_auto_t *clipped = event_clipped(event);

			json_array_append_new(events, json_masked(clipped));
		}
}

/* `written` is the decision and then every item's events, in order. */
static void
hand_back_parks(const json_t *items, const json_t *written)
{
	size_t at = 0;

	each_item (item, items)
		each_item (event, get(item, "events")) {
			at++;
			if (event_is(event, "park.parked"))
				put(item, "parked", json_array_get(written, at));
		}
}

static int
rules_of(const struct verb *verb)
{
	return verb->rules ? verb->rules : FIRST_RULES;
}

bool
record_decision(
    const struct call *call, const json_t *request, json_t *answer, struct status *status)
{
	json_auto_t *event = json_pack("{ss}", "type", "decision");
	json_auto_t *events = json_pack("[O]", event), *written = NULL;
	json_auto_t *items = items_to_append(request, answer);

	if (get_string(request, "runId"))
		copy_members(event, request, "runId");
	if (get_string(request, "taskId"))
		copy_members(event, request, "taskId");
	put_string(event, "program", call->program->name);
	put_string(event, "verb", call->verb->name);
	put_number(event, "rules", rules_of(call->verb));
	put_new(event, "request", recorded_request(call->verb, request));
	put_new(event, "answer", recorded_answer(answer));
	add_decided_events(events, items);
	if (!move_aside_if_long(call->record, event, "request", status) ||
	    !move_aside_if_long(call->record, event, "answer", status) ||
	    !(written = journal_append(call->record, events, status)))
		return false;
	hand_back_parks(items, written);
	return true;
}

static json_t *
fetch_member(const json_t *event, const char *key, struct status *status)
{
	json_t *value = json_object_get(event, key);
	auto_buf struct buf text = { 0 };

	if (json_object_size(value) != 2 || !get(value, "file") || !get(value, "sha256"))
		return value ? json_deep_copy(value) : json_null();
	if (!bulk_fetch(value, 4 * REQUEST_LIMIT, &text, status))
		return NULL;
	value = json_loadb(text.data, text.length, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
	return value ? value : bad_input(status, "the %s that was kept is not JSON", key);
}

/*
 * Applies one --set NAME=VALUE.  NAME may be a setting, a field of the verb, or a member of one of
 * its object fields.  Any other name is ignored, as it may belong to another verb.
 */
static bool
apply_change(const struct verb *verb, const char *change, json_t *request, json_t *applied,
    struct status *status)
{
	auto_free char *name = xstrndup(change, strcspn(change, "="));
	const char *text = change + strlen(name) + 1;
	const struct field *field = field_find(verb->fields, name);
	json_t *value;

	if (verb_reads_setting(verb, name)) {
		push_string(applied, name);
		put_string(get_object(request, "env"), name, text);
		return true;
	}
	for (const struct field *outer = verb->fields; !field && outer && outer->name; outer++)
		if (outer->type == FIELD_OBJECT && (field = field_find(outer->members, name)))
			request = get(request, outer->name);
	if (!field)
		return true;
	if (!(value = operand_value(field, text, status)))
		return status_locate(status, "--set %s", name);
	put_new(request, name, value);
	push_string(applied, name);
	return true;
}

/* Returns the answer that this release gives.  An error is returned as {error}, to be compared. */
static json_t *
decide_again(const struct verb *verb, const json_t *request)
{
	struct status status = { 0 };
	json_auto_t *answer = NULL;

	if (verb->flag && !equal(setting(request, verb->flag), "1"))
		answer = verb->off ? verb->off(request, &status) : json_null();
	else if (fields_check(verb->fields, request, &status))
		answer = verb->decide(request, &status);
	if (!answer)
		return json_pack("{so}", "error", string_new(status.message));
	return recorded_answer(answer);
}

/* Whether `now` equals `then`, apart from members that were added to objects at any depth. */
static bool
only_adds_members(const json_t *then, const json_t *now)
{
	if (json_is_object(then) && json_is_object(now)) {
		each_member (key, value, then)
			if (!only_adds_members(get(then, key), get(now, key)))
				return false;
		return true;
	}
	if (json_is_array(then) && json_is_array(now)) {
		each_item (item, then)
			if (!only_adds_members(item, json_array_get(now, item_index)))
				return false;
		return json_array_size(then) == json_array_size(now);
	}
	return then == now || json_equal(then, now);
}

/* `now` is printed and parsed first, as `then` was, since that can change a number's last bit. */
static bool
same_answer(const json_t *then, const json_t *now, bool is_older)
{
	auto_buf struct buf text = { 0 };
	json_auto_t *reread = NULL;

	add_json(&text, now);
	reread = json_loadb(text.data, text.length, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
	if (is_older && !get(now, "error"))
		return only_adds_members(then, reread);
	return json_equal(then, reread);
}

/* Whether the decision was made by the verb's current rules.  If it was not, `why` explains. */
static bool
has_same_rules(const struct verb *verb, const json_t *event, struct status *why)
{
	long long then = get_integer(event, "rules", FIRST_RULES);

	return then == rules_of(verb) ||
	    bad_input(why, "the rule has changed: it was decided by version %lld, and this is %d",
		then, rules_of(verb));
}

static bool
knows_rules(const struct verb *verb, const json_t *event, struct status *why)
{
	return get_integer(event, "rules", 0) <= rules_of(verb) || has_same_rules(verb, event, why);
}

static const char *
result_of(const struct verb *verb, const json_t *event, const json_t *then, const json_t *now,
    struct status *why)
{
	if (!now)
		return "unverifiable";
	if (same_answer(then, now, get_integer(event, "rules", 0) < rules_of(verb)))
		return "same";
	return has_same_rules(verb, event, why) ? "differs" : "unverifiable";
}

static bool
replay_one(void *context, json_t *event, struct status *status)
{
	struct call *call = context;
	const struct verb *verb = verb_find(call->program, get_string(event, "verb"));
	struct status why = { 0, "this release has no such decision" };
	json_auto_t *request = NULL, *then = NULL, *now = NULL, *line = json_object();

	if (!member_is(event, "type", "decision") ||
	    !member_is(event, "program", call->program->name))
		return true;
	copy_members(line, event, "seq program verb taskId");
	if (verb && verb->decide && knows_rules(verb, event, &why) &&
	    (request = fetch_member(event, "request", &why)) &&
	    (then = fetch_member(event, "answer", &why)) &&
	    bulk_load(verb->fields, request, &why) &&
	    (!verb->recall || verb->recall(call, request, &why))) {
		json_auto_t *applied = json_array();

		each_item (change, call->changes)
			if (!apply_change(
				verb, json_string_value(change), request, applied, status))
				return false;
		if (json_array_size(applied))
			put(line, "set", applied);
		now = decide_again(verb, request);
	}
	put_string(line, "result", result_of(verb, event, then, now, &why));
	if (member_is(line, "result", "unverifiable"))
		put_string(line, "reason", why.message);
	if (member_is(line, "result", "differs")) {
		put(line, "recorded", then);
		put(line, "replayed", now);
		status->code = EXIT_NO;
	}
	print_answer(call, NULL, line);
	return true;
}

int
replay_decisions(struct call *call)
{
	static const struct verb replay = {
		.prints = "seq program verb taskId result reason recorded replayed",
	};
	auto_free char *needle = xformat("\"program\":\"%s\"", call->program->name);
	struct journal_query query = { .any = { needle }, .decisions = true };
	struct status status = { 0 };

	each_item (change, call->changes)
		if (!strchr(json_string_value(change), '=')) {
			complain("--set %s: expected NAME=VALUE", json_string_value(change));
			return EXIT_BAD_INPUT;
		}
	call->verb = &replay;
	if (!journal_read(call->replay, &query, replay_one, call, &status))
		complain("%s", status.message);
	return status.code;
}
