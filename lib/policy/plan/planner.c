#include "policy/plan/planner.h"

#include <math.h>

#include "base/pattern.h"
#include "base/text.h"
#include "policy/plan/describe.h"
#include "policy/plan/plan.h"
#include "policy/seat/fence.h"

#define MOST_TRIES 3

static const char role[] =
    "You are planning work for coding agents, who will do it with nobody watching. The working\n"
    "directory holds the repository. Read as much of it as you need: its layout, its conventions\n"
    "and how its tests are run. Do not write anything, and do not do the work yourself.\n\n";

static const char answer_form[] =
    "## Your answer\n\n"
    "Split the work into small tasks. Each becomes one commit, after which all the project's\n"
    "tests have to pass, so a change and its tests belong in one task. Each is done by an agent\n"
    "that sees the repository and its own task, and neither this text nor the other tasks.\n"
    "Nobody is there to answer questions: decide, and say in the prompt what you decided.\n\n"
    "Your final message must be exactly one JSON object, with no text before or after it:\n\n"
    "{\"context\":\"What every task has to know.\",\"sharedPaths\":[\"CHANGELOG.md\"],\"tasks\":[\n"
    " {\"id\":\"writer\",\"title\":\"Add a CSV writer\",\"prompt\":\"What to do, in full.\",\n"
    "  \"paths\":[\"src/csv\",\"test/csv\"],\"acceptance\":\"What shows that it is done.\",\n"
    "  \"check\":\"node --test test/csv\",\"blockedBy\":[]}]}\n\n"
    "- id is up to 64 letters, digits, _ and -. title is the commit's subject, on one line.\n"
    "- paths are all the files and folders that the task may change, its tests included, from\n"
    "  the top of the repository and with no patterns. Edits elsewhere are undone. Tasks whose\n"
    "  paths do not overlap run side by side.\n"
    "- check is a shell command, run at the top of the repository, that fails before the task\n"
    "  and exits 0 after it. Leave it out where there is none.\n"
    "- blockedBy has the ids of the tasks whose work this one needs.\n"
    "- sharedPaths are files to which any task may add lines. It and context may be left out.\n";

json_t *
planner_prompt(const json_t *request, struct status *status)
{
	const json_t *goal = get(request, "goal"), *spec = get(request, "spec");
	auto_buf struct buf out = { 0 };

	if (!goal == !spec)
		return bad_input(status, "give either goal= or specFile=");
	if (says_nothing(json_string_value(goal ? goal : spec)))
		return bad_input(
		    status, "the %s is empty: say what to plan", goal ? "goal" : "spec");
	buf_puts(&out, role);
	quote_string(&out, goal ? "## The goal" : "## The specification", goal ? goal : spec);
	if (get(request, "mistake")) {
		buf_puts(&out, "## Your last answer\n\n");
		if (!says_nothing(get_string(request, "lastAnswer")))
			quote_string(&out, "You answered:", get(request, "lastAnswer"));
		quote_string(&out,
		    "That could not be used. Mend this, and give the whole plan again:",
		    get(request, "mistake"));
	}
	buf_puts(&out, answer_form);
	return string_from_buf(&out);
}

/* Models often put a fence or a sentence around the JSON, so it only has to start a line. */
static json_t *
parse_message(const json_t *message, struct status *status)
{
	static struct pattern opening = { "(?m)^(?:\xef\xbb\xbf)?[ \\t]*+\\K\\{" };
	const char *text = json_string_value(message), *end = text + json_string_length(message);
	auto_buf struct buf object = { 0 };
	json_auto_t *first = NULL;
	struct match match;
	json_error_t error;

	if (!pattern_find(&opening, text, (size_t)(end - text), &match))
		return bad_input(
		    status, "the answer holds no plan: give one JSON object, with tasks");
	text = match.group[0].start;
	first = json_loadb(text, (size_t)(end - text), JSON_DISABLE_EOF_CHECK, &error);
	buf_add(&object, text, first ? (size_t)error.position : (size_t)(end - text));
	text += object.length;
	if (pattern_find(&opening, text, (size_t)(end - text), NULL))
		return bad_input(
		    status, "the answer holds more than one JSON object: give only the plan");
	return plan_parse(&object, status);
}

static bool
has_only(const json_t *object, const char *keys, struct status *status)
{
	each_member (key, value, object)
		if (!among(key, keys))
			return bad_input(
			    status, "%s is not for a planner to set: leave it out", key);
	return true;
}

/* Any other key could loosen the sandbox or the checks, so only a person may add it. */
static bool
has_only_its_own_keys(const json_t *plan, struct status *status)
{
	each_item (task, get(plan, "tasks"))
		if (!has_only(task,
			"id title prompt context paths acceptance check blockedBy after", status))
			return false;
	return has_only(plan, "runId tasks context sharedPaths setup gate", status);
}

/* `text` is indented, because a person will read and edit it. */
static json_t *
accepted_plan(const json_t *plan)
{
	auto_free char *text = json_dumps(plan, JSON_INDENT(2));
	json_t *notes = json_array();

	describe_commands(notes, plan, get(plan, "tasks"));
	describe_shared_paths(notes, plan);
	return json_pack("{sO so so}", "plan", plan, "text", string_new(text), "notes", notes);
}

static json_t *
rejection(const json_t *request, const char *mistake)
{
	double left = get_number(request, "maxCost", INFINITY) - get_number(request, "costUsd", 0);
	json_t *answer = json_pack("{so sb}", "mistake", string_new(mistake), "retry",
	    get_integer(request, "try", 1) < MOST_TRIES && left > 0);

	if (get(request, "maxCost"))
		put_number(answer, "costLeft", fmax(left, 0));
	return answer;
}

json_t *
planner_answer(const json_t *request, struct status *status)
{
	json_auto_t *plan = NULL, *checked = NULL, *asked = json_object();
	struct status why = { 0 };

	if (!get(request, "message"))
		return bad_input(status, "no message: give messageFile=");
	put(asked, "plan", plan = parse_message(get(request, "message"), &why));
	if (plan && (checked = plan_checked(asked, &why)) && has_only_its_own_keys(plan, &why))
		return accepted_plan(checked);
	status->code = EXIT_NO;
	return rejection(request, why.message);
}
