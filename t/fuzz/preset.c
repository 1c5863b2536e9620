/* A preset, and the chains and reviewers that come of it. */
#include "harness.h"

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	feed(bytes, length);
	if (run_for_people("tc-seat check -- -") == EXIT_YES)
		require(
		    run_for_people("tc-seat chain --preset - seatName=coder model=m") == EXIT_YES);
	run_for_people("tc-seat chain --preset - seatName=fixer tier=high failureKind=auth");
	run_for_people("tc-seat reviewer --preset - coderBinding={\"wrapper\":\"claude.sh\"}");
	run_for_people("tc-seat roster --preset -");
	return 0;
}
