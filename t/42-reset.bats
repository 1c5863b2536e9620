#!/usr/bin/env bats
load helper

setup() {
	seal
	export TC_NOW=2030-01-01T12:00:00Z # a Tuesday
}

# Each line of standard input is the reset, or -, and then the phrase.
resets() {
	local wanted phrase
	while read -r wanted phrase; do
		run -0 tc-recover classify "output=API Error: 429 $phrase" "$@" </dev/null
		is "$(field '.resetAt // "-"') $phrase" "$wanted $phrase"
	done
}

@test "epochs and headers" {
	resets <<-'END'
		2030-01-01T15:00:00Z {"resets_at":1893510000}
		2030-01-01T15:00:00Z {"X-RateLimit-Reset":"1893510000000"}
		2030-01-01T12:01:00Z {"resets_in_seconds":60}
		2030-01-01T12:02:00Z Retry-After: 120
		2030-01-01T12:00:02Z retry-after-ms: 1500
		2030-01-02T07:28:00Z Retry-After: Wed, 02 Jan 2030 07:28:00 GMT
		2030-01-01T12:00:34Z {"retryDelay":"34s"}
		- {"quotaId":"RequestsPerDay","retryDelay":"34s"}
	END
}

@test "durations, rounded up" {
	resets <<-'END'
		2030-01-01T12:00:01Z try again in 20ms.
		2030-01-01T12:09:39Z try again in 9m38.016s.
		2030-01-04T14:16:43Z will reset after 74h16m43s.
		2030-01-03T15:05:00Z try again in 2 days, 3 hours and 5 minutes
		2030-01-01T13:00:00Z try again in an hour
		2030-01-01T12:00:30Z Please wait 30 seconds before trying again.
	END
}

@test "a time with no date is its next, unless it has only just passed" {
	resets <<-'END'
		2030-01-01T18:31:00Z resets 6:31pm
		2030-01-02T00:00:00Z resets at 12am.
		2030-01-01T12:00:00Z resets 12pm
		2030-01-01T11:55:00Z resets 11:55 AM
		2030-01-02T11:30:00Z resets 11:30
		2030-01-02T00:00:00Z resets at midnight UTC
		2030-01-02T15:00:00Z resets tomorrow at 3pm
		2030-01-07T00:00:00Z resets Mon 12:00am
		2030-01-08T09:00:00Z resets Tuesday at 9am
	END
	TC_NOW=2030-01-01T00:02:00Z resets <<<'2029-12-31T23:59:00Z resets 11:59pm'
}

@test "dates, with and without a year, across New Year" {
	TC_NOW=2029-12-30T12:00:00Z resets <<-'END'
		2030-01-02T09:00:00Z resets Jan 2 at 9am
		2029-12-31T21:01:00Z try again at Dec 31st, 2029 9:01 PM.
		2030-01-05T10:00:00Z resets on 5 January 2030, 10:00
		2030-01-17T00:00:00Z resets on 1/17/2030.
		2030-01-01T08:00:01Z resets at 2030-01-01T10:00:00.25+02:00
		2030-01-01T10:00:00Z resets at 2030-01-01T10:00:00Z
	END
}

@test "a zone in the message beats tz, and tz the process's" {
	TZ=America/Lima resets tz=Asia/Tokyo <<-'END'
		2030-01-01T14:00:00Z resets 11pm
		2030-01-01T22:00:00Z resets 11pm (Europe/Paris)
		2030-01-01T17:30:00Z resets 11pm (Asia/Calcutta)
		2030-01-01T17:30:00Z resets 11pm (UTC+5:30)
		2030-01-02T07:00:00Z resets 11pm PST
	END
	for zone in Asia/Tokyo :Asia/Tokyo /usr/share/zoneinfo/Asia/Tokyo JST-9; do
		TZ=$zone resets <<<'2030-01-01T14:00:00Z resets 11pm'
	done
	cp /usr/share/zoneinfo/Asia/Tokyo copy
	TZ=$PWD/copy resets <<<'2030-01-01T14:00:00Z resets 11pm'
}

@test "an offset beats the abbreviation after it" {
	resets <<<'2030-01-02T15:59:59Z It will reset at 2030-01-02 23:59:59 +0800 CST. We recommend'
}

@test "what is glued on after a time is no part of it" {
	resets <<-'END'
		2030-01-01T15:00:00Z resets 3pm (UTC)/upgrade to increase your usage limit.
		2030-01-01T15:00:00Z resets 3pm (UTC)error: exit 1
		2030-01-01T15:00:00Z resets 3pm (UTC) Press Enter
		2030-01-01T15:00:00Z resets 3pm/upgrade to increase your usage limit.
		2030-01-01T15:00:00Z resets 3pmUpgrade now
		2030-01-06T22:00:00Z will reset in 5 days 10 hours To continue, pay
		2030-01-01T14:00:00Z try again in 2 hoursUpgrade now
		- resets 3pm (UTC) next week
	END
}

@test "an unknown tz is refused" {
	run -2 tc-recover classify output=x tz=Mars/Olympus
	has "$output" 'tz: expected a zone in tzdata'
}

@test "daylight saving: a short night, a missing hour and a repeated one" {
	export TZ=America/New_York
	TC_NOW=2030-03-10T04:00:00Z resets <<-'END'
		2030-03-10T08:00:00Z resets 4am
		2030-03-10T07:30:00Z resets 2:30am
		2030-03-10T09:00:00Z try again in 5 hours
	END
	TC_NOW=2030-11-03T05:00:00Z resets <<<'2030-11-03T05:30:00Z resets 1:30am'
	TC_NOW=2030-11-03T06:00:00Z resets <<<'2030-11-03T06:30:00Z resets 1:30am'
}

@test "a phrase is read whole or not at all" {
	resets <<-'END'
		- resets 3pm (Mars/Olympus)
		- resets 3pm IST
		- resets 3pm Pacific Time
		- resets 3pm (Pacific Time)
		- resets 3pm next week
		- resets 13pm
		- resets 25:00
		- resets Feb 30, 3pm
		- resets Mon, Jan 2, 3pm
		- resets Jan 3, 9
		- resets Monday
		- try again in 1 month 2 days
		- try again in 2 hours 3 jiffies
		- try again in 5
		- try again in a moment.
		- Retrying in 35 seconds
	END
}
