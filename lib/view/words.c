#include "view/words.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/text.h"

enum {
	MINUTE = 60,
	HOUR = 60 * MINUTE,
	DAY = 24 * HOUR,
	LISTED = 3,
};

static const struct {
	const char *steps;
	const char *doing;
} steps[] = {
	{ "prepare", "preparing its workspace" },
	{ "code", "coding" },
	{ "fix", "fixing" },
	{ "resolve", "resolving a clash" },
	{ "repair", "repairing dependencies" },
	{ "scope", "checking scope" },
	{ "appoint", "choosing a reviewer" },
	{ "review", "in review" },
	{ "stack", "going on top of those ahead" },
	{ "gate", "running the gate" },
	{ "baseline", "running the gate on the untouched tree" },
	{ "rebaseline", "running the gate on a commit that no task has proved" },
	{ "checkpoint", "proving the commit" },
	{ "move", "moving onto the branch" },
	{ "commit", "committing" },
	{ "park queue", "waiting out a rate limit" },
	{ "backoff", "backing off" },
	{ "rollback", "rolling back" },
	{ "land", "landing" },
	{ "push", "pushing" },
};

/* By the word before the colon.  The name after it goes between the two texts. */
static const struct {
	const char *word;
	const char *before, *after;
} waits[] = {
	{ "slot", "a free slot", "" },
	{ "proof", "its turn at the gate", "" },
	{ "baseline", "its base to be proved", "" },
	{ "dependency", "", " to land" },
	{ "scope", "", ", whose paths overlap" },
	{ "provider", "the rate limit of ", "" },
	{ "queue", "", "" },
};

#define MEND "edit its workspace or its entry in the plan, or just release it"
#define RAISE "raise the plan's limits, or split the task"

/* By the word before the first colon. */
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
	{ "dependency", "it waits for a task that has not landed" },
};

struct phrase
say_duration(double seconds)
{
	long long whole = seconds > 0 && seconds < 1e15 ? (long long)(seconds + 0.5) : 0;
	struct phrase said;

	if (seconds >= 0.05 && seconds < 9.95)
		snprintf(said.text, sizeof(said), "%.1fs", seconds);
	else if (whole < MINUTE)
		snprintf(said.text, sizeof(said), "%llds", whole);
	else if (whole < HOUR)
		snprintf(said.text, sizeof(said), "%lldm%02llds", whole / MINUTE, whole % MINUTE);
	else if (whole < DAY)
		snprintf(
		    said.text, sizeof(said), "%lldh%02lldm", whole / HOUR, whole % HOUR / MINUTE);
	else
		snprintf(said.text, sizeof(said), "%lldd%02lldh", whole / DAY, whole % DAY / HOUR);
	return said;
}

static struct tm
local_time(double instant)
{
	struct tm local = { 0 };

	localtime_r(&(time_t){ (time_t)instant }, &local);
	return local;
}

struct phrase
say_clock(double instant)
{
	struct tm local = local_time(instant);
	struct phrase said = { "" };

	strftime(said.text, sizeof(said), "%T", &local);
	return said;
}

struct phrase
say_day(double instant)
{
	struct tm local = local_time(instant);
	struct phrase said = { "" };

	strftime(said.text, sizeof(said), "%b %d", &local);
	return said;
}

struct phrase
say_when(double instant, double now)
{
	struct tm then = local_time(instant), today = local_time(now);
	bool same_day = then.tm_year == today.tm_year && then.tm_yday == today.tm_yday;
	struct phrase said = { "" };

	strftime(said.text, sizeof(said), same_day ? "%H:%M %Z" : "%b %d %H:%M %Z", &then);
	return said;
}

struct phrase
say_dollars(double dollars)
{
	struct phrase said;

	snprintf(said.text, sizeof(said), "$%.*f", dollars > 0 && dollars < 0.01 ? 4 : 2, dollars);
	return said;
}

struct phrase
say_count(int count, const char *noun)
{
	struct phrase said;

	snprintf(said.text, sizeof(said), "%d %s%s", count, noun, count == 1 ? "" : "s");
	return said;
}

const char *
say_step(const json_t *intent)
{
	const char *step = get_string_or(intent, "step", get_string(intent, "phase"));

	/* A checkpoint that is given its tree has nothing left to prove. */
	if (equal(step, "checkpoint") && get(intent, "movedTree"))
		return "making the commit";
	for (size_t i = 0; i < COUNT(steps); i++)
		if (among(step, steps[i].steps))
			return steps[i].doing;
	return step ? step : "working";
}

void
add_wait(struct buf *out, const char *wait)
{
	auto_free char *word = xstrndup(wait, strcspn(wait, ":"));
	const char *name = wait + strlen(word) + (wait[strlen(word)] == ':');

	for (size_t i = 0; i < COUNT(waits); i++)
		if (equal(word, waits[i].word)) {
			buf_printf(
			    out, "waiting for %s%s%s", waits[i].before, name, waits[i].after);
			return;
		}
	buf_printf(out, "waiting for %s", wait);
}

void
add_binding(struct buf *out, const json_t *binding)
{
	const char *who = get_string_or(binding, "provider", get_string(binding, "wrapper"));
	const char *model = get_string(binding, "model");

	if (who)
		buf_printf(out, "%s%s%s", who, model ? "/" : "", model ? model : "");
}

void
add_some(struct buf *out, const json_t *strings, size_t most)
{
	each_item (string, strings)
		if (string_index < most && json_is_string(string))
			buf_printf(
			    out, "%s%s", string_index ? ", " : "", json_string_value(string));
	if (json_array_size(strings) > most)
		buf_printf(out, " and %zu more", json_array_size(strings) - most);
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
		/* It may have timed out, or passed with fewer tests. */
		buf_puts(out, get_string(event, "reason"));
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
