#include "base/pattern.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum {
	MATCH_STEPS = 1000000,
	MATCH_HEAP_KIB = 16 * 1024,
};

static pcre2_match_context *limits;
static pcre2_match_data *offsets;
static unsigned long give_ups;

bool
pattern_compile(struct pattern *pattern, struct status *status)
{
	PCRE2_UCHAR cause[256];
	PCRE2_SIZE offset;
	int error;

	pattern->code = pcre2_compile(
	    (PCRE2_SPTR)pattern->source, PCRE2_ZERO_TERMINATED, 0, &error, &offset, NULL);
	if (pattern->code)
		return true;
	pcre2_get_error_message(error, cause, sizeof(cause));
	return bad_input(status, "%s at offset %zu of the pattern", (char *)cause, offset);
}

void
pattern_release(struct pattern *pattern)
{
	pcre2_code_free(pattern->code);
	pattern->code = NULL;
}

static const pcre2_code *
ready(struct pattern *pattern)
{
	struct status status;

	if (!limits) {
		limits = pcre2_match_context_create(NULL);
		offsets = pcre2_match_data_create(PATTERN_GROUPS, NULL);
		if (!limits || !offsets)
			errx(EXIT_BROKEN, "out of memory");
		pcre2_set_match_limit(limits, MATCH_STEPS);
		pcre2_set_heap_limit(limits, MATCH_HEAP_KIB);
	}
	if (!pattern->code && !pattern_compile(pattern, &status)) {
		warnx("bug: %s %s", status.message, pattern->source);
		abort();
	}
	return pattern->code;
}

bool
pattern_find(struct pattern *pattern, const char *subject, size_t length, struct match *match)
{
	const pcre2_code *code = ready(pattern);
	int groups = pcre2_match(code, (PCRE2_SPTR)subject, length, 0, 0, offsets, limits);
	const PCRE2_SIZE *pair = pcre2_get_ovector_pointer(offsets);

	give_ups += groups < 0 && groups != PCRE2_ERROR_NOMATCH;
	if (groups < 0 || !match)
		return groups >= 0;
	*match = (struct match){ 0 };
	/* Zero means that there were more groups than room. */
	for (int i = 0; i < (groups ? groups : PATTERN_GROUPS); i++, pair += 2)
		if (pair[0] != PCRE2_UNSET && pair[0] <= pair[1])
			match->group[i] = (struct span){ subject + pair[0], pair[1] - pair[0] };
	return true;
}

bool
pattern_matches(struct pattern *pattern, const char *string)
{
	return string && pattern_find(pattern, string, strlen(string), NULL);
}

struct span
pattern_group(const struct pattern *pattern, const struct match *match, const char *name)
{
	int number = pcre2_substring_number_from_name(pattern->code, (PCRE2_SPTR)name);

	return number > 0 && number < PATTERN_GROUPS ? match->group[number] : (struct span){ 0 };
}

char *
span_string(struct span span)
{
	return span.start ? xstrndup(span.start, span.length) : NULL;
}

void
pattern_replace(struct pattern *pattern, const char *subject, size_t length,
    const char *replacement, struct buf *out)
{
	const uint32_t options = PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_OVERFLOW_LENGTH |
	    PCRE2_SUBSTITUTE_UNSET_EMPTY;
	const pcre2_code *code = ready(pattern);
	PCRE2_SIZE size = length + 1;
	int result;

	/* If the room is too small, PCRE2 sets `size` to what it needs. */
	do {
		PCRE2_UCHAR *room = (PCRE2_UCHAR *)buf_reserve(out, size);

		result = pcre2_substitute(code, (PCRE2_SPTR)subject, length, 0, options, offsets,
		    limits, (PCRE2_SPTR)replacement, PCRE2_ZERO_TERMINATED, room, &size);
	} while (result == PCRE2_ERROR_NOMEMORY && size != PCRE2_UNSET);
	give_ups += result < 0;
	if (result < 0)
		buf_add(out, subject, length);
	else
		buf_resize(out, out->length + size);
}

unsigned long
pattern_give_ups(void)
{
	return give_ups;
}
