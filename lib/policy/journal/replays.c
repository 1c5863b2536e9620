#include "policy/journal/replays.h"

#include <stdlib.h>
#include <string.h>

static int
by_seq(const void *a, const void *b)
{
	long long first = get_integer(*(json_t *const *)a, "seq", 0);
	long long second = get_integer(*(json_t *const *)b, "seq", 0);

	return (first > second) - (first < second);
}

/* Adds at most `most` of the lines that have this result, and returns how many lines have it. */
static json_int_t
add_lines(struct buf *report, json_t *const *lines, const char *result, json_int_t most)
{
	json_int_t count = 0;

	for (; *lines; lines++)
		if (member_is(*lines, "result", result) && count++ < most) {
			add_json(report, *lines);
			buf_putc(report, '\n');
		}
	return count;
}

static bool
is_read(const json_t *replays, const char *name)
{
	each_item (line, replays)
		if (array_holds_string(get(line, "set"), name))
			return true;
	return false;
}

json_t *
replays_sum_up(const json_t *request, struct status *status)
{
	const json_t *replays = get(request, "replays"), *changes = get(request, "set");
	json_int_t all = (json_int_t)json_array_size(replays), differing, unverifiable;
	auto_free json_t **lines = xcalloc((size_t)all + 1, sizeof(json_t *));
	auto_buf struct buf report = { 0 };
	json_t **first = lines;

	each_item (change, changes) {
		const char *text = json_string_value(change);
		auto_free char *name = xstrndup(text, strcspn(text, "="));

		if (!is_read(replays, name))
			return bad_input(
			    status, "--set: no decision in this journal reads %.80s", name);
	}
	each_item (line, replays)
		lines[line_index] = line;
	qsort(lines, (size_t)all, sizeof(json_t *), by_seq);
	differing = add_lines(&report, lines, "differs", json_array_size(changes) ? all : 1);
	unverifiable = add_lines(&report, lines, "unverifiable", all);
	while (*first && !member_is(*first, "result", "differs"))
		first++;
	status->code = differing ? EXIT_NO : EXIT_YES;
	return json_pack("{sI sI sI sO? so}", "same", all - differing - unverifiable, "differing",
	    differing, "unverifiable", unverifiable, "firstSeq", get(*first, "seq"), "report",
	    string_from_buf(&report));
}
