#include "policy/park.h"

#include <math.h>

#include "base/instant.h"
#include "base/text.h"
#include "policy/journal/tally.h"

enum {
	RATE_LIMITED = 75,
	FIRST_WAIT_SECONDS = 5,
};

/* These are the exit statuses of tc-wrapper(7).  The last row is for any other status. */
static const struct {
	int exit_code;
	const char *usual, *others;
} meanings[] = {
	{ 69, "provider_unavailable", "" },
	{ RATE_LIMITED, "rate_limited", "" },
	{ 77, "auth", "" },
	{ 78, "bad_request", "unknown_model context_overflow quota_exhausted" },
	{ 126, "provider_unavailable", "" },
	{ 127, "provider_unavailable", "" },
	{ 0, "crash", "transient rate_limited" },
};

const char *
park_failure_class(int exit_code, const char *reported)
{
	size_t row = 0;

	while (row + 1 < COUNT(meanings) && meanings[row].exit_code != exit_code)
		row++;
	return among(reported, meanings[row].others) ? reported : meanings[row].usual;
}

static json_t *
answer(const char *action, const char *reason, double wait, long long parks, struct status *status)
{
	status->code = among(action, "refuse fail") ? EXIT_NO : EXIT_YES;
	return json_pack("{ss ss so sI}", "action", action, "reason", reason, "waitSeconds",
	    number_new(wait), "parkCount", (json_int_t)parks);
}

json_t *
park_decide(const json_t *request, struct status *status)
{
	long long parks = get_integer(request, "parkCount", 0);
	double reset, wait;

	if (get_integer(request, "exitCode", 0) != RATE_LIMITED)
		return answer("proceed", "not_rate_limited", 0, parks, status);
	if (!get(request, "resetAt"))
		return answer("fail", "reset_absent", 0, parks, status);
	if (!instant_from_json(get(request, "resetAt"), &reset))
		return answer("fail", "reset_invalid", 0, parks, status);
	wait = reset - get_instant(request, "now", 0);
	if (fabs(wait) > LONGEST_PARK_SECONDS)
		return answer("fail", "reset_too_far", 0, parks, status);
	if (parks >= get_integer(request, "maxParks", STOP_LOSS_PARKS))
		return answer("refuse", "park_limit", 0, parks, status);
	if (wait > 0)
		return answer("park", "rate_limited", ceil(wait), parks + 1, status);
	/* The reset time has passed, but the provider's clock may be behind ours, so back off. */
	wait = fmin(FIRST_WAIT_SECONDS * exp2((double)parks), LONGEST_PARK_SECONDS);
	return answer("park", "reset_passed", wait, parks + 1, status);
}
