#include "policy/recover/legacy.h"

#include "base/pattern.h"
#include "base/setting.h"
#include "base/text.h"
#include "policy/recover/class.h"

#define ANY_OF(markers) "(?i)\\b(?:" markers ")"
#define GAP "[ _-]?"

/*
 * The first match decides.  Other programs depend on these exact answers, so do not improve
 * them.
 */
static struct marker {
	const char *why;
	const char *class;
	struct pattern pattern;
} markers[] = {
	{ "empty_output", "none", { "\\A(?:\\xef\\xbb\\xbf)?\\s*+\\z" } },
	{ "transient_marker", "transient",
	    { ANY_OF("rate" GAP "limit|overloaded|please try again|temporarily unavailable|"
		     "service unavailable|timeout|timed out|socket hang up|ETIMEDOUT|ECONNRESET|"
		     "ECONNREFUSED|EAI_AGAIN|(?:429|502|503|504)\\b") } },
	{ "auth", "auth",
	    { ANY_OF("invalid" GAP "(?:api" GAP "key|x-api-key)|"
		     "authentication" GAP "(?:failed|error)") } },
	{ "unknown_model", "unknown_model",
	    { ANY_OF("model" GAP "not" GAP "found|unknown" GAP "model|"
		     "does not exist(?:[^\\n\\x80-\\xbf][\\x80-\\xbf]{0,3}){0,20}model") } },
	{ "bad_request", "bad_request",
	    { ANY_OF("invalid" GAP "request" GAP "error|malformed" GAP "request") } },
	{ "quota_exhausted", "quota_exhausted",
	    { ANY_OF("insufficient" GAP "(?:quota|credit|funds)|"
		     "billing" GAP "(?:hard" GAP "limit|issue)|"
		     "credit" GAP "balance" GAP "(?:is" GAP ")?too" GAP "low") } },
	{ "unrecognized", "none", { "" } },
};

json_t *
legacy_decide(const json_t *request, struct status *status)
{
	static const char *const sources[] = { "output", "stdout", "stderr" };
	auto_buf struct buf text = { 0 };
	struct marker *marker = markers;
	bool stops;

	(void)status;
	for (size_t i = 0; i < COUNT(sources); i++)
		if (get_string(request, sources[i])) {
			buf_add(&text, get_string(request, sources[i]),
			    json_string_length(get(request, sources[i])));
			buf_putc(&text, '\n');
		}
	while (!pattern_find(&marker->pattern, buf_string(&text), text.length, NULL) &&
	    marker < &markers[COUNT(markers) - 1])
		marker++;
	stops = among(marker->class, PERMANENT_CLASSES) &&
	    !equal(setting(request, "LOKI_SMART_RETRY"), "0");
	return json_pack("{ss ss+ ss}", "action", stops ? "stop" : "retry", "reason",
	    "legacy:", marker->why, "failureClass", marker->class);
}
