#!/usr/bin/env bats
# tc-run from the outside: what it checks before it spends, what lands, and where.
# shellcheck disable=SC2016,SC2154 # scripts are expanded by the agent; bats sets $stderr

load run

@test "a task lands as one commit of the user's, with trailers, and the checkout is untouched" {
	before=$(git rev-parse HEAD; git status --porcelain; sha256sum .git/index)
	go 0
	is "$(git rev-parse HEAD; git status --porcelain; sha256sum .git/index)" "$before"
	is "$output" "{\"taskId\":\"a\",\"status\":\"green\",\"commit\":\"$(git rev-parse tc/r)\",\"review\":\"independent\",\"proof\":\"exercised\",\"provenBy\":[],\"attention\":[],\"rungs\":[]}"
	is "$(git log --format='%an <%ae>%n%B' main..tc/r)" $'Test <test@example.com>\nWrite a.\n\nTc-Run: r\nTc-Task: a\nTc-Review: independent\nTc-Proof: exercised'
	is "$(git diff --name-only main tc/r)" src/a
	is "$(events step.ended .step)" 'baseline prepare code scope appoint review gate checkpoint commit'
	has "$stderr" tc/r
	[[ ! -e $STATE/tasks/a/workspace ]]
}

@test "the same command again calls no agent and says the same" {
	go 0
	first=$output
	go 0
	is "$output" "$first"
	is "$(calls)" 2
}

@test "a dependent task starts from what it depends on, and an agent's own commits become one" {
	plan '.tasks = [task("b") + {blockedBy: ["a"]}, task("a")]'
	agent b.coder 'cp src/a src/b && git add -A && git commit -qm one && echo more >>src/b && git commit -qam two'
	go 0
	is "$(landed)" 'a b'
	is "$(git show tc/r:src/b)" $'a\nmore'
}

@test "-m needs no plan, and its run is found again by the same words" {
	agent coder 'echo x >src/x'
	run -0 --separate-stderr tc-run --preset "$PRESET" --gate true -m 'Add an x.' src
	branch=$(git for-each-ref --format='%(refname:short)' 'refs/heads/tc/*')
	has "$branch" tc/add-an-x-
	tc-ledger verify -j "$HOME/.local/state/trustcore/work/${branch#tc/}/journal.ndjson"
	run -0 tc-run --preset "$PRESET" --gate true -m 'Add an x.' src
	is "$(calls)" 2
}

@test "-n prints the waves, the gate and the limits, and writes nothing" {
	plan '.tasks += [task("b"), task("c") + {blockedBy: ["a"]}]'
	go 0 -n
	has "$stderr" 'wave 0: a b'
	has "$stderr" 'wave 1: c'
	has "$stderr" 'gate: sh check.sh'
	has "$stderr" 'maxCalls 12'
	[[ ! -e $STATE ]]
	is "$(git branch --format='%(refname:short)')" main
}

@test "a dirty checkout, an existing branch, a bad plan, a bad preset and no gate are refused unspent" {
	touch dirt
	go 2
	has "$stderr" 'dirty (dirt)'
	rm dirt
	git branch tc/r
	go 2
	has "$stderr" 'exists already'
	git branch -D tc/r
	plan '.tasks[0].pathz = []'
	go 2
	has "$stderr" 'did you mean "paths"'
	plan 'del(.gate)'
	go 2
	has "$stderr" 'no gate'
	plan .
	preset '.seats.fixer.fallback = "nobody"'
	go 2
	has "$stderr" nobody
	is "$(calls)" 0
	[[ ! -e $STATE ]]
}

@test "a base that is red for no named test stops the run, unless allowRedBase" {
	plan '.gate[0].cmd = "test -e src/a"'
	go 2
	has "$stderr" 'test is red'
	is "$(calls)" 0
	plan '.gate[0].cmd = "test -e src/a" | .allowRedBase = true'
	go 0
}

@test "a setup that fails on the untouched tree stops the run" {
	plan '.setup = "exit 4"'
	go 2
	has "$stderr" 'setup is red'
	is "$(calls)" 0
}

@test "what setup and copy leave is there for agents and checks, and is no part of the diff" {
	echo secret >env.ignored
	plan '.setup = "mkdir -p deps && echo x >deps/x && echo edited >>src/start" | .copy = ["env.ignored"] |
		.gate[0].cmd = "test -e deps/x -a -e env.ignored"'
	agent coder 'test -e deps/x -a -e env.ignored && echo a >src/a'
	go 0
	is "$(git diff --name-only main tc/r)" src/a
}

@test "setup runs again when a manifest changes, and its lockfile is in scope with it" {
	echo 1 >package.json
	commit_all
	plan '.setup = "cp package.json installed.ignored" | .tasks[0].paths = ["package.json"] |
		.gate[0].cmd = "cmp package.json installed.ignored"'
	agent coder 'echo 2 >package.json; echo 2 >package-lock.json'
	go 0
	is "$(field .rungs)" '[]'
	is "$(git diff --name-only main tc/r | xargs)" 'package-lock.json package.json'
}

@test "--land fast-forwards the checkout, and --push pushes the branch" {
	git init -q --bare "$BATS_TEST_TMPDIR/remote"
	git remote add origin "$BATS_TEST_TMPDIR/remote"
	go 0 --land --push origin
	is "$(git rev-parse HEAD)" "$(git rev-parse tc/r)"
	is "$(cat src/a)" a
	is "$(git -C "$BATS_TEST_TMPDIR/remote" rev-parse tc/r)" "$(git rev-parse tc/r)"
}

@test "--land leaves alone an ignored file that is in the way, and a run that is not all green" {
	plan '.tasks = [task("a"), task("b")]'
	agent b.coder 'exit 1'
	go 1 --land
	has "$stderr" 'not landing'
	plan .
	echo src/a >>.git/info/exclude
	echo mine >src/a
	go 1 --land
	is "$(cat src/a)" mine
	is "$(git rev-list --count HEAD)" 1
}

@test "the branch is not moved while it is checked out" {
	go 0
	git checkout -q tc/r
	plan '.tasks += [task("b")]'
	go 2
	has "$stderr" 'is checked out'
	git checkout -q main
	go 0
	is "$(landed)" 'a b'
	is "$(calls b)" 2
}

@test "no hook runs, and no configuration that an agent wrote is read" {
	for hook in pre-commit post-checkout reference-transaction post-merge; do
		printf '#!/bin/sh\ntouch %s/ran\n' "$BATS_TEST_TMPDIR" >".git/hooks/$hook"
		chmod +x ".git/hooks/$hook"
	done
	plan '.tasks[0].paths += [".gitattributes"]'
	agent coder "echo a >src/a; echo '* filter=x diff=x' >.gitattributes
		git config core.fsmonitor 'touch $BATS_TEST_TMPDIR/ran'
		git config filter.x.clean 'touch $BATS_TEST_TMPDIR/ran'
		git config diff.x.textconv 'touch $BATS_TEST_TMPDIR/ran'"
	go 0 --land
	[[ ! -e $BATS_TEST_TMPDIR/ran ]]
}

@test "children get no GIT_ variable and no search path into the checkout, and checks no key" {
	mkdir "$PWD/bin.ignored"
	plan '.gate[0].cmd = "env"'
	agent coder 'env >"$AGENTS/log/env"; echo a >src/a'
	GIT_PAGER=x VIRTUAL_ENV=/v PYTHONPATH=$PWD/src:/opt PATH=$PWD/bin.ignored:$PATH \
		ANTHROPIC_API_KEY=planted-0123 go 0
	for env in "$AGENTS/log/env" "$STATE"/checkpoint/baseline/gate/*.log; do
		run -1 grep -E "^(GIT_|VIRTUAL_ENV)|$PWD" "$env"
		grep -qx PYTHONPATH=/opt "$env"
	done
	grep -q planted "$AGENTS/log/env"
	run -1 grep -r planted-0123 "$STATE"
}

@test "a submodule is checked out in the workspace, and an edit in it is out of scope" {
	mkdir "$BATS_TEST_TMPDIR/sub"
	echo lib >"$BATS_TEST_TMPDIR/sub/lib"
	commit_all "$BATS_TEST_TMPDIR/sub"
	git -c protocol.file.allow=always submodule -q add "$BATS_TEST_TMPDIR/sub" vendor
	commit_all
	plan 'del(.tasks[0].paths) | .gate[0].cmd = "grep -x lib vendor/lib"'
	agent coder 'cp vendor/lib src/a; ((n > 1)) || echo edited >vendor/lib'
	go 0
	is "$(events retry.attempt .outOfScope)" '["vendor/lib"]'
	is "$(git diff --name-only main tc/r)" src/a
	is "$(cat vendor/lib)" lib
	plan '.tasks += [task("b") | del(.paths)] | del(.tasks[0].paths) | .gate[0].cmd = "grep -x lib vendor/lib"'
	agent b.coder 'echo b >src/b; ((n > 1)) || git rm -qf vendor'
	go 0
	is "$(git diff --name-only tc/r^ tc/r)" src/b
}

@test "a nested repository is out of scope, and is saved before it is removed" {
	plan 'del(.tasks[0].paths)'
	agent coder 'echo a >src/a; ((n > 1)) || { git init -q inner && echo kept >inner/file; }'
	go 0
	is "$(git diff --name-only main tc/r)" src/a
	is "$(git show "$(events retry.attempt .savedRef):inner/file")" kept
}

@test "a repository, state and plan under a path with spaces and accents work in the C locale" {
	mv "$PWD" "$BATS_TEST_TMPDIR/dépôt à moi"
	cd "$BATS_TEST_TMPDIR/dépôt à moi"
	state_in "$BATS_TEST_TMPDIR/état d'ici"
	plan '.tasks[0].paths = ["src/é x"]'
	{ printf '\xef\xbb\xbf' && sed 's/$/\r/' "$PLAN"; } >plan.ignored && mv plan.ignored "$PLAN"
	agent coder 'mkdir "src/é x" && echo a >"src/é x/$(printf "a\nb\377")"'
	LC_ALL=C TZ=Pacific/Chatham go 0
	is "$(git ls-tree -r --name-only tc/r | grep -c ' x/a')" 1
}

@test "escape codes, newlines, quotes and \$(...) in a prompt, finding or path stay text everywhere" {
	plan '.tasks[0].prompt = "Do \u001b[31m$(touch pwned) '\''\"\n\nTc-Task: forged" | .tasks += [task("b")]'
	agent a.reviewer 'fail "\\u001b]0;x\\u0007 \$(touch pwned)\\nline"'
	agent b.coder 'echo b >src/b; touch "$(printf "\033[2J\$(touch pwned)")"'
	go 1 --notify "cat >>$BATS_TEST_TMPDIR/notices"
	shown=$output$stderr$(cat "$BATS_TEST_TMPDIR/notices")$(tc-run --state "$STATE" status a; tc-run --state "$STATE" status b)
	shown+=$(tc-ledger log <"$JOURNAL"; tc-ledger timeline <"$JOURNAL"; tc-ledger <"$JOURNAL")
	has "$shown" '$(touch pwned)'
	lacks "$shown" $'\e'
	agent a.reviewer pass
	tc-run --state "$STATE" release a
	go 1
	is "$(landed)" a
	lacks "$(git log tc/r)" $'\e'
	silent find "$BATS_TEST_TMPDIR" -name pwned
}
