/*
 * Wall-clock time in a named zone, by libc and tzdata.  An answer depends on the arguments
 * alone: TZ is set for the length of a call and put back, and tzdata counts as a table.
 */
#ifndef TC_ZONE_H
#define TC_ZONE_H

#include <stdbool.h>
#include <time.h>

/*
 * What libc calls a zone that is given as Europe/Paris, as a POSIX rule, or by an
 * abbreviation with one meaning.  NULL if it is unknown, which libc would take for UTC.
 */
const char *zone_known(const char *name);
struct tm zone_wall_clock(const char *zone, double instant);
/*
 * When the clocks there show that date and time.  If they show it twice, as summer time
 * ends, it is the first that is not before `earliest`.  A day beyond the month carries over.
 */
double zone_instant(const char *zone, struct tm wall, double earliest);

#endif
