/* Describes the events that belong to the whole run rather than to one task. */
#include <string.h>

#include "base/text.h"
#include "policy/journal/event.h"
#include "view/failure.h"
#include "view/tell.h"
#include "view/words.h"

static void
add_act(struct buf *out, const char *before, const json_t *act)
{
	add_member(out, before, act, "act");
	add_member(out, " ", act, "step");
	if (!strchr(get_string_or(act, "name", ":"), ':'))
		add_member(out, " of ", act, "name");
}

void
tell_decision(struct buf *out, const json_t *event)
{
	const json_t *answer = json_object_get(event, "answer");

	buf_puts(out, "decision");
	add_member(out, " of ", event, "program");
	add_member(out, " ", event, "verb");
	buf_puts(out, answer ? ": " : "");
	if (get_string(answer, "step") || get_string(answer, "action")) {
		buf_puts(out, get_string_or(answer, "step", get_string(answer, "action")));
		add_member(out, ", ", answer, "reason");
	} else if (member_is(event, "verb", "schedule") && json_is_array(answer)) {
		each_item (act, answer)
			add_act(out, act_index ? "; " : "", act);
	} else if (json_is_array(answer)) {
		buf_puts(out, say_count((int)json_array_size(answer), "line").text);
	} else if (answer) {
		add_json(out, answer);
	}
}

void
tell_run_started(struct buf *out, const json_t *event)
{
	buf_printf(out, "run %s started", get_string(event, "runId"));
	if (get(event, "taskIds"))
		buf_printf(out, ", %s",
		    say_count((int)json_array_size(get(event, "taskIds")), "task").text);
	if (member_is(event, "boundary", "none"))
		buf_puts(out, ", with no sandbox");
}

void
tell_run_ended(struct buf *out, const json_t *event)
{
	if (member_is(event, "reason", "nothing_to_do")) {
		buf_puts(out, "nothing to do");
		add_member(out, " in run ", event, "runId");
		return;
	}
	buf_puts(out, "run");
	add_member(out, " ", event, "runId");
	buf_puts(out, " ended");
	add_member(out, ": ", event, get(event, "reason") ? "reason" : "outcome");
}

void
tell_rebaseline(struct buf *out, const json_t *event)
{
	buf_printf(out, "baseline taken at %.12s", get_string_or(event, "baseHead", "its commit"));
}

void
tell_rewound(struct buf *out, const json_t *event)
{
	if (get(event, "rejected"))
		add_member(out, "rejected ", event, "rejected");
	else
		buf_printf(
		    out, "rebased onto %.12s", get_string_or(event, "baseHead", "another commit"));
	buf_printf(out, "; %s taken off the branch",
	    say_count((int)json_object_size(get(event, "unlanded")), "commit").text);
	add_member(out, "; its old tip is ", event, "savedRef");
}

void
tell_replan(struct buf *out, const json_t *event)
{
	if (member_is(event, "outcome", "failed")) {
		buf_puts(out, "the plan's edit was not taken");
		add_member(out, ": ", event, "reason");
	} else {
		buf_puts(out, "the plan was read again");
	}
}

void
tell_lost(struct buf *out, const json_t *event)
{
	buf_printf(out, "%s lost the %s job", say_worker(event).text,
	    get_string_or(event, "lostStep", "last"));
	add_member(out, ": ", event, "reason");
	add_member(out, ": ", event, "evidence");
}

void
tell_probe(struct buf *out, const json_t *event)
{
	const char *provider = get_string_or(event, "provider", "the provider");

	if (event_is(event, "step.started")) {
		buf_printf(out, "probing %s", provider);
		if (get_number(event, "waitSeconds", 0) > 0)
			buf_printf(
			    out, " in %s", say_duration(get_number(event, "waitSeconds", 0)).text);
	} else if (member_is(event, "outcome", "passed")) {
		buf_printf(out, "%s answers a probe", provider);
	} else {
		buf_printf(out, "%s failed a probe", provider);
		if (is_fault(event) || get(event, "evidence"))
			add_cause(out, event);
	}
}
