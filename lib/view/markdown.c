#include "view/markdown.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/shorten.h"
#include "base/text.h"
#include "view/commands.h"
#include "view/failure.h"
#include "view/notes.h"
#include "view/words.h"

#define FENCE "```"

enum {
	LISTED = 10,
	PUBLISHED_BYTES = 45000, /* GitHub limits a body to 65,536 characters */
	PUBLISHED_SPAN = 500,
	PUBLISHED_QUOTE = 4000,
};

struct page {
	struct buf *out;
	bool published;
};

/*
 * Returns the text's length, limited on a published page to the whole characters in `most` bytes.
 */
static size_t
length_within(const struct page *page, const char *text, size_t most)
{
	return page->published ? character_start(text, strnlen(text, most)) : strlen(text);
}

/* Backticks become apostrophes, since parsers reject a long run of backticks as a delimiter. */
static void
add_span(const struct page *page, const char *before, const char *text)
{
	auto_buf struct buf flowed = { 0 }, shown = { 0 };
	size_t length;

	add_flowed(&flowed, text ? text : "");
	if (!flowed.length)
		return;
	add_printable(
	    &shown, flowed.data, length = length_within(page, flowed.data, PUBLISHED_SPAN));
	for (char *tick = shown.data; (tick = strchr(tick, '`'));)
		*tick = '\'';
	buf_printf(page->out, "%s`%s%s`", before, shown.data, flowed.data[length] ? "..." : "");
}

/*
 * A line that could close the fence is indented.  A longer fence would not be safe, since 255
 * backticks close a fence of any length.
 */
static void
add_fence(const struct page *page, const char *heading, const char *text)
{
	auto_free char *kept =
	    text ? xstrndup(text, length_within(page, text, PUBLISHED_QUOTE)) : NULL;

	if (!kept || says_nothing(kept))
		return;
	buf_printf(page->out, "\n%s\n\n" FENCE "text\n", heading);
	for (const char *line = kept; *line;) {
		size_t length = strcspn(line, "\n");

		buf_puts(page->out, starts_with(line + strspn(line, " "), FENCE) ? "    " : "");
		add_printable(page->out, line, length - (length && line[length - 1] == '\r'));
		buf_putc(page->out, '\n');
		line += length + (line[length] == '\n');
	}
	buf_puts(page->out, text[strlen(kept)] ? "...\n" FENCE "\n" : FENCE "\n");
}

/* Frees the command.  It goes in a fence, since add_span() would alter its spaces and backticks. */
static void
add_command(const struct page *page, const char *heading, char *command)
{
	auto_free char *taken = command;

	if (!page->published)
		add_fence(page, heading, taken);
}

static void
add_item(const struct page *page, const char *label, const char *text)
{
	add_span(page, label, text);
	buf_puts(page->out, says_nothing(text) ? "" : "\n");
}

static void
add_list(const struct page *page, const char *label, const json_t *strings)
{
	auto_buf struct buf text = { 0 };

	add_some(&text, strings, LISTED);
	add_item(page, label, text.data);
}

static void
add_attention_item(const struct page *page, const json_t *item)
{
	buf_printf(
	    page->out, "- **Attention:** %s", say_attention(item) ? say_attention(item) : "see");
	add_span(page, " (", get_string_or(item, "kind", "attention"));
	buf_puts(page->out, says_nothing(get_string_or(item, "kind", "attention")) ? "" : ")");
	add_span(page, ": ", get_string(item, "detail"));
	buf_putc(page->out, '\n');
}

static void
add_landing(const struct page *page, const struct subject *subject)
{
	const json_t *commit = subject->task->commit;
	const char *proof = get_string(commit, "proof");
	auto_free char *short_hash = xformat("%.12s", get_string_or(commit, "commit", ""));

	each_item (item, get(commit, "attention"))
		add_attention_item(page, item);
	buf_puts(page->out, *short_hash ? "- Commit" : "- Already done, so no commit");
	add_span(page, " ", short_hash);
	add_span(page, ", review ", get_string(commit, "review"));
	buf_putc(page->out, '\n');
	if (say_proof(proof) && *short_hash)
		buf_printf(page->out, "- Proof: %s, as %s\n", proof, say_proof(proof));
	add_item(page, "- Of its proof: ", get_string(subject->task->facts, "proofNote"));
	add_list(page, "- Proven by ", get(commit, "provenBy"));
	add_list(page, "- Not proven: ", get(commit, "notProven"));
}

static void
add_unlanded(const struct page *page, const struct subject *subject)
{
	const json_t *failure = subject_failure(subject);
	auto_buf struct buf state = { 0 }, text = { 0 };

	add_state(&state, subject);
	buf_printf(page->out, "- It is %s", standing_name(subject->standing));
	add_span(page, ": ", state.data);
	buf_putc(page->out, '\n');
	add_failure(&text, failure);
	if (!text.length)
		add_fault(&text, failure);
	add_item(page, "- Failure: ", text.data);
	if (!equal(text.data, get_string(failure, "evidence")))
		add_fence(page, "The error's last lines:", get_string(failure, "evidence"));
}

static void
add_task(const struct page *page, const struct subject *subject, const char *heading)
{
	add_span(page, heading, subject->task->id);
	buf_puts(page->out, "\n\n");
	if (subject->task->commit)
		add_landing(page, subject);
	else
		add_unlanded(page, subject);
	add_fence(page, subject_asks(subject) ? "Its agent asks:" : "Its agent says:",
	    subject_account(subject));
	if (subject->standing == TASK_QUARANTINED)
		add_command(page, subject_asks(subject) ? "To answer:" : "To try again:",
		    command_for_next(subject));
}

static bool
is_plain_green(const struct subject *subject)
{
	return subject->standing == TASK_GREEN && !subject_is_to_read(subject);
}

static bool
is_unfinished(const struct subject *subject)
{
	return subject->standing < TASK_GREEN && !subject_is_held(subject);
}

static void
add_tasks(const struct page *page, const char *title, const struct subject *subjects,
    bool (*wanted)(const struct subject *))
{
	int seen = 0, left_out = 0;

	for (const struct subject *each = subjects; each->task; each++) {
		if (!wanted(each))
			continue;
		if (!seen++)
			buf_printf(page->out, "\n## %s\n", title);
		if (page->published && page->out->length > PUBLISHED_BYTES)
			left_out++;
		else
			add_task(page, each, "\n### ");
	}
	if (left_out)
		buf_printf(page->out, "\nThere is no room here for %s more.\n",
		    say_count(left_out, "task").text);
}

/* Releases the notes. */
static void
add_notes(const struct page *page, const char *heading, json_t *notes)
{
	json_auto_t *taken = notes;

	each_item (note, taken) {
		if (page->published && get_flag(note, "local"))
			continue;
		buf_printf(page->out, "%s- %s", heading, get_string(note, "label"));
		add_span(page, ": ", get_string(note, "text"));
		buf_putc(page->out, '\n');
		heading = "";
	}
}

static void
add_heading(const struct page *page, const struct overview *overview, const struct run_view *run)
{
	auto_buf struct buf liveness = { 0 };

	add_span(page, "# ", run->id);
	buf_puts(page->out, ": ");
	add_counts(page->out, overview, run);
	add_liveness(&liveness, overview, run);
	buf_printf(page->out, "\n\n- Run: %s%safter %s", buf_string(&liveness),
	    liveness.length ? ", " : "", say_duration(run_seconds(run)).text);
	add_span(page, ", on ", get_string(run_start(run), "branch"));
	each_item (check, page->published ? NULL : get(run->started, "gate"))
		add_span(page, check_index ? ", " : "\n- Gate: ", get_string(check, "cmd"));
	buf_puts(page->out, "\n- Cost: ");
	add_whole_bill(page->out, run_bill(run));
	buf_putc(page->out, '\n');
	if (overview->trust)
		buf_printf(page->out, "- The journal is %s\n", overview->trust);
}

void
markdown_run(
    struct buf *out, const struct overview *overview, const struct run_view *run, bool published)
{
	auto_free struct subject *subjects = subjects_of(overview, run);
	auto_free char *purpose = xstrdup(purpose_of_landing(overview, run));
	struct page page = { out, published };

	*purpose = (char)toupper((unsigned char)*purpose);
	add_heading(&page, overview, run);
	add_notes(&page, "", notes_of_trouble(overview, run));
	add_tasks(&page, "Needs you", subjects, subject_is_held);
	add_tasks(&page, "To read", subjects, subject_is_to_read);
	add_notes(&page, "\n## Proof of the rest\n\n", notes_of_proofs(subjects, SIZE_MAX));
	add_notes(&page, "\n## Notes\n\n", notes_of_caveats(run));
	if (run->task_count && subjects->standing < TASK_GREEN)
		add_command(&page, "To carry on:", command_to_resume(overview, run));
	else
		add_command(&page, purpose, command_to_land(overview, run));
	add_tasks(&page, "Landed", subjects, is_plain_green);
	add_tasks(&page, "Not finished", subjects, is_unfinished);
}

void
markdown_task(struct buf *out, const struct subject *subject, bool published)
{
	add_task(&(struct page){ out, published }, subject, "# ");
}
