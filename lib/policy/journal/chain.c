#include "policy/journal/chain.h"

#include <string.h>

#include "base/instant.h"
#include "base/text.h"
#include "policy/journal/event.h"

#define SUM_OPENING ",\"sum\":\""
#define SUM_LENGTH (sizeof(SUM_OPENING) - 1 + DIGEST_LENGTH + 2)

struct chain
chain_start(void)
{
	struct chain chain = { 0 };

	memset(chain.sum.hex, '0', DIGEST_LENGTH);
	return chain;
}

bool
chain_resume(struct chain *chain, const json_t *event, struct status *status)
{
	const char *sum = get_string_or(event, "sum", "");

	if (strspn(sum, "0123456789abcdef") != DIGEST_LENGTH || sum[DIGEST_LENGTH])
		return bad_input(status, "it has no sum");
	chain->seq = get_integer(event, "seq", 0);
	memcpy(chain->sum.hex, sum, DIGEST_LENGTH + 1);
	return true;
}

static struct digest
sum_after(const struct chain *chain, const char *bytes, size_t length)
{
	struct sha256_ctx hash;

	sha256_init(&hash);
	sha256_update(&hash, DIGEST_LENGTH, (const uint8_t *)chain->sum.hex);
	sha256_update(&hash, length, (const uint8_t *)bytes);
	return digest_finish(&hash);
}

static bool
ends_with_sum(const char *line, size_t length)
{
	return length >= SUM_LENGTH &&
	    memcmp(line + length - SUM_LENGTH, SUM_OPENING, strlen(SUM_OPENING)) == 0 &&
	    memcmp(line + length - 2, "\"}", 2) == 0;
}

/* Advances the chain and returns true if the line ends with the correct sum. */
static bool
follow_sum(struct chain *chain, const char *line, size_t length)
{
	const char *end = line + length;
	struct digest sum;

	if (!ends_with_sum(line, length))
		return false;
	sum = sum_after(chain, line, length - SUM_LENGTH);
	if (memcmp(end - 2 - DIGEST_LENGTH, sum.hex, DIGEST_LENGTH) != 0)
		return false;
	*chain = (struct chain){ chain->seq + 1, sum };
	return true;
}

/* The next three functions return NULL if `at` is NULL, so that calls can be chained. */
static const char *
after_text(const char *at, const char *end, const char *text)
{
	size_t length = strlen(text);

	return at && (size_t)(end - at) >= length && memcmp(at, text, length) == 0 ? at + length
										   : NULL;
}

static const char *
after_number(const char *at, const char *end, long long wanted)
{
	long long number = 0;

	if (after_text(at, end, "0"))
		return NULL;
	for (; at && at < end && *at >= '0' && *at <= '9' && number <= wanted; at++)
		number = number * 10 + (*at - '0');
	return number == wanted ? at : NULL;
}

static const char *
closing_quote(const char *at, const char *end)
{
	return at ? memchr(at, '"', (size_t)(end - at)) : NULL;
}

/* The members between a line's seq and its sum. */
struct middle {
	const char *members;
	size_t length;
	const char *type; /* NULL unless the line has our layout and the expected seq */
};

static struct middle
middle_of(const struct chain *chain, const char *line, size_t length)
{
	const char *end, *members, *type;

	if (!ends_with_sum(line, length))
		return (struct middle){ 0 };
	end = line + length - SUM_LENGTH;
	members = after_text(line, end, "{\"schema_version\":1,\"seq\":");
	members = after_number(members, end, chain->seq + 1);
	type = closing_quote(after_text(members, end, ",\"ts\":\""), end);
	type = after_text(type, end, "\",\"type\":\"");
	return (struct middle){ members, type ? (size_t)(end - members) : 0, type };
}

json_t *
chain_parse(const char *line, size_t length, struct status *status)
{
	json_error_t error;
	json_auto_t *event =
	    json_loadb(line, length, JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, &error);

	if (!event)
		return bad_input(status, "not JSON: %s", error.text);
	return event_check_stored(event, status) ? json_incref(event) : NULL;
}

bool
chain_follow(struct chain *chain, struct shapes *shapes, const char *line, size_t length,
    const char **type, struct status *status)
{
	struct middle middle = middle_of(chain, line, length);
	auto_buf struct buf compact = { 0 };
	json_auto_t *event = NULL;

	if ((*type = middle.type) && shapes_fit(shapes, middle.members, middle.length) &&
	    follow_sum(chain, line, length))
		return true;
	if (!(event = chain_parse(line, length, status)))
		return false;
	if (get_integer(event, "seq", 0) != chain->seq + 1)
		return bad_input(status, "expected seq %lld, not %lld", chain->seq + 1,
		    get_integer(event, "seq", 0));
	add_json(&compact, event);
	if (compact.length != length || memcmp(compact.data, line, length) != 0)
		*type = NULL;
	if (*type)
		shapes_learn(shapes, middle.members, middle.length);
	return follow_sum(chain, line, length) || follow_sum(chain, compact.data, compact.length) ||
	    bad_input(status, "the sum does not match");
}

/* Times are normalised, and a binding is reduced to its identity, so its `env` is never stored. */
static json_t *
in_stored_form(const json_t *event, long long seq, double now)
{
	json_t *stored = json_pack("{si sI ss}", "schema_version", EVENT_SCHEMA_VERSION, "seq",
	    (json_int_t)seq, "ts", instant_format(now).iso);

	for (const struct field *field = event_fields; field->name; field++)
		if (!among(field->name, "journal events clip"))
			copy_members(stored, event, field->name);
	each_member (key, value, event)
		if (!among(key, "schema_version seq ts sum now env") &&
		    !field_find(event_fields, key))
			put(stored, key, value);
	if (get(event, "resetAt"))
		put_string(stored, "resetAt", instant_format(get_instant(event, "resetAt", 0)).iso);
	if (get(event, "binding")) {
		json_t *identity = json_pack("{sn sn sn}", "wrapper", "model", "provider");

		copy_members(identity, get(event, "binding"), "wrapper model provider probe");
		put_new(stored, "binding", identity);
	}
	return stored;
}

json_t *
chain_extend(struct chain *chain, const json_t *event, double now, struct buf *line)
{
	json_t *stored = in_stored_form(event, ++chain->seq, now);
	size_t start = line->length;

	add_json(line, stored);
	buf_resize(line, line->length - 1);
	chain->sum = sum_after(chain, line->data + start, line->length - start);
	buf_printf(line, SUM_OPENING "%s\"}\n", chain->sum.hex);
	put_string(stored, "sum", chain->sum.hex);
	return stored;
}

bool
chain_is_torn(const char *line, size_t length)
{
	json_error_t error;
	json_auto_t *whole =
	    json_loadb(line, length, JSON_ALLOW_NUL | JSON_DISABLE_EOF_CHECK, &error);

	/* A line that reaches its sum but has a syntax error before it is damaged, and not torn. */
	return !whole && !memchr(line, '\n', length) &&
	    (!ends_with_sum(line, length) ||
		json_error_code(&error) == json_error_premature_end_of_input);
}
