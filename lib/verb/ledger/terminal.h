/*
 * The verbs of tc-ledger whose output is for people.  They never write the journal.  Unless JSON is
 * asked for, they print to standard output themselves and return a JSON null.
 */
#ifndef TC_TERMINAL_H
#define TC_TERMINAL_H

#include "filter/filter.h"
#include "view/canvas.h"

/* Returns an empty canvas for standard output, set up from its size, COLUMNS, NO_COLOR and TERM. */
struct canvas terminal_canvas(void);
/* Whether standard output is a terminal that can move its cursor. */
bool terminal_is_capable(void);

json_t *terminal_show(const struct call *, const json_t *request, struct status *);
json_t *terminal_why(const struct call *, const json_t *request, struct status *);
json_t *terminal_timeline(const struct call *, const json_t *request, struct status *);
json_t *terminal_summary(const struct call *, const json_t *request, struct status *);
json_t *terminal_log(const struct call *, const json_t *request, struct status *);
/*
 * Shows new events until standard input ends.  It ignores lines it cannot read, and write errors.
 */
json_t *terminal_follow(const struct call *, const json_t *request, struct status *);

/* These two answer in JSON, with a `text` that a program can pass on to people. */
json_t *terminal_calls(const struct call *, const json_t *request, struct status *);
json_t *terminal_tell(const struct call *, const json_t *request, struct status *);

#endif
