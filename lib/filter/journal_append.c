#include "filter/journal.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/instant.h"
#include "base/text.h"
#include "policy/journal/chain.h"
#include "policy/journal/event.h"
#include "sys/clock.h"
#include "sys/file.h"
#include "sys/lock.h"

enum {
	FIRST_LOOK = 8 * 1024,
	WRITE_TRIES = 3,
};

/* The last entry before some offset, without its trailing white space. */
struct last_entry {
	struct buf text;
	off_t start;
	bool finished; /* a newline follows it */
};

/* Reads backwards in a growing window, so the cost depends only on the length of the last entry. */
static bool
read_last_entry(int fd, off_t end, struct last_entry *last)
{
	for (size_t window = FIRST_LOOK; window <= 4 * JOURNAL_LINE_LIMIT; window *= 2) {
		size_t size = (off_t)window < end ? window : (size_t)end, length = size, start;
		auto_free char *bytes = xmalloc(size);
		bool is_pretty;

		if (pread(fd, bytes, size, end - (off_t)size) != (ssize_t)size)
			return false;
		for (last->finished = false; length && isspace((unsigned char)bytes[length - 1]);)
			last->finished |= bytes[--length] == '\n';
		is_pretty = length >= 2 && memcmp(bytes + length - 2, "\n}", 2) == 0;
		for (start = length; start; start--)
			if (bytes[start - 1] == '\n' && (!is_pretty || bytes[start] == '{'))
				break;
		if (!start && (off_t)size < end)
			continue;
		start += bom_length(bytes + start, length - start);
		last->start = end - (off_t)(size - start);
		buf_resize(&last->text, 0);
		buf_add(&last->text, bytes + start, length - start);
		return true;
	}
	errno = EFBIG;
	return false;
}

/* Each sum covers the previous sum, so checking the last entry takes the entry before it. */
static bool
follows_its_predecessor(int fd, const struct last_entry *last, struct status *status)
{
	struct last_entry before = { 0 };
	struct chain chain = chain_start();
	__attribute__((cleanup(shapes_release))) struct shapes shapes = { 0 };
	json_auto_t *event = NULL;
	const char *type;
	bool known = read_last_entry(fd, last->start, &before) &&
	    (!before.text.length ||
		((event = chain_parse(before.text.data, before.text.length, status)) &&
		    chain_resume(&chain, event, status)));

	buf_release(&before.text);
	if (!known)
		return bad_input(status, "the line before it cannot be read");
	return chain_follow(&chain, &shapes, last->text.data, last->text.length, &type, status);
}

/* Saves an incomplete last line in JOURNAL.torn, and syncs that, before truncating the journal. */
static bool
set_aside(const char *path, int journal, const struct last_entry *torn, struct status *status)
{
	auto_free char *aside = xformat("%s.torn", path);
	auto_close int fd = open(aside, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);

	if (fd < 0 || !write_all(fd, torn->text.data, torn->text.length) ||
	    !write_all(fd, "\n", 1) || fsync(fd) != 0 || ftruncate(journal, torn->start) != 0)
		return broken_errno(status, "cannot move a torn line to %s", aside);
	return sync_parent(aside, status);
}

/*
 * Sets `chain` from the last event before `end`.  If no newline follows that event, adds one to
 * `line`.  A damaged journal is left unchanged, including any incomplete last line.
 */
static bool
find_end(const char *path, int fd, off_t end, struct chain *chain, struct buf *line,
    struct status *status)
{
	struct last_entry last = { 0 };
	json_auto_t *event = NULL;
	bool found;

	if (!read_last_entry(fd, end, &last)) {
		found = broken_errno(status, "cannot read the last line of %s", path);
	} else if (!last.text.length) {
		found = sync_parent(path, status);
	} else if (!last.finished && chain_is_torn(last.text.data, last.text.length)) {
		found = find_end(path, fd, last.start, chain, line, status) &&
		    set_aside(path, fd, &last, status);
	} else if ((event = chain_parse(last.text.data, last.text.length, status)) &&
	    chain_resume(chain, event, status) && follows_its_predecessor(fd, &last, status)) {
		buf_puts(line, last.finished ? "" : "\n");
		found = true;
	} else {
		found = broken(status, "%s is damaged in its last line: %s", path, status->message);
	}
	buf_release(&last.text);
	return found;
}

static int
open_locked(const char *path, struct status *status)
{
	int fd = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);

	if (fd >= 0 && !file_lock(fd, LOCK_EX))
		close_indirect(&fd);
	if (fd < 0)
		broken_errno(status, "cannot open %s", path);
	return fd;
}

/* A failed write is truncated away, or a retry would record its events twice. */
static bool
write_lines(const char *path, int fd, const struct buf *lines, struct status *status)
{
	off_t end = lseek(fd, 0, SEEK_END);

	for (int tries = 0; tries < WRITE_TRIES; tries++) {
		if (write_all(fd, lines->data, lines->length) && fdatasync(fd) == 0)
			return true;
		broken_errno(status, "cannot write %s", path);
		if (ftruncate(fd, end) != 0)
			break;
	}
	return false;
}

json_t *
journal_append(const char *path, const json_t *events, struct status *status)
{
	struct chain chain = chain_start();
	auto_buf struct buf lines = { 0 };
	json_auto_t *stored = json_array();
	auto_close int fd = -1;
	struct status attempt = { 0 };

	each_item (event, events)
		if (!event_check(event, status))
			return NULL;
	if (!json_array_size(events))
		return json_incref(stored);
	if ((fd = open_locked(path, status)) < 0 ||
	    !find_end(path, fd, lseek(fd, 0, SEEK_END), &chain, &lines, status))
		return NULL;
	each_item (event, events) {
		size_t start = lines.length;

		json_array_append_new(stored,
		    chain_extend(&chain, event, get_instant(event, "now", clock_now()), &lines));
		if (lines.length - start > JOURNAL_LINE_LIMIT)
			return bad_input(status,
			    "the event is over the limit of 1 MiB a line: name a file instead");
	}
	if (write_lines(path, fd, &lines, &attempt))
		return json_incref(stored);
	*status = attempt;
	return NULL;
}
