/* The dice, and git as a model: trees, commits, merges and what a gate would say of them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "night.h"

static unsigned long long dice;

void
dice_seed(unsigned long long seed)
{
	dice = seed * 0x9e3779b97f4a7c15ULL;
}

int
roll(int sides)
{
	dice = dice * 6364136223846793005ULL + 1442695040888963407ULL;
	return (int)((dice >> 33) % (unsigned)sides);
}

bool
unlucky(const struct night *night)
{
	return roll(100) < night->ill_luck;
}

void
world_init(struct night *night)
{
	for (int author = 0; author < AUTHORS; author++) {
		night->commits[0].tree.name[author] = '0' + NO_CHANGE;
		night->changes[author][CONFLICT_MARKERS].is_red = true;
		night->change_counts[author] = FIRST_CHANGE;
	}
	night->commits[0].is_on_branch = true;
	night->commit_count = 1;
	night->gate[0] = 'A';
}

struct task *
task_named(struct night *night, const char *id)
{
	return id && id[0] && !id[1] ? &night->tasks[id[0] - 'a'] : NULL;
}

int
commit_named(const char *name)
{
	return (int)strtol(name + 1, NULL, 10);
}

void
put_commit(json_t *object, const char *key, int commit)
{
	put_new(object, key, json_sprintf("c%d", commit));
}

void
put_branch(const struct night *night, json_t *object)
{
	put_commit(object, "branchHead", night->head);
	put_string(object, "branchTree", night->commits[night->head].tree.name);
}

struct tree
tree_named(const char *name)
{
	struct tree tree;

	snprintf(tree.name, sizeof(tree.name), "%s", name);
	return tree;
}

static const struct change *
change_in(const struct night *night, struct tree tree, int author)
{
	return &night->changes[author][tree.name[author] - '0'];
}

static unsigned
authors_of(struct tree tree)
{
	unsigned authors = 0;

	for (int author = 0; author < AUTHORS; author++)
		authors |= (unsigned)(tree.name[author] != '0' + NO_CHANGE) << author;
	return authors;
}

struct tree
with_new_change(struct night *night, struct tree tree, int author, bool is_good)
{
	int number = night->change_counts[author]++;
	unsigned others = ~(1U << author);

	require(night, number < MOST_CHANGES, "every night ends");
	if (!is_good)
		night->changes[author][number] = (struct change){ unlucky(night),
			unlucky(night) ? (unsigned)roll(1 << AUTHORS) & others : 0,
			unlucky(night) ? (unsigned)roll(1 << AUTHORS) & others : 0 };
	tree.name[author] = (char)('0' + number);
	return tree;
}

int
make_commit(struct night *night, struct tree tree, int parent, int author)
{
	require(night, night->commit_count < MOST_COMMITS, "every night ends");
	night->commits[night->commit_count] = (struct commit){ tree, parent, author };
	return night->commit_count++;
}

void
move_branch(struct night *night, int commit)
{
	night->head = commit;
	night->commits[commit].is_on_branch = true;
}

void
commit_as_person(struct night *night)
{
	struct tree tree = with_new_change(night, night->commits[night->head].tree, PERSON, false);

	move_branch(night, make_commit(night, tree, night->head, PERSON));
}

/* Each change has a test of its own, and one for each other author's work. */
static unsigned
failing_tests(const struct night *night, struct tree tree, int author)
{
	const struct change *change = change_in(night, tree, author);

	return (change->red_with & authors_of(tree)) | (unsigned)change->is_red << author;
}

bool
is_worse(const struct night *night, struct tree tree, struct tree parent)
{
	for (int author = 0; author < AUTHORS; author++)
		if (failing_tests(night, tree, author) & ~failing_tests(night, parent, author))
			return true;
	return false;
}

bool
merge(const struct night *night, const struct task *task, struct tree *onto)
{
	unsigned newer = authors_of(*onto) & ~authors_of(night->commits[task->base].tree);
	bool is_clean = !(change_in(night, task->tree, task->number)->conflicts_with & newer);

	onto->name[task->number] = task->tree.name[task->number];
	if (!is_clean)
		onto->name[task->number] = '0' + CONFLICT_MARKERS;
	return is_clean;
}

void
journal(struct night *night, json_t *event)
{
	json_t *stored = json_copy(event);

	json_array_append_new(night->journal, stored);
	put_number(stored, "seq", (double)json_array_size(night->journal));
	books_note_event(night, stored);
}
