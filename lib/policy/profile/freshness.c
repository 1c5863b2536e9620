#include "policy/profile/freshness.h"

#include <string.h>

#include "base/instant.h"
#include "base/setting.h"
#include "base/text.h"

enum {
	DEFAULT_TTL_SECONDS = 86400,
	DEFAULT_MAX_CHARS = 2000,
};

static const char heading[] = "Repository profile (evidence-backed, local):\n";
static const char cut_mark[] = "- (truncated)\n";

static bool
is_well_formed(const json_t *profile)
{
	each_item (fact, get(profile, "facts"))
		if (!get_string(fact, "key") || !get(fact, "value") ||
		    !get_string(fact, "evidence"))
			return false;
	return json_is_array(get(profile, "facts")) && get_string(profile, "content_hash") &&
	    get_instant(profile, "generated_at", -1) >= 0;
}

const char *
profile_freshness(const json_t *request, struct status *status)
{
	const json_t *profile = get(request, "profile");
	double age = get_instant(request, "now", 0) - get_instant(profile, "generated_at", 0);
	double ttl =
	    setting_positive(request, "LOKI_REPO_PROFILE_TTL_SECONDS", DEFAULT_TTL_SECONDS, status);

	if (!profile ||
	    (get(profile, "schema_version") && get_integer(profile, "schema_version", 0) != 1))
		return "absent";
	if (!get(profile, "schema_version") || !is_well_formed(profile))
		return "unreadable";
	if (!member_is(profile, "content_hash", get_string(request, "contentHash")))
		return "stale_hash";
	/* A date far ahead would otherwise never expire. */
	return age > ttl || age < -ttl ? "stale_ttl" : "fresh";
}

json_t *
profile_status(const json_t *request, struct status *status)
{
	const char *freshness = profile_freshness(request, status);

	if (!equal(freshness, "fresh"))
		status->code = EXIT_NO;
	return json_pack("{ss}", "status", freshness);
}

static void
add_fact(struct buf *text, const json_t *fact)
{
	auto_buf struct buf line = { 0 };

	buf_printf(&line, "- %s=", get_string(fact, "key"));
	if (get_string(fact, "value"))
		buf_puts(&line, get_string(fact, "value"));
	else
		add_json(&line, get(fact, "value"));
	buf_printf(&line, " (from %s)", get_string(fact, "evidence"));
	add_printable(text, line.data, line.length);
	buf_putc(text, '\n');
}

/*
 * Cuts the text at a line end and adds `cut_mark`.  If the heading does not fit, it leaves nothing.
 */
static void
cut_to(struct buf *text, size_t limit)
{
	const char *last =
	    limit > strlen(cut_mark) ? memrchr(text->data, '\n', limit - strlen(cut_mark)) : NULL;

	buf_resize(text, last ? (size_t)(last + 1 - text->data) : 0);
	if (last)
		buf_puts(text, cut_mark);
}

static double
fragment_limit(const json_t *request, struct status *status)
{
	static const char name[] = "LOKI_REPO_PROFILE_MAX_CHARS";

	if (equal(setting(request, name), "0"))
		return 0;
	return setting_positive(request, name, DEFAULT_MAX_CHARS, status);
}

json_t *
profile_fragment(const json_t *request, struct status *status)
{
	const json_t *facts = get_path(request, "profile.facts");
	double limit = fragment_limit(request, status);
	auto_buf struct buf text = { 0 };

	if (!equal(profile_freshness(request, status), "fresh") || !json_array_size(facts))
		return json_string("");
	buf_puts(&text, heading);
	each_item (fact, facts)
		add_fact(&text, fact);
	if ((double)text.length > limit)
		cut_to(&text, (size_t)limit);
	return string_from_buf(&text);
}
