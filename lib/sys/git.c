#include "sys/git.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdint.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/file.h"

enum {
	MOST_WORDS = 32
};

int
git_run(const char *cwd, const char *arguments, const struct buf *input, struct buf *output)
{
	auto_free char *words =
	    xformat("--no-optional-locks -c core.fsmonitor=false -c core.hooksPath=/dev/null %s",
		arguments);
	const char *argv[MOST_WORDS] = { "git", "-C", cwd };
	auto_close int in = file_in_memory(input), out = file_in_memory(NULL);
	auto_free char *printed = xformat("/proc/self/fd/%d", out);
	posix_spawn_file_actions_t actions;
	struct status ignored;
	char *rest = words;
	int how, failed;
	pid_t pid;

	for (size_t count = 3; rest && count + 1 < MOST_WORDS; count++)
		argv[count] = strsep(&rest, " ");
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, in, STDIN_FILENO);
	posix_spawn_file_actions_adddup2(&actions, out, STDOUT_FILENO);
	posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
	failed = in < 0 || out < 0 ||
	    posix_spawnp(&pid, "git", &actions, NULL, (char *const *)argv, environ) != 0;
	posix_spawn_file_actions_destroy(&actions);
	if (failed || waitpid(pid, &how, 0) != pid || !WIFEXITED(how) ||
	    !file_read(printed, SIZE_MAX, output, &ignored))
		return -1;
	return WEXITSTATUS(how);
}

json_t *
git_paths(const char *cwd, const char *arguments, const json_t *given)
{
	auto_buf struct buf input = { 0 }, output = { 0 };
	json_t *paths;
	int code;

	/* After ./ a leading colon is no pathspec magic. */
	each_member (path, value, given) {
		buf_puts(&input, "./");
		buf_add(&input, path, strlen(path) + 1);
	}
	if ((code = git_run(cwd, arguments, &input, &output)) < 0 || code > 1)
		return NULL;
	paths = json_object();
	for (const char *path = output.data; path < output.data + output.length;
	     path += strlen(path) + 1)
		put_flag(paths, starts_with(path, "./") ? path + 2 : path, true);
	return paths;
}

json_t *
git_visible(const char *cwd, const json_t *paths)
{
	json_auto_t *ignored = NULL, *tracked = NULL;
	json_t *visible = json_object();

	/* With the index, check-ignore would die at the first path in a submodule. */
	if (json_object_size(paths))
		ignored = git_paths(cwd, "check-ignore --no-index -z --stdin", paths);
	if (json_object_size(ignored))
		tracked = git_paths(cwd, "ls-files -z --cached", NULL);
	each_member (path, value, paths)
		if ((!get(ignored, path) || get(tracked, path)) && !path_within(path, ".git") &&
		    !strstr(path, "/.git/"))
			put_flag(visible, path, true);
	return visible;
}
