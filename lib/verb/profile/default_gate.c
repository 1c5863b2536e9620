#include "verb/profile/default_gate.h"

#include <stdlib.h>

#include "policy/path_kind.h"
#include "policy/profile/candidates.h"
#include "policy/profile/default_gate.h"
#include "sys/file.h"
#include "verb/profile/judging.h"
#include "verb/profile/survey.h"
#include "verb/seat/preset_file.h"

const struct field gate_members[] = {
	{ "name", FIELD_STRING, .required = true },
	{ "cmd", FIELD_STRING, .required = true },
	{ "timeoutSeconds", FIELD_NUMBER },
	{ "optional", FIELD_FLAG },
	{ "report", FIELD_STRING },
	{ 0 },
};

static const struct field candidate_members[] = {
	{ "gate", FIELD_OBJECTS, .required = true, .members = gate_members },
	{ "setup", FIELD_STRING },
	{ "discovered", FIELD_FLAG },
	{ "reason", FIELD_STRING },
	{ "fix", FIELD_STRING },
	{ "logFile", FIELD_STRING },
	{ "evidence", FIELD_STRING },
	{ 0 },
};

const struct field default_gate_fields[] = {
	ABOUT_A_REPO,
	{ "gate", FIELD_OBJECTS, .members = gate_members },
	{ "setup", FIELD_STRING },
	{ "checks", FIELD_OBJECTS, .members = result_members },
	{ "earlierChecks", FIELD_OBJECTS, .members = result_members },
	{ "allowRedBase", FIELD_FLAG },
	{ "survey", FIELD_OBJECT },
	{ "withCandidates", FIELD_FLAG, .option = "--candidates" },
	{ "absent", FIELD_STRINGS },
	{ "candidates", FIELD_OBJECTS, .members = candidate_members },
	{ "trackedFile", FIELD_STRING },
	{ "lacksSource", FIELD_FLAG },
	{ "virtualEnv", FIELD_STRING },
	{ 0 },
};

static json_t *
absent_programs(const json_t *request)
{
	json_auto_t *candidates = default_gate_candidates(request);
	json_t *absent = json_array();

	each_item (candidate, candidates) {
		json_auto_t *programs = candidate_programs(candidate, !get(request, "setup"));

		each_item (program, programs)
			if (!is_on_path(json_string_value(program), getenv("PATH")))
				json_array_append(absent, program);
	}
	return absent;
}

static json_t *
read_paths(const char *file, struct status *status)
{
	auto_buf struct buf bytes = { 0 };

	return file_read(file, 8 * REQUEST_LIMIT, &bytes, status) ? split_nul_list(&bytes) : NULL;
}

static bool
holds_any(const json_t *paths, bool (*is_wanted)(const char *))
{
	each_item (path, paths)
		if (is_wanted(json_string_value(path)))
			return true;
	return false;
}

static bool
may_be_code(const char *path)
{
	return may_be_tested(path, true);
}

/*
 * Sets the check's `opened` to the first tracked file that it opened and may be testing, or to an
 * empty array.  One file is enough for the decision, and keeps the recorded request small.  If the
 * check was not watched, `opened` stays absent.
 */
static void
gather_opened(json_t *check, const json_t *tracked, bool has_source)
{
	const char *opened_file = get_string(check, "openedFile");
	struct status unknown;
	json_auto_t *opened = opened_file ? read_paths(opened_file, &unknown) : NULL;
	json_auto_t *set = json_object();

	if (!opened)
		return;
	each_item (path, opened)
		put_flag(set, json_string_value(path), true);
	put_new(check, "opened", json_array());
	each_item (path, tracked)
		if (get(set, json_string_value(path)) &&
		    may_be_tested(json_string_value(path), has_source)) {
			json_array_append(get(check, "opened"), path);
			return;
		}
}

static void
gather_tracked(json_t *request, const char *tracked_file)
{
	struct status unknown;
	json_auto_t *tracked = read_paths(tracked_file, &unknown);
	bool has_source = holds_any(tracked, is_source_file);

	/* A new project has no code yet, so its gate cannot be faulted for opening none. */
	if (!holds_any(tracked, may_be_code))
		return;
	if (!has_source)
		put_flag(request, "lacksSource", true);
	each_item (check, get(request, "checks"))
		gather_opened(check, tracked, has_source);
}

bool
default_gate_gather(const struct call *call, json_t *request, struct status *status)
{
	if (get(request, "trackedFile"))
		gather_tracked(request, get_string(request, "trackedFile"));
	json_object_del(request, "trackedFile");
	if (default_gate_needs_survey(request) && !survey_gather(call, request, status))
		return false;
	if (get_flag(request, "withCandidates") && !get(request, "absent"))
		put_new(request, "absent", absent_programs(request));
	return true;
}
