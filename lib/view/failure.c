#include "view/failure.h"

#include <string.h>

#include "base/pattern.h"
#include "base/text.h"
#include "view/words.h"

enum {
	LISTED = 3
};

#define MEND "edit its workspace or its entry in the plan, or just release it"
#define RAISE "raise the plan's limits, or split the task"

/* A reason is looked up by its text before the first colon. */
static const struct reason {
	const char *word;
	const char *meaning;
	const char *remedy;
} reasons[] = {
	{ "stop_loss", "the same failure three times on the same code", MEND },
	{ "park_limit", "rate-limited nine times", "wait for the quota, or use another preset" },
	{ "scope_escape", "it edited outside its paths twice", "widen its paths in the plan" },
	{ "review_void", "its review did not count", "see the reviewer's log" },
	{ "no_reviewer", "no reviewer could be had", "give the preset a reviewer that works" },
	{ "rung_cannot_run", "a fix could not be started", "mend the repair command or the fixer" },
	{ "ladder_exhausted", "the gate is still red after every fix", MEND },
	{ "unresolved", "it clashes with what has landed", MEND },
	{ "recovery_stop", "trying again would not help", MEND },
	{ "cap_attempts", "it used up its attempts", MEND },
	{ "cap_time", "it used up its time", RAISE },
	{ "cap_calls", "it used up its agent calls", RAISE },
	{ "cap_cost", "the run reached its cost cap", "raise --max-cost" },
	{ "provider_fault", "its provider failed", "mend that provider's key, credit or model" },
	{ "provider_failures", "its provider failed it nine times",
	    "see its log, or use another preset" },
	{ "needs_answer", "its agent has a question" },
	{ "declined", "its agent would not do it",
	    "reword it in the plan, or release it with -m HINT" },
	{ "rejected", "you took it off the branch", "release it with -m to say what to change" },
	{ "until", "the time for new calls had passed", "give a later --until, or none" },
	{ "dependency", "it waits for a task that has not landed" },
};

/* The classes of a failed call. */
static const struct term faults[] = {
	{ "auth", "the provider refused the login" },
	{ "unknown_model", "the provider does not know the model" },
	{ "bad_request", "the provider refused the request" },
	{ "context_overflow", "the task is too long for the model" },
	{ "quota_exhausted", "the credit is used up" },
	{ "rate_limited", "the provider's rate limit was reached" },
	{ "provider_unavailable", "the provider could not be reached" },
	{ "transient", "the provider failed to answer" },
	{ "timeout", "the agent ran out of time" },
	{ "crash none", "the agent ended with an error" },
	{ 0 },
};

void
add_fault(struct buf *out, const json_t *event)
{
	const char *meaning = meaning_of(faults, get_string(event, "failureClass"));

	buf_puts(out, meaning ? meaning : "");
	if (meaning && get_integer(event, "exitCode", 0) &&
	    !member_is(event, "failureClass", "timeout"))
		buf_printf(out, " (exit %lld)", get_integer(event, "exitCode", 0));
}

bool
is_fault(const json_t *event)
{
	return meaning_of(faults, get_string(event, "failureClass"));
}

/*
 * The remark about named tests matters only to the fix ladder.  A person sees the check's output.
 */
void
add_plain_reason(struct buf *out, const json_t *event)
{
	static struct pattern aside = { ", and not by named tests alone" };
	static struct pattern status = { "\\bended with (?=\\d+\\b)" };
	const char *reason = get_string_or(event, "reason", "");
	auto_buf struct buf shorter = { 0 };

	pattern_replace(&aside, reason, strlen(reason), "", &shorter);
	pattern_replace(
	    &status, buf_string(&shorter), shorter.length, "failed with exit status ", out);
}

void
add_finding(struct buf *out, const json_t *finding)
{
	if (get_string(finding, "severity"))
		buf_printf(out, "[%s] ", get_string(finding, "severity"));
	if (get_string(finding, "path"))
		buf_printf(out, "%s: ", get_string(finding, "path"));
	buf_puts(out, get_string_or(finding, "message", ""));
}

void
add_failure(struct buf *out, const json_t *event)
{
	const json_t *findings = get(event, "findings"), *ids = get(event, "failingIds");
	const char *check = get_string(event, "failedCheck");

	if (json_array_size(get(event, "outOfScope"))) {
		buf_puts(out, "out of scope: ");
		add_some(out, get(event, "outOfScope"), LISTED);
	} else if (json_array_size(findings)) {
		add_finding(out, json_array_get(findings, 0));
		if (json_array_size(findings) > 1)
			buf_printf(out, " (and %zu more)", json_array_size(findings) - 1);
	} else if (check && !json_array_size(ids) && get(event, "reason") &&
	    !member_is(event, "type", "task.quarantined")) {
		/* No test failed: the check may have timed out, or passed with fewer tests. */
		add_plain_reason(out, event);
	} else if (check || json_array_size(ids)) {
		buf_printf(out, "%s is red%s", check ? check : "the gate",
		    json_array_size(ids) ? ": " : "");
		add_some(out, ids, LISTED);
	} else if (member_is(event, "failureClass", "no_change")) {
		buf_puts(out, "the agent changed nothing");
	} else {
		buf_puts(out, get_string_or(event, "evidence", ""));
	}
}

static const struct reason *
find_reason(const char *reason)
{
	auto_free char *word = xstrndup(reason, strcspn(reason, ":"));

	for (size_t i = 0; i < COUNT(reasons); i++)
		if (equal(word, reasons[i].word))
			return &reasons[i];
	return NULL;
}

void
add_reason(struct buf *out, const char *reason)
{
	const struct reason *known = reason ? find_reason(reason) : NULL;

	if (known)
		buf_printf(out, "%s (%s)", known->meaning, reason);
	else
		buf_puts(out, reason ? reason : "no reason was given");
}

const char *
say_remedy(const char *reason)
{
	const struct reason *known = reason ? find_reason(reason) : NULL;

	return known ? known->remedy : NULL;
}
