#include "base/status.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

PRINTF_LIKE(4, 0)
static void
fill(struct status *status, int code, const char *cause, const char *format, va_list args)
{
	struct status filled = { .code = code };
	size_t used;

	vsnprintf(filled.message, sizeof(filled.message), format, args);
	used = strlen(filled.message);
	if (cause &&
	    snprintf(filled.message + used, sizeof(filled.message) - used, ": %s", cause) < 0)
		filled.message[used] = '\0';
	*status = filled;
}

void *
bad_input(struct status *status, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	fill(status, EXIT_BAD_INPUT, NULL, format, args);
	va_end(args);
	return NULL;
}

void *
broken(struct status *status, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	fill(status, EXIT_BROKEN, NULL, format, args);
	va_end(args);
	return NULL;
}

void *
broken_errno(struct status *status, const char *format, ...)
{
	int cause = errno;
	va_list args;

	va_start(args, format);
	fill(status, EXIT_BROKEN, strerror(cause), format, args);
	va_end(args);
	errno = cause;
	return NULL;
}

void *
status_locate(struct status *status, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	fill(status, status->code, status->message, format, args);
	va_end(args);
	return NULL;
}
