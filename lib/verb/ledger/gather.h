/*
 * Reading from the journal what a verb of tc-ledger needs in order to decide.
 *
 * Each ledger_gather_ function verifies the hash chain, adds its findings to the request, and sets
 * `upTo` to the last event that it read.  A recorded decision keeps `upTo` but not the findings, so
 * a replay reads the same events again.  The same function therefore serves as the verb's `gather`
 * and as its `recall`.  The verb's input has to be INPUT_JOURNAL.
 */
#ifndef TC_LEDGER_GATHER_H
#define TC_LEDGER_GATHER_H

#include "filter/filter.h"

/* The rows that every verb which reads the journal has in its field table. */
/* clang-format off */
#define JOURNAL_FIELDS \
	{ "journal", FIELD_STRING, .option = "-j" }, \
	{ "upTo", FIELD_COUNT }
/* The fields of a line of `tc-manifest tasks` that a task's steps depend on. */
#define TASK_FIELDS \
	{ "taskHash", FIELD_STRING }, \
	{ "maskedTaskHash", FIELD_STRING }, \
	{ "taskClass", FIELD_STRING }, \
	{ "risk", FIELD_STRING }, \
	{ "blockedBy", FIELD_STRINGS }, \
	{ "targets", FIELD_STRINGS }, \
	{ "allowFewerTests", FIELD_FLAG }, \
	{ "evidence", FIELD_FLAG }, \
	{ "protectTests", FIELD_FLAG }, \
	{ "requireTest", FIELD_FLAG }, \
	{ "repair", FIELD_STRING }, \
	{ "limits", FIELD_OBJECT, .members = limit_fields }
/* clang-format on */

extern const struct field limit_fields[];

/* These add `tally`, which counts attempts for every failure identity, or only the request's. */
bool ledger_gather_tally(const struct call *, json_t *request, struct status *);
bool ledger_gather_identity(const struct call *, json_t *request, struct status *);
/* Adds `events`: the task's own events, and the events of its run that affect it. */
bool ledger_gather_task(const struct call *, json_t *request, struct status *);
/* Adds `events`: the events that determine the state of the run and of each task. */
bool ledger_gather_run(const struct call *, json_t *request, struct status *);

/*
 * Returns the journal's path, which is borrowed, or "-" for standard input.  Fails if no journal is
 * named and standard input is a terminal or carries the requests.
 */
const char *ledger_journal(const struct call *, const json_t *request, struct status *);
/*
 * Sets the request's `journal` for recording.  The field is removed if the decision is recorded in
 * the journal that it read, so that the file can be moved and still be replayed.
 */
void ledger_note_journal(const struct call *, json_t *request, const char *path);

#endif
