/*
 * A time as people write it: "6m0s", "2 days 3 hours", "Mon 12:00am", "Dec 28th, 2026
 * 6:32 PM", "5:40pm (Europe/Berlin)", an HTTP date, ISO 8601 or an epoch.
 *
 * Each function reads the start of a string and returns seconds since the epoch.  A phrase
 * is read whole or not at all: if it goes on in a way that is not understood, the answer is 0.
 */
#ifndef TC_WHEN_H
#define TC_WHEN_H

/* When and where the phrase was read.  The zone is one that zone_known() gave. */
struct present {
	double now;
	const char *zone;
};

double when_duration(const char *text, struct present);
/* With no date, it is the next such time, unless one has only just passed. */
double when_date(const char *text, struct present);
/* In seconds or milliseconds. */
double when_epoch(const char *text, struct present);

#endif
