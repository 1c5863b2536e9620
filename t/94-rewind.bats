#!/usr/bin/env bats
# Changing one's mind about what has landed: reject, rebase, and pushing afterwards.
# shellcheck disable=SC2016,SC2030,SC2031,SC2154 # the agent expands its script; bats has one shell a test, and sets $stderr

load run
load steer

# A journal in which a, b and c have landed as A, B and C, and `person` is nobody's commit.
journal_of_three() {
	JOURNAL=$BATS_TEST_TMPDIR/made
	jq -nc '{type: "run.started", baseHead: "base", taskIds: ["a", "b", "c", "d"]},
		(("a", "b", "c") | {type: "step.ended", step: "commit", taskId: ., commit: ascii_upcase})' |
		tc-ledger append -j "$JOURNAL" - runId=r >/dev/null
	COMMITS=('A ta base t0 r a' 'B tb A ta r b' 'person tp B tb' 'C tc person tp r c')
}

rewind() {
	run "-$1" --separate-stderr tc-ledger rewind -j "$JOURNAL" "${COMMITS[@]/#/commits+=}" "${@:2}"
}

@test "a reject takes off the task and all after it, and carries a person's commit over" {
	journal_of_three
	rewind 0 rejected=b hint=No.
	is "$(field '[.target, .carry, .again, .event.baseHead, .event.hint]')" '["A","person","c","base","No."]'
	is "$(field .event.unlanded.c)" '{"baseHead":"person","baseTree":"tp","taskHead":"tc"}'
	rewind 1 rejected=d
	COMMITS=("${COMMITS[@]:1}")
	rewind 2 rejected=a
	has "$stderr" 'git revert A'
}

@test "a rebase takes off only what the new base lacks" {
	journal_of_three
	rewind 0 onto=new missing+=B missing+=C
	is "$(field '[.target, .carry, .again, .event.baseHead]')" '["new",null,"b c","new"]'
}

@test "a task that waits to land again can be rejected, once" {
	journal_of_three
	rewind 0 rejected=b
	field .event | tc-ledger append -j "$JOURNAL" - >/dev/null
	COMMITS=("${COMMITS[0]}")
	rewind 1 rejected=b
	rewind 0 rejected=c hint=No.
	is "$(field '[.target, .event.rejected, .event.hint, .event.unlanded]')" '[null,"c","No.",{}]'
	field .event | tc-ledger append -j "$JOURNAL" - >/dev/null
	rewind 1 rejected=c
}

@test "trailers make a commit a task's only where the journal has no other for it" {
	journal_of_three
	COMMITS+=('copy t5 C tc r a' 'D t6 copy t5 r d' 'other t7 D t6 q d' 'stray t8 other t7 r e')
	rewind 0 rejected=c
	is "$(field '[.carry, .again, .receipts[].commit]')" '["copy other stray","d","D"]'
}

@test "a task that was found done already is judged again if it, or one before it, is rejected" {
	journal_of_three
	tc-ledger append -j "$JOURNAL" runId=r type=step.ended step=commit taskId=d reason=already_done >/dev/null
	rewind 0 rejected=c
	is "$(field '[.again, .event.unlanded.d]')" '["d",{}]'
	rewind 0 rejected=d
	is "$(field '[.target, .event.unlanded]')" '[null,{"d":{}}]'
	rewind 0 onto=new
	is "$(field .again)" null
	rewind 0 onto=new leavesBase=true
	is "$(field .again)" d
}

@test "reject keeps the old tip, and what remains lands again with no new call" {
	plan '.tasks = [task("a", "b"), task("c") + {blockedBy: ["b"]}, task("d")]'
	go 0
	old=$(git rev-parse tc/r)
	steer 0 clean
	forgo_replay # the logs that a replay would read are gone
	git switch -q tc/r
	steer 2 reject r b
	has "$stderr" 'checked out'
	git switch -q main
	steer 0 reject r b
	is "$(landed) $(git rev-parse "refs/tc/r/rewound.${old:0:12}")" "a $old"
	steer 1 reject r b
	steer 0 diff r b
	has "$output" +b
	git gc -q --prune=now
	go 1
	is "$(landed), $(ended b), $(ended c), $(calls)" 'a d, quarantined rejected, blocked dependency:b, 8'
	agent coder 'echo better >"src/$TC_TASK"'
	steer 0 release r b -m 'Do it better.'
	go 0
	has "$(told b.coder.2)" 'Do it better.'
	is "$(landed), $(git show tc/r:src/b), $(calls)" 'a d b c, better, 10'
	git merge -q tc/r
	steer 2 reject r d
	has "$stderr" 'git revert'
}

@test "a person's commit on the branch is carried over, or has to be kept before it is left off" {
	plan '.tasks = [task("a", "b")]'
	go 0
	GIT_AUTHOR_NAME=Ada commit_on tc/r 'Add a note' 'echo note >note'
	commit_on tc/r 'Mend b' 'echo mended >src/b'
	old=$(git rev-parse tc/r)
	steer 2 reject r b -m Again.
	has "$stderr" '(Mend b)'
	is "$(git rev-parse tc/r) $(events run.rewound .reason)" "$old "
	git branch mine tc/r
	steer 0 reject r b -m Again.
	has "$stderr" 'it is on mine'
	is "$(git log --format='%an: %s' main..tc/r | xargs)" 'Ada: Add a note Test: Write a.'
	steer 0 skip r b
	steer 0 status
	has "$output" 'to prove the branch as it is now: tc-run -C'
	steer 0 release r b
	agent coder 'echo again >src/b'
	go 0
	is "$(git show tc/r:note tc/r:src/b | xargs)" 'note again'
}

@test "rebase proves each commit again on the new base, and the push has a lease" {
	plan '.tasks = [task("a", "b", "c")]'
	add_remote
	go 0 --push origin
	steer 0 rebase
	has "$stderr" 'nothing to rebase'
	commit_on main 'Move on' 'echo more >more'
	git cherry-pick tc/r~2 >/dev/null
	go 1 --land
	has "$stderr" 'tc-run rebase r'
	go 1 --land
	has "$stderr" 'nothing to do'
	steer 2 rebase --onto nowhere
	steer 0 rebase
	has "$stderr" 'again: b, c'
	is "$(git rev-parse tc/r)" "$(git rev-parse main)"
	steer 0 rebase

	cp "$PLAN" "$PLAN.whole"
	plan '.tasks = [task("a", "b")]'
	go 2
	has "$stderr" 'has left the plan (c)'
	mv "$PLAN.whole" "$PLAN"
	steer 2 pr
	go 0 --push origin
	is "$(landed) $(calls) $(pushed tc/r)" "b c 6 $(git rev-parse tc/r)"

	theirs=$(git -C "$REMOTE" commit-tree -p tc/r -m Theirs 'tc/r^{tree}')
	git -C "$REMOTE" update-ref refs/heads/tc/r "$theirs"
	steer 2 pr
	has "$stderr" 'never had'
	go 3 --push origin
	is "$(pushed tc/r)" "$theirs"

	git push -q origin tc/r:refs/heads/tc-stack/r/gone
	steer 0 pr --stack
	has "$stderr" 'git push origin --delete tc-stack/r/gone'
}

@test "a merge by hand is carried over a reject, and a branch that was squashed has nothing to land again" {
	plan '.tasks = [task("a", "b", "c")]'
	go 0
	commit_on main 'Move on' 'echo more >more'
	commit_on tc/r 'Merge main' 'git merge -q --no-commit main'
	steer 0 reject r c
	is "$(git rev-parse tc/r^2) $(git ls-tree -r --name-only tc/r more src | xargs)" \
		"$(git rev-parse main) more src/a src/b src/start"
	commit_on main 'Squash' 'git merge -q --squash tc/r'
	commit_on main 'Reword a' 'echo reworded >src/a'
	steer 2 reject r a
	has "$stderr" 'git revert'
	steer 0 status
	has "$output" 'merged: '
	steer 0 rebase
	lacks "$stderr" 'landed again'
	steer 0 release
	go 0
	is "$(landed) $(calls)" 'c 6'
}

@test "a task that one base took in lands again on a base that lacks it, but not where it was reverted" {
	plan '.tasks = [task("a", "b", "c")]'
	go 0
	git switch -q -c try
	git commit -q --allow-empty -m 'Try it'
	git cherry-pick tc/r~2 tc/r~ >/dev/null
	steer 2 reject r b
	has "$stderr" 'git revert'
	steer 0 rebase
	has "$stderr" 'again: c'
	git switch -q main
	git cherry-pick try >/dev/null
	git revert --no-edit HEAD >/dev/null
	steer 0 rebase
	has "$stderr" 'HEAD took b and has undone it since'
	has "$stderr" $'again: a\n'
	steer 0 reject r c -m 'Say more.'
	agent coder 'echo more >"src/$TC_TASK"'
	go 0 --land
	has "$(told c.coder.2)" 'Say more.'
	is "$(cat src/[abc] | xargs) $(calls)" 'a more 8'
}

@test "when every item is ticked, the work that waits to land again is named" {
	PLAN=$BATS_TEST_TMPDIR/r.md
	echo '- [ ] A' >"$PLAN"
	go 0 --gate true
	commit_on main 'Move on' 'echo more >more'
	steer 0 rebase
	echo '- [x] A' >"$PLAN"
	go 2 --gate true
	has "$stderr" 'has left the plan (a): put it back, unticked'
	steer 0 skip r a
	go 1 --gate true
}

@test "a rejected task whose landing a crash kept out of the journal stays off the branch" {
	go 0
	sed -i '/"type":"step.ended".*"commit":"/,$d' "$JOURNAL"
	steer 0 reject r a
	go 1
	is "$(ended a) $(git rev-parse tc/r)" "quarantined rejected $(git rev-parse main)"
}

@test "a task that was found done already goes back to its coder when it is rejected" {
	agent coder '((n > 1)) || { echo "Tc-Outcome: already-done"; exit; }; echo a >src/a'
	go 0
	steer 0 reject r a -m 'It is not.'
	go 0
	is "$(landed)" a
	has "$(told a.coder.2)" 'It is not.'
}

@test "a rewind that was journalled is finished by the next command, but not over new commits" {
	go 0
	old=$(git rev-parse tc/r)
	steer 0 reject r a
	git branch -q -f tc/r "$old"
	steer 0 status
	is "$(git rev-parse tc/r)" "$(git rev-parse main)"
	git branch -q -f tc/r "$old"
	commit_on tc/r 'Add a note' 'echo note >note'
	go 2
	has "$stderr" 'git branch NAME'
	git branch -q -f tc/r "$old"
	steer 0 release r a
	go 0
	has "$stderr" 'cut off'
	is "$(landed) $(calls)" 'a 2'
}
