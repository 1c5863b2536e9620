/* `probe` finds out whether a failed call was the provider's fault.  The scheduler runs it. */
#include "policy/task/request.h"

static void
request_probe(struct situation *now, json_t *request, json_t *receipt)
{
	copy_members(receipt, now->receipt, "binding seat hop");
	put_seating(&now->state, seat_of(receipt), request);
}

const struct step_rules probe_step = { .request = request_probe };
