#include "verb/park/home.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"
#include "policy/seat/cli.h"
#include "sys/file.h"

static const struct cli_home *
homes_of(const char *wrapper)
{
	static const struct cli_home none;
	const struct cli *cli = cli_wrapped_by(wrapper);

	return cli ? cli->homes : &none;
}

/* Returns the variable as the wrapper will see it, or NULL unless it is an absolute path. */
static const char *
folder_in(const json_t *binding, const char *name)
{
	const char *value = name ? get_string_or(get(binding, "env"), name, getenv(name)) : NULL;

	return starts_with(value, "/") ? value : NULL;
}

/* Returns the folder's path with a trailing slash, or NULL if it depends on an unset HOME. */
static char *
place_of(const struct cli_home *home, const json_t *binding)
{
	const char *moved = folder_in(binding, home->variable), *user = folder_in(binding, "HOME");

	if (moved)
		return xformat("%s/%s", moved, home->part);
	return user ? xformat("%s%s", user, home->usual + 1) : NULL;
}

json_t *
home_writable(const char *wrapper, const json_t *binding)
{
	const json_t *given = get(binding, "writable");
	json_auto_t *usual = json_array();
	json_t *writable = json_array();

	for (const struct cli_home *home = homes_of(wrapper); home->usual; home++) {
		auto_free char *place = place_of(home, binding);

		push_string(usual, home->usual);
		if (place && (!given || array_holds_string(given, home->usual)))
			push_string(writable, place);
	}
	each_item (path, given)
		if (!array_holds(usual, path))
			json_array_append(writable, path);
	return writable;
}

/* If we are not allowed to create the path, neither is the agent, so that counts as success. */
static bool
make_if_missing(const char *path)
{
	const char *empty = ends_with(path, ".json") ? "{}\n" : "";
	auto_close int fd = -1;

	if (ends_with(path, "/")) {
		if (mkdir(path, 0700) == 0)
			return true;
	} else if ((fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)) >= 0) {
		return write_all(fd, empty, strlen(empty));
	}
	return errno == EEXIST || errno == ENOENT || errno == EACCES || errno == EROFS;
}

json_t *
home_settings(const char *wrapper, const json_t *binding, struct status *status)
{
	json_auto_t *settings = json_array();

	for (const struct cli_home *home = homes_of(wrapper); home->usual; home++) {
		auto_free char *place = place_of(home, binding);
		const char *names = place && home->settings ? home->settings : "";
		struct status ignored;

		if (place)
			make_folders(place, &ignored);
		for (char *name; (name = next_word(&names));) {
			auto_free char *path = xformat("%s%s", place, name);

			free(name);
			if (!make_if_missing(path))
				return broken_errno(status, "cannot make %s, to protect it", path);
			push_string(settings, path);
		}
	}
	return json_incref(settings);
}
