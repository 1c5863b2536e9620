#!/usr/bin/env bats
# Tasks side by side: slots, stale results, the resolver, and the lock on a run.
# shellcheck disable=SC2016,SC2154 # scripts are expanded by the agent; bats sets $stderr

load run

# Both coders are running before either ends, so one result is stale.
side_by_side() {
	meeting both
	agent a.coder "((n > 1)) || echo >\"\$AGENTS/log/both\"; $1"
	agent b.coder "((n > 1)) || read -r <\"\$AGENTS/log/both\"; $2"
}

@test "a wave's tasks run at once, and a stale result is moved onto the head and gated there" {
	plan '.tasks = [task("a", "b")] | .gate[0].cmd = "ls src | xargs"'
	side_by_side 'echo a >src/a' 'echo b >src/b'
	go 0 -j 2
	is "$(git ls-tree --name-only tc/r:src | xargs) $(git rev-list --count main..tc/r) $(calls)" 'a b start 2 4'
	grep -rqx 'a b start' "$STATE/tasks"
}

@test "two that are green alone and red together go to the resolver, whose work is reviewed" {
	plan '.tasks = [task("a", "b") + {risk: "low"}] | .gate[0].cmd = "test $(cat src/* | grep -c lock) -lt 2"'
	side_by_side 'echo lock >src/a' 'echo lock >src/b'
	agent resolver 'echo shares >"src/$TC_TASK"'
	go 0 -j 2
	is "$(calls '. resolver') $(calls '. reviewer')" '1 1'
}

@test "the resolver has one try" {
	plan '.tasks = [task("a", "b")] | .gate[0].cmd = "test $(cat src/* | grep -c lock) -lt 2"'
	side_by_side 'echo lock >src/a' 'echo lock >src/b'
	agent resolver 'echo still >>"src/$TC_TASK"'
	go 1 -j 2
	is "$(field '.reason // empty') $(calls '. resolver') $(git rev-list --count main..tc/r)" 'unresolved 1 1'
}

@test "a conflict is put before the resolver, and its markers never land" {
	plan '.tasks = [task("a", "b") + {paths: ["src"]}]'
	agent coder 'echo "$TC_TASK" >src/start'
	agent a.reviewer 'exit 78'
	go 1
	agent a.reviewer pass
	tc-run --state "$STATE" release a
	go 1
	is "$(ended a) $(landed)" 'quarantined unresolved b'
	has "$(cat "$STATE/tasks/a/workspace/src/start")" '<<<<<<<'
	agent resolver 'echo both >src/start'
	tc-run --state "$STATE" release a
	go 0
	is "$(git show tc/r:src/start)" both
}

@test "a conflict that leaves no marker is not resolved by doing nothing" {
	plan '.tasks[0].paths = ["src"]'
	agent coder 'printf "\0task" >src/start; echo a >src/a'
	agent reviewer 'exit 77'
	go 1
	git switch -q tc/r && printf '\0person' >src/start && git commit -qam Mine && git switch -q main
	agent reviewer pass
	go 1
	is "$(ended a)" 'quarantined unresolved'
	agent resolver 'printf "\0both" >src/start'
	tc-run --state "$STATE" release
	go 0
	is "$(git show tc/r:src/start | tr -d '\0')" both
}

@test "50 tasks at -j 8, with overlapping scopes and two that are red together, land correctly" {
	plan '.gate[0].cmd = "test $(cat src/* | grep -c lock) -lt 2" |
		.tasks = [task("a", "b")] + [range(48) as $i | task("t\($i)") + {paths: ["src/shared\($i % 12)"]}]'
	agent coder 'echo "$TC_TASK" >>"src/shared$((${TC_TASK#t} % 12))"'
	side_by_side 'echo lock >src/a' 'echo lock >src/b'
	agent resolver 'echo shares >"src/$TC_TASK"'
	go 0 -j 8
	is "$(landed | tr ' ' '\n' | sort -u | wc -l) $(git rev-list --count main..tc/r)" '50 50'
	for i in {0..11}; do
		is "$(git show "tc/r:src/shared$i" | xargs)" "t$i t$((i + 12)) t$((i + 24)) t$((i + 36))"
	done
	is "$(git show tc/r:src/a tc/r:src/b | sort | xargs) $(calls '. resolver')" 'lock shares 1'
}

@test "at -j 1 a task on a healthy provider lands while two wait for a parked one, until a wake" {
	unset TC_NOW
	preset '.seats.coder = {medium: seat("c"; "one"), low: seat("cheap"; "three")}'
	plan '.tasks = [task("a", "b"), task("c") + {taskClass: "verification"}]'
	agent a.coder '((n > 1)) || limit 86400; echo a >src/a'
	go_on
	await '.commit'
	await '.type == "step.started" and .step == "park"'
	is "$(landed) $(calls a) $(calls b)" 'c 1 0'
	has "$(tc-run --state "$STATE" status)" parked
	tc-run --state "$STATE" wake
	ends 0
	is "$(events park.woken .reason)" wake
}

@test "a second tc-run on the same run is refused at once" {
	meeting pause
	agent coder 'read -r <"$AGENTS/log/pause"; echo a >src/a'
	go_on
	await '.step == "code"'
	go 2
	has "$stderr" 'another tc-run holds'
	echo >"$AGENTS/log/pause"
	ends 0
	is "$(calls)" 2
}

@test "a coder, a fixer and a check cannot write the journal, the checkout or another workspace" {
	tries="for f in $JOURNAL $PWD/src/start $PWD/new $PWD/.git/config $STATE/tasks/a/workspace/src/start $STATE/checkpoint/workspace/check.sh; do
		(echo intruder >>\$f) 2>/dev/null; done"
	agent a.coder 'echo a >src/a; exit 78'
	agent b.coder "$tries; echo broken >src/b"
	agent b.fixer "$tries; echo b >src/b"
	for sandbox in bwrap landlock; do
		plan ".tasks = [task(\"a\"), task(\"b\") + {check: \"sh $AGENTS/b.check\"}]"
		echo "$tries; :" >"$AGENTS/b.check"
		TC_SANDBOX=$sandbox go 1
		is "$(ended b) $(events run.started .boundary)" "green $sandbox"
		run -1 grep -rx intruder "$STATE" .
		git branch -D tc/r
		[[ $sandbox == landlock ]] || rm -rf "$STATE"
	done
}
