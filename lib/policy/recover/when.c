#include "policy/recover/when.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/pattern.h"
#include "base/zone.h"

enum {
	DAY = 86400,
	/* A CLI rounds the time that it prints, and a log is read a little after it is written. */
	JUST_PASSED = 600,
	UNSET = -1,
};

#define MONTH \
	"(?<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|" \
	"sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\b\\.?"
#define DAY_OF_MONTH "(?<day>\\d\\d?)(?:st|nd|rd|th)?\\b(?!:| ?[ap]m)"
#define YEAR "(?:,? (?:de )?(?<year>\\d{4})\\b)?"
#define SECONDS "(?::(?<second>\\d\\d(?:\\.\\d+)?))?"
/* Matches a sentence or a command that follows with no space, as in text copied from a terminal. */
#define GLUED "(?-i:[A-Z][a-z]{2}|/[a-z]{3})"
#define PART(source) \
	{ \
		"(?i)^(?:,? ?(?:at |on )?)(?:" source ")" \
	}

/* The parts of a date may come in any order.  Their named groups fill in a struct date. */
static struct pattern parts[] = {
	PART("(?<year>\\d{4})[-/](?<month>\\d\\d)[-/](?<day>\\d\\d)T?"),
	PART("(?<month>\\d\\d?)/(?<day>\\d\\d?)/(?<year>\\d{4})\\b"),
	PART(MONTH " " DAY_OF_MONTH YEAR),
	PART(DAY_OF_MONTH " (?:of |de )?" MONTH YEAR),
	PART("(?<hour>\\d\\d?)(?::(?<minute>\\d\\d)" SECONDS ")? ?(?<half>[ap])"
	     "(?:m(?:\\b|(?=" GLUED "))|\\.m\\.)"),
	PART("(?<hour>\\d\\d?):(?<minute>\\d\\d)" SECONDS),
	PART("(?<noon>noon|midnight)\\b"),
	PART("(?<weekday>sun|mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?)(?:day)?\\b"),
	PART("(?<ahead>today|tomorrow)\\b"),
	PART("\\(?(?:UTC|GMT)? ?(?<sign>[+-])(?<hours>\\d\\d?)(?::?(?<minutes>\\d\\d))?\\b\\)?"
	     "(?-i: [A-Z]{1,4}T\\b| UTC\\b)?"),
	PART("\\((?<zone>[\\w+/-]+)\\)"),
	PART("(?-i)(?<zone>[A-Z]\\w+(?:/[\\w+-]+)+|[A-Z]{1,4}T\\b|UTC\\b|MSK\\b|Z\\b)"),
};

struct date {
	int year, month, day, weekday, ahead, hour, minute;
	double second;
	char zone[64];
};

/* A phrase ends at punctuation that no digits follow, or at a word that starts another clause. */
static bool
is_end_of_phrase(const char *rest)
{
	static struct pattern end = {
		"(?i)^(?:" GLUED
		"| *$| *\\n|\\.(?!\\d)|[,;](?! ?\\d)|[!\"'*)\\]}\\\\]| ?(?:\\||\\xc2\\xb7|"
		"\\xe2[\\x80\\x88][\\x93\\x94\\xa2\\x99])| - (?!\\d)| [{[/]| \\((?:[^)]*[:\\d]|in )|"
		" (?:or|before|when|if|please|for more|to [a-z]+)\\b)"
	};

	return pattern_matches(&end, rest);
}

double
when_duration(const char *text, struct present present)
{
	static struct pattern term = {
		"(?i)^(?:,? ?(?:and )?)(?:about |approximately |~)?"
		"(\\d{1,9}(?:\\.\\d+)?|an?(?= )|less than a) ?"
		"(?:(ms|millisecond)|(s|sec|second)|(m|min|minute)|"
		"(h|hr|hour)|(d|day)|(w|week))(?:s|\\(s\\))?(?:(?![a-z])|(?=" GLUED "))"
	};
	static const double units[] = { 0.001, 1, 60, 3600, DAY, 7 * DAY };
	/* A capitalised word ends a duration.  After a time of day it might name a zone instead. */
	static struct pattern new_sentence = { "^ [A-Z][a-z]" };
	const char *rest = text;
	struct match match;
	double sum = 0;

	for (; pattern_find(&term, rest, strlen(rest), &match); rest += match.group[0].length) {
		const char *count = match.group[1].start;

		for (size_t i = 0; i < COUNT(units); i++)
			if (match.group[2 + i].start)
				sum += units[i] *
				    (isdigit((unsigned char)*count) ? strtod(count, NULL) : 1);
	}
	if (rest == text || !(is_end_of_phrase(rest) || pattern_matches(&new_sentence, rest)))
		return 0;
	return present.now + sum;
}

double
when_epoch(const char *text, struct present present)
{
	static struct pattern epoch = { "^(?:\\d{10}(?:\\.\\d+)?|(\\d{13}))(?![\\w-])" };
	struct match match;

	(void)present;
	if (!pattern_find(&epoch, text, strlen(text), &match))
		return 0;
	return strtod(text, NULL) / (match.group[1].start ? 1000 : 1);
}

/* Returns the group's number, or the index of its first three letters in `names`. */
static int
value_of(struct span span, const char *names)
{
	if (isdigit((unsigned char)*span.start))
		return (int)strtol(span.start, NULL, 10);
	for (size_t i = 0; names[3 * i]; i++)
		if (strncasecmp(span.start, &names[3 * i], 3) == 0)
			return (int)i;
	return UNSET;
}

static bool
note_zone(struct date *date, const struct pattern *part, const struct match *match)
{
	struct span name = pattern_group(part, match, "zone"),
		    sign = pattern_group(part, match, "sign"),
		    hours = pattern_group(part, match, "hours"),
		    minutes = pattern_group(part, match, "minutes");

	if (*date->zone)
		return !name.start && !sign.start;
	if (name.start)
		snprintf(date->zone, sizeof(date->zone), "%.*s", (int)name.length, name.start);
	/* A POSIX zone's offset is positive to the west, so the sign is reversed. */
	if (sign.start)
		snprintf(date->zone, sizeof(date->zone), "UTC%c%.*s:%.2s",
		    *sign.start == '+' ? '-' : '+', (int)hours.length, hours.start,
		    minutes.start ? minutes.start : "00");
	return true;
}

/* Returns false if the part is invalid, or sets a field that an earlier part has set. */
static bool
note_part(struct date *date, const struct pattern *part, const struct match *match)
{
	const struct {
		const char *group;
		int *value;
		const char *names;
	} fields[] = {
		{ "year", &date->year, "" },
		{ "month", &date->month, "---janfebmaraprmayjunjulaugsepoctnovdec" },
		{ "day", &date->day, "" },
		{ "weekday", &date->weekday, "sunmontuewedthufrisat" },
		{ "ahead", &date->ahead, "todtom" },
		{ "hour", &date->hour, "" },
		{ "noon", &date->hour, "mid---------------------------------noo" },
		{ "minute", &date->minute, "" },
	};
	struct span span;

	for (size_t i = 0; i < COUNT(fields); i++) {
		if (!(span = pattern_group(part, match, fields[i].group)).start)
			continue;
		if (*fields[i].value != UNSET)
			return false;
		*fields[i].value = value_of(span, fields[i].names);
	}
	if ((span = pattern_group(part, match, "second")).start)
		date->second = strtod(span.start, NULL);
	if ((span = pattern_group(part, match, "half")).start) {
		if (date->hour < 1 || date->hour > 12)
			return false;
		date->hour =
		    date->hour % 12 + (tolower((unsigned char)*span.start) == 'p' ? 12 : 0);
	}
	return note_zone(date, part, match);
}

static bool
parse_date(const char *text, struct date *date)
{
	static struct pattern new_words = { "^(?:[A-Za-z]| +[A-Z]| *[^\\w\\s,])" };
	struct match match;
	bool is_whole;

	*date = (struct date){ UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET };
	for (size_t i = 0; i < COUNT(parts);) {
		if (!pattern_find(&parts[i], text, strlen(text), &match)) {
			i++;
			continue;
		}
		if (!note_part(date, &parts[i], &match))
			return false;
		text += match.group[0].length;
		i = 0;
	}
	/* After a zone in brackets, only a digit could still belong to the time. */
	is_whole = is_end_of_phrase(text) ||
	    (*date->zone && text[-1] == ')' && pattern_matches(&new_words, text));
	return is_whole && (date->hour != UNSET || date->day != UNSET) && date->hour < 24 &&
	    date->minute < 60 && date->second < 61;
}

/* If the date has no year, the year that puts it nearest to the present is used. */
static double
on_its_date(const struct date *date, struct tm wall, struct present present)
{
	struct tm normal;

	if (date->year != UNSET)
		wall.tm_year = date->year - 1900;
	else if (abs(date->month - 1 - wall.tm_mon) > 6)
		wall.tm_year += date->month - 1 < wall.tm_mon ? 1 : -1;
	wall.tm_mon = date->month - 1;
	wall.tm_mday = date->day;
	normal = wall;
	if (timegm(&normal) < 0 || normal.tm_mon != wall.tm_mon || normal.tm_mday != wall.tm_mday ||
	    (date->weekday != UNSET && date->weekday != normal.tm_wday))
		return 0;
	return zone_instant(present.zone, wall, present.now - JUST_PASSED);
}

static double
next_occurrence(const struct date *date, struct tm today, struct present present)
{
	const double earliest = present.now - JUST_PASSED;

	for (int ahead = -1; ahead <= 7; ahead++) {
		struct tm wall = today;
		double instant;

		if ((date->ahead != UNSET && date->ahead != ahead) ||
		    (date->weekday != UNSET && date->weekday != (today.tm_wday + ahead + 7) % 7))
			continue;
		wall.tm_mday += ahead;
		if ((instant = zone_instant(present.zone, wall, earliest)) >= earliest)
			return instant;
	}
	return 0;
}

double
when_date(const char *text, struct present present)
{
	struct date date;
	struct tm wall;
	double instant;

	if (!parse_date(text, &date) || (*date.zone && !(present.zone = zone_known(date.zone))))
		return 0;
	wall = zone_wall_clock(present.zone, present.now);
	wall.tm_hour = date.hour == UNSET ? 0 : date.hour;
	wall.tm_min = date.minute == UNSET ? 0 : date.minute;
	wall.tm_sec = 0;
	instant = (date.day != UNSET ? on_its_date : next_occurrence)(&date, wall, present);
	return instant > 0 ? instant + date.second : 0;
}
