/* A plan in any format, which the verbs that read one take or refuse alike. */
#include <string.h>

#include "harness.h"

/* What an import prints is a good plan, of the same tasks. */
static void
require_same_tasks(const char *tasks, const char *import)
{
	int code = run(tasks);
	auto_free char *hashes = xstrdup(buf_string(printed()));

	require(run_for_people(import) == code);
	if (code != EXIT_YES)
		return;
	feed(printed()->data, printed()->length);
	require(run("tc-manifest tasks input -r taskHash") == EXIT_YES);
	require(strcmp(hashes, buf_string(printed())) == 0);
}

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	feed(bytes, length);
	int code = run_for_people("tc-manifest tasks input");

	require(run_for_people("tc-manifest settings input") == code);
	require(run_for_people("tc-manifest typos input files+=src/a files+=a/b.c") == code);
	require(run_for_people("tc-manifest draft messageFile=input") <= EXIT_NO);
	require_same_tasks("tc-manifest tasks input -r taskHash", "tc-manifest import input");
	feed(bytes, length);
	require_same_tasks("tc-manifest tasks --by-section input -r taskHash",
	    "tc-manifest import --by-section input");
	return 0;
}
