#include "verb/manifest/files.h"

#include "base/setting.h"
#include "base/text.h"
#include "sys/file.h"
#include "verb/profile/store.h"

static const char *
loki_folder(const struct call *call, const json_t *request)
{
	const char *folder = call_argument(call, 1);

	if (!folder || !*folder)
		folder = setting(request, "LOKI_DIR");
	return folder ? folder : ".loki";
}

static char *
manifest_path(const struct call *call, const json_t *request)
{
	return xformat("%s/manifest/exec-manifest.json", loki_folder(call, request));
}

bool
manifest_gather_snapshot(const struct call *call, json_t *request, struct status *status)
{
	const char *folder = loki_folder(call, request);
	auto_free char *repo = ends_with(folder, "/.loki") ? path_parent(folder) : xstrdup(".");

	(void)status;
	if (!get(request, "profileSnapshot") &&
	    (call->on || equal(setting(request, "LOKI_REPO_PROFILE"), "1")))
		put_new(request, "profileSnapshot", profile_fresh_fragment(repo, folder, request));
	return true;
}

bool
manifest_store(
    const struct call *call, const json_t *request, const json_t *manifest, struct status *status)
{
	auto_free char *path = manifest_path(call, request);

	return get_flag(request, "dryRun") || file_replace_json(path, manifest, status);
}

bool
manifest_gather_paths(const struct call *call, json_t *request, struct status *status)
{
	(void)status;
	if (get(call->nul_lists, "changedPaths") && !get(request, "literalPaths"))
		put_flag(request, "literalPaths", true);
	return true;
}

bool
manifest_gather_stored(const struct call *call, json_t *request, struct status *status)
{
	auto_free char *path = manifest_path(call, request);
	json_auto_t *stored = NULL;
	struct status ignored;

	if (!get(request, "manifest") && !get(request, "paths"))
		stored = file_read_json(path, &ignored);
	if (json_is_object(stored))
		put(request, "manifest", stored);
	return manifest_gather_paths(call, request, status);
}
