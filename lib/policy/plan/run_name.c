#include "policy/plan/run_name.h"

#include <ctype.h>
#include <string.h>

#include "base/digest.h"
#include "base/secret.h"
#include "base/text.h"

enum {
	LONGEST_ID = 64,
	LONGEST_SLUG = 28,
	/* These two leave room for a hash or a count to be appended. */
	LONGEST_WORDS = 40,
	LONGEST_KEY = 50,
};

static const char id_letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";

static bool
is_id(const char *id)
{
	size_t length = strspn(id, id_letters);

	return isalnum((unsigned char)*id) && !id[length] && length <= LONGEST_ID;
}

bool
check_id(const char *key, const char *id, struct status *status)
{
	return is_id(id) ||
	    bad_input(status,
		"%s \"%.80s\": expected at most 64 letters, digits, _ and -, beginning with a "
		"letter or digit",
		key, id);
}

/* Returns as many whole words as fit, in lower case and joined by hyphens. */
static char *
slug(const char *text, size_t longest, const char *otherwise)
{
	auto_buf struct buf words = { 0 };

	while (*text) {
		size_t length = 0;

		while (isalnum((unsigned char)text[length]))
			length++;
		if (length && words.length + length >= longest)
			break;
		buf_puts(&words, length && words.length ? "-" : "");
		for (size_t i = 0; i < length; i++)
			buf_putc(&words, (char)tolower((unsigned char)text[i]));
		text += length ? length : 1;
	}
	return words.length ? buf_take(&words) : xstrdup(otherwise);
}

char *
id_from_file_name(const char *base_name)
{
	const char *dot = strrchr(base_name, '.');
	auto_free char *stem =
	    xstrndup(base_name, dot ? (size_t)(dot - base_name) : LONGEST_ID + 1);
	auto_free char *words = slug(stem, LONGEST_SLUG, "plan");

	/* The hash distinguishes names that differ only in characters that slug() drops. */
	if (!is_id(stem))
		return xformat("%s-%.6s", words, digest_bytes(stem, strlen(stem)).hex);
	return xstrdup(stem);
}

char *
id_from_path(const char *path)
{
	auto_free char *stem = NULL, *words = NULL;
	const char *name, *dot, *start;

	while (starts_with(path, "./"))
		path += 2;
	if (!(name = strrchr(path, '/')))
		return id_from_file_name(path);
	dot = strrchr(name, '.');
	start = stem = dot ? xstrndup(path, (size_t)(dot - path)) : xstrdup(path);
	while (strlen(start) >= LONGEST_KEY && strchr(start, '/'))
		start = strchr(start, '/') + 1;
	words = slug(start, LONGEST_KEY, "plan");
	return xformat("%s-%.6s", words, digest_bytes(path, strlen(path)).hex);
}

static char *
masked_slug(const char *text, size_t longest)
{
	auto_buf struct buf masked = { 0 };

	add_masked(&masked, text, strlen(text));
	return slug(buf_string(&masked), longest, "task");
}

char *
id_from_key(const char *key)
{
	auto_free char *id = xstrdup(key);

	for (char *dot = id; (dot = strchr(dot, '.'));)
		*dot = '-';
	return is_id(id) && strlen(id) <= LONGEST_KEY ? xstrdup(id) : id_from_title(key);
}

/* The hash is omitted only if the id drops nothing but case, spacing and a final full stop. */
char *
id_from_title(const char *title)
{
	auto_free char *words = masked_slug(title, LONGEST_WORDS);
	auto_buf struct buf whole = { 0 };

	for (const char *at = title; *at && !equal(at, "."); at++)
		if (*at != ' ' || at[1] != ' ')
			buf_putc(&whole, (char)(*at == ' ' ? '-' : tolower((unsigned char)*at)));
	if (equal(words, buf_string(&whole)))
		return xstrdup(words);
	return xformat("%s-%.6s", words, digest_bytes(buf_string(&whole), whole.length).hex);
}

char *
id_from_prompt(const char *prompt)
{
	return masked_slug(prompt, LONGEST_SLUG);
}
