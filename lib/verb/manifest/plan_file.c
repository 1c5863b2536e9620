#include "verb/manifest/plan_file.h"

#include <iconv.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "policy/import/import.h"
#include "policy/plan/describe.h"
#include "policy/plan/plan.h"
#include "sys/file.h"

/* PowerShell saves what a command prints in UTF-16, with a byte order mark. */
static bool
decode_utf16(const struct buf *text, struct buf *decoded)
{
	size_t left = text->length, size = 2 * text->length, room = size;
	char *from = text->data, *to;
	iconv_t converter;
	bool whole;

	if ((!starts_with(from, "\xff\xfe") && !starts_with(from, "\xfe\xff")) ||
	    (intptr_t)(converter = iconv_open("UTF-8", "UTF-16")) == -1)
		return false;
	to = buf_reserve(decoded, size);
	whole = iconv(converter, &from, &left, &to, &room) != (size_t)-1;
	iconv_close(converter);
	buf_resize(decoded, size - room);
	return whole;
}

static bool
gather_text(const struct buf *text, const char *path, json_t *request, struct status *status)
{
	auto_buf struct buf decoded = { 0 };
	json_auto_t *imported = import_text(decode_utf16(text, &decoded) ? &decoded : text, path,
	    get_flag(request, "bySection"), status);

	if (!imported)
		return false;
	if (json_is_null(imported)) {
		put_new(request, "plan", plan_parse(text, status));
		return get(request, "plan");
	}
	copy_members(request, imported, "plan notes");
	if (!get(request, "planPath"))
		put_string(request, "planPath", path);
	return true;
}

static bool
gather_file(const struct call *call, json_t *request, struct status *status)
{
	const char *path = call_argument(call, 0);
	auto_buf struct buf text = { 0 };

	if (!path && (get(request, "plan") || get(request, "prompt")))
		return true;
	if (!path && (call->has_dash || isatty(STDIN_FILENO)))
		return bad_input(status, "no plan: name its file, or pipe it in with no \"-\"");
	if (!file_read(path ? path : "-", REQUEST_LIMIT, &text, status))
		return false;
	/* The file is a temporary copy of a piped plan, so its name says nothing about the plan. */
	if (member_is(request, "planPath", "-"))
		path = NULL;
	if (!gather_text(&text, path, request, status))
		return path ? status_locate(status, "%s", path) : false;
	put_string(request, "planName", path ? basename(path) : NULL);
	return true;
}

bool
manifest_gather_plan(const struct call *call, json_t *request, struct status *status)
{
	json_auto_t *hashes = NULL;

	if (!gather_file(call, request, status))
		return false;
	if (!get(request, "wholeHashes") && json_object_size(hashes = plan_whole_hashes(request)))
		put(request, "wholeHashes", hashes);
	return true;
}

bool
manifest_gather_description(const struct call *call, json_t *request, struct status *status)
{
	json_auto_t *paths = NULL;

	if (!manifest_gather_plan(call, request, status))
		return false;
	if (get(request, "absent"))
		return true;
	paths = describe_paths(request);
	put_new(request, "absent", json_array());
	each_item (path, paths) {
		auto_free char *whole =
		    xformat("%s/%s", get_string_or(request, "repo", "."), json_string_value(path));

		if (access(whole, F_OK) != 0)
			json_array_append(get(request, "absent"), path);
	}
	return true;
}
