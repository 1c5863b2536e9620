/* What an agent's CLI printed as it failed, with any reset time in it.  No text is refused. */
#include "harness.h"

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	feed(bytes, length);
	require(run_for_people("tc-recover classify exitCode=1 tz=Europe/Paris outputFile=-") == 0);
	require(run_for_people("tc-recover classify exitCode=0 stdoutFile=-") == 0);
	return 0;
}
