#include "sys/environment.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/secret.h"
#include "base/text.h"
#include "sys/file.h"

static bool
is_protected(const struct boundary *boundary, const char *cwd, const char *entry)
{
	auto_free char *real = *entry == '/' ? realpath(entry, NULL) : NULL;
	const char *path = real ? real : entry;

	each_member (folder, writable, boundary->rules)
		if (json_is_false(writable) && path_within(path, folder) && !path_within(path, cwd))
			return true;
	return false;
}

/*
 * Removes protected entries, through which a test would load the user's code, not the workspace's.
 */
static void
put_search_path(json_t *env, const char *name, const struct boundary *boundary, const char *cwd)
{
	auto_free char *entries = xstrdup(get_string(env, name));
	auto_buf struct buf kept = { 0 };
	char *rest = entries;

	for (char *entry; (entry = strsep(&rest, ":"));)
		if (!is_protected(boundary, cwd, entry))
			buf_printf(&kept, ":%s", entry);
	if (kept.length)
		put_string(env, name, kept.data + 1);
	else
		json_object_del(env, name);
}

json_t *
environment_ours(void)
{
	json_t *env = json_object();

	for (char **entry = environ; *entry; entry++) {
		auto_free char *name = xstrndup(*entry, strcspn(*entry, "="));

		if (getenv(name))
			put_string(env, name, getenv(name));
	}
	return env;
}

/* An absolute path can look like a key, so the value's format is ignored for paths. */
static bool
is_secret(const char *name, const char *value)
{
	return is_secret_name(name) || (*value != '/' && holds_secret(value));
}

static json_t *
inherit(const struct boundary *boundary, const char *cwd, bool with_secrets)
{
	json_auto_t *ours = environment_ours();
	json_t *env = json_object();

	each_member (name, value, ours) {
		if (starts_with(name, "GIT_") ||
		    among(name, "VIRTUAL_ENV OLDPWD LOKI_DIR TMP TEMP") ||
		    (!with_secrets && is_secret(name, json_string_value(value))))
			continue;
		put(env, name, value);
		if (ends_with(name, "PATH") || among(name, "PERL5LIB RUBYLIB BUNDLE_GEMFILE"))
			put_search_path(env, name, boundary, cwd);
	}
	put_string(env, "PWD", cwd);
	put_string(env, "TMPDIR", boundary->tmp);
	put_string(env, "PYTHONDONTWRITEBYTECODE", "1");
	return env;
}

json_t *
environment_for_agent(const struct boundary *boundary, const char *cwd)
{
	json_t *env = inherit(boundary, cwd, true);
	auto_free char *program = realpath("/proc/self/exe", NULL);
	auto_free char *ours = path_parent(program ? program : "/usr/local/bin/tc-park");
	auto_free char *path = xformat("%s:%s", get_string_or(env, "PATH", "/usr/bin:/bin"), ours);

	/* Wrappers call tc-recover, which is installed beside this program. */
	put_string(env, "PATH", path);
	return env;
}

json_t *
environment_for_check(const struct boundary *boundary, const char *cwd)
{
	json_t *env = inherit(boundary, cwd, false);
	auto_free char *programs = xformat("%s/.venv/bin", cwd);
	auto_free char *path =
	    xformat("%s:%s", programs, get_string_or(env, "PATH", "/usr/bin:/bin"));

	if (access(programs, X_OK) == 0)
		put_string(env, "PATH", path);
	put_string(env, "CI", "1");
	return env;
}
