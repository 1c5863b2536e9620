#!/usr/bin/env bats
# What a person changes under a run: the plan, the gate, the branch, the checkout, a workspace.
# shellcheck disable=SC2016,SC2154 # the agents' scripts are expanded where they run; bats sets stderr

load run

@test "a task that has landed cannot be rewritten into green work that nobody did" {
	go 0 --land
	git branch -d tc/r
	go 0
	plan '.tasks[0].prompt = "Something else."'
	go 2 -n
	has "$stderr" 'already landed in the run r (a)'
	plan '.tasks += [task("b")]'
	go 0
	is "$(calls)" 4
}

@test "a branch that was thrown away does not come back, and the run can be started over" {
	go 0
	git branch -D tc/r
	go 2
	has "$stderr" "to start over delete the branch and $STATE"
	rm -rf "$STATE"
	go 0
	is "$(calls 'a coder')" 2
}

@test "a task that is taken out of the plan is dropped, and no longer asks for a person" {
	agent a.coder 'exit 78'
	go 1
	git commit -q --allow-empty -m Later
	plan '.tasks = [task("b")]'
	go 0
	has "$stderr" "lacks the checkout's latest commits"
	has "$stderr" '1 green, 1 dropped'
	lacks "$stderr" release
}

@test "a commit that one gate passed does not land under another" {
	meeting coded && meeting switched
	agent coder 'echo bad >src/a; echo >"$AGENTS/log/coded"; cat "$AGENTS/log/switched"'
	go_on
	cat "$AGENTS/log/coded"
	git switch -q tc/r
	echo >"$AGENTS/log/switched"
	ends 2
	is "$(events step.ended 'select(.step == "checkpoint").outcome')" passed
	git switch -q main
	plan '.gate[0].cmd = "! grep -r bad src"'
	go 1
	is "$(ended a) $(landed)" 'quarantined ladder_exhausted '
}

@test "after a change to the gate, an old failure is still excused for a task on an older base" {
	printf 'echo 1..2; echo not ok 1 old; echo "# (in test file t.bats, line 1)"\n%s\nexit 1\n' \
		'if grep -qrs broken src; then echo not ok 2 new; else echo ok 2 new; fi' >check.sh
	commit_all
	plan '.tasks += [task("b")]'
	agent a.coder 'echo broken >src/a'
	go 1
	is "$(landed)" b
	echo mended >"$STATE/tasks/a/workspace/src/a"
	plan '.tasks += [task("b")] | .gate[0].timeoutSeconds = 600'
	go 0
	is "$(calls 'a fixer')" 1
	lacks "$(tc-run --state "$STATE" status)" 'after stronger-fixer'
}

# parked_in_review: the run is in the background, and the coder's work has been edited by hand.
parked_in_review() {
	unset TC_NOW
	agent reviewer '((n > 1)) || limit 3600; pass'
	go_on
	await '.type == "step.started" and .step == "park"'
	echo 'by hand' >>"$STATE/tasks/a/workspace/src/a"
}

@test "an edit by hand during a park is reviewed and lands; commands find the run from the workspace" {
	parked_in_review
	(cd "$STATE/tasks/a/workspace/src" && tc-run wake)
	ends 0
	has "$(told a.reviewer.2)" '+by hand'
	is "$(git show tc/r:src/a)" $'a\nby hand'
}

@test "so is one in a run that was stopped while parked" {
	parked_in_review
	tc-run --state "$STATE" stop
	ends 143
	tc-run --state "$STATE" wake
	go 0
	is "$(git show tc/r:src/a)" $'a\nby hand'
}

@test "stop finds the run that is going, though another is later" {
	unset TC_NOW
	state_in "$HOME/.local/state/trustcore/work/r"
	agent a.coder 'limit 3600'
	go_on
	await '.type == "step.started" and .step == "park"'
	tc-run --preset canary --gate true -m 'A quick one'
	run -0 tc-run stop
	has "$output" 'stopped r;'
	ends 143
}

@test "--land does not bring another branch's commits into the one that is checked out by then" {
	git switch -q -c feature
	git commit -q --allow-empty -m Unfinished
	go 0
	git switch -q main
	go 1 --land
	has "$stderr" 'which the checkout no longer holds'
	is "$(git rev-list --count main)" 1
}
