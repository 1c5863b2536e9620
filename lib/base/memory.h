/*
 * Allocation that cannot fail, and a growable byte buffer.  Running out of memory ends the program
 * with EXIT_BROKEN.  The caller frees whatever an x function returns.
 *
 * A variable marked auto_free or auto_buf is released when its scope ends, like Jansson's
 * json_auto_t, and so must be initialised.
 */
#ifndef TC_MEMORY_H
#define TC_MEMORY_H

#include <stdarg.h>
#include <stddef.h>

#include "base/status.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define auto_free __attribute__((cleanup(free_indirect)))
#define auto_buf __attribute__((cleanup(buf_release)))

void *xmalloc(size_t size) __attribute__((returns_nonnull));
void *xcalloc(size_t count, size_t size) __attribute__((returns_nonnull));
void *xreallocarray(void *old, size_t count, size_t size) __attribute__((returns_nonnull));
char *xstrdup(const char *) __attribute__((returns_nonnull));
char *xstrndup(const char *, size_t length) __attribute__((returns_nonnull));
char *xformat(const char *format, ...) PRINTF_LIKE(1, 2) __attribute__((returns_nonnull));
char *xvformat(const char *format, va_list) PRINTF_LIKE(1, 0) __attribute__((returns_nonnull));
void free_indirect(void *address_of_pointer);

/* Initialise with { 0 }.  The bytes may contain NULs, and data[length] is NUL if data is set. */
struct buf {
	char *data;
	size_t length;
	size_t capacity;
};

void buf_add(struct buf *, const void *bytes, size_t length);
void buf_puts(struct buf *, const char *);
void buf_putc(struct buf *, char);
void buf_printf(struct buf *, const char *format, ...) PRINTF_LIKE(2, 3);
/* Returns room for `extra` bytes after the end.  Call buf_resize() to keep the bytes written. */
char *buf_reserve(struct buf *, size_t extra);
void buf_resize(struct buf *, size_t length);
/* Removes `count` bytes at offset `start`, and closes the gap. */
void buf_remove(struct buf *, size_t start, size_t count);
/* Lends the bytes as a string, which is "" for an empty buffer. */
const char *buf_string(const struct buf *);
/* Returns the bytes, which the caller frees and are never NULL, and leaves the buffer empty. */
char *buf_take(struct buf *);
void buf_release(struct buf *);

#endif
