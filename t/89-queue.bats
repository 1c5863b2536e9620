#!/usr/bin/env bats
# The schedule and the merge queue, seen from outside.  Notes fix the order: see proofs.bash.
# shellcheck disable=SC2016,SC2154 # scripts are expanded where they run; bats sets $stderr

load proofs

# in_order A B [C]: what each coder writes.  Each waits for the proof of those ahead to begin.
in_order() {
	agent a.coder "after coding:b; ${3+after coding:c;} echo $1 >src/a"
	agent b.coder "note coding:b; after gate:a; echo $2 >src/b"
	agent c.coder "note coding:c; after gate:ab; echo ${3-} >src/c"
}

# attempts TASK: counts the task's failed attempts and rungs in the journal.
attempts() {
	jq -s --arg id "$1" 'map(select(.taskId == $id and
		(.type | IN("retry.attempt", "fallback.attempt", "fix.rung")))) | length' "$JOURNAL"
}

@test "a task starts when its dependency lands, though another of the first wave is still at work" {
	watched '.tasks = [task("a", "b"), task("c") + {blockedBy: ["a"]}]'
	agent b.coder 'after gate:ac; echo b >src/b'
	agent c.coder 'cp src/a src/c'
	finishes 0 -j 2
	is "$(landed)" 'a c b'
}

@test "a task waits for an earlier one that overlaps it, and for no other" {
	watched '.tasks = [task("a", "b"), task("again") + {paths: ["src/a"]}]'
	agent b.coder 'after again; echo b >src/b'
	agent again.coder 'echo again >>src/a; note again'
	finishes 0 -j 3
	is "$(git show tc/r:src/a | xargs), $(calls)" 'a again, 6'
}

@test "a task that has stopped holds no scope" {
	watched '.tasks = [task("a", "b", "c") + {paths: ["src"]}]'
	agent a.coder 'echo broken >src/a'
	agent b.reviewer 'fail no'
	finishes 1 -j 2
	is "$(field .status | xargs), $(changed)" 'quarantined quarantined green, src/c'
}

@test "a task that waits for a proof or a dependency holds no slot" {
	watched '.tasks = [task("a"), task("b") + {blockedBy: ["a"]}, task("c")]' \
		'[ "$tree" != a ] || after coding:c'
	agent c.coder 'note coding:c; echo c >src/c'
	finishes 0 -j 1
	is "$(notes 'coding:c|end:a')" 'coding:c end:a'
}

@test "no more tasks are at work with an agent than -j says" {
	watched '.tasks = [task("a", "b", "c", "d")]'
	agent coder 'note in; [[ $TC_TASK != a ]] || after with:b; note "with:$TC_TASK"
		echo x >"src/$TC_TASK"; note out'
	agent reviewer 'note in; pass; note out'
	finishes 0 -j 2 --proofs 4
	is "$(awk '/^in$/ && ++now > most { most = now } /^out$/ { now-- } END { print most }' "$NOTES")" 2
}

@test "three in the queue are proved at once, each on top of those ahead, and land in order" {
	watched '.tasks = [task("a", "b", "c")]' 'case $tree in a) after end:ab ;; ab) after end:abc ;; esac'
	in_order a b c
	finishes 0 -j 3
	is "$(notes '(gate|end):.+')" 'gate:a gate:ab gate:abc end:abc end:ab end:a'
	is "$(landed), $(calls)" 'a b c, 6'
}

@test "--proofs bounds the proofs at once, and not the agents" {
	watched '.tasks = [task("a", "b", "c", "d")]' '[ -z "$tree" ] || after reviewed:d'
	agent d.reviewer 'after gate:a; after gate:ab; note reviewed:d; pass'
	finishes 0 -j 1 --proofs 2
	is "$(notes 'reviewed:d|gate:abc.*' | cut -d ' ' -f 1)" reviewed:d
	is "$(awk '/^gate:/ && ++now > most { most = now } /^end:/ { now-- } END { print most }' "$NOTES")" 2
	is "$(landed)" 'a b c d'
}

@test "--proofs takes a positive number" {
	go 0 -n --proofs 1
	for count in 0 -1 many; do
		go 2 --proofs "$count"
		has "$stderr" --proofs
	done
}

@test "when the head is red, those behind it are cancelled, proved again and land, at no cost to them" {
	# The first proofs of those behind would never end by themselves.
	watched '.tasks = [task("a", "b", "c")]' 'case $tree in
		a) after gate:abc ;;
		ab | abc) [ "$(grep -cx "gate:$tree" "$AGENTS/log/notes")" != 1 ] || after cancellation ;;
		esac'
	in_order broken b c
	finishes 1 -j 3
	is "$(result_of a), $(landed), $(changed)" 'red, b c, src/b src/c'
	is "$(noted end:b) $(noted end:bc) $(noted end:ab)" '1 1 0'
	is "$(calls 'b ') $(calls 'c ') $(attempts b) $(attempts c)" '2 2 0 0'
}

@test "a red that was only the head's costs the task behind it nothing" {
	watched '.tasks = [task("a", "b")]' '[ "$tree" != a ] || after end:ab'
	in_order broken b
	finishes 1 -j 2
	is "$(landed), $(result_of b), $(calls 'b ') $(attempts b)" 'b, green, 2 0'
}

@test "a green on top of a task that drops out lands nothing" {
	echo 'if [ -e src/b ]; then test -e src/a; else test ! -e src/a; fi' >check.sh
	commit_all
	watched '.tasks = [task("a", "b")]' '[ "$tree" != a ] || after end:ab'
	in_order a b
	finishes 1 -j 2
	is "$(field .status | xargs), $(landed)" 'quarantined quarantined, '
}

# b is red on top of a, whose proof goes on until a third task has been coded and reviewed.
red_behind_a_slow_head() {
	watched '.tasks = [task("a", "b", "c")]' '[ "$tree" != a ] || after checked'
	in_order "$1" "$2"
	agent c.coder 'after end:ab; echo c >src/c'
	agent c.reviewer 'note reviewed:c; pass'
	agent fixer 'echo mended >src/b'
	agent resolver 'echo shares >src/b'
	go_on -j 3
	after reviewed:c
	is "$(landed), $(calls 'b ') $(attempts b)" ', 2 0'
	note checked
	ends 0
	is "$(noted 'gave-up .*')" 0
	is "$(calls 'a ') $(calls 'c ') $(attempts a) $(attempts c)" '2 2 0 0'
}

@test "a task that is red only on top of another goes to the resolver, once that one has landed" {
	echo 'test "$(cat src/* | grep -c lock)" -lt 2' >check.sh
	commit_all
	red_behind_a_slow_head lock lock
	is "$(git show tc/r:src/b) $(calls 'b resolver') $(calls 'b fixer')" 'shares 1 0'
	has "$(notes 'gate:.*') " 'gate:b '
}

@test "a task that is red on its own base too goes to the ladder, once those ahead have landed" {
	red_behind_a_slow_head a broken
	is "$(git show tc/r:src/b) $(calls 'b resolver') $(calls 'b fixer')" 'mended 0 1'
	has "$(notes 'gate:.*') " 'gate:b '
}

@test "a person's commit while a task is at work is proved, and an old red test still blocks nothing" {
	echo broken >src/start
	named_tests 'start a p' '! grep -qs broken src/$word'
	watched .
	agent coder 'note coding; after committed; echo a >src/a'
	go_on
	after coding
	by_hand 'echo mine >src/p'
	note committed
	ends 0
	is "$(changed), $(result_of a), $(calls)" 'src/a src/p, green, 2'
	is "$(grep -x 'end:.*p' "$NOTES" | sort -u | xargs)" 'end:ap end:p'
}

@test "a person's commit during a proof is the next baseline, and its red test is not the task's" {
	named_tests 'start a p' '! grep -qs broken src/$word'
	watched . '[ "$tree" != a ] || after committed'
	go_on
	after gate:a
	by_hand 'echo broken >src/p'
	note committed
	ends 0
	is "$(changed), $(result_of a), $(calls)" 'src/a src/p, green, 2'
	has "$(field .notProven)" 'reads p'
	has "$(notes 'end:.*')" end:ap
}
