/* Tools that belong to no one language: make, Meson, CMake, autotools, just, and scripts. */
#include "policy/discover/ecosystem.h"

#define MAKEFILE "GNUmakefile|makefile|Makefile"
#define INCLUDED "Makefile.* *.mk */*.mk"
#define WATCHES "\\bwatch(?:All|exec)?\\b(?!=false)|\\bentr\\b"
#define PUBLISHES \
	"\\b(?:(?:git|docker|podman|gem) push|twine upload|goreleaser(?! check)|" \
	"(?:npm|pnpm|yarn|cargo|poetry|uv|hatch|flit) publish(?![^;]* --dry-run))\\b| --push\\b"
#define TARGET(names) "^(" names "):(?!.*(?:" WATCHES "|" PUBLISHES "))"
#define CHECK(names) TARGET(names) "(?!.*--(?:fix|write)\\b)"
#define UNIT "unit[-_]?tests?|tests?[-_](?:unit|backend|go)|go[-_]?test"
#define TESTS "tests|" UNIT
#define CI_MAKES(names) CI_RUNS "make(?!.* -C)(?: [^&|;\\n]*)? (?:" names ")(?: |$)"
#define CI_NEEDS_NO_RUNNER \
	CI_RUNS "(?:(?:go|cargo|mix|npm|pnpm|yarn|bun)(?: run)? test|cargo nextest|gotestsum|" \
		"pytest|tox|nox|hatch (?:run )?test|meson test|ctest|" \
		"rake|rspec|\\S*(?:phpunit|mvnw?|gradlew))\\b"
#define SUITE "tests/Makefile|test/Makefile"
/* A `make test` that follows `cmake` uses the generated makefile, not the repository's own. */
#define CI_TESTS_AFTER_CMAKE CI_RUNS "cmake\\b.*(?:\\n.*){0,3}\\bmake(?: [^&|;\\n]*)? test\\b"
/* Outside C, `check` is often the name for static checks. */
#define ONLY_LINTS \
	"(?!.*(?:test|spec))" \
	".*\\b(?:clippy|cargo check|go vet|golangci-lint|ruff|flake8|mypy|eslint|pre-commit)\\b"
#define TYPES "type-?check|mypy"

const struct clue make_clues[] = {
	{ "includes", MAKEFILE, "^-?include " },
	{ "test-target", MAKEFILE, TARGET("test") },
	{ "included-test", INCLUDED, TARGET("test") },
	{ "forwards", MAKEFILE, "^(?:\\.DEFAULT|%):.*\\$[({]MAKE[)}].*\\$@" },
	{ "forwarded-test", "src/Makefile", TARGET("test") },
	{ "other-target", MAKEFILE, TARGET(TESTS) },
	{ "check-target", MAKEFILE, TARGET("check") "(?!" ONLY_LINTS ")" },
	{ "included-check", INCLUDED, TARGET("check") },
	{ "lint-target", MAKEFILE, CHECK("lint") },
	{ "included-lint", INCLUDED, CHECK("lint") },
	{ "type-target", MAKEFILE, CHECK(TYPES) },
	{ "build-target", MAKEFILE, TARGET("build") },
	{ "all-target", MAKEFILE, TARGET("all") },
	{ "ci-test", WORKFLOWS, CI_MAKES("test") },
	{ "unit-target", MAKEFILE, TARGET(UNIT) },
	{ "ci-unit", WORKFLOWS, CI_MAKES(UNIT) },
	{ "ci-direct", WORKFLOWS, CI_NEEDS_NO_RUNNER },
	{ "told", GUIDE, GUIDE_SHOWS "make test(?:`|$)" },
	{ "ci-cmake", WORKFLOWS, CI_TESTS_AFTER_CMAKE },
	{ "suite-target", SUITE, TARGET("test|check") },
	{ "includes-suite", MAKEFILE, "^-?include .*\\btests?/Makefile$" },
	{ 0 },
};

const struct rule make_rules[] = {
	{ "c", "*.c|src/*.c|lib/*.c|lib/*/*.c|src/*/*.c" },
	{ "cxx", "*.cc|*.cpp|src/*.cc|src/*.cpp" },
	{ "language", "{c}", "c" },
	{ "language", "{cxx}", "c++" },
	{ "system", "", "make" },
	{ "install", "configure", "./configure" },
	{ "by-unit", "{unit-target} {ci-unit} !{ci-test}|{ci-direct}|{ci-cmake}" },
	{ "test", "{by-unit}", "make {unit-target}" },
	{ "test", "{test-target}", "make test" },
	{ "test", "{includes} {included-test}", "make test" },
	{ "test", "{forwards} {forwarded-test}", "make test" },
	{ "cmake-tests", "{ci-cmake} CMakeLists.txt" },
	{ "in-ci", "{test} {ci-test} !{cmake-tests}" },
	{ "in-ci", "{by-unit}" },
	/*
	 * A contributors' guide counts as CI when the real CI is elsewhere, or hidden in scripts.
	 */
	{ "in-ci", "{test} {told} !{ci-direct}|CMakeLists.txt" },
	{ "aside", "{cmake-tests}" },
	/* If there is a `test` target, a target named `tests` often only builds the tests. */
	{ "test", "{other-target} !{test-target}", "make {other-target}" },
	{ "test", "{unit-target}", "make {unit-target}" },
	{ "test", "{check-target}", "make check" },
	{ "test", "{includes} {included-check}", "make check" },
	{ "test", "{includes-suite} {suite-target}", "make {suite-target}" },
	{ "guess", "{suite-target} tests/Makefile", "make && make -C tests {suite-target}" },
	{ "guess", "{suite-target}", "make && make -C test {suite-target}" },
	{ "guess", "regress/Makefile", "make && make -C regress" },
	{ "lint", "{lint-target}", "make lint" },
	{ "lint", "{includes} {included-lint}", "make lint" },
	{ "typecheck", "{type-target}", "make {type-target}" },
	{ "build", "{build-target}", "make build" },
	{ "build", "{all-target} {language}", "make all" },
	{ 0 },
};

#define MESON_OPTIONS "meson.options|meson_options.txt"
#define MESON_SWITCH(off) \
	"^option\\(\\s*'((?:(?:build|enable|with|unit)[-_])?test(?:s|ing)?)'" \
	"[^)]*\\bvalue\\s*:\\s*" off

const struct clue meson_clues[] = {
	{ "boolean", MESON_OPTIONS, MESON_SWITCH("'?false") },
	{ "feature", MESON_OPTIONS, MESON_SWITCH("'disabled'") },
	{ "tested", "meson.build", "^[^#\\n]*\\b(?:test|subdir)\\s*\\(" },
	{ "cxx", "meson.build", "^project\\([^)]*'cpp'" },
	{ "aside", "pyproject.toml", "^build-system\\.build-backend: .mesonpy" },
	{ "in-ci", WORKFLOWS, CI_RUNS "(?:meson test|ninja\\b.* test)\\b" },
	{ 0 },
};

const struct rule meson_rules[] = {
	{ "language", "{cxx}", "c++" },
	{ "language", "", "c" },
	{ "system", "", "meson" },
	{ "options", "{boolean}", " -D{boolean}=true" },
	{ "options", "{feature}", " -D{feature}=enabled" },
	{ "meson-test", "", "meson setup build{options} && meson test -C build --print-errorlogs" },
	{ "test", "meson.build {tested}|{in-ci}", "{meson-test}" },
	{ "guess", "", "{meson-test}" },
	{ "build", "", "meson setup build{options} && meson compile -C build" },
	{ 0 },
};

#define OPTION(name) "^\\s*(?i:\\w*option)\\s*\\(\\s*(" name ")\\s+"
#define NOT_AGAINST "(?!(?:\\w*_)?(?i:disable|no|not|skip|without|exclude|omit)_)"
#define FOR_TESTS \
	NOT_AGAINST "(?:(?:\\w+_)?(?i:(?:build|enable|with)_?(?:unit_?)?test(?:s|ing)?)|" \
		    "(?:BUILD_|ENABLE_)?[A-Za-z0-9]+_TEST(?:S|ING)?)"
#define IS_OFF "\"[^\"]*\"\\s*(?:(?i:OFF|FALSE)\\b|\\))"

const struct clue cmake_clues[] = {
	{ "only-c", "CMakeLists.txt", "(?i)^\\s*project\\s*\\((?![^)]*\\bCXX\\b)[^)]*\\sC\\b" },
	{ "tested", "CMakeLists.txt",
	    "(?i)^\\s*(?:enable_testing|add_test|include\\s*\\(\\s*CTest)" },
	{ "test-folder", "CMakeLists.txt", "(?i)^\\s*add_subdirectory\\s*\\(\\s*\\S*test" },
	{ "switch", "CMakeLists.txt", OPTION(FOR_TESTS) IS_OFF },
	{ "switch", "CMakeLists.txt", OPTION("\\w+_DEVELOP(?:ER_MODE|MENT_BUILD)") IS_OFF },
	{ "switch", "cmake/*.cmake", OPTION(FOR_TESTS) IS_OFF },
	{ "told-switches", GUIDE, GUIDE_SHOWS "cmake\\b.*?((?: -D(?:" FOR_TESTS ")=ON\\b)+)" },
	{ "inner-switch", "*/CMakeLists.txt", OPTION(FOR_TESTS) IS_OFF },
	{ "aside", "pyproject.toml", "^build-system\\.build-backend: .scikit_build" },
	{ "in-ci", WORKFLOWS, CI_RUNS "ctest\\b" },
	{ "in-ci", WORKFLOWS, CI_TESTS_AFTER_CMAKE },
	{ 0 },
};

const struct rule cmake_rules[] = {
	{ "language", "{only-c}", "c" },
	{ "language", "", "c++" },
	{ "system", "", "cmake" },
	{ "options", "{switch}", " -D{switch}=ON" },
	{ "options", "{told-switches}", "{told-switches}" },
	/* If the top has a test folder, a subfolder's option is probably for a bundled library. */
	{ "options", "{inner-switch} !test|tests", " -D{inner-switch}=ON" },
	{ "build", "", "cmake -S . -B build{options} && cmake --build build" },
	/* ctest does not build, and by default exits 0 when it finds no tests. */
	{ "ctest", "", "{build} && ctest --test-dir build --output-on-failure --no-tests=error" },
	{ "test", "{tested}", "{ctest}" },
	{ "test", "CMakeLists.txt {in-ci}", "{ctest}" },
	{ "guess", "{test-folder}", "{ctest}" },
	{ 0 },
};

const struct clue autotools_clues[] = {
	{ "target", "Makefile.am|Makefile.in|Makefile.pre.in *.mk", TARGET("test") },
	{ "checks", "*/Makefile.in *.mk", TARGET("check") },
	{ "in-ci", WORKFLOWS, CI_RUNS "make(?: [^&|;\\n]*)? (?:test|check|distcheck)\\b" },
	{ 0 },
};

const struct rule autotools_rules[] = {
	{ "generates", "Makefile.am|Makefile.in|Makefile.pre.in" },
	{ "generates", "configure.ac|configure.in !" MAKEFILE },
	{ "language", "{generates}", "c" },
	{ "system", "configure.ac|configure {generates}", "autotools" },
	{ "bootstrap", "autogen.sh|bootstrap|bootstrap.sh" },
	{ "bootstrap", "buildconf !Makefile.am" },
	/* The checkout's `configure` may be a generated file that a fresh clone lacks. */
	{ "install", "{generates} {bootstrap}", "./{bootstrap} && ./configure" },
	{ "install", "Makefile.am", "autoreconf -i && ./configure" },
	{ "install", "{generates} configure", "./configure" },
	{ "install", "{generates}", "autoreconf -i && ./configure" },
	{ "test", "{target}", "make test" },
	/* The `check` target comes from a makefile template.  With none, `test` is more likely. */
	{ "test", "configure.ac {generates} !*akefile.am|*akefile*.in|*/Makefile.am|{checks}",
	    "make test" },
	/* `make check` does not enter a folder whose makefile has no template. */
	{ "test", "regress/Makefile Makefile.am !regress/Makefile.*", "make && make -C regress" },
	{ "test", "configure.ac|configure {generates}", "make check -k" },
	{ "build", "configure.ac|configure {generates}", "make" },
	{ 0 },
};

#define JUSTFILE "justfile|Justfile|.justfile"

const struct clue just_clues[] = {
	{ "test-recipe", JUSTFILE, TARGET("test") },
	{ "test-recipe", JUSTFILE, TARGET(TESTS) },
	{ "lint-recipe", JUSTFILE, CHECK("lint") },
	{ "type-recipe", JUSTFILE, CHECK(TYPES) },
	{ "build-recipe", JUSTFILE, TARGET("build") },
	{ "in-ci", WORKFLOWS, CI_RUNS "just test(?: |$)" },
	{ 0 },
};

const struct rule just_rules[] = {
	{ "system", "", "just" },
	{ "test", "{test-recipe}", "just {test-recipe}" },
	{ "lint", "{lint-recipe}", "just lint" },
	{ "typecheck", "{type-recipe}", "just {type-recipe}" },
	{ "build", "{build-recipe}", "just build" },
	{ 0 },
};

#define ENTRY "(?:\\./)?scripts?/test(?:\\.sh)?(?:[ `]|$)"

const struct clue script_clues[] = {
	{ "script",
	    "script/test scripts/test scripts/test.sh test.sh runtest "
	    "runtests.sh run-tests.sh run_tests.sh",
	    "\\A#!" },
	{ "ci-script", WORKFLOWS, CI_RUNS ENTRY },
	{ "ci-direct", WORKFLOWS, CI_NEEDS_NO_RUNNER },
	{ "told", GUIDE, GUIDE_SHOWS ENTRY },
	{ 0 },
};

const struct rule script_rules[] = {
	{ "in-ci", "script/test|scripts/test|scripts/test.sh {ci-script}|{told} !{ci-direct}" },
	{ "test", "{script} {in-ci}", "./{script}" },
	{ "guess", "{script}", "./{script}" },
	{ "guess", "test/*.bats", "bats test" },
	{ "guess", "tests/*.bats", "bats tests" },
	{ "guess", "t/*.t", "prove -l t" },
	{ 0 },
};
