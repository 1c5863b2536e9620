#include "verb/worker/send.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/text.h"
#include "sys/clock.h"
#include "sys/data_file.h"
#include "sys/file.h"
#include "sys/folder.h"
#include "sys/random.h"
#include "sys/remote/launch.h"
#include "sys/remote/pack.h"
#include "sys/remote/parcel.h"
#include "verb/job/site.h"
#include "verb/park/report.h"
#include "verb/worker/results.h"
#include "verb/worker/terms.h"

#define RECEIPT_FILE "receipt"
#define ATTEMPT_DIGITS 16

bool
job_is_sent(const struct job *job)
{
	return json_array_size(get(job->site, "workers"));
}

json_t *
job_sent_receipt(const struct job *job)
{
	auto_free char *file = job_file(job, RECEIPT_FILE);
	struct status absent;

	return file_read_json(file, &absent);
}

/* A pack is made from commits, so the job's tree is committed on top of its base. */
static json_t *
commits_needed(const struct job *job, struct status *status)
{
	const char *head = get_string_or(job->request, "ontoHead", job->base);
	const char *tree = get_string_or(job->request, "movedTree", job->tree);
	auto_free char *commit = NULL;

	if (!head)
		return json_array();
	commit =
	    git_line(&job->store, WORDS("commit-tree", "-p", head, "-m", "Sent", tree), status);
	return commit ? json_pack("[s]", commit) : NULL;
}

static void
add_file(struct buf *text, const char *path)
{
	struct status absent;

	if (path && file_read(path, REQUEST_LIMIT, text, &absent))
		buf_putc(text, '\n');
}

static json_t *
job_message(const struct job *job, const char *kind, const json_t *commits, bool with_copies)
{
	const char *git_dir = get_string(job->site, "gitDir");
	auto_free char *installed = path_installed("presets"), *presets = realpath(installed, NULL);
	auto_free char *excludes = xformat("%s/info/exclude", git_dir),
		       *shallow = xformat("%s/shallow", git_dir);
	auto_free char *copies = with_copies ? site_copies_hash(job->site) : NULL;
	auto_buf struct buf ignored = { 0 }, cut_off = { 0 }, name = { 0 };
	char host[256] = "";

	gethostname(host, sizeof(host) - 1);
	buf_printf(&name, "%s %s", host, git_dir);
	add_file(&ignored, get_string(job->site, "globalIgnore"));
	add_file(&ignored, excludes);
	file_read(shallow, REQUEST_LIMIT, &cut_off, &(struct status){ 0 });
	return json_pack("{ss ss ss ss ss* sf sO so so so}", "kind", "job", "version", TC_VERSION,
	    "job", kind, "repository", digest_bytes(name.data, name.length).hex, "copies", copies,
	    "patience", worker_silence(), "commits", commits, "ignore", string_from_buf(&ignored),
	    "shallow", string_from_buf(&cut_off), "request",
	    exchange_request(job->request, presets ? presets : installed));
}

static bool
send_files(struct channel *channel, const struct job *job, bool with_copies, struct status *status)
{
	const char *proof = get_string_or(job->request, "baseProof", "none");
	auto_free char *prompt = job_file(job, "prompt"), *merge = job_task_file(job, "merge");
	auto_free char *generated = job_proof_file(job, proof, "generated");
	auto_free char *as_merge =
	    xformat("tasks/%s/merge", get_string_or(job->request, "taskId", "none"));
	auto_free char *as_generated = xformat(SENT_PROOFS_FOLDER "/%s/generated", proof);

	each_item (copy, with_copies ? get(job->site, "copy") : NULL) {
		auto_free char *path =
		    xformat("%s/%s", get_string(job->site, "repo"), json_string_value(copy));
		auto_free char *name = xformat(SENT_COPIES_FOLDER "/%s", json_string_value(copy));

		if (!parcel_send(channel, path, name, status))
			return false;
	}
	return parcel_send(channel, prompt, SENT_JOB_FOLDER "/prompt", status) &&
	    parcel_send(channel, generated, as_generated, status) &&
	    (!member_is(job->request, "step", "resolve") ||
		parcel_send(channel, merge, as_merge, status));
}

static bool
send_objects(struct channel *channel, const struct job *job, const json_t *commits,
    const json_t *greeting, struct status *status)
{
	json_auto_t *had = commits_known(&job->store, get(greeting, "commits"), status);
	auto_close int pack = had ? worker_scratch_file(job->folder, status) : -1;

	return pack >= 0 && pack_make(&job->store, commits, had, pack, status) &&
	    channel_send(channel, json_pack("{ss}", "kind", "pack"), pack, status);
}

/*
 * Sends the job and receives its results.  `facts` collects what is journalled if the job is lost.
 */
static json_t *
converse(struct channel *channel, const struct job *job, const struct job_kind *kind, json_t *facts,
    struct status *status)
{
	const json_t *worker =
	    json_array_get(get(job->site, "workers"), (size_t)get_integer(facts, "worker", 0));
	bool with_copies =
	    get_flag(job->site, "sendCopies") || equal(json_string_value(worker), LOCAL_WORKER);
	json_auto_t *commits = commits_needed(job, status), *greeting = NULL;
	json_t *message = commits ? job_message(job, kind->name, commits, with_copies) : NULL;

	/* The local worker is this machine, so it gets the binding with its keys. */
	if (equal(json_string_value(worker), LOCAL_WORKER))
		copy_members(get(message, "request"), job->request, "binding");
	if (!message || !channel_send(channel, message, -1, status) ||
	    !(greeting = channel_receive(channel, status)))
		return NULL;
	/*
	 * From here on the job ends when its input closes, so the launcher need not be signalled.
	 * It may be an ssh whose connection other jobs share.
	 */
	launch_end_with_us(0);
	if (!member_is(greeting, "kind", "greeting") ||
	    !member_is(greeting, "version", TC_VERSION)) {
		put_flag(facts, "unfit", true);
		return get_string(greeting, "error")
		    ? broken(status, "%.300s", get_string(greeting, "error"))
		    : broken(status,
			  "it has trustcore %.40s, and this is " TC_VERSION
			  ": install the same on both",
			  get_string_or(greeting, "version", "of no known version"));
	}
	channel->patience = worker_silence();
	if (!send_files(channel, job, with_copies && !get_flag(greeting, "hasCopies"), status) ||
	    !send_objects(channel, job, commits, greeting, status))
		return NULL;
	put_number(facts, "bytesSent", (double)channel->bytes_sent);
	channel->beat = channel_beat;
	return results_receive(channel, job, kind, facts, status);
}

/* Unlike dash, bash execs a simple command, so the launcher itself becomes our child. */
static pid_t
start_launcher(const char *worker, struct channel *channel, int errors, struct status *status)
{
	auto_free char *command =
	    xformat("%s tc-run job", equal(worker, LOCAL_WORKER) ? "exec" : worker);
	int to[2] = { -1, -1 }, from[2] = { -1, -1 };
	pid_t pid = -1;

	if (pipe2(to, O_CLOEXEC) == 0 && pipe2(from, O_CLOEXEC) == 0)
		pid = launch(WORDS("bash", "--norc", "-c", command),
		    (int[]){ to[0], from[1], errors }, IN_OWN_GROUP, status);
	else
		broken_errno(status, "cannot make a pipe");
	/*
	 * A job that is still queued cannot see its input close, so pass SIGTERM on to the
	 * launcher.
	 */
	launch_end_with_us(pid > 0 ? pid : 0);
	close_indirect(&to[0]);
	close_indirect(&from[1]);
	channel->out = to[1];
	channel->in = from[0];
	channel_open(channel);
	return pid;
}

static json_t *
note_loss(const struct job *job, json_t *facts, const char *log, struct status *status)
{
	auto_free char *file = xformat("%s/%s", get_string(job->site, "state"),
	    get_string_or(job->request, "lostFile", "lost"));
	json_auto_t *said = report_evidence(NULL, log);

	put_string(facts, "reason", status->message);
	put_string(facts, "logFile", log);
	if (said)
		put(facts, "evidence", said);
	if (file_replace_json(file, facts, status))
		status_locate(
		    status, "worker %lld lost a job", get_integer(facts, "worker", 0) + 1);
	status->code = EXIT_BROKEN;
	return NULL;
}

static json_t *
keep_receipt(const struct job *job, json_t *receipt, const json_t *facts, struct status *status)
{
	auto_free char *file = job_file(job, RECEIPT_FILE);

	copy_members(receipt, facts, "bytesSent");
	return file_write_json(file, receipt, status) ? json_incref(receipt) : NULL;
}

json_t *
job_send(const struct job *job, const char *kind, struct status *status)
{
	long long number = get_integer(job->request, "worker", 0);
	const char *worker =
	    json_string_value(json_array_get(get(job->site, "workers"), (size_t)number));
	json_auto_t *facts = json_pack("{sI}", "worker", number), *receipt = NULL;
	auto_free char *log = job_file(job, "launcher");
	struct sink sink = { -1, -1 };
	struct channel channel = { -1, -1, NULL, worker_queueing(), MOST_BYTES_BACK, &sink };
	int errors = worker ? sink_open(&sink, log, status) : -1;
	pid_t launcher = -1;

	if (!worker)
		return bad_input(status, "worker: the site has no worker %lld", number);
	if (!clock_is_virtual())
		sleep((unsigned)get_integer(job->request, "workerWait", 0));
	if (errors >= 0 && (channel.attempt = random_name(ATTEMPT_DIGITS, status)))
		launcher = start_launcher(worker, &channel, errors, status);
	close_indirect(&errors);
	if (launcher >= 0)
		receipt = converse(&channel, job, job_kind_named(kind), facts, status);
	channel_close(&channel);
	if (launcher >= 0 && !receipt)
		put_number(facts, "exitCode", launch_end_group(launcher));
	launch_end_with_us(0);
	sink_close(&sink, &(struct status){ 0 });
	if (launcher < 0)
		return NULL;
	return receipt ? keep_receipt(job, receipt, facts, status)
		       : note_loss(job, facts, log, status);
}
