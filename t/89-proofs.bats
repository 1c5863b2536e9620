#!/usr/bin/env bats
# A proof has to give the result that a fresh clone would.  These tests cover what a proof can see,
# where it runs, and when it is repeated.
# shellcheck disable=SC2016,SC2154 # scripts are expanded where they run; bats sets $stderr

load proofs

sees_only_its_own() {
	go 0
	is "$(notes 'read:.*' | tr ' ' '\n' | sort -u | xargs)" 'read:history read:tool'
}

@test "a proof can read git's objects and the checkout's ignored folders, and no file of the checkout" {
	mkdir tools.ignored
	echo tool >tools.ignored/tool
	echo ignored-file >file.ignored
	# A baseline that looks is run again with the checkout in sight, so only the task's proof does.
	program look "test -e src/a || exit 0
		for file in '$PWD'/src/start '$PWD'/check.sh '$PWD'/file.ignored '$PWD'/tools.ignored/tool; do
		text=\$(cat \"\$file\") && [ \"\$text\" ] && note \"read:\${file##*/}\"
		done
		git log -p | grep -qx +start && note read:history
		true"
	watched '.setup = "look"' look
	on_each_boundary sees_only_its_own
}

cannot_read_agents() {
	finishes 0 -j 2
	is "$(notes 'tried|read:.*')" tried
}

@test "a proof cannot read the workspace of an agent at work" {
	watched '.tasks = [task("a", "b")]' "[ \"\$tree\" != a ] || {
		text=\$(cat \"\$(cat '$AGENTS/log/where')/src/b\") && note \"read:\$text\"; note tried; }"
	agent a.coder 'after written; echo a >src/a'
	agent b.coder 'echo b >src/b; pwd -P >"$AGENTS/log/where"; note written; after tried'
	on_each_boundary cannot_read_agents
}

is_red_and_harms_no_other() {
	go 1
	is "$(result_of a), $(result_of b), $(landed)" 'red, green, b'
}

@test "a script that holds its workspace's absolute path is red, and harms no later task" {
	plan '.tasks = [task("a", "b")] | .gate[0].cmd = "test ! -e src/a || sh src/a"'
	agent a.coder 'echo "grep start $PWD/src/start" >src/a'
	on_each_boundary is_red_and_harms_no_other
}

# editable_install FOLDER: makes a virtualenv there that imports the package from the checkout.
editable_install() {
	echo .venv >>.gitignore
	echo 'answer = 42' >src/package.py
	printf '%s\n' 'import unittest, package' 'class Test(unittest.TestCase):' \
		'    def test_answer(self): self.assertEqual(package.answer, 42)' >test_package.py
	commit_all
	/usr/bin/python3 -m venv --without-pip "$1"
	echo "$PWD/src" >"$(echo "$1"/lib/python*/site-packages)/package.pth"
	"$1/bin/python" -B -m unittest
	agent coder 'echo "answer = 41" >src/package.py'
}

# is_refused_with_cause GATE
is_refused_with_cause() {
	go 2 --gate "$1"
	has "$stderr" editable
	is "$(calls)" 0
}

@test "a gate that needs an active virtualenv's editable install of the checkout is refused, with the cause" {
	editable_install "$BATS_TEST_TMPDIR/venv"
	plan '.setup = "" | .tasks[0].paths = ["src"]'
	export VIRTUAL_ENV=$BATS_TEST_TMPDIR/venv PATH=$BATS_TEST_TMPDIR/venv/bin:$PATH
	is_refused_with_cause 'python -m unittest'
	TC_SANDBOX=landlock is_refused_with_cause 'python -m unittest'
}

@test "so is one that needs a copied virtualenv's" {
	editable_install .venv
	plan '.setup = "" | .copy = [".venv"] | .tasks[0].paths = ["src"]'
	is_refused_with_cause '.venv/bin/python -m unittest'
}

# works_below FOLDER: a run with no --state has to keep its workspaces below that folder.
works_below() {
	watched . 'note "in:$(pwd -P)"'
	agent coder 'note "in:$(pwd -P)"; echo a >src/a'
	run -0 tc-run --preset "$PRESET" "$PLAN"
	tc-run clean
	forgo_replay
	is "$(noted "in:$1/.*") $(noted 'in:.*/\..*')" '3 0'
	is "$(stat -c '%u %a' "$1")" "$UID 700"
}

@test "by default workspaces are in a private folder of /var/tmp, and no part of their path is hidden" {
	state_in "$HOME/.local/state/trustcore/work/r"
	works_below "$(realpath /var/tmp)/trustcore-$UID"
}

@test "TC_WORKSPACES moves that folder" {
	default_state
	works_below "$TC_WORKSPACES/trustcore-$UID"
}

@test "a link in that folder's place is not followed" {
	default_state
	mkdir -m 700 ../elsewhere
	ln -s ../elsewhere "$TC_WORKSPACES/trustcore-$UID"
	run ! tc-run --preset "$PRESET" "$PLAN"
	has "$output" "trustcore-$UID"
	is "$(calls) $(find ../elsewhere | wc -l)" '0 1'
}

@test "a task has a link to its workspace in quarantine, and none once it has landed" {
	plan '.tasks = [task("a", "b")]'
	agent a.coder 'echo broken >src/a'
	go 1
	[[ -L $STATE/tasks/a/workspace && ! -L $STATE/tasks/b/workspace ]]
	has "$(realpath "$STATE/tasks/a/workspace")" "$STATE/"
	is "$(<"$STATE/tasks/a/workspace/src/a")" broken
	echo mended >"$STATE/tasks/a/workspace/src/a"
	go 0
	is "$(git show tc/r:src/a)" mended
}

@test "a task that is red only in a fresh clone goes to the ladder, and clashes with nothing" {
	plan '.gate[0].cmd = "test -e pass.ignored || sh check.sh"'
	agent coder 'echo broken >src/a; touch pass.ignored'
	agent fixer 'echo mended >src/a'
	go 0
	is "$(result_of a), $(calls 'a resolver')" 'green fixer, 0'
	lacks "$stderr" clash
}

@test "tests whose names differ only in what looks like a secret are two tests" {
	echo token=alphaalphaalpha1 >src/start
	named_tests 'token=alphaalphaalpha1 token=bravobravobravo2' '! grep -q $word src/start'
	plan '.tasks = [task("a"), task("b") + {paths: ["src/start"]}]'
	agent b.coder 'echo token=bravobravobravo2 >src/start'
	go 1
	is "$(result_of b), $(landed)" 'red, a'
}

@test "prompts that differ only in what looks like a secret are two runs" {
	default_state
	for token in alphaalphaalpha1 bravobravobravo2; do
		run -0 tc-run --preset "$PRESET" --gate true -m "Use token=$token" src
	done
	is "$(calls '.* coder') $(git for-each-ref refs/heads/tc | wc -l)" '2 2'
}

@test "the user's variables reach agents and checks as they are, whatever their names" {
	names=(jobs branch gate setup repair run repo id base tree head journal preset plan boundary logs ws task)
	program show "note \"\$1 \$(printenv ${names[*]} | grep -cx mine)\""
	watched '.setup = "show setup" | .gate[0].cmd = "show gate"'
	agent coder 'show coder; echo a >src/a'
	agent reviewer 'show reviewer; pass'
	run -0 env "${names[@]/%/=mine}" tc-run --state "$STATE" --preset "$PRESET" "$PLAN"
	is "$(grep ' ' "$NOTES" | sort -u | xargs)" 'coder 18 gate 18 reviewer 18 setup 18'
}

@test "a red tree is proved just once more after each fixer that changed nothing" {
	watched .
	agent coder 'echo broken >src/a'
	agent fixer 'note fixer'
	go 1
	is "$(result_of a), $(sed -n '/^fixer$/,$p' "$NOTES" | grep -v '^end:' | xargs)" 'red, fixer gate:a gate:a'
}

@test "a green proof and the baseline outlast the session that made them" {
	watched . '[ "$tree" != a ] || after switched'
	go_on
	after gate:a
	git switch -q tc/r
	note switched
	ends 2
	git switch -q main
	go 0
	is "$(landed), $(notes 'gate:.*')" 'a, gate: gate:a'
}

@test "a proof does not hold for another copied file" {
	echo first >env.ignored
	watched '.copy = ["env.ignored"]' 'note "$tree:$(cat env.ignored)"; [ "$tree" != a ] || after switched'
	go_on
	after a:first
	git switch -q tc/r
	note switched
	ends 2
	git switch -q main
	echo second >env.ignored
	go 0
	is "$(notes 'a:.*')" 'a:first a:second'
}

# The gate is red on the task's tree for a cause outside it, until the test notes "mended".
red_until_mended() {
	watched . "[ \"\$tree\" != a ] || grep -qx mended '$AGENTS/log/notes' || exit 1"
}

@test "a red is forgotten when the run is resumed" {
	red_until_mended
	agent fixer '((n > 1)) || { note fixing; after stopped; }'
	go_on
	after fixing
	tc-run --state "$STATE" stop
	ends 143
	note mended
	go 0
	is "$(landed) $(calls 'a coder')" 'a 1'
}

@test "a red is forgotten at a release, and not before" {
	red_until_mended
	go 1
	note mended
	go 1
	is "$(result_of a)" 'red'
	tc-run --state "$STATE" release a
	agent coder 'echo a >src/a'
	go 0
	is "$(git show tc/r:src/a) $(calls 'a fixer')" 'a 1'
}

@test "the repair rung proves again with a cold setup, before any fixer" {
	watched ".setup = \"grep -cx published '$AGENTS/log/notes' >dep.ignored; :\"" \
		'[ "$tree" != a ] || { note published; grep -vx 0 dep.ignored || exit 1; }'
	go 0
	is "$(landed) $(calls)" 'a 2'
}

@test "the plan's repair follows setup in the proofs of a task that it repaired" {
	plan '.setup = "echo setup >>order.ignored" | .repair = "echo repair >>order.ignored" |
		.gate[0].cmd = "test ! -e src/a || test \"$(xargs <order.ignored)\" = \"setup repair\""'
	go 0
	is "$(result_of a) $(calls)" 'green dependency-repair 2'
}
