/* What a person does to a night, by dice. */
#include "night.h"

enum {
	MOST_VISITS = 4
};

static void
tell(struct night *night, const char *type, const struct task *task)
{
	json_auto_t *event =
	    json_pack("{ss ss ss}", "type", type, "runId", "r", "taskId", task->id);

	journal(night, event);
	count(night, type);
}

void
person_visits(struct night *night)
{
	struct task *task = &night->tasks[roll(night->task_count)];
	bool is_set_aside = task->quarantined || task->skipped;
	bool mends = task->quarantined && !task->skipped && task->stopped && task->begun && roll(2);

	if (night->visits == MOST_VISITS || !unlucky(night) || roll(is_set_aside ? 3 : 25))
		return;
	night->visits++;
	if (mends)
		task->edited = with_new_change(night, task->tree, task->number, true);
	if (is_set_aside && !task->landed && (!mends || roll(2)))
		tell(night, "task.released", task);
	else if (!is_set_aside && !task->landed && !roll(3))
		tell(night, "task.skipped", task);
	else if (!is_set_aside)
		commit_as_person(night);
}

void
person_rewinds(struct night *night)
{
	json_auto_t *event =
	    json_pack("{ss ss s{}}", "type", "run.rewound", "runId", "r", "unlanded");
	struct task *first = NULL;

	if (night->visits == MOST_VISITS || roll(3))
		return;
	night->visits++;
	do {
		struct commit *commit = &night->commits[night->head];
		json_t *heads;

		if (!night->head || commit->author == PERSON ||
		    !night->tasks[commit->author].landed)
			break;
		first = &night->tasks[commit->author];
		heads = json_pack("{ss ss}", "baseTree", night->commits[commit->parent].tree.name,
		    "taskHead", commit->tree.name);
		put_commit(heads, "baseHead", commit->parent);
		put_new(get(event, "unlanded"), first->id, heads);
		night->head = commit->parent;
	} while (roll(3));
	if (!first)
		return;
	if (roll(2))
		put_string(event, "rejected", first->id);
	put_branch(night, event);
	journal(night, event);
	count(night, "run.rewound");
}
