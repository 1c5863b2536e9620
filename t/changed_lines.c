/*
 * usage: changed_lines JOURNAL COUNT SEED
 * Changes the journal's lines at random, and holds each that still fits a shape to a full check.
 */
#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "policy/journal/chain.h"
#include "sys/file.h"

static const char *const insertions[] = { "", "", "\"", "\\", "\\\\", "\\n", "\\u0000", "\\u001B",
	"\\ud800", "\t", "\xc3", "\xc3\xa9", "\xed\xa0\x80", "0", "9", "99999999999", ".", ".5",
	"-", "e9", "x", ",", ":", "{", "}", "[", "]", "null" };

static size_t
below(size_t bound)
{
	return (size_t)random() % bound;
}

static void
add_changed(struct buf *changed, const char *text, size_t length)
{
	size_t at = below(length), dropped = below(2) ? below(2) : below(length - at) % 12;

	buf_add(changed, text, at);
	buf_puts(changed, insertions[below(COUNT(insertions))]);
	buf_add(changed, text + at + dropped, length - at - dropped);
}

/* Returns whether the changed line fitted. */
static bool
try_change(struct shapes *shapes, const char *line)
{
	const char *members = strstr(line, ",\"ts\":"), *sum = strrchr(line, ',');
	auto_buf struct buf changed = { 0 };
	auto_free char *whole = NULL;
	json_auto_t *event = NULL;
	struct status why;

	add_changed(&changed, members, (size_t)(sum - members));
	if (!shapes_fit(shapes, changed.data, changed.length))
		return false;
	whole = xformat("%.*s%s%s", (int)(members - line), line, changed.data, sum);
	if (!(event = chain_parse(whole, strlen(whole), &why)))
		errx(1, "this fits a shape, but %s: %s", why.message, whole);
	return true;
}

int
main(int argc, char **argv)
{
	__attribute__((cleanup(shapes_release))) struct shapes shapes = { 0 };
	auto_buf struct buf journal = { 0 };
	json_auto_t *lines = json_array();
	struct chain chain = chain_start();
	struct status why = { 0, "usage: changed_lines JOURNAL COUNT SEED" };
	long count, fitted = 0;
	const char *type;

	if (argc != 4 || !file_read(argv[1], REQUEST_LIMIT, &journal, &why))
		errx(2, "%s", why.message);
	for (char *rest = journal.data, *line; (line = strsep(&rest, "\n")) && *line;) {
		if (!chain_follow(&chain, &shapes, line, strlen(line), &type, &why))
			errx(2, "%s", why.message);
		push_string(lines, line);
	}
	count = strtol(argv[2], NULL, 10);
	srandom((unsigned)strtoul(argv[3], NULL, 10));
	for (long i = 0; i < count; i++)
		fitted += try_change(&shapes,
		    json_string_value(json_array_get(lines, below(json_array_size(lines)))));
	if (fitted < count / 50)
		errx(1, "only %ld changed lines fitted, which is too few to show anything", fitted);
	return 0;
}
