#include "filter/journal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "filter/journal_entry.h"
#include "policy/journal/chain.h"
#include "policy/journal/event.h"
#include "sys/file.h"
#include "sys/lock.h"

#define auto_position __attribute__((cleanup(position_release)))

/* The position just after the last event that was accepted, with the line shapes learnt so far. */
struct position {
	struct chain chain;
	off_t offset;
	size_t newlines;
	struct shapes shapes;
};

struct journal_follower {
	char *path;
	int fd; /* kept open, so that a replacement file cannot reuse its inode number */
	struct position at;
	struct digest tail; /* of the bytes before `at`, to detect a file rewritten in place */
};

static void
position_release(struct position *at)
{
	shapes_release(&at->shapes);
}

static bool
follow(struct chain *chain, struct shapes *shapes, const struct entry *entry, const char **type,
    struct status *status)
{
	if (entry->length > JOURNAL_LINE_LIMIT)
		return bad_input(status, "it is over the limit of 1 MiB a line");
	if (equal(entry->text, "{"))
		return bad_input(status, "nothing closes this {: expected an event of up to 1 MiB");
	return chain_follow(chain, shapes, entry->text, entry->length, type, status);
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

/* Capitals are rare in a journal, so on short lines a search for one is faster than strstr(). */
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

/* The descriptor must be positioned at `at`, which advances past each checked and visited event. */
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

		if ((query->torn = entry.torn))
			break;
		if (!follow(&chain, &at->shapes, &entry, &type, &why) ||
		    (visit && is_wanted(query, &entry, type) &&
			!(event = chain_parse(entry.text, entry.length, &why))))
			return damaged(path, &entry, &why, status);
		if (event && !visit(context, event, status))
			return false;
		at->chain = chain;
		at->offset = reader.offset;
		at->newlines = reader.newlines;
	}
	query->last_seq = chain.seq;
	return !read_failed(path, &reader, status);
}

bool
journal_read(const char *path, struct journal_query *query, journal_visitor *visit, void *context,
    struct status *status)
{
	auto_close int fd = file_open(path, status);
	auto_position struct position at = { chain_start() };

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
	position_release(&follower->at);
	free(follower->path);
	free(follower);
}

/* Hashes enough bytes before the offset to cover the last sum, or none if the file is shorter. */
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

/* Finds the follower's position again in a file that was replaced or rewritten. */
static bool
find_place(struct journal_follower *follower, int fd, struct status *status)
{
	const struct chain *reached = &follower->at.chain;
	struct journal_query query = { .up_to = reached->seq };
	auto_position struct position at = { chain_start() };

	if (reached->seq && !read_on(follower->path, fd, &at, &query, NULL, NULL, status))
		return false;
	if (at.chain.seq != reached->seq || !equal(at.chain.sum.hex, reached->sum.hex))
		return broken(status,
		    "%s was cut or replaced: it no longer holds the %lld events that were read",
		    follower->path, reached->seq);
	follower->at.offset = at.offset;
	follower->at.newlines = at.newlines;
	return true;
}

static bool
lock_shared(const char *path, int fd, struct status *status)
{
	return file_lock(fd, LOCK_SH) || broken_errno(status, "cannot lock %s", path);
}

/* Opens the file that the path names now, locks it, and seeks to the follower's position. */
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

/* The query cannot exclude a decision that was reformatted, so the type is checked again here. */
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
 * A line that breaks the chain is not damage if it has no sum to check, or if earlier lines were
 * left out, as by tail(1).  After such a gap, the chain is resumed from this line.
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
	auto_position struct position at = { chain_start() };
	struct entry entry;

	while (fd >= 0 && next_entry(&reader, &entry) && !entry.torn) {
		json_auto_t *event = json_loadb(entry.text, entry.length, JSON_ALLOW_NUL, NULL);
		struct status why = { 0 };
		const char *type;
		bool follows = follow(&at.chain, &at.shapes, &entry, &type, &why);
		bool readable =
		    event ? event_check(event, &why) : bad_input(&why, "not JSON") != NULL;

		if (!readable || (!follows && !is_piece(&at.chain, event))) {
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
