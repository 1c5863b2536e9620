/* A journal as it comes, and then with its sums made right, so that `next` reads it too. */
#include <string.h>

#include "base/instant.h"
#include "harness.h"
#include "policy/journal/chain.h"
#include "policy/journal/event.h"

static const char *const views[] = {
	"tc-ledger show",
	"tc-ledger show --json running=true",
	"tc-ledger timeline running=true",
	"tc-ledger log",
	"tc-ledger why a",
	"tc-ledger show --markdown published=true",
	"tc-ledger summary",
	"tc-ledger calls a",
	"tc-ledger verify",
};

static const char *const decisions[] = {
	"tc-ledger next runId=r taskId=a",
	"tc-ledger next runId=r taskId=a maxCost=1 blockedBy=b repair=true workspaceTree=t",
	"tc-ledger next runId=r taskId=a landedCommit=c watching=p",
	"tc-ledger standing",
	"tc-ledger project",
	"tc-review rung runId=r taskId=a",
	"tc-ledger --replay input",
};

static void
add_chained(struct buf *journal, const char *text, size_t length)
{
	struct chain chain = chain_start();

	for (size_t at = 0, size; at < length; at += size + 1) {
		const char *end = memchr(text + at, '\n', length - at);
		json_auto_t *event = NULL;
		struct status ignored;

		size = end ? (size_t)(end - text) - at : length - at;
		event = json_loadb(text + at, size, JSON_ALLOW_NUL, NULL);
		if (event && event_check(event, &ignored))
			json_decref(
			    chain_extend(&chain, event, get_instant(event, "ts", 0), journal));
	}
}

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	auto_buf struct buf chained = { 0 };

	feed(bytes, length);
	/* The length chooses, since running every command on every input is five times slower. */
	run_for_people(views[length % COUNT(views)]);
	add_chained(&chained, (const char *)bytes, length);
	feed(chained.data, chained.length);
	require(run_for_people(decisions[length % COUNT(decisions)]) != EXIT_BROKEN);
	return 0;
}
