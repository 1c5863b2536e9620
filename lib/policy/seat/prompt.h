/* The text that a seat is sent.  All that we did not write is quoted, as in fence.h. */
#ifndef TC_SEAT_PROMPT_H
#define TC_SEAT_PROMPT_H

#include "base/json.h"

#define LARGEST_DIFF (1 << 20)
/* How much of the end of a log is quoted. */
#define LOG_TAIL 6000

json_t *prompt_decide(const json_t *request, struct status *);

#endif
