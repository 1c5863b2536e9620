#!/usr/bin/env bats
# tc-park: what an exit means, waiting, and calling a wrapper by its contract.
# shellcheck disable=SC2016 # expanded by the wrapper

load helper

setup() {
	seal
	export TC_NOW=2030-01-01T00:00:00Z
}

decide() {
	run "-$1" tc-park decide "${@:2}"
	output=$(field '"\(.action) \(.reason) \(.waitSeconds) \(.parkCount)"')
}

# wrapper STATUS SCRIPT [OPERAND...]
wrapper() {
	run "-$1" --separate-stderr tc-park run "${@:3}" -- bash -c "$2"
}

@test "decide proceeds unless the exit is 75, and then parks until the reset" {
	decide 0 exitCode=1 resetAt=2030-01-01T01:00:00Z
	is "$output" 'proceed not_rate_limited 0 0'
	decide 0 exitCode=75 resetAt=2030-01-01T02:00:00+01:00
	is "$output" 'park rate_limited 3600 1'
	decide 0 exitCode=75 resetAt=1893456060 parkCount=7
	is "$output" 'park rate_limited 60 8'
}

@test "a reset that is absent, invalid or over 35 days off fails" {
	decide 1 exitCode=75
	is "$output" 'fail reset_absent 0 0'
	for reset in soon 2030-02-30T00:00:00Z '[1]'; do
		decide 1 exitCode=75 "resetAt=$reset"
		is "$output" 'fail reset_invalid 0 0'
	done
	for reset in 2030-02-05T00:00:01Z 2029-11-01T00:00:00Z; do
		decide 1 exitCode=75 "resetAt=$reset"
		is "$output" 'fail reset_too_far 0 0'
	done
	decide 0 exitCode=75 resetAt=2030-02-05T00:00:00Z
}

@test "a reset just past waits 5 s, doubling with each park, and the ninth park is refused" {
	decide 0 exitCode=75 resetAt=2029-12-31T23:59:00Z
	is "$output" 'park reset_passed 5 1'
	decide 0 exitCode=75 resetAt=2029-12-31T23:59:00Z parkCount=3
	is "$output" 'park reset_passed 40 4'
	decide 1 exitCode=75 resetAt=2030-01-01T01:00:00Z parkCount=8
	is "$output" 'refuse park_limit 0 8'
}

@test "wait beats until the reset, in events that the journal takes" {
	tc-park wait resetAt=2030-01-01T00:02:30Z provider=p runId=r taskId=t | tc-ledger append -j journal >/dev/null
	is "$(jq -r .type journal | xargs)" 'park.parked park.heartbeat park.heartbeat park.woken'
	is "$(tc-ledger project -r parks <journal)" 1
	run -0 tc-park wait waitSeconds=30 heartbeatSeconds=10 -r kind
	is "${lines[*]}" 'parked heartbeat heartbeat woken'
	run -2 tc-park wait provider=p
	run -2 tc-park wait waitSeconds=1e9
}

@test "wait takes tc-recover's answer" {
	run -0 bash -c 'tc-recover --on failureClass=transient attempts=2 | tc-park wait'
	is "$(field 'select(.kind == "woken") | .resetAt')" 2030-01-01T00:00:20Z
}

@test "one nonce wakes exactly one of the waiters on the real clock" {
	unset TC_NOW
	mkfifo events
	exec 7<>events
	for waiter in 1 2 3; do
		tc-park wait waitSeconds=600 wakeFile=wake "taskId=$waiter" >&7 3>&- &
		read -r -t 20 -u 7 line
		has "$line" parked
	done
	for _ in 1 2 3; do
		tc-park wake wake
		read -r -t 20 -u 7 line
		has "$line" '"reason":"wake"'
		[[ ! -e wake ]]
	done
	wait
	is "$(ls)" events
}

@test "a probe that succeeds ends a park, and probes are bounded" {
	run -0 tc-park wait waitSeconds=9000 probeSeconds=10 'probe=echo >>probes; test $(wc -l <probes) = 3'
	is "$(field '.reason // empty') $(wc -l <probes)" 'probe 3'
	run -0 tc-park wait waitSeconds=9000 probeSeconds=10 maxProbes=2 'probe=echo >>again; false'
	is "$(field '.reason // empty') $(wc -l <again)" 'reset 2'
}

@test "a wrapper starts in the workspace with the prompt and the contract's variables" {
	mkdir workspace
	echo 'the prompt' >prompt
	printf '#!/bin/sh\ncat; echo "$TC_SEAT $TC_MODEL $TC_TASK $TC_ATTEMPT $TC_READ_ONLY $OWN ${PWD##*/}"; echo log >&2
		echo {\\"costUsd\\":0.25} >"$TC_RESULT"' >w.sh
	chmod +x w.sh
	run -0 tc-park run 'binding={"wrapper":"./w.sh","model":"m","env":{"OWN":"own"}}' cwd=workspace \
		promptFile=prompt stdoutFile=out stderrFile=err seatName=fixer taskId=t attempt=2
	is "$(field '[.kind, .outcome, .exitCode, .costUsd, .failureClass]')" '["result","passed",0,0.25,null]'
	is "$(cat out err)" $'the prompt\nfixer m t 2 0 own workspace\nlog'
	silent ls "$TMPDIR"
}

@test "run parks and calls again, counting from initialParkCount, until the ninth park" {
	limit='echo "{\"resetAt\":$(($(date -d $TC_NOW +%s) + 30)),\"costUsd\":1}" >"$TC_RESULT"; echo >>calls'
	wrapper 0 "$limit"'; (($(wc -l <calls) == 3)) || exit 75'
	is "$(field .kind | xargs)" 'parked woken parked woken result'
	is "$(field 'select(.outcome) | [.parkCount, .costUsd]')" '[2,3]'
	wrapper 1 "$limit; exit 75" initialParkCount=6
	is "$(field 'select(.outcome) | [.parkCount, .reason]') $(wc -l <calls)" '[8,"park_limit"] 6'
	wrapper 1 "$limit; exit 75" --once
	is "$(field '[.kind, .failureClass, .resetAt]')" '["result","rate_limited","2030-01-01T00:00:30Z"]'
	wrapper 1 'exit 75'
	is "$(field '[.kind, .reason]')" '["result","reset_absent"]'
}

@test "the exit status gives the class, and TC_RESULT only refines it" {
	while read -r code reported class; do
		wrapper 1 "echo '{\"failureClass\":\"$reported\"}' >\"\$TC_RESULT\"; exit $code"
		is "$(field .failureClass)" "$class"
	done <<-END
		69 auth provider_unavailable
		126 none provider_unavailable
		127 none provider_unavailable
		77 none auth
		78 quota_exhausted quota_exhausted
		78 none bad_request
		1 transient transient
		1 auth crash
	END
	run -1 --separate-stderr tc-park run -- ./missing
	is "$(field .exitCode)" 127
}

@test "a TC_RESULT that is a pipe, rubbish or holds a key does no harm" {
	wrapper 0 'mkfifo "$TC_RESULT"'
	wrapper 0 'echo "{\"costUsd\":-5" >"$TC_RESULT"'
	is "$(field .costUsd)" null
	wrapper 1 'echo "bad key sk-ant-api03-0123456789" >&2; exit 1' stderrFile=err
	is "$(field .evidence)" 'bad key sk-***'
}

@test "a wrapper inherits no standard input, descriptor or ignored signal" {
	run -0 bash -c 'trap "" INT; echo ours | tc-park run stdoutFile=out -- bash -c "cat; ls /proc/self/fd; trap" 9</dev/null'
	is "$(xargs <out)" '0 1 2 3'
}

@test "a flood of output keeps its start and its end, within bounds" {
	wrapper 0 'echo first; head -c 100M /dev/zero; echo last' stdoutFile=out
	(($(stat -c %s out) < 9 << 20))
	is "$(head -c 5 out) $(tail -c 5 out)" 'first last'
	grep -aq '^\[trustcore: [0-9]* bytes left out\]$' out
}

@test "lock is the kernel's, and is free when its holder has gone" {
	exec 7>>lock 8>>lock
	tc-park lock 7
	run -1 tc-park lock -n 8
	exec 7>&-
	tc-park lock -n 8
	run -3 tc-park lock 99
}

@test "tether passes on a command's status, and ends what it left behind" {
	run -7 timeout 20 tc-park tether -- bash -c 'setsid tail -f /dev/null & exit 7'
	silent ls "$TMPDIR"
}

@test "the session, the cap and the tokens are carried over a park" {
	local agent='echo "$TC_SESSION $TC_MAX_COST" >>calls
		echo "{\"resetAt\":1893456030,\"costUsd\":0.75,\"tokens\":10,\"sessionId\":\"s$(wc -l <calls)\"}" >"$TC_RESULT"
		exit 75'
	wrapper 1 "$agent" sessionId=s0 maxCost=1
	is "$(<calls)" $'s0 1.000000\ns1 0.250000'
	is "$(field 'select(.outcome) | [.reason, .costUsd, .tokens, .sessionId]')" '["cap_cost",1.5,20,"s2"]'
	TC_SESSION=outer TC_MAX_COST=9 wrapper 0 '[[ ! $TC_SESSION$TC_MAX_COST ]]'
	wrapper 2 'touch called' maxCost=0
	[[ ! -e called ]]
}

@test "what a wrapper reports of its usage is checked" {
	reports() {
		REPORT=$1 wrapper 0 'echo "$REPORT" >"$TC_RESULT"'
		is "$(field '[.tokens, .sessionId, .allowances]')" "$2"
	}
	reports '{"tokens":-1,"sessionId":"--flag","allowances":[1,{"leftPercent":101,"resetAt":1}]}' '[null,null,null]'
	reports '{"tokens":1e300,"sessionId":"a\nb","allowances":[{"leftPercent":5}]}' '[null,null,null]'
	reports '{"tokens":0,"allowances":[{"leftPercent":2.5,"resetAt":1893456060,"more":1}]}' \
		'[0,null,[{"leftPercent":2.5,"resetAt":"2030-01-01T00:01:00Z"}]]'
}

@test "a probe has a prompt and an empty folder of its own, which it cannot write" {
	touch file
	wrapper 0 'cat; echo "$TC_SEAT $TC_READ_ONLY $(ls -A)"; ! touch new' seatName=probe stdoutFile=out
	has "$(<out)" $'the one word OK.\nprobe 1 '
	lacks "$(<out)" file
	silent ls -A "$TMPDIR"
}

@test "the events of a park name its binding, and nothing secret of it" {
	run -0 tc-park wait waitSeconds=90 'binding={"wrapper":"w","model":"m","provider":"p","env":{"A":"b"}}'
	is "$(field .binding | uniq -c | xargs -d '\n' | tr -s ' ')" ' 3 {"wrapper":"w","model":"m","provider":"p"}'
}
