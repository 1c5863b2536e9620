#!/usr/bin/env bats
# The morning after: stop, resume, release, clean, status, doctor, notices and replay.
# shellcheck disable=SC2016,SC2154 # scripts are expanded by the agent; bats sets $stderr

load run

steer() {
	run "-$1" --separate-stderr tc-run --state "$STATE" "${@:2}"
}

# The coder makes an edit.  It then holds a pipe open, from outside its process group, until killed.
hang_until_call() {
	meeting alive
	agent coder "echo \$n >>src/a; ((n >= $1)) || setsid -w tail -f /dev/null >\"\$AGENTS/log/alive\""
}

# interrupt STATUS COMMAND...: starts a run, and runs the command once the coder is at work.  It
# returns when every process that the coder started is dead.
interrupt() {
	go_on
	exec 8<"$AGENTS/log/alive"
	"${@:2}"
	timeout 20 cat <&8
	ends "$1"
}

signal_run() {
	kill "-$1" "$BACKGROUND"
}

@test "stop ends every process, keeps the agent's edits, and is never a failed attempt" {
	hang_until_call 4
	interrupt 143 steer 0 stop
	interrupt 143 signal_run TERM
	interrupt 129 signal_run HUP
	steer 1 stop
	go 0
	is "$(git show tc/r:src/a | xargs), $(events retry.attempt)" '1 2 3 4, '
	has "$(told a.coder.2)" 'in place'
}

@test "kill -9 ends every process, and a call cut off for the second time is a failed attempt" {
	hang_until_call 3
	interrupt 137 signal_run KILL
	interrupt 137 signal_run KILL
	go 0
	is "$(git show tc/r:src/a | xargs), $(events retry.attempt .failureFingerprint)" '1 2 3, cut-off'
}

@test "status says why a task stopped, where its work and log are, and what to type" {
	agent coder 'echo broken >src/a'
	go 1
	has "$stderr" release
	steer 0 status
	has "$output" quarantined
	steer 0 status r a
	has "$output" refs/tc/r/a/work
	has "$output" "$STATE/tasks/a/"
	has "$output" release
	steer 2 status r nobody
}

@test "a fix by hand releases the task, and is reviewed and gated with no coder" {
	agent coder 'echo broken >src/a'
	go 1
	echo mended >"$STATE/tasks/a/workspace/src/a"
	go 0
	is "$(events task.released .reason) $(calls 'a coder')" 'workspace_changed 1'
	has "$(told a.reviewer.2)" +mended
}

@test "release gives a fresh budget, and the task goes on from the work that it has" {
	agent coder 'echo $n >>src/a; ((n > 1)) || exit 78'
	go 1
	steer 0 release r a
	steer 1 release r a
	go 0
	is "$(git show tc/r:src/a | xargs)" '1 2'
}

@test "a change to its entry in the plan releases that task and no other" {
	plan '.tasks = [task("a", "b")]'
	agent coder '[[ $prompt == *please* ]] || exit 78; echo x >"src/$TC_TASK"'
	go 1
	plan '.tasks = [task("a") + {prompt: "Write it, please."}, task("b")]'
	go 1
	is "$(landed) $(events task.released .reason) $(calls b)" 'a plan_changed 1'
}

@test "clean keeps the journal and unlanded work, and the run can go on" {
	plan '.tasks = [task("a", "b")]'
	agent b.coder 'echo b >src/b; ((n > 1)) || exit 78'
	go 1
	steer 0 clean
	forgo_replay # the logs that a replay would read are gone
	[[ ! -e $STATE/tasks/a && ! -e $STATE/checkpoint ]]
	is "$(git show refs/tc/r/b/work:src/b) $(cat "$STATE/tasks/b/workspace/src/b")" 'b b'
	steer 0 release
	go 0
}

@test "a workspace that was deleted is built again from the work's ref" {
	agent coder 'echo $n >>src/a; ((n > 1)) || exit 78'
	go 1
	rm -rf "$STATE/tasks/a/workspace"
	git gc -q --prune=now
	steer 0 release
	go 0
	is "$(git show tc/r:src/a | xargs)" '1 2'
}

@test "--notify gets a park, a quarantine and the end, and its failure stops nothing" {
	agent coder '((n > 1)) || limit 5; exit 78'
	go 1 --notify "cat >>$BATS_TEST_TMPDIR/notices; false"
	is "$(jq -r .type "$BATS_TEST_TMPDIR/notices" | xargs)" 'park.parked task.quarantined run.ended'
}

@test "a damaged journal stops the run with exit 3 and no call" {
	agent coder 'exit 77'
	go 1
	forgo_replay
	sed -i '3s/"ts":"2/"ts":"3/' "$JOURNAL"
	go 3
	has "$stderr" 'line 3'
	is "$(calls)" 1
}

@test "doctor says what is there and what is missing" {
	run -1 tc-run doctor
	has "$output" 'ok       boundary'
	has "$output" 'absent   cli       claude'
	has "$output" 'missing  gate'
	printf 'test:\n\ttrue\n' >Makefile
	run -0 tc-run --preset canary doctor
	has "$output" 'make'
}

@test "replay fails at the seq of a changed answer, though the chain was mended" {
	go 0
	seq=$(jq 'select(.verb == "schedule" and .answer[0].step == "review") | .seq' "$JOURNAL")
	jq -c "(select(.seq == $seq) | .answer[0].step) = \"gate\" | del(.seq, .ts, .sum)" "$JOURNAL" |
		tc-ledger append -j "$BATS_TEST_TMPDIR/forged" >/dev/null
	run -1 --separate-stderr tc-run replay "$BATS_TEST_TMPDIR/forged"
	is "$(field .seq)" "$seq"
}

@test "replay --set lists what another setting would have changed, and writes nothing" {
	go 0
	before=$(find "$STATE" -type f -exec sha256sum {} +)
	run -1 --separate-stderr tc-run replay --set LOKI_SESSION_MODEL=haiku "$JOURNAL"
	is "$(field .program | sort -u)" tc-route
	is "$(find "$STATE" -type f -exec sha256sum {} +)" "$before"
}

@test "a decision whose bulk input is gone is unverifiable" {
	go 0
	steer 0 clean
	forgo_replay
	run -0 --separate-stderr tc-run replay "$JOURNAL"
	is "$(field .result | sort -u)" unverifiable
}
