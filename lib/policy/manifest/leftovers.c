#include "policy/manifest/leftovers.h"

#include <string.h>

#include "base/text.h"
#include "policy/path_kind.h"

/* A folder with more new files than this belongs to a tool, and is excluded as a whole. */
enum {
	MOST_FILES_APART = 20
};

/* Returns the list in `folders` for the outermost folder that holds the file, borrowed, or NULL. */
static json_t *
list_around(const json_t *folders, const char *file)
{
	for (const char *slash = file; (slash = strchr(slash, '/')); slash++) {
		auto_free char *folder = xstrndup(file, (size_t)(slash - file) + 1);

		if (get(folders, folder))
			return get(folders, folder);
	}
	return NULL;
}

json_t *
leftovers_decide(const json_t *request, struct status *status)
{
	json_auto_t *folders = json_object();
	json_t *exclude = json_array();

	(void)status;
	each_item (folder, get(request, "folders"))
		if (ends_with(json_string_value(folder), "/"))
			put_new(folders, json_string_value(folder), json_array());
	each_item (file, get(request, "files")) {
		json_t *list = list_around(folders, json_string_value(file));

		json_array_append(list ? list : exclude, file);
	}
	each_member (folder, files, folders)
		if (is_tool_folder(folder) || json_array_size(files) > MOST_FILES_APART)
			push_string(exclude, folder);
		else
			json_array_extend(exclude, files);
	return json_pack("{so}", "exclude", exclude);
}
