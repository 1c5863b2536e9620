#include "policy/import/outline.h"

#include <cmark-gfm.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/pattern.h"
#include "base/text.h"

enum {
	DEEPEST = 32,
	/* Each level of over-indented list costs another parse of its text. */
	MOST_EXTRA_INDENTS = 4,
	TAB_WIDTH = 4,
};

#define BULLET "(?:[-*+]|\\d{1,9}[.)])"
/* A letter other than x, or a digit, does not make a box: [P] is a tag, and [1] is a footnote. */
#define BOX \
	"\\[(?: *+([xX]|✓|✔|✅)(?:\xef\xb8\x8f)? *+| *+|[-~/>?!*._])\\]" \
	"(\\\\?\\*(?!\\S))?(?![(:]|\\[[^]]*+\\](?!\\())"

static struct pattern item_start = { "^" BULLET "(?:[ \\t]++|$|(?=\\[[ xX]\\] ))" };
static struct pattern box_start = { "^" BOX "[ \\t]*+" };

bool
holds_box(const char *text)
{
	static struct pattern box_line = { "(?m)^[ \\t]*+" BULLET "[ \\t]++" BOX };

	return pattern_matches(&box_line, text);
}

static size_t
count_lines(const char *text)
{
	size_t count = 0;

	for (; (text = strchr(text, '\n')); text++)
		count++;
	return count;
}

static void
split_lines(struct outline *outline, const char *text)
{
	char *rest = outline->bytes = xstrdup(text), *source;

	outline->lines = xcalloc(count_lines(text) + 1, sizeof(*outline->lines));
	while ((source = strsep(&rest, "\n"))) {
		struct line *line = &outline->lines[outline->count++];

		for (line->text = line->source = source; *line->text == ' ' || *line->text == '\t';)
			line->indent +=
			    *line->text++ == ' ' ? 1 : TAB_WIDTH - line->indent % TAB_WIDTH;
		line->kind = *line->text ? LINE_TEXT : LINE_BLANK;
	}
}

/* A block may start on the line of an item, which stays an item. */
static void
set_kind(struct outline *outline, size_t first, size_t count, enum line_kind kind)
{
	for (size_t i = first; i < first + count && i < outline->count; i++)
		if (outline->lines[i].kind != LINE_ITEM)
			outline->lines[i].kind = kind;
}

static void mark_blocks(struct outline *, const char *text, size_t offset, int extra_indents);

/* The library's end line for a code block can be one too far, so the lines are counted here. */
static void
mark_code(struct outline *outline, cmark_node *node, size_t first, int extra_indents)
{
	const char *code = cmark_node_get_literal(node), *info = cmark_node_get_fence_info(node);
	struct line *line = &outline->lines[first];
	size_t count = count_lines(code);
	int length, offset;
	char mark;

	if (cmark_node_get_fenced(node, &length, &offset, &mark)) {
		const char *next = first + ++count < outline->count ? line[count].text : "";

		if (*next == mark && next[1] == mark && next[2] == mark)
			count++;
		else if (holds_box(code))
			outline->unclosed_fence = first + 1;
		free(line->code), free(line->language);
		line->code = xstrdup(code);
		line->language = xstrndup(info, strcspn(info, " \t"));
	} else if (holds_box(code)) {
		/* A list that is indented too far is still a list. */
		if (extra_indents < MOST_EXTRA_INDENTS)
			mark_blocks(outline, code, first, extra_indents + 1);
		return;
	}
	line->code_lines = count < outline->count - first ? count : outline->count - first;
	set_kind(outline, first, count, LINE_CODE);
	for (size_t i = 0; i < line->code_lines; i++) {
		line[i].indent = line->indent;
		line[i].fenced = line->code;
	}
}

/*
 * A rule directly under "Expected: PASS" makes that line a heading, which its author never
 * means.
 */
static void
mark_heading(struct outline *outline, cmark_node *node, size_t first)
{
	static struct pattern underline = { "^(?:=++|-++)[ \\t]*+$" };
	static struct pattern label = { "^(?:\\*\\*|\\w++:)" }, hashes = { "^#{1,6}(?:[ \\t]|$)" };
	struct line *line = &outline->lines[first];
	bool underlined = !pattern_matches(&hashes, line->text);
	size_t last = first;

	while (underlined && last + 1 < outline->count &&
	    !pattern_matches(&underline, outline->lines[last].text))
		last++;
	if (underlined)
		set_kind(outline, last, 1, LINE_BLANK);
	if (cmark_node_get_type(cmark_node_parent(node)) != CMARK_NODE_DOCUMENT ||
	    (underlined && (last > first + 1 || pattern_matches(&label, line->text))))
		return;
	line->kind = LINE_HEADING;
	line->level = cmark_node_get_heading_level(node);
	line->text += underlined ? 0 : strspn(line->text, "#");
	line->text += strspn(line->text, " \t");
}

static void
mark_block(struct outline *outline, cmark_node *node, size_t offset, int extra_indents)
{
	size_t first = offset + (size_t)cmark_node_get_start_line(node) - 1;
	size_t end = offset + (size_t)cmark_node_get_end_line(node);
	const char *literal = cmark_node_get_literal(node);

	if (first >= outline->count)
		return;
	switch (cmark_node_get_type(node)) {
	case CMARK_NODE_ITEM:
		if (pattern_matches(&item_start, outline->lines[first].text))
			outline->lines[first].kind = LINE_ITEM;
		break;
	case CMARK_NODE_PARAGRAPH:
		for (size_t i = first + 1; i < end && i < outline->count; i++)
			outline->lines[i].continues = true;
		break;
	case CMARK_NODE_HEADING:
		mark_heading(outline, node, first);
		break;
	case CMARK_NODE_CODE_BLOCK:
		mark_code(outline, node, first, extra_indents);
		break;
	case CMARK_NODE_HTML_BLOCK:
		if (starts_with(literal + strspn(literal, " \t"), "<!--"))
			set_kind(outline, first, count_lines(literal), LINE_BLANK);
		break;
	case CMARK_NODE_THEMATIC_BREAK:
		set_kind(outline, first, 1, LINE_BLANK);
		break;
	default:
		break;
	}
}

static void
mark_blocks(struct outline *outline, const char *text, size_t offset, int extra_indents)
{
	cmark_node *document = cmark_parse_document(text, strlen(text), CMARK_OPT_DEFAULT);
	cmark_iter *walk = cmark_iter_new(document);

	for (cmark_event_type event; (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;)
		if (event == CMARK_EVENT_ENTER)
			mark_block(outline, cmark_iter_get_node(walk), offset, extra_indents);
	cmark_iter_free(walk);
	cmark_node_free(document);
}

/* The library treats an item that is indented too far as a continuation of the item above. */
static void
read_item(struct line *line, bool in_list)
{
	struct match bullet, box;
	const char *rest;

	if (!pattern_find(&item_start, line->text, strlen(line->text), &bullet))
		return;
	rest = line->text + bullet.group[0].length;
	if (pattern_find(&box_start, rest, strlen(rest), &box)) {
		line->box = box.group[1].start ? BOX_TICKED : BOX_OPEN;
		line->optional = box.group[2].start;
		rest += box.group[0].length;
	}
	if (line->box || (in_list && !isdigit((unsigned char)*line->text)))
		line->kind = LINE_ITEM;
	if (line->kind == LINE_ITEM)
		line->text = rest;
}

static void
trim(struct outline *outline, const struct line *line)
{
	char *text = outline->bytes + (line->text - outline->bytes);

	for (size_t length = strlen(text); length && isspace((unsigned char)text[length - 1]);)
		text[--length] = '\0';
}

/* A wrapped line belongs to its item however it is indented, but a label starts something new. */
static bool
is_wrapped(const struct line *line)
{
	return line->kind == LINE_TEXT && line->continues && !starts_with(line->text, "**") &&
	    !ends_with(line->text, ":");
}

/* An item has to be two columns further in to be nested in another.  Other lines need only one. */
static void
nest(struct outline *outline)
{
	int indents[DEEPEST], depth = 0;

	for (struct line *line = outline->lines; line < outline->lines + outline->count; line++) {
		if (line->kind == LINE_TEXT || line->kind == LINE_ITEM)
			read_item(line, depth);
		/* If nothing follows a box, its text may be on the next line. */
		if (line->box && !*line->text && line + 1 < outline->lines + outline->count &&
		    line[1].kind == LINE_TEXT && line[1].indent > line->indent &&
		    !pattern_matches(&item_start, line[1].text)) {
			line->text = line[1].text;
			line[1].kind = LINE_BLANK;
		}
		if (line->kind == LINE_CODE)
			line->text = line->source;
		trim(outline, line);
		if (line->kind == LINE_HEADING)
			depth = 0;
		if (line->kind != LINE_BLANK && !is_wrapped(line) &&
		    (line->kind != LINE_CODE || line->code_lines))
			while (
			    depth && line->indent <= indents[depth - 1] + (line->kind == LINE_ITEM))
				depth--;
		line->depth = depth;
		if (line->kind == LINE_ITEM && depth < DEEPEST)
			indents[depth++] = line->indent;
	}
}

void
outline_read(struct outline *outline, const char *text)
{
	/* Text that was copied from a web page has these, even after its bullets. */
	static struct pattern no_break_space = { "\xc2\xa0" };
	auto_buf struct buf spaced = { 0 };

	pattern_replace(&no_break_space, text, strlen(text), " ", &spaced);
	split_lines(outline, buf_string(&spaced));
	mark_blocks(outline, buf_string(&spaced), 0, 0);
	nest(outline);
}

void
outline_release(struct outline *outline)
{
	for (size_t i = 0; i < outline->count; i++) {
		free(outline->lines[i].code);
		free(outline->lines[i].language);
	}
	free(outline->lines);
	free(outline->bytes);
}

size_t
outline_item_end(const struct outline *outline, size_t item)
{
	size_t end = item + 1;

	while (end < outline->count && outline->lines[end].depth > outline->lines[item].depth)
		end++;
	return end;
}

static void
write_line(const struct line *line, int depth, struct buf *out)
{
	const char *bullet = line->source + strspn(line->source, " \t"), *text = line->text;

	if (line->kind == LINE_CODE && says_nothing(text))
		return;
	buf_printf(out, "%*s", line->depth > depth ? 2 * (line->depth - depth) : 0, "");
	if (line->kind == LINE_CODE) {
		for (int column = 0; column < line->indent && (*text == ' ' || *text == '\t');)
			column += *text++ == ' ' ? 1 : TAB_WIDTH - column % TAB_WIDTH;
		buf_puts(out, line->fenced ? "" : "    ");
	} else if (line->kind == LINE_HEADING) {
		buf_printf(out, "%.*s ", line->level, "######");
	} else if (line->box) {
		buf_printf(
		    out, "- [%c]%s ", " x"[line->box == BOX_TICKED], line -> optional ? "*" : "");
	} else if (line->kind == LINE_ITEM && isdigit((unsigned char)*bullet)) {
		buf_printf(out, "%.*s. ", (int)strspn(bullet, "0123456789"), bullet);
	} else if (line->kind == LINE_ITEM) {
		buf_puts(out, "- ");
	}
	buf_puts(out, text);
}

void
outline_write(const struct outline *outline, size_t first, size_t end, int depth, struct buf *out)
{
	bool parted = false, in_list = out->length;

	for (const struct line *line = outline->lines + first; line < outline->lines + end;
	     line++) {
		parted = parted || line->kind == LINE_HEADING;
		if (line->kind == LINE_BLANK || line->aside) {
			parted = true;
			continue;
		}
		if (out->length)
			buf_puts(
			    out, parted && !(in_list && line->kind == LINE_ITEM) ? "\n\n" : "\n");
		write_line(line, depth, out);
		parted = false;
		in_list = line->kind == LINE_ITEM || line->depth;
	}
}

char *
only_code_span(const char *text)
{
	cmark_node *document = cmark_parse_document(text, strlen(text), CMARK_OPT_DEFAULT);
	cmark_iter *walk = cmark_iter_new(document);
	const char *span = NULL;
	size_t count = 0;
	char *copy;

	while (cmark_iter_next(walk) != CMARK_EVENT_DONE)
		if (cmark_node_get_type(cmark_iter_get_node(walk)) == CMARK_NODE_CODE && !count++)
			span = cmark_node_get_literal(cmark_iter_get_node(walk));
	copy = count == 1 ? xstrdup(span) : NULL;
	cmark_iter_free(walk);
	cmark_node_free(document);
	return copy;
}
