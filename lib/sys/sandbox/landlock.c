#include "sys/sandbox/landlock.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "sys/file.h"
#include "sys/folder.h"

/* These are newer than the kernel headers of some systems that have them. */
enum {
	ABI_WITH_TRUNCATE = 3,
	ABI_WITH_SCOPES = 6,
	ACCESS_REFER = 1 << 13,
	ACCESS_TRUNCATE = 1 << 14,
	SCOPE_SIGNAL = 1 << 1,
};

struct ruleset {
	uint64_t files, network, scopes;
};

#define FILE_WRITES (LANDLOCK_ACCESS_FS_WRITE_FILE | ACCESS_TRUNCATE)
#define FOLDER_WRITES \
	(FILE_WRITES | ACCESS_REFER | LANDLOCK_ACCESS_FS_REMOVE_DIR | \
	    LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_CHAR | \
	    LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG | \
	    LANDLOCK_ACCESS_FS_MAKE_SOCK | LANDLOCK_ACCESS_FS_MAKE_FIFO | \
	    LANDLOCK_ACCESS_FS_MAKE_BLOCK | LANDLOCK_ACCESS_FS_MAKE_SYM)

static const char *const devices[] = { "/dev/null", "/dev/zero", "/dev/full", "/dev/random",
	"/dev/urandom", "/dev/tty", "/dev/ptmx", "/dev/pts", "/dev/shm" };

static long
abi(void)
{
	return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

/* Before Linux 6.2 it cannot stop a file from being emptied. */
bool
landlock_works(void)
{
	return abi() >= ABI_WITH_TRUNCATE;
}

static bool
holds_a_refusal(const json_t *rules, const char *folder)
{
	each_member (path, writable, rules)
		if (json_is_false(writable) && path_within(path, folder))
			return true;
	return false;
}

/* Landlock can only allow.  So a folder with a protected path in it is allowed entry by entry. */
static void
allow(int ruleset, const json_t *rules, const char *path)
{
	auto_close int fd = open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
	json_auto_t *names = NULL;
	struct stat info;

	if (fd < 0 || fstat(fd, &info) != 0 || json_is_false(get(rules, path)))
		return;
	if (!holds_a_refusal(rules, path)) {
		struct landlock_path_beneath_attr rule = {
			S_ISDIR(info.st_mode) ? FOLDER_WRITES : FILE_WRITES, fd
		};

		syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
		return;
	}
	names = folder_names(path);
	each_item (name, names) {
		auto_free char *inner =
		    xformat("%s/%s", path[1] ? path : "", json_string_value(name));

		allow(ruleset, rules, inner);
	}
}

bool
landlock_enter(const json_t *rules)
{
	struct ruleset handled = { FOLDER_WRITES, 0, abi() >= ABI_WITH_SCOPES ? SCOPE_SIGNAL : 0 };
	auto_close int ruleset =
	    (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof(handled), 0);
	struct __user_cap_header_struct self = { _LINUX_CAPABILITY_VERSION_3 };
	struct __user_cap_data_struct no_capabilities[_LINUX_CAPABILITY_U32S_3] = { 0 };

	if (ruleset < 0)
		return false;
	for (size_t i = 0; i < COUNT(devices); i++)
		allow(ruleset, rules, devices[i]);
	each_member (path, writable, rules)
		allow(ruleset, rules, path);
	return syscall(SYS_landlock_restrict_self, ruleset, 0) == 0 &&
	    syscall(SYS_capset, &self, no_capabilities) == 0;
}
