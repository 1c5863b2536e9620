/*
 * Lines of text for a person.  Everything put on a canvas is made printable first, so the
 * only escape codes in its text are its own colours.  Widths are in terminal cells.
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
	int height; /* of the terminal, or 0 where nobody has to scroll */
	bool clips; /* the width is real; in a pipe a row is left whole for grep */
	bool colour;
	int column;
	int gap; /* spaces that are owed if more follows, so that no line ends in one */
};

void canvas_release(struct canvas *);
/* The cells that a text takes once it is printable. */
int text_width(const char *);

/* Whole, however long: a path or a command is useless when cut. */
void canvas_put(struct canvas *, enum ink, const char *format, ...) PRINTF_LIKE(3, 4);
/* Exactly `cells` wide, cut or padded; to the right if `cells` is negative. */
void canvas_cell(struct canvas *, enum ink, int cells, const char *text);
/* To the end of the line, and ends it. */
void canvas_rest(struct canvas *, enum ink, const char *text);
/* Broken at spaces, with every line starting at the present column; ends the last. */
void canvas_wrap(struct canvas *, enum ink, const char *text);
/* The same after a space, with the further lines starting at `margin`. */
void canvas_hang(struct canvas *, int margin, const char *text);
/*
 * Each line of a text that is not blank, wrapped, with every line starting at the present
 * column.  After `most` lines, if that is not 0, the rest is left out, and an ellipsis says so.
 */
void canvas_paragraphs(struct canvas *, enum ink, int most, const char *text);
/* As a terminal shows them: a path or a command that is too long takes several. */
int canvas_lines(const struct canvas *);
/* Moves right to a column, or by one space if that is already passed. */
void canvas_tab(struct canvas *, int column);
void canvas_end_line(struct canvas *);

#endif
