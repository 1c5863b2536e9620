#!/usr/bin/env bats
# tc-run on the files that people already have.
# shellcheck disable=SC2016,SC2154 # the agents' scripts are expanded where they run; bats sets stderr
load run

on_branch() {
	git ls-tree --name-only "$(git for-each-ref --format='%(refname)' refs/heads/tc):src" | xargs
}

@test "a list that is ticked, added to and reordered is run again only for what is new" {
	PLAN=TODO.md
	printf '%s\n' '- [ ] One' '- [ ] Two' '  - [ ] and its part' >"$PLAN"
	go 0 --gate 'sh check.sh'
	has "$stderr" 'read as todo: 2 open, 0 done'
	is "$(on_branch)" 'one start two'
	is "$(git log --reverse --format=%s main..tc/TODO | xargs)" 'One Two'
	printf '%s\n' '* [ ] Three' '* [ ] Two' '  * [x] and its part' '* [x] One' >"$PLAN"
	cp "$PLAN" ../before
	go 0 --gate 'sh check.sh' --land
	is "$(on_branch)" 'one start three two'
	is "$(calls one.coder) $(calls two.coder) $(calls three.coder)" '1 1 1'
	has "$(told three.coder.1)" 'one item of TODO.md'
	cmp "$PLAN" ../before
	sed -i 's/\[ \]/[x]/' "$PLAN"
	go 1 --gate 'sh check.sh'
	has "$stderr" 'nothing to do: read as todo: 0 open, 3 done'
}

@test "after landed items are renumbered, a new run on its branch does only what is open" {
	PLAN=TODO.md
	printf '%s\n' '- [ ] 1. One' '- [ ] 2. Two' >"$PLAN"
	go 0 --gate true
	printf '%s\n' '- [x] 1. One' '- [ ] 2. Auth' '- [x] 3. Two' >"$PLAN"
	go 2 --gate true
	has "$stderr" 'changed what already landed'
	state_in "$BATS_TEST_TMPDIR/second"
	agent coder 'echo auth >src/auth'
	go 0 --gate true --run-id TODO-2 --base tc/TODO
	is "$(git log --reverse --format=%s main..tc/TODO-2 | xargs)" 'One Two Auth'
}

@test "a run is named after the file's path, and that file alone may be new or changed" {
	mkdir -p specs/{old,new}
	echo '- [ ] One' | tee specs/old/tasks.md ../tasks.md >/dev/null
	commit_all
	echo '- [ ] Two' >>specs/old/tasks.md
	dry() { run "-$1" --separate-stderr tc-run -n --preset "$PRESET" --gate true "${@:2}"; }
	dry 0 specs/old/tasks.md
	[[ $stderr =~ tc/specs-old-tasks-[0-9a-f]{6}, ]]
	local branch=${BASH_REMATCH[0]}
	ln -s "$PWD" ../link && cd ../link/specs/old
	dry 0 "$PWD/tasks.md"
	has "$stderr" "$branch"
	cd ../..
	dry 2 ../tasks.md
	has "$stderr" 'dirty (specs/old/tasks.md)'
	git checkout -q .
	dry 0 ../tasks.md
	has "$stderr" 'branch tc/tasks,'
	cp ../tasks.md specs/new
	dry 0 specs/new/tasks.md
}

@test "-n shows how the file was read, each command that would run, and a misspelt path" {
	PLAN=../plan.md
	printf '%s\n' '## Validation Commands' '- `make check`' '### Task 1: Begin' '**Files:**' '- Modify: `src/strat`' '' \
		'- [ ] Begin.' '' '**Acceptance:**' 'Run: `test -s src/start`' >"$PLAN"
	go 0 -n
	has "$stderr" $'1 open, 0 done\ntc-run: wave 0: 1\ntc-run: gate: make check\ntc-run: check of 1: test -s src/start\n'
	has "$stderr" 'tc-run: task 1: src/strat is not there: did you mean src/start?'
	go 0 -n --gate 'sh check.sh'
	has "$stderr" 'gate: sh check.sh'
	lacks "$stderr" 'make check'
	printf '%s\n' '## Reading' '- [ ] a' '- [ ] b' '## Writing' '- [ ] c' >"$PLAN"
	go 0 -n --gate true --by-section
	has "$stderr" $'wave 0: reading\ntc-run: wave 1: writing\n'
	run -2 tc-run -n --by-section -m 'Do it.'
	[[ ! -e $STATE ]]
}

@test "a plan may be piped in, and leaves no copy behind" {
	PLAN=-
	go 0 --gate 'sh check.sh' < <(echo '[{"number":7,"title":"Mend it","body":"Run: `touch ran`","state":"OPEN"}]')
	is "$(git log --format='%s' main..tc/gh-issues)" 'Mend it'
	lacks "$stderr" 'touch ran'
	silent ls -A "$TMPDIR"
	run -0 tc-run -n --preset "$PRESET" <(cat ../r.json)
	has "$output" 'branch tc/plan,'
	run -2 tc-run -n --preset "$PRESET" - <<<'Only words.'
	has "$output" 'tc-manifest: no task found'
}

@test "a file of each format runs to its end as it is" {
	local file
	for file in "$ROOT"/t/fixtures/plans/*; do
		state_in "$BATS_TEST_TMPDIR/${file##*/}"
		PRESET=canary PLAN=$file go 0 --gate true
		is "$(git log --format='%(trailers:key=Tc-Task,valueonly,separator=)' "main..tc/$(events run.started .runId)" | sort | xargs)" \
			"$(tc-manifest tasks "$file" -r id | sort | xargs)"
	done
}

# together COUNT SCRIPT: no coder runs the script until so many are at work.
together() {
	meeting all-here
	exec 6<>"$AGENTS/log/all-here"
	agent coder "exec 5<>\"\$AGENTS/log/all-here\"
		((\$(grep -c ' coder ' \"\$AGENTS/log/calls\") < $1)) || seq $1 >&5
		read -r -t 120 -u 5 || exit
		$2"
}

@test "ten tasks that each add a line to one changelog run side by side, and need no resolver" {
	printf '%s\n' '# Changes' '- The start.' >NEWS && commit_all
	plan '. + {context: "Keep it short.", sharedPaths: ["NEWS"], tasks: [range(10) | task("t\(.)")]}'
	together 10 'echo "$TC_TASK" >"src/$TC_TASK"; sed -i "1a- $TC_TASK" NEWS'
	go 0 -j 10 --proofs 1
	is "$(git show tc/r:NEWS | sed '1d;$d' | sort | xargs)" "$(echo -\ t{0..9})"
	is "$(git show tc/r:NEWS | sed -n '1p;$p')" "$(<NEWS)"
	is "$(calls) $(calls 't. coder') $(calls 't. reviewer')" '20 10 10'
	has "$(told t9.coder.1)" 'Keep it short.'
}

@test "under overlap merge, tasks of one scope run side by side" {
	seq 20 >src/list && commit_all
	plan '.overlap = "merge" | .tasks = [("1", "20") | task(.) | .paths = ["src/list"]]'
	together 2 'sed -i "${TC_TASK}s/$/ changed/" src/list'
	go 0 -j 2
	is "$(git show tc/r:src/list | grep changed | xargs), $(calls '.* resolver')" '1 changed 20 changed, 0'
}
