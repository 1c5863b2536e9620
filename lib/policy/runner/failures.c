#include "policy/runner/failures.h"

#include <stdlib.h>
#include <string.h>

#include "base/containers.h"
#include "base/digest.h"
#include "base/secret.h"
#include "base/text.h"
#include "policy/runner/chained.h"
#include "policy/runner/junit.h"
#include "policy/runner/passes.h"
#include "policy/runner/plain.h"
#include "policy/runner/test_id.h"

/* What all the runners in one output said. */
struct reading {
	struct buf text;
	struct runner *runner; /* the first that failed, else the first */
	json_t *failures;      /* by id */
	json_t *red_at;
	size_t read_to;
	struct passes passes;
	long ran, waived, failed, reports;
	long long exit_code; /* of the last runner, if a wrapper such as make reports it */
	bool green, counted, exit_fits, idle, unsure;
};

static struct pattern cut = { "(?m)^\\[trustcore: \\d+ bytes left out\\]$" };
static struct pattern make_error = { "(?m)^g?make(?:\\[(\\d+)\\])?: \\*\\*\\* "
				     "(?:\\[.*\\] Error (\\d+)$)?" };
/* Matches a shell's message about a program that crashed or was not found. */
static struct pattern casualty = {
	"(?m)^(?:(?:\\S*sh|\\S+\\.sh): .*(?:not found|Segmentation fault|"
	"Aborted|Killed)|(?:Segmentation fault|Aborted|Killed|Bus error)"
	"(?: \\(core dumped\\))?$)"
};
/*
 * Some runners stop early without saying so, but npm, Yarn, Bun, tox and `sh -x` echo the option.
 */
static struct pattern told_to_stop = {
	"(?m)^(?:[>$+]|\\S+: commands\\[\\d+\\]>) (?!.*(?:--no-(?:bail|fail-fast)|--bail=0))"
	".* (?:--bail|--fail-fast|--?failfast|--stop-on-(?:failure|defect))(?: |=\\d+|$)"
};
/* Matches an error after the last report, unless a wrapper is only repeating the exit code. */
static struct pattern afterthought = {
	"(?im)^(?!g?make\\b|npm (?:error|ERR!)|.*ELIFECYCLE|error Command failed|"
	"error: (?:script|Recipe) |rake aborted|Command failed with|Script .* returned with error|"
	"  \\S+: FAIL code |  evaluation failed|\\S+: exit \\d|nox > |FAILED: .*/test|ninja: |.*\\|)"
	".*?(?:\\b(?:errors?|fail(?:ed|ures?)?|fatal|panic|abort(?:ed)?|traceback|not ok)(?![\\w./-])|"
	"Error\\b|^\\S+:\\d+:\\d+: )"
};

static bool
holds(struct pattern *pattern, const struct buf *text, size_t from)
{
	return pattern->source &&
	    pattern_find(pattern, buf_string(text) + from, text->length - from, NULL);
}

bool
check_is_green(const json_t *check)
{
	return get_integer(check, "exitCode", -1) == 0 && !get_flag(check, "timedOut");
}

json_t *
check_last_lines(const json_t *check)
{
	enum {
		MOST_READ = 16384,
		MOST_LINES = 5,
		MOST_BYTES = 600
	};
	size_t length = json_string_length(get(check, "output")), start, lines = 0;
	size_t skipped = length > MOST_READ ? length - MOST_READ : 0;
	auto_buf struct buf plain = { 0 }, masked = { 0 }, kept = { 0 };
	char *rest;

	add_plain(&plain, get_string_or(check, "output", "") + skipped, length - skipped,
	    get_string(check, "root"));
	add_masked(&masked, buf_string(&plain), plain.length);
	rest = masked.data;
	for (char *line; (line = strsep(&rest, "\n"));)
		if (!says_nothing(line))
			buf_printf(&kept, "%s%s", kept.length ? "\n" : "", line);
	for (start = kept.length; start && kept.length - start < MOST_BYTES; start--)
		if (kept.data[start - 1] == '\n' && ++lines == MOST_LINES)
			break;
	while (start < kept.length && (kept.data[start] & 0xc0) == 0x80)
		start++;
	return string_new(kept.length ? kept.data + start : NULL);
}

bool
checks_have_ended(const json_t *checks, struct status *status)
{
	each_item (check, checks)
		if (!get(check, "exitCode") && !get_flag(check, "timedOut"))
			return bad_input(status, "checks: \"%.80s\" has no exitCode: give it one",
			    get_string(check, "name"));
	return true;
}

static bool
exit_code_fits(const struct scan *scan, long long code)
{
	auto_free char *word = xformat("%lld", code);

	if (!scan->runner->exit_codes)
		return code == (scan->failed < 255 ? scan->failed : 255) || code == 1;
	return among(word, scan->runner->exit_codes);
}

/* Tests can print false reports, so after exit code 0 only a runner's final report is believed. */
static bool
outweighs_exit_code(const struct scan *scan)
{
	return scan->failed && (scan->ends_red || scan->runner->many_reports);
}

static void
read_as(struct reading *reading, struct runner *runner)
{
	bool idle = holds(&runner->idle, &reading->text, 0);
	struct scan scan;

	if (!idle && !holds(&runner->sign, &reading->text, 0))
		return;
	scan_output(&scan, runner, runner->rules, &reading->text);
	idle = idle && !scan.ran && !scan.failed && !scan.troubled;
	if (!reading->runner || (scan.failed && !json_object_size(reading->failures)))
		reading->runner = runner;
	if (!reading->green || outweighs_exit_code(&scan)) {
		each_item (failure, scan.tests)
			add_test(reading->failures, failure, runner_joint(runner));
		reading->failed += scan.failed;
	}
	if (!idle)
		passes_from_text(&reading->passes, &scan, &reading->text);
	reading->waived += scan.waived;
	json_array_extend(reading->red_at, scan.red_at);
	if (scan.read_to > reading->read_to)
		reading->read_to = scan.read_to;
	reading->ran += scan.ran > 0 ? scan.ran : 0;
	reading->reports += runner->many_reports ? scan.reports > 0 : scan.reports;
	reading->counted |= scan.counted || idle;
	reading->idle |= idle;
	reading->exit_fits |= scan.failed && exit_code_fits(&scan, reading->exit_code);
	reading->unsure |= !idle && !scan_adds_up(&scan);
	scan_release(&scan);
}

/*
 * Returns the offset of each error line in which make reports a failed command.  The lines of
 * parent makes that pass the failure on are left out.  The last failed command's exit code becomes
 * that of the reading.
 */
static json_t *
read_make_errors(struct reading *reading)
{
	const char *text = buf_string(&reading->text), *at = text;
	json_t *offsets = json_array();
	struct match match;
	long above = -1;

	while (pattern_find(&make_error, at, text + reading->text.length - at, &match)) {
		long depth = match.group[1].start ? strtol(match.group[1].start, NULL, 10) : 0;
		long code = match.group[2].start ? strtol(match.group[2].start, NULL, 10) : -1;

		at = strchrnul(match.group[0].start, '\n');
		if (starts_with(match.group[0].start + match.group[0].length, "Waiting for"))
			continue;
		/* Automake's recursive target passes a failure on with 1, where make uses 2. */
		if (memmem(match.group[0].start, match.group[0].length, "check-recursive]",
			strlen("check-recursive]")))
			code = 2;
		if (depth >= above || code != 2) {
			json_array_append_new(offsets, json_integer(at - text));
			if (reading->exit_code == 2 || json_array_size(offsets) > 1)
				reading->exit_code = code;
		}
		above = depth;
	}
	return offsets;
}

/* Whether each command that make says failed had printed a report of failed tests. */
static bool
make_errors_are_explained(const json_t *offsets, const json_t *red_at)
{
	enum {
		MOST_COMMANDS = 200
	};
	json_int_t from = -1;

	if (json_array_size(offsets) > MOST_COMMANDS)
		return false;
	each_item (offset, offsets) {
		bool explained = false;

		each_item (report, red_at)
			explained |= json_integer_value(report) > from &&
			    json_integer_value(report) < json_integer_value(offset);
		if (!explained)
			return false;
		from = json_integer_value(offset);
	}
	return true;
}

static bool
is_complete(const struct reading *reading, const json_t *make_errors)
{
	if (reading->unsure || holds(&casualty, &reading->text, 0))
		return false;
	if (!json_object_size(reading->failures))
		return reading->idle && !reading->ran;
	if (holds(&told_to_stop, &reading->text, 0))
		return false;
	return reading->exit_fits && make_errors_are_explained(make_errors, reading->red_at) &&
	    !holds(&afterthought, &reading->text, reading->read_to);
}

static json_t *
fingerprint(const struct reading *reading, const json_t *check, bool complete)
{
	json_auto_t *gist = json_object();

	each_member (id, failure, reading->failures)
		put_flag(gist, id, true);
	/* How far a run got before its timeout is chance, so all timeouts have one fingerprint. */
	if (get_flag(check, "timedOut"))
		return string_new(digest_bytes("timeout", strlen("timeout")).hex);
	if (!complete)
		collect_gist(gist, &reading->text, !json_object_size(gist));
	if (!json_object_size(gist))
		put(gist, "exitCode", get(check, "exitCode"));
	return string_new(digest_json(gist).hex);
}

/* Takes the failures and the count from the JUnit report, if the text does not give them. */
static void
read_report(struct reading *reading, const json_t *check, json_t *answer)
{
	const json_t *text = get(check, "report");
	json_auto_t *report = !json_string_length(text)
	    ? NULL
	    : junit_read(json_string_value(text), json_string_length(text),
		  reading->runner ? reading->runner->name : NULL, get_string(check, "root"));
	long failed = (long)json_object_size(get(report, "failed"));

	put(answer, "reportError", get(report, "error"));
	reading->passes.some_unnamed |= !reading->runner;
	if (!get(report, "passed"))
		return;
	passes_from_report(&reading->passes, report);
	if (!reading->counted)
		reading->ran = (long)json_object_size(get(report, "passed")) + failed;
	reading->counted = true;
	reading->unsure |= !reading->runner && get_flag(report, "troubled");
	if (json_object_size(reading->failures) || !failed)
		return;
	json_object_update(reading->failures, get(report, "failed"));
	if (failed > reading->failed)
		reading->failed = failed;
	reading->unsure |= reading->runner != NULL;
	/* The whole text then counts as a single report. */
	reading->exit_fits = reading->exit_code == 1;
	reading->reports = 1;
	reading->read_to = reading->text.length;
	json_array_append_new(reading->red_at, json_integer(0));
}

static void
put_tests(json_t *answer, const struct reading *reading, bool green, bool whole)
{
	put_string(answer, "runner", reading->runner ? reading->runner->name : NULL);
	put_new(answer, "failingIds", green ? json_array() : keys_of(reading->failures));
	put_new(answer, "passedIds", keys_of(reading->passes.passed));
	put_new(answer, "skippedIds", keys_of(reading->passes.skipped));
	put_flag(answer, "passesNamed", whole && !reading->passes.some_unnamed);
	put_new(answer, "testsRun", whole && reading->counted ? json_integer(reading->ran) : NULL);
	put_number(answer, "testsWaived", (double)reading->waived);
	put_number(answer, "testsFailed", (double)reading->failed);
	put(answer, "failures", reading->failures);
}

json_t *
failures_read(const json_t *check)
{
	const json_t *output = get(check, "output");
	json_auto_t *failures = json_object(), *red_at = json_array(), *make_errors = NULL;
	json_auto_t *passed = json_object(), *skipped = json_object();
	struct reading reading = { .failures = failures,
		.red_at = red_at,
		.passes = { passed, skipped },
		.exit_code = get_integer(check, "exitCode", -1),
		.green = check_is_green(check) };
	json_t *answer = json_object();
	unsigned long give_ups = pattern_give_ups();
	bool green = reading.green, whole, chained, complete, unreadable;

	add_plain(&reading.text, output ? json_string_value(output) : "",
	    json_string_length(output), get_string(check, "root"));
	make_errors = read_make_errors(&reading);
	for (struct runner *runner = runners; runner->name; runner++)
		read_as(&reading, runner);
	read_report(&reading, check, answer);
	whole = !get_flag(check, "timedOut") && !holds(&cut, &reading.text, 0);
	chained = !green && json_object_size(failures) &&
	    chain_was_cut_short(get_string(check, "cmd"), &reading.text, reading.reports);
	complete = whole && (green || (!chained && is_complete(&reading, make_errors)));
	unreadable = pattern_give_ups() != give_ups;
	complete = complete && (green || !unreadable);

	put_tests(answer, &reading, green, whole);
	put_flag(answer, "complete", complete);
	put_new(
	    answer, "failureFingerprint", green ? NULL : fingerprint(&reading, check, complete));
	put_flag(answer, "chained", chained);
	put_flag(answer, "unreadable", unreadable);
	buf_release(&reading.text);
	return answer;
}

static bool
names_module(const char *module, const char *path)
{
	const char *base = basename(path);
	size_t stem = strcspn(base, ".");

	for (size_t length; stem && *module; module += length + (module[length] != '\0'))
		if ((length = strcspn(module, ".:\\$")) == stem && !strncmp(module, base, stem))
			return true;
	return false;
}

static bool
in_go_package(const char *package, const char *path)
{
	const char *slash = strrchr(path, '/');
	auto_free char *folder = xstrndup(path, slash ? slash - path : 0);

	return !slash || same_file(basename(package), basename(folder));
}

static bool
lies_in(const json_t *failure, const char *path)
{
	const char *file = get_string(failure, "file"), *near = get_string(failure, "near");
	const char *module = get_string(failure, "module"),
		   *package = get_string(failure, "package");

	if (package)
		return in_go_package(package, path) &&
		    (near ? same_file(near, path) : ends_with(path, "_test.go"));
	return (file && same_file(file, path)) || (near && same_file(near, path)) ||
	    (module && names_module(module, path));
}

bool
failure_lies_in_any(const json_t *failure, const json_t *paths)
{
	each_item (path, paths)
		if (lies_in(failure, json_string_value(path)))
			return true;
	return false;
}

json_t *
failures_decide(const json_t *request, struct status *status)
{
	json_auto_t *reading = NULL, *answer = json_object();
	const char *names = "runner failingIds complete testsRun failureFingerprint";

	if (!get(request, "output") && !get(request, "report"))
		return bad_input(status, "output is missing: give it, or an outputFile");
	reading = failures_read(request);
	for (char *name; (name = next_word(&names)); free(name))
		put(answer, name, get(reading, name));
	if (get_flag(request, "passes"))
		copy_members(answer, reading, "passedIds skippedIds passesNamed");
	copy_members(answer, reading, "reportError");
	return json_masked(answer);
}
