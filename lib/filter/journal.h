/*
 * The journal as a file.  Writers take the kernel's lock on it; readers but a follower
 * take none, and so pass over a last line that is still being written or never was finished.
 * Damage is always EXIT_BROKEN, and the message names the line.
 */
#ifndef TC_JOURNAL_H
#define TC_JOURNAL_H

#include "base/json.h"

#define JOURNAL_LINE_LIMIT ((size_t)1 << 20)
#define JOURNAL_NEEDLES 8

/* Checks an array of events, writes and syncs them, and returns them as they were stored. */
json_t *journal_append(const char *path, const json_t *events, struct status *);

/*
 * Which lines are worth parsing.  This only saves time: the visitor may be shown other
 * events too, and has to tell for itself.  Unused needles are NULL.
 */
struct journal_query {
	const char *types;                /* a word list: every event of these types */
	const char *any[JOURNAL_NEEDLES]; /* and every line that holds one of these */
	const char *all[JOURNAL_NEEDLES]; /* and every line that holds all of these */
	bool decisions;                   /* look for needles in decisions too */
	long long up_to;                  /* stop after this seq, if it is not 0 */
	long long last_seq;               /* set by the reader */
	bool torn;                        /* set by the reader: it passed over a last line */
};

/* The event is lent.  Return false, with the status set, to stop. */
typedef bool journal_visitor(void *context, json_t *event, struct status *);

/* Checks the chain and every event, and visits those asked for.  "-" is standard input. */
bool journal_read(
    const char *path, struct journal_query *, journal_visitor *, void *context, struct status *);

/* For a verb that stays running: it checks each line once, and keeps only its place. */
struct journal_follower;

/* Opens nothing yet.  The path has to name a file by the time of the first read. */
struct journal_follower *journal_follower_new(const char *path);
void journal_follower_free(struct journal_follower *);
/*
 * Checks what was appended since the last call, up to seq `up_to` if that is not 0, and visits
 * every event but decisions.  `last_seq` gets the seq that it has reached, which never goes back;
 * an event that the visitor refused comes again.  Writers are locked out meanwhile, so that only
 * what they acknowledged is seen: the visitor must not append.  A file that was replaced, cut or
 * rewritten is checked from its start, and is damaged unless it holds all that was read.
 */
bool journal_follower_read(struct journal_follower *, long long up_to, journal_visitor *,
    void *context, long long *last_seq, struct status *);

/* How far a reading for people can be trusted. */
enum journal_trust {
	JOURNAL_VERIFIED,
	JOURNAL_UNVERIFIED, /* a piece of one, or events with no sums */
	JOURNAL_DAMAGED,
};

/*
 * Visits every event that can be made out, as it arrives, whatever state the chain is in.
 * Unless it is verified, the status's message says where trust ended; damage sets its code.
 */
enum journal_trust journal_browse(
    const char *path, journal_visitor *, void *context, struct status *);

#endif
