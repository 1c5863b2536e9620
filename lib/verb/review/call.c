#include "verb/review/call.h"

#include "base/text.h"
#include "policy/review/verdict.h"
#include "sys/file.h"
#include "sys/folder.h"
#include "sys/git.h"
#include "sys/sandbox/watcher.h"
#include "sys/tree_guard.h"

static void
fail(json_t *result, const char *voided, const char *evidence)
{
	put_string(result, "outcome", "failed");
	put_string(result, "failureClass", "review");
	put_string(result, "voided", voided);
	put_string(result, "evidence", evidence);
}

static const char *
first_path(const json_t *paths)
{
	return json_object_iter_key(json_object_iter((json_t *)paths));
}

static void
read_verdict(json_t *result, const char *file)
{
	auto_buf struct buf message = { 0 };
	json_auto_t *verdict = NULL;
	struct status status = { 0 };

	if (file_read(file, REQUEST_LIMIT, &message, &status))
		verdict = verdict_parse(buf_string(&message), message.length, &status);
	copy_members(result, verdict, "verdict findings");
	if (status.code)
		fail(result, verdict ? NULL : "invalid_verdict", verdict ? NULL : status.message);
}

static void
judge(
    json_t *result, const struct watcher *watcher, const struct tree_guard *guard, const char *file)
{
	json_auto_t *attempts = git_visible(&guard->git, watcher->attempts);
	json_auto_t *changes = tree_guard_changes(guard);

	put(result, "verdict", NULL);
	put(result, "findings", NULL);
	put_flag(result, "watched", watcher->observer.attached && !watcher->was_blind);
	if (member_is(result, "boundary", "none"))
		fail(result, "no_boundary", "neither bubblewrap nor Landlock works here");
	else if (first_path(attempts))
		fail(result, "write_attempt", first_path(attempts));
	else if (first_path(changes))
		fail(result, "tree_changed", first_path(changes));
	else if (member_is(result, "outcome", "passed"))
		read_verdict(result, file);
}

json_t *
review_call_in(const struct call *call, const json_t *given, struct git git, struct status *status)
{
	auto_free char *cwd = real_folder(git.folder, status);
	auto_free char *scratch = NULL, *file = NULL;
	json_auto_t *request = json_copy((json_t *)given);
	struct tree_guard guard;
	struct watcher watcher;
	json_t *result;

	if (!cwd || (!get(request, "stdoutFile") && !(scratch = make_scratch(status))))
		return NULL;
	if (scratch)
		put_string(request, "stdoutFile", file = xformat("%s/stdout", scratch));
	watcher_init(&watcher, cwd);
	git.folder = cwd;
	tree_guard_init(&guard, git, NULL);
	if ((result = dispatch(call, request, &watcher.observer, status))) {
		tree_guard_forget(&guard, get_string(request, "stdoutFile"));
		tree_guard_forget(&guard, get_string(request, "stderrFile"));
		judge(result, &watcher, &guard, get_string(request, "stdoutFile"));
		status->code = member_is(result, "outcome", "passed") ? EXIT_YES : EXIT_NO;
	}
	tree_guard_release(&guard);
	watcher_release(&watcher);
	if (scratch)
		remove_tree(scratch);
	return result;
}

json_t *
review_call(const struct call *call, const json_t *request, struct status *status)
{
	return review_call_in(
	    call, request, (struct git){ get_string_or(request, "cwd", ".") }, status);
}
