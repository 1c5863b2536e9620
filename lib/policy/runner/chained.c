#include "policy/runner/chained.h"

#include <string.h>

#include "base/pattern.h"

/* Matches the line with which npm, pnpm, Yarn and Bun show a script before they run it. */
static struct pattern echoed = { "(?m)^[>$] (.*&&.*)$" };

static struct pattern runs_tests = {
	"(?:^|;)[\\s(]*+(?:(?:\\w+=\\S*+|-\\S++|timeout \\S++|xvfb-run|cross-env|env|"
	"npx|bunx|nyc|c8|\\S*python[\\d.]*|"
	"(?:uv|poetry|hatch|pipenv|coverage) run|(?:bundle|pnpm) exec) ++)*+(?:\\S*/)?"
	"(?:(?:(?:yarn |pnpm )?(?:jest|vitest|_?mocha)|ava|tap|bats|prove|ctest|rspec|phpunit|pytest|"
	"unittest|tox|nox)(?![^\\s)])|"
	"(?:node|tsx) (?:.* )?--test\\b|g?make (?:.* )?check(?!\\S)|"
	"(?:npm|pnpm|yarn|bun|go|cargo|g?make|just|rake|composer|mvnw?|meson)(?: run| -\\S++)* "
	"test(?![:-](?:lint|type|format|build|setup|prep))\\b)"
};

/* Matches commands that prepare for tests, and are certain not to run any. */
static struct pattern prepares = {
	"^[\\s(]*+(?:cd|export|source|\\.|set|mkdir|rm|cp|cmake|meson|ninja|g?make|tsc|eslint|ruff|"
	"\\./(?:configure|autogen\\.sh)|autoreconf|"
	"(?:npm|pnpm|yarn|bun|cargo|go|uv|pip|bundle)(?: run)? (?:ci|install|sync|build|lint))"
	"(?:\\s[^;|]*+)?$"
};

/*
 * A chain ran to its end if its last command runs tests and every command that runs tests has
 * printed a report.  An echoed line may be any output, so it counts only if it names a runner.
 */
static bool
ended_early(const char *link, const char *end, long reports, bool is_echo)
{
	bool has_stranger = false;
	long runners = 0;
	const char *next;

	for (; (next = memmem(link, (size_t)(end - link), "&&", 2)); link = next + 2) {
		runners += pattern_find(&runs_tests, link, (size_t)(next - link), NULL);
		has_stranger |= !pattern_find(&prepares, link, (size_t)(next - link), NULL);
	}
	if (pattern_find(&runs_tests, link, (size_t)(end - link), NULL))
		return reports <= runners;
	return runners || (has_stranger && !is_echo);
}

bool
chain_was_cut_short(const char *command, const struct buf *plain, long reports)
{
	const char *at = buf_string(plain), *end = at + plain->length;
	struct match match;

	if (command && ended_early(command, command + strlen(command), reports, false))
		return true;
	while (pattern_find(&echoed, at, (size_t)(end - at), &match)) {
		at = match.group[1].start + match.group[1].length;
		if (ended_early(match.group[1].start, at, reports, true))
			return true;
	}
	return false;
}
