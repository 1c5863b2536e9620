#include "sys/sandbox/landlock.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "sys/file.h"
#include "sys/folder.h"

/* These are defined here because a system's headers can be older than its kernel. */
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

#define FILE_READS (LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE)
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

/* Before Linux 6.2, Landlock cannot prevent a file from being truncated. */
bool
landlock_works(void)
{
	return abi() >= ABI_WITH_TRUNCATE;
}

/* A kind of access, and the set of paths where it is refused. */
struct grant {
	int ruleset;
	uint64_t on_files, on_folders;
	const json_t *refused;
};

/* Returns the entries of a folder that lead to a refused path, without listing the folder. */
static json_t *
entries_with_refusals(const json_t *refused, const char *folder)
{
	json_t *names = json_array();

	each_member (path, value, refused) {
		const char *inside = path_within(path, folder);

		if (inside)
			json_array_append_new(
			    names, json_stringn_nocheck(inside, strcspn(inside, "/")));
	}
	return names;
}

/*
 * Landlock has no deny rules, so a folder that contains a refused path is allowed entry by entry.
 */
static void
allow(struct grant grant, const char *path)
{
	auto_close int fd = open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
	json_auto_t *names = entries_with_refusals(grant.refused, path), *listed = NULL;
	struct stat info;

	if (fd < 0 || fstat(fd, &info) != 0 || get(grant.refused, path))
		return;
	if (!json_array_size(names)) {
		struct landlock_path_beneath_attr rule = {
			S_ISDIR(info.st_mode) ? grant.on_folders : grant.on_files, fd
		};

		syscall(SYS_landlock_add_rule, grant.ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
		return;
	}
	listed = folder_names(path);
	each_item (name, listed ? listed : names) {
		auto_free char *inner =
		    xformat("%s/%s", path[1] ? path : "", json_string_value(name));

		allow(grant, inner);
	}
}

static void
allow_writes(int ruleset, const json_t *rules)
{
	json_auto_t *refused = json_object();
	struct grant grant = { ruleset, FILE_WRITES, FOLDER_WRITES, refused };

	each_member (path, writable, rules)
		if (json_is_false(writable))
			put_flag(refused, path, true);
	for (size_t i = 0; i < COUNT(devices); i++)
		allow(grant, devices[i]);
	each_member (path, writable, rules)
		allow(grant, path);
}

/* A hidden folder can still be listed.  Preventing that would make its ancestors unlistable too. */
static void
allow_reads(int ruleset, const struct boundary *boundary)
{
	struct grant grant = { ruleset, FILE_READS, FILE_READS, boundary->hidden };

	allow(grant, "/");
	each_member (path, writable, boundary->rules)
		allow(grant, path);
}

bool
landlock_enter(const struct boundary *boundary)
{
	bool hides = json_object_size(boundary->hidden);
	struct ruleset handled = { FOLDER_WRITES | (hides ? FILE_READS : 0), 0,
		abi() >= ABI_WITH_SCOPES ? SCOPE_SIGNAL : 0 };
	auto_close int ruleset =
	    (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof(handled), 0);
	struct __user_cap_header_struct self = { _LINUX_CAPABILITY_VERSION_3 };
	struct __user_cap_data_struct no_capabilities[_LINUX_CAPABILITY_U32S_3] = { 0 };

	if (ruleset < 0)
		return false;
	allow_writes(ruleset, boundary->rules);
	if (hides)
		allow_reads(ruleset, boundary);
	return syscall(SYS_landlock_restrict_self, ruleset, 0) == 0 &&
	    syscall(SYS_capset, &self, no_capabilities) == 0;
}
