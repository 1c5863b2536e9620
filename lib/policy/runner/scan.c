/* Applies one runner's rules to the output. */
#include <stdlib.h>
#include <string.h>

#include "policy/runner/runner.h"

/* Output can claim any count, so counts are capped to keep their sums from overflowing. */
#define MOST_TESTS 100000000L

static long
count_at(const char *digits)
{
	long count = digits ? strtol(digits, NULL, 10) : 0;

	return count < MOST_TESTS ? count : MOST_TESTS;
}

char *
scan_group(const struct scan *scan, const char *name)
{
	return span_string(pattern_group(&scan->rule->pattern, &scan->match, name));
}

long
scan_number(const struct scan *scan, const char *name)
{
	return count_at(pattern_group(&scan->rule->pattern, &scan->match, name).start);
}

static void
take_whereabouts(const struct scan *scan, json_t *failure)
{
	static const char *const members[] = { "file", "unit", "near", "module" };

	for (size_t i = 0; i < COUNT(members); i++) {
		auto_free char *value = scan_group(scan, members[i]);

		if (value)
			put_string(failure, members[i], value);
	}
}

json_t *
scan_add(struct scan *scan, const char *name)
{
	json_t *failure = json_object();

	json_object_update(failure, get(scan->notes, "place"));
	put_string(failure, "name", name ? name : "");
	take_whereabouts(scan, failure);
	json_array_append_new(scan->tests, failure);
	return failure;
}

json_t *
scan_last(const struct scan *scan)
{
	return json_array_get(scan->tests, json_array_size(scan->tests) - 1);
}

char *
scan_enter_indented(struct scan *scan)
{
	enum {
		DEEPEST = 32
	};
	const struct runner *runner = scan->runner;
	auto_free char *indent = scan_group(scan, "indent"), *name = scan_group(scan, "name");
	size_t depth = strlen(indent) / (runner->indent ? runner->indent : 2);
	struct buf path = { 0 };

	while (json_array_size(scan->suites) > (depth < DEEPEST ? depth : DEEPEST))
		json_array_remove(scan->suites, json_array_size(scan->suites) - 1);
	each_item (suite, scan->suites)
		buf_printf(&path, "%.200s%s", json_string_value(suite),
		    runner->nesting ? runner->nesting : " > ");
	buf_puts(&path, name);
	push_string(scan->suites, name);
	return buf_take(&path);
}

void
scan_end_report(struct scan *scan, bool red)
{
	scan->reports++;
	scan->ends_red = red;
	scan->settled = json_array_size(scan->tests);
	if (scan->unfinished)
		scan->unfinished--;
	if (red)
		json_array_append_new(
		    scan->red_at, json_integer(scan->match.group[0].start - scan->text));
}

void
on_begin(struct scan *scan)
{
	scan->unfinished++;
}

void
on_place(struct scan *scan)
{
	put_new(scan->notes, "place", json_object());
	take_whereabouts(scan, get(scan->notes, "place"));
}

void
on_failure(struct scan *scan)
{
	auto_free char *name = scan_group(scan, "name");

	scan_add(scan, name);
}

void
on_detail(struct scan *scan)
{
	if (scan_last(scan))
		take_whereabouts(scan, scan_last(scan));
}

static long
tally(struct pattern *pattern, struct span totals)
{
	const char *at = totals.start, *end = at + totals.length;
	struct match match;
	long sum = 0;

	while (pattern->source && pattern_find(pattern, at, end - at, &match)) {
		sum += count_at(match.group[1].start);
		at = match.group[0].start + match.group[0].length;
	}
	return sum;
}

void
on_totals(struct scan *scan)
{
	struct runner *runner = scan->runner;
	struct span totals = scan->match.group[0];
	long failed = tally(&runner->failed, totals);

	scan->failed += failed;
	scan->ran += tally(&runner->ran, totals) - tally(&runner->skipped, totals);
	scan->waived += tally(&runner->waived, totals);
	scan->counted = true;
	scan_end_report(scan, failed > 0);
}

void
on_trouble(struct scan *scan)
{
	scan->troubled = true;
}

static void
follow_rule(struct scan *scan, struct rule *rules, const char *line, const char *end)
{
	for (struct rule *rule = rules; rule->pattern.source; rule++) {
		size_t reach;

		if ((rule->stage != ANY && rule->stage != scan->stage) ||
		    !pattern_find(&rule->pattern, line, end - line, &scan->match))
			continue;
		reach = line - scan->text + scan->match.group[0].length;
		if (reach > scan->read_to)
			scan->read_to = reach;
		scan->rule = rule;
		if (rule->act)
			rule->act(scan);
		if (rule->next != ANY)
			scan->stage = rule->next;
		return;
	}
}

static long
weigh(const json_t *failures)
{
	long sum = 0;

	each_item (failure, failures)
		sum += (long)get_integer(failure, "weight", 1);
	return sum;
}

static void
drop_look_alikes(struct scan *scan)
{
	json_auto_t *sure = json_array();

	each_item (failure, scan->tests)
		if (!get_flag(failure, "doubtful"))
			json_array_append(sure, failure);
	if (weigh(sure) == scan->failed) {
		json_array_clear(scan->tests);
		json_array_extend(scan->tests, sure);
	}
}

void
scan_output(struct scan *scan, struct runner *runner, struct rule *rules, const struct buf *text)
{
	const char *line = buf_string(text), *end = line + text->length;

	*scan = (struct scan){ .runner = runner,
		.stage = OUTSIDE,
		.text = line,
		.tests = json_array(),
		.notes = json_object(),
		.suites = json_array(),
		.red_at = json_array() };
	for (; rules && line < end; line = strchrnul(line, '\n') + 1)
		follow_rule(scan, rules, line, end);
	if (rules != runner->rules)
		return;
	if (runner->finish)
		runner->finish(scan);
	drop_look_alikes(scan);
}

bool
scan_adds_up(const struct scan *scan)
{
	long unnamed = scan->failed - weigh(scan->tests);

	return scan->reports && !scan->troubled && !scan->unfinished && unnamed >= 0 &&
	    unnamed <= scan->parents;
}

void
scan_release(struct scan *scan)
{
	json_decref(scan->tests);
	json_decref(scan->notes);
	json_decref(scan->suites);
	json_decref(scan->red_at);
}
