#include "sys/stamps.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "sys/file.h"

struct stamp {
	char text[96];
};

/*
 * A folder is stamped by its mode alone, since its entries have stamps of their own.  A file with
 * several hard links is stamped by its mtime: package managers link files from a shared store, and
 * each new link changes the ctime.
 */
static struct stamp
stamp_of(const struct stat *info)
{
	struct timespec time = info->st_nlink > 1 ? info->st_mtim : info->st_ctim;
	struct stamp stamp;

	if (S_ISDIR(info->st_mode))
		snprintf(stamp.text, sizeof(stamp.text), "%o", info->st_mode);
	else
		snprintf(stamp.text, sizeof(stamp.text), "%o %llx %llx %llx", info->st_mode,
		    (unsigned long long)info->st_ino, (unsigned long long)info->st_size,
		    (unsigned long long)time.tv_sec * 1000000000 +
			(unsigned long long)time.tv_nsec);
	return stamp;
}

json_t *
stamp_new(const struct stat *info)
{
	return string_new(stamp_of(info).text);
}

mode_t
stamp_mode(const char *stamp)
{
	return stamp ? (mode_t)strtoul(stamp, NULL, 8) : 0;
}

/*
 * Closes the descriptor.  Unlike a walk by path names, openat() cannot be diverted by a link that
 * replaces a folder during the walk.
 */
static void
walk(int fd, struct buf *path, stamp_visitor *visit, void *context)
{
	DIR *folder = fd < 0 ? NULL : fdopendir(fd);
	size_t length = path->length;
	struct stat info;

	if (!folder) {
		close_indirect(&fd);
		return;
	}
	for (struct dirent *entry; (entry = readdir(folder)); buf_resize(path, length)) {
		if (equal(entry->d_name, ".") || equal(entry->d_name, "..") ||
		    fstatat(fd, entry->d_name, &info, AT_SYMLINK_NOFOLLOW) != 0)
			continue;
		buf_puts(path, length ? "/" : "");
		buf_puts(path, entry->d_name);
		if (visit(context, path->data, stamp_of(&info).text) && S_ISDIR(info.st_mode))
			walk(openat(fd, entry->d_name,
				 O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC),
			    path, visit, context);
	}
	closedir(folder);
}

void
stamps_walk(const char *root, const char *folder, stamp_visitor *visit, void *context)
{
	auto_free char *start = xformat("%s/%s", root, folder);
	auto_buf struct buf path = { 0 };

	buf_puts(&path, folder);
	walk(open(start, O_RDONLY | O_DIRECTORY | O_CLOEXEC), &path, visit, context);
}

bool
stamps_write(const char *file, const json_t *stamps, struct status *status)
{
	auto_buf struct buf bytes = { 0 };

	each_member (path, stamp, stamps) {
		buf_add(&bytes, path, strlen(path) + 1);
		buf_add(&bytes, json_string_value(stamp), json_string_length(stamp) + 1);
	}
	return file_write(file, &bytes, status);
}

json_t *
stamps_read(const char *file)
{
	auto_buf struct buf bytes = { 0 };
	struct status ignored;
	json_t *stamps;

	if (!file_read(file, SIZE_MAX, &bytes, &ignored))
		return NULL;
	stamps = json_object();
	for (const char *path = bytes.data, *end = bytes.data + bytes.length, *stamp;
	     path < end && (stamp = path + strlen(path) + 1) < end;
	     path = stamp + strlen(stamp) + 1)
		put_string(stamps, path, stamp);
	return stamps;
}
