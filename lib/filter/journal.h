/*
 * Reads and appends to the journal file.  A writer holds an exclusive flock(2) lock.  Readers other
 * than a follower take no lock, and so skip a last line that is incomplete, whether it is still
 * being written or its writer died.  Damage is always reported as EXIT_BROKEN, with a message that
 * names the line.
 */
#ifndef TC_JOURNAL_H
#define TC_JOURNAL_H

#include "base/json.h"

#define JOURNAL_LINE_LIMIT ((size_t)1 << 20)
#define JOURNAL_NEEDLES 8

/* Checks an array of events, writes and syncs them, and returns them as they were stored. */
json_t *journal_append(const char *path, const json_t *events, struct status *);

/*
 * Selects the lines that are worth parsing.  This is only an optimisation: the visitor may be given
 * other events too, and has to check each event itself.  A needle is a string to search the raw
 * line for, and unused needles are NULL.
 */
struct journal_query {
	const char *types;                /* a word list: every event of these types */
	const char *any[JOURNAL_NEEDLES]; /* and every line that holds one of these */
	const char *all[JOURNAL_NEEDLES]; /* and every line that holds all of these */
	bool decisions;                   /* look for needles in decisions too */
	long long up_to;                  /* stop after this seq, if it is not 0 */
	long long last_seq;               /* set by the reader: the last seq that it checked */
	bool torn;                        /* set by the reader: it skipped an incomplete line */
};

/* The event is borrowed.  To stop the reading, set the status and return false. */
typedef bool journal_visitor(void *context, json_t *event, struct status *);

/* Checks the hash chain and every event, and visits the selected ones.  "-" is standard input. */
bool journal_read(
    const char *path, struct journal_query *, journal_visitor *, void *context, struct status *);

/* A follower reads a growing journal.  It checks each line once, and stores only its position. */
struct journal_follower;

/* The file is not opened here, and need not exist until the first read. */
struct journal_follower *journal_follower_new(const char *path);
void journal_follower_free(struct journal_follower *);
/*
 * Checks what was appended since the last call, up to seq `up_to` unless that is 0, and visits
 * every event except decisions.  `last_seq` is set to the seq that was reached, which never
 * decreases.  An event that the visitor refused is visited again by the next call.
 *
 * The call holds a shared lock, so that it sees only appends that have completed.  The visitor
 * therefore must not append.  A file that was replaced, truncated or rewritten is checked from its
 * start, and counts as damaged unless it still holds every event that was read.
 */
bool journal_follower_read(struct journal_follower *, long long up_to, journal_visitor *,
    void *context, long long *last_seq, struct status *);

/* How far the events that journal_browse() visited can be trusted. */
enum journal_trust {
	JOURNAL_VERIFIED,
	JOURNAL_UNVERIFIED, /* part of a journal, or events that have no sums */
	JOURNAL_DAMAGED,
};

/*
 * Visits every valid event as it arrives, even if the hash chain is broken.  Unless the result is
 * JOURNAL_VERIFIED, the status's message says at which line verification failed.  The status's code
 * is set only for damage.
 */
enum journal_trust journal_browse(
    const char *path, journal_visitor *, void *context, struct status *);

#endif
