#!/usr/bin/env bats
# shellcheck disable=SC2016 # the backticks are Markdown
load import

@test "each format gives its open items, with their ids, dependencies and order" {
	while read -r file count wanted; do
		imports "$ORDER" "$wanted" "$PLANS/$file"
		has "$(notes "$PLANS/$file")" "read as ${file%.*}: ${count%/*} open, ${count#*/} done"
		is "$(tc-manifest settings "$PLANS/$file" -r format)" "${file%.*}"
	done <<-'END'
		ralphex.md 3/1 2 2-5~2 3a~2-5
		superpowers.md 2/0 1 2~1
		wave-plan.md 3/1 1 2 4<1<2
		spec-kit.md 4/1 T002 T003~T002 T004~T002 T005<T003<T004~T003~T004
		kiro.md 3/1 2 3 4<2<3
		openspec.md 3/1 1-2 2-1~1-2 2-2~2-1
		taskmaster.json 2/2 3 2<3
		ralph-prd.json 2/1 US-002 US-003~US-002
		beads.jsonl 3/1 n-c3 n-a1-2 n-b2<n-a1-2
		gh-issues.json 2/1 7 12
	END
}

@test "an item's prompt has its sub-items, and its context the text around it" {
	run -0 tc-manifest import "$PLANS/todo.md"
	is "$(field '.tasks[0].prompt')" $'Add a health page\n- [x] Choose the path\n- [ ] Mention [x] in it\n  - with a link'
	is "$(field '[.context, .tasks[0].title, .tasks[0].context]')" \
		'["Keep every change small.","Add a health page","The item stands under:\n## Server"]'
	run -0 tc-manifest import "$PLANS/superpowers.md"
	has "$(field .context)" 'No new dependency.'
	run -0 tc-manifest import "$PLANS/spec-kit.md"
	has "$(field '.tasks[3].context')" $'A visitor gets an account\n\nAfter the item comes:\n**Checkpoint**'
	is "$(field '.tasks[1].title')" 'Add the model in src/accounts/model.py'
	run -0 tc-manifest import "$PLANS/kiro.md"
	is "$(field '.tasks[1].prompt')" $'3. Build the alarm\n- [ ] 3.1 Play a sound\n  - Let it be muted'
	run -0 tc-manifest import "$PLANS/taskmaster.json"
	has "$(field '.tasks[0].prompt')" $'- [x] Save\n- [ ] Load\nAt start.'
	write '- Server' '  - [ ] One' '- Client' '  - [ ] Two' '' 'Docs:' '- [ ] Three'
	imports '.context | split("\n")[1:][]' '- Server - Client Docs:'
}

@test "tasks, settings and standard input take a file as it is, and the import is a plan of the same tasks" {
	for file in "$PLANS"/*; do
		tc-manifest import "$file" >saved.json
		is "$(tc-manifest import - <"$file")" "$(<saved.json)"
		is "$(tc-manifest import saved.json)" "$(<saved.json)"
		is "$(hashes saved.json)" "$(hashes "$file")"
	done
	run -0 tc-manifest tasks "$PLANS/todo.md" planPath=docs/TODO.md
	has "$(field 'select(.wave == 0).context')" $'one item of docs/TODO.md'
	has "$(field 'select(.wave == 0).context')" $'Keep every change small.\n\nThe item stands under'
}

@test "however the Markdown was saved, bulleted or indented, it is the same plan" {
	for file in "$PLANS"/*.md; do
		clean=$(tc-manifest import "$file")
		while read -r script; do
			# Within a fence the text is kept as it is.
			sed -E "/^\`\`\`/,/^\`\`\`/!{$script}" "$file" >p.md
			is "$(tc-manifest import p.md) $script" "$clean $script"
		done <<-'END'
			1s/^/\xef\xbb\xbf/
			s/$/\r/
			s/$/  /
			s/ /\xc2\xa0/g
			s/^( *)- /\1* /
			s/^( *)- /\1+   /
			s/^( *)- \[(.)\] /\17. [\2] /;s/7\. \[P\]/- [P]/
			s/^( +)/\1\1/
			s/^( +)/\1\1\1\1/
			s/^    /\t\t/;s/^  /\t/
			s/^( *- )/ \1/
			1s/^/# A title\n\n/
			1s/^/```\n- [ ] An example\n### Task 8: Another\n```\n\n/
			1s/^/<!--\n- [ ] Not yet\n-->\n\n/
		END
		is "$(head -c -1 "$file" | tc-manifest import)" "$clean"
		is "$(iconv -t UTF-16 "$file" | tc-manifest import)" "$clean"
	done
	sed -E 's/^( *- )/      \1/' "$PLANS/todo.md" >p.md
	is "$(tc-manifest import p.md)" "$(tc-manifest import "$PLANS/todo.md")"
}

@test "JSON is the same with a BOM, CRLF, UTF-16 or another layout" {
	for file in "$PLANS"/*.json*; do
		clean=$(tc-manifest import "$file")
		is "$(sed '1s/^/\xef\xbb\xbf/; s/$/\r/' "$file" | tc-manifest import)" "$clean"
		is "$(iconv -t UTF-16 "$file" | tc-manifest import)" "$clean"
		is "$(jq -Sc . "$file" | tc-manifest import)" "$clean"
	done
	for file in "$PLANS"/{beads.jsonl,gh-issues.json,ralph-prd.json}; do
		is "$(jq -c '(.. | numbers) |= tostring' "$file" | tc-manifest import)" "$(tc-manifest import "$file")"
	done
	is "$(jq -s . "$PLANS/beads.jsonl" | tc-manifest import)" "$(tc-manifest import "$PLANS/beads.jsonl")"
	is "$(jq .master "$PLANS/taskmaster.json" | tc-manifest import)" "$(tc-manifest import "$PLANS/taskmaster.json")"
}

@test "only a box is a box" {
	write '[![badge](b.svg)](ci)' '' '- [~] a' '- [-] b' '- [] c' '- [✓] no' '- [ X] no' '- [x](link) no' \
		'- [P] no' '- [1] no' '- plain [ ] no' '' '> - [ ] no' '' '- [ ] 3 buttons' '- [ ] UTF-8 input'
	imports .title 'a b c 3 buttons UTF-8 input'
	write '- [ ] **T7**: a' '- [ ] Task 2: b' '- [ ] AB-12: c' '- [ ] 4.1. d' '- [ ] 5) e'
	imports '.id + .title' 'T7a 2b AB-12c 4-1d 5e'
	write '- [ ] a' '```' '- [ ] b'
	has "$(notes)" 'line 2: a code fence is not closed'
}

@test "an item with no id is named after its words" {
	write '- [ ] Add a page.' '- [ ] Support C++' '- [ ] Support C#' '- [ ] 直して' '- [ ] Add a page' \
		'- [ ] Use token=alphaalphaalpha1' '- [ ] Use token=bravobravobravo2'
	imports '.id | sub("-[0-9a-f]{6}$"; "+")' 'add-a-page support-c+ support-c+ task+ add-a-page_2 use-token+ use-token+'
	write '- [ ] T1 a' '- [ ] T1 b' '- [ ] T2 c (depends on T1)'
	imports "$ORDER" 'T1 T1_2~T1 T2<T1<T1_2~T1_2'
	has "$(notes)" 'the id T1 is repeated'
}

@test "an item keeps its name when one with the same words is added below" {
	write '## Export' '- [ ] Add tests'
	before=$(hashes p.md)
	for heading in Export Writing; do
		write "## $heading" '- [ ] Add tests' '## Import' '- [ ] Add tests'
		imports .id 'add-tests add-tests_2'
		is "$(hashes p.md | jq 'del(."add-tests_2")')" "$before"
	done
	has "$(notes)" 'line 4 is called add-tests_2'
}

@test "ticking any box changes no task that is still open" {
	for file in "$PLANS"/{wave-plan,spec-kit,kiro,todo}.md; do
		for option in bySection=false --by-section; do
			before=$(hashes "$file" "$option")
			while IFS=: read -r line _; do
				sed "${line}s/\[[ ~]\]/[x]/" "$file" >p.md
				run tc-manifest settings p.md "$option"
				((status == 1)) || is "$(field "(.taskHashes | to_entries) - ($before | to_entries)")" '[]'
			done < <(grep -n '^ *- \[[ ~]\]' "$file")
		done
	done
	jq '.master.tasks[2].status = "done"' "$PLANS/taskmaster.json" >p.json
	is "$(hashes p.json)" "$(hashes "$PLANS/taskmaster.json" | jq 'del(."3")')"
	jq '.master.tasks[2].subtasks[1].status = "done"' "$PLANS/taskmaster.json" >p.json
	is "$(hashes p.json)" "$(hashes "$PLANS/taskmaster.json")"
	jq -c '.notes = "Begun."' "$PLANS/beads.jsonl" >p.json
	is "$(hashes p.json)" "$(hashes "$PLANS/beads.jsonl")"
}

@test "adding and moving items changes no task, and rewording one does" {
	write '## Now' '1. [ ] One' '   - [ ] part' '2. [ ] Two'
	before=$(hashes p.md)
	write 'Be brief.' '## Soon' '1. [ ] New' '2. [ ] Two' '## Now ✅' '3. [ ] One' '   - [ ] part'
	is "$(hashes p.md | jq 'del(.new)')" "$before"
	write '- [ ] One' '  - [ ] another part' '- [ ] Two'
	is "$(hashes p.md | jq -c "[.one, .two] | [.[0] == $before.one, .[1] == $before.two]")" '[false,true]'
}

@test "the run is named after the file's path, and a JSON plan's as before" {
	name() { tc-manifest settings -r runId "$@"; }
	write '- [ ] a'
	is "$(name p.md) $(name ./p.md) $(name "$PWD/p.md" planPath=TODO.md) $(name <p.md) $(name p.md planPath=-)" 'p p TODO todo todo'
	[[ $(name p.md planPath=.kiro/specs/timer/tasks.md) =~ ^kiro-specs-timer-tasks-[0-9a-f]{6}$ ]]
	[[ $(name p.md planPath=a/b-c.md) != "$(name p.md planPath=a-b/c.md)" ]]
	[[ $(name p.md "planPath=$(printf 'folder/%.0s' {1..30})x/tasks.md") =~ -x-tasks-[0-9a-f]{6}$ ]]
	echo '{"tasks":[{"id":"a","prompt":"p"}]}' >q.json
	run -0 tc-manifest settings q.json planPath=plans/q.json
	is "$(field '[.runId, .format, .notes, .context]')" '["q",null,null,null]'
}

@test "dependencies are read from lists and ranges, and not from other prose" {
	write '- [ ] T1 a' '- [ ] T2 b' '- [x] T3 c' '- [ ] T4 d (depends on T1-T3)' '- [ ] T5 e, blocked by T1 and T4.' \
		'- [ ] T6 f depends on UTF-8, depends on 3 things and no longer depends on T1' '  - Dependencies: react 18.2'
	imports '.blockedBy // [] | join(",")' '  T1,T2 T1,T4 ' p.md
	write '### Task 1: a' '**Depends on:** Tasks 2 and 3' '## Task 2: b' '### Task 2a: c' '### Task 2b: d' '## Task 3: e'
	imports "$ORDER" '2a 2b~2a 3~2b 1<2a<2b<3~3'
	write '- [ ] 1. a' '  - [ ] 1.1 b (depends on 2.1)' '  - [ ] 1.2 c (depends on 1.1)' '- [ ] 2. d' '  - [ ] 2.1 e (depends on 1.2)'
	imports "$ORDER" '1 2<1~1'
	has "$(notes)" 'a part of 1 needs 2, which comes later'
}

@test "a cycle, or a dependency on an unknown item, is refused with its line" {
	write '# Tasks' '- [ ] T1 a' '- [ ] T2 b (depends on T9)'
	refused 2 'p.md: line 3: T2 names T9, which is not in the file'
	write '- [ ] T1 a (depends on T2)' '- [ ] T2 b (depends on T1)'
	refused 2 'line 2: T2 needs T1, which closes a cycle'
	write '### Task 1: a' '' '**Blocked by:** Task 1'
	refused 2 'line 3: 1 needs 1, which closes a cycle'
	sed 's/"dependencies": \["1"\]/"dependencies": [8]/' "$PLANS/taskmaster.json" >p.json
	refused 2 'line 7: 3 names 8' p.json
	sed '4s/"depends_on_id":"n-a1"/"depends_on_id":"n-zz"/' "$PLANS/beads.jsonl" >p.json
	refused 2 'line 4: n-b2 names n-zz' p.json
	sed 's/"3.1"\]/"7"]/' "$PLANS/kiro.md" >p.md
	refused 2 'line 20: 4 names 7'
}

@test "a list of files is a scope only if all of it is certain" {
	imports '.paths // ["all"] | join(",")' 'src/store.js,src/index.js,src/config.js,test/store.test.js all' "$PLANS/superpowers.md"
	has "$(notes "$PLANS/superpowers.md")" 'line 29 does not name its files with certainty'
	imports '.paths[]' 'src/index src/parse.js src/page.js' "$PLANS/wave-plan.md"
	for line in '`src/*.js`' '`src/.../a.js`' '`/etc/a`' '`../a`' '`~/a`' '`<dir>/a`' 'src/a.js' '`src/a.js` and its tests' \
		'`src/a.js`, `b.js`' '`git status`' '`a/b` — new, and `c/d` too' $'`src/`\n  - `lib/a.js`' \
		$'`a.js`\n  - Test: `t/a.js`' '`a.js` (also update `b.js`)' '`a.js` — plus every caller' \
		'`a.js` (and its tests)' '`a.js` — for `src/views/`' $'`a.js`\n\n**Tests:**\n- the usual ones'; do
		write '### Task 1: a' '**Files:**' '- Create: `sure.js`' "- Modify: $line"
		imports '.paths // "all"' all
		has "$(notes)" 'does not name its files with certainty'
	done
	write '### Task 1: a' '**Files:**' '- Modify: `a.c` (read and write)' '' '**Tests:**' '- Create: `t/a.c`' '' 'Docs: none'
	imports '.paths[]' 'a.c t/a.c'
	write '- [ ] a' '  - Files: `a.c`, `lib/b.c:4`' '  - More to say'
	imports '.paths[]' 'a.c lib/b.c'
}

@test "only an acceptance check and the validation commands are run, and each is noted" {
	for file in "$PLANS"/*; do
		run -0 tc-manifest import "$file"
		lacks "$(field '[.gate, .setup, .tasks[].check]')" ran-a-step
	done
	imports '.check // "-"' 'test -d . - -' "$PLANS/wave-plan.md"
	has "$(notes "$PLANS/wave-plan.md")" 'check of 1: test -d .'
	has "$(notes "$PLANS/ralphex.md")" $'gate: test -d .\ngate: true'
	for lines in $'Acceptance:\n- Run: `a`\n- Expected: FAIL' $'Acceptance:\n- Run: `cd <path> && a`' \
		$'Acceptance criteria:\n- Run: `a`' $'**Acceptance:** it works\n\n**Later:**\n- Run: `a`' $'## Acceptance\nRun: `a`'; do
		write '### Task 1: a' "$lines"
		imports '.check // "-"' -
	done
	write '### Task 1: a' '**Acceptance:**' '- Run: `false # why`' '- Run: `true`'
	run -1 sh -c "$(tc-manifest tasks p.md -r check)"
}

@test "a fence of validation commands is a check a line, or one script that stops at a failure" {
	gate() { write '## Validation Commands' '```sh' "$@" '```' '- See `docs/ci.md`' '## Tasks' '- [ ] a'; }
	gate '# Build' $'make \\' '  all' '' 'make test'
	is "$(tc-manifest settings p.md -r gate | jq -r .cmd)" $'make all\nmake test'
	has "$(notes)" 'line 9 is not plainly one command'
	gate '$ make test' 'ok: 12 tests'
	is "$(tc-manifest settings p.md -r gate | jq -r .cmd)" 'make test'
	gate 'cd sub' 'test -e a && true' 'true && test -e b' 'true'
	mkdir sub && touch sub/{a,b}
	run -0 sh -c "$(tc-manifest settings p.md -r gate.0.cmd)"
	for file in sub/{a,b}; do
		rm "$file"
		run -1 sh -c "$(tc-manifest settings p.md -r gate.0.cmd)"
		touch "$file"
	done
	gate $'curl -H "Bearer abcdefgh12345678" \e[2J'
	has "$(notes)" 'gate: curl -H "Bearer ***" \x1b[2J'
	has "$(tc-manifest settings p.md -r gate.0.cmd)" abcdefgh12345678
}

@test "--by-section makes a task of each section" {
	imports "$ORDER" 'phase-1 phase-2~phase-1' --by-section "$PLANS/spec-kit.md"
	has "$(field '.tasks[1].prompt')" $'Sign up\n\n**Goal**: A visitor gets an account\n\n- [ ] T003'
	has "$(field '.tasks[1].prompt')" $'T004\n\n**Checkpoint**'
	imports .id '1 2' --by-section "$PLANS/openspec.md"
	write '# Plan' '## Tasks' '### Done' '- [x] T1 a' '### Store' '#### Disk' '- [ ] T2 b' '#### Cache' '- [ ] T3 c' \
		'### Page' '- [ ] T4 d (depends on T1, T3)'
	imports "$ORDER" 'store page<store~store' --by-section p.md
	refused 2 'only Markdown has sections' --by-section "$PLANS/beads.jsonl"
}

@test "what is put off is left out, with all that waits for it" {
	has "$(notes "$PLANS/taskmaster.json")" $'2 left out\n4 is left out: it is deferred\n5 is left out: it is waiting for 4'
	jq '.master.tasks[3].status = "blocked"' "$PLANS/taskmaster.json" >p.json
	imports .id '3 2 4 5' p.json
	jq -c 'select(.id == "n-a1").status = "deferred"' "$PLANS/beads.jsonl" >p.json
	imports .id n-c3 p.json
}

@test "the children of an epic wait for what it waits for, but not for each other" {
	jq -c 'select(.id == "n-a1").dependencies = [("n-c3", "n-a1.1", "n-a1.2") | {depends_on_id: ., type: "blocks"}] |
		select(.id == "n-a1.1").status = "open"' "$PLANS/beads.jsonl" >p.json
	imports "$ORDER" 'n-c3 n-a1-1<n-c3 n-a1-2<n-a1-1<n-c3 n-b2<n-a1-1<n-a1-2' p.json
	head -n 1 "$PLANS/beads.jsonl" >p.json
	imports .id n-a1 p.json
}

@test "Task Master's tag is master, or the only one" {
	jq '.other = .master' "$PLANS/taskmaster.json" >p.json
	has "$(notes p.json)" 'only the tag master is read, and not other'
	jq '{other: .master, master: {tasks: []}}' "$PLANS/taskmaster.json" >p.json
	imports .id '3 2' p.json
	jq '{a: .master, b: .master}' "$PLANS/taskmaster.json" >p.json
	refused 2 'the tags a and b have tasks' p.json
}

@test "with no item open it is exit 1, and a file with no task says what was looked for" {
	write '- [x] a' '- [ ]'
	refused 1 'nothing to do: read as todo: 0 open, 1 done'
	run -1 tc-manifest tasks p.md
	run -1 tc-manifest import - <<<'[]'
	write '# Notes' '- a' '```' '- [ ] b' '```'
	refused 2 'no task found: looked for headings such as "### Task 1: ..." and check boxes'
	echo '{"name": "x"}' >p.json
	refused 2 'not a plan, nor from Task Master, ralph, beads or gh issue list' p.json
	write '- [ ] a' $'- [ ] caf\xe9'
	refused 2 'line 2: a byte is not UTF-8'
	write '- [ ] a' $'\e[32m- [ ] b\e[0m'
	refused 2 "line 2: it starts with a terminal's escape code"
	jq -c 'del(.title)' "$PLANS/beads.jsonl" >p.json
	refused 2 'line 1: expected an issue, with an id and a title' p.json
	sed '3s/}$//' "$PLANS/beads.jsonl" >p.json
	refused 2 'line 3: not JSON' p.json
	echo '[{"number": 1}]' >p.json
	refused 2 'list them with --json number,title,body,state' p.json
}

@test "10,000 items are a plan, and one more is refused" {
	seq 10000 | awk '{ print "- [ ] T" $1 " Do it" ($1 < 10000 ? " (depends on T" $1 + 1 ")" : "") }' >p.md
	is "$(tc-manifest settings p.md -r taskIds.9999)" T1
	echo '- [ ] One more' >>p.md
	refused 2 'over the limit of 10,000'
	seq 1000 | sed 's/.*/- [ ] T& Do it (depends on T1-T1000)/' >p.md
	refused 2 'over the limit of 200,000'
}

@test "a recorded import replays with its file gone, and keeps no key" {
	write '## Validation Commands' '- `a token=alphaalphaalpha1`' '## Tasks' '- [ ] Use token=alphaalphaalpha1' '- [ ] b'
	for verb in import tasks settings typos; do
		tc-manifest "$verb" p.md runId=r --record journal
	done
	rm p.md
	is "$(tc-manifest --replay journal -r result | xargs)" 'same same same same'
	lacks "$(<journal)" alphaalpha
}
