/* `probe` asks whether a failed call was its provider's fault.  The run takes it for the task. */
#include "policy/task/request.h"

static void
request_probe(struct situation *now, json_t *request, json_t *receipt)
{
	copy_members(receipt, now->receipt, "binding seat hop");
	put_seating(&now->state, seat_of(receipt), request);
}

const struct step_rules probe_step = { .request = request_probe };
