/* A run, an event or a call in one line, for a program to pass on.  Each `text` is printable. */
#ifndef TC_SUMMARY_H
#define TC_SUMMARY_H

#include "view/report.h"

#define SUMMARY_PRINTS "runId branch state at title text needsYou toRead costUsd tokens workers"
#define CALLS_PRINTS "serial step seat binding startedAt open folder text"

/* Those that only a person can move on, as "a (a question), b"; or nothing. */
void add_needs(struct buf *, const struct subject *subjects);
json_t *summary_of_run(const struct overview *, const struct run_view *);
/* The run may be NULL.  With it, the text of its end says how it went. */
json_t *text_of_event(const json_t *event, const struct overview *, const struct run_view *);
/* Where the logs of a task's step are, which the caller frees; NULL if it is no call. */
char *call_folder(const struct run_view *, const json_t *intent);
/* From the task's own events, oldest first. */
json_t *calls_of_task(const struct subject *, const json_t *events);

#endif
