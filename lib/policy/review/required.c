#include "policy/review/required.h"

#include <string.h>

#include "base/text.h"
#include "policy/path_kind.h"

#define WORD_ENDS " \t\n;&|()<>'\"`="

bool
risk_may_skip_review(const char *risk)
{
	return among(risk, "low normal");
}

bool
command_names_path(const char *command, const char *path)
{
	for (const char *at = command; *path && (at = strstr(at, path)); at++)
		if ((at == command || strchr(WORD_ENDS "/", at[-1])) &&
		    strchr(WORD_ENDS, at[strlen(path)]))
			return true;
	return false;
}

static bool
gate_names(const json_t *request, const char *path)
{
	each_item (check, get(request, "gate"))
		if (command_names_path(get_string_or(check, "cmd", ""), path))
			return true;
	return command_names_path(get_string_or(request, "check", ""), path);
}

/* A change to the files that judge the work could make any gate green, so it needs a review. */
static const char *
reason_to_review(const json_t *request, const char *path)
{
	if (is_manifest(path) || is_lockfile(path))
		return "manifest_changed";
	if (is_ci_file(path))
		return "ci_changed";
	if (is_test_setting(path) ||
	    (is_test_file(path) && !array_holds_string(get(request, "addedPaths"), path)))
		return "test_changed";
	return gate_names(request, path) ? "gate_changed" : NULL;
}

static json_t *
answer(bool required, const char *reason, const char *detail)
{
	auto_free char *whole = xformat("%s:%s", reason, detail);

	return json_pack("{sb so}", "required", required, "reason", string_new(whole));
}

json_t *
review_required(const json_t *request, struct status *status)
{
	const char *risk = get_string_or(request, "risk", "unknown"), *reason;

	(void)status;
	if (!risk_may_skip_review(risk))
		return answer(true, "risk", risk);
	each_item (path, get(request, "changedPaths"))
		if ((reason = reason_to_review(request, json_string_value(path))))
			return answer(true, reason, json_string_value(path));
	return answer(false, "risk", risk);
}
