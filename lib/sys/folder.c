#include "sys/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/file.h"

#define auto_walk __attribute__((cleanup(walk_close)))

/* Unlike nftw(3), fts(3) returns a folder before opening it, so its mode can be changed first. */
static FTS *
walk_open(const char *path)
{
	return fts_open((char *[]){ (char *)path, NULL }, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
}

static void
walk_close(FTS **walk)
{
	if (*walk)
		fts_close(*walk);
}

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
	auto_walk FTS *walk = NULL;

	if (unlink(path) == 0 || errno == ENOENT)
		return true;
	if (errno != EISDIR || !(walk = walk_open(path)))
		return false;
	for (FTSENT *entry; (entry = fts_read(walk));)
		if (entry->fts_info == FTS_D)
			chmod(entry->fts_path, 0700);
		else if (entry->fts_level > FTS_ROOTLEVEL)
			remove(entry->fts_path);
	return rmdir(path) == 0;
}

static bool
copy_entry(const FTSENT *entry, const char *to)
{
	const struct stat *info = entry->fts_statp;

	switch (entry->fts_info) {
	case FTS_DEFAULT: /* Pipes, sockets and devices are left out. */
		return true;
	case FTS_D:
		return mkdir(to, (info->st_mode & ALLPERMS) | S_IRWXU) == 0;
	case FTS_DP:
		break;
	case FTS_F:
	case FTS_SL:
		if (!file_copy(entry->fts_path, to, info->st_mode))
			return false;
		break;
	default:
		errno = entry->fts_errno;
		return false;
	}
	return utimensat(AT_FDCWD, to, (struct timespec[]){ info->st_atim, info->st_mtim },
		   AT_SYMLINK_NOFOLLOW) == 0;
}

static bool
copy_entries(const char *from, const char *to)
{
	auto_walk FTS *walk = walk_open(from);

	for (FTSENT *entry; walk && (entry = fts_read(walk));) {
		auto_free char *inner = xformat("%s/%s", to, entry->fts_path + strlen(from));

		if (!copy_entry(entry, entry->fts_level == FTS_ROOTLEVEL ? to : inner))
			return false;
	}
	/* At the end of a complete walk, fts_read() sets errno to 0. */
	return walk && !errno;
}

bool
copy_tree(const char *from, const char *to, struct status *status)
{
	auto_free char *real = NULL, *parent = path_parent(to);

	return make_folders(parent, status) &&
	    (((real = realpath(from, NULL)) && copy_entries(real, to)) ||
		broken_errno(status, "cannot copy %s", from));
}

bool
move_tree(const char *from, const char *to, struct status *status)
{
	auto_free char *parent = path_parent(to);

	return make_folders(parent, status) &&
	    (rename(from, to) == 0 ||
		(errno == EXDEV && copy_entries(from, to) && remove_tree(from)) ||
		broken_errno(status, "cannot move %s", from));
}

void
make_tree_readable(const char *path)
{
	auto_walk FTS *walk = walk_open(path);

	for (FTSENT *entry; walk && (entry = fts_read(walk));)
		if (entry->fts_info == FTS_D || entry->fts_info == FTS_F)
			chmod(entry->fts_path,
			    (entry->fts_statp->st_mode & ALLPERMS) |
				(entry->fts_info == FTS_D ? S_IRWXU : S_IRUSR | S_IWUSR));
}

char *
make_scratch(struct status *status)
{
	const char *given = getenv("TMPDIR"), *parent = given && *given ? given : "/tmp";
	auto_free char *path = xformat("%s/tc.XXXXXX", parent);
	char *real = mkdtemp(path) ? realpath(path, NULL) : NULL;

	return real ? real : broken_errno(status, "cannot make a folder in %s", parent);
}
