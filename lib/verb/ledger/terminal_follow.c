/*
 * The live display of a run's progress.  After the footer is drawn, the cursor goes back above it.
 * A message that another process writes in the meantime therefore lands above the next footer, and
 * is not erased.
 */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "base/secret.h"
#include "filter/journal.h"
#include "policy/journal/event.h"
#include "sys/clock.h"
#include "sys/file.h"
#include "verb/ledger/terminal.h"
#include "view/summary.h"
#include "view/views.h"
#include "view/words.h"

#define ERASE_BELOW "\033[J"

enum {
	REDRAW_MILLISECONDS = 1000,
	FOOTER_LINES = 24,
	TAIL_BYTES = 4096,
	HEAD_BYTES = 128, /* the type is the fourth member of a line */
};

struct follower {
	const char *path;
	off_t from;   /* events before this offset are read but not shown */
	off_t offset; /* where the first unread line starts */
	int name_width;
	bool has_footer, footer_is_up;
	struct overview overview;
};

static bool
holds(const char *line, size_t length, const char *text)
{
	return memmem(line, length, text, strlen(text));
}

/* Most of a journal is decisions, and only the scheduler's are worth parsing. */
static bool
is_other_decision(const char *line, size_t length)
{
	return holds(line, length < HEAD_BYTES ? length : HEAD_BYTES, "\"type\":\"decision\"") &&
	    !holds(line, length, "\"verb\":\"schedule\"");
}

static void
take_line(struct follower *follower, struct canvas *canvas, const char *line, size_t length)
{
	bool is_news = (follower->offset += (off_t)length) > follower->from;
	json_auto_t *event = NULL;
	struct status ignored;

	if ((!is_news && !follower->has_footer) || is_other_decision(line, length))
		return;
	if (!(event = json_loadb(line, length, JSON_ALLOW_NUL, NULL)) ||
	    !event_check(event, &ignored))
		return;
	overview_add(&follower->overview, event);
	if (!is_news)
		return;
	each_item (remark, follower->overview.remarks)
		draw_progress_line(canvas, remark, &follower->name_width);
	draw_progress_line(canvas, event, &follower->name_width);
}

/* An unfinished last line is read again each time, because the next writer may remove it. */
static void
take_new_lines(struct follower *follower, struct canvas *canvas)
{
	static char bytes[JOURNAL_LINE_LIMIT + 1];
	auto_close int fd = open(follower->path, O_RDONLY | O_CLOEXEC);

	for (ssize_t got = sizeof(bytes); got == sizeof(bytes);) {
		const char *line = bytes, *end;

		if ((got = pread(fd, bytes, sizeof(bytes), follower->offset)) <= 0)
			return;
		for (; (end = memchr(line, '\n', (size_t)(bytes + got - line))); line = end + 1)
			take_line(follower, canvas, line, (size_t)(end + 1 - line));
		if (line == bytes && got == sizeof(bytes))
			follower->offset += got;
	}
}

/*
 * A line that starts before the bytes that are read is not shown.  The cut could fall inside a key,
 * which would then not be recognised and masked.
 */
static void
add_last_line(struct buf *out, const char *folder)
{
	auto_free char *path = xformat("%s/stderr", folder);
	auto_buf struct buf tail = { 0 }, masked = { 0 };
	struct status ignored;
	const char *start;
	bool is_whole;

	if (!file_read_tail(path, TAIL_BYTES, &tail, &ignored) || !tail.length)
		return;
	is_whole = tail.length < TAIL_BYTES;
	add_masked(&masked, tail.data, tail.length);
	while (masked.length && strchr(" \t\r\n", masked.data[masked.length - 1]))
		buf_resize(&masked, masked.length - 1);
	if ((start = memrchr(buf_string(&masked), '\n', masked.length)) || is_whole)
		add_flowed(out, start ? start : buf_string(&masked));
}

static json_t *
read_last_lines(const struct run_view *run)
{
	json_t *lines = json_object();

	each_task (task, run) {
		auto_free char *folder = call_folder(run, task->intent);
		auto_buf struct buf line = { 0 };

		if (folder)
			add_last_line(&line, folder);
		if (line.length)
			put_string(lines, task->id, line.data);
	}
	return lines;
}

static void
add_footer(struct follower *follower, struct canvas *canvas)
{
	struct overview *overview = &follower->overview;
	pid_t foreground = tcgetpgrp(STDOUT_FILENO);
	size_t start = canvas->text.length;
	json_auto_t *last_lines = NULL;
	int lines = 0;

	/* A background job draws no footer, because the shell is using the terminal. */
	if (!overview->run_count || !overview->runs[overview->run_count - 1].in_session ||
	    follower->offset <= follower->from || (foreground >= 0 && foreground != getpgrp()))
		return;
	overview->now = clock_now();
	overview->last_lines = last_lines =
	    read_last_lines(&overview->runs[overview->run_count - 1]);
	canvas_end_line(canvas);
	draw_footer(canvas, overview, &overview->runs[overview->run_count - 1],
	    canvas->height * 2 / 3 < FOOTER_LINES ? canvas->height * 2 / 3 : FOOTER_LINES);
	overview->last_lines = NULL;
	for (size_t i = start; i < canvas->text.length; i++)
		lines += canvas->text.data[i] == '\n';
	buf_printf(&canvas->text, "\033[%dA", lines);
	follower->footer_is_up = true;
}

static void
refresh(struct follower *follower, bool is_last)
{
	auto_canvas struct canvas canvas = terminal_canvas();

	buf_puts(&canvas.text, follower->footer_is_up ? ERASE_BELOW : "");
	follower->footer_is_up = false;
	take_new_lines(follower, &canvas);
	if (follower->has_footer && !is_last)
		add_footer(follower, &canvas);
	write_all(STDOUT_FILENO, buf_string(&canvas.text), canvas.text.length);
}

/* Reads and discards what is waiting.  Returns false at the end of the input, or on an error. */
static bool
drain(const struct pollfd *source)
{
	char ignored[4096];
	ssize_t got = source->revents ? read(source->fd, ignored, sizeof(ignored)) : 1;

	return got > 0 || (got < 0 && (errno == EINTR || errno == EAGAIN));
}

json_t *
terminal_follow(const struct call *call, const json_t *request, struct status *status)
{
	struct follower follower = { get_string(request, "journal"),
		get_integer(request, "from", 0), .has_footer = terminal_is_capable(),
		.overview.running = json_true() };
	auto_close int watch = inotify_init1(IN_CLOEXEC);
	struct pollfd sources[] = { { STDIN_FILENO, POLLIN }, { watch, POLLIN } };
	bool watching = false;

	(void)call;
	if (!follower.path)
		return bad_input(status, "no journal to follow: give -j FILE");
	signal(SIGPIPE, SIG_IGN);
	do {
		/* The watch fails until the journal exists, so until then we poll once a second. */
		watching = watching || inotify_add_watch(watch, follower.path, IN_MODIFY) >= 0;
		refresh(&follower, false);
		sources[0].revents = sources[1].revents = 0;
		poll(sources, COUNT(sources),
		    follower.has_footer || !watching ? REDRAW_MILLISECONDS : -1);
		drain(&sources[1]);
	} while (drain(&sources[0]));
	refresh(&follower, true);
	overview_release(&follower.overview);
	return json_null();
}
