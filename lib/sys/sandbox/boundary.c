#include "sys/sandbox/boundary.h"

#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/file.h"
#include "sys/folder.h"
#include "sys/sandbox/bubblewrap.h"
#include "sys/sandbox/landlock.h"

static const struct {
	const char *name;
	bool (*works)(void);
} kinds[] = {
	[BOUNDARY_NONE] = { "none" },
	[BOUNDARY_BWRAP] = { "bwrap", bubblewrap_works },
	[BOUNDARY_LANDLOCK] = { "landlock", landlock_works },
};

/* Package caches stay writable.  A missing cache is created only if the project has its marker. */
static const struct {
	const char *variable; /* names the folder, if it is set */
	const char *usual;
	const char *part; /* the cache's subfolder, so that programs and settings stay read-only */
	const char *marker;
} caches[] = {
	{ "XDG_CACHE_HOME", "~/.cache", "", "." },
	{ "npm_config_cache", "~/.npm", "", "package.json" },
	{ "PNPM_HOME", "~/.local/share/pnpm", "/store", "pnpm-lock.yaml" },
	{ "PNPM_HOME", "~/.local/share/pnpm", "/.tools", "pnpm-lock.yaml" },
	{ "YARN_GLOBAL_FOLDER", "~/.yarn/berry", "", "yarn.lock" },
	{ "BUN_INSTALL", "~/.bun", "/install/cache", "bun.lock" },
	{ "PIP_CACHE_DIR", "~/.cache/pip", "" },
	{ "UV_CACHE_DIR", "~/.cache/uv", "" },
	{ "XDG_DATA_HOME", "~/.local/share", "/uv/python", "uv.lock" },
	{ "XDG_DATA_HOME", "~/.local/share", "/hatch", "pyproject.toml" },
	{ "GOPATH", "~/go", "/pkg", "go.mod" },
	{ "GOMODCACHE", "~/go/pkg/mod", "" },
	{ "GOCACHE", "~/.cache/go-build", "" },
	{ "CARGO_HOME", "~/.cargo", "/registry", "Cargo.toml" },
	{ "CARGO_HOME", "~/.cargo", "/git", "Cargo.toml" },
	{ "MAVEN_USER_HOME", "~/.m2", "/repository", "pom.xml" },
	{ "MAVEN_USER_HOME", "~/.m2", "/wrapper", "mvnw" },
	{ "GRADLE_USER_HOME", "~/.gradle", "", "gradlew" },
	{ "BUNDLE_USER_HOME", "~/.bundle", "/cache", "Gemfile" },
	{ "HEX_HOME", "~/.hex", "", "mix.exs" },
	{ "MIX_HOME", "~/.mix", "", "mix.exs" },
	{ "CCACHE_DIR", "~/.ccache", "" },
};

const char *
boundary_name(enum boundary_kind kind)
{
	return kinds[kind].name;
}

bool
boundary_detect(enum boundary_kind *found, struct status *status)
{
	const char *chosen = getenv("TC_SANDBOX");
	bool any = !chosen || !*chosen;

	*found = BOUNDARY_NONE;
	if (!any && !among(chosen, "bwrap landlock"))
		return bad_input(
		    status, "TC_SANDBOX: expected bwrap or landlock, not %.80s", chosen);
	for (enum boundary_kind kind = BOUNDARY_BWRAP; !*found && kind < COUNT(kinds); kind++)
		if ((any || equal(chosen, kinds[kind].name)) && kinds[kind].works())
			*found = kind;
	return true;
}

/* A path that does not exist gets no rule. */
static void
add_rule(struct boundary *boundary, const char *path, bool writable)
{
	bool at_home = starts_with(path, "~/") && getenv("HOME");
	auto_free char *whole = at_home ? xformat("%s%s", getenv("HOME"), path + 1) : xstrdup(path);
	auto_free char *real = NULL;
	struct status ignored;

	if (writable && *whole == '/' && ends_with(whole, "/"))
		make_folders(whole, &ignored);
	if ((real = realpath(whole, NULL)))
		put_flag(boundary->rules, real, writable);
}

static void
hide(struct boundary *boundary, const char *path)
{
	auto_free char *real = realpath(path, NULL);

	if (real) {
		put_flag(boundary->rules, real, false);
		put_flag(boundary->hidden, real, true);
	}
}

static void
allow_caches(struct boundary *boundary, const char *cwd)
{
	for (size_t i = 0; i < COUNT(caches); i++) {
		const char *given = getenv(caches[i].variable);
		auto_free char *marker =
		    xformat("%s/%s", cwd, caches[i].marker ? caches[i].marker : "");
		auto_free char *path =
		    xformat("%s%s%s", given && *given == '/' ? given : caches[i].usual,
			caches[i].part, caches[i].marker && access(marker, F_OK) == 0 ? "/" : "");

		add_rule(boundary, path, true);
	}
}

bool
boundary_open(struct boundary *boundary, const char *cwd, bool read_only, const json_t *writable,
    const json_t *request, struct status *status)
{
	*boundary = (struct boundary){ .rules = json_object(), .hidden = json_object() };
	for (enum boundary_kind kind = BOUNDARY_BWRAP; kind < COUNT(kinds); kind++)
		if (member_is(request, "boundary", kinds[kind].name))
			boundary->kind = kind;
	if ((!boundary->kind && !boundary_detect(&boundary->kind, status)) ||
	    !(boundary->scratch = make_scratch(status)))
		return false;
	boundary->tmp = xformat("%s/tmp", boundary->scratch);
	if (!make_folders(boundary->tmp, status))
		return false;
	if (boundary->kind)
		allow_caches(boundary, cwd);
	each_item (path, writable)
		add_rule(boundary, json_string_value(path), true);
	put_flag(boundary->rules, cwd, true);
	each_member (path, rule, boundary->rules)
		if (read_only && path_within(path, cwd))
			put_flag(boundary->rules, path, false);
	each_item (path, get(request, "protect"))
		add_rule(boundary, json_string_value(path), false);
	each_item (path, get(request, "hide"))
		hide(boundary, json_string_value(path));
	put_flag(boundary->rules, boundary->scratch, true);
	return true;
}

void
boundary_close(struct boundary *boundary)
{
	if (boundary->scratch)
		remove_tree(boundary->scratch);
	free(boundary->scratch);
	free(boundary->tmp);
	json_decref(boundary->rules);
	json_decref(boundary->hidden);
}

bool
boundary_enter(const struct boundary *boundary)
{
	if (boundary->kind && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0)
		return false;
	return boundary->kind != BOUNDARY_LANDLOCK || landlock_enter(boundary);
}

json_t *
boundary_command(const struct boundary *boundary, const char *cwd, const json_t *argv)
{
	return boundary->kind == BOUNDARY_BWRAP ? bubblewrap_command(boundary, cwd, argv)
						: json_deep_copy(argv);
}
