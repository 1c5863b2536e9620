/*
 * Parses a time as people write it: "6m0s", "2 days 3 hours", "Mon 12:00am", "Dec 28th, 2026
 * 6:32 PM", "5:40pm (Europe/Berlin)", an HTTP date, ISO 8601 or an epoch.
 *
 * Each function reads the start of a string and returns seconds since the epoch.  It returns
 * 0 if the phrase continues in a way that is not understood, since half a phrase would be a
 * wrong time.
 */
#ifndef TC_WHEN_H
#define TC_WHEN_H

/* The time and the zone in which a phrase is interpreted.  The zone comes from zone_known(). */
struct present {
	double now;
	const char *zone;
};

double when_duration(const char *text, struct present);
/* A time without a date means its next occurrence, unless it passed only minutes ago. */
double when_date(const char *text, struct present);
/* The number may be in seconds or in milliseconds. */
double when_epoch(const char *text, struct present);

#endif
