#include "policy/evidence/change.h"

#include <string.h>

#include "base/pattern.h"
#include "base/text.h"
#include "policy/evidence/assertions.h"
#include "policy/evidence/diff.h"
#include "policy/evidence/test_lines.h"
#include "policy/path_kind.h"
#include "policy/profile/commands_record.h"
#include "policy/review/required.h"

/* One changed path.  `before` and `after` are NULL if the diff does not show it whole. */
struct edit {
	const char *path, *before, *after;
	bool added, removed;
};

/* What is known of the whole change while its paths are sorted. */
struct sorting {
	const json_t *request;
	json_t *added_tests;
	bool adds_source, changes_lockfile;
	bool keeps_build; /* a changed build file is not reverted, and may list the added tests */
};

static bool
is_known_to_test(const json_t *baseline)
{
	return get(baseline, "runner") || get(baseline, "tests_run");
}

/* A check whose runner is unknown is assumed to run tests, unless it looks like a linter. */
static bool
runs_tests(const char *name, const json_t *baseline, bool any_known)
{
	static struct pattern lints = {
		"lint|format|\\b(?:fmt|style|ruff|flake8|mypy|pyright|black|prettier|tsc|clippy|vet|"
		"shellcheck|rubocop)\\b"
	};
	static struct pattern tests = { "(?i)test|spec|e2e|unit|integration|smoke" };

	if (is_known_to_test(baseline))
		return true;
	if (!equal(kind_of_check(name), "test") || pattern_matches(&lints, name))
		return false;
	return pattern_matches(&tests, name) ||
	    (!any_known && !pattern_matches(&lints, get_string(baseline, "command")));
}

static void
find_test_checks(struct change *change)
{
	const json_t *checks = get(change->record, "checks");
	bool any_known = false;

	each_member (name, baseline, checks)
		any_known |= is_known_to_test(baseline);
	each_member (name, baseline, checks)
		if (runs_tests(name, baseline, any_known))
			push_string(change->test_checks, name);
}

static bool
is_script(const char *path)
{
	return ends_with(path, ".sh") || ends_with(path, ".bash") || !strchr(basename(path), '.');
}

static bool
gate_command_names(const struct change *change, const json_t *request, const char *path)
{
	each_item (command, get(change->record, "commands"))
		if (command_names_path(get_string(command, "cmd"), path))
			return true;
	return command_names_path(get_string_or(request, "check", ""), path);
}

static bool
has_gates_name(const char *path)
{
	static struct pattern by_name = {
		"(?:^|/)(?:t|test|ci|check|verify|run[-_]?tests?)(?:\\.\\w+)?\\z"
	};

	return pattern_matches(&by_name, path);
}

static bool
is_script_beside_code(const char *path)
{
	static struct pattern as_code = { "(?:^|/)(?:src|lib|bin|libexec)/" };

	return is_script(path) && !is_document(path) && !pattern_matches(&as_code, path);
}

bool
change_needs_text(const char *path)
{
	return is_test_setting(path) || is_manifest(path) || is_test_file(path) ||
	    is_script_beside_code(path) || has_gates_name(path) || ends_with(path, ".rs");
}

/*
 * The gate also opens the code under test, which may itself be a script.  A script therefore
 * counts as part of the gate only if its name says so, a gate command names it, or the test
 * runner is not one that is used for shell programs.
 */
static bool
is_gate_script(const struct change *change, const json_t *request, const char *path)
{
	const char *runner = get_string(get(change->record, "baseline"), "runner");
	bool named = gate_command_names(change, request, path);

	if (!named && !array_holds_string(get(request, "gatePaths"), path))
		return false;
	if (has_gates_name(path))
		return named || is_script(path);
	return is_script_beside_code(path) && (named || (runner && !among(runner, "bats prove")));
}

/* Sorts a script or a settings file that belongs to the gate as a whole. */
static void
sort_setting(struct change *change, const struct edit *edit)
{
	json_auto_t *before = edit->before ? lines_of(edit->before) : NULL;
	json_auto_t *after = edit->after ? lines_of(edit->after) : NULL;
	json_auto_t *lost = lines_missing(before, after);

	push_string(change->for_old_code, edit->path);
	push_string(change->for_new_code, edit->path);
	push_string(change->to_review, edit->path);
	if (!edit->added && (!before || json_array_size(lost)))
		push_string(change->gate_changed, edit->path);
}

/*
 * The manifest is reverted for the run of the old tests only if the new code can work with
 * the old manifest.  It cannot if the dependencies changed or there are new files to build.
 * In that case the manifest's added lines are searched for anything that loosens the tests.
 */
static void
sort_manifest(struct change *change, struct sorting *sorting, const struct edit *edit)
{
	json_auto_t *before = edit->before ? manifest_test_lines(edit->path, edit->before) : NULL;
	json_auto_t *after = edit->after ? manifest_test_lines(edit->path, edit->after) : NULL;
	json_auto_t *lost = lines_missing(before, after), *gained = lines_missing(after, before);
	bool builds = manifest_builds(edit->path),
	     weakens = !before || !after || json_array_size(lost);
	bool differs = weakens || json_array_size(gained);
	bool goes_back = differs && !sorting->changes_lockfile &&
	    !((builds || edit->added) && sorting->adds_source);

	if (differs || !builds)
		push_string(change->for_old_code, edit->path);
	if (goes_back)
		push_string(change->for_new_code, edit->path);
	if (differs)
		push_string(change->to_review, edit->path);
	if ((weakens && !edit->added) || (!goes_back && lines_loosen(gained)))
		push_string(change->gate_changed, edit->path);
	sorting->keeps_build |= builds && !goes_back;
}

static void
sort_test(struct change *change, struct sorting *sorting, const struct edit *edit)
{
	push_string(change->for_old_code, edit->path);
	if (!edit->removed)
		push_string(change->tests, edit->path);
	push_string(edit->added ? sorting->added_tests : change->for_new_code, edit->path);
	if (!edit->added)
		push_string(change->to_review, edit->path);
}

static void
sort_rust(struct change *change, const struct edit *edit)
{
	json_auto_t *before = rust_test_lines(edit->before), *after = rust_test_lines(edit->after);
	json_auto_t *lost = lines_missing(before, after);

	if (json_equal(before, after))
		return;
	push_string(change->shared, edit->path);
	if (json_array_size(before))
		push_string(change->to_review, edit->path);
	change->shared_lost |= json_array_size(lost) > 0;
}

static void
sort_path(struct change *change, struct sorting *sorting, const struct edit *edit)
{
	const json_t *request = sorting->request;
	const char *path = edit->path;

	if (is_test_setting(path)) {
		sort_setting(change, edit);
	} else if (is_manifest(path) && (!is_test_file(path) || manifest_builds(path))) {
		sort_manifest(change, sorting, edit);
	} else if (!edit->added && is_gate_script(change, request, path)) {
		/* Such a script may hold the tests itself. */
		sort_setting(change, edit);
		push_string(change->tests, path);
	} else if (is_test_file(path)) {
		sort_test(change, sorting, edit);
	} else if (is_lockfile(path)) {
		push_string(change->for_old_code, path);
	} else if (ends_with(path, ".rs") && edit->before) {
		sort_rust(change, edit);
	} else if (is_script_beside_code(path) &&
	    array_holds_string(get(request, "gatePaths"), path)) {
		push_string(change->to_review, path);
	}
}

static json_t *
tests_undeclared(const json_t *texts)
{
	json_auto_t *before = json_array(), *after = json_array();

	each_member (path, text, texts) {
		json_auto_t *had =
		    is_test_file(path) ? declared_tests(get_string(text, "before")) : NULL;
		json_auto_t *has = declared_tests(get_string(text, "after"));

		json_array_extend(before, had);
		json_array_extend(after, has);
	}
	return lines_missing(before, after);
}

static void
sort_paths(struct change *change, const json_t *request)
{
	json_auto_t *texts = diff_texts(get(request, "diff")), *added_tests = json_array();
	struct sorting sorting = { request, added_tests };

	each_item (path, get(request, "addedPaths"))
		sorting.adds_source |= is_source_file(json_string_value(path)) &&
		    !is_test_file(json_string_value(path));
	each_item (path, get(request, "changedPaths"))
		sorting.changes_lockfile |= is_lockfile(json_string_value(path));
	each_item (path, get(request, "changedPaths")) {
		const json_t *text = get(texts, json_string_value(path));
		struct edit edit = { json_string_value(path), get_string(text, "before"),
			get_string(text, "after"), array_holds(get(request, "addedPaths"), path),
			array_holds(get(request, "removedPaths"), path) };

		sort_path(change, &sorting, &edit);
		change->has_code |= !is_test_file(edit.path) && !is_document(edit.path);
	}
	each_item (path, change->for_new_code)
		if (!only_gained_tests(get(texts, json_string_value(path))))
			json_array_append(change->revised, path);
	change->texts = json_incref(texts);
	change->undeclared = tests_undeclared(texts);
	if (!json_array_size(change->tests))
		json_array_clear(change->for_old_code);
	/* An added test is removed for that run too, as it may need a helper that is reverted. */
	if (json_array_size(change->for_new_code) && !sorting.keeps_build)
		json_array_extend(change->for_new_code, added_tests);
}

bool
change_read(struct change *change, const json_t *request, struct status *status)
{
	*change = (struct change){ record_of(request, status), json_array(), json_array(),
		json_array(), json_array(), json_array(), json_array(), json_array(),
		.revised = json_array() };
	if (!change->record)
		return false;
	if (!record_is_readable(change->record))
		return bad_input(
		    status, "recordFile is missing: give the parent's commands record");
	if (!get(request, "diff"))
		return bad_input(status, "diff is missing: give it, or a diffFile");
	find_test_checks(change);
	sort_paths(change, request);
	return true;
}

void
change_release(struct change *change)
{
	json_t *members[] = { change->record, change->test_checks, change->tests,
		change->for_old_code, change->for_new_code, change->gate_changed, change->shared,
		change->to_review, change->undeclared, change->revised, change->texts };

	for (size_t i = 0; i < COUNT(members); i++)
		json_decref(members[i]);
}
