#include "policy/run/standing.h"

#include "policy/journal/event.h"

static json_t *
keys_of(const json_t *set)
{
	json_t *keys = json_array();

	each_member (key, value, set)
		push_string(keys, key);
	return keys;
}

json_t *
standing_decide(const json_t *request, struct status *status)
{
	json_auto_t *landed = json_object(), *quarantined = json_object(), *parked = json_object();
	json_auto_t *rewritten = json_object();
	const json_t *hashes = get(request, "taskHashes"),
		     *masked = get(request, "maskedTaskHashes");
	json_t *answer = json_pack("{sb}", "started", false);

	(void)status;
	each_item (event, get(request, "events")) {
		const char *task = get_string_or(event, "taskId", "");

		if (event_is(event, "run.started")) {
			if (!get_flag(answer, "started"))
				put(answer, "headSha", get(event, "baseHead"));
			put_flag(answer, "started", true);
			copy_members(answer, event, "runId repo baseHead gate command taskIds");
			put_string(answer, "setup", get_string_or(event, "setup", ""));
		} else if (event_is(event, "task.quarantined")) {
			put_flag(quarantined, task, true);
		} else if (event_is(event, "task.released")) {
			json_object_del(quarantined, task);
		} else if (event_is(event, "park.parked")) {
			put_flag(parked, get_string(event, "provider"), true);
		} else if (event_is(event, "park.woken")) {
			json_object_del(parked, get_string(event, "provider"));
		} else if (event_is(event, "step.ended") && get(event, "commit")) {
			put_flag(landed, task, true);
			if (get(hashes, task) && get(event, "taskHash") &&
			    !json_equal(get(hashes, task), get(event, "taskHash")) &&
			    !json_equal(get(masked, task), get(event, "taskHash")))
				put_flag(rewritten, task, true);
			put(answer, "headSha", get(event, "commit"));
		}
	}
	put_new(answer, "landed", keys_of(landed));
	put_new(answer, "rewritten", keys_of(rewritten));
	put_new(answer, "quarantined", keys_of(quarantined));
	put_new(answer, "parked", keys_of(parked));
	return answer;
}
