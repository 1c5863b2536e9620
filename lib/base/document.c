#include "base/document.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

/* Returns the last byte before `end` that is not white space, or 0. */
static int
last_mark(const char *bytes, size_t end)
{
	while (end && isspace((unsigned char)bytes[end - 1]))
		end--;
	return end ? (unsigned char)bytes[end - 1] : 0;
}

static const char *
usual_slip(const char *bytes, size_t length, const json_error_t *error)
{
	size_t end = (size_t)error->position < length ? (size_t)error->position : length;
	int met = last_mark(bytes, end);

	if (length > 1 && (starts_with(bytes, "\xff\xfe") || starts_with(bytes, "\xfe\xff")))
		return "it is UTF-16: save it as UTF-8";
	if (!length || (!met && end == length && isspace((unsigned char)*bytes)))
		return "it is empty";
	if (json_error_code(error) == json_error_invalid_utf8)
		return "a byte is not UTF-8: save it as UTF-8";
	if (json_error_code(error) == json_error_null_character)
		return "a string holds \\u0000: take it out";
	if (ends_with(error->text, "near '/'") || ends_with(error->text, "near '#'"))
		return "JSON has no comments: take this one out";
	if (ends_with(error->text, "near '`'"))
		return "take out the Markdown fence";
	if ((ends_with(error->text, "near '}'") || ends_with(error->text, "near ']'")) &&
	    last_mark(bytes, end - 1) == ',')
		return met == '}' ? "take out the comma before }" : "take out the comma before ]";
	return NULL;
}

void *
not_json(const char *bytes, size_t length, const json_error_t *error, struct status *status)
{
	const char *slip = usual_slip(bytes, length, error);

	return bad_input(status, "not JSON: %s", slip ? slip : error->text);
}

json_t *
parse_document(const char *bytes, size_t length, struct status *status)
{
	size_t bom = bom_length(bytes, length);
	json_error_t error;
	json_t *value = json_loadb(bytes + bom, length - bom, JSON_REJECT_DUPLICATES, &error);

	if (value)
		return value;
	not_json(bytes + bom, length - bom, &error, status);
	return status_locate(status, "line %d", error.line);
}

/* Counts the members named `key` that precede `owner`'s own.  Returns whether it found `owner`. */
static bool
count_up_to(const json_t *value, const json_t *owner, const char *key, size_t *count)
{
	each_item (item, value)
		if (count_up_to(item, owner, key, count))
			return true;
	each_member (name, member, value) {
		if (equal(name, key) && value == owner)
			return true;
		*count += equal(name, key);
		if (count_up_to(member, owner, key, count))
			return true;
	}
	return false;
}

/*
 * Jansson does not record positions, so this searches the text, skipping `earlier` members of the
 * same name.  Returns 0 if the key is not found, as happens when it is spelt with escapes.
 */
static int
line_of_key(const struct buf *text, const char *key, size_t earlier)
{
	auto_free char *quoted = xformat("\"%s\"", key);
	const char *found = buf_string(text);
	int line = 1;

	for (; (found = strstr(found, quoted)); found++) {
		const char *after = found + strlen(quoted);

		if (after[strspn(after, " \t\r\n")] == ':' && earlier-- == 0)
			break;
	}
	for (const char *at = buf_string(text); found && at < found; at++)
		line += *at == '\n';
	return found ? line : 0;
}

/* In a message such as `tasks.0: unknown key "x"`, the prefixes lead to the object with the key. */
void *
locate_unknown_key(const json_t *document, const struct buf *text, struct status *status)
{
	static const char lead[] = "unknown key \"";
	const char *place = status->message, *start = strstr(place, lead), *end;
	const json_t *owner = document;
	auto_free char *key = NULL;
	size_t earlier = 0;
	int line;

	if (!start)
		return NULL;
	for (; (end = strstr(place, ": ")) && end < start; place = end + 2) {
		auto_free char *path = xstrndup(place, (size_t)(end - place));

		owner = get_path(owner, path);
	}
	start += strlen(lead);
	key = xstrndup(start, strcspn(start, "\""));
	if (!count_up_to(document, owner, key, &earlier))
		earlier = 0;
	line = line_of_key(text, key, earlier);
	return line ? status_locate(status, "line %d", line) : NULL;
}
