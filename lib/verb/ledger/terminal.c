#include "verb/ledger/terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/secret.h"
#include "base/setting.h"
#include "base/text.h"
#include "filter/journal.h"
#include "verb/ledger/gather.h"
#include "verb/ledger/terminal_reading.h"
#include "view/markdown.h"
#include "view/summary.h"
#include "view/views.h"

enum {
	USUAL_WIDTH = 80,
	USUAL_HEIGHT = 24,
	NARROWEST = 20,
	WIDEST = 1000,
};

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
		if (get_flag(request, "markdown"))
			markdown_run(&canvas.text, overview, run, get_flag(request, "published"));
		else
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

json_t *
terminal_why(const struct call *call, const json_t *request, struct status *status)
{
	auto_reading struct reading reading = { 0 };
	auto_canvas struct canvas canvas = terminal_canvas();
	struct subject subject;

	if (!read_task(&reading, call, request, &subject, status))
		return NULL;
	if (wants_json(call, request))
		return subject_json(&subject);
	if (get_flag(request, "markdown"))
		markdown_task(&canvas.text, &subject, get_flag(request, "published"));
	else
		draw_why(&canvas, &subject, reading.events);
	return print_canvas(&canvas);
}

json_t *
terminal_calls(const struct call *call, const json_t *request, struct status *status)
{
	auto_reading struct reading reading = { 0 };
	struct subject subject;

	if (!read_task(&reading, call, request, &subject, status))
		return NULL;
	return calls_of_task(&subject, reading.events);
}

json_t *
terminal_summary(const struct call *call, const json_t *request, struct status *status)
{
	auto_reading struct reading reading = { 0 };
	auto_canvas struct canvas canvas = { 0 };
	json_auto_t *lines = json_array();

	if (!read_journal(&reading, ledger_journal(call, request, status), request, status))
		return NULL;
	for (size_t i = 0; i < reading.overview.run_count; i++)
		json_array_append_new(
		    lines, summary_of_run(&reading.overview, &reading.overview.runs[i]));
	each_item (line, lines)
		canvas_rest(&canvas, INK_PLAIN, get_string(line, "text"));
	return wants_json(call, request) ? json_incref(lines) : print_canvas(&canvas);
}

/* A notice has to be sent even if the journal is damaged, so errors in reading are ignored. */
json_t *
terminal_tell(const struct call *call, const json_t *request, struct status *status)
{
	auto_reading struct reading reading = { 0 };
	const struct overview *overview = &reading.overview;
	const struct run_view *run = NULL;
	json_t *event = json_masked(request);
	struct status ignored = { 0 };

	(void)call, (void)status;
	if (member_is(event, "type", "run.ended"))
		read_journal(&reading, get_string(request, "journal"), request, &ignored);
	for (size_t i = 0; i < overview->run_count; i++)
		if (member_is(event, "runId", overview->runs[i].id))
			run = &overview->runs[i];
	json_object_del(event, "journal");
	put_new(event, "text", text_of_event(event, overview, run));
	return event;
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
