#include "sys/process/sink.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/file.h"

enum {
	HALF = SINK_LIMIT / 2,
	CHUNK = 64 * 1024,
	/* A pipe holds at most 1 MiB.  Any more comes from a writer that we could not kill. */
	LAST_CHUNKS = 16,
};

int
sink_open(struct sink *sink, const char *path, struct status *status)
{
	int ends[2];

	sink->path = path;
	sink->fd = path ? open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)
			: fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3);
	if (sink->fd < 0 || pipe2(ends, O_CLOEXEC) != 0) {
		broken_errno(status, "cannot write %s", path ? path : "to standard error");
		return -1;
	}
	sink->is_terminal = isatty(sink->fd);
	sink->source = ends[0];
	fcntl(sink->source, F_SETFL, O_NONBLOCK);
	return ends[1];
}

static void
pass_on(struct sink *sink, const char *bytes, size_t length)
{
	auto_buf struct buf shown = { 0 };

	if (sink->is_terminal)
		add_printable_except(&shown, bytes, length, "\n");
	if (!write_all(
		sink->fd, shown.data ? shown.data : bytes, shown.data ? shown.length : length))
		sink->error = errno;
}

static void
trim_tail(struct sink *sink)
{
	sink->left_out += sink->tail.length - HALF;
	buf_remove(&sink->tail, 0, sink->tail.length - HALF);
}

bool
sink_pump(struct sink *sink)
{
	char bytes[CHUNK];
	ssize_t got = read(sink->source, bytes, sizeof(bytes));

	if (got == 0)
		close_indirect(&sink->source);
	if (got <= 0)
		return false;
	if (sink->total < HALF)
		pass_on(sink, bytes, (size_t)got);
	else
		buf_add(&sink->tail, bytes, (size_t)got);
	sink->total += (size_t)got;
	if (sink->tail.length > SINK_LIMIT - CHUNK)
		trim_tail(sink);
	return true;
}

bool
sink_close(struct sink *sink, struct status *status)
{
	for (int chunks = 0; chunks < LAST_CHUNKS && sink->source >= 0 && sink_pump(sink); chunks++)
		;
	if (sink->tail.length > HALF)
		trim_tail(sink);
	if (sink->left_out)
		dprintf(sink->fd, "\n[trustcore: %zu bytes left out]\n", sink->left_out);
	pass_on(sink, buf_string(&sink->tail), sink->tail.length);
	buf_release(&sink->tail);
	close_indirect(&sink->source);
	close_indirect(&sink->fd);
	errno = sink->error;
	return !sink->error || !sink->path || broken_errno(status, "cannot write %s", sink->path);
}
