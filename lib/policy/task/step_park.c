/* In `park`, one task waits out a provider's rate limit.  In `queue`, the others wait for it. */
#include "base/instant.h"
#include "policy/task/request.h"

static void
request_park(struct situation *now, json_t *request, json_t *receipt)
{
	const json_t *park = situation_park(now);
	double reset = get_instant(park, "resetAt", 0), parked = get_instant(park, "ts", 0);

	/* If the reset time had already passed, tc-park chose a wait that counts from the park. */
	if (reset <= parked)
		reset = parked + get_number(park, "waitSeconds", 0);
	put_string(receipt, "resetAt", instant_format(reset).iso);
	put(receipt, "binding", now->binding);
	copy_members(receipt, park, "provider parkCount failureClass failureFingerprint");
	copy_members(request, receipt, "provider parkCount resetAt");
}

const struct step_rules park_step = { .request = request_park };
