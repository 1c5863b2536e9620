#include "verb/manifest/files.h"

#include <string.h>
#include <unistd.h>

#include "base/document.h"
#include "base/setting.h"
#include "base/text.h"
#include "policy/plan/plan.h"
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

/* Only here is the text at hand, so a mistyped key is refused here, with its line. */
static json_t *
parse_plan(const struct buf *text, struct status *status)
{
	json_auto_t *plan = parse_document(buf_string(text), text->length, status);

	if (!plan)
		return NULL;
	if (get_integer(plan, "schema_version", 1) != 1 ||
	    fields_check_strictly(plan_fields, plan, status))
		return json_incref(plan);
	return locate_unknown_key(plan, text, status);
}

static bool
gather_plan_file(const struct call *call, json_t *request, struct status *status)
{
	const char *path = call_argument(call, 0), *slash = path ? strrchr(path, '/') : NULL;
	auto_buf struct buf text = { 0 };
	json_t *plan;

	if (!path && (get(request, "plan") || get(request, "prompt")))
		return true;
	if (!path && (call->has_dash || isatty(STDIN_FILENO)))
		return bad_input(status, "no plan: name its file, or pipe it in with no \"-\"");
	if (!file_read(path ? path : "-", REQUEST_LIMIT, &text, status))
		return false;
	if (!(plan = parse_plan(&text, status)))
		return path ? status_locate(status, "%s", path) : false;
	put_new(request, "plan", plan);
	put_string(request, "planName", slash ? slash + 1 : path);
	return true;
}

bool
manifest_gather_plan(const struct call *call, json_t *request, struct status *status)
{
	json_auto_t *hashes = NULL;

	if (!gather_plan_file(call, request, status))
		return false;
	if (!get(request, "wholeHashes") && json_object_size(hashes = plan_whole_hashes(request)))
		put(request, "wholeHashes", hashes);
	return true;
}
