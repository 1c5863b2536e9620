#include "policy/plan/run_name.h"

#include <ctype.h>
#include <string.h>

#include "base/digest.h"
#include "base/secret.h"

enum {
	LONGEST_ID = 64,
	LONGEST_SLUG = 28,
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

/* Whole words in lower case, joined by hyphens, as many as fit. */
static char *
slug(const char *text, const char *otherwise)
{
	auto_buf struct buf words = { 0 };

	while (*text) {
		size_t length = 0;

		while (isalnum((unsigned char)text[length]))
			length++;
		if (length && words.length + length >= LONGEST_SLUG)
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
	auto_free char *words = slug(stem, "plan");

	/* The hash keeps apart two names that differ only in what a slug drops. */
	if (!is_id(stem))
		return xformat("%s-%.6s", words, digest_bytes(stem, strlen(stem)).hex);
	return xstrdup(stem);
}

char *
id_from_prompt(const char *prompt)
{
	auto_buf struct buf masked = { 0 };

	add_masked(&masked, prompt, strlen(prompt));
	return slug(buf_string(&masked), "task");
}
