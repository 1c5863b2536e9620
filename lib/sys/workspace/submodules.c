#include "sys/workspace/submodules.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/file.h"
#include "sys/folder.h"

#define GITLINK "160000 commit "

enum {
	FIRST_NUMBER = 1000
};

/* Returns the git directory of the user's copy of a submodule if it has the commit, or NULL. */
static char *
find_store(const char *checkout, const char *path, const char *commit)
{
	auto_free char *own = xformat("%s/%s/.git", checkout, path), *store = NULL;
	struct status ignored;

	if (access(own, F_OK) != 0)
		return NULL;
	store =
	    git_line(&(struct git){ "/" }, WORDS("rev-parse", "--resolve-git-dir", own), &ignored);
	return store &&
		git_do(&(struct git){ "/", store }, WORDS("cat-file", "-e", commit), &ignored)
	    ? xstrdup(store)
	    : NULL;
}

/* Adds [path, commit, git directory] for each submodule, including nested ones. */
static bool
list_gitlinks(json_t *found, const char *git_dir, const char *tree, const char *prefix,
    const char *checkout, struct status *status)
{
	json_auto_t *entries = git_list(&(struct git){ "/", git_dir },
	    (struct git_command){ WORDS("ls-tree", "-r", "-z", "-d", "--full-tree", tree) },
	    status);

	each_item (item, entries) {
		const char *entry = json_string_value(item), *tab = strchr(entry, '\t');
		auto_free char *commit = NULL, *path = NULL, *inner = NULL, *store = NULL;

		if (!starts_with(entry, GITLINK) || !tab)
			continue;
		commit = xstrndup(entry + strlen(GITLINK), (size_t)(tab - entry) - strlen(GITLINK));
		path = xformat("%s%s", prefix, tab + 1);
		inner = xformat("%s/", path);
		store = find_store(checkout, path, commit);
		json_array_append_new(
		    found, json_pack("[oso]", string_new(path), commit, string_new(store)));
		if (store && !list_gitlinks(found, store, commit, inner, checkout, status))
			return false;
	}
	return entries;
}

/*
 * A submodule that the user lacks has no git directory.  Every file in it counts as new, and the
 * outer repository serves to list those files.
 */
static bool
make_home(const struct workspace *outer, size_t number, json_t *about, struct status *status)
{
	auto_free char *home = xformat("%s/modules/%zu", outer->home, FIRST_NUMBER + number);
	auto_free char *file = xformat("%s/about", home), *empty = xformat("%s/empty", home);
	bool is_empty = json_is_null(json_array_get(about, 2));
	auto_buf struct buf bytes = { 0 };

	if (is_empty)
		json_array_set_new(about, 2, string_new(outer->git_dir));
	add_nul_list(&bytes, about);
	return make_folders(home, status) && (!is_empty || file_write_text(empty, "", status)) &&
	    file_write(file, &bytes, status);
}

static bool
build(void *context, const struct submodule *module, struct status *status)
{
	(void)context;
	return submodule_build(module, status);
}

bool
submodules_add(
    const struct workspace *outer, const char *tree, const char *checkout, struct status *status)
{
	auto_free char *listing = workspace_path(outer, ".gitmodules");
	json_auto_t *found = json_array();

	if (access(listing, F_OK) != 0)
		return true;
	if (!list_gitlinks(found, outer->git_dir, tree, "", checkout, status))
		return false;
	each_item (about, found)
		if (!make_home(outer, about_index, about, status))
			return false;
	return submodules_visit(outer, build, NULL, status);
}

/* Writing through an agent's link could change files that the sandbox protects from the agent. */
static bool
lies_behind_a_link(const char *path)
{
	auto_free char *real = realpath(path, NULL), *parent = path_parent(path);
	char target[1];

	if (real)
		return !equal(real, path);
	return readlink(path, target, sizeof(target)) >= 0 || lies_behind_a_link(parent);
}

bool
submodules_visit(
    const struct workspace *outer, submodule_visitor *visit, void *context, struct status *status)
{
	bool going = true;

	for (int number = FIRST_NUMBER; going; number++) {
		auto_free char *home = xformat("%s/modules/%d", outer->home, number);
		auto_free char *file = xformat("%s/about", home), *path = NULL;
		auto_buf struct buf bytes = { 0 };
		json_auto_t *about = NULL;
		struct submodule module;
		const char *store;
		struct status absent;

		if (!file_read(file, REQUEST_LIMIT, &bytes, &absent))
			return true;
		about = split_nul_list(&bytes);
		if (!(store = json_string_value(json_array_get(about, 2))))
			return broken(status, "%s is damaged: delete the task's workspace", file);
		module.path = json_string_value(json_array_get(about, 0));
		module.commit = json_string_value(json_array_get(about, 1));
		path = workspace_path(outer, module.path);
		workspace_init(&module.workspace, home, path, store);
		module.is_empty = workspace_has(&module.workspace, "empty");
		going = lies_behind_a_link(path) ? workspace_remove(outer, "ready", status)
						 : visit(context, &module, status);
		workspace_release(&module.workspace);
	}
	return false;
}

json_t *
submodule_edits(const struct submodule *module, struct status *status)
{
	auto_free char *inside = workspace_path(&module->workspace, ".");

	if (access(inside, F_OK) != 0)
		return json_pack("[s]", ".");
	return git_list(&module->workspace.git,
	    (struct git_command){
		WORDS("ls-files", "-z", "--others", "--modified", "--exclude-standard") },
	    status);
}

bool
submodule_build(const struct submodule *module, struct status *status)
{
	const struct workspace *workspace = &module->workspace;

	return workspace_empty(workspace, status) &&
	    (module->is_empty ||
		(workspace_check_out(workspace, module->commit, status) &&
		    workspace_give_git(workspace, module->commit, status)));
}
