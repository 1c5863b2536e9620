#!/usr/bin/env bats
load run

on_branch() {
	git ls-tree --name-only "$(git for-each-ref --format='%(refname)' refs/heads/tc):src" | xargs
}

@test "a list that is ticked, added to and reordered is run again only for what is new" {
	PLAN=$BATS_TEST_TMPDIR/TODO.md
	printf '%s\n' '- [ ] One' '- [ ] Two' '  - [ ] and its part' >"$PLAN"
	go 0 --gate 'sh check.sh'
	is "$(on_branch)" 'one start two'
	printf '%s\n' '* [ ] Three' '* [ ] Two' '  * [x] and its part' '* [x] One' >"$PLAN"
	go 0 --gate 'sh check.sh'
	is "$(on_branch)" 'one start three two'
	is "$(calls one.coder) $(calls two.coder) $(calls three.coder)" '1 1 1'
}
