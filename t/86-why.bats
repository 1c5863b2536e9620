#!/usr/bin/env bats
load views

@test "why tells the story, and ends with the tests, the log, the ref and the command" {
	run -0 tc-ledger why dialects <night
	has "$output" $'22:10:05   coder claude/sonnet finished after 10m00s, $0.50\n'
	has "$output" $'22:19:05   rung fixer failed\n'
	lacks "$output" reader
	is "${output#*$'\n\n'}" "$(
		cat <<-'END'
			dialects is quarantined: the gate is still red after every fix (ladder_exhausted)
			spent      2 failed attempts, 0 parks, 25m05s
			cost       $1.00 for 3 calls, and 1 call unpriced
			failure    gate: test is red
			failing    test/csv.js > quotes
			           test/csv.js > newlines
			log        /state/tasks/dialects/9/test.log
			work       refs/tc/csv/dialects/work
			workspace  /state/tasks/dialects/workspace
			remedy     edit its workspace or its entry in the plan, or just release it
			next       tc-run -C /repo release csv dialects
			then       tc-run -C /repo /repo/csv.json
		END
	)"
	is "$(tc-ledger why dialects -j night --json)" "$(tc-ledger --json night | head -n 1)"
}

@test "why lists every finding, and every path out of scope" {
	happens review.verdict outcome=failed failureClass=review \
		'findings=[{"severity":"high","path":"a.c","message":"Leaks."},{"path":null,"message":"Slow."}]'
	happens task.quarantined reason=cap_attempts
	has "$(tc-ledger why a journal)" $'findings   [high] a.c: Leaks.\n           Slow.'
	happens task.quarantined reason=scope_escape outOfScope+=x outOfScope+=y
	has "$(tc-ledger why a journal)" $'outside    x\n           y'
}

@test "a check that failed by no named test is shown with its cause" {
	happens step.ended step=gate outcome=failed failedCheck=test 'reason=test: timed out'
	happens task.quarantined reason=ladder_exhausted failedCheck=test
	has "$(tc-ledger journal)" $'\n  test: timed out\n'
	has "$(tc-ledger why a journal)" 'failure    test: timed out'
}

@test "of a green task it says what was not proven, and asks nothing" {
	run -0 tc-ledger why quoting night
	has "$output" 'quoting is green: 7216cc98, after fixer'
	has "$output" 'not proven test/old.js > flaky'
	lacks "$output" tc-run
}

@test "every reason for which a task can end is put into words" {
	local reasons
	reasons=$(grep -oP 'STEP_(QUARANTINE|BLOCK),\s+\S+,\s+"\K\w+' "$ROOT/lib/policy/task/next.c")
	has "$reasons" stop_loss
	for reason in $reasons; do
		happens task.quarantined "reason=$reason:detail"
		has "$(tc-ledger why a journal | grep '^a is')" " ($reason:detail)"
	done
}

@test "why needs a task that is there" {
	run -2 tc-ledger why <night
	run -2 tc-ledger why dialect night
	has "$output" 'did you mean dialects?'
}

@test "log is a line an event, of every type" {
	local type types
	types=$(jq -r '.properties.type.enum[]' "$ROOT/man/schema/events.schema.json")
	for type in $types; do
		happens "$type" provider=p resetAt=2030-01-02T01:00:00Z parkCount=1 rung=fixer outcome=failed
	done
	run -0 tc-ledger log <journal
	is "$(grep -cE '^ +[0-9]+ Jan 01 23:00:00 a +\w+' <<<"$output")" "$(wc -w <<<"$types")"
	has "$output" 'parked on p until Jan 02 01:00 UTC (park 1)'
	is "$(tc-ledger log night | sed -n 7p)" '   7 Jan 01 22:00:05 writer    coding: claude/sonnet'
}

@test "log prints each line as it arrives" {
	local line
	mkfifo in out
	tc-ledger log <in >out 3>&- &
	exec 5>in 6<out
	head -n 1 night >&5
	read -r -t 20 line <&6
	has "$line" 'run csv started, 4 tasks'
	exec 5>&-
	wait $!
}

@test "the timeline shows coding, review, gate and parked time" {
	run -0 tc-ledger timeline night
	is "${output#*$'\n\n'}" "$(
		cat <<-'END'
			TASK     coding review   gate parked  |0s           |14m42s       |29m23s
			writer   10m00s  2m00s  2m00s      -  ccccccccccrrgg
			reader   10m00s  2m00s  2m00s 30m00s  zzzzzzzzzzzzzzzzzzzzzzzzzzzzzcccccccccrrgg
			quoting  15m00s  2m00s  3m00s      -  ccccccccccrrcccccggg
			dialects 20m00s  2m00s  3m00s      -  ccccccccccrrcccccgcccccg
			all      55m00s  8m00s 10m00s 30m00s
			c coding  r review  g gate  z parked  . other  (1m03s a letter)
		END
	)"
}

@test "the time between a kill and the next session is nobody's" {
	TC_NOW=2030-01-01T10:00:00Z starts a
	TC_NOW=2030-01-01T10:00:00Z happens step.started step=code
	TC_NOW=2030-01-01T10:01:00Z happens step.started step=gate taskId=b
	TC_NOW=2030-01-01T20:00:00Z starts a
	TC_NOW=2030-01-01T20:00:00Z happens step.started step=review
	TC_NOW=2030-01-01T20:02:00Z happens step.ended step=review
	run -0 tc-ledger timeline journal
	has "$output" 'after 3m00s'
	has "$output" 'a     1m00s  2m00s      -      -  cccccccccccccccrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrr'
}
