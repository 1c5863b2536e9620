/* Languages whose own tool runs the tests: Rust, Go, Elixir, the JVM's, PHP and Ruby. */
#include "policy/discover/ecosystem.h"

#define CARGO_TEST "cargo (?:test|nextest run)\\b"
#define ALL_FEATURES CARGO_TEST "[^&|;\\n]* --all-features\\b"

const struct clue cargo_clues[] = {
	{ "workspace", "Cargo.toml", "^workspace[.:]" },
	{ "aside", "Cargo.toml", "^lib\\.crate-type: \\[.staticlib.\\]" },
	{ "extends-python", "pyproject.toml",
	    "^build-system\\.[\\w-]+: .*(?:maturin|setuptools.rust)" },
	{ "is-program", "pyproject.toml", "^tool\\.maturin\\.bindings: .bin" },
	{ "pytest", "pyproject.toml", "\\bpytest\\b" },
	{ "in-ci", WORKFLOWS, CI_RUNS "(?i:cargo|cross|\\S*\\bcargo)\\b.* (?:test|nextest)\\b" },
	{ "told-features", GUIDE, "^[ $]*" ALL_FEATURES },
	{ "ci-features", WORKFLOWS, CI_RUNS ALL_FEATURES },
	{ "plain", WORKFLOWS " " GUIDE,
	    "^(?:line:)?[ $]*" CARGO_TEST "(?!.*(?:features|--doc|--test|--lib| -p |\\$))" },
	{ 0 },
};

const struct rule cargo_rules[] = {
	{ "language", "", "rust" },
	{ "system", "", "cargo" },
	{ "all", "{workspace}", " --workspace" },
	{ "aside", "{extends-python} {pytest} !{is-program}" },
	/*
	 * A feature may need a nightly compiler, so all are turned on only if the maintainers
	 * always do so.
	 */
	{ "features", "{told-features}|{ci-features} !{plain}", " --all-features" },
	{ "install", "", "cargo fetch" },
	{ "test", "", "cargo test{all}{features} --no-fail-fast" },
	{ "lint", "", "cargo clippy{all}" },
	{ "build", "", "cargo build{all}" },
	{ 0 },
};

const struct clue go_clues[] = {
	{ "in-ci", WORKFLOWS, CI_RUNS "(?:go test|gotestsum)\\b" },
	{ 0 },
};

const struct rule go_rules[] = {
	{ "language", "", "go" },
	{ "system", "", "go" },

	{ "all", "go.mod", "./..." },
	{ "all", "go.work", "$(go list -m -f '{{.Path}}/...')" },
	{ "install", "", "go mod download" },
	{ "test", "", "go test {all}" },
	{ "counting", "", " -v" },
	{ "lint", "", "go vet {all}" },
	{ "build", "", "go build {all}" },
	{ 0 },
};

const struct clue mix_clues[] = {
	{ "in-ci", WORKFLOWS, CI_RUNS "mix (?:test|coveralls)\\b" },
	{ 0 },
};

const struct rule mix_rules[] = {
	{ "language", "", "elixir" },
	{ "system", "", "mix" },
	{ "install", "", "mix deps.get" },
	{ "test", "", "mix test" },
	{ "lint", ".formatter.exs", "mix format --check-formatted" },
	{ "build", "", "mix compile" },
	{ 0 },
};

const struct clue maven_clues[] = {
	{ "goal", WORKFLOWS, CI_RUNS "(?:\\./)?mvnw?\\b.* (test|verify)(?: |$)" },
	{ "in-ci", WORKFLOWS, CI_RUNS "(?:\\./)?mvnw?\\b.* (?:test|verify|install|package)\\b" },
	{ 0 },
};

const struct rule maven_rules[] = {
	{ "language", "", "java" },
	{ "system", "", "maven" },
	{ "mvn", "mvnw", "./mvnw" },
	{ "mvn", "", "mvn" },
	{ "goal", "", "test" },
	{ "test", "", "{mvn} {goal} -B --fail-at-end" },
	{ "build", "", "{mvn} package -B -DskipTests" },
	{ 0 },
};

#define GRADLE(tasks) \
	"(?:\\./)?gradlew?(?!.* (?:-x|--exclude-task) (?:test|check)\\b)" \
	"(?: [^&|;#`\\n]*)?(?<!-x) (" tasks ")(?:[ `]|$)"
#define TESTING_TASKS "check|qa|verify|(?:all|jvm|unit)Tests?|test\\w*UnitTest"

const struct clue gradle_clues[] = {
	{ "task", WORKFLOWS, CI_RUNS GRADLE("test") },
	{ "task", GUIDE, GUIDE_SHOWS GRADLE("test") },
	{ "task", WORKFLOWS, CI_RUNS GRADLE(TESTING_TASKS) },
	{ "task", GUIDE, GUIDE_SHOWS GRADLE(TESTING_TASKS) },
	{ "multiplatform", "build.gradle.kts build.gradle */build.gradle.kts",
	    "kotlin\\(.multiplatform.\\)|kotlin[.-]?[Mm]ultiplatform" },
	{ "in-ci", WORKFLOWS, CI_RUNS "(?:\\./)?gradlew?\\b.*[ :](?:\\w*[Tt]est|check|build)\\b" },
	{ 0 },
};

const struct rule gradle_rules[] = {
	{ "language", "**/*.kt !**/*.java", "kotlin" },
	{ "language", "", "java" },
	{ "system", "", "gradle" },
	{ "gradle", "gradlew", "./gradlew" },
	{ "gradle", "", "gradle" },
	/* A multiplatform module has a task for each target, and none called `test`. */
	{ "task", "{multiplatform}", "check" },
	{ "task", "", "test" },
	{ "test", "", "{gradle} {task} --continue" },
	{ "build", "", "{gradle} assemble" },
	{ 0 },
};

const struct clue composer_clues[] = {
	{ "test-script", "composer.json", "^scripts\\.(test): (?!.*watch)" },
	{ "test-script", "composer.json", "^scripts\\.(tests|phpunit|test[:-]unit): (?!.*watch)" },
	{ "lint-script", "composer.json", "^scripts\\.(lint|phpcs|cs[:-]check): " },
	{ "pest", "composer.json", "^require-dev\\.pestphp/pest: " },
	{ "phpunit", "composer.json", "^require-dev\\.phpunit/phpunit: " },
	{ "bridge", "composer.json", "^require-dev\\.symfony/phpunit-bridge: " },
	{ "in-ci", WORKFLOWS,
	    CI_RUNS "(?:\\S*(?:phpunit|pest)|composer (?:run\\S* )?tests?|artisan test)\\b" },
	{ 0 },
};

const struct rule composer_rules[] = {
	{ "language", "", "php" },
	{ "system", "", "composer" },
	{ "install", "", "composer install --no-interaction" },
	{ "test", "{test-script}", "composer {test-script}" },
	{ "test", "{pest}", "vendor/bin/pest" },
	{ "test", "{phpunit}", "vendor/bin/phpunit" },
	{ "test", "phpunit {bridge}", "./phpunit" },
	{ "test", "{bridge}", "vendor/bin/simple-phpunit" },
	{ "test", "phpunit.xml|phpunit.xml.dist|phpunit.dist.xml", "vendor/bin/phpunit" },
	{ "lint", "{lint-script}", "composer {lint-script}" },
	{ "typecheck", "phpstan.neon|phpstan.neon.dist|phpstan.dist.neon",
	    "vendor/bin/phpstan analyse" },
	{ 0 },
};

const struct clue ruby_clues[] = {
	{ "test-task", "Rakefile",
	    "^[^#\\n]*(?:TestTask\\.(?:new|create)\\b(?![( ]+[:\"'](?!test\\b))|"
	    "task[( ]+[:\"']?test\\b(?!:\\w)|"
	    "%[wi][(\\[]test\\b)" },
	{ "rspec", "Gemfile *.gemspec Rakefile",
	    "^[^#\\n]*(?:[\"']rspec(?:-rails|-core)?[\"']|RSpec::Core)" },
	{ "stops-early", ".rspec", "^[^#\\n]*--fail-fast\\b" },
	{ "default-task", "Rakefile", "^\\s*task[( ]+:?default\\b.*(?:test|spec)" },
	{ "in-ci", WORKFLOWS, CI_RUNS "(?:bin/)?(?:rake|rspec|rails test)\\b" },
	{ 0 },
};

const struct rule ruby_rules[] = {
	{ "language", "", "ruby" },
	{ "system", "Gemfile", "bundler" },
	{ "system", "Rakefile", "rake" },
	{ "exec", "Gemfile", "bundle exec " },
	{ "install", "Gemfile", "bundle config set --local path vendor/bundle && bundle install" },
	{ "test", "{stops-early}", "{exec}rspec --no-fail-fast" },
	{ "test", ".rspec", "{exec}rspec" },
	{ "test", "{test-task}", "{exec}rake test" },
	{ "test", "{rspec}", "{exec}rspec" },
	{ "test", "bin/rails", "bin/rails test" },
	{ "test", "{default-task}", "{exec}rake" },
	{ "guess", "spec/spec_helper.rb", "{exec}rspec" },
	{ "guess", "Rakefile test/*.rb", "{exec}rake test" },
	{ "lint", ".rubocop.yml", "{exec}rubocop" },
	{ 0 },
};
