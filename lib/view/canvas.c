#include "view/canvas.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static const char ellipsis[] = "...";

static const char *const ink_codes[] = {
	[INK_BOLD] = "1",
	[INK_FAINT] = "2",
	[INK_RED] = "31",
	[INK_GREEN] = "32",
	[INK_YELLOW] = "33",
	[INK_BLUE] = "34",
	[INK_MAGENTA] = "35",
	[INK_CYAN] = "36",
};

/* wcwidth(3) would tie the layout to the locale.  Where this is unsure it counts high. */
static const struct {
	unsigned first, last;
	int cells;
} odd_widths[] = {
	{ 0x0300, 0x036f, 0 },
	{ 0x1100, 0x115f, 2 },
	{ 0x2600, 0x27bf, 2 },
	{ 0x2e80, 0xd7a3, 2 },
	{ 0xf900, 0xfaff, 2 },
	{ 0xfe30, 0xfe6f, 2 },
	{ 0xff00, 0xff60, 2 },
	{ 0xffe0, 0xffe6, 2 },
	{ 0x1f000, 0x3ffff, 2 },
};

void
canvas_release(struct canvas *canvas)
{
	buf_release(&canvas->text);
}

static char *
printable(const char *text)
{
	struct buf shown = { 0 };

	add_printable(&shown, text, strlen(text));
	return buf_take(&shown);
}

/* Moves over one character of a printable text, and returns its width. */
static int
step(const char **text)
{
	unsigned code = (unsigned char)*(*text)++;

	if (code >= 0xc0)
		code &= code >= 0xf0 ? 0x07 : code >= 0xe0 ? 0x0f : 0x1f;
	while ((**text & 0xc0) == 0x80)
		code = code << 6 | (unsigned)(*(*text)++ & 0x3f);
	for (size_t i = 0; i < COUNT(odd_widths); i++)
		if (code >= odd_widths[i].first && code <= odd_widths[i].last)
			return odd_widths[i].cells;
	return 1;
}

/* The length of the longest start of a printable text that fits. */
static size_t
fitting(const char *shown, int cells)
{
	const char *end = shown;

	for (const char *next = shown; *next && (cells -= step(&next)) >= 0;)
		end = next;
	return (size_t)(end - shown);
}

static int
cells_of(const char *shown, size_t length)
{
	int cells = 0;

	for (const char *end = shown + length; shown < end;)
		cells += step(&shown);
	return cells;
}

int
text_width(const char *text)
{
	auto_free char *shown = printable(text);

	return cells_of(shown, strlen(shown));
}

static void
draw(struct canvas *canvas, enum ink ink, const char *shown, size_t length)
{
	bool coloured = canvas->colour && ink != INK_PLAIN;

	if (!length)
		return;
	buf_printf(&canvas->text, "%*s", canvas->gap, "");
	if (coloured)
		buf_printf(&canvas->text, "\033[%sm", ink_codes[ink]);
	buf_add(&canvas->text, shown, length);
	buf_puts(&canvas->text, coloured ? "\033[0m" : "");
	canvas->column += cells_of(shown, length);
	canvas->gap = 0;
}

static void
skip_to(struct canvas *canvas, int column)
{
	if (column <= canvas->column)
		return;
	canvas->gap += column - canvas->column;
	canvas->column = column;
}

static void
draw_cut(struct canvas *canvas, enum ink ink, const char *text, int cells)
{
	auto_free char *shown = printable(text);
	size_t length = fitting(shown, cells);
	bool marks_cut = shown[length] && cells > (int)strlen(ellipsis);

	draw(
	    canvas, ink, shown, marks_cut ? fitting(shown, cells - (int)strlen(ellipsis)) : length);
	if (marks_cut)
		draw(canvas, ink, ellipsis, strlen(ellipsis));
}

void
canvas_put(struct canvas *canvas, enum ink ink, const char *format, ...)
{
	auto_free char *text = NULL, *shown = NULL;
	va_list args;

	va_start(args, format);
	if (vasprintf(&text, format, args) < 0)
		text = xstrdup("");
	va_end(args);
	shown = printable(text);
	draw(canvas, ink, shown, strlen(shown));
}

void
canvas_cell(struct canvas *canvas, enum ink ink, int cells, const char *text)
{
	int end = canvas->column + abs(cells);

	if (cells < 0)
		skip_to(canvas, end - text_width(text));
	draw_cut(canvas, ink, text, abs(cells));
	skip_to(canvas, end);
}

void
canvas_rest(struct canvas *canvas, enum ink ink, const char *text)
{
	if (canvas->clips)
		draw_cut(canvas, ink, text, canvas->width - canvas->column);
	else
		canvas_put(canvas, ink, "%s", text);
	canvas_end_line(canvas);
}

/* Returns how many of the `room` lines are left.  What the last cannot hold is cut. */
static int
wrap(struct canvas *canvas, enum ink ink, int margin, int room, const char *text)
{
	auto_free char *shown = printable(text);
	const char *rest = shown;

	do {
		size_t length = canvas->clips
		    ? fitting(rest, canvas->width - (canvas->column ? canvas->column : margin))
		    : strlen(rest);

		while (length && rest[length] && rest[length] != ' ')
			length--;
		/* A word too long for any line is left whole. */
		if (!length && canvas->column <= margin)
			length = strcspn(rest, " ");
		skip_to(canvas, margin);
		if (--room)
			draw(canvas, ink, rest, length);
		else
			draw_cut(canvas, ink, rest,
			    canvas->clips ? canvas->width - canvas->column : INT_MAX);
		canvas_end_line(canvas);
		rest += length + strspn(rest + length, " ");
	} while (*rest && room);
	return room;
}

void
canvas_wrap(struct canvas *canvas, enum ink ink, const char *text)
{
	wrap(canvas, ink, canvas->column, INT_MAX, text);
}

void
canvas_hang(struct canvas *canvas, int margin, const char *text)
{
	canvas_tab(canvas, margin);
	wrap(canvas, INK_PLAIN, margin, INT_MAX, text);
}

void
canvas_paragraphs(struct canvas *canvas, enum ink ink, int most, const char *text)
{
	int margin = canvas->column, room = most ? most : INT_MAX;

	for (size_t length; room && *text; text += length + strspn(text + length, "\r\n")) {
		auto_buf struct buf line = { 0 };

		buf_add(&line, text, length = strcspn(text, "\r\n"));
		if (says_nothing(buf_string(&line)))
			continue;
		if (room == 1 && !says_nothing(text + length))
			buf_printf(&line, " %s", ellipsis);
		room = wrap(canvas, ink, margin, room, line.data);
	}
	if (canvas->column)
		canvas_end_line(canvas);
}

int
canvas_lines(const struct canvas *canvas)
{
	int lines = 0, cells = 0;

	for (const char *next = buf_string(&canvas->text); *next;) {
		if (*next == '\033') {
			next += strspn(next, "\033[0123456789");
			next += *next != '\0';
		} else if (*next == '\n') {
			lines += cells > canvas->width ? (cells - 1) / canvas->width + 1 : 1;
			cells = 0;
			next++;
		} else {
			cells += step(&next);
		}
	}
	return lines;
}

void
canvas_tab(struct canvas *canvas, int column)
{
	skip_to(canvas, column > canvas->column ? column : canvas->column + 1);
}

void
canvas_end_line(struct canvas *canvas)
{
	buf_putc(&canvas->text, '\n');
	canvas->column = canvas->gap = 0;
}
