/* Points in time: seconds since the epoch inside, ISO 8601 outside.  No clock is read here. */
#ifndef TC_INSTANT_H
#define TC_INSTANT_H

#include <jansson.h>
#include <stdbool.h>

struct instant_text {
	char iso[40];
};

/* A real date and time, 1970 to 9999; with no zone it is UTC. */
bool instant_parse(const char *iso, double *seconds);
/* ISO 8601, or epoch seconds as a number or as a string of digits. */
bool instant_from_json(const json_t *, double *seconds);
/* In UTC, with milliseconds only where there are some. */
struct instant_text instant_format(double seconds);
/* The member as an instant, or `otherwise`. */
double get_instant(const json_t *object, const char *key, double otherwise);

#endif
