#include "policy/workspace/unlanded.h"

#include "base/text.h"
#include "policy/manifest/scope.h"

/* If the generated folders have more new files than this, a tool is assumed to have made them. */
enum {
	MOST_NAMED_AMONG_GENERATED = 20
};

bool
is_copy(const json_t *copies, const char *path)
{
	each_item (copy, copies)
		if (scope_holds(json_string_value(copy), path))
			return true;
	return false;
}

json_t *
ignored_that_land(
    struct ignored_files ignored, const json_t *paths, const json_t *added, const json_t *copies)
{
	json_t *landing = json_array();

	each_item (file, ignored.files)
		if ((array_holds(paths, file) || get(added, json_string_value(file))) &&
		    !is_copy(copies, json_string_value(file)))
			json_array_append(landing, file);
	return landing;
}

bool
is_generated(const json_t *generated, const char *path)
{
	each_item (item, generated) {
		const char *made = json_string_value(item);

		if (ends_with(made, "/") ? starts_with(path, made) : equal(path, made))
			return true;
	}
	return false;
}

json_t *
ignored_to_name(struct ignored_files ignored)
{
	json_auto_t *among_generated = json_array();
	json_t *named = json_array();

	each_item (file, ignored.files)
		if (!is_generated(ignored.generated, json_string_value(file)))
			json_array_append(named, file);
		else if (!array_holds(ignored.generated, file))
			json_array_append(among_generated, file);
	if (json_array_size(among_generated) <= MOST_NAMED_AMONG_GENERATED)
		json_array_extend(named, among_generated);
	return named;
}
