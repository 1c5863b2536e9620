/*
 * A canvas lays out lines of text in a buffer, which it owns and the caller prints.  All text is
 * escaped with add_printable() as it is drawn, so the only escape codes in the buffer are the
 * canvas's own colours.  Widths are in terminal cells.
 */
#ifndef TC_CANVAS_H
#define TC_CANVAS_H

#include "base/memory.h"

#define auto_canvas __attribute__((cleanup(canvas_release)))

enum ink {
	INK_PLAIN,
	INK_BOLD,
	INK_FAINT,
	INK_RED,
	INK_GREEN,
	INK_YELLOW,
	INK_BLUE,
	INK_MAGENTA,
	INK_CYAN,
};

struct canvas {
	struct buf text;
	int width;
	int height; /* the terminal's height, or 0 if the output need not fit a screen */
	bool clips; /* whether to cut and wrap at `width`; a pipe gets whole rows, for grep */
	bool colour;
	int column;
	int gap; /* spaces to write if more text follows, so that no line ends in a space */
};

void canvas_release(struct canvas *);
/* Returns how many cells the text takes once it is escaped. */
int text_width(const char *);

/* Draws the text without cutting it, since a path or a command is useless when cut. */
void canvas_put(struct canvas *, enum ink, const char *format, ...) PRINTF_LIKE(3, 4);
/* Cuts or pads the text to exactly `cells`.  A negative width aligns the text to the right. */
void canvas_cell(struct canvas *, enum ink, int cells, const char *text);
/* Draws as much of the text as fits on the line, and ends the line. */
void canvas_rest(struct canvas *, enum ink, const char *text);
/* Wraps the text at spaces, starts every line at the current column, and ends the last line. */
void canvas_wrap(struct canvas *, enum ink, const char *text);
/* Like canvas_wrap(), but starts after a space, and starts the later lines at `margin`. */
void canvas_hang(struct canvas *, int margin, const char *text);
/*
 * Wraps each non-blank line of the text as canvas_wrap() does.  If `most` is not 0, it draws at
 * most that many lines, and marks a cut with an ellipsis.
 */
void canvas_paragraphs(struct canvas *, enum ink, int most, const char *text);
/* Counts the lines as a terminal shows them, where an overlong line takes several. */
int canvas_lines(const struct canvas *);
/* Moves right to a column, or by one space if the line has already reached that column. */
void canvas_tab(struct canvas *, int column);
void canvas_end_line(struct canvas *);

#endif
