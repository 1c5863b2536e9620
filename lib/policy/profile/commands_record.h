/* The commands record: what a repository runs, and what failed at one revision.  See tc-profile(5).
 */
#ifndef TC_COMMANDS_RECORD_H
#define TC_COMMANDS_RECORD_H

#include "base/json.h"

/* The usual `reason` of a baseline that is not attributable. */
#define NOT_BY_NAMED_TESTS "it failed, and not by named tests alone"

/* Whether this release can read it.  One that it cannot counts as absent. */
bool record_is_readable(const json_t *record);
/* A request's `recordText`, which has to be readable; else its `record`; else null. */
json_t *record_of(const json_t *request, struct status *);

/* With no command tried yet.  Of `commands`, only each one's kind, cmd and source are taken. */
json_t *record_new(const char *revision, const char *hash, const char *now, const json_t *commands);
/* By its name: "lint", "typecheck", "build", or else "test". */
const char *kind_of_check(const char *name);
/* The commands of a gate, as discovery would give them. */
json_t *record_gate_commands(const json_t *gate);

/* How a command ended, as a baseline; `check` is as `tc-review gate` reports it. */
json_t *record_baseline(const char *command, const json_t *check);
/*
 * Notes how a command ended.  The first to be
 * noted is the record's `baseline`, and one that is `named` is also among its `checks`.
 */
void record_note(json_t *record, const char *command, const json_t *check, bool named);
/* Keeps as a noted check's failures only those that an earlier run of it had too. */
void record_note_earlier(json_t *record, const char *command, const json_t *earlier);
/* Notes that nothing was run, and why. */
void record_note_none(json_t *record, const char *reason);

/* The ids that failed, each once, masked for showing. */
json_t *record_known_red(const json_t *record);

#endif
