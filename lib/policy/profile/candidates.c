#include "policy/profile/candidates.h"

#include <string.h>

#include "base/pattern.h"
#include "base/secret.h"
#include "base/text.h"
#include "policy/path_kind.h"
#include "policy/profile/commands_record.h"
#include "policy/profile/default_gate.h"
#include "policy/profile/red_base.h"
#include "policy/runner/failures.h"

#define OBJECTION "reason fix logFile evidence"
#define IF_IT_FAILS "if this gate does not work on the untouched tree, "

static const char *
test_of(const json_t *candidate)
{
	return get_string_or(get_path(candidate, "gate.0"), "cmd", "");
}

static void
add_program(json_t *programs, const char *command)
{
	/* A command that sets PATH, or starts with a shell builtin, names no program to look up. */
	static struct pattern first = {
		"^(?:cd \\S+ && |(?!PATH=)\\w+=\\S* )*+"
		"(?!(?:cd|eval|exec|export|set|ulimit|umask|unset) )(\\w[\\w.+-]*)(?: |$)"
	};
	struct match match;

	if (command && pattern_find(&first, command, strlen(command), &match))
		json_array_append_new(
		    programs, json_stringn(match.group[1].start, match.group[1].length));
}

json_t *
candidate_programs(const json_t *candidate, bool with_setup)
{
	json_t *programs = json_array();

	if (with_setup)
		add_program(programs, get_string(candidate, "setup"));
	if (get_flag(candidate, "discovered"))
		add_program(programs, test_of(candidate));
	return programs;
}

bool
may_be_tested(const char *path, bool tree_has_source)
{
	static struct pattern inert = { "(?i)(?:\\.(?:png|jpe?g|gif|svg|ico|webp)|CODEOWNERS)$" };

	return *basename(path) != '.' && !pattern_matches(&inert, path) && !is_manifest(path) &&
	    !is_lockfile(path) && !(tree_has_source && is_document(path)) &&
	    (!is_ci_file(path) || is_source_file(path));
}

void
add_gate_note(json_t *answer, const char *line)
{
	auto_buf struct buf masked = { 0 }, notes = { 0 };

	add_masked(&masked, line, strlen(line));
	if (get(answer, "notes"))
		buf_printf(&notes, "%s\n", get_string(answer, "notes"));
	add_printable(&notes, buf_string(&masked), masked.length);
	put_new(answer, "notes", string_from_buf(&notes));
}

/* Adds a note that names the candidate's commands between `before` and `after`. */
static void
tell(json_t *answer, const char *before, const json_t *candidate, const char *after)
{
	const char *setup = get_string(candidate, "setup");
	auto_free char *line = xformat("%s`%s` %s%s%s%s", before, test_of(candidate),
	    setup ? "after `" : "with no setup", setup ? setup : "", setup ? "`" : "", after);

	add_gate_note(answer, line);
}

/* Returns a program that the candidate needs and `absent` lists, or NULL. */
static const char *
absent_program(const json_t *candidate, const json_t *absent)
{
	json_auto_t *programs = candidate_programs(candidate, true);

	each_item (program, absent)
		if (array_holds(programs, program))
			return json_string_value(program);
	return NULL;
}

static void
tell_next(json_t *answer, const json_t *next, size_t more)
{
	auto_free char *rest = xformat("; tc-profile gate --candidates lists %zu more", more);

	if (next)
		tell(answer, IF_IT_FAILS "the next to be tried is ", next, more ? rest : "");
	else
		add_gate_note(answer, IF_IT_FAILS "the run is refused");
}

void
candidates_foresee(json_t *answer, const json_t *request)
{
	const json_t *candidates = get(answer, "candidates"), *absent = get(request, "absent");
	bool may_be_red = get_flag(request, "allowRedBase");

	each_item (candidate, candidates) {
		const char *program = absent_program(candidate, absent);
		auto_free char *lack = NULL;

		if (program) {
			lack = xformat(" cannot run here, as %s is not on PATH", program);
			tell(answer, "", candidate, lack);
			continue;
		}
		put(answer, "likely", candidate);
		if (candidate_index)
			tell(answer, "the gate is therefore likely to be ", candidate, "");
		if (may_be_red)
			add_gate_note(answer,
			    "allowRedBase keeps this gate even if it is red, but not if it passes "
			    "without testing anything, or lacks a program while others remain");
		else
			tell_next(answer, json_array_get(candidates, candidate_index + 1),
			    json_array_size(candidates) - candidate_index - 2);
		return;
	}
	if (may_be_red && json_array_size(candidates) == 1) {
		put(answer, "likely", json_array_get(candidates, 0));
		add_gate_note(answer,
		    "allowRedBase keeps it all the same, and no task can land until it passes");
	} else if (json_array_size(candidates)) {
		add_gate_note(answer,
		    "a run is therefore likely to be refused: install what is missing, or name "
		    "another gate with --gate");
	}
}

/* Says why a check that is green, or whose failures are excused, is still useless; else NULL. */
static const char *
why_useless(const json_t *result, const json_t *reading, const json_t *request, bool is_stand_in)
{
	long long ran = get_integer(reading, "testsRun", -1);

	/* A known runner that finds no test in a new project will run the tests that tasks add. */
	if (!ran && get_flag(request, "lacksSource") && !is_stand_in)
		return NULL;
	if (ran <= 0 && get(result, "opened") && !json_array_size(get(result, "opened")))
		return "it runs no test and reads no source";
	/* A later candidate that behaves like this probably lacks what the first would install. */
	if (is_stand_in && !ran)
		return "it finds no test";
	if (is_stand_in && ran > 0 && 2 * get_integer(reading, "testsFailed", 0) > ran)
		return "most of its tests fail";
	return NULL;
}

static bool
fails_every_test(const json_t *reading)
{
	long long ran = get_integer(reading, "testsRun", -1);

	return ran > 0 && get_integer(reading, "testsFailed", 0) >= ran;
}

/*
 * A gate whose tests all fail has every failure excused, and so proves very little.  It is kept,
 * because the tests may have been written before the code, unless the sandbox is to blame.
 */
static void
doubt_failing_gate(json_t *candidate, json_t *answer, const json_t *result)
{
	json_auto_t *objection = red_base_explain(result, NOT_BY_NAMED_TESTS);

	if (red_base_was_refused_a_write(result))
		copy_members(candidate, objection, OBJECTION);
	else
		tell(answer, "warning: every test of ", candidate,
		    " fails already, so work can land while they all still fail; "
		    "if that is not meant, stop the run and mend them, or give --gate");
}

static const json_t *
first_result(const json_t *request, const json_t *candidate)
{
	const json_t *checks = get(request, "checks");
	const json_t *own = get_check(checks, get_string(get_path(candidate, "gate.0"), "name"));

	return own ? own : json_array_get(checks, 0);
}

/* If the candidate will not do, adds to it the OBJECTION members, which say why. */
static void
object_to(json_t *candidate, json_t *answer, const json_t *request, bool is_stand_in)
{
	const json_t *result = first_result(request, candidate);
	bool discovered = get_flag(candidate, "discovered");
	json_auto_t *reading = NULL;
	auto_free char *reason = NULL;
	const char *why;

	if (json_array_size(get(answer, "redChecks"))) {
		bool has_others = json_array_size(get(request, "candidates")) > 1;
		bool is_guessed = discovered || member_is(result, "name", "setup");

		/* With allowRedBase, the purpose of the plan may be to make this very gate pass. */
		if (!get_flag(request, "allowRedBase") ||
		    (is_guessed && has_others && red_base_lacks_tool(result)))
			copy_members(candidate, answer, OBJECTION);
		return;
	}
	if (!discovered && !is_stand_in)
		return;
	reading = failures_read(result);
	if (!(why = why_useless(result, reading, request, is_stand_in))) {
		if (fails_every_test(reading) && !get_flag(request, "allowRedBase"))
			doubt_failing_gate(candidate, answer, result);
		return;
	}
	reason =
	    xformat("%s proves nothing on the untouched tree: %s", get_string(result, "name"), why);
	put_string(candidate, "reason", reason);
	put_string(candidate, "fix",
	    "name the command that runs the tests, or that will run them, with --gate or in a plan");
	put(candidate, "logFile", get(result, "outputFile"));
}

static json_t *
first_untried(const json_t *candidates)
{
	each_item (candidate, candidates)
		if (!get(candidate, "reason"))
			return candidate;
	return NULL;
}

/* Rules out every candidate whose setup is the one that has just failed. */
static void
rule_out_setup(const json_t *candidates, const json_t *failed)
{
	each_item (candidate, candidates)
		if (!get(candidate, "reason") && same_member(candidate, failed, "setup"))
			copy_members(candidate, failed, OBJECTION);
}

void
candidates_choose(json_t *answer, const json_t *request, struct status *status)
{
	json_auto_t *candidates = json_deep_copy(get(request, "candidates"));
	json_t *tried = first_untried(candidates), *first = json_array_get(candidates, 0), *next;
	const json_t *result = tried ? first_result(request, tried) : NULL;
	auto_free char *because = NULL;

	if (!result)
		return;
	object_to(tried, answer, request, tried != first);
	if (!get(tried, "reason")) {
		if (tried != first)
			tell(answer, "the gate is ", tried, ", the first that works here");
		return;
	}
	if (member_is(result, "name", "setup") && !check_is_green(result))
		rule_out_setup(candidates, tried);
	/* A gate that timed out was able to run, and a quicker candidate would prove less. */
	next = get_flag(result, "timedOut") ? NULL : first_untried(candidates);
	status->code = EXIT_NO;
	because = xformat(": %s", get_string(tried, "reason"));
	if (next || tried != first)
		tell(answer, "passed over ", tried, because);
	put(answer, "evidence", NULL);
	copy_members(answer, first, OBJECTION);
	if (!next)
		return;
	put_flag(answer, "again", true);
	put(answer, "gate", get(next, "gate"));
	put(answer, "setup", get(next, "setup"));
	put(answer, "candidates", candidates);
}
