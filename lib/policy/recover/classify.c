#include "policy/recover/classify.h"

#include <ctype.h>
#include <math.h>
#include <sysexits.h>

#include "base/instant.h"
#include "base/pattern.h"
#include "base/secret.h"
#include "base/shorten.h"
#include "base/text.h"
#include "base/zone.h"
#include "policy/recover/class.h"
#include "policy/recover/closing.h"
#include "policy/recover/events.h"
#include "policy/recover/usage.h"

enum {
	WAIT_WITHOUT_A_RESET = 120,
	LONGEST_EVIDENCE = 500,
	TIMED_OUT = 124, /* the status of timeout(1); higher ones come from the shell */
};

/* In text mode these CLIs print the agent's words on standard output, and never an error. */
#define ERRORS_ON_STDERR "codex gemini opencode cursor"
/* When these CLIs exit 0, their text is an answer, even if it looks like an error. */
#define RELIABLE_STATUS "claude codex opencode cursor grok"

/* The output and the exit status of one call. */
struct call_output {
	struct reader reader;
	const char *cli;
	struct span out, err;
	bool is_merged;
	bool exited_0, exited_badly;
	long long exit_code;
};

static struct span
text_of(const json_t *request, const char *name)
{
	const json_t *text = get(request, name);

	return (struct span){ text ? json_string_value(text) : "", json_string_length(text) };
}

static bool
check_patterns(const json_t *patterns, struct status *status)
{
	each_item (rule, patterns) {
		struct pattern pattern = { get_string(rule, "pattern") };

		if (!pattern_compile(&pattern, status))
			return status_locate(status, "patterns.%zu", rule_index);
		pattern_release(&pattern);
	}
	return true;
}

static bool
open_call(const json_t *request, struct call_output *call, struct status *status)
{
	const char *tz = get_string_or(request, "tz", "UTC");
	bool is_merged = get(request, "output") && !get(request, "stdout");

	*call = (struct call_output){
		.reader = { { get_instant(request, "now", 0), zone_known(tz) },
		    get(request, "patterns") },
		.cli = get_string_or(request, "cli", ""),
		.out = text_of(request, is_merged ? "output" : "stdout"),
		.err = text_of(request, "stderr"),
		.is_merged = is_merged,
		.exited_0 = get_integer(request, "exitCode", 1) == 0,
		.exited_badly = get_integer(request, "exitCode", 0) != 0,
		.exit_code = get_integer(request, "exitCode", 0),
	};
	call->reader.gave_up = call->exit_code > 0 && call->exit_code < TIMED_OUT;
	if (!call->reader.present.zone)
		return bad_input(status,
		    "tz: expected a zone in tzdata, such as Europe/Paris, not \"%.80s\"", tz);
	return check_patterns(call->reader.patterns, status);
}

/* In its JSON modes Gemini exits with the HTTP status, modulo 256. */
static long long
http_status(const struct call_output *call, const struct ending *ending)
{
	if (ending->http_status || !equal(call->cli, "gemini"))
		return ending->http_status;
	return call->exit_code >= 400 - 256 ? call->exit_code + 256 : 0;
}

static void
read_text(const struct call_output *call, struct span text, enum origin origin, struct fault *fault)
{
	if (!fault->class)
		read_closing_error(&call->reader, text.start, text.length, origin, fault);
}

/* Standard error may give the cause or the reset time that the event lacks. */
static void
read_failed_event(const struct call_output *call, const struct ending *ending, struct fault *fault)
{
	struct fault logged = { 0 };

	read_reported_error(&call->reader, buf_string(&ending->error), buf_string(&ending->detail),
	    http_status(call, ending), fault);
	if (ending->reset)
		fault->reset = ending->reset;
	read_text(call, call->is_merged ? call->out : call->err, MIXED, &logged);
	if (!fault->class && !call->is_merged)
		fault->class = logged.class;
	if (!fault->reset && equal(fault->class, logged.class))
		fault->reset = logged.reset;
	/* An event reported an error, so the call must not pass for a success. */
	if (call->exited_0 && (!fault->class || equal(fault->class, "none")))
		fault->class = "transient";
	buf_release(&logged.evidence);
}

static void
read_failed_text(const struct call_output *call, bool out_is_text, struct fault *fault)
{
	bool out_may_tell = out_is_text && (call->is_merged || !among(call->cli, ERRORS_ON_STDERR));

	if (out_may_tell && equal(call->cli, "claude"))
		read_text(call, call->out, MIXED, fault);
	/* A CLI that was killed may have been printing a tool's output at the time. */
	read_text(call, call->err, call->reader.gave_up ? COMPLAINT : MIXED, fault);
	if (out_may_tell)
		read_text(call, call->out, MIXED, fault);
	/* The shell could not start the CLI at all. */
	if (!fault->class && (call->exit_code == 126 || call->exit_code == 127)) {
		fault->class = "provider_unavailable";
		buf_printf(&fault->evidence, "%s cannot be run: exit status %lld",
		    *call->cli ? call->cli : "the agent", call->exit_code);
	}
}

/* aider exits 0 whatever happens, and Gemini does when its stream is cut. */
static void
read_text_after_exit_0(const struct call_output *call, struct fault *fault)
{
	if (equal(call->cli, "aider")) {
		read_failed_text(call, true, fault);
	} else if (!among(call->cli, RELIABLE_STATUS)) {
		read_text(call, call->is_merged ? call->out : call->err, MIXED, fault);
		if (!equal(fault->class, "transient") ||
		    !starts_with(fault->evidence.data, "[ERROR]")) {
			buf_release(&fault->evidence);
			*fault = (struct fault){ 0 };
		}
		if (!equal(call->cli, "gemini"))
			read_text(call, call->out, ANSWER, fault);
	}
}

/* The text is masked before it is cut, because half of a key would not be recognised. */
static json_t *
evidence_new(const struct buf *evidence)
{
	auto_buf struct buf masked = { 0 };

	if (!evidence->length)
		return json_null();
	add_masked(&masked, evidence->data, evidence->length);
	for (size_t i = 0; i < masked.length; i++)
		if (masked.data[i] == '\n')
			masked.data[i] = ' ';
	shorten(&masked, LONGEST_EVIDENCE, "...");
	return string_from_buf(&masked);
}

static json_t *
message_new(struct span text)
{
	size_t start = bom_length(text.start, text.length);

	while (text.length > start && isspace((unsigned char)text.start[text.length - 1]))
		text.length--;
	return text.length > start ? json_stringn_nocheck(text.start + start, text.length - start)
				   : json_null();
}

static json_t *
verdict_new(const json_t *request, const struct fault *fault)
{
	const char *class =
	    get_string_or(request, "failureClass", fault->class ? fault->class : "none");
	double reset = get_instant(request, "resetAt", fault->reset);
	double wait = fmax(1, ceil(reset - get_instant(request, "now", 0)));
	json_t *answer = json_pack("{ss}", "failureClass", class);

	if (!among(class, "rate_limited quota_exhausted"))
		reset = 0;
	put_string(answer, "resetAt", reset ? instant_format(reset).iso : NULL);
	put_number(answer, "waitSeconds",
	    !equal(class, "rate_limited") ? 0 : (reset ? wait : WAIT_WITHOUT_A_RESET));
	put_new(answer, "evidence", evidence_new(&fault->evidence));
	return answer;
}

static json_t *
usage_of(const json_t *request, const struct ending *ending)
{
	json_t *usage = ending->usage ? json_copy(ending->usage) : json_object();
	struct span transcript = text_of(request, "transcript");

	usage_add_transcript(
	    usage, transcript.start, transcript.length, get_number(request, "tokensBefore", 0));
	return usage;
}

json_t *
recover_classify(const json_t *request, struct status *status)
{
	auto_ending struct ending ending = { 0 };
	struct fault fault = { 0 };
	struct call_output call;
	json_auto_t *usage = NULL;
	struct span message = { "" };
	unsigned long give_ups = pattern_give_ups();
	bool is_stream, has_failed;
	json_t *answer;

	if (!open_call(request, &call, status))
		return NULL;
	is_stream = read_events(call.out.start, call.out.length, &ending);
	/* After exit status 0, an error event that was quoted or was not final is only text. */
	if (call.exited_0 && ending.failed &&
	    (ending.amid_text || (!ending.finished && !ending.was_refused))) {
		is_stream = ending.message.data != NULL;
		ending.failed = false;
	}
	/* Gemini prints its single JSON object on standard error if the call failed. */
	if (!is_stream && !call.exited_0)
		read_events(call.err.start, call.err.length, &ending);

	if (ending.failed)
		read_failed_event(&call, &ending, &fault);
	else if (!call.exited_0 && (!ending.finished || call.exited_badly))
		read_failed_text(&call, !is_stream || !ending.finished, &fault);
	else if (!is_stream)
		read_text_after_exit_0(&call, &fault);

	/* A pattern that hit its limit might have matched, so the result cannot be trusted. */
	if (pattern_give_ups() != give_ups) {
		buf_release(&fault.evidence);
		fault = (struct fault){ call.exited_0 ? "transient" : "none" };
		buf_puts(
		    &fault.evidence, "the output could not be read: a pattern reached its limit");
	}
	has_failed =
	    ending.failed || call.exited_badly || (fault.class && !equal(fault.class, "none"));
	if (!has_failed && is_stream)
		message = (struct span){ buf_string(&ending.message), ending.message.length };
	else if (!has_failed && (call.exited_0 || !call.is_merged))
		message = call.out;
	answer = verdict_new(request, &fault);
	usage = usage_of(request, &ending);
	put(answer, "costUsd", get(usage, "costUsd"));
	put_new(answer, "message", message_new(message));
	copy_members(answer, usage, "tokens sessionId allowances");
	buf_release(&fault.evidence);
	return answer;
}

int
wrapper_status(const json_t *request, const json_t *failure)
{
	const char *class = get_string(failure, "failureClass");

	if (equal(class, "none"))
		return get_integer(request, "exitCode", 0) != 0 || get(failure, "evidence");
	if (equal(class, "rate_limited") && get(failure, "resetAt"))
		return EX_TEMPFAIL;
	if (equal(class, "provider_unavailable"))
		return EX_UNAVAILABLE;
	if (equal(class, "auth"))
		return EX_NOPERM;
	return among(class, PERMANENT_CLASSES) ? EX_CONFIG : 1;
}
