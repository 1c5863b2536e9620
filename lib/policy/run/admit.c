#include "policy/run/admit.h"

#include "policy/manifest/scope.h"

static bool
is_to_come(const struct run_task *task)
{
	return !task->landed && !task->stopped;
}

static const struct run_task *
first_to_come(struct run_task *const *tasks)
{
	while (*tasks && !is_to_come(*tasks))
		tasks++;
	return *tasks;
}

static bool
is_shared(const struct run_task *task, const char *scope)
{
	each_item (shared, get(task->entry, "sharedPaths"))
		if (scope_holds(json_string_value(shared), scope))
			return true;
	return false;
}

static bool
overlap(const struct run_task *a, const struct run_task *b)
{
	each_item (of_a, get(a->entry, "paths"))
		each_item (of_b, get(b->entry, "paths")) {
			const char *one = json_string_value(of_a), *other = json_string_value(of_b);

			if ((scope_holds(one, other) || scope_holds(other, one)) &&
			    !is_shared(a, one) && !is_shared(b, other))
				return true;
		}
	return false;
}

struct wait
admit_obstacle(const struct run *run, struct run_task *task)
{
	const struct run_task *other;

	if ((other = first_to_come(task->blocked_by)) || (other = first_to_come(task->after)))
		return (struct wait){ "dependency", other->id };
	if (task->begun)
		return (struct wait){ 0 };
	for (; task->may_overlap > run->tasks; task->may_overlap--) {
		other = task->may_overlap - 1;
		if (is_to_come(other) && !member_is(task->entry, "overlap", "merge") &&
		    overlap(task, other))
			return (struct wait){ "scope", other->id };
	}
	return (struct wait){ 0 };
}
