# The suites that observe proofs load this file.  Agents, gates, setup commands and the test all
# append to one file of notes.  Tests use the notes to count what ran, and to force an order.
# shellcheck disable=SC2016 # the scripts are expanded where they run

load run

# Puts two commands on PATH.  `note WORD` adds a line, and `after WORD` waits for that line.
# After a minute a wait adds the note gave-up, which ends every other wait and fails `finishes`.
take_notes() {
	NOTES=$AGENTS/log/notes
	: >"$NOTES"
	program note "echo \"\$*\" >>'$NOTES'"
	program after "timeout 60 tail -n +1 -s 0.05 -f '$NOTES' 3>&- | grep -qxF -e \"\$1\" -e gave-up ||
		note gave-up waiting for \"\$1\"
		! grep -q '^gave-up' '$NOTES' || { note gave-up; exit 1; }"
}

# program NAME SCRIPT: puts a shell script on PATH.
program() {
	printf '#!/bin/sh\n%s\n' "$2" >"$BATS_TEST_TMPDIR/bin/$1"
	chmod +x "$BATS_TEST_TMPDIR/bin/$1"
}

# watched FILTER [SCRIPT]: is like `plan`, but the gate notes gate:TREE, runs the script and the
# usual check, and notes end:TREE.  TREE is the names of the new files in src, concatenated.  The
# script has it in $tree.
watched() {
	take_notes
	program watched-gate "tree=\$(ls src | grep -vx start | tr -d '\n')
		note \"gate:\$tree\"
		${2-}
		sh check.sh
		status=\$?
		note \"end:\$tree\"
		exit \$status"
	plan ".gate[0].cmd = \"watched-gate\" | .writable = [\"$AGENTS/log\"] | $1"
}

# notes PATTERN: prints the notes that match the whole pattern, in order, on one line.
notes() {
	grep -xE "$1" "$NOTES" | paste -sd ' '
}

# noted PATTERN: counts the notes that match the whole pattern.
noted() {
	grep -cxE "$1" "$NOTES" || :
}

# finishes STATUS [OPTION...]: is like `go`, but also fails if an `after` timed out.
finishes() {
	local ended=0
	go "$@" || ended=1
	silent sed -n '/^gave-up/p' "$NOTES"
	return "$ended"
}

# on_each_boundary COMMAND...: runs the command under each sandbox, each time with a new run.
on_each_boundary() {
	local boundary
	for boundary in bwrap landlock; do
		echo "under $boundary"
		export TC_SANDBOX=$boundary
		state_in "$BATS_TEST_TMPDIR/state-$boundary"
		git for-each-ref --format='delete %(refname)' refs/heads/tc refs/tc | git update-ref --stdin
		: >"$AGENTS/log/calls"
		: >"$AGENTS/log/notes"
		"$@"
		is "$(events run.started .boundary)" "$boundary"
	done
}

# Points STATE and JOURNAL at where a run with no --state keeps them.  The run's workspaces stay in
# the test's folder.
default_state() {
	export TC_WORKSPACES=$BATS_TEST_TMPDIR/workspaces
	mkdir "$TC_WORKSPACES"
	state_in "$HOME/.local/state/trustcore/work/r"
}

# by_hand SCRIPT: commits what the script changes on the run's branch, as a person would.
by_hand() {
	git switch -q tc/r
	sh -ec "$1"
	commit_all
	git switch -q main
}

# Prints the files that the run's branch has changed, on one line.
changed() {
	git diff --name-only main tc/r | paste -sd ' '
}

# result_of TASK: prints "red" if the task stopped because its gate kept failing.  Otherwise it
# prints the task's status, reason and rungs.
result_of() {
	field "select(.taskId == \"$1\") | if .reason | IN(\"ladder_exhausted\", \"stop_loss:gate\")
		then \"red\" else [.status, .reason // empty] + .rungs | join(\" \") end"
}

# named_tests WORDS CONDITION: commits a check.sh that tests the condition for each $word, and
# reports the results as bats does.
named_tests() {
	cat >check.sh <<-END
		set -- $1
		echo "1..\$#"
		n=0 status=0
		for word; do
			n=\$((n + 1))
			if $2; then echo "ok \$n reads \$word"; continue; fi
			echo "not ok \$n reads \$word"
			echo '# (in test file t.bats, line 1)'
			status=1
		done
		exit \$status
	END
	commit_all
}
