#include "policy/workspace/reuse.h"

#include <string.h>

#include "base/text.h"
#include "policy/manifest/scope.h"

static bool
touches_a_copy(const json_t *copies, const char *path)
{
	each_item (copy, copies)
		if (scope_holds(json_string_value(copy), path) ||
		    scope_holds(path, json_string_value(copy)))
			return true;
	return false;
}

static bool
was_seen(struct setup_inputs inputs, const json_t *change)
{
	const char *path = get_string(change, "path"), *slash = strrchr(path, '/');
	auto_free char *folder = slash ? xstrndup(path, (size_t)(slash - path)) : xstrdup(".");
	bool stays = member_is(change, "status", "M");

	/* A modified folder can be skipped, because the changes inside it are listed too. */
	if (stays && get_flag(change, "isFolder"))
		return false;
	return !inputs.are_whole || get(inputs.looked_up, path) ||
	    (!stays && get(inputs.listed, folder)) || touches_a_copy(inputs.copies, path);
}

/* Such a change can alter checked-out files that are identical in the two trees. */
static bool
changes_the_checkout(const json_t *change)
{
	const char *name = basename(get_string(change, "path"));

	return get_flag(change, "isSubmodule") || among(name, ".gitmodules .gitattributes");
}

bool
setup_can_be_reused(struct setup_inputs inputs, const json_t *changes)
{
	/* A setup that reads .git is never reused, since .git is new and different each time. */
	each_member (path, value, inputs.looked_up)
		if (starts_with(path, ".git/"))
			return false;
	each_item (change, changes)
		if (was_seen(inputs, change) || changes_the_checkout(change))
			return false;
	return true;
}
