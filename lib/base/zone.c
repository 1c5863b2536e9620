#include "base/zone.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "base/pattern.h"
#include "base/text.h"

/* CST and IST are left out, since each of them names three different zones. */
static const struct {
	const char *names;
	const char *zone;
} aliases[] = {
	{ "UTC GMT Z", "UTC0" },
	{ "PT", "America/Los_Angeles" },
	{ "MT", "America/Denver" },
	{ "CT", "America/Chicago" },
	{ "ET", "America/New_York" },
	{ "PST", "PST8" },
	{ "PDT MST", "MST7" },
	{ "MDT", "MDT6" },
	{ "CDT EST", "EST5" },
	{ "EDT", "EDT4" },
	{ "CET BST", "CET-1" },
	{ "CEST EET", "EET-2" },
	{ "EEST MSK", "MSK-3" },
	{ "SGT HKT", "SGT-8" },
	{ "JST KST", "JST-9" },
	{ "AEST", "AEST-10" },
	{ "AEDT", "AEDT-11" },
	/* JavaScript still prints these old names, which Debian has moved to tzdata-legacy. */
	{ "Asia/Calcutta", "Asia/Kolkata" },
	{ "Asia/Katmandu", "Asia/Kathmandu" },
	{ "Asia/Rangoon", "Asia/Yangon" },
	{ "Asia/Saigon", "Asia/Ho_Chi_Minh" },
	{ "Europe/Kiev", "Europe/Kyiv" },
	{ "America/Buenos_Aires", "America/Argentina/Buenos_Aires" },
	{ "America/Cordoba", "America/Argentina/Cordoba" },
	{ "America/Indianapolis", "America/Indiana/Indianapolis" },
	{ "America/Louisville", "America/Kentucky/Louisville" },
};

static bool
is_in_tzdata(const char *name)
{
	static struct pattern plain = { "^[A-Z][\\w+-]*(?:/[\\w+-]+)*\\z" };
	const char *folder = getenv("TZDIR");
	auto_free char *path = xformat("%s/%s", folder ? folder : "/usr/share/zoneinfo", name);
	struct stat info;

	return pattern_matches(&plain, name) && stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

const char *
zone_known(const char *name)
{
	static struct pattern rule = { "^(?:[A-Za-z]{3,6}|<[\\w+-]+>)[+-]?\\d[\\w<>:,./+-]*\\z" };

	for (size_t i = 0; i < COUNT(aliases); i++)
		if (among(name, aliases[i].names))
			return aliases[i].zone;
	return is_in_tzdata(name) || pattern_matches(&rule, name) ? name : NULL;
}

/* Sets TZ, and returns its previous value for the caller to restore and free. */
static char *
enter(const char *zone)
{
	const char *current = getenv("TZ");
	char *before = current ? xstrdup(current) : NULL;

	if (zone)
		setenv("TZ", zone, 1);
	else
		unsetenv("TZ");
	tzset();
	return before;
}

struct tm
zone_wall_clock(const char *zone, double instant)
{
	auto_free char *before = enter(zone);
	struct tm wall = { 0 };

	localtime_r(&(time_t){ (time_t)instant }, &wall);
	free(enter(before));
	return wall;
}

/*
 * mktime() resolves an ambiguous time unpredictably, so this tries the UTC offsets of the day
 * before and the day after.
 */
double
zone_instant(const char *zone, struct tm wall, double earliest)
{
	const double day = 86400, as_utc = (double)timegm(&wall);
	long before = zone_wall_clock(zone, as_utc - day).tm_gmtoff,
	     after = zone_wall_clock(zone, as_utc + day).tm_gmtoff;
	double first = as_utc - (double)before, second = as_utc - (double)after;

	if (zone_wall_clock(zone, second).tm_gmtoff != after)
		return first;
	return zone_wall_clock(zone, first).tm_gmtoff == before && first >= earliest ? first
										     : second;
}
