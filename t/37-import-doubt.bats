#!/usr/bin/env bats
# Markdown that is written loosely: what is certain is read, and the rest is noted.
# shellcheck disable=SC2016 # the backticks are Markdown
load import

@test "a stated dependency is read whole, or it is noted and the tasks run in order" {
	waves() { write '### Task 1: a' 'Wave: 1' '### Task 2: b' 'Wave: 1' '### Task 3: c' "**Blocked by:**$1" 'Wave: 1'; }
	for text in $'\n- Task 1\n- Task 2 (why)\n' ' #1, #2' ' Task 1 (schema) and Task 2 — why'; do
		waves "$text"
		imports "$ORDER" '1 2 3<1<2'
	done
	for text in ' —' ' None (beside Task 2)' $'\n- none\n'; do
		waves "$text"
		imports "$ORDER" '1 2 3'
	done
	for text in '' ' all previous tasks' ' #77' ' Task 1 (schema) and the loader from Task 2' ' Task 1 (and Task 2)' \
		$' Task 1,\nTask 2' $' Task 1\nand Task 2' $'\n- Task 1\n- the loader\n'; do
		waves "$text"
		imports '.after // [] | .[]' '1 2'
		has "$(notes)" 'line 6 does not name its dependencies with certainty'
	done
}

@test "a number may name a bullet or a group, and one that may be neither is noted" {
	write '1. [ ] a' '2. [ ] b (depends on 1)' '3. [ ] c' '   Blocked by: Task 2'
	imports '.blockedBy // [] | .[][:1]' 'a b'
	write '## 1. Backend' '- [ ] 1.1 a' '- [ ] 1.2 b' '## 2. Page' '- [ ] 2.1 c (depends on 1)'
	imports "$ORDER" '1-1 1-2~1-1 2-1<1-1<1-2~1-2'
	for lines in $'- [ ] a\n- [ ] 3.12 support (depends on 3.11 being removed)' $'- [ ] a\n- [ ] b (depends on the first)' \
		$'1. [ ] a\n1. [ ] b (depends on Task 1)'; do
		write "$lines"
		imports '.blockedBy | length' '0 0'
		has "$(notes)" 'line 2 does not name its dependencies'
	done
}

@test "a task heading needs no colon, and a remark among boxes is none" {
	write '### Task 2: a' '- [x] x' '#### Task 2 notes' '### Task 3 Add export' '- [ ] y' '### Task 4.: D' '- [ ] z' '### Later' '- [ ] w'
	imports '.id + .title' '3Add export 4D'
	has "$(notes)" 'line 8 is no task heading, so its boxes are part of task 4'
	for heading in 'Iteration 2' 'Iteration 2: caching'; do
		write '- [ ] a' '- [ ] b' '## Notes' "### $heading" 'It did not help.'
		imports .id 'a b'
	done
	write '### Task 1: a' 'Do it.' '## Success' '- [ ] It works'
	imports .id 1
}

@test "a box that is written loosely is read, or else noted" {
	write '- [ ]' '  a' '-[ ] b' '- [ ][c](url) d' '- [ ]: e' '- [x][1] no' '' '[ ] f'
	imports .title 'a b [c](url) d'
	is "$(notes | grep -o '^line . is no task' | xargs)" 'line 5 is no task line 8 is no task'
}

@test "a command that the words around it put in doubt is noted, and the others are kept" {
	for lines in $'Run: `grep -r old src`\n- Expected: no output' $'Run: `b`\n- Expected: exit 2' \
		'Run: `npm run dev` and open the page' 'Run: `pytest` in the backend directory' $'Run: `pytest`\n  in the backend'; do
		write '### Task 1: a' '**Acceptance:**' '- Run: `a`' '- Expected: exit 0, no output' "- $lines"
		imports .check a
		[[ $(notes) == *$'\nline '[56]* ]]
	done
	write '### Task 1: a' '**Acceptance:** `npm test -- a`'
	has "$(notes)" 'line 2: its task has no check'
	for lines in {'Expected output:','Do NOT run this:','It looks like:','### Example'}$'\n```\nb\n```' \
		$'Never run these:\n- `b`' '- `b` in the backend' $'```\nb\n```'; do
		write '## Validation Commands' 'Run these:' '```' a '```' '' "$lines" '## Tasks' '- [ ] a'
		is "$(tc-manifest settings p.md -r gate | jq -r .cmd)" a
		has "$(notes)" 'is not plainly one command'
	done
}
