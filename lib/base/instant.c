#include "base/instant.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/json.h"

#define END_OF_9999 253402300799.0

/*
 * Reads exactly `digits` digits, after one of the `separators` if any are given.  strptime(3) is
 * too lenient to check a time with, as it skips white space and accepts short fields.
 */
static bool
take(const char **text, const char *separators, int digits, int *number)
{
	const char *at = *text;

	if (*separators && (!*at || !strchr(separators, *at++)))
		return false;
	for (*number = 0; digits > 0; digits--) {
		if (!isdigit((unsigned char)*at))
			return false;
		*number = *number * 10 + (*at++ - '0');
	}
	*text = at;
	return true;
}

static double
take_fraction(const char **text)
{
	double fraction = 0, unit = 1;

	if (**text == '.' && isdigit((unsigned char)(*text)[1]))
		for (++*text; isdigit((unsigned char)**text); ++*text)
			fraction += (**text - '0') * (unit /= 10);
	return fraction;
}

static bool
parse_offset(const char *text, int *seconds)
{
	int sign = *text == '-' ? -1 : 1, hours = 0, minutes = 0;

	if (*text == 'Z' || *text == 'z')
		text++;
	else if (take(&text, "+-", 2, &hours))
		take(&text, *text == ':' ? ":" : "", 2, &minutes);
	*seconds = sign * (hours * 3600 + minutes * 60);
	return !*text && hours < 24 && minutes < 60;
}

bool
instant_parse(const char *iso, double *seconds)
{
	struct tm given = { 0 }, normal;
	double fraction;
	int offset;

	if (!iso || !take(&iso, "", 4, &given.tm_year) || !take(&iso, "-", 2, &given.tm_mon) ||
	    !take(&iso, "-", 2, &given.tm_mday) || !take(&iso, "Tt ", 2, &given.tm_hour) ||
	    !take(&iso, ":", 2, &given.tm_min))
		return false;
	fraction = take(&iso, ":", 2, &given.tm_sec) ? take_fraction(&iso) : 0;
	if (!parse_offset(iso, &offset))
		return false;
	given.tm_year -= 1900;
	given.tm_mon -= 1;
	normal = given;
	*seconds = (double)(timegm(&normal) - offset) + fraction;
	/*
	 * timegm() turns February 30 into a day in March, so a changed field means an invalid date.
	 */
	return normal.tm_mon == given.tm_mon && normal.tm_mday == given.tm_mday &&
	    normal.tm_hour == given.tm_hour && normal.tm_min == given.tm_min && *seconds >= 0 &&
	    *seconds <= END_OF_9999;
}

bool
instant_from_json(const json_t *value, double *seconds)
{
	const char *text = json_string_value(value);

	if (json_is_number(value))
		*seconds = json_number_value(value);
	else if (text && *text && !text[strspn(text, "0123456789")])
		*seconds = strtod(text, NULL);
	else
		return instant_parse(text, seconds);
	return *seconds >= 0 && *seconds <= END_OF_9999;
}

struct instant_text
instant_format(double seconds)
{
	double bounded = seconds > END_OF_9999 ? END_OF_9999 : seconds > 0 ? seconds : 0;
	long long milliseconds = (long long)(bounded * 1000 + 0.25);
	time_t whole = milliseconds / 1000;
	struct instant_text text;
	struct tm utc;
	size_t length = strftime(text.iso, sizeof(text.iso), "%FT%TZ", gmtime_r(&whole, &utc));

	if (milliseconds % 1000)
		snprintf(text.iso + length - 1, 8, ".%03dZ", (int)(milliseconds % 1000));
	return text;
}

double
get_instant(const json_t *object, const char *key, double otherwise)
{
	double seconds;

	return instant_from_json(get(object, key), &seconds) ? seconds : otherwise;
}
