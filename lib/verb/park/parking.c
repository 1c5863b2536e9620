#include "verb/park/parking.h"

#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/instant.h"
#include "policy/seat/binding.h"
#include "sys/child.h"
#include "sys/clock.h"
#include "sys/environment.h"
#include "sys/file.h"
#include "sys/random.h"

enum {
	HEARTBEAT_SECONDS = 60,
	PROBE_SECONDS = 300,
	MOST_PROBES = 12,
	PROBE_TIMEOUT = 60,
	NAP_MILLISECONDS = 200,
	NONCE_DIGITS = 32,
};

void
parking_start_clock(const json_t *request)
{
	if (get(request, "now"))
		clock_set(get_instant(request, "now", 0));
}

static bool
announce(const struct call *call, const json_t *request, const struct park *park, const char *kind,
    const char *reason, struct status *status)
{
	json_auto_t *event = json_pack("{ss ss+ so ss sI}", "kind", kind, "type", "park.", kind,
	    "provider", string_new(park->provider), "resetAt", instant_format(park->reset_at).iso,
	    "parkCount", (json_int_t)park->count);

	if (get(request, "taskId")) {
		put_string(event, "failureClass", "rate_limited");
		put_string(event, "failureFingerprint", park->provider);
	}
	copy_members(event, request, "phase " IDENTITY_KEYS);
	if (get_string(get(request, "binding"), "wrapper"))
		put_new(event, "binding", binding_identity(get(request, "binding")));
	if (reason)
		put_string(event, "reason", reason);
	return call_emit(call, request, event, status);
}

/* Several processes may wait on one file, but only one of them can succeed in renaming it. */
static bool
take_nonce(const char *wake_file)
{
	auto_free char *taken =
	    wake_file ? xformat("%s.%ld.taken", wake_file, (long)getpid()) : NULL;
	struct stat info;

	if (!taken || stat(wake_file, &info) != 0 || !S_ISREG(info.st_mode) || !info.st_size ||
	    rename(wake_file, taken) != 0)
		return false;
	unlink(taken);
	return true;
}

static bool
probe_succeeds(const json_t *command)
{
	const char *nowhere = "/dev/null";
	json_auto_t *argv = json_pack("[ss O]", "/bin/sh", "-c", command),
		    *env = environment_ours();
	struct child child = { argv, env, ".", NULL, nowhere, nowhere, PROBE_TIMEOUT, 1,
		&(struct boundary){ 0 } };
	struct child_result result;
	struct status ignored;

	return child_run(&child, &result, &ignored) && result.exit_code == 0 && !result.timed_out;
}

/*
 * Sleeps only briefly, because the wall clock jumps when a laptop resumes, and the wake file may be
 * written at any time.
 */
static void
nap(double until)
{
	if (clock_is_virtual())
		clock_set(until);
	else
		poll(NULL, 0,
		    (int)fmax(fmin(ceil((until - clock_now()) * 1000), NAP_MILLISECONDS), 0));
}

static double
interval(const json_t *request, const char *name, double usual)
{
	return get_number(request, name, 0) > 0 ? fmax(get_number(request, name, 0), 0.01) : usual;
}

bool
parking_wait(
    const struct call *call, const json_t *request, struct park park, struct status *status)
{
	double beat_every = interval(request, "heartbeatSeconds", HEARTBEAT_SECONDS);
	double probe_every = interval(request, "probeSeconds", PROBE_SECONDS);
	double beat = clock_now() + beat_every, probe = clock_now() + probe_every;
	long long probes =
	    get(request, "probe") ? get_integer(request, "maxProbes", MOST_PROBES) : 0;
	const char *reason = NULL;

	if (!get_flag(request, "parked") && !announce(call, request, &park, "parked", NULL, status))
		return false;
	while (!reason) {
		double now = clock_now();

		if (take_nonce(get_string(request, "wakeFile"))) {
			reason = "wake";
		} else if (now >= park.until) {
			reason = "reset";
		} else if (now >= beat) {
			if (!announce(call, request, &park, "heartbeat", NULL, status))
				return false;
			beat = now + beat_every;
		} else if (probes && now >= probe) {
			reason = probe_succeeds(get(request, "probe")) ? "probe" : NULL;
			probe = clock_now() + probe_every;
			probes--;
		} else {
			nap(fmin(fmin(park.until, beat), probes ? probe : beat));
		}
	}
	return announce(call, request, &park, "woken", reason, status);
}

bool
parking_wake(const char *wake_file, struct status *status)
{
	auto_free char *nonce = random_name(NONCE_DIGITS, status);
	auto_free char *line = nonce ? xformat("%s\n", nonce) : NULL;

	return line && file_replace(wake_file, line, strlen(line), status);
}
