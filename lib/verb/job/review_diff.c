/*
 * Writing the diff that a reviewer is given.  The diff is never truncated.  If it is too large,
 * lockfiles and generated files are shown only by name and size.  If it is still too large, there
 * is no review.
 */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "policy/path_kind.h"
#include "policy/seat/prompt.h"
#include "sys/file.h"
#include "sys/git_tree.h"
#include "verb/job/job.h"
#include "verb/job/trees.h"

enum {
	/* Git takes tens of bytes of memory for each line that it compares. */
	LARGEST_COMPARED = 16 << 20,
	/* Git treats a file as binary if it has a NUL within this many bytes of its start. */
	SNIFFED_BYTES = 8000,
};

/* Returns the task's changes to files, each with its `oldSize` and `newSize`. */
static json_t *
sized_changes(const struct job *job, struct status *status)
{
	json_auto_t *changes = git_changes(&job->store, job->base, job->tree, status),
		    *files = json_array();
	auto_buf struct buf names = { 0 }, sizes = { 0 };
	char *rest;

	each_item (change, changes)
		if (!get_flag(change, "isFolder") && !get_flag(change, "isSubmodule")) {
			buf_printf(&names, "%s\n%s\n", get_string(change, "oldBlob"),
			    get_string(change, "newBlob"));
			json_array_append(files, change);
		}
	if (!changes ||
	    git_call(&job->store,
		(struct git_command){ WORDS("cat-file", "--batch-check=%(objectsize)"),
		    .input = &names, .output = &sizes },
		status) < 0)
		return NULL;
	rest = sizes.data;
	each_item (file, files)
		for (size_t side = 0; side < 2 && rest; side++) {
			const char *line = strsep(&rest, "\n");

			put_number(file, side ? "newSize" : "oldSize",
			    ends_with(line, "missing") ? 0 : strtod(line, NULL));
		}
	return json_incref(files);
}

static bool
is_binary(const struct job *job, const char *blob)
{
	auto_buf struct buf start = { 0 };
	struct status ignored;

	git_call(&job->store,
	    (struct git_command){
		WORDS("cat-file", "blob", blob), .output = &start, .limit = SNIFFED_BYTES },
	    &ignored);
	return memchr(
	    buf_string(&start), '\0', start.length < SNIFFED_BYTES ? start.length : SNIFFED_BYTES);
}

static bool
is_only_renamed(const json_t *files, const json_t *file)
{
	bool is_added = member_is(file, "status", "A");
	const char *blob = get_string(file, is_added ? "newBlob" : "oldBlob");

	each_item (other, is_added || member_is(file, "status", "D") ? files : NULL)
		if (member_is(other, "status", is_added ? "D" : "A") &&
		    member_is(other, is_added ? "oldBlob" : "newBlob", blob))
			return true;
	return false;
}

/* Decides from the sizes alone, so that git never has to compare files too large to be shown. */
static bool
cannot_fit(const struct job *job, const json_t *files, const json_t *by_name)
{
	long long at_least = 0;

	each_item (file, files) {
		long long before = get_integer(file, "oldSize", 0),
			  after = get_integer(file, "newSize", 0);
		long long growth = llabs(after - before);

		if (before > LARGEST_COMPARED || after > LARGEST_COMPARED)
			growth = LARGEST_COMPARED;
		if (growth > LARGEST_DIFF / 4 && !get(by_name, get_string(file, "path")) &&
		    !is_only_renamed(files, file) &&
		    !is_binary(job, get_string(file, after > before ? "newBlob" : "oldBlob")))
			at_least += growth;
	}
	return at_least > LARGEST_DIFF;
}

/*
 * Returns the set of files that are lockfiles or are marked as generated.  Only the base's
 * attributes count, so a task cannot hide a file by marking it.
 */
static json_t *
files_to_name(const struct job *job, const json_t *files, struct status *status)
{
	auto_free char *index = job_file(job, "index"), *lock = job_file(job, "index.lock");
	struct git of_base = { job->store.folder, job->store.git_dir, index };
	json_auto_t *paths = paths_of_changes(files, NULL), *answers = NULL;
	auto_buf struct buf input = { 0 };
	json_t *by_name;

	add_nul_list(&input, paths);
	unlink(lock);
	if (git_do(&of_base, WORDS("read-tree", job->base), status))
		answers = git_list(&of_base,
		    (struct git_command){
			WORDS("check-attr", "--cached", "-z", "--stdin", "linguist-generated"),
			.input = &input },
		    status);
	unlink(index);
	by_name = answers ? json_object() : NULL;
	for (size_t i = 0; i + 2 < json_array_size(answers); i += 3) {
		const char *path = json_string_value(json_array_get(answers, i));

		if (is_lockfile(path) ||
		    among(json_string_value(json_array_get(answers, i + 2)), "set true"))
			put_flag(by_name, path, true);
	}
	return by_name;
}

/* Leaves `diff` empty if it does not fit. */
static bool
make_diff(const struct job *job, const json_t *files, const json_t *by_name, struct buf *diff,
    struct status *status)
{
	auto_free char *file = path_installed("run/review.gitattributes");
	auto_free char *attributes = xformat("core.attributesFile=%s", file);
	json_auto_t *pathspecs = json_pack("[s]", ".");

	if (cannot_fit(job, files, by_name))
		return true;
	each_item (each, files) {
		const char *path = get_string(each, "path");
		auto_free char *pathspec = xformat(":(exclude,literal)%s", path);

		if (!get(by_name, path))
			continue;
		push_string(pathspecs, pathspec);
		buf_puts(diff, "Changed, and not shown as a tool writes it: ");
		add_printable(diff, path, strlen(path));
		buf_printf(diff, " (%lld bytes, from %lld)\n", get_integer(each, "newSize", 0),
		    get_integer(each, "oldSize", 0));
	}
	if (git_call(&job->store,
		(struct git_command){
		    WORDS("-c", attributes, "-c", "core.bigFileThreshold=16m", "diff-tree", "-r",
			"-p", "-M", "--no-ext-diff", "--no-textconv", "--ignore-submodules=none",
			job->base, job->tree, "--"),
		    pathspecs, .output = diff, .limit = LARGEST_DIFF },
		status) < 0)
		return false;
	if (diff->length > LARGEST_DIFF)
		buf_resize(diff, 0);
	return true;
}

json_t *
write_review_diff(const struct call *call, const json_t *request, struct status *status)
{
	json_auto_t *files = NULL, *by_name = NULL;
	auto_buf struct buf diff = { 0 };
	auto_job struct job job = { 0 };
	auto_free char *file = NULL;

	(void)call;
	if (!job_init(&job, request, status) || !job_needs(&job, "baseHead taskHead", status) ||
	    !(files = sized_changes(&job, status)) || !make_diff(&job, files, NULL, &diff, status))
		return NULL;
	if (!diff.length &&
	    !((by_name = files_to_name(&job, files, status)) &&
		make_diff(&job, files, by_name, &diff, status)))
		return NULL;
	status->code = diff.length || !json_array_size(files) ? EXIT_YES : EXIT_NO;
	/* If the diff is too large, the file lists the sizes, as the failed review's log. */
	each_item (each, diff.length ? NULL : files)
		buf_printf(&diff, "%10lld bytes, from %lld: %s\n", get_integer(each, "newSize", 0),
		    get_integer(each, "oldSize", 0), get_string(each, "path"));
	file = job_file(&job, "diff");
	return file_write(file, &diff, status) ? json_null() : NULL;
}
