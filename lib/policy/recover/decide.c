#include "policy/recover/decide.h"

#include <ctype.h>
#include <math.h>

#include "base/setting.h"
#include "base/text.h"
#include "policy/defaults.h"
#include "policy/recover/class.h"
#include "policy/recover/classify.h"

enum {
	LONGEST_BACKOFF = 300,
};

struct limits {
	double repeats, attempts, seconds, cost;
};

static bool
read_limits(const json_t *request, struct limits *limits, struct status *status)
{
	const char *cost = setting(request, "LOKI_RECOVERY_MAX_COST");

	*limits = (struct limits){ .cost = INFINITY };
	/* The default is no cap at all, so a mistyped value has to be an error. */
	if (cost && !(parse_number(cost, &limits->cost) && limits->cost >= 0))
		return bad_input(
		    status, "LOKI_RECOVERY_MAX_COST=%.40s: expected dollars, such as 2.50", cost);
	limits->repeats = setting_positive(request, "LOKI_RECOVERY_SIGNATURE_THRESHOLD", 3, status);
	limits->attempts =
	    setting_positive(request, "LOKI_RECOVERY_MAX_ATTEMPTS", DEFAULT_MAX_ATTEMPTS, status);
	limits->seconds =
	    setting_positive(request, "LOKI_RECOVERY_MAX_SECONDS", DEFAULT_MAX_SECONDS, status);
	return true;
}

static const char *
cap_reached(const json_t *request, const json_t *failure, const struct limits *limits)
{
	/* The total is at least this call's cost, even if the caller has not counted that yet. */
	double cost = fmax(get_number(request, "costSpent", 0),
	    get_number(request, "costUsd", get_number(failure, "costUsd", 0)));

	if (get_number(request, "attempts", 0) >= limits->attempts)
		return "cap_attempts";
	if (get_number(request, "elapsedSeconds", 0) >= limits->seconds)
		return "cap_time";
	return cost >= limits->cost ? "cap_cost" : NULL;
}

static bool
is_blank(const json_t *text)
{
	const char *bytes = json_string_value(text);
	size_t length = json_string_length(text), at = text ? bom_length(bytes, length) : 0;

	while (at < length && isspace((unsigned char)bytes[at]))
		at++;
	return at == length;
}

static bool
is_failed_build(const json_t *request, const char *class)
{
	return get_integer(request, "buildExitCode", 0) || equal(class, "gate");
}

static const char *
default_signature(const json_t *request, const char *class)
{
	const json_t *output = get(request, "output"), *out = get(request, "stdout"),
		     *err = get(request, "stderr");

	if (equal(class, "auth"))
		return "auth_error";
	if (equal(class, "rate_limited"))
		return "rate_limited";
	if (is_failed_build(request, class))
		return "build_failed";
	if ((output || out || err) && is_blank(output) && is_blank(out) && is_blank(err))
		return "provider_empty_output";
	return among(class, PERMANENT_CLASSES) ? class : "unknown";
}

char *
recover_signature(const json_t *request, const char *class)
{
	const char *given = get_string_or(request, "signature", ""),
		   *tree = get_string_or(request, "onTree", "");

	if (*given)
		return xstrdup(given);
	return *tree ? xformat("%s@%.12s", class, tree)
		     : xstrdup(default_signature(request, class));
}

static double
repeats(const json_t *history, const char *signature)
{
	size_t size = json_array_size(history), start = size;

	while (start && equal(json_string_value(json_array_get(history, start - 1)), signature))
		start--;
	return (double)(size - start);
}

static json_t *
answer(const char *action, const char *reason, const char *detail, const char *class)
{
	auto_free char *whole = xformat("%s%s", reason, detail);

	return json_pack(
	    "{ss so ss}", "action", action, "reason", string_new(whole), "failureClass", class);
}

static json_t *
retry(const json_t *request, const json_t *failure, const char *class)
{
	json_t *decision = answer("retry", "transient:", class, class);
	double backoff = ldexp(get_number(request, "backoffSeconds", DEFAULT_BACKOFF_SECONDS),
	    (int)get_integer(request, "attempts", 0));

	put(decision, "resetAt", NULL);
	put_number(decision, "waitSeconds", fmin(backoff, LONGEST_BACKOFF));
	if (equal(class, "rate_limited"))
		copy_members(decision, failure, "resetAt waitSeconds");
	return decision;
}

static json_t *
first_rule(const json_t *request, const json_t *failure, const char *signature,
    const struct limits *limits)
{
	const char *class = get_string(failure, "failureClass"), *cap;
	bool corrupt = get_flag(request, "treeCorrupt"),
	     unavailable = get_flag(request, "providerUnavailable"),
	     build_failed = is_failed_build(request, class);
	json_t *decision;

	if (get_integer(request, "exitCode", 1) == 0 && equal(class, "none") && !corrupt &&
	    !unavailable && !build_failed)
		return answer("proceed", "ok", "", class);
	if (among(class, PERMANENT_CLASSES) && !equal(setting(request, "LOKI_SMART_RETRY"), "0"))
		return answer("stop", "permanent:", class, class);
	if (repeats(get(request, "history"), signature) >= limits->repeats)
		return answer("stop", "repeated_signature:", signature, class);
	if ((cap = cap_reached(request, failure, limits)))
		return answer(get_flag(request, "escalated") ? "stop" : "escalate", cap, "", class);
	if (corrupt)
		return answer("checkpoint_rollback", "tree_corrupt", "", class);
	if (unavailable) {
		decision = answer("failover", "provider_unavailable", "", class);
		put_string(decision, "requestTier", "development");
		return decision;
	}
	if (build_failed)
		return answer("revise", "build_failed", "", class);
	return retry(request, failure, class);
}

json_t *
recover_decide(const json_t *request, struct status *status)
{
	json_auto_t *failure = recover_classify(request, status);
	auto_free char *signature = NULL;
	struct limits limits;
	json_t *decision;

	if (!failure || !read_limits(request, &limits, status))
		return NULL;
	signature = recover_signature(request, get_string(failure, "failureClass"));
	decision = first_rule(request, failure, signature, &limits);
	if (*get_string_or(request, "onTree", ""))
		put_string(decision, "signature", signature);
	return decision;
}
