/*
 * The text that a seat is sent.  All that we did not write stands inside a fence which
 * it cannot close, and the whole is UTF-8, since some CLIs read nothing else.
 */
#ifndef TC_SEAT_PROMPT_H
#define TC_SEAT_PROMPT_H

#include "base/json.h"

#define LARGEST_DIFF (1 << 20)
/* How much of the end of a log is quoted. */
#define LOG_TAIL 6000

json_t *prompt_decide(const json_t *request, struct status *);

#endif
