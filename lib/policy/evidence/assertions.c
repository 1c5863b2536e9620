#include "policy/evidence/assertions.h"

#include <string.h>

#include "base/pattern.h"
#include "base/text.h"
#include "policy/evidence/diff.h"
#include "policy/evidence/test_lines.h"
#include "policy/path_kind.h"

#define QUOTED "\"(?:[^\"\\\\\\n]|\\\\.)*+\"|'(?:[^'\\\\\\n]|\\\\.)*+'"
#define COMMENT "(?<!\\S)(?://|# )[^\\n]*+|(?<![^\\s{])/\\*(?s:.*?)\\*/"
/* A pattern that starts with this finds nothing in a string or a comment. */
#define IN_CODE "(?:" QUOTED "|" COMMENT ")(*SKIP)(*FAIL)|"

/* Returns every match without its spaces and punctuation, which a formatter may change. */
static json_t *
matches_of(struct pattern *pattern, const char *text)
{
	static struct pattern layout = { "[\\s'\"`,;()]+" };
	const char *end = text + strlen(text);
	json_t *found = json_array();
	struct match match;

	while (pattern_find(pattern, text, (size_t)(end - text), &match)) {
		auto_buf struct buf bare = { 0 };

		pattern_replace(&layout, match.group[0].start, match.group[0].length, "", &bare);
		push_string(found, buf_string(&bare));
		text = match.group[0].start + match.group[0].length;
	}
	return found;
}

/*
 * An assertion is a call with its chained calls, Python's assert statement, or a call such as
 * t.Error in Go together with the `if` around it.
 */
static json_t *
assertions_in(const char *text)
{
	static struct pattern assertion = { IN_CODE
		"\\b(?:(?i:assert|expect(?!ed))\\w*+!?|should|require(?=\\.[A-Z])|raises|"
		"t(?=\\.(?:assert|is|true|false))|\\w++(?=\\.(?:ok|throws|equal|[a-z]\\w*Equal)\\((?!\\)))"
		")(?:\\.\\w++)*+"
		"(\\((?:" QUOTED "|[^()]|(?1))*+\\))(?:\\s*+\\.\\w++(?1)?)*+|"
		"\\bassert (?!=|from\\b)(?:(?1)|[^\\n#])++|"
		"(?:\\bif [^\\n]*\\{\\s*+)?\\bt\\.(?:Error|Fatal|Fail)" };

	return matches_of(&assertion, text);
}

static bool
calls_function_of(const char *body, const char *file)
{
	static struct pattern defines = {
		"\\b(?|(?:def|function|func|fn) (\\w++)|(\\w++) = (?:async )?(?:\\(|function|\\w+ =>))"
	};
	const char *end = file + strlen(file);
	struct match match;

	while (pattern_find(&defines, file, (size_t)(end - file), &match)) {
		auto_free char *name = span_string(match.group[1]), *call = xformat("%s(", name);

		for (const char *at = body; (at = strstr(at, call)); at++)
			if (at > body && strchr(" \t\n({.", at[-1]))
				return true;
		file = match.group[0].start + match.group[0].length;
	}
	return false;
}

/*
 * This errs towards yes.  Any word that suggests a check is enough.  So is a test whose body
 * is a named function, or a call of a helper in a file that contains such words.
 */
static bool
may_assert(const char *body, const char *file)
{
	static struct pattern sign = {
		IN_CODE
		"(?i:assert|expect|should|verif|check|must|ensure|equal|match|snapshot|raise|throw|"
		"reject|warns|fail|panic|unwrap)\\w*+(?! *+[=,}]| from\\b)|"
		"\\A, *[\\w.]+\\)|"
		"\\bok\\(|\\bt\\.(?!Parallel|Log|Skip|skip|todo)\\w|\\w\\(t[,)]|\\?;|\\bdone\\b|\\bself\\.\\w+\\("
	};
	unsigned long give_ups = pattern_give_ups();

	return pattern_matches(&sign, body) ||
	    (calls_function_of(body, file) && pattern_matches(&sign, file)) ||
	    pattern_give_ups() != give_ups;
}

/* Node's runner treats a test file that declares no tests as a single test. */
static json_t *
tests_of(const char *path, const char *file)
{
	static struct pattern runs_whole = { "\\.test\\.[cm]?[jt]s\\z" };
	json_t *tests =
	    is_test_file(path) || ends_with(path, ".rs") ? test_bodies(file) : json_array();

	if (!json_array_size(tests) && *file && pattern_matches(&runs_whole, path))
		json_array_append_new(tests,
		    json_pack("{so so}", "name", string_new(path), "body", string_new(file)));
	return tests;
}

/*
 * `side` is "before" or "after".  If `asserts` is true, this returns the bodies of the tests
 * that may assert something.  Otherwise it returns the names of the tests that assert
 * nothing.
 */
static json_t *
tests_that(bool asserts, const json_t *texts, const char *side)
{
	json_t *found = json_array();

	each_member (path, text, texts) {
		json_auto_t *tests = tests_of(path, get_string(text, side));

		each_item (test, tests)
			if (may_assert(get_string(test, "body"), get_string(text, side)) == asserts)
				json_array_append(found, get(test, asserts ? "body" : "name"));
	}
	return found;
}

json_t *
tests_without_assertion(const json_t *texts)
{
	json_auto_t *before = tests_that(false, texts, "before");
	json_auto_t *after = tests_that(false, texts, "after");

	return lines_missing(after, before);
}

bool
some_new_test_asserts(const json_t *texts)
{
	json_auto_t *before = tests_that(true, texts, "before");
	json_auto_t *after = tests_that(true, texts, "after");
	json_auto_t *gained = lines_missing(after, before);

	return json_array_size(gained);
}

static json_t *
assertions_by_test(const char *file)
{
	json_auto_t *tests = test_bodies(file);
	json_t *by_test = json_object();

	each_item (test, tests) {
		json_auto_t *found = assertions_in(get_string(test, "body"));

		json_array_extend(found, get(by_test, get_string(test, "name")));
		put(by_test, get_string(test, "name"), found);
	}
	return by_test;
}

/* A new test's assertions do not make up for those that an old one has lost. */
static bool
some_test_has_fewer(const json_t *text, const json_t *kept)
{
	json_auto_t *before = assertions_by_test(get_string(text, "before"));
	json_auto_t *after = assertions_by_test(get_string(text, "after"));

	each_member (name, had, before) {
		json_auto_t *lost = NULL;

		if (!get(after, name) || json_array_size(get(after, name)) >= json_array_size(had))
			continue;
		lost = lines_missing(had, kept);
		if (json_array_size(lost))
			return true;
	}
	return false;
}

static void
note(json_t *notes, const char *path, const char *what)
{
	auto_free char *words = xformat("%.150s %s", path, what);

	push_string(notes, words);
}

/* An assertion that has moved to another of the changed files does not count as lost. */
json_t *
assertions_lost(const json_t *texts, bool code_changed)
{
	json_auto_t *had = json_object(), *kept = json_array();
	json_t *notes = json_array();
	size_t count_before = 0, count_after = 0;

	each_member (path, text, texts) {
		json_auto_t *before = NULL, *after = NULL, *lines = NULL;

		if (!is_test_file(path) || !is_source_file(path))
			continue;
		before = assertions_in(get_string(text, "before"));
		after = assertions_in(get_string(text, "after"));
		lines = lines_of(get_string(text, "after"));
		count_before += json_array_size(before);
		count_after += json_array_size(after);
		json_array_extend(kept, after);
		json_array_extend(kept, lines);
		/* If a file has no assertion in a known form, any of its lines may be one. */
		put_new(had, path,
		    json_array_size(before)
			? json_incref(before)
			: lines_of(code_changed ? "" : get_string(text, "before")));
	}
	each_member (path, assertions, had) {
		json_auto_t *lost = lines_missing(assertions, kept);

		if (!json_array_size(lost))
			continue;
		if (count_after < count_before || some_test_has_fewer(get(texts, path), kept))
			note(notes, path, "lost assertions");
		else if (!code_changed)
			note(notes, path, "checks something else, though no code changed");
	}
	return notes;
}

json_t *
skips_gained(const json_t *texts)
{
	static struct pattern skip = { IN_CODE
		"\\b(?:it|test|describe)\\.(?:skip|todo|failing|fails)\\b|\\bx(?:it|test|describe)\\(|"
		"\\b(?:skip|todo): true|@(?:\\w+\\.)*(?:skip|xfail|expectedFailure|Disabled)\\b|"
		"#\\[ignore|\\.T\\) \\{\\s*+t\\.Skip" };
	json_t *notes = json_array();
	size_t count_before = 0, count_after = 0;

	each_member (path, text, texts) {
		json_auto_t *before = NULL, *after = NULL;

		if (!is_test_file(path) && !ends_with(path, ".rs"))
			continue;
		before = matches_of(&skip, get_string(text, "before"));
		after = matches_of(&skip, get_string(text, "after"));
		count_before += json_array_size(before);
		count_after += json_array_size(after);
		if (json_array_size(after) > json_array_size(before))
			note(notes, path, "skips a test or expects it to fail");
	}
	if (count_after <= count_before)
		json_array_clear(notes);
	return notes;
}

/*
 * A body includes the text up to the next test, so an unedited test's body can still grow or
 * shrink at its end.  It is enough that one body is a prefix of the other.
 */
static bool
has_same_test(const json_t *tests, const json_t *test)
{
	const char *body = get_string(test, "body");

	each_item (other, tests)
		if (same_member(test, other, "name") &&
		    (starts_with(body, get_string(other, "body")) ||
			starts_with(get_string(other, "body"), body)))
			return true;
	return false;
}

bool
only_gained_tests(const json_t *text)
{
	json_auto_t *old_tests = test_bodies(get_string_or(text, "before", ""));
	json_auto_t *tests = test_bodies(get_string_or(text, "after", ""));

	each_item (test, old_tests)
		if (!has_same_test(tests, test))
			return false;
	return json_array_size(old_tests) && lost_no_line(text);
}
