/* tc-park: call a wrapper, wait out its rate limits, and keep processes from outliving a run. */
#include <errno.h>
#include <sys/file.h>

#include "base/instant.h"
#include "base/setting.h"
#include "policy/park.h"
#include "sys/clock.h"
#include "sys/process/tether.h"
#include "verb/job/call.h"
#include "verb/job/site.h"
#include "verb/job/task_workspace.h"
#include "verb/park/dispatch.h"
#include "verb/worker/serve.h"

static const struct field decide_fields[] = {
	{ "exitCode", FIELD_INTEGER, true },
	{ "resetAt", FIELD_ANY },
	{ "parkCount", FIELD_COUNT },
	{ "maxParks", FIELD_COUNT },
	{ 0 },
};

static const struct field wait_fields[] = {
	{ "resetAt", FIELD_INSTANT },
	{ "waitSeconds", FIELD_NUMBER },
	{ "provider", FIELD_STRING },
	{ "binding", FIELD_OBJECT },
	{ "parkCount", FIELD_COUNT },
	{ "parked", FIELD_FLAG },
	{ "action", FIELD_STRING },
	{ "failureClass", FIELD_STRING },
	PARKING_FIELDS,
	{ 0 },
};

static const struct field lock_fields[] = { { "atOnce", FIELD_FLAG, .option = "-n" }, { 0 } };

static json_t *
run(const struct call *call, const json_t *request, struct status *status)
{
	return dispatch(call, request, NULL, status);
}

static json_t *
wait_alone(const struct call *call, const json_t *request, struct status *status)
{
	struct park park = { get_string_or(request, "provider", "unknown"),
		.count = get_integer(request, "parkCount", 1) };

	/* A decision from tc-recover may be piped in, and not every decision calls for a wait. */
	if (!get(request, "resetAt") && !get(request, "waitSeconds"))
		return get(request, "action")
		    ? json_null()
		    : bad_input(status, "nothing to wait for: give resetAt or waitSeconds");
	parking_start_clock(request);
	park.until = clock_now() + get_number(request, "waitSeconds", 0);
	park.reset_at = get_instant(request, "resetAt", park.until);
	if (park.reset_at > clock_now())
		park.until = park.reset_at;
	if (park.until - clock_now() > LONGEST_PARK_SECONDS)
		return bad_input(status, "that is over 35 days off: check the time and its unit");
	return parking_wait(call, request, park, status) ? json_null() : NULL;
}

static json_t *
wake(const struct call *call, const json_t *request, struct status *status)
{
	(void)request;
	if (!call_argument(call, 0))
		return bad_input(status, "wake needs the file that a park has as its wakeFile");
	return parking_wake(call_argument(call, 0), status) ? json_null() : NULL;
}

static json_t *
lock(const struct call *call, const json_t *request, struct status *status)
{
	double fd;

	if (!call_argument(call, 0) || !parse_number(call_argument(call, 0), &fd) || fd < 0 ||
	    fd > 1e6)
		return bad_input(status, "lock needs the number of an open descriptor");
	if (flock((int)fd, LOCK_EX | (get_flag(request, "atOnce") ? LOCK_NB : 0)) == 0)
		return json_null();
	status->code = EXIT_NO;
	return errno == EWOULDBLOCK ? json_null() : broken_errno(status, "cannot lock %g", fd);
}

static json_t *
tether(const struct call *call, const json_t *request, struct status *status)
{
	(void)request;
	if (!call->command || !*call->command)
		return bad_input(status, "tether needs -- COMMAND");
	return tether_run(call->command, status) ? json_null() : NULL;
}

static const struct verb verbs[] = {
	{
	    .name = "decide",
	    .summary = "say whether a wrapper's exit is a rate limit to wait out",
	    .fields = decide_fields,
	    .prints = "action reason waitSeconds parkCount",
	    .needs_clock = true,
	    .decide = park_decide,
	},
	{
	    .name = "run",
	    .summary = "call a wrapper, and call it again after each rate limit",
	    .synopsis = "[--once] [-- COMMAND...]",
	    .fields = dispatch_fields,
	    .prints = DISPATCH_PRINTS,
	    .takes_command = true,
	    .act = run,
	},
	{
	    .name = "wait",
	    .summary = "wait until a rate limit resets, a wake arrives or a probe passes",
	    .fields = wait_fields,
	    .prints = PARKING_PRINTS,
	    .act = wait_alone,
	},
	{
	    .name = "wake",
	    .summary = "end one park now",
	    .synopsis = "FILE",
	    .input = INPUT_NONE,
	    .most_arguments = 1,
	    .act = wake,
	},
	{
	    .name = "lock",
	    .summary = "take an exclusive flock(2) lock on an open file descriptor",
	    .synopsis = "[-n] DESCRIPTOR",
	    .fields = lock_fields,
	    .input = INPUT_NONE,
	    .most_arguments = 1,
	    .act = lock,
	},
	{
	    .name = "tether",
	    .summary = "run a command; kill all it started when it or the caller exits",
	    .synopsis = "-- COMMAND...",
	    .input = INPUT_NONE,
	    .takes_command = true,
	    .act = tether,
	},
	{
	    .name = "site",
	    .summary = "say where and how a run's jobs are done",
	    .fields = site_request_fields,
	    .prints = SITE_PRINTS,
	    .act = site_describe,
	},
	{
	    .name = "drain",
	    .summary = "remove a run's workspaces that no task holds",
	    .fields = site_request_fields,
	    .act = site_drain,
	},
	{
	    .name = "workspace",
	    .summary = "take a step that needs a task's workspace and no agent",
	    .fields = workspace_fields,
	    .prints = WORKSPACE_PRINTS,
	    .act = workspace_step,
	},
	{
	    .name = "call",
	    .summary = "call an agent in a task's workspace",
	    .fields = call_fields,
	    .prints = CALL_PRINTS,
	    .act = call_worker,
	},
	{
	    .name = "serve",
	    .summary = "do one job for a run on another machine",
	    .input = INPUT_NONE,
	    .act = worker_serve,
	},
	{ 0 },
};

int
main(int argc, char **argv)
{
	return filter_main(&(struct program){ "tc-park", verbs }, argc, argv);
}
