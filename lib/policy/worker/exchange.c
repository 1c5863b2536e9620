#include "policy/worker/exchange.h"

#include <string.h>

#include "base/pattern.h"
#include "base/secret.h"
#include "base/text.h"
#include "policy/journal/event.h"

#define OF_ANY_CALL \
	"outcome exitCode timedOut failureClass evidence resetAt costUsd tokens allowances " \
	"seconds boundary logFile "

static const struct job_kind kinds[] = {
	{ "work", "tc-park", "call", "receipt",
	    OF_ANY_CALL
	    "sessionId claim subject account taskHead ignored outOfScope treeCorrupt unresolved",
	    true },
	{ "probe", "tc-park", "call", "receipt", OF_ANY_CALL },
	{ "review", "tc-review", "call", "receipt", OF_ANY_CALL "watched verdict findings voided" },
	{ "repair", "tc-park", "workspace", NULL, "outcome exitCode taskHead", true },
	{ "proof", "tc-review", "prove", NULL, "green boundary checks setupRan oneAtATime" },
};

const struct job_kind *
job_kind_named(const char *name)
{
	for (size_t i = 0; i < COUNT(kinds); i++)
		if (equal(name, kinds[i].name))
			return &kinds[i];
	return NULL;
}

/* A small number in a variable such as MAX_THINKING_TOKENS is a limit, and no secret. */
static bool
may_be_key(const char *name, const char *value)
{
	static struct pattern limit = { "^\\d{1,6}\\z" };

	return holds_secret(value) ||
	    (is_secret_name(name) && !(strstr(name, "TOKENS") && pattern_matches(&limit, value)));
}

/* A shipped wrapper's path is made relative, so that the worker runs its own copy. */
static json_t *
binding_to_send(const json_t *binding, const char *presets)
{
	json_t *sent = json_copy((json_t *)binding), *env = json_object();
	const char *path = get_string(binding, "path");

	each_member (name, value, get(binding, "env"))
		if (json_is_string(value) && !may_be_key(name, json_string_value(value)))
			put(env, name, value);
	put_new(sent, "env", env);
	if (starts_with(path, presets) && path[strlen(presets)] == '/')
		put_string(sent, "path", path + strlen(presets) + 1);
	return sent;
}

json_t *
exchange_request(const json_t *request, const char *presets)
{
	json_t *sent = json_object(), *site = json_object();

	copy_members(sent, request,
	    "taskId baseHead taskHead step phase seat attempt sessionId maxCost paths sharedPaths "
	    "baseProof ontoHead movedTree proofId check cold repaired earlierFolder oneAtATime "
	    "companyFailures alone");
	put_string(sent, "folder", SENT_JOB_FOLDER);
	if (get(request, "binding"))
		put_new(sent, "binding", binding_to_send(get(request, "binding"), presets));
	copy_members(site, get(request, "site"), "gate setup repair copy writable boundary");
	put_new(sent, "site", site);
	return sent;
}

bool
exchange_takes_file(const json_t *request, const char *path)
{
	static struct pattern of_job = { "(?s)^" SENT_JOB_FOLDER "/(stdout|stderr|setup-opened|"
					 "(setup|gate|repair|nested\\.\\w+)/.+)\\z" };
	static struct pattern of_proof = { "^(generated|opened)\\z" };
	auto_free char *proof =
	    xformat(SENT_PROOFS_FOLDER "/%s/", get_string_or(request, "proofId", ""));
	auto_free char *ignored =
	    xformat(SENT_IGNORED_FOLDER "/%s/", get_string_or(request, "taskId", ""));

	return path &&
	    (pattern_matches(&of_job, path) || starts_with(path, ignored) ||
		(starts_with(path, proof) && pattern_matches(&of_proof, path + strlen(proof))));
}

bool
exchange_takes_ref(const char *name)
{
	static struct pattern allowed = { "^(work|saved-[0-9a-f]{12})\\z" };

	return name && pattern_matches(&allowed, name);
}

/* This machine will open every member whose name ends in "File", so each one is checked. */
static bool
move_paths(json_t *value, const char *theirs, const char *ours, struct status *status)
{
	json_auto_t *members = json_copy(value);

	each_item (item, value)
		if (!move_paths(item, theirs, ours, status))
			return false;
	each_member (key, member, members) {
		const char *path = json_string_value(member);

		if (!ends_with(key, "File") || json_is_null(member)) {
			if (!move_paths(member, theirs, ours, status))
				return false;
		} else if (starts_with(path, theirs) && path[strlen(theirs)] == '/' &&
		    !strstr(path + strlen(theirs), "/..")) {
			auto_free char *here = xformat("%s%s", ours, path + strlen(theirs));

			put_string(value, key, here);
		} else {
			return broken(status, "its %.40s is not in the job's folder", key);
		}
	}
	return true;
}

static bool
is_whole(const struct job_kind *kind, const json_t *receipt, struct status *status)
{
	if (!fields_check(event_fields, receipt, status))
		return false;
	if (equal(kind->name, "proof") ? json_array_size(get(receipt, "checks"))
				       : get(receipt, "outcome") != NULL)
		return true;
	return broken(status, "its receipt has no result");
}

json_t *
exchange_receipt(const struct job_kind *kind, const json_t *answer, const char *theirs,
    const char *ours, struct status *status)
{
	json_auto_t *receipt = json_object();

	copy_members(receipt, kind->inside ? get(answer, kind->inside) : answer, kind->members);
	return move_paths(receipt, theirs, ours, status) && is_whole(kind, receipt, status)
	    ? json_incref(receipt)
	    : NULL;
}
