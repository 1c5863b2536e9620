#include "policy/manifest/manifest.h"

#include <string.h>

#include "base/containers.h"
#include "base/text.h"
#include "policy/manifest/scope.h"
#include "policy/plan/waves.h"

const struct field stream_fields[] = {
	{ "name", FIELD_STRING, true },
	{ "paths", FIELD_STRINGS },
	{ "acceptance", FIELD_STRING },
	{ "blockedBy", FIELD_STRINGS },
	{ 0 },
};

static const struct field manifest_fields[] = {
	{ "schema_version", FIELD_COUNT, true },
	{ "base_sha", FIELD_STRING, true },
	{ "integration_owner", FIELD_STRING, true },
	{ "streams", FIELD_OBJECTS, true },
	{ 0 },
};

static json_t *
planned_stream(const json_t *stream, struct status *status)
{
	json_t *planned, *scopes;

	if (says_nothing(get_string(stream, "name")))
		return bad_input(status, "no name: give each stream one");
	if (says_nothing(get_string(stream, "acceptance")))
		return bad_input(status, "no acceptance: say what shows that its work is done");
	if (!(scopes = scopes_normalised(get(stream, "paths"), status)))
		return NULL;
	planned = json_object();
	copy_members(planned, stream, "name");
	put_new(planned, "paths", scopes);
	copy_members(planned, stream, "acceptance blockedBy");
	return planned;
}

json_t *
manifest_plan(const json_t *request, struct status *status)
{
	const char *owner = get_string(request, "integrationOwner");
	json_auto_t *streams = json_array();

	if (says_nothing(get_string(request, "baseSha")))
		return bad_input(
		    status, "baseSha is empty: expected the commit that work starts from");
	if (says_nothing(owner) || strchr(owner, ','))
		return bad_input(
		    status, "integrationOwner: expected the name of the single owner who merges");
	each_item (stream, get(request, "streams"))
		if (json_array_append_new(streams, planned_stream(stream, status)) != 0)
			return status_locate(
			    status, "stream \"%.80s\"", get_string(stream, "name"));
	if (!waves_assign(streams, "name", "stream", status))
		return NULL;
	return json_pack("{si sO sO sO so}", "schema_version", 1, "base_sha",
	    get(request, "baseSha"), "integration_owner", get(request, "integrationOwner"),
	    "streams", streams, "profile_snapshot",
	    string_new(get_string_or(request, "profileSnapshot", "")));
}

/* Takes ownership of `detail`. */
static json_t *
verdict(const char *word, char *detail, struct status *status)
{
	auto_free char *taken = detail;

	if (!equal(word, "accepted"))
		status->code = EXIT_NO;
	return json_pack("{ss so}", "verdict", word, "detail", string_new(taken));
}

static json_t *
verdict_out_of_scope(const char *name, const json_t *out, struct status *status)
{
	size_t count = json_array_size(out);
	json_t *answer = verdict("rejected_out_of_scope",
	    xformat("%s changed %zu path%s outside its scope: %s%s", name, count,
		count == 1 ? "" : "s", json_string_value(json_array_get(out, 0)),
		count == 1 ? "" : ", ..."),
	    status);

	put(answer, "outOfScope", out);
	return answer;
}

/* `manifest` is NULL if the request gives its own `paths`. */
static json_t *
judge(const json_t *request, const json_t *manifest, const json_t *scopes, struct status *status)
{
	const char *name = get_string(request, "name"), *base = get_string(request, "baseSha");
	const char *integrator = get_string(request, "integrator");
	const char *owner = get_string_or(manifest, "integration_owner", "nobody");
	const char *head = get_string_or(request, "headSha", get_string(manifest, "base_sha"));
	json_auto_t *out = paths_out_of_scope(scopes, request);

	if (integrator && !member_is(manifest, "integration_owner", integrator))
		return verdict("rejected_not_owner",
		    xformat("%s may integrate, not %s", owner, integrator), status);
	if (!equal(base, head))
		return verdict("rejected_stale_base",
		    xformat("%s began at %s, but the head is %s", name, base, head), status);
	if (json_array_size(out))
		return verdict_out_of_scope(name, out, status);
	if (!get_flag(request, "acceptanceMet"))
		return verdict(
		    "rejected_acceptance", xformat("%s has not met its acceptance", name), status);
	return verdict("accepted", xformat("%s is current, in scope and done", name), status);
}

static bool
is_usable(const json_t *manifest)
{
	struct status ignored;

	return get_integer(manifest, "schema_version", 0) == 1 &&
	    fields_check(manifest_fields, manifest, &ignored);
}

json_t *
manifest_validate(const json_t *request, struct status *status)
{
	const json_t *manifest = get(request, "manifest"), *stream = request;
	const char *name = get_string(request, "name");
	json_auto_t *scopes = NULL;

	if (manifest || !get(request, "paths")) {
		if (!is_usable(manifest))
			return bad_input(status,
			    "no manifest that can be read: write one with tc-manifest plan");
		if (!(stream = get_item_with(get(manifest, "streams"), "name", name)))
			return verdict("rejected_unknown_stream",
			    xformat("the manifest has no stream named %s", name), status);
		if (!fields_check(stream_fields, stream, status))
			return status_locate(status, "no manifest that can be read");
	} else if (!get(request, "headSha")) {
		return bad_input(status, "headSha is missing: without a manifest it is needed");
	}
	if (!(scopes = scopes_allowed(get(stream, "paths"), request, status)))
		return NULL;
	return judge(request, manifest, scopes, status);
}
