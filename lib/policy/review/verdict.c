#include "policy/review/verdict.h"

#include <ctype.h>
#include <string.h>

#include "base/field.h"
#include "base/pattern.h"
#include "base/text.h"

#define FENCE "```"

static const struct field finding_fields[] = {
	{ "severity", FIELD_STRING, true },
	{ "path", FIELD_STRING },
	{ "message", FIELD_STRING, true },
	{ 0 },
};

static const struct field verdict_fields[] = {
	{ "verdict", FIELD_STRING, true, "PASS FAIL" },
	{ "findings", FIELD_OBJECTS, true, .members = finding_fields },
	{ 0 },
};

static void
unwrap(const char **start, const char **end)
{
	const size_t size = strlen(FENCE);

	while (*start < *end && isspace((unsigned char)**start))
		++*start;
	while (*start < *end && isspace((unsigned char)(*end)[-1]))
		--*end;
	if ((size_t)(*end - *start) < 2 * size || memcmp(*start, FENCE, size) != 0 ||
	    memcmp(*end - size, FENCE, size) != 0)
		return;
	*start += size;
	*end -= size;
	while (*start < *end && isalpha((unsigned char)**start))
		++*start;
}

/*
 * A finding may quote the escape of a NUL or of half a surrogate pair, which Jansson refuses.
 * The backslash is doubled, so that the escape is kept as text.
 */
static json_t *
load(const char *start, const char *end, json_error_t *error)
{
	static struct pattern unfit = { "\\\\(?:u(?i:d[89ab]..\\\\ud[c-f])|\\\\)(*SKIP)(*FAIL)|"
					"(\\\\)(u(?i:0000|d[89a-f][0-9a-f]{2}))" };
	auto_buf struct buf text = { 0 };

	pattern_replace(&unfit, start, (size_t)(end - start), "$1$1$2", &text);
	return json_loadb(buf_string(&text), text.length, JSON_REJECT_DUPLICATES, error);
}

json_t *
verdict_parse(const char *bytes, size_t length, struct status *status)
{
	const char *start = bytes + bom_length(bytes, length), *end = bytes + length;
	json_auto_t *verdict = NULL;
	json_error_t error;

	unwrap(&start, &end);
	if (!(verdict = load(start, end, &error)))
		return bad_input(status,
		    "not a verdict: %s; expected one {\"verdict\",\"findings\"} and nothing else",
		    error.text);
	if (!fields_check_strictly(verdict_fields, verdict, status))
		return status_locate(status, "not a verdict");
	each_item (finding, get(verdict, "findings"))
		if (!json_object_get(finding, "path"))
			return bad_input(status,
			    "not a verdict: findings.%zu: path is missing: expected a string or null",
			    finding_index);
	status->code = member_is(verdict, "verdict", "PASS") ? EXIT_YES : EXIT_NO;
	return json_incref(verdict);
}
