#include "policy/recover/account.h"

#include <string.h>

#include "base/pattern.h"
#include "base/secret.h"
#include "base/shorten.h"
#include "base/text.h"

enum {
	SUBJECT_BYTES = 100,
	ACCOUNT_BYTES = 2000,
};

#define SUBJECT_KEY "Tc-Subject:"
#define OUTCOME_KEY "Tc-Outcome:"
#define OMISSION "\n[...]\n"
#define FENCE "[ \\t]*+(?:`{3,}+|~{3,}+)[\\w-]*+[ \\t]*+"
#define OUTCOME_WORD "(?:already[ _-]?done|done|partial|question|declined)"

/* The rows are tried in order.  put_claim() reads any other word as "partial". */
static struct {
	const char *claim;
	struct pattern word;
} claims[] = {
	{ "already-done",
	    { "(?i)^[^\\w]*_*already[ _-]?(?:done|implemented|completed?)(?![a-z])" } },
	{ "done", { "(?i)^[^\\w]*_*(?:done|completed?|success)(?![a-z])" } },
	{ "partial", { "(?i)^[^\\w]*_*partial(?![a-z])" } },
	{ "question", { "(?i)^[^\\w]*_*question(?![a-z])" } },
	{ "declined", { "(?i)^[^\\w]*_*(?:declined?|refused)(?![a-z])" } },
};

static void
replace_in(struct buf *text, struct pattern *pattern, const char *replacement)
{
	struct buf replaced = { 0 };

	pattern_replace(pattern, buf_string(text), text->length, replacement, &replaced);
	buf_release(text);
	*text = replaced;
}

static void
trim(struct buf *text)
{
	static struct pattern around = { "\\A(?:[ \\t]*+\\n)++|(?<![ \\t\\n])[ \\t\\n]++\\z" };

	replace_in(text, &around, "");
}

static void
add_clean(struct buf *text, const char *bytes, size_t length)
{
	static struct pattern line_end = { "\\r\\n?" };
	static struct pattern control = { "\\x1b\\[[0-9;]*+[A-Za-z]|[\\x00-\\x08\\x0b-\\x1f\\x7f]|"
					  "\\xc2[\\x80-\\x9f]|\\xef\\xbb\\xbf" };
	auto_buf struct buf plain = { 0 };

	add_utf8(&plain, bytes, length);
	replace_in(&plain, &line_end, "\n");
	replace_in(&plain, &control, "");
	add_masked(text, buf_string(&plain), plain.length);
	trim(text);
}

/* Agents often format the Tc- lines as Markdown, or put the value on the next line. */
static void
normalise_trailers(struct buf *text)
{
	static struct pattern decorated = {
		"(?im)^[ \\t]{0,8}+(?:(?:[-+*]|\\d\\.|#++)[ \\t]++)?([*_`]{0,3}+)tc[-_ ](subject|outcome)"
		"(?:[*_`]++[ \\t]*+:|[ \\t]*+:\\1(?=\\s)|[ \\t]*+:(?:(.*?)\\1\\.?[ \\t]*+$)?)"
	};
	static struct pattern divided = {
		"(?im)^(Tc-(?:subject|outcome):)[ \\t]*+\\n++(?!Tc-|" FENCE "$)"
	};
	static struct pattern fenced = { "(?im)^" FENCE
					 "\\n((?:Tc-(?:subject|outcome):.*+\\n++){1,2})" FENCE
					 "(?=\\z|\\n++.{0,200}+\\z)" };

	replace_in(text, &decorated, "Tc-$2:$3");
	replace_in(text, &divided, "$1 ");
	replace_in(text, &fenced, "$1");
}

/* Whether the value only repeats the prompt, as a placeholder or a list of outcomes does. */
static bool
is_unfilled(const char *value)
{
	static struct pattern unfilled = {
		"(?i)^[\\s`*]*+(?:(?:<[^>]*+>|\\.\\.\\.|(?-i:SUBJECT|OUTCOME|WORD))?[\\s`*]*+$|one of\\b|"
		"\\W*+" OUTCOME_WORD "[\\s`*]*+(?:[|/,]|or\\b)[\\s`*]*+" OUTCOME_WORD ")"
	};

	return pattern_matches(&unfilled, value);
}

static bool
has_key(const char *line, const char *key)
{
	return line && !strncasecmp(line, key, strlen(key));
}

/* Returns the value if the line is a filled-in trailer with this key, and NULL otherwise. */
static const char *
trailer_value(const char *line, const char *key)
{
	size_t length = strlen(key);

	if (!has_key(line, key) || is_unfilled(line + length))
		return NULL;
	return line + length + strspn(line + length, " \t");
}

static void
put_subject(json_t *words, const char *value)
{
	static struct pattern space = { "[ \\t]++" };
	static struct pattern wrapped = { "^ ?(\\*\\*|[`\"*])((?:(?!\\1).)++)\\1 ?$|(.*?) ?$" };
	auto_buf struct buf subject = { 0 };

	buf_add(&subject, value, character_start(value, strnlen(value, (size_t)4 * SUBJECT_BYTES)));
	replace_in(&subject, &space, " ");
	replace_in(&subject, &wrapped, "$2$3");
	if (subject.length > SUBJECT_BYTES)
		shorten(&subject, SUBJECT_BYTES - strlen("..."), "...");
	put_new(words, "subject", string_from_buf(&subject));
}

/* Returns whether the value says more than its claim, and so belongs in the account. */
static bool
put_claim(json_t *words, const char *value)
{
	static struct pattern more = { "[[:alnum:]\\x80-\\xff]{2}.*[ \\t].*[[:alnum:]]" };
	struct match match;

	for (size_t i = 0; i < COUNT(claims); i++)
		if (pattern_find(&claims[i].word, value, strlen(value), &match)) {
			put_string(words, "claim", claims[i].claim);
			return pattern_matches(&more, value + match.group[0].length);
		}
	put_string(words, "claim", "partial");
	return true;
}

/* A long account loses its middle, since a summary comes first and a question comes last. */
static void
put_account(json_t *words, struct buf *text)
{
	static struct pattern leftovers = { "(?m)\\n\\K\\n\\K\\n++|^(?:[-*_]{3,}+|" FENCE
					    "\\n" FENCE ")\\s*+\\z" };
	const size_t half = (ACCOUNT_BYTES - strlen(OMISSION)) / 2 - 3;
	auto_buf struct buf account = { 0 };

	replace_in(text, &leftovers, "");
	trim(text);
	if (text->length > ACCOUNT_BYTES) {
		buf_add(&account, text->data, character_start(text->data, half));
		buf_puts(&account, OMISSION);
		buf_puts(&account, text->data + character_start(text->data, text->length - half));
	} else {
		buf_puts(&account, buf_string(text));
	}
	if (!says_nothing(account.data))
		put_new(words, "account", string_from_buf(&account));
}

/*
 * The last Tc-Subject and Tc-Outcome lines count.  An agent may repeat its prompt or write
 * about these lines, so they are ignored in a quotation, in a code block and in a list of
 * outcomes.
 */
json_t *
account_read(const char *bytes, size_t length)
{
	static struct pattern fence = { "^" FENCE "$" };
	size_t skipped = length > MESSAGE_TAIL ? length - MESSAGE_TAIL : 0;
	auto_buf struct buf text = { 0 }, rest = { 0 };
	json_t *words = json_object();
	bool in_code = false, after_outcome = false;
	char *next;

	add_clean(&text, bytes + skipped, length - skipped);
	normalise_trailers(&text);
	next = text.data;
	for (const char *line; (line = strsep(&next, "\n"));) {
		const char *subject = in_code ? NULL : trailer_value(line, SUBJECT_KEY);
		const char *outcome = in_code ? NULL : trailer_value(line, OUTCOME_KEY);
		bool listed = after_outcome || has_key(next, OUTCOME_KEY);

		if (pattern_matches(&fence, line))
			in_code = !in_code && next && (strstr(next, "```") || strstr(next, "~~~"));
		after_outcome = outcome;
		if (subject)
			put_subject(words, subject);
		else if (!outcome || listed)
			buf_printf(&rest, "%s\n", line);
		else if (put_claim(words, outcome))
			buf_printf(&rest, "%s\n", outcome);
	}
	put_account(words, &rest);
	return words;
}
