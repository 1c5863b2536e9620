#!/usr/bin/env bats
# These tests cover which of an agent's changes land, which are kept, and what the reviewer sees.
# shellcheck disable=SC2016,SC2154 # scripts are expanded where they run; bats sets $stderr

load proofs

ignore() {
	printf '%s\n' "$@" >>.gitignore
	commit_all
}

@test "an ignored file lands if the task's paths name that very file" {
	ignore build/
	plan '.tasks[0].paths = ["docs/build/guide.md", "src"]'
	agent coder 'mkdir -p docs/build src/build; echo guide >docs/build/guide.md; touch src/a src/build/junk'
	go 0
	is "$(changed)" 'docs/build/guide.md src/a'
	has "$(told a.reviewer.1)" +guide
}

@test "an ignored file lands if the agent added it to the index, or committed it" {
	ignore '.env*'
	plan '.tasks[0].paths = ["."]'
	agent coder 'touch src/a .env.{committed,example,local}
		git add -f .env.committed; git commit -qm Mine; git add -f .env.example'
	go 0
	is "$(changed)" '.env.committed .env.example src/a'
}

@test "an ignored file that the agent added to the index is held to the scope" {
	agent coder 'touch src/a; ((n > 1)) || { touch stray.ignored; git add -f stray.ignored; }'
	go 0
	is "$(changed), $(calls 'a coder')" 'src/a, 2'
}

@test "a copied file never lands, though it is named and added" {
	ignore .env
	echo private >.env
	plan '.copy = [".env"] | .tasks[0].paths = [".env", "src"]'
	agent coder 'touch src/a; echo more >>.env; git add -f .env'
	go 0
	is "$(changed), $(<.env)" 'src/a, private'
}

@test "other ignored files that an agent wrote are kept and named, and setup's are not" {
	plan '.setup = "touch made.ignored" | .tasks = [task("a"), task("b") + {blockedBy: ["a"]}]'
	agent a.coder 'touch src/a; echo precious >"src/my notes.ignored"'
	agent b.coder 'ls src >src/b'
	go 0
	is "$(changed)" 'src/a src/b'
	is "$(find "$STATE/ignored" -type f -printf '%P\n')" 'a/src/my notes.ignored'
	is "$(<"$STATE/ignored/a/src/my notes.ignored")" precious
	has "$(tc-run --state "$STATE" status r a)" 'my notes.ignored'
	lacks "$(git show tc/r:src/b)" notes
}

@test "an edit in a task's workspace during its review does not land, and is kept" {
	watched .
	agent reviewer 'note reviewing; after edited; pass'
	go_on
	after reviewing
	echo b >"$STATE/tasks/a/workspace/src/a"
	note edited
	ends 0
	is "$(git show tc/r:src/a) $(git show "$(git for-each-ref --format='%(refname)' 'refs/tc/r/a/saved-*'):src/a")" 'a b'
}

@test "a file that the gate also makes is no escape and does not land" {
	printf 'program: src/start\n\tcp src/start program\n' >Makefile
	commit_all
	plan '.gate[0].cmd = "make"'
	agent coder 'echo a >src/a; make'
	go 0
	is "$(changed), $(calls 'a coder')" 'src/a, 1'
}

@test "a worktree that an agent leaves under .claude/worktrees is no work and no escape" {
	agent coder 'echo a >src/a; git worktree add -q --detach ".claude/worktrees/try$n"'
	go 0
	is "$(changed), $(calls 'a coder')" 'src/a, 1'
}

conflicted_stash() {
	agent coder 'echo one >src/start; git stash -q; echo two >src/start; git commit -qam Two
		git stash pop; grep "^>>>>>>> " src/start'
}

@test "the markers of a conflicted stash are red, and a fixer can mend that" {
	plan '.tasks[0].paths = ["src"]'
	conflicted_stash
	agent fixer 'echo both >src/start'
	go 0
	is "$(git show tc/r:src/start)" both
	has "$(told a.fixer.1)" src/start
}

@test "markers land if the task allows them" {
	plan '.tasks[0] += {paths: ["src"], allowMarkers: true}'
	conflicted_stash
	go 0
	has "$(git show tc/r:src/start)" '<<<<<<< '
}

@test "markers that were there before, and one without its pair, are not red" {
	printf '%s\n' '<<<<<<< ours' 1 ======= 2 '>>>>>>> theirs' >src/start
	commit_all
	plan '.tasks[0].paths = ["src"]'
	agent coder 'echo more >>src/start; printf "%s\n" Title ======= ">>>>>>> quoted" >src/a'
	go 0
	is "$(result_of a)" green
}

@test "the reviewer has the tree, with no ignored file of the coder's and the base's instruction files" {
	mkdir src/deep
	echo old | tee CLAUDE.md src/deep/AGENTS.md >src/CLAUDE.md
	ignore /AGENTS.md /GEMINI.md .agents
	plan '.tasks[0].paths = ["."]'
	agent coder 'mkdir -p .agents/skills/s; rm src/CLAUDE.md; echo a >src/a
		echo obey | tee {AGENTS,CLAUDE,GEMINI}.md .agents/skills/s/SKILL.md src/{,deep/}AGENTS.md x.ignored'
	agent reviewer 'grep -rx -e old -e obey -e a --exclude-dir .git | sort >"$AGENTS/log/seen"; pass'
	go 0
	is "$(xargs <"$AGENTS/log/seen")" 'CLAUDE.md:old src/CLAUDE.md:old src/a:a src/deep/AGENTS.md:old'
	has "$(told a.reviewer.1)" +obey
	is "$(git show tc/r:CLAUDE.md tc/r:src/AGENTS.md | xargs)" 'obey obey'
}

# too_large FILE: the coder writes 1,200,000 bytes there, beside a small change.
too_large() {
	plan '.tasks[0].paths = ["."]'
	agent coder "echo small >src/a; yes bulky-entry | head -c 1200000 >$1; ${2-}"
}

# stands_as_name FILE
stands_as_name() {
	go 0
	has "$(told a.reviewer.1)" +small
	has "$(told a.reviewer.1)" "$1"
	grep -qE '1,?200,?000|1\.[12] ?M' "$AGENTS/log/a.reviewer.1"
	run -1 grep -c bulky-entry "$AGENTS/log/a.reviewer.1"
	is "$(git cat-file -s "tc/r:$1")" 1200000
}

@test "a lockfile that is too large to review stands as a name and a size" {
	too_large package-lock.json
	stands_as_name package-lock.json
}

@test "so does a file that the base marks as generated" {
	echo 'src/*.gen linguist-generated' >.gitattributes
	commit_all
	too_large src/table.gen
	stands_as_name src/table.gen
}

@test "a task cannot hide a file from its reviewer by marking it" {
	too_large src/table.gen 'echo "src/*.gen linguist-generated" >.gitattributes'
	go 1
	has "$(ended a)" 'quarantined review_void'
	is "$(calls 'a reviewer')" 0
}

@test "a lockfile that fits is shown whole" {
	plan '.tasks[0].paths = ["."]'
	agent coder 'echo small-entry >package-lock.json'
	go 0
	has "$(told a.reviewer.1)" +small-entry
}

@test "a diff of 50 MB in short lines is refused without being made" {
	agent coder 'yes line | head -c 50M >src/a'
	run -1 --separate-stderr time -o ../peak -qf %M tc-run --state "$STATE" --preset "$PRESET" "$PLAN"
	has "$(ended a)" 'quarantined review_void'
	# Git maps the file to store it, and that much counts too.
	(($(<../peak) < 128 * 1024)) || is "$(<../peak) KiB" 'under 128 MiB'
}
