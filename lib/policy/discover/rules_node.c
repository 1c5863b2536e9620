/* npm, pnpm, Yarn and Bun. */
#include "policy/discover/ecosystem.h"

#define WATCHES \
	"(?<!no-|/)\\bwatch(?:All)?\\b(?![= ]false|[./])|\\bnodemon\\b|\\bcypress open\\b|" \
	"\\b(?:mocha|tsc|vitest|rollup|ava)\\b[^&|;\\n]* -w\\b|\\bvitest (?:dev|--ui)\\b"
#define REWRITES "--(?:fix|write|apply)\\b(?![=-])|\\bprettier\\b.* -w\\b"
#define PUBLISHES "(?<!migrate) (?:publish|deploy)(?: |$)|\\bsemantic-release\\b"
/* Matches a script that only prints and exits, such as the one that `npm init` writes. */
#define DOES_NOTHING "(?:(?:echo\\b[^&|;\\n]*|exit \\d|true|:)[ &;]*)*$"
#define SCRIPT(names) \
	"^scripts\\.(" names "): (?!" DOES_NOTHING ")(?!.*(?:" WATCHES "|" PUBLISHES "))"
#define CHECK(names) SCRIPT(names) "(?!.*(?:" REWRITES "))"
/* Matches the last command of the test script, which is the one that gets extra arguments. */
#define TEST_ENDS_IN(command) "^scripts\\.test: .*" command "[^&|;\\n]*$"
#define DEPENDS_ON(names) "^(?:devD|d)ependencies\\.(" names "): "

const struct clue node_clues[] = {
	{ "manager", "package.json",
	    "^(?:packageManager|devEngines\\.packageManager\\.name): (npm|pnpm|yarn|bun)\\b" },
	{ "berry", "package.json", "^packageManager: yarn@(?!1\\.)" },
	{ "test-script", "package.json", SCRIPT("test") },
	{ "other-script", "package.json", SCRIPT("test[:-](?:ci|run|once)|ci[:-]test") },
	{ "other-script", "package.json", SCRIPT("test[:-]unit|unit(?:[:-]?tests?)?|tests") },
	{ "other-script", "package.json",
	    SCRIPT("test[:-](?:all|node|only|js)|jest|vitest|mocha") },
	{ "member-tests", "packages/*/package.json apps/*/package.json", SCRIPT("test") },
	{ "workspaces", "package.json", "^workspaces[:.]" },
	{ "lint-script", "package.json", CHECK("lint") },
	{ "lint-script", "package.json",
	    CHECK("lint[:-](?:check|ci|js)|(?:check|test)[:-]lint|eslint") },
	{ "type-script", "package.json",
	    CHECK("(?:test[:-])?type[:-]?check|(?:check|test|lint)[:-]?types|types[:-]check|tsc") },
	{ "type-script", "package.json", CHECK("check|types") "(?=(?:vue-)?tsc |svelte-)" },
	{ "build-script", "package.json", SCRIPT("build") },
	{ "mocha-bails", "package.json", TEST_ENDS_IN("\\bmocha\\b[^&|;\\n]* (?:--bail|-b)\\b") },
	{ "jest-bails", "package.json", TEST_ENDS_IN("\\bjest\\b[^&|;\\n]* --bail\\b") },
	{ "angular", "package.json", TEST_ENDS_IN("\\bng test\\b(?!.*watch)") },
	{ "vitest", "package.json", DEPENDS_ON("vitest") },
	{ "runner", "package.json", DEPENDS_ON("jest|mocha|ava") },
	{ "runner", "package.json", "^scripts\\.test: (jest|mocha|ava)\\b" },
	{ "typescript", "package.json", DEPENDS_ON("typescript") },
	{ "in-ci", WORKFLOWS, CI_RUNS "(?:npm|pnpm|yarn|bun) (?:run )?(?:test|vitest|jest)\\b" },
	{ 0 },
};

const struct rule node_rules[] = {
	{ "language", "tsconfig.json|{typescript}", "typescript" },
	{ "language", "", "javascript" },
	{ "manager", "pnpm-lock.yaml|pnpm-workspace.yaml", "pnpm" },
	{ "manager", "bun.lock|bun.lockb", "bun" },
	{ "manager", "yarn.lock|.yarnrc.yml", "yarn" },
	{ "manager", "package.json", "npm" },
	{ "system", "{manager}", "{manager}" },

	{ "install", "{bare}", "" },
	{ "install", "{manager=npm} package-lock.json|npm-shrinkwrap.json", "npm ci" },
	{ "install", "{manager=pnpm} pnpm-lock.yaml", "pnpm install --frozen-lockfile" },
	{ "install", "{manager=bun} bun.lock|bun.lockb", "bun install --frozen-lockfile" },
	{ "install", "{manager=yarn} yarn.lock {berry}|.yarnrc.yml", "yarn install --immutable" },
	{ "install", "{manager=yarn} yarn.lock", "yarn install --frozen-lockfile" },
	{ "install", "package.json", "{manager} install" },

	{ "exec", "{manager=npm}", "npx --no-install" },
	{ "exec", "{manager=pnpm}", "pnpm exec" },
	{ "exec", "{manager}", "{manager} run" },
	{ "pass", "{manager=npm}", " --" },
	{ "flags", "{mocha-bails}", "{pass} --no-bail" },
	{ "flags", "{jest-bails}", "{pass} --bail=0" },
	{ "flags", "{angular}", "{pass} --watch=false" },

	/* `bun test` is Bun's own runner, and not the script. */
	{ "test", "{test-script} {manager=bun}", "bun run test{flags}" },
	{ "test", "{test-script}", "{manager} test{flags}" },
	{ "test", "{other-script}", "{manager} run {other-script}" },
	{ "guess", "package.json {member-tests} {manager=pnpm}", "pnpm -r --no-bail test" },
	{ "guess", "{workspaces} {member-tests} {manager=npm}",
	    "npm test --workspaces --if-present" },
	{ "guess", "{workspaces} {member-tests} {manager=bun}", "bun run --filter '*' test" },
	{ "guess", "{workspaces} {member-tests} {berry}|.yarnrc.yml",
	    "yarn workspaces foreach -A run test" },
	{ "guess", "{workspaces} {member-tests}", "yarn workspaces run test" },
	{ "guess", "{vitest}", "{exec} vitest run" },
	{ "guess", "{runner}", "{exec} {runner}" },
	{ "guess", "{manager=bun} **/*.test.*", "bun test" },
	{ "guess", "*.test.*js|test/*.test.*js|src/*.test.*js", "node --test" },

	{ "lint", "{lint-script}", "{manager} run {lint-script}" },
	{ "typecheck", "{type-script}", "{manager} run {type-script}" },
	{ "typecheck", "tsconfig.json {typescript}", "{exec} tsc --noEmit" },
	{ "build", "{build-script}", "{manager} run build" },
	{ 0 },
};
