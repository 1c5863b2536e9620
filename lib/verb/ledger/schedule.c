#include "verb/ledger/schedule.h"

#include <string.h>

#include "base/instant.h"
#include "base/secret.h"
#include "base/text.h"
#include "filter/journal.h"
#include "filter/stream.h"
#include "policy/journal/event.h"
#include "policy/run/schedule.h"
#include "sys/clock.h"
#include "sys/data_file.h"
#include "sys/file.h"
#include "verb/ledger/gather.h"

static const struct field task_members[] = {
	{ "runId", FIELD_STRING, true },
	{ "taskId", FIELD_STRING, true },
	TASK_FIELDS,
	{ "wave", FIELD_COUNT },
	{ "paths", FIELD_STRINGS },
	{ "sharedPaths", FIELD_STRINGS },
	{ "after", FIELD_STRINGS },
	{ "overlap", FIELD_STRING },
	{ "check", FIELD_STRING },
	{ "allowMarkers", FIELD_FLAG },
	{ "removed", FIELD_FLAG },
	{ 0 },
};

static const struct field opening_members[] = {
	{ "branchHead", FIELD_STRING, true },
	{ "branchTree", FIELD_STRING, true },
	{ "proofHash", FIELD_STRING },
	{ "hasSetup", FIELD_FLAG },
	{ "seats", FIELD_OBJECT },
	{ 0 },
};

const struct field schedule_fields[] = {
	JOURNAL_FIELDS,
	{ "runId", FIELD_STRING },
	{ "tasks", FIELD_OBJECTS, .members = task_members },
	{ "tasksFile", FIELD_STRING },
	{ "opening", FIELD_OBJECT, .members = opening_members },
	{ "trailers", FIELD_STRINGS },
	{ "running", FIELD_STRINGS },
	{ "workspaceTrees", FIELD_OBJECT },
	{ "stopping", FIELD_FLAG },
	{ "jobs", FIELD_COUNT },
	{ "proofs", FIELD_COUNT },
	{ "limits", FIELD_OBJECT, .members = limit_fields },
	{ "maxCost", FIELD_NUMBER },
	{ "workerSlots", FIELD_ANY },
	{ "reserve", FIELD_NUMBER },
	{ "until", FIELD_INSTANT },
	{ "state", FIELD_STRING },
	{ "append", FIELD_FLAG, .option = "--append" },
	{ 0 },
};

static struct run run;
static struct journal_follower *follower; /* NULL while there is no plan */

/* A prompt may be long, so only the fields that scheduling needs are kept from each line. */
static json_t *
read_tasks(const char *path, struct status *status)
{
	auto_free char *wanted = field_names(task_members);
	json_auto_t *tasks = stream_read_all(path, wanted, status);

	if (!tasks)
		return status_locate(status, "tasksFile");
	each_item (task, tasks)
		if (!fields_check(task_members, task, status))
			return status_locate(status, "tasksFile");
	return json_incref(tasks);
}

/* When the plan changes during a session, `old` is the run's state under the previous plan. */
static bool
start_afresh(const char *journal, json_t *request, const struct run *old, struct status *status)
{
	json_auto_t *tasks = NULL;

	if (follower)
		journal_follower_free(follower);
	follower = NULL;
	if (!get(request, "tasks")) {
		if (!(tasks = read_tasks(get_string(request, "tasksFile"), status)))
			return false;
		put(request, "tasks", tasks);
		json_decref(tasks);
	}
	tasks = json_copy(get(request, "tasks"));
	if (!get(request, "opening"))
		run_keep_removed(old, tasks);
	if (!run_init(&run, tasks, status)) {
		run_release(&run);
		return false;
	}
	run.opened_at = get(request, "opening") ? 0 : old->opened_at;
	follower = journal_follower_new(journal);
	return true;
}

static bool
take_in(void *context, json_t *event, struct status *status)
{
	(void)context, (void)status;
	run_add(&run, event);
	return true;
}

static bool
catch_up(json_t *request, struct status *status)
{
	long long last_seq = 0, up_to = get_integer(request, "upTo", 0);

	if (!follower)
		return bad_input(status, "no plan: give tasks or tasksFile in the first request");
	if ((up_to || !get(request, "upTo")) &&
	    !journal_follower_read(follower, up_to, take_in, NULL, &last_seq, status))
		return false;
	put_number(request, "upTo", (double)last_seq);
	return true;
}

static bool
take_plan(const char *journal, json_t *request, struct status *status)
{
	struct run old = run;
	bool is_taken;

	run = (struct run){ 0 };
	is_taken = start_afresh(journal, request, &old, status) && catch_up(request, status);
	if (is_taken && old.tasks && !get(request, "opening"))
		run_carry_over(&run, &old);
	run_release(&old);
	return is_taken;
}

bool
ledger_gather_schedule(const struct call *call, json_t *request, struct status *status)
{
	const char *journal = get_string_or(request, "journal", call->replay);

	if (!journal || equal(journal, "-"))
		return bad_input(status, "no journal to follow: give -j FILE");
	if (get_integer(request, "jobs", 1) < 1 || get_integer(request, "proofs", 1) < 1)
		return bad_input(status, "jobs and proofs: expected 1 or more");
	if (!(get(request, "tasks") || get(request, "tasksFile")
		    ? take_plan(journal, request, status)
		    : catch_up(request, status)))
		return false;
	if ((get(request, "reserve") || get(request, "until")) && !get(request, "now"))
		put_string(request, "now", instant_format(clock_now()).iso);
	put_string(request, "runId", run.id);
	if (call->record)
		ledger_note_journal(call, request, journal);
	return true;
}

json_t *
ledger_schedule(const json_t *request, struct status *status)
{
	return schedule_decide(&run, request, status);
}

/* Adds each name and value followed by a NUL, a form that the shell can read with builtins. */
static void
add_fields(struct buf *text, const json_t *act)
{
	each_member (name, value, act) {
		buf_add(text, name, strlen(name) + 1);
		if (json_is_string(value))
			buf_puts(text, json_string_value(value));
		else if (!json_is_null(value))
			add_json(text, value);
		buf_putc(text, '\0');
	}
}

static bool
store_request(const char *state, const json_t *act, struct status *status)
{
	auto_free char *folder = xformat("%s/%s", state, get_string(act, "folder"));
	auto_free char *as_json = xformat("%s/request", folder),
		       *as_list = xformat("%s/fields", folder);
	json_auto_t *kept = json_copy((json_t *)act);
	auto_buf struct buf fields = { 0 };

	json_object_del(kept, "events");
	add_fields(&fields, kept);
	return make_folders(folder, status) && file_write_json(as_json, kept, status) &&
	    file_write(as_list, &fields, status);
}

bool
ledger_store_requests(
    const struct call *call, const json_t *request, const json_t *acts, struct status *status)
{
	(void)call;
	each_item (act, get(request, "state") ? acts : NULL)
		if (get(act, "folder") && !store_request(get_string(request, "state"), act, status))
			return false;
	return true;
}

json_t *
ledger_request(const struct call *call, const json_t *request, struct status *status)
{
	auto_buf struct buf text = { 0 };
	json_t *act;

	(void)request;
	if (!call_argument(call, 0))
		return bad_input(status, "name the file that holds the request");
	if (!file_read(call_argument(call, 0), REQUEST_LIMIT, &text, status))
		return NULL;
	act = json_loadb(buf_string(&text), text.length, JSON_ALLOW_NUL, NULL);
	return act ? act : broken(status, "%s holds no request", call_argument(call, 0));
}

static void
add_facts(json_t *receipt, const json_t *facts)
{
	each_member (key, value, facts)
		if (field_find(event_fields, key) && !among(key, "type journal lost") &&
		    !json_is_null(value))
			put(receipt, key, value);
}

/* A job that failed has already printed why, and its file is empty or holds an `error`. */
static bool
add_facts_from(json_t *receipt, const char *path, struct status *status)
{
	auto_buf struct buf text = { 0 };
	json_auto_t *facts = NULL;

	if (!file_read(path, REQUEST_LIMIT, &text, status))
		return false;
	facts = json_loadb(buf_string(&text), text.length, JSON_ALLOW_NUL, NULL);
	add_facts(receipt, facts);
	return (json_is_object(facts) && !get(facts, "error")) ||
	    broken(status, "the step gave no receipt");
}

json_t *
ledger_finish(const struct call *call, const json_t *request, struct status *status)
{
	json_auto_t *act = ledger_request(call, request, status), *events = NULL, *clipped = NULL;
	json_t *receipt = get(act, get_flag(request, "lost") ? "loss" : "receipt");

	if (!act)
		return NULL;
	if (!receipt || !get(request, "journal"))
		return bad_input(status, "finish needs -j FILE, and the request of a step");
	for (size_t i = 1; call_argument(call, i); i++)
		if (!add_facts_from(receipt, call_argument(call, i), status))
			return NULL;
	add_facts(receipt, request);
	clipped = event_clipped(receipt);
	events = json_pack("[o]", json_masked(clipped));
	return journal_append(get_string(request, "journal"), events, status);
}
