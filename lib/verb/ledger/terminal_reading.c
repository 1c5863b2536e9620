#include "verb/ledger/terminal_reading.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/instant.h"
#include "base/text.h"
#include "filter/journal.h"
#include "verb/ledger/gather.h"

void
reading_release(struct reading *reading)
{
	overview_release(&reading->overview);
	json_decref(reading->events);
	free(reading->folder);
}

static bool
take_event(void *context, json_t *event, struct status *status)
{
	struct reading *reading = context;

	(void)status;
	overview_add(&reading->overview, event);
	each_item (remark, reading->overview.remarks)
		if (reading->task && member_is(remark, "taskId", reading->task))
			json_array_append(reading->events, remark);
	if (reading->task && member_is(event, "taskId", reading->task) &&
	    !member_is(event, "type", "decision"))
		json_array_append(reading->events, event);
	return true;
}

bool
read_journal(
    struct reading *reading, const char *path, const json_t *request, struct status *status)
{
	struct overview *overview = &reading->overview;
	enum journal_trust trust;

	if (!path)
		return false;
	trust = journal_browse(path, take_event, reading, status);
	overview->trust = trust == JOURNAL_DAMAGED ? "damaged"
	    : trust == JOURNAL_UNVERIFIED          ? "unverified"
						   : NULL;
	overview->running = get(request, "running");
	overview->is_merged = get_flag(request, "merged");
	overview->has_moved = get_flag(request, "moved");
	overview->is_unproved = get_flag(request, "unproved");
	overview->folder = reading->folder = getcwd(NULL, 0);
	overview->now = get_instant(request, "now", 0);
	overview_finish(overview);
	return overview->run_count || !status->code;
}

static bool
refuse_task(const struct reading *reading, struct status *status)
{
	auto_buf struct buf names = { 0 };
	auto_free char *meant = NULL;

	/* Damage to the journal may be why the task is missing, so that error is kept. */
	if (status->code)
		return false;
	for (size_t i = 0; i < reading->overview.run_count; i++)
		each_member (id, number, reading->overview.runs[i].task_numbers)
			buf_printf(&names, "%s%s", names.length ? " " : "", id);
	if ((meant = likely_spelling(reading->task, buf_string(&names))))
		return bad_input(
		    status, "there is no task %.80s: did you mean %s?", reading->task, meant);
	return bad_input(
	    status, "there is no task %.80s: tc-ledger show lists them", reading->task);
}

/* The first argument is the task, so the journal can only be the second. */
static const char *
journal_after_task(const struct call *call, const json_t *request, struct status *status)
{
	json_auto_t *rest = json_copy(call->arguments);
	struct call shifted = *call;

	if (call_argument(call, 1) && !get(request, "journal"))
		return call_argument(call, 1);
	json_array_clear(shifted.arguments = rest);
	return ledger_journal(&shifted, request, status);
}

bool
read_task(struct reading *reading, const struct call *call, const json_t *request,
    struct subject *subject, struct status *status)
{
	const struct overview *overview = &reading->overview;

	if (!(reading->task = call_argument(call, 0)))
		return bad_input(status, "%s needs a task: tc-ledger %s TASK", call->verb->name,
		    call->verb->name);
	reading->events = json_array();
	if (!read_journal(reading, journal_after_task(call, request, status), request, status))
		return false;
	/* If several runs share the journal, use the latest run that has the task. */
	for (size_t i = overview->run_count; i-- > 0;) {
		const struct run_view *run = &overview->runs[i];
		long long number = get_integer(run->task_numbers, reading->task, -1);

		if (number < 0)
			continue;
		*subject = subject_of(overview, run, &run->tasks[number]);
		for (size_t j = json_array_size(reading->events); j-- > 0;)
			if (!member_is(json_array_get(reading->events, j), "runId", run->id))
				json_array_remove(reading->events, j);
		return true;
	}
	return refuse_task(reading, status);
}
