#include "base/secret.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/json.h"
#include "base/text.h"

#define SECRET_MASK "***"

/*
 * The prefixes of keys, each with the fewest characters that must follow.  Those characters must
 * also look random, which key_length() decides.
 */
static const struct {
	const char *prefix;
	size_t least;
} shapes[] = {
	{ "sk-", 8 },
	{ "sk_", 12 },
	{ "xai-", 8 },
	{ "gsk_", 8 },
	{ "key_", 20 },
	{ "AIza", 12 },
	{ "ya29.", 12 },
	{ "AKIA", 12 },
	{ "ASIA", 16 },
	{ "ghp_", 8 },
	{ "gho_", 8 },
	{ "ghs_", 8 },
	{ "ghu_", 8 },
	{ "github_pat_", 8 },
	{ "glpat-", 8 },
	{ "npm_", 30 },
	{ "hf_", 20 },
	{ "xoxb-", 8 },
	{ "xoxp-", 8 },
	{ "eyJ", 24 },
	{ "Bearer ", 8 },
	{ "api-key: ", 8 },
	{ "api_key=", 8 },
	{ "key=", 16 },
	{ "token=", 12 },
};

enum {
	/* This many letters in a row count as random, even with no digit or capital among them. */
	SURELY_A_KEY = 16,
	/*
	 * The scan of plain words stops here, or a line full of prefixes would take quadratic time.
	 */
	SURELY_WORDS = 128,
};

bool
is_secret_name(const char *name)
{
	static const char *const parts[] = { "TOKEN", "SECRET", "PASSWORD", "PASSWD", "PASSPHRASE",
		"CREDENTIAL", "APIKEY", "WEBHOOK", "COOKIE" };
	auto_free char *copy = xstrdup(name);
	char *rest = copy, *word;

	for (size_t i = 0; i < COUNT(parts); i++)
		if (strcasestr(name, parts[i]))
			return true;
	for (char *letter = copy; *letter; letter++)
		*letter = (char)toupper((unsigned char)*letter);
	while ((word = strsep(&rest, "_")))
		if (among(word, "KEY KEYS AUTH PAT PASS DSN"))
			return true;
	return false;
}

static size_t
key_length(const char *bytes, size_t length, size_t least)
{
	size_t size = 0, word = 0;
	bool random = false;

	for (; size < length && bytes[size] && (random || size < SURELY_WORDS); size++) {
		unsigned char byte = (unsigned char)bytes[size];

		if (!isalnum(byte) && !strchr("-_.", byte))
			break;
		word = isalnum(byte) ? word + 1 : 0;
		random = random || isdigit(byte) || isupper(byte) || word >= SURELY_A_KEY;
	}
	while (size && bytes[size - 1] == '.')
		size--;
	return random && size >= least ? size : 0;
}

/* Returns the length of "user:password" at the start of a URL's authority, or 0. */
static size_t
login_length(const char *bytes, size_t length)
{
	bool has_password = false;

	for (size_t i = 0; i < length && bytes[i] != '/' && (unsigned char)bytes[i] > ' '; i++) {
		if (bytes[i] == '@')
			return has_password ? i : 0;
		has_password = has_password || bytes[i] == ':';
	}
	return 0;
}

/*
 * Returns the length of the key after a prefix at `bytes`, or 0.  `kept` gets the prefix's length.
 */
static size_t
secret_at(const char *bytes, size_t length, size_t *kept)
{
	for (size_t i = 0; i < COUNT(shapes); i++) {
		size_t size;

		if (tolower((unsigned char)*bytes) != tolower((unsigned char)*shapes[i].prefix))
			continue;
		*kept = strlen(shapes[i].prefix);
		if (*kept >= length ||
		    (strchr(" =", shapes[i].prefix[*kept - 1]) ? strncasecmp : strncmp)(
			bytes, shapes[i].prefix, *kept) != 0)
			continue;
		if ((size = key_length(bytes + *kept, length - *kept, shapes[i].least)))
			return size;
	}
	return 0;
}

void
add_masked(struct buf *out, const char *bytes, size_t length)
{
	size_t start = 0;

	for (size_t at = 0; at < length; at++) {
		size_t kept = 0, size = 0;

		if (at >= 3 && memcmp(bytes + at - 3, "://", 3) == 0)
			size = login_length(bytes + at, length - at);
		if (!size && (at == 0 || !isalnum((unsigned char)bytes[at - 1])))
			size = secret_at(bytes + at, length - at, &kept);
		if (size) {
			buf_add(out, bytes + start, at + kept - start);
			buf_puts(out, SECRET_MASK);
			start = at + kept + size;
			at = start - 1;
		}
	}
	buf_add(out, bytes + start, length - start);
}

bool
holds_secret(const char *text)
{
	auto_buf struct buf masked = { 0 };

	add_masked(&masked, text, strlen(text));
	return !equal(buf_string(&masked), text);
}

/*
 * These members hold names that people choose and that are later compared or opened.  They are
 * never masked, even if they look like keys.
 */
static bool
is_name(const char *key)
{
	return ends_with(key, "File") ||
	    among(key,
		"id runId taskId taskIds blockedBy failureFingerprint baseHead taskHead workRef "
		"savedRef branch workspace repo state file wrapper provider");
}

json_t *
json_masked(const json_t *value)
{
	auto_buf struct buf text = { 0 };
	json_t *copy;

	if (json_is_string(value)) {
		add_masked(&text, json_string_value(value), json_string_length(value));
		return string_from_buf(&text);
	}
	if (!json_is_array(value) && !json_is_object(value))
		return json_incref((json_t *)value);
	copy = json_is_array(value) ? json_array() : json_object();
	each_item (item, value)
		json_array_append_new(copy, json_masked(item));
	each_member (key, member, value)
		put_new(copy, key, is_name(key) ? json_incref(member) : json_masked(member));
	if (get(copy, "wrapper"))
		each_member (name, hidden, get(copy, "env"))
			json_string_set(hidden, SECRET_MASK);
	return copy;
}
