#include "sys/remote/parcel.h"

#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/file.h"
#include "sys/folder.h"

enum {
	LEAST_ROOM_FOR_A_FILE = 4096
};

static bool send_any(struct channel *, const char *, const char *, off_t *, bool, struct status *);

static bool
send_folder(
    struct channel *channel, const char *path, const char *name, off_t *room, struct status *status)
{
	json_auto_t *entries = folder_names(path);

	each_item (entry, entries) {
		auto_free char *inner = xformat("%s/%s", path, json_string_value(entry));
		auto_free char *inner_name = xformat("%s/%s", name, json_string_value(entry));

		if (!send_any(channel, inner, inner_name, room, false, status))
			return false;
	}
	return true;
}

static bool
send_any(struct channel *channel, const char *path, const char *name, off_t *room, bool follows,
    struct status *status)
{
	char target[PATH_MAX] = "";
	auto_close int file = -1;
	struct stat info;

	if ((follows ? stat(path, &info) : lstat(path, &info)) != 0)
		return true;
	if (S_ISDIR(info.st_mode))
		return send_folder(channel, path, name, room, status);
	if (S_ISLNK(info.st_mode) && !room && readlink(path, target, sizeof(target) - 1) > 0)
		return channel_send(channel,
		    json_pack("{ss so so}", "kind", "file", "path", string_new(name), "target",
			string_new(target)),
		    -1, status);
	if (!S_ISREG(info.st_mode) || (room && *room < info.st_size + LEAST_ROOM_FOR_A_FILE))
		return true;
	if ((file = open(path, O_RDONLY | O_CLOEXEC)) < 0)
		return room || broken_errno(status, "cannot read %s", path);
	if (room)
		*room -= info.st_size + LEAST_ROOM_FOR_A_FILE;
	return channel_send(channel,
	    json_pack("{ss so sb}", "kind", "file", "path", string_new(name), "isExecutable",
		info.st_mode & S_IXUSR),
	    file, status);
}

bool
parcel_send(struct channel *channel, const char *path, const char *name, struct status *status)
{
	return send_any(channel, path, name, NULL, true, status);
}

bool
parcel_send_plain(
    struct channel *channel, const char *path, const char *name, off_t *room, struct status *status)
{
	return send_any(channel, path, name, room, false, status);
}

bool
parcel_take(
    struct channel *channel, const json_t *header, const char *folder, struct status *status)
{
	const char *name = get_string_or(header, "path", "");
	auto_free char *path = xformat("%s/%s", folder, name), *parent = path_parent(path);
	auto_free char *segments = xformat("/%s/", name);
	auto_close int file = -1;

	if (strstr(segments, "/../") || strstr(segments, "//"))
		return broken(status, "it sent a file that has no place here: %.80s", name);
	if (!make_folders(parent, status))
		return false;
	if (get_string(header, "target"))
		return symlink(get_string(header, "target"), path) == 0 ||
		    broken_errno(status, "cannot make %s", path);
	file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC,
	    get_flag(header, "isExecutable") ? 0777 : 0666);
	return file >= 0 ? channel_take_body(channel, header, file, status)
			 : broken_errno(status, "cannot make %s", path) != NULL;
}
