/*
 * Parses Markdown into an array of classified lines.  cmark-gfm identifies the headings,
 * items, code and comments.  Check boxes are read from the lines themselves, because the
 * library knows only two marks.  Nesting follows the indentation, because people indent more
 * freely than CommonMark allows.  An outline owns a copy of the text, which its lines point
 * into.
 */
#ifndef TC_OUTLINE_H
#define TC_OUTLINE_H

#include "base/json.h"

enum line_kind {
	LINE_TEXT,
	LINE_BLANK, /* also a horizontal rule or an HTML comment */
	LINE_ITEM,
	LINE_HEADING,
	LINE_CODE,
};

enum box {
	BOX_NONE,
	BOX_OPEN,
	BOX_TICKED,
};

struct line {
	enum line_kind kind;
	enum box box;
	const char *source;
	const char *text; /* the part after any indentation, bullet, box or #; all of code */
	int indent;       /* in columns; for code, that of the block's first line */
	int depth;        /* the number of items that enclose it */
	int level;        /* a heading's level */
	bool continues;   /* it is not the first line of its paragraph */
	bool optional;    /* its box is followed by a star */
	bool fenced;
	size_t code_lines;     /* on the first line of a code block, the block's length */
	char *code, *language; /* on the first line of a fence, its content and its language */
	bool aside;            /* the line is not shown to an agent */
};

struct outline {
	char *bytes;
	struct line *lines; /* line N is lines[N - 1] */
	size_t count;
	size_t unclosed_fence; /* the line number of a fence that is not closed, or 0 */
};

/* The text has to be UTF-8 with no NUL, and its lines have to end with "\n" alone. */
void outline_read(struct outline *, const char *text);
void outline_release(struct outline *);
/* Returns the index after the last line of the item that starts at index `item`. */
size_t outline_item_end(const struct outline *, size_t item);
/*
 * Appends lines [first, end) as normalised Markdown, with `depth` levels of nesting removed.
 * The result does not depend on the style of bullets or indentation, and every box is [ ] or
 * [x].
 */
void outline_write(const struct outline *, size_t first, size_t end, int depth, struct buf *);
/* Whether the text has a box at the start of any line. */
bool holds_box(const char *text);
/* Returns a copy of the line's only `code span`, or NULL if it has none or several. */
char *only_code_span(const char *text);

#endif
