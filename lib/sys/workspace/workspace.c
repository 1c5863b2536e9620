#include "sys/workspace/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/file.h"
#include "sys/folder.h"

enum {
	SHA1_DIGITS = 40
};

void
workspace_init(struct workspace *workspace, const char *home, const char *path, const char *git_dir)
{
	*workspace = (struct workspace){ xstrdup(home),
		path ? xstrdup(path) : xformat("%s/workspace", home), xstrdup(git_dir),
		xformat("%s/index", home), xformat("%s/exclude", home), .lock = -1 };
	workspace->git = (struct git){ workspace->path, workspace->git_dir, workspace->index,
		workspace->excludes };
}

void
workspace_release(struct workspace *workspace)
{
	free(workspace->home);
	free(workspace->path);
	free(workspace->git_dir);
	free(workspace->index);
	free(workspace->excludes);
	close_indirect(&workspace->lock);
	*workspace = (struct workspace){ .lock = -1 };
}

char *
workspace_file(const struct workspace *workspace, const char *name)
{
	return xformat("%s/%s", workspace->home, name);
}

char *
workspace_path(const struct workspace *workspace, const char *inside)
{
	return xformat("%s/%s", workspace->path, inside);
}

bool
workspace_has(const struct workspace *workspace, const char *name)
{
	auto_free char *file = workspace_file(workspace, name);

	return access(file, F_OK) == 0;
}

bool
workspace_remove(const struct workspace *workspace, const char *names, struct status *status)
{
	while (*names) {
		auto_free char *name = next_word(&names), *file = workspace_file(workspace, name);

		if (!remove_tree(file))
			return broken_errno(status, "cannot remove %s", file);
	}
	return true;
}

bool
workspace_empty(const struct workspace *workspace, struct status *status)
{
	if (!remove_tree(workspace->path))
		return broken_errno(status, "cannot remove %s", workspace->path);
	return workspace_remove(workspace, "index index.lock modules", status) &&
	    make_folders(workspace->path, status);
}

bool
workspace_check_out(const struct workspace *workspace, const char *tree, struct status *status)
{
	return git_do(&workspace->git, WORDS("read-tree", "--reset", "-u", tree), status);
}

/*
 * Adds the branches and tags that a clone would have, as packed-refs.  They are cached in the home.
 */
static bool
list_refs(const struct workspace *workspace, struct buf *packed, struct status *status)
{
	auto_free char *kept = workspace_file(workspace, "refs");
	auto_buf struct buf listed = { 0 };
	struct status ignored;
	char *rest;

	if (file_read(kept, SIZE_MAX, packed, &ignored))
		return true;
	if (git_call(&workspace->git,
		(struct git_command){ WORDS("for-each-ref", "--format=%(objectname) %(refname)",
					  "refs/heads", "refs/tags"),
		    .output = &listed },
		status) < 0)
		return false;
	buf_add(packed, buf_string(&listed), listed.length);
	rest = listed.data;
	for (char *line, *name; (line = strsep(&rest, "\n"));)
		if ((name = strstr(line, " refs/heads/")))
			buf_printf(packed, "%.*s refs/remotes/origin/%s\n", (int)(name - line),
			    line, name + strlen(" refs/heads/"));
	return file_replace(kept, packed->data, packed->length, status);
}

static char *
settings_for(const struct workspace *workspace, const char *commit)
{
	bool is_sha1 = strlen(commit) == SHA1_DIGITS;
	struct buf text = { 0 };

	buf_printf(&text, "[core]\n\trepositoryformatversion = %d\n\tbare = false\n%s", !is_sha1,
	    is_sha1 ? "" : "[extensions]\n\tobjectformat = sha256\n");
	buf_puts(&text,
	    "[remote \"origin\"]\n\tfetch = +refs/heads/*:refs/remotes/origin/*\n\turl = \"");
	for (const char *at = workspace->git_dir; *at; at++)
		buf_printf(
		    &text, "%s%c", strchr("\"\\\n", *at) ? "\\" : "", *at == '\n' ? 'n' : *at);
	buf_puts(&text, "\"\n");
	return buf_take(&text);
}

static bool
put_in_git(
    const struct workspace *workspace, const char *name, const char *text, struct status *status)
{
	auto_free char *path = xformat("%s/.git/%s", workspace->path, name);

	return text ? file_write_text(path, text, status) : make_folders(path, status);
}

/*
 * The copy keeps its times, as git trusts an index entry only if it is older than the index file.
 */
static bool
copy_into_git(const struct workspace *workspace, const char *from, struct status *status)
{
	auto_free char *to = xformat("%s/.git/%s", workspace->path, basename(from));
	struct stat info;

	if (stat(from, &info) != 0 && errno == ENOENT)
		return true;
	return (file_copy(from, to, S_IFREG | 0600) &&
		   utimensat(AT_FDCWD, to, (struct timespec[]){ info.st_atim, info.st_mtim }, 0) ==
		       0) ||
	    broken_errno(status, "cannot write %s", to);
}

/* The files are written directly, because `git clone` refuses a repository of another user's. */
bool
workspace_give_git(const struct workspace *workspace, const char *commit, struct status *status)
{
	auto_free char *own = workspace_path(workspace, ".git"), *head = xformat("%s\n", commit);
	auto_free char *objects = xformat("%s/objects\n", workspace->git_dir);
	auto_free char *shallow = xformat("%s/shallow", workspace->git_dir);
	auto_free char *settings = settings_for(workspace, commit);
	auto_buf struct buf refs = { 0 };

	if (!remove_tree(own))
		return broken_errno(status, "cannot remove %s", own);
	return list_refs(workspace, &refs, status) &&
	    put_in_git(workspace, "objects/info", NULL, status) &&
	    put_in_git(workspace, "refs", NULL, status) &&
	    put_in_git(workspace, "objects/info/alternates", objects, status) &&
	    put_in_git(workspace, "packed-refs", buf_string(&refs), status) &&
	    put_in_git(workspace, "config", settings, status) &&
	    put_in_git(workspace, "HEAD", head, status) &&
	    copy_into_git(workspace, shallow, status) &&
	    copy_into_git(workspace, workspace->index, status);
}

/* Returns the first bytes of a file in .git, "" if it cannot be read, or NULL if it is missing. */
static char *
start_of(const struct workspace *workspace, const char *name)
{
	auto_free char *path = xformat("%s/.git/%s", workspace->path, name);
	auto_close int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	char *start = xcalloc(SHA1_DIGITS + 1, 1);

	if (fd < 0 && errno == ENOENT)
		return free(start), NULL;
	if (read(fd, start, SHA1_DIGITS) < 0)
		*start = '\0';
	return start;
}

/* This does not run git, which would obey any configuration that an agent left in .git. */
bool
workspace_git_is_whole(const struct workspace *workspace)
{
	auto_free char *index = start_of(workspace, "index"), *head = start_of(workspace, "HEAD");
	auto_free char *objects = workspace_path(workspace, ".git/objects/.");
	auto_free char *refs = workspace_path(workspace, ".git/refs/.");

	return (!index || starts_with(index, "DIRC")) && head &&
	    (starts_with(head, "ref: refs/") || strspn(head, "0123456789abcdef") == SHA1_DIGITS) &&
	    access(objects, F_OK) == 0 && access(refs, F_OK) == 0;
}

bool
workspace_exclude(const struct workspace *workspace, const char *global_ignore, const json_t *paths,
    struct status *status)
{
	auto_buf struct buf lines = { 0 };
	struct status ignored;

	if (global_ignore && file_read(global_ignore, REQUEST_LIMIT, &lines, &ignored))
		buf_putc(&lines, '\n');
	each_item (path, paths) {
		buf_putc(&lines, '/');
		for (const char *at = json_string_value(path); *at; at++)
			buf_printf(&lines, "%s%c", strchr("\\*?[ ", *at) ? "\\" : "",
			    *at == '\n' ? '?' : *at);
		buf_putc(&lines, '\n');
	}
	return file_write(workspace->excludes, &lines, status);
}
