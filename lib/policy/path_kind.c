#include "policy/path_kind.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* These are word lists of globs, which are matched against a file's base name. */
static const struct {
	const char *manifests;
	const char *lockfiles;
} ecosystems[] = {
	{ "package.json pnpm-workspace.yaml",
	    "package-lock.json npm-shrinkwrap.json pnpm-lock.yaml yarn.lock bun.lock bun.lockb" },
	{ "deno.json deno.jsonc", "deno.lock" },
	{ "pyproject.toml", "uv.lock poetry.lock pdm.lock pylock.toml" },
	{ "Pipfile", "Pipfile.lock" },
	{ "go.mod go.work", "go.sum go.work.sum" },
	{ "Cargo.toml", "Cargo.lock" },
	{ "Gemfile *.gemspec", "Gemfile.lock" },
	{ "composer.json", "composer.lock" },
	{ "mix.exs", "mix.lock" },
	{ "build.gradle build.gradle.kts settings.gradle settings.gradle.kts", "gradle.lockfile" },
	{ "requirements*.txt setup.py setup.cfg tox.ini pytest.ini noxfile.py tsconfig.json .npmrc "
	  ".yarnrc.yml Makefile makefile GNUmakefile Makefile.am *.mk CMakeLists.txt meson.build "
	  "configure.ac justfile Justfile pom.xml mvnw gradlew Rakefile",
	    "" },
};

static const char ci_folders[] = ".github .gitlab .circleci .buildkite .forgejo .gitea .builds .ci";
static const char ci_names[] =
    ".gitlab-ci.yml .travis.yml .drone.yml .cirrus.yml .woodpecker.yml "
    "*appveyor.yml azure-pipelines.yml bitbucket-pipelines.yml Jenkinsfile";
static const char test_folders[] = "t test tests Test Tests spec specs testdata regress e2e "
				   "__tests__ __snapshots__ __mocks__ fixtures";
static const char test_names[] =
    "test_* test-* test.* tests.* *_test.* *-test.* *_tests.* *_spec.* "
    "*.test.* *.spec.* *Test.* *Tests.* *Spec.* *.t *.bats *.snap";
static const char test_settings[] = "conftest.py sitecustomize.py jest.config.* vitest.config.* "
				    "vite.config.* bunfig.toml .mocharc* .rspec phpunit.xml*";
static const char document_folders[] = "doc docs Documentation man example examples";
static const char document_names[] = "*.md *.mdx *.rst *.adoc *.txt *.[1-9] README* LICEN[CS]E* "
				     "COPYING* CHANGE* NEWS AUTHORS NOTICE";
static const char source_endings[] =
    "c h cc cpp cxx hh hpp m mm cs go rs zig java kt scala clj swift py rb php pl pm lua sh bash "
    "bats t js jsx mjs cjs ts tsx mts cts vue svelte ex exs erl hs ml dart r R jl";
static const char tool_names[] = ".* *.config.* *.d.ts";
static const char tool_folders[] = "node_modules .venv venv .tox .nox __pycache__ vendor .bundle "
				   "build _build builddir dist target deps .gradle";

static bool
is_named(const char *path, const char *globs)
{
	bool found = false;

	for (char *glob; !found && (glob = next_word(&globs)); free(glob))
		found = fnmatch(glob, basename(path), 0) == 0;
	return found;
}

static bool
lies_under(const char *path, const char *folders)
{
	for (const char *slash; (slash = strchr(path, '/')); path = slash + 1) {
		auto_free char *folder = xstrndup(path, (size_t)(slash - path));

		if (among(folder, folders))
			return true;
	}
	return false;
}

bool
is_manifest(const char *path)
{
	for (size_t i = 0; i < COUNT(ecosystems); i++)
		if (is_named(path, ecosystems[i].manifests))
			return true;
	return false;
}

bool
is_lockfile(const char *path)
{
	for (size_t i = 0; i < COUNT(ecosystems); i++)
		if (among(basename(path), ecosystems[i].lockfiles))
			return true;
	return false;
}

bool
lockfile_of_manifest(const char *lockfile, const char *manifest)
{
	if (strncmp(lockfile, manifest, (size_t)(basename(lockfile) - lockfile)) != 0)
		return false;
	for (size_t i = 0; i < COUNT(ecosystems); i++)
		if (among(basename(lockfile), ecosystems[i].lockfiles))
			return is_named(manifest, ecosystems[i].manifests);
	return false;
}

bool
is_ci_file(const char *path)
{
	return lies_under(path, ci_folders) || is_named(path, ci_names);
}

bool
is_test_file(const char *path)
{
	return lies_under(path, test_folders) || is_named(path, test_names);
}

bool
is_document(const char *path)
{
	return !is_manifest(path) && !is_test_file(path) &&
	    (is_named(path, document_names) || lies_under(path, document_folders));
}

bool
is_source_file(const char *path)
{
	const char *dot = strrchr(basename(path), '.');

	return dot && among(dot + 1, source_endings) && !is_named(path, tool_names) &&
	    !is_manifest(path) && !is_document(path) && !is_ci_file(path);
}

bool
is_tool_folder(const char *path)
{
	return lies_under(path, tool_folders) || ends_with(path, ".egg-info/");
}

bool
is_test_setting(const char *path)
{
	return is_named(path, test_settings);
}
