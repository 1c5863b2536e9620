#include "filter/output.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

static void
add_bare(struct buf *out, const json_t *value)
{
	if (json_is_string(value))
		buf_add(out, json_string_value(value), json_string_length(value));
	else if (value && !json_is_null(value))
		add_json(out, value);
}

/* A pipe gets the exact bytes.  For a terminal, controls other than newline and tab are escaped. */
static void
write_text(const struct buf *text)
{
	auto_buf struct buf shown = { 0 };

	if (!isatty(STDOUT_FILENO)) {
		fwrite(buf_string(text), 1, text->length, stdout);
		return;
	}
	add_printable_except(&shown, buf_string(text), text->length, "\n\t");
	fputs(buf_string(&shown), stdout);
}

static void
print_picked(const struct call *call, const json_t *value)
{
	auto_buf struct buf text = { 0 };
	char end = call->nul_terminated ? '\0' : '\n';

	each_item (item, value) {
		add_bare(&text, item);
		buf_putc(&text, end);
	}
	if (!json_is_array(value)) {
		add_bare(&text, value);
		buf_putc(&text, end);
	}
	write_text(&text);
}

/* With several fields an array is printed as JSON, so that each field takes exactly one line. */
static void
print_several(const struct call *call, const json_t *line)
{
	auto_free char *paths = xstrdup(call->pick);
	auto_buf struct buf text = { 0 };

	for (char *rest = paths, *path; (path = strsep(&rest, ","));) {
		add_bare(&text, get_path(line, path));
		buf_putc(&text, call->nul_terminated ? '\0' : '\n');
	}
	write_text(&text);
}

/*
 * A POSIX shell that evaluates the assignment gets the exact bytes, except for NULs.  Control
 * characters are written as calls of printf, so that the line is also safe to show.
 */
static void
add_assignment(struct buf *out, const char *name, const json_t *value)
{
	auto_buf struct buf text = { 0 };

	add_bare(&text, value);
	buf_printf(out, "tc_%s='", name);
	for (size_t i = 0; i < text.length; i++) {
		unsigned char byte = (unsigned char)text.data[i];

		if (byte == '\'')
			buf_puts(out, "'\\''");
		else if (byte == 0xc2 && ((unsigned char)text.data[i + 1] & 0xe0) == 0x80)
			buf_printf(
			    out, "'\"$(printf '\\302\\%o')\"'", (unsigned char)text.data[++i]);
		else if (byte && (byte < ' ' || byte == 0x7f) && byte != '\n' && byte != '\t')
			buf_printf(out, "'\"$(printf '\\%03o')\"'", byte);
		else if (byte)
			buf_putc(out, (char)byte);
	}
	buf_puts(out, "'\n");
}

static void
print_line(const struct call *call, const json_t *request, const json_t *answer)
{
	json_auto_t *line = json_object();
	auto_buf struct buf text = { 0 };
	const char *names = call->verb->prints;

	if (!call->verb->keeps_id || get(answer, "error"))
		copy_members(line, request, "id");
	each_member (key, value, answer)
		put(line, key, value);
	if (call->pick) {
		if (strchr(call->pick, ','))
			print_several(call, line);
		else
			print_picked(call, get_path(line, call->pick));
		return;
	}
	if (call->shell) {
		if (get(line, "id") && !among("id", names))
			add_assignment(&text, "id", get(line, "id"));
		for (char *name; (name = next_word(&names)); free(name))
			add_assignment(&text, name, get(line, name));
		if (get(line, "error"))
			add_assignment(&text, "error", get(line, "error"));
	} else {
		add_json(&text, line);
		buf_putc(&text, '\n');
	}
	fwrite(buf_string(&text), 1, text.length, stdout);
}

void
print_answer(const struct call *call, const json_t *request, const json_t *answer)
{
	auto_buf struct buf text = { 0 };

	if (json_is_string(answer)) {
		add_bare(&text, answer);
		write_text(&text);
	} else if (json_is_object(answer)) {
		print_line(call, request, answer);
	}
	each_item (line, answer)
		print_line(call, request, line);
}

void
print_error(const struct call *call, const json_t *request, const char *message)
{
	json_auto_t *line = json_pack("{so}", "error", string_new(message));

	/*
	 * A verb with no `prints` writes plain text, and an error line could be mistaken for that.
	 */
	if (call->verb->prints)
		print_line(call, request, line);
}

bool
flush_output(struct status *status)
{
	if (fflush(stdout) != 0)
		return broken_errno(status, "cannot write the output");
	return !ferror(stdout) || broken(status, "cannot write the output");
}

bool
call_emit(const struct call *call, const json_t *request, const json_t *line, struct status *status)
{
	print_answer(call, request, line);
	return flush_output(status);
}

void
complain(const char *format, ...)
{
	auto_buf struct buf line = { 0 };
	char message[2048];
	va_list args;

	va_start(args, format);
	vsnprintf(message, sizeof(message), format, args);
	va_end(args);
	add_printable(&line, message, strlen(message));
	fprintf(stderr, "%s: %s\n", program_invocation_short_name, buf_string(&line));
}
