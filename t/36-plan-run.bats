#!/usr/bin/env bats
# tc-run plan, with a scripted planner.
# shellcheck disable=SC2016,SC2154 # the agents' scripts are expanded where they run; bats sets stderr
load run

GOOD='{"tasks":[{"id":"a","prompt":"Write a.","check":"touch ran"}]}'

# planning STATUS OPERAND...
planning() {
	run "-$1" --separate-stderr tc-run plan --preset "$PRESET" "${@:2}"
}

@test "a mistake goes back to the planner, who cannot write, and nothing is run" {
	agent planner "{ echo x >>src/start; echo x >new; git tag x; } 2>/dev/null
		if [ \$TC_ATTEMPT = 1 ]; then echo '${GOOD/check/chek}'; else echo '$GOOD'; fi"
	planning 0 -o ../night.json -m 'Make it good.'
	is "$output" ''
	is "$(jq -c . ../night.json)" "$GOOD"
	has "$stderr" 'check of a: touch ran'
	has "$(told plan.planner.1)" 'Make it good.'
	has "$(told plan.planner.2)" 'did you mean "check"?'
	silent git status --porcelain --ignored
	silent git for-each-ref refs/tags refs/heads/tc
	silent ls -A "$TMPDIR"
	tc-run -n --preset "$PRESET" --gate true ../night.json
}

@test "after three mistakes it gives up, keeps the answers and writes no file" {
	agent planner 'echo No.'
	planning 1 -o ../night.json <(echo 'The specification.')
	is "$(calls)" 3
	[[ ! -e ../night.json ]]
	has "$(told plan.planner.3)" 'The specification.'
	is "$(<"${stderr##* }/answer-3")" No.
}

@test "a planner that is down is passed over, and any other failure is the end" {
	preset '.seats.planner = seat("p"; "down") + {fallback: "coder"}'
	agent planner "[ \$TC_MODEL != p ] || exit 69; echo '$GOOD'"
	planning 0 -m 'Make it good.'
	is "$(field .)" "$GOOD"
	has "$stderr" 'down is down'
	agent planner 'exit 69'
	planning 1 -m 'Make it good.'
	has "$stderr" 'no planner is left'
	agent planner 'exit 1'
	planning 1 -m 'Make it good.'
	is "$(calls)" 5
}

@test "the cost cap holds over the tries" {
	agent planner 'echo "{\"costUsd\":0.6}" >"$TC_RESULT"; echo "$TC_MAX_COST"'
	planning 1 --max-cost 1 -m 'Make it good.'
	is "$(cat "${stderr##* }"/answer-* | xargs)" '1.000000 0.400000'
}

@test "what would waste the call is refused before it" {
	refused() { planning 2 "${@:2}" && has "$stderr" "$1"; }
	refused 'takes either'
	refused 'takes either' -m 'Make it good.' check.sh
	refused 'not a file' absent.md
	refused 'is empty' /dev/null
	refused 'is the specification' -o ./check.sh check.sh
	refused 'cannot write' -o absent/night.json check.sh
	refused 'cannot write' -o src check.sh
	refused 'is already there' -o src/start check.sh
	refused '--gate goes with a run' --gate true check.sh
	refused absent --preset absent check.sh
	is "$(calls)" 0
}
