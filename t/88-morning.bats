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
