#include "sys/remote/channel.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/clock.h"
#include "sys/file.h"

#define MARK "tc-job "
#define TOO_MUCH "it sent more than a job may"

enum {
	BEAT_SECONDS = 2,
	LONGEST_BANNER = 64 * 1024,
	CHUNK = 64 * 1024,
};

void
channel_open(struct channel *channel)
{
	signal(SIGPIPE, SIG_IGN);
	fcntl(channel->in, F_SETFL, O_NONBLOCK);
	fcntl(channel->out, F_SETFL, O_NONBLOCK);
	channel->last_beat = clock_elapsed();
}

void
channel_close(struct channel *channel)
{
	close_indirect(&channel->in);
	close_indirect(&channel->out);
	buf_release(&channel->pending);
	free(channel->attempt);
}

/* Waits until the descriptor is ready.  Heartbeats and interrupts happen only between messages. */
static bool
await(struct channel *channel, struct pollfd wanted, bool is_between, struct status *status)
{
	double deadline = clock_elapsed() + channel->patience;

	for (;;) {
		struct pollfd watched[] = { wanted,
			{ channel->errors ? channel->errors->source : -1, POLLIN },
			{ is_between && channel->interrupt ? channel->interrupt : -1, POLLIN } };
		double left = fmin(deadline - clock_elapsed(), BEAT_SECONDS / 4.0);

		if (poll(watched, COUNT(watched), (int)(fmax(left, 0) * 1000)) < 0 &&
		    errno != EINTR)
			return broken_errno(status, "cannot wait");
		if (watched[1].revents)
			sink_pump(channel->errors);
		if (is_between && channel->beat &&
		    clock_elapsed() >= channel->last_beat + BEAT_SECONDS) {
			channel->last_beat = clock_elapsed();
			if (!channel->beat(channel, channel->context, status))
				return false;
		}
		if (watched[0].revents || watched[2].revents)
			return watched[0].revents;
		if (left <= 0)
			return broken(status, "it was silent for %g seconds", channel->patience);
	}
}

static bool
send_bytes(struct channel *channel, const char *bytes, size_t length, struct status *status)
{
	while (length) {
		ssize_t sent = write(channel->out, bytes, length);

		if (sent < 0 && errno != EAGAIN && errno != EINTR)
			return broken(status, "it stopped listening");
		if (sent < 0 &&
		    !await(channel, (struct pollfd){ channel->out, POLLOUT }, false, status))
			return false;
		if (sent < 0)
			continue;
		bytes += sent;
		length -= (size_t)sent;
		channel->bytes_sent += sent;
	}
	return true;
}

/* A message ends with a newline, since srun passes on only whole lines. */
bool
channel_send(struct channel *channel, json_t *header, int body, struct status *status)
{
	json_auto_t *owned = header;
	auto_buf struct buf line = { 0 };
	struct stat info;
	off_t left =
	    body >= 0 && fstat(body, &info) == 0 ? info.st_size - lseek(body, 0, SEEK_CUR) : 0;

	if (left > 0)
		put_number(owned, "length", (double)left);
	buf_printf(&line, "\n" MARK "%s ", channel->attempt);
	add_json(&line, owned);
	buf_putc(&line, '\n');
	if (!send_bytes(channel, line.data, line.length, status))
		return false;
	for (char bytes[CHUNK]; left > 0;) {
		ssize_t got = read(body, bytes, left < CHUNK ? (size_t)left : CHUNK);

		if (got <= 0)
			return broken(status, "a file shrank while it was sent");
		if (!send_bytes(channel, bytes, (size_t)got, status))
			return false;
		left -= got;
	}
	return !get(owned, "length") || send_bytes(channel, "\n", 1, status);
}

bool
channel_beat(struct channel *channel, void *context, struct status *status)
{
	(void)context, (void)status;
	channel_send(channel, json_pack("{ss}", "kind", "beat"), -1, &(struct status){ 0 });
	return true;
}

static bool
read_more(struct channel *channel, bool is_between, struct status *status)
{
	ssize_t got;

	if (!await(channel, (struct pollfd){ channel->in, POLLIN }, is_between, status))
		return false;
	got = file_read_more(channel->in, &channel->pending);
	if (got == 0 || (got < 0 && errno != EAGAIN))
		return broken(status, "its output ended before its receipt");
	channel->room -= got > 0 ? got : 0;
	return channel->room >= 0 || broken(status, TOO_MUCH);
}

/* Returns the next line, which the caller frees, or NULL. */
static char *
next_line(struct channel *channel, struct status *status)
{
	const char *end;
	size_t searched = 0;
	char *line;

	while (!(end = memchr(buf_string(&channel->pending) + searched, '\n',
		     channel->pending.length - searched))) {
		if ((searched = channel->pending.length) > REQUEST_LIMIT)
			return broken(status, "it sent a line that is too long");
		if (!read_more(channel, true, status))
			return NULL;
	}
	line = xstrndup(channel->pending.data, (size_t)(end - channel->pending.data));
	buf_remove(&channel->pending, 0, (size_t)(end - channel->pending.data) + 1);
	return line;
}

static json_t *
header_in(struct channel *channel, const char *line, struct status *status)
{
	const char *rest = line + strlen(MARK);
	auto_free char *attempt = next_word(&rest);
	json_auto_t *header = json_loads(rest, JSON_ALLOW_NUL, NULL);

	if (!attempt || !get_string(header, "kind") || get_integer(header, "length", 0) < 0)
		return broken(status, "it sent a message that is cut short or garbled");
	if (!channel->attempt)
		channel->attempt = xstrdup(attempt);
	if (!equal(attempt, channel->attempt))
		return broken(status, "it answered for another attempt");
	if (get_integer(header, "length", 0) > channel->room + (off_t)channel->pending.length)
		return broken(status, TOO_MUCH);
	channel->has_heard = true;
	return json_incref(header);
}

json_t *
channel_receive(struct channel *channel, struct status *status)
{
	for (size_t passed_over = 0;;) {
		auto_free char *line = next_line(channel, status);
		json_t *header;

		if (!line)
			return NULL;
		if (!starts_with(line, MARK)) {
			if ((*line && channel->has_heard) ||
			    (passed_over += strlen(line) + 1) > LONGEST_BANNER)
				return broken(status, "it printed what is no message: %.80s", line);
			continue;
		}
		if (!member_is(header = header_in(channel, line, status), "kind", "beat"))
			return header;
		json_decref(header);
		passed_over = 0;
	}
}

bool
channel_take_body(struct channel *channel, const json_t *header, int file, struct status *status)
{
	for (size_t left = (size_t)get_integer(header, "length", 0); left;) {
		size_t part;

		if (!channel->pending.length && !read_more(channel, false, status))
			return false;
		part = left < channel->pending.length ? left : channel->pending.length;
		if (!write_all(file, buf_string(&channel->pending), part))
			return broken_errno(status, "cannot keep what it sent");
		buf_remove(&channel->pending, 0, part);
		left -= part;
	}
	return true;
}
