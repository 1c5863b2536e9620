/*
 * Gathering from the journal.  Each function checks the whole chain, leaves what its verb
 * needs in the request under a name that is not recorded, and notes in `upTo` how far it
 * read.  So each serves as both `gather` and `recall`, and a replayed decision is worked
 * out from the journal's own events again.  The verb's input is INPUT_JOURNAL.
 */
#ifndef TC_LEDGER_GATHER_H
#define TC_LEDGER_GATHER_H

#include "filter/filter.h"

/* The rows that each such verb has in its field table. */
/* clang-format off */
#define JOURNAL_FIELDS \
	{ "journal", FIELD_STRING, .option = "-j" }, \
	{ "upTo", FIELD_COUNT }
/* What a task's own steps depend on, in a line of `tc-manifest tasks`. */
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

/* `tally`: of every identity, or of the request's. */
bool ledger_gather_tally(const struct call *, json_t *request, struct status *);
bool ledger_gather_identity(const struct call *, json_t *request, struct status *);
/* `events`: the task's own, and those of its run that bear on it. */
bool ledger_gather_task(const struct call *, json_t *request, struct status *);
/* `events`: those that say how the run and each of its tasks stand. */
bool ledger_gather_run(const struct call *, json_t *request, struct status *);

/* The journal that a request names, or "-"; NULL if standard input cannot be it. */
const char *ledger_journal(const struct call *, const json_t *request, struct status *);
/* A decision names no journal if it read the one that it stands in, so that one may be moved. */
void ledger_note_journal(const struct call *, json_t *request, const char *path);

#endif
