#!/usr/bin/env bats
# These tests make whole runs in which providers are probed.  TC_NOW makes every wait end at once.
# shellcheck disable=SC2016 # the agents' scripts are expanded where they run
load run

# probes FILTER: prints the jq filter's value for each probe that has ended.
probes() {
	jq -rs "[.[] | select(.type == \"step.ended\" and .step == \"probe\") | $1 | tostring] | join(\" \")" "$JOURNAL"
}

# probing [FILTER]: writes a preset with only two bindings, so that a run starts with two probes.
probing() {
	preset ".probe = true | .seats.fixer = .seats.coder | .seats.resolver = .seats.coder | ${1:-.}"
}

@test "a two-hour outage costs no task and no attempt, in gibberish or as a limit that is always about to end" {
	jq -c 'select(.id == "rl-lone-too-many") | .output = "ERROR: Rate limit reached for m. Try again in 2s."' \
		"$ROOT/t/fixtures/failures/failures.ndjson" >failures.ndjson
	run -0 "$ROOT/t/corpus/score-outages.py" "$BUILD/bin" .
	is "${lines[-1]}" 'outages: 2 of 2 right, in 2 nights'
}

@test "a dead provider costs under 20 probes in six hours, and the same command goes on when it is back" {
	probing
	plan '.tasks = [task("a", "b")]'
	agent coder 'touch "$AGENTS/log/down"; exit 1'
	agent probe 'result "{\"costUsd\":0.25,\"tokens\":7}"; [[ $TC_MODEL == r || ! -e $AGENTS/log/down ]] || { echo Wabe. >&2; exit 1; }'
	go 1
	is "$(ended a), $(ended b)" 'blocked provider_fault:one:provider_unavailable, blocked provider_fault:one:provider_unavailable'
	is "$(probes 'select(.reason != "opening") | .waitSeconds')" \
		'0 60 120 240 480 960 1800 1800 1800 1800 1800 1800 1800 1800 1800 1800 1740'
	is "$(probes 'select(.reason == "failure") | [.provider, .costUsd, .tokens, .evidence]')" '["one",0.25,7,"Wabe."]'
	is "$(calls a) $(calls b) $(events retry.attempt)" '1 0 '
	rm "$AGENTS/log/down"
	agent coder 'echo x >"src/$TC_TASK"'
	go 0
}

@test "a reviewer that is not logged in costs nothing" {
	probing
	agent probe '[[ $TC_MODEL != r ]] || exit 77'
	go 1
	is "$(ended a) $(calls a)" 'blocked provider_fault:two:auth 0'
}

@test "where the probe passes the fault is the task's, however it sounded, and the night goes on" {
	probing
	plan '.tasks = [task("a", "b")]'
	agent a.coder '((n > 1)) || exec tc-recover settle exitCode=1 output="Error: model not found: c"; echo a >src/a'
	agent probe '[[ $(ls -A) == "" && $TC_READ_ONLY == 1 && $prompt == *OK* ]]'
	go 0
	is "$(events retry.attempt .failureClass) $(probes .reason)" 'unknown_model opening opening failure'
}

@test "a provider that is down is passed over for its fallback, and new calls return to it" {
	probing '.seats.coder.fallback = seat("second"; "three")'
	plan '.tasks = [task("a"), task("b") + {blockedBy: ["a"]}]'
	meeting back
	agent a.coder '[[ $TC_MODEL == second ]] || exit 1; echo a >src/a; echo >"$AGENTS/log/back"
		jq -n "first(inputs | select(.reason == \"outage\" and .outcome))" < <(tail -n +1 -f "$JOURNAL") >&2'
	export JOURNAL
	agent probe '((n != 3)) || exit 1; ((n != 4)) || read -r <"$AGENTS/log/back"'
	go 0
	is "$(grep coder "$AGENTS/log/calls" | cut -d ' ' -f 1,3 | xargs)" 'a c a second b c'
	silent events retry.attempt
}

@test "wake ends the wait for the next probe" {
	unset TC_NOW
	probing
	agent coder '((n > 1)) || exit 1; echo a >src/a'
	agent probe '((n != 3))'
	go_on
	await '.type == "step.started" and .reason == "outage"'
	tc-run wake --state "$STATE"
	ends 0
	is "$(jq -s 'map(select(.step == "probe" and .reason == "outage") | .ts[:19] + "Z" | fromdate) | last - first < 60' "$JOURNAL")" true
}

@test "a binding with no probe makes just the calls that it always made, and one that is down blocks" {
	probing '.seats[].probe = false'
	plan '.tasks = [task("a", "b", "c")]'
	agent a.coder '((n > 1)) || exit 1; echo a >src/a'
	agent b.coder 'exit 69'
	go 1
	is "$(cut -d ' ' -f 1,2 "$AGENTS/log/calls" | sort | uniq -c | xargs)" '2 a coder 1 a reviewer 3 b coder'
	is "$(ended a), $(ended b)" 'green, blocked provider_fault:one:provider_unavailable'
}
