#include "policy/manifest/scope.h"

#include <limits.h>
#include <string.h>

#include "base/containers.h"
#include "base/text.h"
#include "policy/manifest/git_path.h"
#include "policy/path_kind.h"

char *
path_normalised(const char *path)
{
	auto_buf struct buf normal = { 0 };

	if (*path == '/')
		return NULL;
	for (size_t length; *path; path += length + (path[length] == '/')) {
		length = strcspn(path, "/");
		if (length == 2 && starts_with(path, ".."))
			return NULL;
		if (!length || (length == 1 && *path == '.'))
			continue;
		buf_puts(&normal, normal.length ? "/" : "");
		buf_add(&normal, path, length);
	}
	return normal.length ? buf_take(&normal) : xstrdup(".");
}

static char *
scope_normalised(const char *path, struct status *status)
{
	size_t length = strlen(path);
	auto_free char *folder =
	    xstrndup(path, equal(path, "**") || ends_with(path, "/**") ? length - 2 : length);
	char *normal;

	if (!length)
		return bad_input(status, "a scope is empty: write \".\" for everything");
	if (length >= PATH_MAX)
		return bad_input(status, "the scope \"%.40s...\" is longer than any path", path);
	if (strchr(folder, '*'))
		return bad_input(
		    status, "the scope \"%.200s\" is a pattern: name a folder or a file", path);
	if (!(normal = path_normalised(folder)))
		return bad_input(status,
		    "the scope \"%.200s\" %s: give a path from the top of the repository", path,
		    *path == '/' ? "is absolute" : "holds \"..\"");
	return normal;
}

json_t *
scopes_normalised(const json_t *paths, struct status *status)
{
	json_auto_t *set = json_object();

	if (!json_array_size(paths))
		return bad_input(status, "no scope: list its paths, or \".\" for everything");
	each_item (path, paths) {
		auto_free char *normal = scope_normalised(json_string_value(path), status);

		if (!normal)
			return NULL;
		put_flag(set, normal, true);
	}
	return keys_of(set);
}

json_t *
shared_paths(const json_t *object, struct status *status)
{
	const json_t *paths = get(object, "sharedPaths");
	json_t *shared = json_array_size(paths) ? scopes_normalised(paths, status) : json_array();

	return shared ? shared : status_locate(status, "sharedPaths");
}

json_t *
scopes_allowed(const json_t *paths, const json_t *request, struct status *status)
{
	json_auto_t *scopes = scopes_normalised(paths, status);
	json_auto_t *shared = scopes ? shared_paths(request, status) : NULL;

	return json_array_extend(scopes, shared) == 0 ? json_incref(scopes) : NULL;
}

bool
scope_holds(const char *scope, const char *path)
{
	return equal(scope, ".") || (starts_with(path, scope) && strchr("/", path[strlen(scope)]));
}

static bool
is_held(const json_t *scope_set, const char *normal)
{
	auto_free char *prefix = xstrdup(normal);

	for (char *end = prefix + strlen(prefix); end; end = strrchr(prefix, '/')) {
		*end = '\0';
		if (get(scope_set, prefix))
			return true;
	}
	return get(scope_set, ".");
}

json_t *
scopes_that_order(const json_t *task)
{
	json_auto_t *shared = json_object();
	json_t *scopes = json_array();

	each_item (path, get(task, "sharedPaths"))
		put_flag(shared, json_string_value(path), true);
	each_item (scope, member_is(task, "overlap", "merge") ? NULL : get(task, "paths"))
		if (!is_held(shared, json_string_value(scope)))
			json_array_append(scopes, scope);
	return scopes;
}

static bool
is_lockfile_of_any(const char *path, const json_t *manifest_set)
{
	if (is_lockfile(path))
		each_member (manifest, value, manifest_set)
			if (lockfile_of_manifest(path, manifest))
				return true;
	return false;
}

json_t *
paths_out_of_scope(const json_t *scopes, const json_t *request)
{
	json_auto_t *changed = changed_paths(request);
	json_auto_t *scope_set = json_object(), *manifests = json_object(), *out = json_object();

	each_item (scope, scopes) {
		put_flag(scope_set, json_string_value(scope), true);
		if (is_manifest(json_string_value(scope)))
			put_flag(manifests, json_string_value(scope), true);
	}
	/* If a scope is a folder, only the manifests in it that changed are known here. */
	each_item (path, changed) {
		auto_free char *normal = path_normalised(json_string_value(path));

		if (normal && is_manifest(normal) && is_held(scope_set, normal))
			put_flag(manifests, normal, true);
	}
	each_item (path, changed) {
		auto_free char *normal = path_normalised(json_string_value(path));

		if (!normal ||
		    !(is_held(scope_set, normal) || is_lockfile_of_any(normal, manifests)))
			put_flag(out, json_string_value(path), true);
	}
	each_item (path, get(request, "foreignPaths"))
		if (json_string_length(path))
			put_flag(out, json_string_value(path), true);
	return keys_of(out);
}

json_t *
scope_decide(const json_t *request, struct status *status)
{
	json_auto_t *scopes = scopes_allowed(get(request, "paths"), request, status);
	json_t *out;

	if (!scopes)
		return NULL;
	if (json_array_size(out = paths_out_of_scope(scopes, request)))
		status->code = EXIT_NO;
	return json_pack("{so}", "outOfScope", out);
}

json_t *
kinds_decide(const json_t *request, struct status *status)
{
	json_auto_t *changed = changed_paths(request);
	bool found = false;

	each_item (path, changed)
		found |=
		    is_manifest(json_string_value(path)) || is_lockfile(json_string_value(path));
	if (!found)
		status->code = EXIT_NO;
	return json_pack("{sb}", "needsSetup", found);
}
