#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
	MANY_SLIPS = 3,
	LONGEST_NAME = 64,
};

bool
equal(const char *a, const char *b)
{
	return a && b && strcmp(a, b) == 0;
}

bool
starts_with(const char *string, const char *prefix)
{
	return string && strncmp(string, prefix, strlen(prefix)) == 0;
}

bool
ends_with(const char *string, const char *suffix)
{
	return string && strlen(string) >= strlen(suffix) &&
	    equal(string + strlen(string) - strlen(suffix), suffix);
}

bool
says_nothing(const char *string)
{
	return !string || !string[strspn(string, " \t\n\v\f\r")];
}

bool
among(const char *word, const char *word_list)
{
	size_t length = word && !strchr(word, ' ') ? strlen(word) : 0;

	for (const char *at = word_list; length && at && (at = strchr(at, *word)); at++)
		if ((at == word_list || at[-1] == ' ') && strncmp(at, word, length) == 0 &&
		    (!at[length] || at[length] == ' '))
			return true;
	return false;
}

char *
next_word(const char **word_list)
{
	const char *word = *word_list;
	size_t length;

	if (!word || !*word)
		return NULL;
	length = strcspn(word, " ");
	*word_list += length + (word[length] == ' ');
	return xstrndup(word, length);
}

size_t
bom_length(const char *bytes, size_t length)
{
	return length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

size_t
utf8_decode(const char *bytes, size_t length, unsigned *code)
{
	static const unsigned least[] = { 0, 0, 0x80, 0x800, 0x10000 };
	unsigned char lead = length ? (unsigned char)bytes[0] : 0xff;
	size_t size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;

	*code = lead;
	if (lead < 0x80)
		return 1;
	if (lead < 0xc0 || lead > 0xf4 || size > length)
		return 0;
	*code = lead & (0x7fu >> size);
	for (size_t i = 1; i < size; i++) {
		if ((bytes[i] & 0xc0) != 0x80)
			return 0;
		*code = *code << 6 | (bytes[i] & 0x3f);
	}
	return *code < least[size] || *code > 0x10ffff || (*code >> 11) == 0x1b ? 0 : size;
}

size_t
utf8_length(const char *bytes, size_t length)
{
	unsigned code;

	return utf8_decode(bytes, length, &code);
}

void
add_utf8(struct buf *out, const char *bytes, size_t length)
{
	size_t start = 0;

	for (size_t at = 0; at < length;) {
		size_t size = utf8_length(bytes + at, length - at);

		if (size) {
			at += size;
			continue;
		}
		buf_add(out, bytes + start, at - start);
		buf_puts(out, "\xef\xbf\xbd");
		start = ++at;
	}
	buf_add(out, bytes + start, length - start);
}

/* Matches the C1 controls, the line separators, and the marks that reorder text on the screen. */
static bool
is_wide_control(unsigned code)
{
	return (code >= 0x80 && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
	    (code >= 0x2066 && code <= 0x2069);
}

void
add_printable(struct buf *out, const char *bytes, size_t length)
{
	add_printable_except(out, bytes, length, "");
}

void
add_printable_except(struct buf *out, const char *bytes, size_t length, const char *kept)
{
	for (size_t at = 0; at < length;) {
		unsigned code;
		size_t size = utf8_decode(bytes + at, length - at, &code);

		if (size && code && code < ' ' && strchr(kept, (int)code))
			buf_putc(out, (char)code);
		else if (size && (code == '\n' || code == '\t' || code == '\r'))
			buf_puts(out, code == '\n' ? "\\n" : code == '\t' ? "\\t" : "\\r");
		else if (!size || code < ' ' || code == 0x7f)
			buf_printf(out, "\\x%02x", (unsigned char)bytes[at]);
		else if (is_wide_control(code))
			buf_printf(out, "\\u%04x", code);
		else
			buf_add(out, bytes + at, size);
		at += size ? size : 1;
	}
}

static void
fold_name(const char *name, char folded[LONGEST_NAME])
{
	size_t length = 0;

	for (; *name && length < LONGEST_NAME - 1; name++)
		if (*name != '_' && *name != '-')
			folded[length++] = (char)tolower((unsigned char)*name);
	folded[length] = '\0';
}

/* Whether at most `slips` insertions, deletions, substitutions or swaps turn a into b. */
static bool
within(const char *a, const char *b, int slips)
{
	while (*a && *a == *b)
		a++, b++;
	if (!*a || !*b)
		return strlen(a) + strlen(b) <= (size_t)slips;
	if (slips-- == 0)
		return false;
	return within(a + 1, b, slips) || within(a, b + 1, slips) || within(a + 1, b + 1, slips) ||
	    (a[0] == b[1] && a[1] == b[0] && within(a + 2, b + 2, slips));
}

int
spelling_distance(const char *a, const char *b)
{
	char folded_a[LONGEST_NAME] = "", folded_b[LONGEST_NAME] = "";
	int slips = 0;

	fold_name(a, folded_a);
	fold_name(b, folded_b);
	while (slips < MANY_SLIPS && !within(folded_a, folded_b, slips))
		slips++;
	return slips;
}

char *
likely_spelling(const char *word, const char *word_list)
{
	int least = strlen(word) > 4 ? MANY_SLIPS : MANY_SLIPS - 1;
	char *best = NULL, *candidate;

	while ((candidate = next_word(&word_list))) {
		int slips = spelling_distance(word, candidate);

		if (slips < least) {
			least = slips;
			free(best);
			best = candidate;
		} else {
			free(candidate);
		}
	}
	return best;
}
