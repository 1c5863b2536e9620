# For suites that watch proofs from outside.  Agents, gates, setups and the test share one list of
# notes, which counts what ran and fixes the order in which it happens.
# shellcheck disable=SC2016 # the scripts are expanded where they run

load run

# Puts two commands on PATH.  `note WORD` adds a line, and `after WORD` waits for that line.
# A wait that lasts a minute notes gave-up, which ends all the others and fails `finishes`.
take_notes() {
	NOTES=$AGENTS/log/notes
	: >"$NOTES"
	program note "echo \"\$*\" >>'$NOTES'"
	program after "timeout 60 tail -n +1 -s 0.05 -f '$NOTES' 3>&- | grep -qxF -e \"\$1\" -e gave-up ||
		note gave-up waiting for \"\$1\"
		! grep -q '^gave-up' '$NOTES' || { note gave-up; exit 1; }"
}

# program NAME SCRIPT: a command on PATH.
program() {
	printf '#!/bin/sh\n%s\n' "$2" >"$BATS_TEST_TMPDIR/bin/$1"
	chmod +x "$BATS_TEST_TMPDIR/bin/$1"
}

# watched FILTER [SCRIPT]: as `plan`, with a gate that notes gate:TREE, runs the script and the
# usual check, and notes end:TREE.  TREE, the script's $tree, is the new names in src, run together.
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

# notes PATTERN: those that match as a whole, in order, on one line.
notes() {
	grep -xE "$1" "$NOTES" | paste -sd ' '
}

# noted PATTERN: how many there are.
noted() {
	grep -cxE "$1" "$NOTES" || :
}

# finishes STATUS [OPTION...]: as `go`, and nothing waited in vain.
finishes() {
	local ended=0
	go "$@" || ended=1
	silent sed -n '/^gave-up/p' "$NOTES"
	return "$ended"
}

# on_each_boundary COMMAND...: each time as a new run.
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

# Makes the journal that of a run with no --state, and keeps its workspaces in the test's folder.
default_state() {
	export TC_WORKSPACES=$BATS_TEST_TMPDIR/workspaces
	mkdir "$TC_WORKSPACES"
	state_in "$HOME/.local/state/trustcore/work/r"
}

# by_hand SCRIPT: a person's commit on the run's branch.
by_hand() {
	git switch -q tc/r
	sh -ec "$1"
	commit_all
	git switch -q main
}

# What the branch has changed, on one line.
changed() {
	git diff --name-only main tc/r | paste -sd ' '
}

# result_of TASK: "red" if the ladder could not mend it, else its status, its reason and its rungs.
result_of() {
	field "select(.taskId == \"$1\") | if .reason | IN(\"ladder_exhausted\", \"stop_loss:gate\")
		then \"red\" else [.status, .reason // empty] + .rungs | join(\" \") end"
}

# named_tests WORDS CONDITION: check.sh has a test for each $word, and reports as bats does.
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
