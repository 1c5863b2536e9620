#include "filter/bulk.h"

#include <sys/stat.h>

#include "base/digest.h"
#include "base/text.h"
#include "sys/file.h"

bool
bulk_fetch(const json_t *reference, size_t tail, struct buf *text, struct status *status)
{
	const char *path = get_string(reference, "file");

	if (!path)
		return bad_input(status, "its input was not kept");
	if (!file_read_input(path, tail, text, status))
		return false;
	return member_is(reference, "sha256", digest_bytes(text->data, text->length).hex) ||
	    bad_input(status, "%s has changed since it was recorded", path);
}

static bool
load_text(
    const struct field *table, const struct field *field, json_t *object, struct status *status)
{
	auto_free char *file_key = xformat("%sFile", field->name);
	const char *path = field_find(table, file_key) ? get_string(object, file_key) : NULL;
	const json_t *given = get(object, field->name);
	size_t length = json_string_length(given);
	auto_buf struct buf text = { 0 };

	if (json_is_object(given)) {
		if (!bulk_fetch(given, field->tail, &text, status))
			return false;
		put(object, file_key, get(given, "file"));
	} else if (given) {
		json_object_del(object, file_key);
		if (!field->tail || length <= field->tail)
			return true;
		buf_add(&text, json_string_value(given) + length - field->tail, field->tail);
	} else if (!path) {
		return true;
	} else if (!file_read_input(path, field->tail, &text, status)) {
		return status_locate(status, "%s", file_key);
	}
	put_new(object, field->name, string_from_buf(&text));
	return true;
}

bool
bulk_load(const struct field *table, json_t *object, struct status *status)
{
	for (const struct field *field = table; field && field->name; field++) {
		if (field->type == FIELD_TEXT && !load_text(table, field, object, status))
			return false;
		if (field->type == FIELD_OBJECTS)
			each_item (item, get(object, field->name))
				if (!bulk_load(field->members, item, status))
					return false;
	}
	return true;
}

static void
refer_to_file(json_t *summary, const char *name)
{
	auto_free char *file_key = xformat("%sFile", name);
	const char *path = get_string(summary, file_key);
	const json_t *text = get(summary, name);
	struct stat info;

	if (path && text && !starts_with(path, "/dev/") && stat(path, &info) == 0 &&
	    S_ISREG(info.st_mode)) {
		auto_free char *absolute = path_absolute(path);
		struct digest sum = digest_bytes(json_string_value(text), json_string_length(text));

		put_new(summary, name,
		    json_pack("{so ss}", "file", string_new(absolute), "sha256", sum.hex));
	}
	json_object_del(summary, file_key);
}

json_t *
bulk_summary(const struct field *table, const json_t *object)
{
	json_t *summary = json_object();
	const struct field *field;

	for (field = table; field && field->name; field++) {
		const json_t *value = get(object, field->name);

		if (value && field->type == FIELD_OBJECTS && field->members) {
			put_new(summary, field->name, json_array());
			each_item (item, value)
				json_array_append_new(
				    get(summary, field->name), bulk_summary(field->members, item));
		} else if (value) {
			put(summary, field->name, value);
		}
	}
	for (field = table; field && field->name; field++)
		if (field->type == FIELD_TEXT)
			refer_to_file(summary, field->name);
	return summary;
}
