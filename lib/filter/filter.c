#include "filter/filter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/instant.h"
#include "base/setting.h"
#include "base/text.h"
#include "filter/bulk.h"
#include "filter/operands.h"
#include "filter/output.h"
#include "filter/record.h"
#include "filter/stream.h"
#include "sys/clock.h"
#include "sys/file.h"

static int
worse(int a, int b)
{
	return a > b ? a : b;
}

/* Keeps in `env` only the settings that the verb reads, so that no other is recorded. */
static void
gather_settings(const struct call *call, json_t *request)
{
	json_t *env = json_object();

	each_member (name, value, get(request, "env")) {
		auto_buf struct buf text = { 0 };

		if (!verb_reads_setting(call->verb, name) || json_is_null(value))
			continue;
		add_json(&text, value);
		put_string(env, name, json_is_string(value) ? json_string_value(value) : text.data);
	}
	for (char **entry = environ; !get(request, "env") && *entry; entry++)
		if (starts_with(*entry, "LOKI_")) {
			auto_free char *name = xstrndup(*entry, strcspn(*entry, "="));

			if (verb_reads_setting(call->verb, name))
				put_string(env, name, getenv(name));
		}
	if (call->on && call->verb->flag)
		put_string(env, call->verb->flag, "1");
	if (call->verb->flag || call->verb->settings)
		put_new(request, "env", env);
	else
		json_decref(env), json_object_del(request, "env");
}

static bool
is_off(const struct call *call, const json_t *request)
{
	static bool told;
	const char *flag = call->verb->flag;

	if (!flag || equal(setting(request, flag), "1"))
		return false;
	if (!told && isatty(STDERR_FILENO))
		complain("%s is off: set %s=1 or give --on", call->verb->name, flag);
	told = true;
	return true;
}

static json_t *
serve(const struct call *call, json_t *request, struct status *status)
{
	const struct verb *verb = call->verb;
	json_auto_t *answer = NULL;
	bool off;

	if (get(request, "error"))
		return bad_input(
		    status, "%s", get_string_or(request, "error", "the input is an error"));
	call_overlay(call, request);
	if (!fields_check(common_fields, request, status))
		return NULL;
	gather_settings(call, request);
	if ((off = is_off(call, request)) && !verb->off)
		return json_null();
	if (!fields_check(verb->fields, request, status))
		return NULL;
	if (verb->needs_clock && !get(request, "now"))
		put_string(request, "now", instant_format(clock_now()).iso);
	/*
	 * A verb that is off touches none of its own files, but still reads a log that it is given.
	 */
	if (!bulk_load(verb->fields, request, status) ||
	    (!off && verb->gather && !verb->gather(call, request, status)))
		return NULL;
	if (verb->act && !off)
		return verb->act(call, request, status);
	if (!(answer = off ? verb->off(request, status) : verb->decide(request, status)) ||
	    (!off && verb->store && !verb->store(call, request, answer, status)) ||
	    (call->record && verb->decide && !record_decision(call, request, answer, status)))
		return NULL;
	return json_incref(answer);
}

/* `line` is where the request began, or 0 if it came from no stream. */
static int
report(const struct call *call, const json_t *request, size_t line, const struct status *status)
{
	if (line)
		complain("line %zu: %s", line, status->message);
	else
		complain("%s", status->message);
	print_error(call, request, status->message);
	return status->code;
}

static int
answer_request(const struct call *call, json_t *request, size_t line)
{
	struct status status = { 0 };
	json_auto_t *answer = serve(call, request, &status);

	if (!answer)
		return report(call, request, line, &status);
	if (*status.message)
		complain("%s", status.message);
	print_answer(call, request, answer);
	return status.code;
}

static int
answer_operands(const struct call *call)
{
	json_auto_t *request = json_object();

	return answer_request(call, request, 0);
}

static int
answer_stream(const struct call *call, enum input input)
{
	const char *path = input == INPUT_FILE ? call_argument(call, 0) : NULL;
	struct status status = { 0 };
	auto_close int fd = file_open(path ? path : "-", &status);
	struct stream stream = { fd, call->verb->not_json };
	json_t *request = NULL;
	int worst = -1;

	if (fd < 0)
		return report(call, NULL, 0, &status);
	while (!ferror(stdout) && stream_next(&stream, &request, &status)) {
		worst = worse(worst,
		    request ? answer_request(call, request, stream.record_line)
			    : report(call, NULL, stream.record_line, &status));
		json_decref(request);
	}
	stream_release(&stream);
	if (worst >= 0)
		return worst;
	if (input == INPUT_FILE) {
		bad_input(&status, "%s holds no request", path ? path : "standard input");
		return report(call, NULL, 0, &status);
	}
	return input == INPUT_OPTIONAL && !call->has_dash ? answer_operands(call) : EXIT_YES;
}

/*
 * A verb that prints nothing when it is off must not fail because its file is missing or invalid.
 */
static bool
file_is_ignored(const struct call *call)
{
	json_auto_t *request = json_deep_copy(call->overlay);
	auto_buf struct buf text = { 0 };
	const char *path = call_argument(call, 0);
	struct status ignored;

	if (call->verb->input != INPUT_FILE || call->verb->off || !path)
		return false;
	gather_settings(call, request);
	if (equal(setting(request, call->verb->flag), "1"))
		return false;
	/* A request in the file may turn the verb on through its own `env`. */
	if (file_read(path, REQUEST_LIMIT, &text, &ignored) && strstr(text.data, "\"env\""))
		return false;
	return is_off(call, request);
}

static int
answer_call(const struct call *call)
{
	enum input input = call->verb->input;

	if (input == INPUT_JOURNAL)
		input = get(call->overlay, "journal") ? INPUT_OPTIONAL : INPUT_NONE;
	if (file_is_ignored(call))
		return EXIT_YES;
	if (call->has_dash || (input == INPUT_FILE && call_argument(call, 0)))
		return answer_stream(call, input);
	if (call->has_operands || call->command || input == INPUT_NONE ||
	    (input == INPUT_OPTIONAL && isatty(STDIN_FILENO)))
		return answer_operands(call);
	if (isatty(STDIN_FILENO))
		complain("reading requests from the terminal; see %s --help", call->program->name);
	return answer_stream(call, input);
}

int
filter_main(const struct program *program, int argc, char **argv)
{
	struct status status = { 0 };
	struct call call;
	int code;

	json_set_alloc_funcs(xmalloc, free);
	if (call_parse(&call, program, argv + (argc > 0), &status) && clock_init(&status)) {
		code = call.replay ? replay_decisions(&call) : answer_call(&call);
	} else if ((code = status.code)) {
		complain("%s", status.message);
	}
	call_release(&call);
	if (flush_output(&status))
		return code;
	complain("%s", status.message);
	return EXIT_BROKEN;
}
