#!/usr/bin/env bats
load run

@test "the views of a real run agree with it, and their commands finish it" {
	plan '.tasks = [task("a"), task("b"), task("c") + {blockedBy: ["b"]}]'
	agent b.coder 'echo broken >src/b'
	go 1
	local results=$output log
	# shellcheck disable=SC2154 # bats sets it
	has "$stderr" 'landed as'
	has "$stderr" 'r: 1 quarantined, 1 blocked, 1 green; branch tc/r'
	is "$(tc-ledger --json "$JOURNAL" | jq -c '{taskId, status, reason, commit, rungs}' | sort)" \
		"$(jq -c '{taskId, status, reason, commit, rungs}' <<<"$results" | sort)"

	run -0 tc-ledger why b "$JOURNAL"
	said() { sed -n "s/^$1  *//p" <<<"$output"; }
	log=$(said log)
	has "$(<"$log")" broken
	is "$(git show "$(said work):src/b")" broken
	echo mended >"$(said workspace)/src/b"
	eval "$(said next)"
	eval "$(said 'then')"
	is "$(landed)" 'a b c'
	eval "$(tc-ledger "$JOURNAL" | sed -n 's/^to land: //p')"
	is "$(<src/b)" mended
}

@test "a real run's queue is shown, and its ignored files are where why says" {
	plan '.tasks = [task("a"), task("b") + {blockedBy: ["a"]}]'
	agent a.coder 'echo broken >src/a; echo first >x.ignored'
	agent a.fixer 'echo mended >src/a; echo second >x.ignored'
	go 0 -j 3
	has "$stderr" 'joined the merge queue'
	lacks "$stderr" checkpoint
	is "$(tc-ledger why a "$JOURNAL" --json |
		jq -r '.ignored[] | .folder + "/" + .files[]' | xargs cat | xargs)" 'first second'
	sed '/^{[^{]*"type":"step.started".*"step":"gate"/q' "$JOURNAL" >"$BATS_TEST_TMPDIR/so-far"
	run -0 tc-ledger "$BATS_TEST_TMPDIR/so-far"
	has "$output" '#1 in queue, running the gate'
	has "$output" 'waiting for a to land'
}
