#include "policy/runner/failures.h"

#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "base/secret.h"
#include "base/text.h"
#include "policy/runner/chained.h"
#include "policy/runner/plain.h"
#include "policy/runner/runner.h"

/* What all the runners in one output said. */
struct reading {
	struct buf text;
	struct runner *runner; /* the first that failed, else the first */
	json_t *failures;      /* by id */
	json_t *red_at;
	size_t read_to;
	long ran, reports;
	long long exit_code; /* of the last runner, as far as a wrapper lets on */
	bool counted, exit_fits, idle, unsure;
};

static struct pattern cut = { "(?m)^\\[trustcore: \\d+ bytes left out\\]$" };
static struct pattern make_error = { "(?m)^g?make(?:\\[(\\d+)\\])?: \\*\\*\\* "
				     "(?:\\[.*\\] Error (\\d+)$)?" };
/* As a shell reports a program that died or is not there. */
static struct pattern casualty = {
	"(?m)^(?:(?:\\S*sh|\\S+\\.sh): .*(?:not found|Segmentation fault|"
	"Aborted|Killed)|(?:Segmentation fault|Aborted|Killed|Bus error)"
	"(?: \\(core dumped\\))?$)"
};
/* Some runners give up in silence, but npm, Yarn, Bun, tox and `sh -x` echo the option. */
static struct pattern told_to_stop = {
	"(?m)^(?:[>$+]|\\S+: commands\\[\\d+\\]>) (?!.*(?:--no-(?:bail|fail-fast)|--bail=0))"
	".* (?:--bail|--fail-fast|--?failfast|--stop-on-(?:failure|defect))(?: |=\\d+|$)"
};
/* After the last report: a complaint, other than a wrapper's about the exit code. */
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

bool
checks_have_ended(const json_t *checks, struct status *status)
{
	each_item (check, checks)
		if (!get(check, "exitCode") && !get_flag(check, "timedOut"))
			return bad_input(status, "checks: \"%.80s\" has no exitCode: give it one",
			    get_string(check, "name"));
	return true;
}

static char *
make_id(const json_t *failure, const char *joint)
{
	const char *unit = get_string(failure, "unit"), *file = get_string(failure, "file");

	return xformat("%s%s%s%s%s", unit ? unit : "", unit ? joint : "", file ? file : "",
	    file ? joint : "", get_string(failure, "name"));
}

static void
name_failures(struct reading *reading, const struct scan *scan)
{
	const char *joint = scan->runner->joint ? scan->runner->joint : " > ";

	each_item (failure, scan->failures) {
		auto_free char *id = make_id(failure, joint);
		json_t *first = get(reading->failures, id);
		long long namesakes = get_integer(first, "namesakes", 1) + 1;
		auto_free char *numbered = xformat("%s #%lld", id, namesakes);

		if (first)
			put_number(first, "namesakes", (double)namesakes);
		put(reading->failures, first ? numbered : id, failure);
	}
}

static bool
exit_code_fits(const struct scan *scan, long long code)
{
	auto_free char *word = xformat("%lld", code);

	if (!scan->runner->exit_codes)
		return code == (scan->failed < 255 ? scan->failed : 255) || code == 1;
	return among(word, scan->runner->exit_codes);
}

static void
read_as(struct reading *reading, struct runner *runner)
{
	bool idle = holds(&runner->idle, &reading->text, 0);
	struct scan scan;

	if (!idle && !holds(&runner->sign, &reading->text, 0))
		return;
	scan_output(&scan, runner, &reading->text);
	idle = idle && !scan.ran && !scan.failed && !scan.troubled;
	if (!reading->runner || (scan.failed && !json_object_size(reading->failures)))
		reading->runner = runner;
	name_failures(reading, &scan);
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
 * Lists each command that make says failed, leaving out the makes above it, and
 * takes the last one's exit code for that of the whole.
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
		if (depth >= above || code != 2) {
			json_array_append_new(offsets, json_integer(at - text));
			if (reading->exit_code == 2 || json_array_size(offsets) > 1)
				reading->exit_code = code;
		}
		above = depth;
	}
	return offsets;
}

/* Whether each of those commands had printed a report of failed tests. */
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
	/* How far a run got before it was stopped is chance. */
	if (get_flag(check, "timedOut"))
		return string_new(digest_bytes("timeout", strlen("timeout")).hex);
	if (!complete)
		collect_gist(gist, &reading->text, !json_object_size(gist));
	if (!json_object_size(gist))
		put(gist, "exitCode", get(check, "exitCode"));
	return string_new(digest_json(gist).hex);
}

json_t *
failures_read(const json_t *check)
{
	const json_t *output = get(check, "output");
	struct reading reading = { .failures = json_object(),
		.red_at = json_array(),
		.exit_code = get_integer(check, "exitCode", -1) };
	json_auto_t *make_errors = NULL;
	json_t *answer = json_object(), *ids = json_array();
	unsigned long give_ups = pattern_give_ups();
	bool green = check_is_green(check), whole, chained, complete, unreadable;

	add_plain(&reading.text, output ? json_string_value(output) : "",
	    json_string_length(output), get_string(check, "root"));
	make_errors = read_make_errors(&reading);
	for (struct runner *runner = runners; runner->name; runner++)
		read_as(&reading, runner);
	if (green)
		json_object_clear(reading.failures);
	whole = !get_flag(check, "timedOut") && !holds(&cut, &reading.text, 0);
	chained = json_object_size(reading.failures) &&
	    chain_was_cut_short(get_string(check, "cmd"), &reading.text, reading.reports);
	complete = whole && (green || (!chained && is_complete(&reading, make_errors)));
	unreadable = pattern_give_ups() != give_ups;
	complete = complete && (green || !unreadable);

	each_member (id, failure, reading.failures)
		push_string(ids, id);
	put_string(answer, "runner", reading.runner ? reading.runner->name : NULL);
	put_new(answer, "failingIds", ids);
	put_flag(answer, "complete", complete);
	put_new(answer, "testsRun", whole && reading.counted ? json_integer(reading.ran) : NULL);
	put_new(
	    answer, "failureFingerprint", green ? NULL : fingerprint(&reading, check, complete));
	put_new(answer, "failures", reading.failures);
	put_flag(answer, "chained", chained);
	put_flag(answer, "unreadable", unreadable);
	json_decref(reading.red_at);
	buf_release(&reading.text);
	return answer;
}

/* A runner may have been started in a subfolder, or print absolute paths. */
static bool
same_file(const char *a, const char *b)
{
	const char *longer = strlen(a) > strlen(b) ? a : b, *shorter = longer == a ? b : a;
	size_t extra = strlen(longer) - strlen(shorter);

	return ends_with(longer, shorter) && (!extra || longer[extra - 1] == '/');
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

bool
failure_lies_in(const json_t *failure, const char *path)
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

json_t *
failures_decide(const json_t *request, struct status *status)
{
	json_t *answer;

	if (!get(request, "output"))
		return bad_input(status, "output is missing: give it, or an outputFile");
	answer = failures_read(request);
	json_object_del(answer, "failures");
	json_object_del(answer, "chained");
	json_object_del(answer, "unreadable");
	put_new(answer, "failingIds", json_masked(get(answer, "failingIds")));
	return answer;
}
