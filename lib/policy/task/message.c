#include "policy/task/message.h"

#include <string.h>

#include "base/text.h"

enum {
	WIDEST_SUBJECT = 72
};

/* With a space for each control character, and none at its end. */
static char *
plain_line(const char *line, size_t length)
{
	struct buf plain = { 0 };

	for (size_t i = 0; i < length; i++) {
		unsigned char byte = (unsigned char)line[i];
		bool is_c1 = byte == 0xc2 && ((unsigned char)line[i + 1] & 0xe0) == 0x80;

		buf_putc(&plain, (char)(byte < ' ' || byte == 0x7f || is_c1 ? ' ' : byte));
		i += is_c1;
	}
	while (plain.length && plain.data[plain.length - 1] == ' ')
		buf_resize(&plain, plain.length - 1);
	return buf_take(&plain);
}

static void
add_subject(struct buf *out, const char *line, const char *otherwise)
{
	const char *cut;

	if (*line && strlen(line) <= WIDEST_SUBJECT)
		buf_puts(out, line);
	else if (*line && (cut = memrchr(line, ' ', WIDEST_SUBJECT - strlen("...") + 1)))
		buf_printf(out, "%.*s...", (int)(cut - line), line);
	else
		buf_puts(out, otherwise);
	buf_puts(out, "\n\n");
}

/*
 * The title, or else the prompt's first line, is the subject.  What that leaves out follows,
 * indented so that no line of it reads as a trailer.
 */
json_t *
message_decide(const json_t *request, struct status *status)
{
	const char *rest = get_string(request, "prompt"),
		   *title = get_string_or(request, "title", "");
	auto_free char *first = plain_line(title, strlen(title));
	auto_buf struct buf body = { 0 }, out = { 0 };

	(void)status;
	for (size_t length; *rest; rest += length + (rest[length] == '\n')) {
		auto_free char *line = plain_line(rest, length = strcspn(rest, "\n"));
		const char *words = line + strspn(line, " ");

		if (!*first) {
			free_indirect(&first);
			first = xstrdup(words);
		}
		if (!body.length &&
		    (!*words || (equal(words, first) && strlen(first) <= WIDEST_SUBJECT)))
			continue;
		buf_printf(&body, "%s%s\n", *line ? "    " : "", line);
	}
	add_subject(&out, first, get_string(request, "taskId"));
	if (body.length)
		buf_printf(&out, "%s\n", body.data);
	buf_printf(&out, "Tc-Run: %s\nTc-Task: %s\nTc-Review: %s\n", get_string(request, "runId"),
	    get_string(request, "taskId"), get_string(request, "review"));
	return string_from_buf(&out);
}
