#include "base/memory.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *
checked(void *allocation)
{
	if (!allocation)
		errx(EXIT_BROKEN, "out of memory");
	return allocation;
}

void *
xmalloc(size_t size)
{
	return checked(malloc(size ? size : 1));
}

void *
xcalloc(size_t count, size_t size)
{
	return checked(calloc(count ? count : 1, size));
}

void *
xreallocarray(void *old, size_t count, size_t size)
{
	return checked(reallocarray(old, count ? count : 1, size));
}

char *
xstrdup(const char *string)
{
	return checked(strdup(string));
}

char *
xstrndup(const char *string, size_t length)
{
	return checked(strndup(string, length));
}

char *
xvformat(const char *format, va_list args)
{
	char *string;

	return checked(vasprintf(&string, format, args) < 0 ? NULL : string);
}

char *
xformat(const char *format, ...)
{
	va_list args;
	char *string;

	va_start(args, format);
	string = xvformat(format, args);
	va_end(args);
	return string;
}

void
free_indirect(void *address_of_pointer)
{
	free(*(void **)address_of_pointer);
}

char *
buf_reserve(struct buf *buf, size_t extra)
{
	size_t needed = buf->length + extra + 1;

	if (needed > buf->capacity || !buf->data) {
		buf->capacity = needed > 2 * buf->capacity ? needed + 64 : 2 * buf->capacity;
		buf->data = checked(realloc(buf->data, buf->capacity));
		buf->data[buf->length] = '\0';
	}
	return buf->data + buf->length;
}

void
buf_resize(struct buf *buf, size_t length)
{
	buf->length = length;
	if (buf->data)
		buf->data[length] = '\0';
}

void
buf_remove(struct buf *buf, size_t start, size_t count)
{
	if (count)
		memmove(buf->data + start, buf->data + start + count, buf->length - start - count);
	buf_resize(buf, buf->length - count);
}

void
buf_add(struct buf *buf, const void *bytes, size_t length)
{
	char *room = buf_reserve(buf, length);

	if (length)
		memcpy(room, bytes, length);
	buf_resize(buf, buf->length + length);
}

void
buf_puts(struct buf *buf, const char *string)
{
	buf_add(buf, string, strlen(string));
}

void
buf_putc(struct buf *buf, char byte)
{
	buf_add(buf, &byte, 1);
}

void
buf_printf(struct buf *buf, const char *format, ...)
{
	va_list args;
	char *string;

	va_start(args, format);
	string = xvformat(format, args);
	va_end(args);
	buf_puts(buf, string);
	free(string);
}

const char *
buf_string(const struct buf *buf)
{
	return buf->data ? buf->data : "";
}

char *
buf_take(struct buf *buf)
{
	char *bytes = buf->data ? buf->data : xstrdup("");

	*buf = (struct buf){ 0 };
	return bytes;
}

void
buf_release(struct buf *buf)
{
	free(buf->data);
	*buf = (struct buf){ 0 };
}
