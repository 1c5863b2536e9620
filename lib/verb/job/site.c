#include "verb/job/site.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/text.h"
#include "sys/file.h"
#include "sys/stamps.h"
#include "sys/workspace/pool.h"

/* The settings that a site takes from the request that describes it. */
/* clang-format off */
#define SETTING_FIELDS \
	{ "boundary", FIELD_STRING }, \
	{ "gate", FIELD_OBJECTS }, \
	{ "setup", FIELD_STRING }, \
	{ "repair", FIELD_STRING }, \
	{ "copy", FIELD_STRINGS }, \
	{ "writable", FIELD_STRINGS }, \
	{ "workers", FIELD_STRINGS }, \
	{ "sendCopies", FIELD_FLAG }
/* clang-format on */

const struct field site_fields[] = {
	{ "runId", FIELD_STRING, true },
	{ "repo", FIELD_STRING, true },
	{ "gitDir", FIELD_STRING, true },
	{ "state", FIELD_STRING, true },
	{ "workspaces", FIELD_STRING, true },
	SETTING_FIELDS,
	{ "globalIgnore", FIELD_STRING },
	{ "hide", FIELD_STRINGS },
	{ "inSight", FIELD_STRINGS },
	{ "proofHash", FIELD_STRING },
	{ 0 },
};

const struct field site_request_fields[] = {
	{ "runId", FIELD_STRING },
	{ "repo", FIELD_STRING },
	{ "gitDir", FIELD_STRING },
	{ "state", FIELD_STRING, true },
	{ "apart", FIELD_FLAG },
	SETTING_FIELDS,
	{ 0 },
};

/* The parent is shared, so another user could have created the folder or put a link there. */
char *
site_private_folder(struct status *status)
{
	const char *given = getenv("TC_WORKSPACES"), *parent = given && *given ? given : "/var/tmp";
	auto_free char *folder = xformat("%s/trustcore-%lu", parent, (unsigned long)geteuid());
	struct stat info;

	if ((mkdir(folder, 0700) != 0 && errno != EEXIST) || lstat(folder, &info) != 0)
		return bad_input(status, "cannot make %s (%s): set TC_WORKSPACES to another folder",
		    folder, strerror(errno));
	if (!S_ISDIR(info.st_mode) || info.st_uid != geteuid() || info.st_mode & 077)
		return bad_input(status,
		    "%s is not a folder of yours alone: remove it, or set TC_WORKSPACES to another",
		    folder);
	return realpath(folder, NULL);
}

/*
 * Workspaces are normally kept apart from the run's folder, which is under ~/.local, because some
 * tools ignore every file below a folder whose name starts with a dot.
 */
static char *
place_of_workspaces(const json_t *request, struct status *status)
{
	const char *state = get_string(request, "state");
	auto_free char *shared = get_flag(request, "apart") ? site_private_folder(status) : NULL;

	if (!get_flag(request, "apart"))
		return xformat("%s/workspaces", state);
	return shared ? xformat("%s/%.12s", shared, digest_bytes(state, strlen(state)).hex) : NULL;
}

static bool
drain(const char *workspaces, struct status *status)
{
	for (const char *pools = "agent proof review"; *pools;) {
		auto_free char *name = next_word(&pools),
			       *pool = xformat("%s/%s", workspaces, name);

		if (!pool_drain(pool, status))
			return false;
	}
	rmdir(workspaces);
	return true;
}

json_t *
site_drain(const struct call *call, const json_t *request, struct status *status)
{
	auto_free char *workspaces = place_of_workspaces(request, status);

	(void)call;
	return workspaces && drain(workspaces, status) ? json_null() : NULL;
}

static bool
note_stamp(void *stamps, const char *path, const char *stamp)
{
	put_string(stamps, path, stamp);
	return true;
}

char *
site_copies_hash(const json_t *site)
{
	json_auto_t *stamps = json_object(), *plain = NULL;

	each_item (copy, get(site, "copy")) {
		auto_free char *path =
		    xformat("%s/%s", get_string(site, "repo"), json_string_value(copy));
		struct stat info;

		if (stat(path, &info) == 0)
			put_new(stamps, json_string_value(copy), stamp_new(&info));
		stamps_walk(get_string(site, "repo"), json_string_value(copy), note_stamp, stamps);
	}
	plain = json_as_utf8(stamps);
	return xstrdup(digest_json(plain).hex);
}

/* A proof of a tree can be reused for as long as this hash stays the same. */
static void
put_proof_hash(json_t *site)
{
	auto_free char *copies = site_copies_hash(site);
	json_auto_t *recipe = json_pack("{ss}", "copies", copies), *plain = NULL;

	copy_members(recipe, site, "gate setup");
	plain = json_as_utf8(recipe);
	put_new(site, "proofHash", json_stringn(digest_json(plain).hex, DIGEST_LENGTH / 4));
}

/* Every work tree is hidden from proofs, since it may hold files that a fresh clone lacks. */
static bool
put_hidden(json_t *site, const struct git *git, bool apart, struct status *status)
{
	json_auto_t *lines = git_list(
	    git, (struct git_command){ WORDS("worktree", "list", "--porcelain", "-z") }, status);
	auto_free char *of_all_runs = path_parent(get_string(site, "workspaces"));
	json_t *hidden =
	    json_pack("[OOO]", get(site, "repo"), get(site, "state"), get(site, "workspaces"));

	put_new(site, "hide", hidden);
	if (apart)
		push_string(hidden, of_all_runs);
	each_item (item, lines) {
		const char *line = json_string_value(item);

		if (starts_with(line, "worktree ") &&
		    !member_is(site, "gitDir", strchr(line, ' ') + 1))
			push_string(hidden, strchr(line, ' ') + 1);
	}
	return lines;
}

static bool
put_in_sight(json_t *site, const struct git *git, struct status *status)
{
	json_auto_t *ignored = git_list(git,
	    (struct git_command){ WORDS(
		"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory") },
	    status);

	put_new(site, "inSight", json_array());
	each_item (item, ignored) {
		const char *name = json_string_value(item), *slash = strchr(name, '/');
		auto_free char *path = xformat("%s/%s", git->folder, name);

		if (slash && !slash[1])
			push_string(get(site, "inSight"), path);
	}
	return ignored;
}

static bool
add_listed(json_t *list, const struct git *git, const char *const *words, struct status *status)
{
	json_auto_t *paths = git_list(git, (struct git_command){ words }, status);

	each_item (item, paths) {
		const char *path = json_string_value(item);

		json_array_append_new(
		    list, json_stringn_nocheck(path, strlen(path) - ends_with(path, "/")));
	}
	return paths;
}

/*
 * Drops tracked files from `copy`.  Those have to come from the tree, or a proof would get back a
 * file that the task removed.
 */
static bool
keep_untracked_copies(json_t *site, const struct git *git, struct status *status)
{
	json_auto_t *copies = json_array();

	each_item (item, get(site, "copy")) {
		const char *copy = json_string_value(item);
		json_auto_t *tracked = git_paths(
		    git, WORDS("--literal-pathspecs", "ls-files", "-z", "--", copy), NULL);

		if (!json_object_size(tracked))
			json_array_append(copies, item);
		else if (!add_listed(copies, git,
			     WORDS("--literal-pathspecs", "ls-files", "-z", "--others",
				 "--directory", "--", copy),
			     status))
			return false;
	}
	put(site, "copy", copies);
	return true;
}

static void
put_global_ignore(json_t *site, const struct git *git)
{
	const char *settings = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
	struct status unset;
	auto_free char *file =
	    git_line(git, WORDS("config", "--path", "core.excludesFile"), &unset);

	if (!file)
		file = settings && *settings ? xformat("%s/git/ignore", settings)
					     : xformat("%s/.config/git/ignore", home ? home : "");
	put_string(site, "globalIgnore", file);
}

json_t *
site_describe(const struct call *call, const json_t *request, struct status *status)
{
	auto_free char *workspaces = place_of_workspaces(request, status);
	struct git git = { get_string(request, "repo") };
	json_auto_t *site = json_object();

	(void)call;
	if (!workspaces)
		return NULL;
	copy_members(site, request, SITE_PRINTS);
	put_string(site, "workspaces", workspaces);
	if (says_nothing(get_string(site, "setup")))
		json_object_del(site, "setup");
	if (!fields_check(site_fields, site, status) ||
	    !put_hidden(site, &git, get_flag(request, "apart"), status) ||
	    !put_in_sight(site, &git, status) || !keep_untracked_copies(site, &git, status))
		return NULL;
	put_global_ignore(site, &git);
	put_proof_hash(site);
	return json_incref(site);
}
