#include "sys/sandbox/bubblewrap.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/pattern.h"
#include "base/text.h"
#include "sys/file.h"

/*
 * Capabilities are dropped because root could use them to remount.  The pid namespace is private
 * because a command could otherwise write through /proc/PID/root of a process outside.
 */
#define ALWAYS \
	"bwrap", "--die-with-parent", "--cap-drop", "ALL", "--unshare-pid", "--ro-bind", "/", "/", \
	    "--dev", "/dev", "--proc", "/proc"

bool
bubblewrap_works(void)
{
	int how = 1;
	pid_t pid = fork();

	if (pid == 0) {
		dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
		prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
		execlp("bwrap", ALWAYS, "/bin/true", (char *)NULL);
		_exit(127);
	}
	return pid > 0 && waitpid(pid, &how, 0) == pid && how == 0;
}

/*
 * Some programs write to /tmp whatever TMPDIR says.  A private folder is mounted there, unless that
 * would hide something that the command needs.
 */
static bool
can_cover_tmp(const struct boundary *boundary, const json_t *argv)
{
	/* This finds /tmp/a and -I/tmp/a in any text, but not /var/tmp/a or ~/tmp/a. */
	static struct pattern in_tmp = { "(?<![\\w~.-])(?:-\\w)?/tmp/" };
	const char *programs = getenv("PATH");

	each_member (path, rule, boundary->rules)
		if (path_within(path, "/tmp") && !equal(path, boundary->scratch))
			return false;
	each_item (word, argv)
		if (pattern_matches(&in_tmp, json_string_value(word)))
			return false;
	return !programs || !pattern_matches(&in_tmp, programs);
}

static int
by_spelling(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

json_t *
bubblewrap_command(const struct boundary *boundary, const char *cwd, const json_t *argv)
{
	auto_free const char **paths = xcalloc(json_object_size(boundary->rules), sizeof(*paths));
	json_t *command = json_array();
	size_t count = 0;

	push_strings(command, WORDS(ALWAYS, "--chdir", cwd));
	if (can_cover_tmp(boundary, argv))
		push_strings(command, WORDS("--bind", boundary->tmp, "/tmp"));
	each_member (path, rule, boundary->rules)
		paths[count++] = path;
	/*
	 * Sorting puts each folder before the paths inside it, which is the order to mount them in.
	 */
	qsort(paths, count, sizeof(*paths), by_spelling);
	for (size_t i = 0; i < count; i++)
		if (get(boundary->hidden, paths[i]))
			push_strings(command, WORDS("--tmpfs", paths[i]));
		else
			push_strings(command,
			    WORDS(get_flag(boundary->rules, paths[i]) ? "--bind" : "--ro-bind",
				paths[i], paths[i]));
	each_member (path, rule, boundary->hidden)
		push_strings(command, WORDS("--remount-ro", path));
	push_string(command, "--");
	/* bwrap exits 1 if the program cannot start, so a shell is used to get 126 or 127. */
	if (!equal(json_string_value(json_array_get(argv, 0)), "/bin/sh"))
		push_strings(command, WORDS("/bin/sh", "-c", "exec \"$@\"", "sh"));
	json_array_extend(command, (json_t *)argv);
	return command;
}
