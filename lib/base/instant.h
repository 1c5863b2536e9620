/*
 * Points in time.  The programs compute with seconds since the epoch, and read and write ISO 8601.
 * Every instant lies in the years 1970 to 9999.  Nothing here reads a clock or allocates memory.
 */
#ifndef TC_INSTANT_H
#define TC_INSTANT_H

#include <jansson.h>
#include <stdbool.h>

struct instant_text {
	char iso[40];
};

/* Parses a date and time that exists in the calendar.  A time with no zone is taken as UTC. */
bool instant_parse(const char *iso, double *seconds);
/* Accepts ISO 8601, or epoch seconds as a number or as a string of digits. */
bool instant_from_json(const json_t *, double *seconds);
/* Formats in UTC, and shows milliseconds only if they are not zero. */
struct instant_text instant_format(double seconds);
/* Returns the member as an instant, or `otherwise` if it is absent or invalid. */
double get_instant(const json_t *object, const char *key, double otherwise);

#endif
