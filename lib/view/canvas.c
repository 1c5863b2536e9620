#include "view/canvas.h"

#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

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

/*
 * The locale is fixed, so that the layout does not depend on the user's.  A character that libc
 * does not know counts as wide, since a line that ends early is better than one that wraps.
 */
static int
character_width(unsigned code)
{
	static locale_t utf8;
	locale_t before;
	int cells;

	if (!utf8)
		utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
	before = uselocale(utf8);
	cells = wcwidth((wchar_t)code);
	uselocale(before);
	return cells < 0 ? 2 : cells;
}

/* Moves over one character of a printable text, and returns its width. */
static int
step(const char **text)
{
	unsigned code;
	size_t size = utf8_decode(*text, strnlen(*text, MB_LEN_MAX), &code);

	*text += size ? size : 1;
	return size > 1 ? character_width(code) : 1;
}

/* Returns the length in bytes of the longest prefix of an escaped text that fits in `cells`. */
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
	text = xvformat(format, args);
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

/* Draws at most `room` lines, cutting the last if need be.  Returns how many lines remain. */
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
			lines += cells && canvas->width > 0 ? (cells - 1) / canvas->width + 1 : 1;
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
