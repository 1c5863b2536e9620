/*
 * Converts between instants and wall-clock time in a named zone, using libc and tzdata.  Each call
 * sets TZ and restores it before it returns.  A result therefore depends only on the arguments and
 * on tzdata, and policy code may treat these functions as pure.
 */
#ifndef TC_ZONE_H
#define TC_ZONE_H

#include <stdbool.h>
#include <time.h>

/*
 * Returns the value of TZ for a name such as Europe/Paris, a POSIX rule, or an unambiguous
 * abbreviation.  The result is static or is `name` itself.  Returns NULL for an unknown zone, which
 * libc would silently treat as UTC.
 */
const char *zone_known(const char *name);
struct tm zone_wall_clock(const char *zone, double instant);
/*
 * Returns the instant at which clocks in the zone show that date and time.  If they show it twice,
 * as summer time ends, returns the first that is not before `earliest`.  A day beyond the end of
 * the month carries over into the next month.
 */
double zone_instant(const char *zone, struct tm wall, double earliest);

#endif
