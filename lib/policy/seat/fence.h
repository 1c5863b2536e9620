/*
 * Quoting in a prompt.  All that we did not write stands inside a fence which it cannot close,
 * as UTF-8 with no NUL, since some CLIs read nothing else.  Where there is nothing to quote,
 * the lead is left out too.
 */
#ifndef TC_SEAT_FENCE_H
#define TC_SEAT_FENCE_H

#include "base/json.h"

void quote(struct buf *, const char *lead, const char *bytes, size_t length);
void quote_string(struct buf *, const char *lead, const json_t *string);
/* An item a line, up to `most`: a string bare, anything else as JSON. */
void quote_list(struct buf *, const char *lead, const json_t *items, size_t most);

#endif
