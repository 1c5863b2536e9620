/* Steps of GitHub workflows.  Only those that are safe to run are offered; see workflow.h. */
#include "policy/discover/ecosystem.h"

#define LIKELIEST ".github/workflows/*test*.y*ml .github/workflows/ci.y*ml " WORKFLOWS
#define STEP(command) "^step: (?=(?:.*[ /])?(?:" command "))(.*)"
#define TASK(names) \
	"(?:npm|pnpm|yarn|bun|deno|make|just|task|mage|rake|cargo|go|mix|dotnet|swift|zig|sbt|bazel|" \
	"stack|cabal|dune|dart|flutter|meson|mvnw?|gradlew?|composer|lein|rebar3)" \
	"(?: [^\\s&|;]+)*? (?:" names ")\\b"
#define TOOL(names) "(?:" names ")(?: |$)"
#define NOT_FOR_TESTS "(?!.* -[es] ?(?:typ|lint|style|doc|mypy|format|flake8))"
#define SCRIPT(word) \
	"(?<=^step: |&& |sh )(?:\\./|[\\w.-]+/)*[\\w-]*" word "[\\w-]*(?:\\.\\w+)?(?: |$)"

const struct clue ci_clues[] = {
	{ "test", LIKELIEST,
	    STEP(TASK("tests?|runtest|nextest") "|" TOOL(
		"pytest|unittest|jest|vitest|mocha|rspec|phpunit|ctest|bats|prove|node --test")) },
	{ "test", LIKELIEST,
	    "^step: (?=.*?" SCRIPT("(?<![a-z])(?:run)?test(?!s? -)") ")(?!test )(.*)" },
	{ "test", LIKELIEST, STEP(TOOL("(?:tox|nox)" NOT_FOR_TESTS "|make check")) },
	{ "lint", LIKELIEST,
	    STEP(TASK("lint|clippy|vet") "|" TOOL(
		"eslint|ruff check|flake8|pylint|rubocop|shellcheck|golangci-lint run")) },
	{ "typecheck", LIKELIEST, STEP(TASK("type-?check") "|" TOOL("mypy|pyright|tsc --noEmit")) },
	{ "build", LIKELIEST, STEP("(?!.* test)" TASK("build")) },
	{ "configure", LIKELIEST,
	    "^step: ((?:\\./(?:configure|autogen|bootstrap)|autoreconf|cmake (?!--)|meson setup).*)" },
	{ "compile", LIKELIEST,
	    "^step: ((?:cmake --build|meson compile|ninja)(?!.*test).*|make(?: -j ?\\d*| all)*$)" },
	{ 0 },
};

/* The test step may need the steps that configure and compile to run first. */
const struct rule ci_rules[] = {
	{ "prepare", "{configure} {compile}", "({configure}) && ({compile})" },
	{ "prepare", "{configure}|{compile}", "({configure}{compile})" },
	{ "guess", "{test} {prepare}", "{prepare} && {test}" },
	{ 0 },
};
