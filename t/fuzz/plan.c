/* A plan, which both verbs that read one take or refuse alike. */
#include "harness.h"

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	feed(bytes, length);
	int code = run_for_people("tc-manifest tasks input");

	require(run_for_people("tc-manifest settings input") == code);
	return 0;
}
