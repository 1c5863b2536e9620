#!/usr/bin/env bats
load helper

# The loop is taken from the manual.  The stand-in fails with each argument in turn, then answers.
loop_through() {
	sed -n '/^\.\\" The retry loop/,/^\.Ed/p' "$ROOT/man/tc-recover.1" | sed '/^\./d; s/\\e/\\/g' >loop
	printf '%s\n' "$@" >errors
	echo 'Do it.' >prompt
	cat >"$BATS_TEST_TMPDIR/bin/claude" <<-'END'
		#!/bin/sh
		cat >>calls
		sed -n "$(wc -l <calls)p" errors | grep . && exit 1
		echo Done.
	END
	chmod +x "$BATS_TEST_TMPDIR/bin/claude"
	TC_NOW=2030-01-01T12:00:00Z run --separate-stderr timeout 20 sh loop
}

@test "the manual's loop waits out a limit and an outage, in ten lines" {
	loop_through "You've hit your limit · resets 3pm (UTC)" 'API Error: 529 Overloaded'
	is "$status $output $(wc -l <calls)" '0 Done. 3'
	# shellcheck disable=SC2154 # bats sets it
	has "$stderr" '"resetAt":"2030-01-01T15:00:00Z"'
	(($(wc -l <loop) <= 10))
}

@test "it stops at a dead key after one call" {
	loop_through 'Invalid API key · Fix external API key'
	is "$status $(wc -l <calls)" '1 1'
	has "$stderr" permanent:auth
}

@test "it gives up at the cap" {
	loop_through 'API Error: 50'{0..9}
	is "$status $(wc -l <calls)" '1 4'
	has "$stderr" cap_attempts
}
