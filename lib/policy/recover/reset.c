#include "policy/recover/reset.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/pattern.h"

/* Matches a name as an HTTP header or as a JSON member, even if that JSON is inside a string. */
#define FIELD(names) "(?i)(?<![\\w-])(?:" names ")[\\\\\"']*+ ?[:=] ?\\[?[\\\\\"']*+"
#define VERB \
	"(?i)\\b(?:resets?|renews?|refresh(?:es|ed)?|restored|try again|retry|available(?: again)?)"

static double
after_count(const char *text, struct present present, double unit)
{
	static struct pattern count = {
		"^\\d{1,9}(?:\\.\\d+)?(?= *(?:$|\\n)|[,;)}\\\\\"']|\\.\\D)"
	};

	return pattern_matches(&count, text) ? present.now + strtod(text, NULL) * unit : 0;
}

static double
after_seconds(const char *text, struct present present)
{
	return after_count(text, present, 1);
}

static double
after_milliseconds(const char *text, struct present present)
{
	return after_count(text, present, 0.001);
}

static double
any_time(const char *text, struct present present)
{
	double instant = when_epoch(text, present);

	if (!instant)
		instant = when_date(text, present);
	return instant ? instant : when_duration(text, present);
}

static double
date_in_china(const char *text, struct present present)
{
	return when_date(text, (struct present){ present.now, "UTC-8" });
}

/*
 * The phrases that introduce a reset time, with the most exact first.  "Retrying in" is left
 * out, because it gives the CLI's own delay and not the provider's limit.
 */
static struct cue {
	const char *printed_by; /* only for the reader of the table */
	double (*read)(const char *text, struct present);
	struct pattern pattern;
} cues[] = {
	{ "claude", when_epoch, { "limit reached\\|" } },
	{ "codex gemini", any_time, { FIELD("resets?_?at|quotaResetTimeStamp") } },
	{ "anthropic", any_time, { FIELD("anthropic-ratelimit-unified-reset") } },
	{ "codex", after_seconds, { FIELD("resets_in_seconds|reset_seconds") } },
	{ "openai", after_milliseconds, { FIELD("retry-after-ms") } },
	{ "http", after_seconds, { FIELD("retry[-_]?after(?:_seconds)?") } },
	{ "http", any_time, { FIELD("retry[-_]?after") } },
	{ "openrouter", when_epoch, { FIELD("x-ratelimit-reset") } },
	{ "anthropic", when_date,
	    { "(?s)(anthropic-ratelimit-[a-z-]+)-remaining: 0\\s.*?\\1-reset: " } },
	{ "z.ai", date_in_china,
	    { "(?:reached for \\d+ hours?|Limit Exhausted)\\. Your limit will reset at " } },
	{ "claude codex gemini", any_time, { VERB "(?: (?:at|on|in|after))?:? " } },
	{ "anthropic cursor", when_date, { "(?i)\\b(?:regain access|cycle ends) (?:on|at) " } },
	{ "gateways", when_date, { "(?i)\\b(?:limited|blocked|wait) until " } },
	{ "gateways", when_duration, { "(?i)\\bwait (?:for )?" } },
	{ "gemini", when_duration, { FIELD("quotaResetDelay|retryDelay") } },
	{ "gemini", after_milliseconds, { FIELD("retryDelayMs") } },
};

static double
read_cue(struct cue *cue, const char *text, struct present present)
{
	struct match match;
	double instant = 0;

	while (!instant && pattern_find(&cue->pattern, text, strlen(text), &match)) {
		text = match.group[0].start + match.group[0].length;
		instant = cue->read(text, present);
	}
	return instant;
}

double
reset_time(const char *error, struct present present)
{
	/* Google's delay for a spent daily quota is often just the rest of the minute. */
	static struct pattern daily = { "PerDay|exhausted your daily quota" };

	for (size_t i = 0; i < COUNT(cues); i++) {
		double instant = read_cue(&cues[i], error, present);

		if (instant && !(instant <= present.now + 60 && pattern_matches(&daily, error)))
			return ceil(instant);
	}
	return 0;
}
