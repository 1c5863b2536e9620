#include "sys/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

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

char *
make_scratch(struct status *status)
{
	const char *given = getenv("TMPDIR"), *parent = given && *given ? given : "/tmp";
	auto_free char *path = xformat("%s/tc.XXXXXX", parent);
	char *real = mkdtemp(path) ? realpath(path, NULL) : NULL;

	return real ? real : broken_errno(status, "cannot make a folder in %s", parent);
}
