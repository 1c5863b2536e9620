#include "policy/run/admit.h"

#include "policy/manifest/scope.h"

static bool
is_unfinished(const struct run_task *task)
{
	return !task->landed && !task->stopped;
}

static const struct run_task *
first_unfinished(struct run_task *const *tasks)
{
	while (*tasks && !is_unfinished(*tasks))
		tasks++;
	return *tasks;
}

static bool
overlap(const json_t *scopes, const struct run_task *other)
{
	each_item (of_a, scopes)
		each_item (of_b, other->ordering_scopes) {
			const char *a = json_string_value(of_a), *b = json_string_value(of_b);

			if (scope_holds(a, b) || scope_holds(b, a))
				return true;
		}
	return false;
}

struct wait
admit_obstacle(const struct run *run, struct run_task *task)
{
	const struct run_task *other;

	if ((other = first_unfinished(task->blocked_by)) ||
	    (!task->begun && (other = first_unfinished(task->after))))
		return (struct wait){ "dependency", other->id };
	if (task->begun)
		return (struct wait){ 0 };
	for (; task->may_overlap > run->tasks; task->may_overlap--) {
		other = task->may_overlap - 1;
		if (is_unfinished(other) && overlap(task->ordering_scopes, other))
			return (struct wait){ "scope", other->id };
	}
	return (struct wait){ 0 };
}
