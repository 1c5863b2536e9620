#include "verb/job/personal.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/file.h"

#define NAMES "CLAUDE.local.md CLAUDE.md AGENTS.override.md AGENTS.md GEMINI.md"
#define LONGEST_FILE ((size_t)1 << 20)

static bool
read_plain_file(const char *path, struct buf *bytes)
{
	struct status ignored;
	struct stat info;

	return stat(path, &info) == 0 && S_ISREG(info.st_mode) &&
	    file_read(path, LONGEST_FILE, bytes, &ignored);
}

/*
 * A second copy of each file goes in the workspace's home.  It records what was lent, so the files
 * can be taken back even after a call that was interrupted.
 */
bool
personal_files_lend(const struct job *job, const struct workspace *workspace, struct status *status)
{
	for (const char *names = NAMES; *names;) {
		auto_free char *name = next_word(&names), *to = workspace_path(workspace, name);
		auto_free char *from = xformat("%s/%s", get_string(job->site, "repo"), name);
		auto_free char *kept = workspace_file(workspace, name);
		auto_buf struct buf bytes = { 0 };
		struct status not_ignored;
		struct stat info;

		if (lstat(to, &info) != 0 && read_plain_file(from, &bytes) &&
		    git_do(&workspace->git, WORDS("check-ignore", "-q", name), &not_ignored) &&
		    !(file_write(kept, &bytes, status) && file_write(to, &bytes, status)))
			return false;
	}
	return true;
}

bool
personal_files_take_back(const struct workspace *workspace, struct status *status)
{
	for (const char *names = NAMES; *names;) {
		auto_free char *name = next_word(&names), *path = workspace_path(workspace, name);
		auto_free char *kept = workspace_file(workspace, name);
		auto_buf struct buf lent = { 0 }, now = { 0 };

		if (read_plain_file(kept, &lent) && read_plain_file(path, &now) &&
		    lent.length == now.length &&
		    !memcmp(buf_string(&lent), buf_string(&now), now.length))
			unlink(path);
	}
	return workspace_remove(workspace, NAMES, status);
}
