/* A reviewer's final message.  What is taken for a verdict reads the same once it is printed. */
#include "harness.h"

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	feed(bytes, length);
	int code = run_for_people("tc-review verdict");

	if (code <= EXIT_NO) {
		feed(printed()->data, printed()->length);
		require(run("tc-review verdict") == code);
	}
	return 0;
}
