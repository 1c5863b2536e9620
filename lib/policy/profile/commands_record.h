/*
 * The commands record holds a repository's commands and the tests that failed at one revision.
 * tc-profile(5) describes its format.
 */
#ifndef TC_COMMANDS_RECORD_H
#define TC_COMMANDS_RECORD_H

#include "base/json.h"

/* The usual `reason` of a baseline that is not attributable. */
#define NOT_BY_NAMED_TESTS "it failed, and not by named tests alone"

/* Whether this release can read the record.  A record that it cannot read counts as absent. */
bool record_is_readable(const json_t *record);
/*
 * Returns the request's `recordText`, parsed, or else its `record`, or else JSON null.  A
 * `recordText` that is not readable is bad input.
 */
json_t *record_of(const json_t *request, struct status *);

/* Returns a record in which nothing has run.  It copies each command's kind, cmd and source. */
json_t *record_new(const char *revision, const char *hash, const char *now, const json_t *commands);
/* Derives a check's kind from its name: "lint", "typecheck", "build", or else "test". */
const char *kind_of_check(const char *name);
/* Returns the commands of a gate in the form that discovery gives. */
json_t *record_gate_commands(const json_t *gate);

/*
 * Stores how a command ended.  The first command stored becomes the record's `baseline`.  If
 * `named` is true, the result is also stored in `checks` under the check's name.
 */
void record_note(json_t *record, const char *command, const json_t *check, bool named);
/* Reduces a stored check's failures to the tests that also failed in its `earlier` run. */
void record_note_earlier(json_t *record, const char *command, const json_t *earlier);
/* Notes that nothing was run, and why. */
void record_note_none(json_t *record, const char *reason);

/* Returns the ids of the failed tests, without repeats and with secrets masked. */
json_t *record_known_red(const json_t *record);

#endif
