/* A runner's JUnit XML.  No text is refused. */
#include "harness.h"

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	feed(bytes, length);
	require(
	    run_for_people("tc-profile failures --passes exitCode=1 root=/home reportFile=-") == 0);
	return 0;
}
