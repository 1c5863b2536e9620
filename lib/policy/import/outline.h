/*
 * Markdown as an array of lines.  cmark-gfm says which of them are headings, items, code and
 * comments.  A box is read from the line itself, since the library knows only two marks, and
 * lines are nested by their indentation, since people indent more freely than CommonMark allows.
 */
#ifndef TC_OUTLINE_H
#define TC_OUTLINE_H

#include "base/json.h"

enum line_kind {
	LINE_TEXT,
	LINE_BLANK, /* or a rule, or a comment */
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
	const char *text; /* after its indentation, bullet, box or #; for code, the source */
	int indent;       /* in columns; for code, that of the block's first line */
	int depth;        /* how many items it is within */
	int level;        /* of a heading */
	bool continues;   /* it is not the first line of its paragraph */
	bool optional;    /* its box has a star */
	bool fenced;
	size_t code_lines;     /* at the first line of a block of code, how many it has */
	char *code, *language; /* there too, for a fence: what it holds, and its first word */
	bool aside;            /* it is not to be given to an agent */
};

struct outline {
	char *bytes;
	struct line *lines; /* line N is lines[N - 1] */
	size_t count;
	size_t unclosed_fence; /* its line's number, or 0 */
};

/* The text is UTF-8 with no NUL, and its lines end with "\n" alone. */
void outline_read(struct outline *, const char *text);
void outline_release(struct outline *);
/* The index after the last line that lies within the item at this one. */
size_t outline_item_end(const struct outline *, size_t item);
/*
 * Adds the lines from `first` up to `end` as clean Markdown, with `depth` levels taken off:
 * the same text for every kind of bullet and indentation, and with each box [ ] or [x].
 */
void outline_write(const struct outline *, size_t first, size_t end, int depth, struct buf *);
/* Whether the text has a box at the start of any line. */
bool holds_box(const char *text);
/* The one `span of code` in a line of text, which the caller frees; NULL if none or several. */
char *only_code_span(const char *text);

#endif
