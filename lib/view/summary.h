/*
 * One-line summaries of a run, an event or an agent call, for another program to pass on.  Each
 * `text` in a JSON result is already escaped for a terminal.  The caller owns the results.
 */
#ifndef TC_SUMMARY_H
#define TC_SUMMARY_H

#include "view/report.h"

#define SUMMARY_PRINTS "runId branch state at title text needsYou toRead costUsd tokens workers"
#define CALLS_PRINTS "serial step seat binding startedAt open folder text"

/* Adds the tasks that only a person can unblock, as "a (a question), b", if there are any. */
void add_needs(struct buf *, const struct subject *subjects);
json_t *summary_of_run(const struct overview *, const struct run_view *);
/* `run` may be NULL.  If it is given, the text for a run.ended also says how the run went. */
json_t *text_of_event(const json_t *event, const struct overview *, const struct run_view *);
/* Returns the folder of a step's logs, which the caller frees, or NULL if it calls no agent. */
char *call_folder(const struct run_view *, const json_t *intent);
/* Returns a line for each of the task's agent calls.  `events` are its own, oldest first. */
json_t *calls_of_task(const struct subject *, const json_t *events);

#endif
