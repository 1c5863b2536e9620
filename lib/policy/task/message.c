#include "policy/task/message.h"

#include <string.h>

#include "base/pattern.h"
#include "base/shorten.h"
#include "base/text.h"

enum {
	WIDEST_SUBJECT = 72
};

/* Returns a copy of the line with control characters turned into spaces and its end trimmed. */
static char *
plain_line(const char *line, size_t length)
{
	struct buf plain = { 0 };

	for (size_t i = 0; i < length; i++) {
		unsigned char byte = (unsigned char)line[i];
		bool is_c1 = byte == 0xc2 && ((unsigned char)line[i + 1] & 0xe0) == 0x80;

		buf_putc(&plain, (char)(byte < ' ' || byte == 0x7f || is_c1 ? ' ' : byte));
		i += is_c1;
	}
	while (plain.length && plain.data[plain.length - 1] == ' ')
		buf_resize(&plain, plain.length - 1);
	return buf_take(&plain);
}

static void
add_subject(struct buf *out, const char *line, const char *otherwise)
{
	size_t room = WIDEST_SUBJECT - strlen("...");
	const char *space;

	if (strlen(line) <= WIDEST_SUBJECT)
		buf_puts(out, *line ? line : otherwise);
	else if ((space = memrchr(line, ' ', room + 1)))
		buf_printf(out, "%.*s...", (int)(space - line), line);
	else /* Some languages are written without spaces. */
		buf_printf(out, "%.*s...", (int)character_start(line, room), line);
	buf_puts(out, "\n\n");
}

/*
 * A forge such as GitHub acts on a commit message: it closes issues, notifies people and
 * skips CI.  A space inserted in the right place prevents that and leaves the text readable.
 */
static char *
without_forge_actions(const char *words)
{
	static struct pattern acts = { "(?i)(#(?=\\d)|\\bGH-(?=\\d)|(?<![\\w.])@(?=\\w)|"
				       "/(?:issues|pull|merge_requests)/(?=\\d)|"
				       "\\[(?=(?:skip|ci|no|actions)[ -](?:ci|skip|actions)\\])|"
				       "\\bskip-checks(?=:)|<(?=[a-z!/]))" };
	unsigned long give_ups = pattern_give_ups();
	struct buf out = { 0 };

	pattern_replace(&acts, words, strlen(words), "$1 ", &out);
	if (pattern_give_ups() != give_ups)
		buf_resize(&out, 0);
	return buf_take(&out);
}

/*
 * The text is indented so that no line of it can be read as a trailer.  Leading lines that
 * only repeat `subject` are dropped.
 */
static void
add_paragraphs(struct buf *out, const char *heading, const char *rest, const char *subject)
{
	auto_buf struct buf body = { 0 };

	for (size_t length; *rest; rest += length + (rest[length] == '\n')) {
		auto_free char *line = plain_line(rest, length = strcspn(rest, "\n"));
		const char *words = line + strspn(line, " ");

		if (body.length ||
		    (*words && !(equal(words, subject) && strlen(words) <= WIDEST_SUBJECT)))
			buf_printf(&body, "%s%s\n", *line ? "    " : "", line);
	}
	if (body.length)
		buf_printf(out, "%s%s\n", heading, body.data);
}

static char *
first_line(const char *text)
{
	for (size_t length; *text; text += length + (text[length] == '\n')) {
		auto_free char *line = plain_line(text, length = strcspn(text, "\n"));

		if (*line)
			return xstrdup(line + strspn(line, " "));
	}
	return xstrdup("");
}

/*
 * Anyone may have written an issue, so its text is made inert.  In other plans the text is
 * the user's own, and may be meant to close an issue.
 */
static char *
plan_words(const json_t *request, const char *key)
{
	const char *words = get_string_or(request, key, "");
	const char *format = get_string(get(request, "settings"), "format");

	return among(format, "gh-issues beads") ? without_forge_actions(words) : xstrdup(words);
}

json_t *
message_decide(const json_t *request, struct status *status)
{
	auto_free char *prompt = plan_words(request, "prompt");
	auto_free char *title = plan_words(request, "title");
	auto_free char *offered = without_forge_actions(get_string_or(request, "subject", ""));
	auto_free char *account = without_forge_actions(get_string_or(request, "account", ""));
	auto_free char *subject = *title ? plain_line(title, strlen(title))
					 : first_line(says_nothing(offered) ? prompt : offered);
	auto_buf struct buf out = { 0 };

	(void)status;
	add_subject(&out, subject, get_string(request, "taskId"));
	add_paragraphs(&out, "", prompt, subject);
	add_paragraphs(&out, "The agent's account:\n\n", account, NULL);
	buf_printf(&out, "Tc-Run: %s\nTc-Task: %s\nTc-Review: %s\n", get_string(request, "runId"),
	    get_string(request, "taskId"), get_string(request, "review"));
	if (get(request, "proof"))
		buf_printf(&out, "Tc-Proof: %s\n", get_string(request, "proof"));
	return string_from_buf(&out);
}
