#include "view/narrate.h"

#include "base/instant.h"
#include "base/text.h"
#include "policy/journal/event.h"
#include "view/words.h"

enum {
	NARROWEST_NAME = 8,
	WIDEST_NAME = 24,
};

typedef void teller(struct buf *, const json_t *event);

static void
add_member(struct buf *out, const char *before, const json_t *event, const char *key)
{
	if (!says_nothing(get_string(event, key)))
		buf_printf(out, "%s%s", before, get_string(event, key));
}

static void
add_who(struct buf *out, const char *before, const json_t *event)
{
	buf_puts(out, get(event, "binding") ? before : "");
	add_binding(out, get(event, "binding"));
}

/* The particulars, or else the event's own reason. */
static void
add_cause(struct buf *out, const json_t *event)
{
	auto_buf struct buf cause = { 0 };

	add_failure(&cause, event);
	if (cause.length)
		buf_printf(out, ": %s", cause.data);
	else
		add_member(out, ": ", event, "reason");
}

static void
add_reset(struct buf *out, const json_t *event)
{
	double reset = get_instant(event, "resetAt", 0);

	if (reset > 0)
		buf_printf(out, " until %s", say_when(reset, get_instant(event, "ts", 0)).text);
}

static void
tell_decision(struct buf *out, const json_t *event)
{
	const json_t *answer = json_object_get(event, "answer");

	buf_puts(out, "decision");
	add_member(out, " of ", event, "program");
	add_member(out, " ", event, "verb");
	buf_puts(out, answer ? ": " : "");
	if (get_string(answer, "step") || get_string(answer, "action")) {
		buf_puts(out, get_string_or(answer, "step", get_string(answer, "action")));
		add_member(out, ", ", answer, "reason");
	} else if (json_is_array(answer)) {
		buf_puts(out, say_count((int)json_array_size(answer), "line").text);
	} else if (answer) {
		add_json(out, answer);
	}
}

static void
tell_run_started(struct buf *out, const json_t *event)
{
	buf_printf(out, "run %s started", get_string(event, "runId"));
	if (get(event, "taskIds"))
		buf_printf(out, ", %s",
		    say_count((int)json_array_size(get(event, "taskIds")), "task").text);
	if (member_is(event, "boundary", "none"))
		buf_puts(out, ", with no sandbox");
}

static void
tell_run_ended(struct buf *out, const json_t *event)
{
	buf_printf(out, "run %s ended", get_string(event, "runId"));
	add_member(out, ": ", event, get(event, "reason") ? "reason" : "outcome");
}

static void
tell_intent(struct buf *out, const json_t *event)
{
	buf_puts(out, say_step(get_string_or(event, "step", get_string(event, "phase"))));
	add_who(out, ": ", event);
	add_reset(out, event);
	if (get(event, "waitSeconds"))
		buf_printf(out, " for %s", say_duration(get_number(event, "waitSeconds", 0)).text);
}

static void
tell_receipt(struct buf *out, const json_t *event)
{
	buf_printf(out, "%s %s",
	    get_string_or(event, "step", get_string_or(event, "phase", "step")),
	    get_string_or(event, "outcome", "ended"));
	if (member_is(event, "outcome", "failed"))
		add_cause(out, event);
	if (json_array_size(get(event, "notProven"))) {
		buf_puts(out, "; red already: ");
		add_some(out, get(event, "notProven"), 3);
	}
	add_member(out, "; saved as ", event, "savedRef");
}

static void
tell_call(struct buf *out, const json_t *event)
{
	buf_puts(out, get_string_or(event, "seat", "agent"));
	add_who(out, " ", event);
	if (get_flag(event, "cutOff"))
		buf_puts(out, " was cut off");
	else if (get_flag(event, "timedOut"))
		buf_puts(out, " timed out");
	else if (get_integer(event, "exitCode", 0))
		buf_printf(out, " exited %lld", get_integer(event, "exitCode", 0));
	else
		buf_puts(out, " finished");
	if (get(event, "seconds"))
		buf_printf(out, " after %s", say_duration(get_number(event, "seconds", 0)).text);
	buf_printf(out, ", %s",
	    get(event, "costUsd") ? say_dollars(get_number(event, "costUsd", 0)).text : "unpriced");
	add_member(out, "; void: ", event, "voided");
}

static void
tell_commit(struct buf *out, const json_t *event)
{
	if (!get(event, "commit")) {
		tell_receipt(out, event);
		return;
	}
	buf_printf(out, "landed as %.12s", get_string(event, "commit"));
	add_member(out, ", review ", event, "review");
}

static void
tell_edit(struct buf *out, const json_t *event)
{
	(void)event;
	buf_puts(out, "its workspace has changed");
}

static void
tell_halt(struct buf *out, const json_t *event)
{
	buf_puts(out, event_is(event, "step.ended") ? "blocked: " : "quarantined: ");
	add_reason(out, get_string_or(event, "reason", get_string(event, "failureClass")));
}

static void
tell_attempt(struct buf *out, const json_t *event)
{
	buf_printf(out, "%s %s", event_is(event, "fallback.attempt") ? "fallback" : "attempt",
	    get_string_or(event, "outcome", "made"));
	if (get(event, "failureClass"))
		buf_printf(out, " (%s)", get_string(event, "failureClass"));
	add_cause(out, event);
	buf_puts(out, get_flag(event, "fallsBack") ? "; falling back" : "");
}

static void
tell_review(struct buf *out, const json_t *event)
{
	const char *outcome = get_string_or(event, "outcome", "begins");

	buf_printf(out, "review %s",
	    event_is(event, "review.skipped") ? "skipped"
					      : get_string_or(event, "verdict", outcome));
	add_who(out, " by ", event);
	buf_puts(out, json_is_false(get(event, "independent")) ? ", not independent" : "");
	add_cause(out, event);
}

static void
tell_rung(struct buf *out, const json_t *event)
{
	buf_printf(out, "rung %s %s", get_string(event, "rung"),
	    get_string_or(event, "outcome", "begins"));
	if (member_is(event, "outcome", "skipped"))
		add_member(out, ": ", event, "reason");
}

static void
tell_park(struct buf *out, const json_t *event)
{
	buf_printf(out, "%s on %s", event_is(event, "park.parked") ? "parked" : "still parked",
	    get_string(event, "provider"));
	add_reset(out, event);
	buf_printf(out, " (park %lld)", get_integer(event, "parkCount", 0));
}

static void
tell_woken(struct buf *out, const json_t *event)
{
	buf_printf(out, "woken from the park on %s", get_string(event, "provider"));
	add_member(out, ": ", event, "reason");
}

static void
tell_stop_loss(struct buf *out, const json_t *event)
{
	buf_puts(out, "stop-loss reached");
	add_member(out, " on ", event, "failureClass");
}

static void
tell_released(struct buf *out, const json_t *event)
{
	buf_puts(out, "released");
	if (!member_is(event, "reason", "released"))
		add_member(out, ": ", event, "reason");
}

/* The first row that fits.  A row with no steps fits any. */
static const struct telling {
	const char *types;
	const char *steps;
	teller *tell;
	enum weight weight;
	enum ink ink;
} tellings[] = {
	{ "decision", NULL, tell_decision, WEIGHT_DETAIL, INK_FAINT },
	{ "run.started", NULL, tell_run_started, WEIGHT_PROGRESS, INK_BOLD },
	{ "run.ended", NULL, tell_run_ended, WEIGHT_DETAIL, INK_BOLD },
	{ "step.started", "code fix resolve review repair baseline backoff", tell_intent,
	    WEIGHT_PROGRESS },
	{ "step.started", NULL, tell_intent, WEIGHT_DETAIL, INK_FAINT },
	{ "step.ended", "code fix resolve review", tell_call, WEIGHT_STORY },
	{ "step.ended", "commit", tell_commit, WEIGHT_STORY, INK_GREEN },
	{ "step.ended", "block", tell_halt, WEIGHT_STORY, INK_YELLOW },
	{ "step.ended", "edit", tell_edit, WEIGHT_STORY },
	{ "step.ended", "prepare scope appoint queue park backoff", tell_receipt, WEIGHT_DETAIL },
	{ "step.ended", NULL, tell_receipt, WEIGHT_STORY },
	{ "retry.attempt fallback.attempt", NULL, tell_attempt, WEIGHT_STORY },
	{ "review.attempt", NULL, tell_review, WEIGHT_DETAIL, INK_FAINT },
	{ "review.verdict review.skipped", NULL, tell_review, WEIGHT_STORY },
	{ "fix.rung", NULL, tell_rung, WEIGHT_STORY },
	{ "park.parked", NULL, tell_park, WEIGHT_STORY, INK_YELLOW },
	{ "park.heartbeat", NULL, tell_park, WEIGHT_DETAIL, INK_FAINT },
	{ "park.woken", NULL, tell_woken, WEIGHT_STORY },
	{ "task.quarantined", NULL, tell_halt, WEIGHT_STORY, INK_RED },
	{ "task.released", NULL, tell_released, WEIGHT_STORY, INK_BOLD },
	{ "stop.loss", NULL, tell_stop_loss, WEIGHT_STORY, INK_RED },
};

struct narration
narrate(const json_t *event)
{
	struct narration told = { 0 };

	for (const struct telling *row = tellings; row < tellings + COUNT(tellings); row++)
		if (event_is(event, row->types) &&
		    (!row->steps || among(get_string(event, "step"), row->steps))) {
			row->tell(&told.text, event);
			told.weight = row->weight;
			told.ink = member_is(event, "outcome", "failed") ? INK_RED : row->ink;
			break;
		}
	return told;
}

static void
fit_name(const char *name, int *name_width)
{
	int cells = text_width(name);

	if (cells > *name_width)
		*name_width = cells < WIDEST_NAME ? cells : WIDEST_NAME;
}

static void
draw_line(struct canvas *canvas, const json_t *event, struct narration *told, int *name_width)
{
	const char *name = get_string_or(event, "taskId", "-");
	int start = canvas->column;

	each_item (id, get(event, "taskIds"))
		fit_name(json_string_value(id), name_width);
	fit_name(name, name_width);
	canvas_put(canvas, told->ink == INK_FAINT ? INK_FAINT : INK_BOLD, "%s", name);
	canvas_tab(
	    canvas, start + (*name_width > NARROWEST_NAME ? *name_width : NARROWEST_NAME) + 2);
	canvas_rest(canvas, told->ink, buf_string(&told->text));
}

void
draw_log_line(struct canvas *canvas, const json_t *event, int *name_width)
{
	struct narration told = narrate(event);
	double instant = get_instant(event, "ts", 0);

	if (get(event, "seq"))
		canvas_put(canvas, INK_FAINT, "%4lld ", get_integer(event, "seq", 0));
	if (get(event, "ts"))
		canvas_put(
		    canvas, INK_FAINT, "%s %s ", say_day(instant).text, say_clock(instant).text);
	draw_line(canvas, event, &told, name_width);
	buf_release(&told.text);
}

void
draw_progress_line(struct canvas *canvas, const json_t *event, int *name_width)
{
	struct narration told = narrate(event);

	if (told.weight >= WEIGHT_PROGRESS) {
		canvas_put(canvas, INK_FAINT, "%s ", say_clock(get_instant(event, "ts", 0)).text);
		draw_line(canvas, event, &told, name_width);
	}
	buf_release(&told.text);
}
