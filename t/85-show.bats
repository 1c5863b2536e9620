#!/usr/bin/env bats
load views

@test "show is the default verb, and what needs a person comes first" {
	run -0 tc-ledger <night
	is "$output" "$(
		cat <<-'END'
			csv: 1 quarantined, 3 green; branch tc/csv
			ended 22:44 UTC, after 44m05s
			cost: $2.75 for 7 calls, and 4 calls unpriced

			dialects quarantined: the gate is still red after every fix (ladder_exhausted)
			  test is red: test/csv.js > quotes, test/csv.js > newlines
			  see:   tc-run -C /repo status csv dialects
			  retry: tc-run -C /repo release csv dialects

			not proven, as red before the run: test/old.js > flaky
			carry on: tc-run -C /repo /repo/csv.json

			TASK      STATE       FAILS PARKS     COST   TIME
			dialects  quarantined     2     0   $1.00+ 25m05s  ladder_exhausted
			writer    green           0     0   $0.50+ 14m05s  fe28f10d
			reader    green           0     1   $0.50+ 44m05s  24b55fe8
			quoting   green           0     0   $0.75+ 20m05s  7216cc98, after fixer
		END
	)"
	is "$(tc-ledger night)" "$output"
	is "$(tc-ledger show -j night)" "$output"
	is "$(tc-ledger --brief night)" "${output%%$'\n\nTASK'*}"
}

@test "--json is a line a task, and agrees with project" {
	run -0 tc-ledger --json night
	is "$(field '"\(.taskId):\(.status):\(.costUsd):\(.unpricedCalls)"' | xargs)" \
		'dialects:quarantined:1:1 writer:green:0.5:1 reader:green:0.5:1 quoting:green:0.75:1'
	is "$(jq -sc 'map([.attempts, .parks]) | transpose | map(add)' <<<"$output")" \
		"$(tc-ledger project night | jq -sc 'map([.attempts, .parks]) | transpose | map(add)')"
	is "$(tc-ledger night -r taskId | xargs)" 'dialects writer reader quoting'
}

@test "a call with no price is unpriced, never free" {
	happens step.ended step=code
	is "$(tc-ledger --json journal | jq -c '[.costUsd, .unpricedCalls]')" '[null,1]'
	run -0 tc-ledger journal
	has "$output" 'cost: 1 call unpriced'
	lacks "$output" '$'
	happens step.ended step=review costUsd=0
	has "$(tc-ledger journal)" "cost: \$0.00 for 1 call, and 1 call unpriced"
}

@test "a live run says what each task is doing, and when a park ends in local time" {
	head -n 14 night >journal
	TC_NOW=2030-01-01T22:05:05Z TZ=Asia/Tokyo run -0 tc-ledger journal running=true
	has "$output" 'running, after 5m05s'
	has "$output" 'coding: claude/sonnet, for 5m00s'
	has "$output" 'claude is rate-limited until 07:30 JST, in 25m00s'
	lacks "$output" 'carry on'
	is "$(tc-ledger why reader journal running=true -r next)" 'tc-run -C /repo wake csv'
}

@test "a run that nothing holds is not called running" {
	head -n 14 night >journal
	has "$(tc-ledger journal running=false)" 'csv: 4 stopped'
	TC_NOW=2030-01-01T22:05:05Z run -0 tc-ledger journal running=false
	has "$output" 'csv: 3 stopped, 1 parked'
	has "$output" 'cut off 22:00 UTC'
	has "$output" 'last seen coding'
	has "$output" 'carry on: tc-run -C /repo /repo/csv.json'
}

@test "the end of a park is the end for all that waited on it" {
	local park=(provider=p resetAt=2030-01-02T00:00:00Z parkCount=1)
	happens park.parked "${park[@]}"
	happens step.started step=queue taskId=b "${park[@]}"
	is "$(tc-ledger journal running=true -r status | xargs)" 'parked parked'
	happens park.woken "${park[@]}"
	run -0 tc-ledger journal running=true -r status
	lacks "$output" parked
}

@test "a release clears the counts and keeps the cost" {
	cp night journal
	happens task.released runId=csv taskId=dialects
	is "$(tc-ledger why dialects journal --json | jq -c '[.status, .attempts, .costUsd, .next]')" \
		'["pending",0,1,"tc-run -C /repo /repo/csv.json"]'
}

@test "tasks blocked by one cause are named together, until the next session" {
	starts a b c
	happens step.ended step=block reason=provider_fault:one:auth
	happens step.ended step=block reason=provider_fault:one:auth taskId=b
	happens run.ended taskId= reason=unfinished
	run -0 tc-ledger --brief journal
	has "$output" 'r: 2 blocked, 1 pending'
	has "$output" "a, b blocked: its provider failed (provider_fault:one:auth); mend that provider's key"
	has "$output" 'carry on: tc-run plan.json'
	starts a b c
	has "$(tc-ledger journal)" 'r: 3 pending'
}

@test "a green run says what was not shown, and how to land it until it has" {
	starts a b
	happens step.ended step=commit commit=c1 review=skipped
	happens step.ended step=commit commit=c2 review=self taskId=b
	happens run.ended taskId=
	run -0 tc-ledger --brief journal
	has "$output" $'not reviewed: a\nreviewed only by their own coder: b\nto land: git merge tc/r'
	starts a b
	happens step.ended taskId= step=land outcome=passed
	happens step.ended taskId= step=push outcome=failed
	happens run.ended taskId=
	run -0 tc-ledger --brief journal
	lacks "$output" 'to land'
	has "$output" 'push failed'
}

@test "a command names the state folder that the run was given, quoted for the shell" {
	happens run.started taskId= "state=/my state's" 'command=tc-run --state x p.json'
	happens task.quarantined reason=cap_time
	eval "set -- $(tc-ledger journal -r next)"
	is "$#:$3:$4:$5:$6" "6:/my state's:release:r:a"
}

@test "a piece of a journal is shown, and called unverified" {
	run -0 --separate-stderr tc-ledger < <(grep '"taskId":"dialects"' night)
	has "$output" 'csv: 1 quarantined'
	has "$output" 'the journal is unverified'
	is "$(grep dialects night | tc-ledger -r verified 2>/dev/null | sort -u)" false
}

@test "hand-written events are shown, each run apart" {
	cat >events <<-'END'
		{"type":"retry.attempt","runId":"r","taskId":"T1","outcome":"failed","failureClass":"timeout"}
		{"type":"stop.loss","runId":"r","taskId":"T2"}
		{"type":"park.parked","runId":"s","taskId":"T1","provider":"p","resetAt":1893542400,"parkCount":1}
	END
	run -0 --separate-stderr tc-ledger --json <events
	is "$(field '"\(.runId):\(.taskId):\(.status):\(.attempts):\(.parks)"' | xargs)" \
		'r:T2:stopped:0:0 r:T1:unfinished:1:0 s:T1:parked:0:1'
	for view in show log timeline 'why T1'; do
		# shellcheck disable=SC2086 # a verb and its argument
		run -0 tc-ledger $view <events
		has "$output" T1
		has "$output" unverified
		lacks "$output" 1970
	done
}

@test "on damage every view shows what it can, and exits 3" {
	sed '6s/passed/failed/; 9s/.*/rubbish/' night >journal
	for view in show log timeline 'why dialects'; do
		# shellcheck disable=SC2086 # a verb and its argument
		run -3 tc-ledger $view <journal
		has "$output" dialects
		has "$output" 'damaged at line 6'
	done
}

@test "a last line that is still being written is passed over" {
	head -c -30 night >journal
	run -0 tc-ledger journal
	has "$output" 'last event 22:44 UTC'
	lacks "$output" 'the journal is'
}

@test "an empty journal holds no run, and a missing one is bad input" {
	run -0 tc-ledger </dev/null
	is "$output" 'the journal holds no run yet'
	for view in show log timeline; do
		run -2 tc-ledger "$view" absent
	done
}
