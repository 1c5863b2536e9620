#include "verb/worker/store.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/text.h"
#include "policy/worker/exchange.h"
#include "sys/file.h"
#include "sys/folder.h"
#include "sys/lock.h"
#include "sys/remote/pack.h"
#include "verb/job/site.h"
#include "verb/worker/terms.h"

#define OF_JOBS "refs/tc/"

enum {
	REPOSITORIES_KEPT = 4,
	COPIES_KEPT = 1,
	COMMITS_KEPT = 32,
};

static int
newest_first(const void *a, const void *b)
{
	const json_t *first = *(json_t *const *)a, *second = *(json_t *const *)b;

	return (get_number(first, "used", 0) < get_number(second, "used", 0)) -
	    (get_number(first, "used", 0) > get_number(second, "used", 0));
}

/* Removes the folders in `parent` that are not locked, except for the `kept` most recently used. */
static void
prune(const char *parent, size_t kept)
{
	json_auto_t *names = folder_names(parent), *entries = json_array();
	auto_free json_t **order = xcalloc(json_array_size(names) + 1, sizeof(json_t *));

	each_item (name, names) {
		auto_free char *path = xformat("%s/%s", parent, json_string_value(name));
		struct stat info = { 0 };

		stat(path, &info);
		order[name_index] =
		    json_pack("{so sf}", "path", string_new(path), "used", (double)info.st_mtime);
		json_array_append_new(entries, order[name_index]);
	}
	qsort(order, json_array_size(names), sizeof(json_t *), newest_first);
	for (size_t i = kept; i < json_array_size(names); i++) {
		auto_close int lock = folder_lock(get_string(order[i], "path"), LOCK_EX | LOCK_NB);

		if (lock >= 0)
			remove_tree(get_string(order[i], "path"));
	}
}

static int
make_and_lock(const char *path, int how, struct status *status)
{
	int lock = make_folders(path, status) ? folder_lock(path, how) : -1;

	if (lock < 0)
		broken_errno(status, "cannot use %s", path);
	return lock;
}

/* The name comes from another machine, and is hashed so that it cannot point outside `home`. */
static char *
folder_for(const char *home, const char *kind, const char *name)
{
	return xformat("%s/%s/%.12s", home, kind, digest_bytes(name, strlen(name)).hex);
}

static char *
use_folder(const char *home, const char *kind, const char *name, size_t kept, int *lock,
    struct status *status)
{
	auto_free char *path = folder_for(home, kind, name), *parent = path_parent(path);

	if ((*lock = make_and_lock(path, LOCK_SH, status)) < 0)
		return NULL;
	futimens(*lock, NULL);
	prune(parent, kept);
	return xstrdup(path);
}

/* A repository that a killed job left half made is removed and made again. */
static bool
make_repository(const struct store *store, const json_t *message, struct status *status)
{
	const char *commit = json_string_value(get_path(message, "commits.0"));
	auto_free char *done = xformat("%s/made", store->git_dir);
	struct git outside = { store->home };

	if (access(done, F_OK) == 0)
		return true;
	remove_tree(store->git_dir);
	if (!commit)
		return true;
	return git_do(&outside,
		   WORDS("init", "-q", "--bare", "--template=",
		       strlen(commit) == DIGEST_LENGTH ? "--object-format=sha256"
						       : "--object-format=sha1",
		       store->git_dir),
		   status) &&
	    git_do(&store->git, WORDS("config", "user.name", "trustcore"), status) &&
	    git_do(&store->git, WORDS("config", "user.email", "trustcore@localhost"), status) &&
	    git_do(&store->git, WORDS("config", "gc.pruneExpire", "1.day.ago"), status) &&
	    file_write_text(done, "", status);
}

bool
store_open(struct store *store, const json_t *message, const char *attempt, struct status *status)
{
	auto_free char *mark = NULL;
	auto_close int turn = -1;

	*store = (struct store){ site_private_folder(status), .locks = { -1, -1, -1 } };
	/* This lock stops another job from pruning a folder between its creation and its lock. */
	if (!store->root || (turn = make_and_lock(store->root, LOCK_EX, status)) < 0 ||
	    !(store->home =
		    use_folder(store->root, "worker", get_string_or(message, "repository", ""),
			REPOSITORIES_KEPT, &store->locks[0], status)) ||
	    !(store->copies = use_folder(store->home, "copies",
		  get_string_or(message, "copies", ""), COPIES_KEPT, &store->locks[1], status)) ||
	    !(store->scratch =
		    use_folder(store->home, "jobs", attempt, 0, &store->locks[2], status)))
		return false;
	store->git_dir = xformat("%s/git", store->home);
	store->git = (struct git){ store->scratch, store->git_dir };
	mark = xformat("%s/files", store->copies);
	store->has_copies = access(mark, F_OK) == 0;
	return make_repository(store, message, status);
}

void
store_release(struct store *store)
{
	char *owned[] = { store->root, store->home, store->git_dir, store->copies, store->scratch };

	if (store->scratch)
		remove_tree(store->scratch);
	for (size_t i = 0; store->root && i < COUNT(store->locks); i++)
		close_indirect(&store->locks[i]);
	for (size_t i = 0; i < COUNT(owned); i++)
		free(owned[i]);
}

/* Returns an object from each ref's name to its commit, with the newest commit first. */
static json_t *
refs_below(const struct store *store, const char *prefix, struct status *status)
{
	json_auto_t *words = git_list(&store->git,
	    (struct git_command){ WORDS("for-each-ref", "--sort=-committerdate",
		"--format=%00%(refname)%00%(objectname)%00", prefix) },
	    status);
	json_t *refs = words ? json_object() : NULL;

	each_item (word, words)
		if (starts_with(json_string_value(word), "refs/"))
			put(refs, json_string_value(word), json_array_get(words, word_index + 1));
	return refs;
}

json_t *
store_commits(const struct store *store, struct status *status)
{
	json_auto_t *refs = access(store->git_dir, F_OK) == 0
	    ? refs_below(store, "refs/sent", status)
	    : json_object();
	json_t *commits = refs ? json_array() : NULL;

	each_member (name, commit, refs)
		json_array_append(commits, commit);
	return commits;
}

static bool
update_refs(const struct store *store, const struct buf *commands, struct status *status)
{
	return !commands->length ||
	    git_call(&store->git,
		(struct git_command){ WORDS("update-ref", "--stdin"), .input = commands },
		status) == 0;
}

/*
 * Locks the repository for deleting refs.  Every job takes this lock first, so a lock file of git's
 * that exists now was left by a killed job, and is removed.
 */
static int
take_turn(const struct store *store, struct status *status)
{
	auto_free char *stale = xformat("%s/packed-refs.lock", store->git_dir);
	auto_free char *half_written = xformat("%s/packed-refs.new", store->git_dir);
	int turn = make_and_lock(store->git_dir, LOCK_EX, status);

	if (turn >= 0 && unlink(stale) == 0)
		unlink(half_written);
	return turn;
}

static bool
is_of_lost_job(const struct store *store, const char *ref)
{
	const char *start = ref + strlen(OF_JOBS);
	auto_free char *attempt = xstrndup(start, strcspn(start, "/"));
	auto_free char *scratch = folder_for(store->home, "jobs", attempt);

	return access(scratch, F_OK) != 0;
}

static bool
note_sent(const struct store *store, const json_t *commits, struct status *status)
{
	auto_close int turn = take_turn(store, status);
	json_auto_t *refs = turn >= 0 ? refs_below(store, "refs", status) : NULL;
	auto_buf struct buf commands = { 0 };
	size_t count = 0;

	each_item (commit, commits)
		buf_printf(&commands, "update refs/sent/%s %s\n", json_string_value(commit),
		    json_string_value(commit));
	each_member (name, commit, refs)
		if (starts_with(name, OF_JOBS)
			? is_of_lost_job(store, name)
			: ++count >= COMMITS_KEPT && !array_holds(commits, commit))
			buf_printf(&commands, "delete %s\n", name);
	return refs && update_refs(store, &commands, status) &&
	    (count < COMMITS_KEPT ||
		git_do(&store->git, WORDS("-c", "gc.autoDetach=false", "gc", "--auto", "--quiet"),
		    status));
}

/* The rename fails harmlessly if another job has already stored the same files. */
static bool
keep_copies(const struct store *store, struct status *status)
{
	auto_free char *came = xformat("%s/" SENT_COPIES_FOLDER, store->scratch);
	auto_free char *files = xformat("%s/files", store->copies);

	return store->has_copies ||
	    (make_folders(came, status) &&
		(rename(came, files) == 0 || make_folders(files, status)));
}

bool
store_add(struct store *store, const json_t *message, int pack, struct status *status)
{
	const char *cut_off = get_string_or(message, "shallow", "");
	auto_free char *shallow = xformat("%s/shallow", store->git_dir);
	auto_free char *ignore = xformat("%s/ignore", store->scratch);

	return keep_copies(store, status) &&
	    file_write_text(ignore, get_string_or(message, "ignore", ""), status) &&
	    (!get_path(message, "commits.0") ||
		((!*cut_off || file_replace(shallow, cut_off, strlen(cut_off), status)) &&
		    pack_take(&store->git, pack, false, status) &&
		    note_sent(store, get(message, "commits"), status)));
}

json_t *
store_take_refs(const struct store *store, const char *attempt, struct status *status)
{
	auto_free char *prefix = xformat(OF_JOBS "%s", attempt);
	auto_close int turn = take_turn(store, status);
	json_auto_t *refs = turn >= 0 ? refs_below(store, prefix, status) : NULL,
		    *taken = json_object();
	auto_buf struct buf commands = { 0 };

	each_member (name, commit, refs) {
		buf_printf(&commands, "delete %s\n", name);
		if (exchange_takes_ref(strrchr(name, '/') + 1))
			put(taken, strrchr(name, '/') + 1, commit);
	}
	return refs && update_refs(store, &commands, status) ? json_incref(taken) : NULL;
}

static void
put_path(json_t *site, const char *key, const char *folder, const char *name)
{
	auto_free char *path = xformat("%s/%s", folder, name);

	put_string(site, key, path);
}

json_t *
store_site(const struct store *store, const json_t *sent, const char *attempt)
{
	json_t *site =
	    json_pack("{ss so so s[o] s[]}", "runId", attempt, "gitDir", string_new(store->git_dir),
		"state", string_new(store->scratch), "hide", string_new(store->root), "inSight");

	copy_members(site, sent, "gate setup repair copy writable boundary");
	put_path(site, "repo", store->copies, "files");
	put_path(site, "workspaces", store->home, "workspaces");
	put_path(site, "globalIgnore", store->scratch, "ignore");
	return site;
}
