#include "verb/worker/results.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/file.h"
#include "sys/folder.h"
#include "sys/remote/pack.h"
#include "sys/remote/parcel.h"
#include "verb/worker/terms.h"

enum {
	MOST_REFS = 16
};

/* What has been received so far.  Files stay in `folder` until the receipt has been checked. */
struct delivery {
	const struct job *job;
	char *folder;
	json_t *paths;
	int pack;
	off_t file_bytes, progress_bytes;
};

static bool
take_progress(
    struct channel *channel, const json_t *header, struct delivery *delivery, struct status *status)
{
	auto_free char *path = job_file(delivery->job, "stderr");
	auto_close int log = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);

	if ((delivery->progress_bytes += get_integer(header, "length", 0)) > MOST_PROGRESS_BYTES)
		return broken(status, "it sent a longer log than a job may");
	return channel_take_body(channel, header, log, status);
}

static bool
take_file(
    struct channel *channel, const json_t *header, struct delivery *delivery, struct status *status)
{
	const char *path = get_string(header, "path");

	if (!exchange_takes_file(delivery->job->request, path) || get(header, "target"))
		return broken(status, "it sent a file that no job leaves: %.80s", path ? path : "");
	if (json_object_size(delivery->paths) >= MOST_FILES_BACK ||
	    (delivery->file_bytes += get_integer(header, "length", 0)) > MOST_FILE_BYTES_BACK)
		return broken(status, "it sent more files, or larger, than a job may");
	put_flag(delivery->paths, path, true);
	return parcel_take(channel, header, delivery->folder, status);
}

/* Returns the last message, which is the receipt. */
static json_t *
take_all(struct channel *channel, struct delivery *delivery, struct status *status)
{
	for (bool goes_on = true; goes_on;) {
		json_auto_t *header = channel_receive(channel, status);

		if (!header || member_is(header, "kind", "receipt"))
			return json_incref(header);
		if (member_is(header, "kind", "progress"))
			goes_on = take_progress(channel, header, delivery, status);
		else if (member_is(header, "kind", "file"))
			goes_on = take_file(channel, header, delivery, status);
		else if (member_is(header, "kind", "pack"))
			goes_on = channel_take_body(channel, header, delivery->pack, status);
		else
			return broken(status, "%.600s",
			    get_string_or(header, "error", "it sent a message of no known kind"));
	}
	return NULL;
}

/*
 * Returns the tree of each ref that the worker sent.  Fails if a ref is not one that a job may set,
 * or if the receipt names a tree that was not sent.
 */
static json_t *
trees_sent(const struct job *job, const json_t *refs, const json_t *receipt, struct status *status)
{
	const char *claimed = get_string_or(receipt, "taskHead", job->tree);
	json_auto_t *trees = json_object();

	if (json_object_size(refs) > MOST_REFS)
		return broken(status, "it sent more work than a job may");
	each_member (name, commit, refs) {
		auto_free char *of_commit = xformat("%s^{tree}", get_string_or(refs, name, "")),
			       *tree = NULL;

		if (!exchange_takes_ref(name))
			return broken(status, "it sent work that no job keeps: %.80s", name);
		if (!(tree = git_line(&job->store,
			  WORDS("rev-parse", "--verify", "--end-of-options", of_commit), status)))
			return NULL;
		put_string(trees, name, tree);
	}
	return equal(claimed, job->tree) || member_is(trees, "work", claimed)
	    ? json_incref(trees)
	    : broken(status, "its receipt names work that it did not send");
}

/* Only the tree of each commit is used.  It is committed again here, as a local job would do. */
static bool
hold_work(const struct job *job, const json_t *refs, const json_t *receipt, struct status *status)
{
	json_auto_t *trees = trees_sent(job, refs, receipt, status);

	each_member (name, tree, trees) {
		auto_free char *held =
		    job_hold(job, job->base, json_string_value(tree), name, status);

		if (!held)
			return false;
	}
	return trees;
}

/*
 * Each attempt's ignored files get a new folder.  An earlier job's folder may hold symbolic links,
 * which could redirect a file that was written into it.
 */
static char *
place_for(const struct job *job, const char *attempt, const char *path)
{
	const char *state = get_string(job->site, "state"), *inside = strchr(path, '/') + 1;

	if (starts_with(path, SENT_JOB_FOLDER "/"))
		return job_file(job, inside);
	if (!starts_with(path, SENT_IGNORED_FOLDER "/"))
		return xformat("%s/%s", state, path);
	return xformat("%s/ignored/%s/%.8s%s", state, get_string(job->request, "taskId"), attempt,
	    strchr(inside, '/'));
}

static bool
place_files(const struct delivery *delivery, const char *attempt, struct status *status)
{
	each_member (path, value, delivery->paths) {
		auto_free char *from = xformat("%s/%s", delivery->folder, path);
		auto_free char *to = place_for(delivery->job, attempt, path);

		unlink(to);
		if (!move_tree(from, to, status))
			return false;
	}
	return true;
}

json_t *
results_receive(struct channel *channel, const struct job *job, const struct job_kind *kind,
    json_t *spent, struct status *status)
{
	auto_free char *folder = job_file(job, "incoming");
	auto_close int pack = worker_scratch_file(job->folder, status);
	json_auto_t *paths = json_object(), *last = NULL, *receipt = NULL;
	struct delivery delivery = { job, folder, paths, pack };
	bool is_taken = pack >= 0 && (last = take_all(channel, &delivery, status)) &&
	    (receipt = exchange_receipt(kind, get(last, "answer"),
		 get_string_or(last, "folder", "/"), job->folder, status)) &&
	    (!kind->edits ||
		(pack_take(&job->store, pack, true, status) &&
		    hold_work(job, get(last, "refs"), receipt, status))) &&
	    place_files(&delivery, channel->attempt, status);

	copy_members(spent, receipt, "costUsd tokens");
	remove_tree(folder);
	return is_taken ? json_incref(receipt) : NULL;
}
