#include "verb/job/review_tree.h"

#include <string.h>

#include "base/text.h"
#include "policy/workspace/instructions.h"
#include "sys/file.h"
#include "sys/git_tree.h"

#define LINK_ENTRY "120000 blob "

/* Returns an object that maps each symbolic link of the base to its blob, or NULL on failure. */
static json_t *
links_of_base(const struct job *job, struct status *status)
{
	json_auto_t *entries = git_list(
	    &job->store, (struct git_command){ WORDS("ls-tree", "-r", "-z", job->base) }, status);
	json_t *links = entries ? json_object() : NULL;

	each_item (entry, entries) {
		const char *line = json_string_value(entry), *tab = strchr(line, '\t');

		if (tab && starts_with(line, LINK_ENTRY))
			json_object_set_new_nocheck(links, tab + 1,
			    json_stringn(line + strlen(LINK_ENTRY),
				(size_t)(tab - line) - strlen(LINK_ENTRY)));
	}
	return links;
}

/* Adds the path TARGET/REST, resolved from the link's folder, unless it is outside the tree. */
static void
add_target(json_t *targets, const char *link, const char *target, const char *rest)
{
	auto_free char *spelt = xformat("%s/../%s/%s", link, target, rest);
	auto_buf struct buf path = { 0 };

	for (char *left = spelt, *name; (name = strsep(&left, "/"));) {
		if (!equal(name, "..") && *name && !equal(name, "."))
			buf_printf(&path, "/%s", name);
		else if (equal(name, "..") && path.length)
			buf_resize(&path, (size_t)(strrchr(path.data, '/') - path.data));
		else if (equal(name, ".."))
			return;
	}
	if (path.length && *target != '/')
		push_string(targets, path.data + 1);
}

static bool
is_obeyed(const char *path, const json_t *targets)
{
	each_item (target, targets)
		if (path_within(path, json_string_value(target)))
			return true;
	return is_instruction_file(path);
}

/*
 * If the path of an instruction file or a known target goes through this link, returns the part of
 * that path after the link.  Otherwise returns NULL.
 */
static const char *
obeyed_below(const char *link, const json_t *targets)
{
	if (is_obeyed(link, targets))
		return "";
	each_item (target, targets)
		if (path_within(json_string_value(target), link))
			return path_within(json_string_value(target), link);
	return NULL;
}

/*
 * Returns the paths that the base's instruction files point to, through any number of symbolic
 * links, or NULL on failure.
 */
static json_t *
targets_of_links(const struct job *job, struct status *status)
{
	json_auto_t *links = links_of_base(job, status), *targets = json_array();

	for (bool found = links; found;) {
		found = false;
		each_member (link, blob, links) {
			const char *rest =
			    json_is_string(blob) ? obeyed_below(link, targets) : NULL;
			auto_free char *target = NULL;

			if (!rest)
				continue;
			if (!(target = git_line(&job->store,
				  WORDS("cat-file", "blob", json_string_value(blob)), status)))
				return NULL;
			add_target(targets, link, target, rest);
			json_object_set_new_nocheck(links, link, json_null());
			found = true;
		}
	}
	return links ? json_incref(targets) : NULL;
}

char *
tree_for_review(const struct job *job, struct status *status)
{
	json_auto_t *changes = git_changes(&job->store, job->base, job->tree, status);
	json_auto_t *targets = changes ? targets_of_links(job, status) : NULL,
		    *undone = json_array();
	auto_free char *scratch = job_file(job, "index");

	each_item (change, changes)
		if (is_obeyed(get_string(change, "path"), targets))
			json_array_append(undone, change);
	return targets ? git_tree_without(&job->store, job->tree, undone, scratch, status) : NULL;
}
