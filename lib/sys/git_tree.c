#include "sys/git_tree.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

/* Parses ":OLD-MODE NEW-MODE OLD-BLOB NEW-BLOB STATUS". */
static json_t *
parse_change(const char *line, const json_t *path)
{
	const char *words = line + 1;
	auto_free char *old_mode = next_word(&words), *new_mode = next_word(&words);
	auto_free char *old_blob = next_word(&words), *new_blob = next_word(&words);
	auto_free char *status = next_word(&words);

	return json_pack("{sO? ss? sb sb ss? ss? ss?}", "path", path, "status", status, "isFolder",
	    equal(old_mode, "040000") || equal(new_mode, "040000"), "isSubmodule",
	    equal(old_mode, "160000") || equal(new_mode, "160000"), "oldMode", old_mode, "oldBlob",
	    old_blob, "newBlob", new_blob);
}

json_t *
git_changes(const struct git *git, const char *from, const char *to, struct status *status)
{
	json_auto_t *listed = equal(from, to)
	    ? json_array()
	    : git_list(git,
		  (struct git_command){ WORDS("diff-tree", "-r", "-t", "-z", "--no-renames",
		      "--ignore-submodules=none", from, to) },
		  status);
	json_t *changes = listed ? json_array() : NULL;

	for (size_t i = 0; i + 1 < json_array_size(listed); i += 2)
		json_array_append_new(changes,
		    parse_change(json_string_value(json_array_get(listed, i)),
			json_array_get(listed, i + 1)));
	return changes;
}

json_t *
paths_of_changes(const json_t *changes, const char *status)
{
	json_t *paths = json_array();

	each_item (change, changes)
		if (!get_flag(change, "isFolder") &&
		    (!status || member_is(change, "status", status)))
			json_array_append(paths, get(change, "path"));
	return paths;
}

char *
git_tree_without(const struct git *store, const char *tree, const json_t *changes,
    const char *scratch, struct status *status)
{
	struct git git = { store->folder, store->git_dir, scratch };
	auto_free char *lock = xformat("%s.lock", scratch);
	auto_buf struct buf entries = { 0 };
	char *made = NULL;

	if (!json_array_size(changes))
		return xstrdup(tree);
	each_item (change, changes)
		if (!get_flag(change, "isFolder")) {
			buf_printf(&entries, "%s %s\t%s", get_string(change, "oldMode"),
			    get_string(change, "oldBlob"), get_string(change, "path"));
			buf_putc(&entries, '\0');
		}
	unlink(lock);
	if (git_do(&git, WORDS("read-tree", tree), status) &&
	    git_call(&git,
		(struct git_command){
		    WORDS("update-index", "-z", "--index-info"), .input = &entries },
		status) == 0)
		made = git_line(&git, WORDS("write-tree"), status);
	unlink(scratch);
	return made;
}

json_t *
git_marked_paths(const struct git *git, const char *from, const char *to, struct status *status)
{
	auto_buf struct buf diff = { 0 };
	bool in_header = false, is_open = false;
	const char *path = NULL;
	json_t *marked;
	char *rest;

	if (git_call(git,
		(struct git_command){
		    WORDS("-c", "core.quotePath=false", "diff-tree", "-r", "-M", "-U0",
			"--no-prefix", "--no-ext-diff", "--no-textconv", "-G^<<<<<<< ", from, to),
		    .output = &diff },
		status) < 0)
		return NULL;
	/*
	 * A NUL would end the search early.  Only the starts of lines matter, so a space can
	 * replace it.
	 */
	for (size_t i = 0; i < diff.length; i++)
		diff.data[i] = (char)(diff.data[i] ? diff.data[i] : ' ');
	marked = json_array();
	rest = diff.data;
	for (char *line; (line = strsep(&rest, "\n"));)
		if (starts_with(line, "diff --git ")) {
			in_header = true;
			is_open = false;
		} else if (in_header && starts_with(line, "+++ ")) {
			line += strlen("+++ ");
			path = strsep(&line, "\t");
			in_header = false;
		} else if (starts_with(line, "+<<<<<<< ")) {
			is_open = true;
		} else if (starts_with(line, "+>>>>>>> ") && is_open && path) {
			push_string(marked, path);
			path = NULL;
		}
	return marked;
}

bool
git_set_refs(const struct git *git, const json_t *refs, const char *commit, struct status *status)
{
	auto_buf struct buf updates = { 0 };
	struct git_command command = { WORDS("update-ref", "--no-deref", "--stdin"),
		.input = &updates };
	struct status first_try;

	each_item (ref, refs)
		buf_printf(&updates, "update %s %s\n", json_string_value(ref), commit);
	if (git_call(git, command, &first_try) == 0)
		return true;
	each_item (ref, refs) {
		auto_free char *lock = xformat("%s/%s.lock", git->git_dir, json_string_value(ref));

		unlink(lock);
	}
	return git_call(git, command, status) == 0;
}
