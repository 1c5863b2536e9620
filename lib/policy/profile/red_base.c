#include "policy/profile/red_base.h"

#include <string.h>

#include "base/pattern.h"
#include "base/secret.h"
#include "base/text.h"
#include "policy/profile/commands_record.h"
#include "policy/runner/failures.h"
#include "policy/runner/plain.h"

enum {
	MOST_READ = 16384
};

/* Each matches a whole line, if that is short enough to quote. */
#define LINE(pattern) "(?m)^(?=.{0,400}$)" pattern ".*$"

/*
 * A refused write is EROFS under bubblewrap, and EACCES under Landlock.  A program may have
 * "permission denied" among its own messages, so that does not count in what a test expects.
 */
static struct pattern refused_write = { LINE(
    "(?i:(?=.*read-only file system)|(?=.*permission denied)(?!(?:.*\\s)?(?:assert|expect|want)))"
    "(?!\\S*sh: (?:line )?\\d+: /)"
    "(?:\\S*: )?+.*?(?<![\\w./:~-])(?<path>/[^\\s'\"`:,’]+)") };
static struct pattern missing_tool = { LINE(
    ".*(?:: (?:command )?not found$|: No module named \\w|\\] Error 127$|\\bspawn \\S+ ENOENT|"
    "^g?make(?:\\[\\d+\\])?: \\S+: No such file or directory$|^\\S*env: .*No such file)") };
/* Finds the last line that states an error as compilers, interpreters and installers do. */
static struct pattern stated_error = { "\\A(?s:.*)\\K" LINE(
    "(?:npm (?:error|ERR!) code E\\w+\\n|.*(?:(?:Error|Exception|\\berror|\\bERROR|\\bfatal)"
    "(?: ?\\[\\w+\\]| TS\\d+)?: |\\bERR_PNPM_|^CMake Error))") };
/* These lines only pass on the exit status of the command that failed. */
#define NOT_A_WRAPPER \
	"(?!g?make(?:\\[\\d+\\])?: (?:\\*\\*\\* \\[|Leaving|Target )|" \
	"npm (?:error|ERR!) (?:A complete|code \\d|path |command |gyp ERR! not)|" \
	" *ELIFECYCLE|error Command failed|info Visit )"
static struct pattern likely_error = { "(?im)^" NOT_A_WRAPPER
				       ".*(?:error|not found|no such|no module|cannot|denied).*$" };
static struct pattern last_own_line = { "(?m)\\A(?s:.*)\\K^" NOT_A_WRAPPER ".+$" };
static struct pattern last_line = { "(?m)^.+\\z" };

/* Adds the end of the output, with secrets masked and with workspace paths made relative. */
static void
add_ending(struct buf *text, const json_t *result)
{
	size_t length = json_string_length(get(result, "output"));
	size_t skipped = length > MOST_READ ? length - MOST_READ : 0;
	auto_buf struct buf plain = { 0 };

	add_plain(&plain, get_string_or(result, "output", "") + skipped, length - skipped,
	    get_string(result, "root"));
	add_masked(text, buf_string(&plain), plain.length);
}

static bool
could_not_start(const json_t *result)
{
	long long code = get_integer(result, "exitCode", 0);

	return code == 126 || code == 127;
}

bool
red_base_lacks_tool(const json_t *result)
{
	auto_buf struct buf text = { 0 };

	add_ending(&text, result);
	return could_not_start(result) || pattern_matches(&missing_tool, buf_string(&text));
}

bool
red_base_was_refused_a_write(const json_t *result)
{
	auto_buf struct buf text = { 0 };

	add_ending(&text, result);
	return pattern_matches(&refused_write, buf_string(&text));
}

/* Adds the first line of `text` that matches, followed by a semicolon. */
static bool
quote(struct buf *reason, struct pattern *pattern, const char *text, struct match *match)
{
	if (!text || !pattern_find(pattern, text, strlen(text), match))
		return false;
	add_printable(reason, match->group[0].start, match->group[0].length);
	buf_puts(reason, "; ");
	return true;
}

/* Quotes the line most likely to be the error, which a stack trace or a summary often follows. */
static void
quote_error(struct buf *reason, const char *ending, const char *last_lines)
{
	struct pattern *guesses[] = { &likely_error, &last_own_line, &last_line };
	struct match match;
	bool quoted = quote(reason, &stated_error, ending, &match);

	/* A stated error that is not among the last lines may be from a test that passed. */
	if (quoted && last_lines &&
	    !memmem(last_lines, strlen(last_lines), match.group[0].start, match.group[0].length))
		quote(reason, &likely_error, last_lines, &match);
	for (size_t i = 0; !quoted && i < COUNT(guesses); i++)
		quoted = quote(reason, guesses[i], last_lines, &match);
}

/* Adds the cause to `reason`, and returns the fix. */
static const char *
add_cause(struct buf *reason, const json_t *result, const char *last_lines, const char *why)
{
	auto_buf struct buf text = { 0 };
	bool is_unnamed = equal(why, NOT_BY_NAMED_TESTS);
	struct match match;

	add_ending(&text, result);
	if (get_flag(result, "timedOut")) {
		buf_puts(reason, "timed out");
		return why
		    ? "give it a larger \"timeoutSeconds\" in a plan, or name a quicker gate with --gate"
		    : "give a quicker \"setup\" in a plan";
	}
	if ((!why || is_unnamed) && !could_not_start(result) &&
	    quote(reason, &refused_write, text.data, &match)) {
		struct span path = pattern_group(&refused_write, &match, "path");

		buf_puts(reason, "the boundary does not let it write to ");
		add_printable(reason, path.start, path.length);
		return "name that folder under \"writable\" in a plan";
	}
	if ((!why || is_unnamed) && red_base_lacks_tool(result)) {
		if (!quote(reason, &missing_tool, text.data, &match))
			quote_error(reason, text.data, last_lines);
		buf_puts(reason, "a command in it is missing or cannot be run");
		return why ? "install that command, or name another gate with --gate or in a plan"
			   : "install that command, or give another \"setup\" in a plan";
	}
	if (!why || is_unnamed)
		quote_error(reason, text.data, last_lines);
	if (!why) {
		buf_puts(reason, "it has to succeed before the checks can run");
		return "mend it, or give another \"setup\" in a plan, where \"\" means none";
	}
	if (is_unnamed)
		buf_printf(reason,
		    "it exited %lld, and no failing test accounts for that: old failures "
		    "are excused only if a known test runner names them",
		    get_integer(result, "exitCode", 0));
	else
		buf_puts(reason, why);
	return "mend it, name another gate with --gate, or set \"allowRedBase\": true in a plan";
}

json_t *
red_base_explain(const json_t *result, const char *why)
{
	json_auto_t *last_lines = check_last_lines(result);
	auto_buf struct buf reason = { 0 };
	const char *fix;

	buf_printf(&reason, "%s is red on the untouched tree: ", get_string(result, "name"));
	fix = add_cause(&reason, result, json_string_value(last_lines), why);
	return json_pack("{sO? sO so ss}", "logFile", get(result, "outputFile"), "evidence",
	    last_lines, "reason", string_from_buf(&reason), "fix", fix);
}

void
red_base_note_virtualenv(json_t *refusal, const char *path_from_checkout)
{
	static struct pattern lacks_package = {
		"No module named |: (?:python|pytest)[\\d.]*: not found"
	};
	auto_free char *fix = NULL;

	if (says_nothing(path_from_checkout) || *path_from_checkout == '/' ||
	    !pattern_matches(&lacks_package, get_string_or(refusal, "evidence", "")))
		return;
	fix = xformat(
	    "have \"setup\" in a plan install what the tests need, or set PYTHONPATH in "
	    "--gate: in a workspace the active virtualenv %s is only what setup makes, as an "
	    "editable install of the checkout tests none of the work",
	    path_from_checkout);
	put_string(refusal, "fix", fix);
}
