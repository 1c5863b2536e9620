/* Writes the prompt for a seat.  All text that is not ours is quoted, as fence.h describes. */
#ifndef TC_SEAT_PROMPT_H
#define TC_SEAT_PROMPT_H

#include "base/json.h"

#define LARGEST_DIFF (1 << 20)
/* At most this many bytes from the end of a log are quoted. */
#define LOG_TAIL 6000

json_t *prompt_decide(const json_t *request, struct status *);

#endif
