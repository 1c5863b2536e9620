/*
 * This is a ticket lock.  Each process draws the next number, and locks the byte with that number
 * until its turn ends.  It takes a write lock for an exclusive turn, and a read lock for a shared
 * turn.  It then waits by asking for the same kind of lock on all lower numbers.
 */
#include "sys/turn.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "sys/file.h"

enum {
	COUNTING_BYTE, /* locked while the counts are changed */
	INSIDE_BYTE,   /* read-locked by every process whose turn has begun */
	FIRST_NUMBER,
};

/* The contents of the lock file: how many numbers were drawn, and how many turns have begun. */
struct counts {
	int64_t drawn, entries;
};

static bool
lock(int fd, short type, off_t start, off_t length)
{
	struct flock range = { .l_type = type, .l_start = start, .l_len = length };

	/* To fcntl(), a length of 0 would mean the whole rest of the file. */
	return !length || TEMP_FAILURE_RETRY(fcntl(fd, F_OFD_SETLKW, &range)) == 0;
}

/* If the file is new or damaged, the counts start again from zero. */
static struct counts
read_counts(int fd)
{
	struct counts counts;

	if (pread(fd, &counts, sizeof(counts), 0) != sizeof(counts) ||
	    ((uint64_t)counts.drawn | (uint64_t)counts.entries) > INT64_MAX / 2)
		return (struct counts){ 0 };
	return counts;
}

static bool
begin_count(int fd, struct counts *counts)
{
	if (!lock(fd, F_WRLCK, COUNTING_BYTE, 1))
		return false;
	*counts = read_counts(fd);
	return true;
}

static bool
end_count(int fd, const struct counts *counts)
{
	return pwrite(fd, counts, sizeof(*counts), 0) == sizeof(*counts) &&
	    lock(fd, F_UNLCK, COUNTING_BYTE, 1);
}

static bool
wait_in_line(int fd, short type)
{
	struct counts counts;
	off_t before;

	if (!begin_count(fd, &counts))
		return false;
	before = counts.drawn++;
	return lock(fd, type, FIRST_NUMBER + before, 1) && end_count(fd, &counts) &&
	    lock(fd, type, FIRST_NUMBER, before) && lock(fd, F_UNLCK, FIRST_NUMBER, before);
}

static bool
enter(struct turn *turn)
{
	struct flock others = { .l_type = F_WRLCK, .l_start = INSIDE_BYTE, .l_len = 1 };
	struct counts counts;

	if (!begin_count(turn->fd, &counts) || fcntl(turn->fd, F_OFD_GETLK, &others) != 0)
		return false;
	turn->met_others = others.l_type != F_UNLCK;
	turn->entries = ++counts.entries;
	return lock(turn->fd, F_RDLCK, INSIDE_BYTE, 1) && end_count(turn->fd, &counts);
}

bool
turn_take(struct turn *turn, const char *file, bool alone, struct status *status)
{
	turn->fd = open(file, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
	return (turn->fd >= 0 && wait_in_line(turn->fd, alone ? F_WRLCK : F_RDLCK) &&
		   enter(turn)) ||
	    broken_errno(status, "cannot lock %s", file);
}

bool
turn_had_company(const struct turn *turn)
{
	return turn->met_others || read_counts(turn->fd).entries != turn->entries;
}

void
turn_end(struct turn *turn)
{
	close_indirect(&turn->fd);
}
