#include "policy/evidence/diff.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

struct file {
	char *path;
	struct buf before, after;
	int hunks;
	bool from_the_top;
};

static void
end_file(json_t *texts, struct file *file)
{
	if (file->path && file->hunks == 1 && file->from_the_top)
		put_new(texts, file->path,
		    json_pack("{so so}", "before", string_from_buf(&file->before), "after",
			string_from_buf(&file->after)));
	free_indirect(&file->path);
	buf_release(&file->before);
	buf_release(&file->after);
	*file = (struct file){ 0 };
}

static void
read_line(struct file *file, const char *line, size_t length)
{
	if (starts_with(line, "@@ -")) {
		file->hunks++;
		file->from_the_top =
		    (line[4] == '0' || line[4] == '1') && !isdigit((unsigned char)line[5]);
	} else if (file->hunks) {
		if (*line == ' ' || *line == '-')
			buf_add(&file->before, line + 1, length - 1);
		if (*line == ' ' || *line == '+')
			buf_add(&file->after, line + 1, length - 1);
	} else if (starts_with(line, "--- a/") || starts_with(line, "+++ b/")) {
		line += strlen("--- a/");
		free_indirect(&file->path);
		file->path = xstrndup(line, strcspn(line, "\t\n"));
	}
}

json_t *
diff_texts(const json_t *diff)
{
	const char *line = diff ? json_string_value(diff) : "",
		   *end = line + json_string_length(diff);
	json_t *texts = json_object();
	struct file file = { 0 };

	while (line < end) {
		const char *newline = memchr(line, '\n', (size_t)(end - line));
		size_t length = (size_t)((newline ? newline + 1 : end) - line);

		if (starts_with(line, "diff --git "))
			end_file(texts, &file);
		else
			read_line(&file, line, length);
		line += length;
	}
	end_file(texts, &file);
	return texts;
}

json_t *
lines_of(const char *text)
{
	json_t *lines = json_array();

	for (text += bom_length(text, strlen(text)); *(text += strspn(text, " \t\r\n"));) {
		size_t length = strcspn(text, "\n"), kept = length;

		while (isspace((unsigned char)text[kept - 1]) && kept > 1)
			kept--;
		if (!starts_with(text, "# ") && !starts_with(text, "//"))
			json_array_append_new(lines, json_stringn_nocheck(text, kept));
		text += length;
	}
	return lines;
}

json_t *
lines_missing(const json_t *lines, const json_t *other)
{
	json_auto_t *counts = json_object();
	json_t *missing = json_array();

	each_item (line, other)
		put_number(counts, json_string_value(line),
		    get_number(counts, json_string_value(line), 0) + 1);
	each_item (line, lines) {
		double left = get_number(counts, json_string_value(line), 0) - 1;

		put_number(counts, json_string_value(line), left);
		if (left < 0)
			json_array_append(missing, line);
	}
	return missing;
}

bool
lost_no_line(const json_t *text)
{
	json_auto_t *before = lines_of(get_string_or(text, "before", ""));
	json_auto_t *after = lines_of(get_string_or(text, "after", ""));
	json_auto_t *lost = lines_missing(before, after);

	return json_array_size(before) && !json_array_size(lost);
}
