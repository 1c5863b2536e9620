#include "policy/plan/typos.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/containers.h"
#include "base/text.h"
#include "policy/plan/plan.h"

enum {
	/* Each missing path is compared with every name in a folder, so their number is capped. */
	MOST_MISSING = 1000,
	/* Short names differ by one letter on purpose: a new b.js is no typo for a.js. */
	SHORTEST_WITH_A_SLIP = 4,
	SHORTEST_WITH_TWO_SLIPS = 10,
};

struct tree {
	json_t *paths;     /* the set of all files and folders */
	json_t *by_folder; /* maps a folder, such as "src/" or "", to the names in it */
	json_t *by_name;   /* maps a base name to the paths that end with it */
};

static void
add_file(struct tree *tree, const char *file)
{
	auto_free char *path = xstrdup(file);

	for (char *end = path + strlen(path); end; end = strrchr(path, '/')) {
		auto_free char *folder = NULL;

		*end = '\0';
		if (get(tree->paths, path))
			return;
		folder = xstrndup(path, (size_t)(basename(path) - path));
		put_flag(tree->paths, path, true);
		push_string(get_array(tree->by_folder, folder), basename(path));
		push_string(get_array(tree->by_name, basename(path)), path);
	}
}

static bool
differ_only_in_numbers(const char *a, const char *b)
{
	for (;; a++, b++) {
		while (isdigit((unsigned char)*a))
			a++;
		while (isdigit((unsigned char)*b))
			b++;
		if (*a != *b || !*a)
			return *a == *b;
	}
}

/* This catches "scr" for "src", although such names are too short for the usual rule. */
static bool
have_same_letters(const char *a, const char *b)
{
	return !a[strspn(a, b)] && !b[strspn(b, a)];
}

static bool
is_slip(const char *name, const char *meant)
{
	size_t stem = 1 + strcspn(name + 1, ".");
	int allowed = (stem >= SHORTEST_WITH_A_SLIP || have_same_letters(name, meant)) +
	    (stem >= SHORTEST_WITH_TWO_SLIPS);

	return labs((long)strlen(name) - (long)strlen(meant)) <= 2 &&
	    !differ_only_in_numbers(name, meant) && spelling_distance(name, meant) <= allowed;
}

/*
 * Corrects the first component of the path that does not exist.  Returns the corrected path
 * if its folder exists, and NULL otherwise.
 */
static char *
respelt(const struct tree *tree, const char *path)
{
	auto_free char *folder = xstrdup(path), *name = NULL;
	size_t start = 0, end;

	for (;; start = end + 1) {
		end = start + strcspn(path + start, "/");
		folder[end] = '\0';
		if (!path[end] || !get(tree->paths, folder))
			break;
		folder[end] = '/';
	}
	name = xstrdup(folder + start);
	folder[start] = '\0';
	each_item (meant, get(tree->by_folder, folder))
		if (is_slip(name, json_string_value(meant))) {
			auto_free char *whole =
			    xformat("%s%s%s", folder, json_string_value(meant), path + end);
			auto_free char *above = xstrndup(whole, (size_t)(basename(whole) - whole));

			if (get(tree->by_folder, above))
				return xstrdup(whole);
		}
	return NULL;
}

/*
 * The path may have been written relative to a subfolder.  Returns the existing path that
 * ends with it, if there is exactly one.
 */
static char *
completed(const struct tree *tree, const char *path)
{
	auto_free char *end = xformat("/%s", path);
	const char *found = NULL;

	each_item (whole, get(tree->by_name, basename(path)))
		if (ends_with(json_string_value(whole), end)) {
			if (found)
				return NULL;
			found = json_string_value(whole);
		}
	return found ? xstrdup(found) : NULL;
}

static void
warn_of(const struct tree *tree, const json_t *scopes, const char *owner, json_t *missing,
    json_t *warnings)
{
	each_item (scope, scopes) {
		const char *path = json_string_value(scope);
		auto_free char *meant = NULL, *warning = NULL;
		auto_buf struct buf line = { 0 };

		if (equal(path, ".") || get(tree->paths, path) || get(missing, path) ||
		    json_object_size(missing) == MOST_MISSING)
			continue;
		put_flag(missing, path, true);
		if (!(meant = respelt(tree, path)) && !(meant = completed(tree, path)))
			continue;
		warning = xformat("%s: %s is not there: did you mean %s?", owner, path, meant);
		add_printable(&line, warning, strlen(warning));
		push_string(warnings, buf_string(&line));
	}
}

json_t *
typos_decide(const json_t *request, struct status *status)
{
	json_auto_t *tasks = plan_tasks(request, status), *missing = json_object();
	json_auto_t *paths = json_object(), *by_folder = json_object(), *by_name = json_object();
	struct tree tree = { paths, by_folder, by_name };
	json_t *warnings;

	if (!tasks)
		return NULL;
	each_item (file, get(request, "files"))
		add_file(&tree, json_string_value(file));
	warnings = json_array();
	warn_of(&tree, get_path(tasks, "0.sharedPaths"), "sharedPaths", missing, warnings);
	each_item (task, tasks) {
		auto_free char *owner = xformat("task %s", get_string(task, "id"));

		warn_of(&tree, get(task, "paths"), owner, missing, warnings);
	}
	return json_pack("{so}", "warnings", warnings);
}
