#include "verb/job/result.h"

#include <string.h>

#include "base/text.h"
#include "filter/operands.h"
#include "policy/journal/event.h"
#include "sys/data_file.h"
#include "sys/file.h"

bool
result_write(const struct job *job, const json_t *result, struct status *status)
{
	auto_free char *file = job_file(job, "result");

	return file_write_json(file, result, status);
}

/*
 * Adds the value of one word as --sh quotes it, without its control characters.  Returns the start
 * of the next line, or NULL if the word is incomplete.
 */
static const char *
unquote(struct buf *value, const char *text)
{
	const char *end;

	while (text && *text == '\'' && (end = strchr(text + 1, '\''))) {
		buf_add(value, text + 1, (size_t)(end - text - 1));
		text = end + 1;
		if (starts_with(text, "\\'")) {
			buf_putc(value, '\'');
			text += strlen("\\'");
		} else if (*text == '"') {
			text = strchr(text + 1, '"');
			text = text ? text + 1 : NULL;
		}
	}
	return text && *text == '\n' ? text + 1 : NULL;
}

/* In version 1 of the run's folder, the file holds shell assignments instead of JSON. */
static json_t *
from_assignments(const char *text)
{
	json_auto_t *result = json_object();
	struct status ignored;

	while (starts_with(text, "tc_") && strchr(text, '=')) {
		auto_free char *name =
		    xstrndup(text + strlen("tc_"), strcspn(text, "=") - strlen("tc_"));
		const struct field *field = field_find(event_fields, name);
		auto_buf struct buf value = { 0 };

		text = unquote(&value, strchr(text, '=') + 1);
		if (field && value.length)
			put_new(result, name, operand_value(field, value.data, &ignored));
	}
	return text ? json_incref(result) : NULL;
}

json_t *
result_read(const struct job *job)
{
	auto_free char *file = job_file(job, "result");
	auto_buf struct buf text = { 0 };
	json_auto_t *result = NULL;
	struct status ignored;

	if (!file_read(file, REQUEST_LIMIT, &text, &ignored))
		return NULL;
	if (!(result = json_loadb(buf_string(&text), text.length, JSON_ALLOW_NUL, NULL)))
		result = from_assignments(buf_string(&text));
	return get(result, "outcome") ? json_incref(result) : NULL;
}
