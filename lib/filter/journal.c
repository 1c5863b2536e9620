#include "filter/journal.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "policy/journal/chain.h"
#include "policy/journal/event.h"
#include "sys/file.h"

enum {
	READ_SIZE = 128 * 1024
};

struct reader {
	int fd;
	struct buf bytes;
	size_t used;
	off_t offset; /* in the file, of the first byte that is not used */
	size_t newlines;
	bool ended;
	int error;
};

/* Just after the last event that was taken in. */
struct position {
	struct chain chain;
	off_t offset;
	size_t newlines;
};

struct journal_follower {
	char *path;
	int fd; /* stays open, so that no later file can be given its inode */
	struct position at;
	struct digest tail; /* of the bytes before its place, to notice a file rewritten in place */
};

/* One event's text, with no space around it; several lines if it was pretty-printed. */
struct entry {
	char *text; /* ends with a NUL, unless it is over the limit */
	size_t length;
	size_t line;
	bool unfinished; /* the input ended before its newline */
};

#define auto_reader __attribute__((cleanup(reader_release)))

static void
reader_release(struct reader *reader)
{
	buf_release(&reader->bytes);
}

static void
read_more(struct reader *reader)
{
	struct buf *bytes = &reader->bytes;
	ssize_t got;

	if (reader->used)
		memmove(bytes->data, bytes->data + reader->used, bytes->length - reader->used);
	buf_resize(bytes, bytes->length - reader->used);
	reader->used = 0;
	fflush(stdout);
	do
		got = read(reader->fd, buf_reserve(bytes, READ_SIZE), READ_SIZE);
	while (got < 0 && errno == EINTR);
	if (got < 0)
		reader->error = errno;
	buf_resize(bytes, bytes->length + (got > 0 ? (size_t)got : 0));
	reader->ended = got <= 0;
}

/* The newline that ends the entry, or NULL if it has not come yet. */
static const char *
entry_end(const char *text, size_t length, size_t *inner_newlines)
{
	const char *end = memchr(text, '\n', length), *brace = text + bom_length(text, length);

	*inner_newlines = 0;
	if (!end || *brace != '{' || brace + 1 + (brace[1] == '\r') != end)
		return end;
	if (!(brace = memmem(text, length, "\n}", 2)))
		return NULL;
	for (const char *at = end; at <= brace; at++)
		*inner_newlines += *at == '\n';
	return memchr(brace + 1, '\n', length - (size_t)(brace + 1 - text));
}

static void
trim(struct entry *entry)
{
	size_t bom = bom_length(entry->text, entry->length);

	entry->text += bom;
	entry->length -= bom;
	while (entry->length && isspace((unsigned char)*entry->text))
		entry->text++, entry->length--;
	while (entry->length && isspace((unsigned char)entry->text[entry->length - 1]))
		entry->length--;
	entry->text[entry->length] = '\0';
}

static bool
next_entry(struct reader *reader, struct entry *entry)
{
	for (;;) {
		char *text = (char *)buf_string(&reader->bytes) + reader->used;
		size_t left = reader->bytes.length - reader->used, inner_newlines;
		const char *end = entry_end(text, left, &inner_newlines);

		if (!end && !reader->ended && left <= JOURNAL_LINE_LIMIT) {
			read_more(reader);
			continue;
		}
		if (!left)
			return false;
		*entry = (struct entry){ text, end ? (size_t)(end - text) : left,
			reader->newlines + 1, !end && reader->ended };
		reader->used += entry->length + (end != NULL);
		reader->offset += (off_t)(entry->length + (end != NULL));
		reader->newlines += inner_newlines + (end != NULL);
		if (entry->length <= JOURNAL_LINE_LIMIT)
			trim(entry);
		if (entry->length)
			return true;
	}
}

static bool
follow(struct chain *chain, const struct entry *entry, const char **type, struct status *status)
{
	if (entry->length > JOURNAL_LINE_LIMIT)
		return bad_input(status, "it is over the limit of 1 MiB a line");
	return chain_follow(chain, entry->text, entry->length, type, status);
}

static bool
is_torn(const struct entry *entry)
{
	return entry->unfinished && entry->length <= JOURNAL_LINE_LIMIT &&
	    chain_is_torn(entry->text, entry->length);
}

static const char *
name_of(const char *path)
{
	return equal(path, "-") ? "the journal" : path;
}

static bool
damaged(
    const char *path, const struct entry *entry, const struct status *why, struct status *status)
{
	return broken(
	    status, "%s is damaged at line %zu: %s", name_of(path), entry->line, why->message);
}

static bool
read_failed(const char *path, const struct reader *reader, struct status *status)
{
	if (reader->error)
		broken(status, "cannot read %s: %s", name_of(path), strerror(reader->error));
	return reader->error;
}

/* Capitals are rare in a journal, so on lines this short going by one beats strstr(). */
static bool
line_holds(const struct entry *entry, const char *needle)
{
	size_t capital = 0, length = strlen(needle);

	while (needle[capital] && (needle[capital] < 'A' || needle[capital] > 'Z'))
		capital++;
	if (capital == length || entry->length < length)
		return strstr(entry->text, needle);
	for (const char *at = entry->text + capital; (at = strchr(at, needle[capital])); at++)
		if (strncmp(at - capital, needle, length) == 0)
			return true;
	return false;
}

static bool
is_wanted(const struct journal_query *query, const struct entry *entry, const char *type)
{
	char name[32] = "";
	size_t i;

	if (!type)
		return true;
	for (i = 0; i < sizeof(name) - 1 && type[i] != '"'; i++)
		name[i] = type[i];
	if (among(name, query->types))
		return true;
	if (!query->decisions && equal(name, "decision"))
		return false;
	for (i = 0; i < JOURNAL_NEEDLES && query->any[i]; i++)
		if (line_holds(entry, query->any[i]))
			return true;
	for (i = 0; i < JOURNAL_NEEDLES && query->all[i]; i++)
		if (!line_holds(entry, query->all[i]))
			return false;
	return i > 0;
}

/* The descriptor stands at `at`, which moves past each event once it is checked and visited. */
static bool
read_on(const char *path, int fd, struct position *at, struct journal_query *query,
    journal_visitor *visit, void *context, struct status *status)
{
	auto_reader struct reader reader = { fd, .offset = at->offset, .newlines = at->newlines };
	struct chain chain = at->chain;
	struct entry entry;
	struct status why;

	while ((!query->up_to || chain.seq < query->up_to) && next_entry(&reader, &entry)) {
		json_auto_t *event = NULL;
		const char *type = NULL;

		if ((query->torn = is_torn(&entry)))
			break;
		if (!follow(&chain, &entry, &type, &why) ||
		    (visit && is_wanted(query, &entry, type) &&
			!(event = chain_parse(entry.text, entry.length, &why))))
			return damaged(path, &entry, &why, status);
		if (event && !visit(context, event, status))
			return false;
		*at = (struct position){ chain, reader.offset, reader.newlines };
	}
	query->last_seq = chain.seq;
	return !read_failed(path, &reader, status);
}

bool
journal_read(const char *path, struct journal_query *query, journal_visitor *visit, void *context,
    struct status *status)
{
	auto_close int fd = file_open(path, status);
	struct position at = { chain_start() };

	return fd >= 0 && read_on(path, fd, &at, query, visit, context, status);
}

struct journal_follower *
journal_follower_new(const char *path)
{
	struct journal_follower *follower = xmalloc(sizeof(*follower));

	*follower = (struct journal_follower){ xstrdup(path), -1, { chain_start() } };
	return follower;
}

void
journal_follower_free(struct journal_follower *follower)
{
	if (!follower)
		return;
	close_indirect(&follower->fd);
	free(follower->path);
	free(follower);
}

/* Enough of them to hold the last sum; none, if the file is shorter than the offset. */
static struct digest
bytes_before(int fd, off_t offset)
{
	char bytes[2 * DIGEST_LENGTH];
	off_t length = offset < (off_t)sizeof(bytes) ? offset : (off_t)sizeof(bytes);

	return digest_bytes(bytes,
	    pread(fd, bytes, (size_t)length, offset - length) == length ? (size_t)length : 0);
}

static bool
is_continued(const struct journal_follower *follower, int fd)
{
	struct stat was, is;

	return fstat(follower->fd, &was) == 0 && fstat(fd, &is) == 0 && was.st_dev == is.st_dev &&
	    was.st_ino == is.st_ino &&
	    equal(bytes_before(fd, follower->at.offset).hex, follower->tail.hex);
}

/* Finds the follower's place in a file that is not simply the one it read, made longer. */
static bool
find_place(struct journal_follower *follower, int fd, struct status *status)
{
	const struct chain *reached = &follower->at.chain;
	struct journal_query query = { .up_to = reached->seq };
	struct position at = { chain_start() };

	if (reached->seq && !read_on(follower->path, fd, &at, &query, NULL, NULL, status))
		return false;
	if (at.chain.seq != reached->seq || !equal(at.chain.sum.hex, reached->sum.hex))
		return broken(status,
		    "%s was cut or replaced: it no longer holds the %lld events that were read",
		    follower->path, reached->seq);
	follower->at = at;
	return true;
}

static bool
lock_shared(const char *path, int fd, struct status *status)
{
	while (flock(fd, LOCK_SH) != 0)
		if (errno != EINTR)
			return broken_errno(status, "cannot lock %s", path);
	return true;
}

/* Leaves the follower with the file that its path names now, locked and at its place. */
static bool
reopen(struct journal_follower *follower, struct status *status)
{
	auto_close int fd = file_open(follower->path, status);

	if (fd < 0 && follower->at.chain.seq)
		status->code = EXIT_BROKEN;
	if (fd < 0 || !lock_shared(follower->path, fd, status) ||
	    (!is_continued(follower, fd) && !find_place(follower, fd, status)))
		return false;
	if (lseek(fd, follower->at.offset, SEEK_SET) < 0)
		return broken_errno(status, "cannot follow %s", follower->path);
	close_indirect(&follower->fd);
	follower->fd = fd;
	fd = -1;
	return true;
}

struct visit {
	journal_visitor *visitor;
	void *context;
};

/* A query cannot keep out a decision that is not in our own layout. */
static bool
visit_unless_decision(void *context, json_t *event, struct status *status)
{
	const struct visit *visit = context;

	return event_is(event, "decision") || visit->visitor(visit->context, event, status);
}

bool
journal_follower_read(struct journal_follower *follower, long long up_to, journal_visitor *visitor,
    void *context, long long *last_seq, struct status *status)
{
	struct journal_query every_line = { .any = { "" }, .up_to = up_to };
	struct visit visit = { visitor, context };
	bool read = reopen(follower, status);

	if (read) {
		read = read_on(follower->path, follower->fd, &follower->at, &every_line,
		    visit_unless_decision, &visit, status);
		follower->tail = bytes_before(follower->fd, follower->at.offset);
		flock(follower->fd, LOCK_UN);
	}
	*last_seq = follower->at.chain.seq;
	return read;
}

/*
 * A line that does not follow is a piece of a journal, not damage, if it has no sum to
 * check or if lines before it were left out.  The chain is taken up again from it.
 */
static bool
is_piece(struct chain *chain, const json_t *event)
{
	bool after_gap = get_integer(event, "seq", 0) != chain->seq + 1;
	struct status ignored;

	return !get(event, "sum") || (chain_resume(chain, event, &ignored) && after_gap);
}

enum journal_trust
journal_browse(const char *path, journal_visitor *visit, void *context, struct status *status)
{
	auto_close int fd = file_open(path, status);
	auto_reader struct reader reader = { fd };
	enum journal_trust trust = fd < 0 ? JOURNAL_DAMAGED : JOURNAL_VERIFIED;
	struct chain chain = chain_start();
	struct entry entry;

	while (fd >= 0 && next_entry(&reader, &entry) && !is_torn(&entry)) {
		json_auto_t *event = json_loadb(entry.text, entry.length, JSON_ALLOW_NUL, NULL);
		struct status why = { 0 };
		const char *type;
		bool follows = follow(&chain, &entry, &type, &why);
		bool readable =
		    event ? event_check(event, &why) : bad_input(&why, "not JSON") != NULL;

		if (!readable || (!follows && !is_piece(&chain, event))) {
			if (trust != JOURNAL_DAMAGED)
				damaged(path, &entry, &why, status);
			trust = JOURNAL_DAMAGED;
		} else if (!follows && trust == JOURNAL_VERIFIED) {
			snprintf(status->message, sizeof(status->message),
			    "unverified: from line %zu this is not a whole journal", entry.line);
			trust = JOURNAL_UNVERIFIED;
		}
		if (readable && !visit(context, event, status))
			return JOURNAL_DAMAGED;
	}
	return read_failed(path, &reader, status) ? JOURNAL_DAMAGED : trust;
}
