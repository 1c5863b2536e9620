#include "policy/manifest/git_path.h"

#include <stdlib.h>
#include <string.h>

/* Decodes the escape after a backslash into `name`.  Returns its length, or 0 if it is invalid. */
static size_t
add_escape(struct buf *name, const char *text)
{
	static const char letters[] = "abfnrtv\\\"", bytes[] = "\a\b\f\n\r\t\v\\\"";
	const char *letter = *text ? strchr(letters, *text) : NULL;
	char digits[4] = { 0 };
	long byte;

	if (letter) {
		buf_putc(name, bytes[letter - letters]);
		return 1;
	}
	if (strspn(text, "01234567") < 3)
		return 0;
	byte = strtol(memcpy(digits, text, 3), NULL, 8);
	buf_putc(name, (char)byte);
	return byte > 0 && byte <= 0377 ? 3 : 0;
}

/* Decodes the quoted name at the start of `text`.  Returns the text after it, or NULL on error. */
static const char *
unquote(const char *text, struct buf *name)
{
	if (*text++ != '"')
		return NULL;
	for (size_t length; *text != '"'; text += length + 1) {
		length = 0;
		if (!*text || (*text == '\\' && !(length = add_escape(name, text + 1))))
			return NULL;
		if (!length)
			buf_putc(name, *text);
	}
	return text + 1;
}

static void
push_name(json_t *names, const char *text, size_t length)
{
	auto_free char *written = xstrndup(text, length);
	auto_buf struct buf name = { 0 };
	const char *rest = unquote(written, &name);

	push_string(names, rest && !*rest ? buf_string(&name) : written);
}

static void
push_names(json_t *names, const char *line)
{
	auto_buf struct buf ignored = { 0 };
	const char *rest = unquote(line, &ignored);
	const char *arrow = strstr(rest ? rest : line, " -> ");

	if (arrow) {
		push_name(names, line, (size_t)(arrow - line));
		line = arrow + strlen(" -> ");
	}
	push_name(names, line, strlen(line));
}

json_t *
changed_paths(const json_t *request)
{
	json_t *names = json_array();

	each_item (path, get(request, "changedPaths"))
		if (json_string_length(path) && get_flag(request, "literalPaths"))
			json_array_append(names, path);
		else if (json_string_length(path))
			push_names(names, json_string_value(path));
	return names;
}
