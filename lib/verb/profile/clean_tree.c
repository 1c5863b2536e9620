#include "verb/profile/clean_tree.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/pattern.h"
#include "base/text.h"
#include "sys/file.h"
#include "sys/folder.h"
#include "sys/git.h"

static bool
is_ours(const char *entry, const char *top, const char *own_folder)
{
	auto_free char *path = xformat("%s/%s", top, entry + strlen("?? "));
	auto_free char *own = realpath(own_folder, NULL);

	return starts_with(entry, "?? ") &&
	    (strstr(path + strlen(top), "/.loki/") ||
		(own && !path_within(top, own) && path_within(path, own)));
}

char *
clean_tree_head(const char *repo, const char *own_folder, struct status *status)
{
	struct git git = { repo };
	auto_free char *top = git_line(&git, WORDS("rev-parse", "--show-toplevel"), status);
	auto_free char *head =
	    top ? git_line(&git, WORDS("rev-parse", "--verify", "-q", "HEAD"), status) : NULL;
	json_auto_t *changes = NULL;

	if (!head)
		return bad_input(status,
		    "repo: %.200s is not a git work tree with a commit: commit its files first",
		    repo);
	changes = git_paths(&git,
	    WORDS("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"), NULL);
	if (!changes)
		return broken(status, "git status failed in %.200s: run it there to see why", repo);
	each_member (entry, present, changes)
		if (!is_ours(entry, top, own_folder))
			return bad_input(status,
			    "repo: the tree is dirty (%.200s): commit or stash its changes first",
			    entry + strlen("?? "));
	return xstrdup(head);
}

bool
clean_tree_exclude_loki(const char *repo, struct status *status)
{
	static struct pattern listed = { "(?m)^\\.loki/\\r?$" };
	auto_free char *found = git_line(
	    &(struct git){ repo }, WORDS("rev-parse", "--git-path", "info/exclude"), status);
	auto_free char *path = NULL, *target = NULL;
	auto_buf struct buf text = { 0 };
	struct status reading = { 0 };

	if (!found)
		return broken(status, "git does not say where info/exclude is in %.200s", repo);
	path = *found == '/' ? xstrdup(found) : xformat("%s/%s", repo, found);
	if (!file_read(path, REQUEST_LIMIT, &text, &reading) && errno != ENOENT)
		return broken(status, "%s", reading.message);
	if (pattern_find(&listed, buf_string(&text), text.length, NULL))
		return true;
	if (text.length && text.data[text.length - 1] != '\n')
		buf_putc(&text, '\n');
	buf_puts(&text, ".loki/\n");
	/* The file may be a symbolic link to a list that the user shares between repositories. */
	target = realpath(path, NULL);
	return file_replace(target ? target : path, text.data, text.length, status);
}
