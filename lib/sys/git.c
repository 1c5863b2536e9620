#include "sys/git.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/file.h"

/*
 * From git 2.55, hooks that are defined in the configuration can be disabled by event.  tc-run also
 * disables each of those hooks by its name.
 */
static const char *const always[] = { "core.hooksPath=/dev/null", "core.fsmonitor=false",
	"hook.post-index-change.enabled=false", "hook.reference-transaction.enabled=false",
	"hook.post-checkout.enabled=false", "hook.pre-auto-gc.enabled=false" };

/* The checkout's settings for its own file system and index must not apply to a workspace. */
static const char *const in_workspaces[] = { "core.sparseCheckout=false", "core.splitIndex=false",
	"core.untrackedCache=false", "core.ignoreStat=false", "core.safecrlf=false",
	"core.fileMode=true", "core.symlinks=true", "core.ignoreCase=false", "core.fsync=committed",
	"submodule.recurse=false", "lfs.skipdownloaderrors=true" };

static json_t *
command_line(const struct git *git, struct git_command command)
{
	json_t *words =
	    json_pack("[sss o]", "git", "--no-optional-locks", "-C", string_new(git->folder));
	auto_free char *excludes =
	    xformat("core.excludesFile=%s", git->excludes ? git->excludes : "");

	for (size_t i = 0; i < COUNT(always); i++)
		push_strings(words, WORDS("-c", always[i]));
	for (size_t i = 0; git->git_dir && i < COUNT(in_workspaces); i++)
		push_strings(words, WORDS("-c", in_workspaces[i]));
	if (git->excludes)
		push_strings(words, WORDS("-c", excludes));
	if (git->git_dir)
		push_strings(words, WORDS("--git-dir", git->git_dir, "--work-tree=."));
	push_strings(words, command.words);
	json_array_extend(words, (json_t *)command.more_words);
	return words;
}

static char **
environment_with(char *index_variable)
{
	size_t count = 0, kept = 0;
	char **variables;

	while (environ[count])
		count++;
	variables = xcalloc(count + 2, sizeof(*variables));
	for (size_t i = 0; i < count; i++)
		if (!index_variable || !starts_with(environ[i], "GIT_INDEX_FILE="))
			variables[kept++] = environ[i];
	variables[kept] = index_variable;
	return variables;
}

static pid_t
start(const struct git *git, struct git_command command, const int stdio[3])
{
	json_auto_t *words = command_line(git, command);
	auto_free char **argv = array_as_argv(words);
	auto_free char *index = git->index ? xformat("GIT_INDEX_FILE=%s", git->index) : NULL;
	auto_free char **variables = environment_with(index);
	posix_spawn_file_actions_t actions;
	pid_t pid = -1;

	posix_spawn_file_actions_init(&actions);
	for (int fd = 0; fd < 3; fd++)
		posix_spawn_file_actions_adddup2(&actions, stdio[fd], fd);
	errno = posix_spawnp(&pid, "git", &actions, NULL, argv, variables);
	posix_spawn_file_actions_destroy(&actions);
	return errno ? -1 : pid;
}

static int
fail(struct git_command command, int errors, struct status *status)
{
	const char *const *name = command.words;
	auto_free char *said = file_first_line(errors);

	while (equal(*name, "-c"))
		name += 2;
	broken(status, "git %s failed: %s", *name, said);
	return -1;
}

int
git_call(const struct git *git, struct git_command command, struct status *status)
{
	auto_close int input = file_in_memory(command.input), errors = file_in_memory(NULL);
	auto_buf struct buf unwanted = { 0 };
	struct buf *output = command.output ? command.output : &unwanted;
	bool is_cut = false;
	int ends[2], how;
	ssize_t got = 0;
	pid_t pid;

	if (input < 0 || errors < 0 || pipe2(ends, O_CLOEXEC) != 0)
		return broken_errno(status, "cannot start git"), -1;
	if ((pid = start(git, command, (int[]){ input, ends[1], errors })) < 0)
		broken_errno(status, "cannot start git");
	close(ends[1]);
	while (pid > 0 && !is_cut && (got = file_read_more(ends[0], output)) > 0)
		is_cut = command.limit && output->length > command.limit;
	if (is_cut)
		kill(pid, SIGKILL);
	close(ends[0]);
	if (pid < 0)
		return -1;
	if (waitpid(pid, &how, 0) == pid && got >= 0) {
		if (is_cut)
			return 0;
		if (WIFEXITED(how) && WEXITSTATUS(how) <= command.worst)
			return WEXITSTATUS(how);
	}
	return fail(command, errors, status);
}

bool
git_do(const struct git *git, const char *const *words, struct status *status)
{
	return git_call(git, (struct git_command){ words }, status) == 0;
}

char *
git_line(const struct git *git, const char *const *words, struct status *status)
{
	auto_buf struct buf output = { 0 };

	if (git_call(git, (struct git_command){ words, .output = &output }, status) != 0)
		return NULL;
	return xstrndup(buf_string(&output), strcspn(buf_string(&output), "\n"));
}

json_t *
git_list(const struct git *git, struct git_command command, struct status *status)
{
	auto_buf struct buf output = { 0 };

	command.output = &output;
	return git_call(git, command, status) < 0 ? NULL : split_nul_list(&output);
}

json_t *
git_paths(const struct git *git, const char *const *words, const json_t *given)
{
	auto_buf struct buf input = { 0 };
	json_auto_t *listed = NULL;
	struct status ignored;
	json_t *paths;

	/* The prefix ./ keeps git from reading a leading colon as pathspec magic. */
	each_member (path, value, given) {
		buf_puts(&input, "./");
		buf_add(&input, path, strlen(path) + 1);
	}
	listed =
	    git_list(git, (struct git_command){ words, .input = &input, .worst = 1 }, &ignored);
	paths = listed ? json_object() : NULL;
	each_item (item, listed) {
		const char *path = json_string_value(item);

		put_flag(paths, starts_with(path, "./") ? path + 2 : path, true);
	}
	return paths;
}

json_t *
git_visible(const struct git *git, const json_t *paths)
{
	json_auto_t *ignored = NULL, *tracked = NULL;
	json_t *visible = json_object();

	/* Without --no-index, check-ignore would die at the first path inside a submodule. */
	if (json_object_size(paths))
		ignored =
		    git_paths(git, WORDS("check-ignore", "--no-index", "-z", "--stdin"), paths);
	if (json_object_size(ignored))
		tracked = git_paths(git, WORDS("ls-files", "-z", "--cached"), NULL);
	each_member (path, value, paths)
		if ((!get(ignored, path) || get(tracked, path)) && !path_within(path, ".git") &&
		    !strstr(path, "/.git/"))
			put_flag(visible, path, true);
	return visible;
}
