#include "verb/ledger/terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/instant.h"
#include "base/setting.h"
#include "base/text.h"
#include "filter/journal.h"
#include "verb/ledger/gather.h"
#include "view/views.h"

enum {
	USUAL_WIDTH = 80,
	USUAL_HEIGHT = 24,
	NARROWEST = 20,
	WIDEST = 1000,
};

/* One reading of a journal. */
struct reading {
	struct overview overview;
	char *folder;
	const char *task; /* whose events to keep, or NULL */
	json_t *events;
};

#define auto_reading __attribute__((cleanup(reading_release)))

bool
terminal_is_capable(void)
{
	return isatty(STDOUT_FILENO) && !equal(getenv("TERM"), "dumb");
}

struct canvas
terminal_canvas(void)
{
	const char *no_colour = getenv("NO_COLOR");
	struct canvas canvas = { .width = USUAL_WIDTH, .clips = isatty(STDOUT_FILENO) };
	struct winsize size = { 0 };
	double columns;

	canvas.colour = terminal_is_capable() && !(no_colour && *no_colour);
	if (canvas.clips && ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 &&
	    size.ws_col >= NARROWEST)
		canvas.width = size.ws_col;
	if (canvas.clips)
		canvas.height = size.ws_row ? size.ws_row : USUAL_HEIGHT;
	if (parse_number(getenv("COLUMNS"), &columns) && columns >= NARROWEST &&
	    columns <= WIDEST) {
		canvas.width = (int)columns;
		canvas.clips = true;
	}
	return canvas;
}

static json_t *
print_canvas(struct canvas *canvas)
{
	fwrite(buf_string(&canvas->text), 1, canvas->text.length, stdout);
	buf_resize(&canvas->text, 0);
	return json_null();
}

static void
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

/* False if there is nothing to show.  Damage with something to show is only in the status. */
static bool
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
	overview->folder = reading->folder = getcwd(NULL, 0);
	overview->now = get_instant(request, "now", 0);
	overview_finish(overview);
	return overview->run_count || !status->code;
}

static bool
wants_json(const struct call *call, const json_t *request)
{
	return get_flag(request, "json") || call->pick || call->shell;
}

static void
draw_empty(struct canvas *canvas, const struct overview *overview)
{
	if (!overview->run_count)
		canvas_rest(canvas, INK_PLAIN, "the journal holds no run yet");
}

json_t *
terminal_show(const struct call *call, const json_t *request, struct status *status)
{
	auto_reading struct reading reading = { 0 };
	auto_canvas struct canvas canvas = terminal_canvas();
	const struct overview *overview = &reading.overview;
	json_auto_t *lines = json_array();

	if (!read_journal(&reading, ledger_journal(call, request, status), request, status))
		return NULL;
	for (size_t i = 0; i < overview->run_count; i++) {
		const struct run_view *run = &overview->runs[i];
		auto_free struct subject *subjects = subjects_of(overview, run);

		for (size_t j = 0; j < run->task_count && wants_json(call, request); j++)
			json_array_append_new(lines, subject_json(&subjects[j]));
		if (i)
			canvas_end_line(&canvas);
		draw_show(&canvas, overview, run, get_flag(request, "brief"));
	}
	draw_empty(&canvas, overview);
	return wants_json(call, request) ? json_incref(lines) : print_canvas(&canvas);
}

json_t *
terminal_timeline(const struct call *call, const json_t *request, struct status *status)
{
	auto_reading struct reading reading = { 0 };
	auto_canvas struct canvas canvas = terminal_canvas();

	if (!read_journal(&reading, ledger_journal(call, request, status), request, status))
		return NULL;
	for (size_t i = 0; i < reading.overview.run_count; i++) {
		if (i)
			canvas_end_line(&canvas);
		draw_timeline(&canvas, &reading.overview, &reading.overview.runs[i]);
	}
	draw_empty(&canvas, &reading.overview);
	return print_canvas(&canvas);
}

static json_t *
refuse_task(const struct reading *reading, struct status *status)
{
	auto_buf struct buf names = { 0 };
	auto_free char *meant = NULL;

	/* The damage may be why it is missing, and is the worse news. */
	if (status->code)
		return NULL;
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
journal_of_why(const struct call *call, const json_t *request, struct status *status)
{
	json_auto_t *rest = json_copy(call->arguments);
	struct call shifted = *call;

	if (call_argument(call, 1) && !get(request, "journal"))
		return call_argument(call, 1);
	json_array_clear(shifted.arguments = rest);
	return ledger_journal(&shifted, request, status);
}

json_t *
terminal_why(const struct call *call, const json_t *request, struct status *status)
{
	auto_reading struct reading reading = { .task = call_argument(call, 0),
		.events = json_array() };
	auto_canvas struct canvas canvas = terminal_canvas();
	const struct overview *overview = &reading.overview;

	if (!reading.task)
		return bad_input(status, "why needs a task: tc-ledger why TASK");
	if (!read_journal(&reading, journal_of_why(call, request, status), request, status))
		return NULL;
	/* Where several runs share a journal, the last that has the task is meant. */
	for (size_t i = overview->run_count; i-- > 0;) {
		const struct run_view *run = &overview->runs[i];
		long long number = get_integer(run->task_numbers, reading.task, -1);
		json_auto_t *events = json_array();
		struct subject subject;

		if (number < 0)
			continue;
		subject = subject_of(overview, run, &run->tasks[number]);
		if (wants_json(call, request))
			return subject_json(&subject);
		each_item (event, reading.events)
			if (member_is(event, "runId", run->id))
				json_array_append(events, event);
		draw_why(&canvas, &subject, events);
		return print_canvas(&canvas);
	}
	return refuse_task(&reading, status);
}

struct log {
	struct canvas canvas;
	int name_width;
};

static bool
print_event(void *context, json_t *event, struct status *status)
{
	struct log *log = context;

	draw_log_line(&log->canvas, event, &log->name_width);
	print_canvas(&log->canvas);
	return !ferror(stdout) || broken(status, "cannot write the output");
}

json_t *
terminal_log(const struct call *call, const json_t *request, struct status *status)
{
	const char *path = ledger_journal(call, request, status);
	struct log log = { terminal_canvas() };

	if (path)
		journal_browse(path, print_event, &log, status);
	canvas_release(&log.canvas);
	return status->code ? NULL : json_null();
}
