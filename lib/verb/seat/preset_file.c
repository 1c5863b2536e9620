#include "verb/seat/preset_file.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/document.h"
#include "base/text.h"
#include "policy/seat/preset.h"
#include "sys/file.h"

bool
is_executable(const char *path)
{
	struct stat info;

	return stat(path, &info) == 0 && S_ISREG(info.st_mode) && access(path, X_OK) == 0;
}

bool
is_on_path(const char *program, const char *folders)
{
	auto_free char *copy = xstrdup(folders ? folders : "");
	char *rest = copy;

	for (const char *folder; (folder = strsep(&rest, ":"));) {
		auto_free char *path = xformat("%s/%s", folder, program);

		/* A relative entry is skipped, because the wrapper will run in another folder. */
		if (*folder == '/' && is_executable(path))
			return true;
	}
	return false;
}

const char *
preset_default(void)
{
	bool has_claude = is_on_path("claude", getenv("PATH"));

	if (is_on_path("codex", getenv("PATH")))
		return has_claude ? "claude-codex" : "codex";
	return has_claude ? "claude" : NULL;
}

static char *
shipped_file(const char *name)
{
	auto_free char *folder = path_installed("presets");

	return xformat("%s/%s", folder, name);
}

/*
 * For a name with no slash, a shipped preset wins over a file of that name, so that a file in the
 * checkout cannot replace it.
 */
static char *
find_preset(const char *name, struct status *status)
{
	auto_free char *file = xformat("%s.json", name), *shipped = shipped_file(file);
	auto_free char *folder = path_parent(shipped);

	if (!strchr(name, '/') && access(shipped, F_OK) == 0)
		return xstrdup(shipped);
	if (strchr(name, '/') || equal(name, "-") || access(name, F_OK) == 0)
		return xstrdup(name);
	return bad_input(
	    status, "no preset \"%.200s\": give a file, or the name of one in %s", name, folder);
}

static json_t *
read_preset(const char *path, struct status *status)
{
	const char *base = basename(path);
	auto_free char *name =
	    xstrndup(base, strlen(base) - (ends_with(base, ".json") ? strlen(".json") : 0));
	auto_buf struct buf text = { 0 };
	json_auto_t *preset = NULL;

	if (!file_read(path, REQUEST_LIMIT, &text, status))
		return NULL;
	if (!(preset = parse_document(text.data, text.length, status)) ||
	    !preset_check_shape(preset, status)) {
		locate_unknown_key(preset, &text, status);
		return status_locate(status, "%s", path);
	}
	if (!get(preset, "name") && *name)
		put_string(preset, "name", name);
	return json_incref(preset);
}

static void
find_wrappers(json_t *paths, const json_t *bindings, const char *folder)
{
	each_item (binding, bindings) {
		const char *wrapper = get_string(binding, "wrapper");
		auto_free char *beside = NULL, *shipped = NULL;

		if (get(paths, wrapper))
			continue;
		beside = *wrapper == '/' ? xstrdup(wrapper) : xformat("%s/%s", folder, wrapper);
		if (*wrapper != '/' && access(beside, F_OK) != 0)
			shipped = shipped_file(wrapper);
		put_string(
		    paths, wrapper, shipped && access(shipped, F_OK) == 0 ? shipped : beside);
	}
}

bool
preset_gather(json_t *request, struct status *status)
{
	const json_t *given = get(request, "preset");
	const char *name = given ? json_string_value(given) : preset_default();
	auto_free char *path = NULL, *parent = NULL, *folder = NULL;
	json_auto_t *bindings = NULL, *paths = json_object();

	if (!given && !name)
		return bad_input(status,
		    "neither claude nor codex is on PATH: install one of them, or give --preset");
	if (name) {
		json_auto_t *preset = NULL;

		if (!(path = find_preset(name, status)) || !(preset = read_preset(path, status)))
			return false;
		put(request, "preset", preset);
	} else if (!preset_check_shape(given, status)) {
		return status_locate(status, "preset");
	}
	parent = path ? path_parent(path) : xstrdup(".");
	if (!(folder = realpath(parent, NULL)))
		return broken_errno(status, "cannot find the folder %s", parent);
	bindings = preset_bindings(get(request, "preset"), NULL);
	find_wrappers(paths, bindings, folder);
	find_wrappers(paths, get(request, "healthyBindings"), folder);
	put(request, "wrapperPaths", paths);
	return true;
}
