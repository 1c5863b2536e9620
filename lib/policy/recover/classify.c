#include "policy/recover/classify.h"

#include <math.h>

#include "base/instant.h"
#include "base/text.h"

enum {
	WAIT_WITHOUT_A_RESET = 120
};

json_t *
recover_classify(const json_t *request, struct status *status)
{
	const char *class = get_string_or(request, "failureClass", "none");
	double reset = get_instant(request, "resetAt", 0), now = get_instant(request, "now", 0);
	double wait = reset ? fmax(1, ceil(reset - now)) : WAIT_WITHOUT_A_RESET;
	json_t *answer = json_pack("{ss}", "failureClass", class);

	(void)status;
	put_string(answer, "resetAt", reset ? instant_format(reset).iso : NULL);
	put_number(answer, "waitSeconds", equal(class, "rate_limited") ? wait : 0);
	return answer;
}
