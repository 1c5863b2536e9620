#!/usr/bin/env bats
# Nothing loops: the stop-loss, the budget, parks, fallback, and faults that are a provider's.
# shellcheck disable=SC2016,SC2154 # scripts are expanded by the agent; bats sets $stderr

load run

@test "the third identical failure quarantines, and a restart dispatches nothing" {
	plan '.limits = {maxAttempts: 9}'
	agent coder 'exit 1'
	go 1
	is "$(ended a) $(calls) $(events stop.loss .attempts)" 'quarantined stop_loss:crash 3 3'
	go 1
	is "$(ended a) $(calls)" 'quarantined stop_loss:crash 3'
}

@test "a tree equal to the base is a failed attempt" {
	agent coder 'echo I wrote it.'
	go 1
	is "$(events retry.attempt .failureClass)" 'no_change no_change no_change'
}

@test "a failed call is retried after a back-off that doubles" {
	agent coder '((n == 3)) && echo a >src/a'
	go 0
	is "$(events step.ended 'select(.step == "backoff") | .waitSeconds')" '5 10'
}

@test "maxAttempts holds however the tree changes, and limits beats LOKI_RECOVERY_MAX_ATTEMPTS" {
	plan '.limits = {maxAttempts: 4}'
	agent coder 'echo $n >src/a'
	agent reviewer 'fail no'
	LOKI_RECOVERY_MAX_ATTEMPTS=2 go 1
	is "$(ended a) $(calls 'a coder')" 'quarantined cap_attempts 4'
}

@test "maxCalls holds" {
	plan '.limits = {maxAttempts: 99, maxCalls: 5}'
	agent coder 'echo $n >src/a'
	agent reviewer 'fail no'
	go 1
	is "$(ended a) $(calls)" 'quarantined cap_calls 5'
}

@test "maxSeconds counts calls since the first failure" {
	plan '.limits = {maxAttempts: 99, maxSeconds: 0.001}'
	agent coder 'echo $n >src/a; exit 1'
	go 1
	is "$(ended a) $(calls)" 'quarantined cap_time 2'
}

@test "quarantine holds back only what depends on it" {
	plan '.tasks = [task("a"), task("b") + {blockedBy: ["a"]}, task("c")]'
	agent a.coder 'exit 78'
	go 1
	is "$(ended a)" 'quarantined recovery_stop:permanent:bad_request'
	is "$(ended b), $(landed), $(calls a)" 'blocked dependency:a, c, 1'
}

@test "a park keeps the workspace, spends no attempt, and the next prompt says so" {
	plan '.limits = {maxAttempts: 1, maxCalls: 2}'
	agent coder 'echo $n >>src/a; ((n > 2)) || limit 150'
	go 0
	is "$(git show tc/r:src/a | xargs)" '1 2 3'
	is "$(events park.parked .parkCount), $(events park.woken .reason)" '1 2, reset reset'
	is "$(events park.heartbeat .parkCount)" '1 1 2 2'
	has "$(told a.coder.2)" 'in place'
	lacks "$(told a.coder.1)" 'in place'
}

@test "the ninth park quarantines, even if each call edits" {
	agent coder 'echo $n >src/a; limit 10'
	go 1
	is "$(ended a) $(calls)" 'quarantined park_limit 9'
}

@test "a reviewer parks too, and a limit with no reset is a plain failure" {
	agent coder '((n > 1)) || exit 75; echo a >src/a'
	agent reviewer '((n > 1)) || limit 10; pass'
	go 0
	is "$(events park.parked .provider) $(events retry.attempt .failureClass)" 'two rate_limited'
}

@test "an engine that is down moves along the chain at once, and a failure of the task's does not" {
	preset '.seats.coder.fallback = [seat("second"; "three"), seat("third"; "four")]'
	agent coder 'case $TC_MODEL$n in c1) exit 1 ;; c2) exit 69 ;; second*) exit 127 ;; esac; echo a >src/a'
	go 0
	is "$(grep coder "$AGENTS/log/calls" | cut -d ' ' -f 3 | xargs)" 'c c second third'
	is "$(events fallback.attempt)" 'failed passed'
}

@test "the second timeout on one binding moves along the chain" {
	preset '.seats.coder += {timeout: 0.3, fallback: seat("second"; "three")}'
	agent coder '[[ $TC_MODEL == second ]] || tail -f /dev/null; echo a >src/a'
	go 0
	is "$(events retry.attempt .failureClass)" 'timeout timeout'
}

@test "a park longer than fallbackAfterParkSeconds counts as engine down" {
	preset '.fallbackAfterParkSeconds = 600 | .seats.coder.fallback = seat("second"; "three")'
	agent coder '[[ $TC_MODEL == second ]] || limit $((n == 1 ? 60 : 3600)); echo a >src/a'
	go 0
	is "$(events park.parked .waitSeconds) $(events fallback.attempt .binding.model)" '60 second'
}

@test "a reviewer that is down gives way to its fallback" {
	preset '.seats.reviewer.fallback = seat("r2"; "three")'
	agent reviewer '[[ $TC_MODEL == r2 ]] || exit 69; pass'
	go 0
	is "$(events review.verdict .binding.model)" r2
}

@test "a bad key stops after one call, blocks every task that needs it, and the same command goes on" {
	plan '.tasks = [task("a", "b")]'
	agent coder 'exit 77'
	go 1
	is "$(ended a), $(ended b), $(calls)" 'blocked provider_fault:one:auth, blocked provider_fault:one:auth, 1'
	agent coder 'echo x >"src/$TC_TASK"'
	go 0
	is "$(ended a) $(ended b) $(git diff --name-only main tc/r | xargs)" 'green green src/a src/b'
}

@test "a reviewer with no credit blocks, and what was coded is not paid for again" {
	plan '.tasks = [task("a", "b")]'
	agent reviewer 'result "{\"failureClass\":\"quota_exhausted\"}" 78'
	go 1
	is "$(field .status | xargs) $(calls)" 'blocked blocked 2'
	agent reviewer pass
	go 0
	is "$(calls 'a coder')" 1
}

@test "the stop-loss still holds for the task that keeps meeting the fault" {
	agent coder 'exit 77'
	go 1
	go 1
	go 1
	go 1
	is "$(ended a) $(calls)" 'quarantined stop_loss:auth 3'
}

@test "a dead chain starts nothing more on its provider" {
	plan '.tasks = [task("a", "b")]'
	agent coder 'exit 69'
	go 1
	is "$(ended b) $(calls a) $(calls b)" 'blocked provider_fault:one:provider_unavailable 3 0'
}

@test "--max-cost blocks the next call, and a higher cap takes the task up again" {
	plan '.tasks = [task("a", "b")]'
	agent coder 'echo x >"src/$TC_TASK"; result "{\"costUsd\":0.6}"'
	go 1 --max-cost 1
	is "$(ended a), $(ended b), $(calls)" 'green, blocked cap_cost, 3'
	has "$(tc-ledger <"$JOURNAL")" unpriced
	go 0 --max-cost 2
	is "$(calls)" 4
}

@test "a corrupt workspace is saved and rolled back to its last snapshot" {
	agent coder 'case $n in 1) echo first >src/a; exit 1 ;; 2) echo lost >src/a; rm -rf .git ;; *) git status -s && echo last >>src/a ;; esac'
	go 0
	is "$(git show tc/r:src/a | xargs)" 'first last'
	is "$(git show "$(events step.ended 'select(.step == "rollback") | .savedRef'):src/a")" lost
}
