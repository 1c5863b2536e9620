/* Operands and requests: a command line, then a `|` and its standard input. */
#include <string.h>

#include "harness.h"

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	const uint8_t *bar = memchr(bytes, '|', length);
	size_t before = bar ? (size_t)(bar - bytes) : length, after = length - before - !!bar;
	auto_free char *command = xstrndup((const char *)bytes, before);

	feed(bytes + length - after, after);
	run(command);
	return 0;
}
