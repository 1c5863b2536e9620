#include "policy/run/rewind.h"

#include <stdlib.h>

#include "base/containers.h"
#include "base/text.h"
#include "policy/run/standing.h"

static json_t *
read_commit(const char *words)
{
	const char *keys = "commit taskHead baseHead baseTree runId taskId";
	json_t *commit = json_object();

	for (char *key; (key = next_word(&keys)); free(key)) {
		auto_free char *word = next_word(&words);

		put_string(commit, key, word);
	}
	return commit;
}

/*
 * A person may cherry-pick a task's commit with its trailers, so the journal decides which
 * commit is the task's.  The trailers decide only if a crash kept the landing out of the
 * journal.
 */
static const char *
task_of(const json_t *commit, const json_t *standing, const json_t *unlanded)
{
	const char *task = get_string(commit, "taskId");

	if (!task || !same_member(commit, standing, "runId") || get(unlanded, task))
		return NULL;
	if (array_holds_string(get(standing, "landed"), task))
		return json_equal(get(get(standing, "commits"), task), get(commit, "commit"))
		    ? task
		    : NULL;
	return array_holds_string(get(standing, "taskIds"), task) ? task : NULL;
}

static void
add_word(json_t *answer, const char *key, const char *word)
{
	const char *before = get_string(answer, key);
	auto_free char *words = before ? xformat("%s %s", before, word) : xstrdup(word);

	put_string(answer, key, words);
}

/* The scheduler can undo only a landing that the journal records, so the receipt is supplied. */
static void
add_missing_receipt(json_t *answer, const json_t *commit)
{
	json_t *receipt =
	    json_pack("{ss ss ss}", "type", "step.ended", "step", "commit", "outcome", "passed");

	copy_members(receipt, commit, "runId taskId commit");
	json_array_append_new(get_array(answer, "receipts"), receipt);
}

/* `commit` is NULL for a task that landed without a commit. */
static void
take_off(json_t *answer, const char *task, const json_t *commit)
{
	json_t *event = get(answer, "event"), *trees = json_object();

	copy_members(trees, commit, "baseHead baseTree taskHead");
	put_new(get(event, "unlanded"), task, trees);
	if (!member_is(event, "rejected", task))
		add_word(answer, "again", task);
}

static bool
take_off_commits(
    json_t *answer, const json_t *request, const json_t *standing, struct status *status)
{
	each_item (words, get(request, "commits")) {
		json_auto_t *commit = read_commit(json_string_value(words));
		const char *task = task_of(commit, standing, get_path(answer, "event.unlanded"));
		bool stays = get(request, "onto") &&
		    !array_holds(get(request, "missing"), get(commit, "commit"));

		if (!get(commit, "baseTree"))
			return bad_input(
			    status, "commits: expected COMMIT TREE PARENT PARENT-TREE");
		if (task && !array_holds_string(get(standing, "landed"), task))
			add_missing_receipt(answer, commit);
		if (equal(task, get_string(request, "rejected")))
			put(answer, "target", get(commit, "baseHead"));
		if (stays || !get(answer, "target"))
			continue;
		if (task)
			take_off(answer, task, commit);
		else
			add_word(answer, "carry", get_string(commit, "commit"));
	}
	return true;
}

/* A task that was found to be already done may have relied on a commit that is being removed. */
static void
take_off_already_done(json_t *answer, const json_t *request, const json_t *standing)
{
	const char *rejected = get_string(request, "rejected");
	bool is_after = get_flag(request, "leavesBase");

	each_item (id, get(standing, "landed")) {
		const char *task = json_string_value(id);

		if (is_after && !get(get(standing, "commits"), task))
			take_off(answer, task, NULL);
		is_after |= equal(task, rejected);
	}
}

static json_t *
new_event(const json_t *request, const json_t *standing)
{
	json_t *event = json_pack("{ss ss s{}}", "type", "run.rewound", "reason",
	    get(request, "onto") ? "rebase" : "reject", "unlanded");

	copy_members(event, standing, "runId baseHead");
	copy_members(event, request, "rejected hint");
	if (get(request, "onto"))
		put(event, "baseHead", get(request, "onto"));
	return event;
}

static json_t *
reject_without_commit(
    json_t *answer, const json_t *standing, const char *task, struct status *status)
{
	const char *commit = get_string(get(standing, "commits"), task);

	if (array_holds_string(get(standing, "toLandAgain"), task))
		return json_incref(answer);
	if (!array_holds_string(get(standing, "landed"), task)) {
		status->code = EXIT_NO;
		return json_object();
	}
	if (commit)
		return bad_input(status,
		    "%.80s is part of the run's base by now: use git revert %.12s", task, commit);
	take_off(answer, task, NULL);
	return json_incref(answer);
}

json_t *
rewind_decide(const json_t *request, struct status *status)
{
	const char *rejected = get_string(request, "rejected");
	json_auto_t *standing = standing_decide(request, status);
	json_auto_t *answer = json_pack("{so}", "event", new_event(request, standing));

	if (!rejected == !get(request, "onto"))
		return bad_input(status, "expected either rejected, a task, or onto, a commit");
	put(answer, "target", get(request, "onto"));
	if (!take_off_commits(answer, request, standing, status))
		return NULL;
	if (!get(answer, "target"))
		return reject_without_commit(answer, standing, rejected, status);
	take_off_already_done(answer, request, standing);
	return json_incref(answer);
}
