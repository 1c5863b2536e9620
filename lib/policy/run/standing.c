#include "policy/run/standing.h"

#include "base/containers.h"
#include "policy/journal/event.h"

struct fold {
	json_t *answer;
	json_t *landed; /* maps each landed task to the receipt that landed it */
	json_t *quarantined, *skipped;
	json_t *parked, *down; /* keys are providers; a park's value is true if for --reserve */
	json_t *known;
	json_t *to_land_again; /* maps a task to whether it had a commit */
	const json_t *finish;  /* the first run.ended that left no work, until any other event */
};

static void
note_session(struct fold *fold, const json_t *event)
{
	json_t *answer = fold->answer;
	json_auto_t *parked = json_copy(fold->parked);

	each_member (provider, is_reserve, parked)
		if (json_is_true(is_reserve))
			json_object_del(fold->parked, provider);
	if (!get_flag(answer, "started"))
		put(answer, "headSha", get(event, "baseHead"));
	put_flag(answer, "started", true);
	put_flag(answer, "rewound", false);
	copy_members(answer, event, "runId repo baseHead gate command");
	put_string(answer, "setup", get_string_or(event, "setup", ""));
	if (get(event, "branchHead"))
		put(answer, "provedHead", get(event, "branchHead"));
}

static void
note_landing(struct fold *fold, const char *task, const json_t *receipt)
{
	put(fold->landed, task, receipt);
	json_object_del(fold->skipped, task);
	json_object_del(fold->quarantined, task);
	json_object_del(fold->to_land_again, task);
	put(get(fold->answer, "commits"), task, get(receipt, "commit"));
	if (!get(receipt, "commit"))
		return;
	put(fold->answer, "headSha", get(receipt, "commit"));
	put(fold->answer, "provedHead", get(receipt, "commit"));
}

static void
note_release(struct fold *fold, const char *task)
{
	json_object_del(fold->quarantined, task);
	json_object_del(fold->skipped, task);
}

static void
note_rejection(struct fold *fold, const char *task, bool has_hint)
{
	json_object_del(fold->to_land_again, task);
	if (has_hint)
		note_release(fold, task);
	else
		put_flag(fold->quarantined, task, true);
}

/*
 * `headSha` becomes the rewind's target and not the new tip.  Any commits above the target
 * are people's, and the branch is not required to keep them.
 */
static void
note_rewind(struct fold *fold, const json_t *event)
{
	const char *rejected = get_string(event, "rejected");
	const json_t *unlanded = get(event, "unlanded");
	const json_t *target = get(rejected ? get(unlanded, rejected) : event, "baseHead");

	each_member (task, trees, unlanded) {
		json_object_del(fold->landed, task);
		put_flag(fold->to_land_again, task, get(trees, "taskHead") != NULL);
	}
	if (rejected)
		note_rejection(fold, rejected, get(event, "hint") != NULL);
	if (target)
		put(fold->answer, "headSha", target);
	put_flag(fold->answer, "rewound", true);
	copy_members(fold->answer, event, "baseHead oldHead branchHead savedRef");
}

/* In an outage a probe's step includes the wait before it, so an open probe means "down". */
static void
note_probe(struct fold *fold, const json_t *event)
{
	const char *provider = get_string_or(event, "provider", "");

	if (event_is(event, "step.started") && member_is(event, "reason", "outage"))
		put_flag(fold->down, provider, true);
	else
		json_object_del(fold->down, provider);
}

/* A session that only failed to merge or push the branch has still finished its tasks. */
static bool
leaves_no_work(const struct fold *fold, const json_t *end)
{
	if (get_integer(end, "exitCode", -1) == EXIT_YES)
		return true;
	each_item (id, get(fold->answer, "taskIds"))
		if (!get(fold->landed, json_string_value(id)) &&
		    !get(fold->skipped, json_string_value(id)))
			return false;
	return get_flag(fold->answer, "started") && !get_flag(fold->answer, "rewound");
}

static void
note_event(struct fold *fold, const json_t *event)
{
	const char *task = get_string_or(event, "taskId", "");

	copy_members(fold->answer, event, "taskIds");
	each_item (id, get(event, "taskIds"))
		put_flag(fold->known, json_string_value(id), true);
	if (!event_is(event, "run.ended") || !leaves_no_work(fold, event))
		fold->finish = NULL;
	else if (!fold->finish)
		fold->finish = event;

	if (event_is(event, "run.started")) {
		note_session(fold, event);
	} else if (event_is(event, "run.rewound")) {
		note_rewind(fold, event);
	} else if (event_is(event, "task.quarantined")) {
		put_flag(fold->quarantined, task, true);
	} else if (event_is(event, "task.skipped") && !get(fold->landed, task)) {
		put_flag(fold->skipped, task, true);
	} else if (event_is(event, "task.released")) {
		note_release(fold, task);
	} else if (event_is(event, "park.parked")) {
		put_flag(fold->parked, get_string(event, "provider"),
		    member_is(event, "reason", "reserve"));
	} else if (event_is(event, "park.woken")) {
		json_object_del(fold->parked, get_string(event, "provider"));
	} else if (member_is(event, "step", "probe")) {
		note_probe(fold, event);
	} else if (event_lands(event)) {
		note_landing(fold, task, event);
	}
}

static json_t *
commits_of(const json_t *receipts)
{
	json_t *commits = json_array();

	each_member (task, receipt, receipts)
		if (get(receipt, "commit"))
			json_array_append(commits, get(receipt, "commit"));
	return commits;
}

/* Returns the ids joined as "a, b", or JSON null if there are none. */
static json_t *
names_of(const json_t *ids)
{
	auto_buf struct buf names = { 0 };

	add_joined(&names, ids, ", ");
	return names.length ? string_from_buf(&names) : json_null();
}

static void
compare_with_plan(const struct fold *fold, const json_t *hashes, const json_t *masked)
{
	json_auto_t *rewritten = json_array(), *dropped = json_array();
	bool has_work = false;

	each_member (task, hash, hashes) {
		const json_t *landed_as = get(get(fold->landed, task), "taskHash");

		if (landed_as && !json_equal(hash, landed_as) &&
		    !json_equal(get(masked, task), landed_as))
			push_string(rewritten, task);
		has_work |= !get(fold->landed, task) && !get(fold->skipped, task);
	}
	each_member (task, had_commit, fold->to_land_again)
		if (json_is_true(had_commit) && hashes && !get(hashes, task) &&
		    !get(fold->skipped, task))
			push_string(dropped, task);
	put(fold->answer, "rewritten", rewritten);
	put_new(fold->answer, "rewrittenNames", names_of(rewritten));
	put_new(fold->answer, "droppedNames", names_of(dropped));
	if (fold->finish && !has_work)
		put(fold->answer, "finishedAt", get(fold->finish, "ts"));
}

json_t *
standing_decide(const json_t *request, struct status *status)
{
	json_auto_t *landed = json_object(), *quarantined = json_object(), *parked = json_object();
	json_auto_t *down = json_object();
	json_auto_t *skipped = json_object(), *known = json_object(),
		    *to_land_again = json_object();
	json_t *answer = json_pack("{sb sb s{}}", "started", false, "rewound", false, "commits");
	struct fold fold = { answer, landed, quarantined, skipped, parked, down, known,
		to_land_again };

	(void)status;
	each_item (event, get(request, "events"))
		note_event(&fold, event);
	compare_with_plan(&fold, get(request, "taskHashes"), get(request, "maskedTaskHashes"));
	put_new(answer, "knownTasks", keys_of(known));
	put_new(answer, "landed", keys_of(landed));
	put_new(answer, "landedCommits", commits_of(landed));
	put_new(answer, "toLandAgain", keys_of(to_land_again));
	each_member (task, value, skipped)
		json_object_del(quarantined, task);
	put_new(answer, "quarantined", keys_of(quarantined));
	put_new(answer, "skipped", keys_of(skipped));
	json_object_update(parked, down);
	put_new(answer, "parked", keys_of(parked));
	if (get(request, "taskId"))
		put(answer, "commit", get(get(answer, "commits"), get_string(request, "taskId")));
	return answer;
}
