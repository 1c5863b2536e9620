#include "policy/recover/usage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/instant.h"
#include "base/text.h"

#define MODEL_TOKENS "inputTokens outputTokens cacheReadInputTokens cacheCreationInputTokens"

/* Returns the sum of the numbers at a word list of dotted paths, or NAN if there are none. */
static double
sum_of(const json_t *object, const char *paths)
{
	double sum = NAN;

	for (char *path; (path = next_word(&paths)); free(path)) {
		const json_t *number = get_path(object, path);

		if (json_is_number(number) && json_number_value(number) >= 0)
			sum = fmax(sum, 0) + json_number_value(number);
	}
	return sum;
}

static double
sum_over(const json_t *models, const char *paths)
{
	double sum = 0;

	each_member (name, model, models)
		sum += fmax(sum_of(model, paths), 0);
	return models ? sum : NAN;
}

/* A sum is rounded, or it would print as 0.30000000000000004. */
static void
set(json_t *usage, const char *name, double amount)
{
	if (isfinite(amount * 1e9))
		put_number(usage, name, round(amount * 1e9) / 1e9);
}

static void
add(json_t *usage, const char *name, double amount)
{
	set(usage, name, get_number(usage, name, 0) + amount);
}

static void
add_allowance(json_t *allowances, double used_percent, double reset)
{
	if (!isnan(used_percent) && reset)
		json_array_append_new(allowances,
		    json_pack("{so ss}", "leftPercent",
			number_new(fmax(round((100 - used_percent) * 100) / 100, 0)), "resetAt",
			instant_format(reset).iso));
}

static void
note_claude_allowances(json_t *usage, const json_t *limit)
{
	json_auto_t *allowances = json_array();

	each_member (name, window, get(limit, "unifiedWindows"))
		add_allowance(allowances, 100 * sum_of(window, "utilization"),
		    get_instant(window, "resetsAt", 0));
	if (!json_array_size(allowances))
		add_allowance(allowances, 100 * sum_of(limit, "utilization"),
		    get_instant(limit, "resetsAt", 0));
	if (json_array_size(allowances))
		put(usage, "allowances", allowances);
}

static void
note_amounts(json_t *usage, const json_t *event)
{
	const json_t *recent = get(event, "model_usage_since_last_result");

	/* Claude Code's totals include the conversation's earlier calls, so recent usage is
	 * preferred. */
	if (recent) {
		add(usage, "costUsd", sum_over(recent, "costUSD"));
		add(usage, "tokens", sum_over(recent, MODEL_TOKENS));
	} else if (member_is(event, "type", "step_finish")) {
		add(usage, "costUsd", sum_of(event, "part.cost"));
		add(usage, "tokens", sum_of(event, "part.tokens.total"));
	} else {
		set(usage, "costUsd", sum_of(event, "total_cost_usd"));
		set(usage, "tokens",
		    sum_of(get(event, "usage"),
			"input_tokens output_tokens cache_read_input_tokens "
			"cache_creation_input_tokens " MODEL_TOKENS));
		set(usage, "tokens",
		    sum_over(get_path(event, "stats.models"), "total_tokens tokens.total"));
		set(usage, "tokens", sum_of(event, "stats.total_tokens"));
	}
}

void
usage_add(json_t *usage, const json_t *event)
{
	static const char *const ids[] = { "session_id", "thread_id", "sessionID", "sessionId" };

	if (get(event, "parent_tool_use_id"))
		return;
	for (size_t i = 0; i < COUNT(ids); i++)
		if (*get_string_or(event, ids[i], ""))
			put(usage, "sessionId", get(event, ids[i]));
	note_amounts(usage, event);
	note_claude_allowances(usage, get(event, "rate_limit_info"));
}

static void
note_codex_count(json_t *usage, const json_t *count, double tokens_before)
{
	double total = sum_of(count, "info.total_token_usage.total_tokens");
	json_auto_t *allowances = json_array();

	if (total >= tokens_before)
		set(usage, "tokens", total - tokens_before);
	each_member (name, window, get(count, "rate_limits"))
		add_allowance(allowances, sum_of(window, "used_percent"),
		    get_instant(window, "resets_at", 0));
	if (json_array_size(allowances))
		put(usage, "allowances", allowances);
}

void
usage_add_transcript(json_t *usage, const char *bytes, size_t length, double tokens_before)
{
	for (size_t at = 0, size; at < length; at += size + 1) {
		const char *end = memchr(bytes + at, '\n', length - at);
		json_auto_t *record = NULL;

		size = end ? (size_t)(end - bytes) - at : length - at;
		record = json_loadb(bytes + at, size, 0, NULL);
		if (member_is(get(record, "payload"), "type", "token_count"))
			note_codex_count(usage, get(record, "payload"), tokens_before);
	}
}
