#include "sys/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/file.h"

json_t *
folder_names(const char *path)
{
	DIR *folder = opendir(path);
	json_t *names;

	if (!folder)
		return NULL;
	names = json_array();
	for (struct dirent *entry; (entry = readdir(folder));)
		if (!equal(entry->d_name, ".") && !equal(entry->d_name, ".."))
			push_string(names, entry->d_name);
	closedir(folder);
	return names;
}

char *
real_folder(const char *path, struct status *status)
{
	auto_free char *inside = xformat("%s/.", path);
	char *real = *path ? realpath(inside, NULL) : NULL;

	return real ? real : bad_input(status, "\"%.500s\" is not a folder", path);
}

bool
remove_tree(const char *path)
{
	json_auto_t *names = NULL;

	if (unlink(path) == 0 || errno == ENOENT)
		return true;
	if (errno != EISDIR)
		return false;
	chmod(path, 0700);
	names = folder_names(path);
	each_item (name, names) {
		auto_free char *inner = xformat("%s/%s", path, json_string_value(name));

		remove_tree(inner);
	}
	return rmdir(path) == 0;
}

/* Pipes, sockets and devices are left out. */
static bool
copy_entry(const char *from, const char *to, const struct stat *info)
{
	json_auto_t *names = S_ISDIR(info->st_mode) ? folder_names(from) : NULL;

	if (!S_ISDIR(info->st_mode) && !S_ISREG(info->st_mode) && !S_ISLNK(info->st_mode))
		return true;
	if (S_ISDIR(info->st_mode) ? !names || mkdir(to, (info->st_mode & ALLPERMS) | S_IRWXU) != 0
				   : !file_copy(from, to, info->st_mode))
		return false;
	each_item (name, names) {
		auto_free char *source = xformat("%s/%s", from, json_string_value(name));
		auto_free char *target = xformat("%s/%s", to, json_string_value(name));
		struct stat inner;

		if (lstat(source, &inner) != 0 || !copy_entry(source, target, &inner))
			return false;
	}
	return utimensat(AT_FDCWD, to, (struct timespec[]){ info->st_atim, info->st_mtim },
		   AT_SYMLINK_NOFOLLOW) == 0;
}

bool
copy_tree(const char *from, const char *to, struct status *status)
{
	auto_free char *real = realpath(from, NULL), *parent = path_parent(to);
	struct stat info;

	return make_folders(parent, status) &&
	    ((real && lstat(real, &info) == 0 && copy_entry(real, to, &info)) ||
		broken_errno(status, "cannot copy %s", from));
}

bool
move_tree(const char *from, const char *to, struct status *status)
{
	auto_free char *parent = path_parent(to);
	struct stat info;

	return make_folders(parent, status) &&
	    (rename(from, to) == 0 ||
		(errno == EXDEV && lstat(from, &info) == 0 && copy_entry(from, to, &info) &&
		    remove_tree(from)) ||
		broken_errno(status, "cannot move %s", from));
}

void
make_tree_readable(const char *path)
{
	json_auto_t *names = NULL;
	struct stat info;

	if (lstat(path, &info) != 0 || S_ISLNK(info.st_mode))
		return;
	chmod(path,
	    (info.st_mode & ALLPERMS) | (S_ISDIR(info.st_mode) ? S_IRWXU : S_IRUSR | S_IWUSR));
	names = S_ISDIR(info.st_mode) ? folder_names(path) : NULL;
	each_item (name, names) {
		auto_free char *inner = xformat("%s/%s", path, json_string_value(name));

		make_tree_readable(inner);
	}
}

char *
make_scratch(struct status *status)
{
	const char *given = getenv("TMPDIR"), *parent = given && *given ? given : "/tmp";
	auto_free char *path = xformat("%s/tc.XXXXXX", parent);
	char *real = mkdtemp(path) ? realpath(path, NULL) : NULL;

	return real ? real : broken_errno(status, "cannot make a folder in %s", parent);
}
