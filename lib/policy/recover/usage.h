/* What a call used, by its CLI's events.  Earlier calls of the same conversation do not count. */
#ifndef TC_USAGE_H
#define TC_USAGE_H

#include "base/json.h"

/*
 * Folds an event into an object that has, where they are known, `costUsd`, `tokens`,
 * `sessionId` and `allowances`, an array of {leftPercent, resetAt}.
 */
void usage_add(json_t *usage, const json_t *event);
/* Folds in the record that Codex keeps of a conversation, which counts all its calls together. */
void usage_add_transcript(json_t *usage, const char *bytes, size_t length, double tokens_before);

#endif
