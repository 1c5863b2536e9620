/* A test runner's output.  No text is refused. */
#include "harness.h"

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	feed(bytes, length);
	require(run_for_people(
		    "tc-profile failures --passes exitCode=1 root=/home/user outputFile=-") <= 1);
	return 0;
}
