#include "policy/recover/screen.h"

#include <stdlib.h>
#include <string.h>

enum {
	ESCAPE = 0x1b,
	SCREEN_BYTES = 64 * 1024,
};

static const struct {
	const char *fancy, *plain;
} spellings[] = {
	{ "\xe2\x80\x99", "'" }, /* curly apostrophe */
	{ "\xc2\xa0", " " },     /* no-break space */
	{ "\xe2\x80\xaf", " " }, /* narrow no-break space, which ICU puts before PM */
	{ "\xef\xbb\xbf", "" },  /* byte order mark */
};

/* Moves past a control sequence, a window title, or an escape of a few bytes. */
static const char *
skip_escape(const char *at, const char *end)
{
	int kind = ++at < end ? *at++ : 0;

	if (kind == ']') {
		while (at < end && *at != '\a' && *at != ESCAPE)
			at++;
		return at;
	}
	while (kind == '[' && at < end && *at >= ' ' && *at < '@')
		at++;
	return at < end && (kind == '[' || kind == '(' || kind == ')') ? at + 1 : at;
}

static const char *
add_character(struct buf *line, const char *at, const char *end)
{
	const char *run = at + 1;

	for (size_t i = 0; (unsigned char)*at >= 0x80 && i < COUNT(spellings); i++) {
		size_t length = strlen(spellings[i].fancy);

		if (length <= (size_t)(end - at) && memcmp(at, spellings[i].fancy, length) == 0) {
			buf_puts(line, spellings[i].plain);
			return at + length;
		}
	}
	while (run < end && *run >= ' ' && *run <= '~')
		run++;
	buf_add(line, at, (size_t)(run - at));
	return run;
}

static char *
render(const char *at, const char *end)
{
	struct buf line = { 0 };
	bool returned = false;

	while (at < end) {
		if (*at == ESCAPE) {
			at = skip_escape(at, end);
		} else if ((unsigned char)*at < ' ' && *at != '\t') {
			returned |= *at++ == '\r';
		} else {
			if (returned && line.length)
				buf_resize(&line, 0);
			returned = false;
			at = add_character(&line, at, end);
		}
	}
	return buf_take(&line);
}

void
screen_fill(struct screen *screen, const char *bytes, size_t length)
{
	const char *end = bytes + length, *top = length > SCREEN_BYTES ? end - SCREEN_BYTES : bytes;
	size_t first = SCREEN_LINES;

	while (first && end > top) {
		const char *newline = memrchr(top, '\n', (size_t)(end - top));
		char *line = render(newline ? newline + 1 : top, end);

		if (line[strspn(line, " \t")])
			screen->lines[--first] = line;
		else
			free(line);
		end = newline ? newline : top;
	}
	screen->count = SCREEN_LINES - first;
	screen->is_whole = end == bytes;
	memmove(screen->lines, screen->lines + first, screen->count * sizeof(char *));
}

void
screen_release(struct screen *screen)
{
	while (screen->count)
		free(screen->lines[--screen->count]);
}
