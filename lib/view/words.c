#include "view/words.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/text.h"

enum {
	MINUTE = 60,
	HOUR = 60 * MINUTE,
	DAY = 24 * HOUR,
};

static const struct term steps[] = {
	{ "prepare", "preparing its workspace" },
	{ "code", "coding" },
	{ "fix", "fixing" },
	{ "resolve", "resolving a clash" },
	{ "repair", "repairing dependencies" },
	{ "scope", "checking scope" },
	{ "evidence", "trying its tests without its change" },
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
	{ 0 },
};

/* A wait is WORD or WORD:NAME.  The name is printed between `before` and `after`. */
static const struct {
	const char *word;
	const char *before, *after;
} waits[] = {
	{ "slot", "a free slot", "" },
	{ "worker", "a free worker", "" },
	{ "proof", "its turn at the gate", "" },
	{ "baseline", "its base to be proved", "" },
	{ "dependency", "", " to land" },
	{ "scope", "", ", whose paths overlap" },
	{ "provider", "", " to answer" },
	{ "queue", "", "" },
};

/* add_attention() follows each of these phrases with the item's detail. */
static const struct term attentions[] = {
	{ "tests_changed", "the old tests fail on its code" },
	{ "tests_gone", "these tests no longer run" },
	{ "tests_weak", "its tests may check too little" },
	{ "gate_changed", "it changed what the gate runs by" },
	{ "unread", "no test loads these files" },
	{ "flaky", "these both passed and failed" },
	{ "undone", "edits out of scope were undone" },
	{ "ignored", "ignored files did not land" },
	{ "finding", "its reviewer passed it, but found" },
	{ "partial", "its agent did only part" },
	{ 0 },
};

static const struct term proofs[] = {
	{ "demonstrated", "a test fails without the change" },
	{ "exercised", "the tests load what changed" },
	{ "untested", "no test loads what changed" },
	{ 0 },
};

const char *
meaning_of(const struct term *terms, const char *word)
{
	while (terms->words && !among(word, terms->words))
		terms++;
	return terms->meaning;
}

const char *
say_attention(const json_t *item)
{
	return meaning_of(attentions, get_string(item, "kind"));
}

const char *
say_proof(const char *proof)
{
	return meaning_of(proofs, proof);
}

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

struct phrase
say_tokens(double tokens)
{
	struct phrase said;

	if (tokens < 1e4)
		snprintf(said.text, sizeof(said), "%.0f tokens", tokens);
	else if (tokens < 999500)
		snprintf(said.text, sizeof(said), "%.0fk tokens", tokens / 1e3);
	else
		snprintf(said.text, sizeof(said), "%.1fM tokens", tokens / 1e6);
	return said;
}

struct phrase
say_worker(const json_t *event)
{
	struct phrase said;

	snprintf(said.text, sizeof(said), "worker %lld", get_integer(event, "worker", 0) + 1);
	return said;
}

const char *
say_step(const json_t *intent)
{
	const char *step = get_string_or(intent, "step", get_string(intent, "phase"));

	/* A checkpoint whose intent has movedTree only commits a tree that is already proved. */
	if (equal(step, "checkpoint") && get(intent, "movedTree"))
		return "making the commit";
	if (meaning_of(steps, step))
		return meaning_of(steps, step);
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
add_intent(struct buf *out, const json_t *intent)
{
	buf_puts(out, say_step(intent));
	buf_puts(out, get(intent, "binding") ? ": " : "");
	add_binding(out, get(intent, "binding"));
	if (get(intent, "worker"))
		buf_printf(out, " on %s", say_worker(intent).text);
}

void
add_attention(struct buf *out, const json_t *item)
{
	const char *kind = get_string_or(item, "kind", "attention");

	if (say_attention(item))
		buf_printf(out, "%s (%s)", say_attention(item), kind);
	else
		buf_puts(out, kind);
	buf_puts(out, says_nothing(get_string(item, "detail")) ? "" : ": ");
	add_flowed(out, get_string_or(item, "detail", ""));
}

void
add_flowed(struct buf *out, const char *text)
{
	static const char space[] = " \t\r\n";

	for (text += strspn(text, space); *text;) {
		size_t length = strcspn(text, space);

		buf_add(out, text, length);
		text += length + strspn(text + length, space);
		buf_puts(out, *text ? " " : "");
	}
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
