/*
 * Collects the cost, the tokens and the remaining allowances of one call from its CLI's
 * events.  Earlier calls of the same conversation are not counted.  The caller owns the
 * `usage` object.
 */
#ifndef TC_USAGE_H
#define TC_USAGE_H

#include "base/json.h"

/*
 * Updates `usage` from an event.  Where they are known, it gets `costUsd`, `tokens`,
 * `sessionId` and `allowances`, which is an array of {leftPercent, resetAt}.
 */
void usage_add(json_t *usage, const json_t *event);
/*
 * Updates `usage` from Codex's transcript of a conversation.  The transcript counts the
 * tokens of all calls together, so `tokens_before` is subtracted.
 */
void usage_add_transcript(json_t *usage, const char *bytes, size_t length, double tokens_before);

#endif
