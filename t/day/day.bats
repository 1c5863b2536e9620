#!/usr/bin/env bats
# One whole day on a Python project, with its gate discovered and the default state folder.
# shellcheck disable=SC2016,SC2154 # scripts are expanded by the agent; bats sets $stderr

load ../run

# writes TASK NAME EXPRESSION EXPECTED [IMPORT]: its coder adds till/NAME.py, and a test of it.
writes() {
	cat >>"$AGENTS/$1.coder" <<-END
		printf '%s\n' '${5-}' "def $2():" "    return $3" >till/$2.py
		printf '%s\n' 'import unittest' 'from till.$2 import $2' 'class Test(unittest.TestCase):' \\
			'    def test_$2(self):' "        self.assertEqual($2(), $4)" >tests/test_$2.py
	END
}

script_the_day() {
	agent T001.coder 'sed -i "s/250}/250, \"cake\": 300}/" till/prices.py'
	agent T001.resolver 'echo "PRICES = {\"tea\": 275, \"cake\": 300}" >till/prices.py'
	agent T002.coder 'rate=10; [[ $prompt != *"20 percent"* ]] || rate=20'
	writes T002 tax '250 * $rate // 100' '$((250 * rate / 100))'
	writes T003 receipt "'tax ' + str(tax())" "'tax ' + str(__import__(\\\"till.tax\\\").tax.tax())" \
		'from till.tax import tax'
	agent T004.coder '[[ $prompt == *"Use euros."* ]] || { printf "Which currency?\nTc-Outcome: question\n"; exit; }'
	writes T004 sign "'EUR'" "'EUR'"
	agent T005.coder 'echo half >rewrite; echo "Deleting everything." >&2; exec tail -f /dev/null'
	writes T006 label 'show(250)' "'2.50'" 'from till.money import show'
	agent T006.resolver 'sed -i s/show/display/ till/label.py'
	writes T007 hours 8 8
}

day() {
	run --separate-stderr tc-run "${@:2}"
	is "$status" "$1" || { echo "$stderr" && false; }
}

night() {
	day "$1" --preset "$PRESET" "${@:2}" TODO.md
}

on_branch() {
	git log --reverse --format='%(trailers:key=Tc-Task,valueonly,separator=)' main..tc/TODO
}

# branch_has TASKS: and each of its commits passes the gate in a fresh clone.
branch_has() {
	local commit clone
	is "$(on_branch | sort | xargs)" "$1"
	for commit in $(git rev-list tc/TODO); do
		clone=$BATS_TEST_TMPDIR/clones/$commit
		[[ ! -d $clone ]] || continue
		git clone -q -n . "$clone"
		git -C "$clone" checkout -q "$commit"
		make -s -C "$clone" test 2>"$clone.log"
	done
}

stack_follows_branch() {
	is "$(pulls | tr ' ' '\n' | sort)" "$(on_branch | awk -v base=main '{ print $0 ">" base; base = $0 }' | sort)"
	is "$(pushed "tc-stack/TODO/$(on_branch | tail -n 1)")" "$(git rev-parse tc/TODO)"
}

@test "from a TODO.md in the evening to a stack of pull requests, and main, the next day" {
	rm -rf ./* .git
	cp -a "$ROOT/t/day/till/." .
	commit_all
	add_github
	script_the_day
	export TC_WORKSPACES=$BATS_TEST_TMPDIR/workspaces
	mkdir "$TC_WORKSPACES"
	state_in "$HOME/.local/state/trustcore/work/TODO"

	: 'Start, and watch an agent go wrong.'
	tc-run --preset "$PRESET" TODO.md 3>&- &
	BACKGROUND=$!
	await '.taskId == "T005" and .step == "code"'
	exec 8< <(exec tc-run log -f TODO T005 3>&-)
	timeout 60 grep -q 'Deleting everything' <&8
	branch_has 'T001 T002 T003'

	: 'Answer a question; reword, add and skip a task.'
	day 0 status
	has "$output" 'Which currency?'
	sed -i 's/Print a label/Print a shelf label/; $a- [ ] T007 Say when we open' TODO.md
	day 0 release TODO T004 -m 'Use euros.'
	day 0 skip TODO T005
	wait "$BACKGROUND"
	BACKGROUND=''
	has "$(told T006.coder.1)" 'shelf label'
	is "$(git show refs/tc/TODO/T005/work:rewrite)" half
	branch_has 'T001 T002 T003 T004 T006 T007'
	day 0 pr --stack
	stack_follows_branch

	: 'Reject a task that another depends on.'
	day 0 diff TODO T002
	has "$output" '250 * 10'
	day 0 reject TODO T002 -m 'The tax is 20 percent.'
	branch_has T001
	night 0
	branch_has 'T001 T002 T003 T004 T006 T007'
	has "$(git show tc/TODO:till/tax.py)" '250 * 20'
	is "$(calls T003) $(calls 'T004 reviewer') $(calls T007)" '2 1 2'

	: 'Main moves: it conflicts with T001, and renames what T006 calls.'
	commit_on main 'Raise a price, and rename show' \
		'sed -i s/250/275/ till/prices.py; sed -i s/show/display/g till/money.py tests/test_money.py'
	git push -q origin main
	day 0 status
	has "$output" 'rebase TODO'
	day 0 rebase
	branch_has ''
	night 0
	branch_has 'T001 T002 T003 T004 T006 T007'
	is "$(grep -v 'coder\|reviewer' "$AGENTS/log/calls" | sort | xargs)" 'T001 resolver s T006 resolver s'
	is "$(calls T003) $(calls T007)" '2 2'

	: 'Ship.'
	day 0 pr --stack
	stack_follows_branch
	night 0 --land
	has "$stderr" 'nothing to do'
	is "$(git rev-parse main)" "$(git rev-parse tc/TODO)"
	day 0 list
	has "$output" TODO
}
