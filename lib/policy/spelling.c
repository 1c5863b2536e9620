#include "policy/spelling.h"

#include "base/text.h"

json_t *
spelling_decide(const json_t *request, struct status *status)
{
	auto_free char *meant = likely_spelling(
	    get_string_or(request, "word", ""), get_string_or(request, "words", ""));

	if (!meant)
		status->code = EXIT_NO;
	return json_pack("{so}", "meant", string_new(meant));
}
