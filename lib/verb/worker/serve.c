#include "verb/worker/serve.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/file.h"
#include "sys/folder.h"
#include "sys/process/descendants.h"
#include "sys/remote/launch.h"
#include "sys/remote/pack.h"
#include "sys/remote/parcel.h"
#include "sys/sandbox/boundary.h"
#include "verb/worker/store.h"
#include "verb/worker/terms.h"

/*
 * The state of one job.  A child process does the work, so that this process can always keep up the
 * exchange of messages with tc-run.
 */
struct service {
	struct channel channel;
	struct store store;
	const struct job_kind *kind;
	json_t *message, *request;
	int pack_in, pack_out;
	int last_message; /* a file in which the child leaves its receipt or its failure */
	int log;          /* the agent's log, positioned after what was sent, or -1 */
};

static char *
scratch_file(const struct service *service, const char *name)
{
	return xformat("%s/%s", service->store.scratch, name);
}

static json_t *
run_verb(
    const struct service *service, const char *program, const char *verb, struct status *status)
{
	auto_buf struct buf text = { 0 }, answer = { 0 };
	auto_close int input = -1, output = file_in_memory(NULL);
	json_t *parsed;

	add_json(&text, service->request);
	input = file_in_memory(&text);
	if (!launch_between(WORDS(program, verb, "-"), input, output, EXIT_NO, status))
		return NULL;
	lseek(output, 0, SEEK_SET);
	while (file_read_more(output, &answer) > 0)
		;
	parsed = json_loadb(buf_string(&answer), answer.length, JSON_ALLOW_NUL, NULL);
	return parsed ? parsed : broken(status, "%s %s gave no answer", program, verb);
}

/* The task's next job may run on another worker, so its workspace is given up at once. */
static bool
vacate(struct service *service, const json_t *answer, struct status *status)
{
	json_auto_t *receipt = NULL;

	copy_members(service->request,
	    service->kind->inside ? get(answer, service->kind->inside) : answer, "taskHead");
	put_string(service->request, "step", "vacate");
	return (receipt = run_verb(service, "tc-park", "workspace", status));
}

static bool
pack_work(const struct service *service, const json_t *refs, struct status *status)
{
	json_auto_t *commits = json_array();

	each_member (name, commit, refs)
		json_array_append(commits, commit);
	return pack_make(&service->store.git, commits, get(service->message, "commits"),
	    service->pack_out, status);
}

static json_t *
do_job(struct service *service, struct status *status)
{
	auto_free char *folder = scratch_file(service, SENT_JOB_FOLDER);
	json_auto_t *answer = NULL, *refs = NULL;
	bool edits = service->kind->edits;

	if (!store_add(&service->store, service->message, service->pack_in, status) ||
	    !(answer = run_verb(service, service->kind->program, service->kind->verb, status)) ||
	    (edits && !vacate(service, answer, status)) ||
	    (get(service->request, "taskId") &&
		!(refs = store_take_refs(&service->store, service->channel.attempt, status))) ||
	    (edits && !pack_work(service, refs, status)))
		return NULL;
	return json_pack("{ss so sO sO*}", "kind", "receipt", "folder", string_new(folder),
	    "answer", answer, "refs", refs);
}

static json_t *
failure_message(const struct status *status)
{
	return json_pack("{ss ss so}", "kind", "failure", "version", TC_VERSION, "error",
	    string_new(status->message));
}

static _Noreturn void
child_main(struct service *service)
{
	struct status status = { 0 };
	struct buf text = { 0 };
	json_t *last;

	prctl(PR_SET_PDEATHSIG, SIGKILL);
	close(STDIN_FILENO);
	close(STDOUT_FILENO);
	open("/dev/null", O_RDWR);
	dup(STDIN_FILENO);
	last = do_job(service, &status);
	add_json(&text, last ? last : failure_message(&status));
	_exit(!write_all(service->last_message, text.data, text.length));
}

static bool
send_progress(struct channel *channel, void *context, struct status *status)
{
	struct service *service = context;
	auto_free char *log = scratch_file(service, SENT_JOB_FOLDER "/stderr");

	if (service->log < 0)
		service->log = open(log, O_RDONLY | O_CLOEXEC);
	return channel_send(channel, json_pack("{ss}", "kind", "progress"), service->log, status);
}

/*
 * Runs the job in a child, and returns the child's last message.  The job is killed if the channel
 * closes, or if tc-run has been silent for too long.
 */
static json_t *
mind_child(struct service *service, struct status *status)
{
	struct channel *channel = &service->channel;
	json_auto_t *unexpected = NULL;
	int ends[2];
	pid_t child;

	if (prctl(PR_SET_CHILD_SUBREAPER, 1) != 0 || pipe2(ends, O_CLOEXEC) != 0 ||
	    (child = fork()) < 0)
		return broken_errno(status, "cannot start the job");
	if (child == 0)
		child_main(service);
	close(ends[1]);
	channel->patience = get_number(service->message, "patience", worker_silence());
	channel->beat = send_progress;
	channel->context = service;
	channel->interrupt = ends[0];
	if ((unexpected = channel_receive(channel, status)))
		broken(status, "a message came in the middle of the job");
	descendants_kill();
	close(ends[0]);
	if (status->code)
		return NULL;
	lseek(service->last_message, 0, SEEK_SET);
	unexpected = json_loadfd(service->last_message, JSON_ALLOW_NUL, NULL);
	return unexpected ? json_incref(unexpected) : broken(status, "the job was killed");
}

/* The most important files come first, because files beyond the size limit are left out. */
static json_t *
names_to_send(const struct service *service)
{
	const char *proof = get_string(service->request, "proofId");
	auto_free char *folder = scratch_file(service, SENT_JOB_FOLDER);
	auto_free char *of_proof = xformat(SENT_PROOFS_FOLDER "/%s", proof ? proof : "");
	json_auto_t *entries = folder_names(folder);
	json_t *names = json_array();

	if (proof)
		push_string(names, of_proof);
	for (const char *rest = "stdout stderr setup-opened gate setup repair"; *rest;) {
		auto_free char *log = next_word(&rest), *name = xformat(SENT_JOB_FOLDER "/%s", log);

		push_string(names, name);
	}
	each_item (entry, entries) {
		auto_free char *name = xformat(SENT_JOB_FOLDER "/%s", json_string_value(entry));

		if (starts_with(json_string_value(entry), "nested."))
			push_string(names, name);
	}
	push_string(names, SENT_IGNORED_FOLDER);
	return names;
}

static bool
send_results(struct service *service, struct status *status)
{
	json_auto_t *names = names_to_send(service);
	off_t room = MOST_FILE_BYTES_BACK;

	each_item (item, names) {
		const char *name = json_string_value(item);
		auto_free char *path = scratch_file(service, name);

		if (!parcel_send_plain(&service->channel, path, name, &room, status))
			return false;
	}
	lseek(service->pack_out, 0, SEEK_SET);
	return channel_send(
	    &service->channel, json_pack("{ss}", "kind", "pack"), service->pack_out, status);
}

/* Receives the job's files, and then the pack, which ends the input. */
static bool
take_inputs(struct service *service, struct status *status)
{
	for (;;) {
		json_auto_t *header = channel_receive(&service->channel, status);

		if (!header)
			return false;
		if (member_is(header, "kind", "pack"))
			return channel_take_body(
			    &service->channel, header, service->pack_in, status);
		if (!parcel_take(&service->channel, header, service->store.scratch, status))
			return false;
	}
}

/*
 * The worker may use a different sandbox from the run's.  It may go without one only if the run has
 * none either.
 */
static bool
accept_job(struct service *service, struct status *status)
{
	json_t *sent = get_path(service->message, "request.site");
	enum boundary_kind kind;

	if (!member_is(service->message, "version", TC_VERSION))
		return broken(status,
		    "it has trustcore " TC_VERSION ", and this is %.40s: install the same on both",
		    get_string_or(service->message, "version", "another"));
	if (!sent || !(service->kind = job_kind_named(get_string(service->message, "job"))))
		return broken(status, "it was sent no job that it knows");
	if (!boundary_detect(&kind, status))
		return false;
	if (kind == BOUNDARY_NONE && !member_is(sent, "boundary", "none"))
		return broken(
		    status, "neither bubblewrap nor Landlock works there: see tc-run doctor");
	put_string(sent, "boundary", boundary_name(kind));
	if (!store_open(&service->store, service->message, service->channel.attempt, status))
		return false;
	service->request = get(service->message, "request");
	put_new(
	    service->request, "site", store_site(&service->store, sent, service->channel.attempt));
	return (service->pack_in = worker_scratch_file(service->store.scratch, status)) >= 0 &&
	    (service->pack_out = worker_scratch_file(service->store.scratch, status)) >= 0;
}

static json_t *
serve(struct service *service, struct status *status)
{
	json_auto_t *commits = NULL, *last = NULL;

	if (!accept_job(service, status) || !(commits = store_commits(&service->store, status)) ||
	    !channel_send(&service->channel,
		json_pack("{ss ss sO sb}", "kind", "greeting", "version", TC_VERSION, "commits",
		    commits, "hasCopies", service->store.has_copies),
		-1, status) ||
	    !take_inputs(service, status) || !(last = mind_child(service, status)))
		return NULL;
	return !member_is(last, "kind", "receipt") || send_results(service, status)
	    ? json_incref(last)
	    : NULL;
}

json_t *
worker_serve(const struct call *call, const json_t *request, struct status *status)
{
	struct service service = { { STDIN_FILENO, STDOUT_FILENO, NULL, worker_queueing(),
				       (off_t)1 << 62 },
		.pack_in = -1, .pack_out = -1, .last_message = -1, .log = -1 };
	int *files[] = { &service.pack_in, &service.pack_out, &service.last_message, &service.log };
	json_t *last;

	(void)call, (void)request;
	if (isatty(STDIN_FILENO))
		return bad_input(
		    status, "a job comes from tc-run, on standard input: see tc-worker(7)");
	service.channel.in = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3);
	service.channel.out = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
	service.last_message = file_in_memory(NULL);
	channel_open(&service.channel);
	if ((service.message = channel_receive(&service.channel, status))) {
		last = serve(&service, status);
		store_release(&service.store);
		if (channel_send(&service.channel, last ? last : failure_message(status), -1,
			&(struct status){ 0 }))
			*status = (struct status){ 0 };
	}
	for (size_t i = 0; i < COUNT(files); i++)
		close_indirect(files[i]);
	channel_close(&service.channel);
	json_decref(service.message);
	if (status->code)
		status_locate(status, "the line to tc-run");
	return status->code ? NULL : json_null();
}
