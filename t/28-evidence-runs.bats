#!/usr/bin/env bats
# These tests cover what a run reports about each task that lands, and which task it blames for a
# failing test.  The suites in t/evidence use the real runners.
# shellcheck disable=SC2016 # the scripts are expanded where they run

load proofs

# `make test` runs t.sh, which takes each file of tests/ for a test and reports as bats does.
project() {
	mkdir tests
	printf 'test:\n\t@sh t.sh\n' >Makefile
	cat >t.sh <<-'END'
		set -- tests/*.sh
		echo "1..$#"
		n=0 status=0
		for file; do
			n=$((n + 1)) name=$(basename "$file" .sh)
			sh "$file" 2>/dev/null
			case $? in
			0) echo "ok $n $name" ;;
			77) echo "ok $n $name # SKIP" ;;
			*) printf 'not ok %s %s\n# (in test file %s, line 1)\n' "$n" "$name" "$file" && status=1 ;;
			esac
		done
		exit $status
	END
	echo 'sum=4' >src/sum.sh
	echo '. src/sum.sh; [ $sum = 4 ]' >tests/sum.sh
	echo "${1:-true}" >tests/other.sh
	commit_all
	take_notes
}

# tasks FILTER: is like `plan`.  In the filter, low(ID) is a low-risk task that may change anything.
tasks() {
	plan 'def low($id): task($id) + {paths: ["."], risk: "low"};
		.gate[0].cmd = "note gate; make -s test" | .setup = "" | .writable = ["'"$AGENTS"'/log"] | '"$1"
}

# shown TASK: prints the task's proof, the tests that prove it, and what needs attention.
shown() {
	field "select(.taskId == \"$1\") |
		[.proof, .provenBy[]?, (.attention[]? | \"\(.kind): \(.detail)\")] | join(\"; \")"
}

why_red() {
	events step.ended "select(.taskId == \"$1\" and .step == \"gate\" and .outcome == \"failed\") | .reason"
}

@test "a green says what proves it, and only a change to tests costs extra runs" {
	project
	tasks '.tasks = [low("plain"), low("tested"), low("checked") + {check: "grep -q yes src/checked"},
		low("off") + {evidence: false}, low("idle")]'
	agent plain.coder 'echo "# It adds." >>src/sum.sh; echo x=1 >src/spare.sh'
	agent tested.coder 'echo one=1 >>src/sum.sh; echo ". src/sum.sh; [ \$one ]" >tests/one.sh'
	agent checked.coder 'echo yes >src/checked'
	agent off.coder 'echo two=2 >>src/sum.sh; echo ". src/sum.sh; [ \$two ]" >tests/two.sh'
	agent idle.coder 'echo true >tests/idle.sh'
	go 0
	is "$(shown plain)" 'exercised; unread: src/spare.sh'
	is "$(shown tested)" 'demonstrated; tests/one.sh > one'
	is "$(shown checked)" 'demonstrated; task-check'
	is "$(shown off), $(shown idle)" 'exercised, exercised'
	is "$(events step.ended 'select(.step == "evidence") | .taskId')" 'tested checked idle'
	is "$(noted gate) gates, $(calls '.* reviewer') reviews" '9 gates, 1 reviews'
	is "$(git log --reverse --format='%(trailers:key=Tc-Proof,valueonly,separator=)' main..tc/r | xargs)" \
		'exercised demonstrated demonstrated exercised exercised'
}

@test "a weakened test, an edit of the gate's script and undone edits are named, and shown to a reviewer" {
	project
	tasks '.tasks = [low("weak"), low("script"), task("undone")]'
	agent weak.coder 'sed -i s/4/5/ src/sum.sh tests/sum.sh'
	agent script.coder 'sed -i "s/^exit .*/exit 0/" t.sh'
	agent undone.coder 'echo >src/undone; [ $n != 1 ] || echo {} >package.json'
	go 0
	is "$(shown weak)" 'exercised; tests_changed: tests/sum.sh > sum'
	has "$(told weak.reviewer.1)" 'tests/sum.sh > sum'
	is "$(shown script)" 'exercised; gate_changed: t.sh'
	has "$(told script.reviewer.1)" gate_changed
	is "$(shown undone)" 'untested; undone: package.json'
	has "$(told undone.reviewer.1)" package.json
}

@test "a skipped test, a swallowed failure and a missing target are red, and so is what the plan forbids" {
	project
	tasks '.limits.maxAttempts = 2 | .tasks = [low("skip"), low("swallow"), low("hook"), low("target") + {targets: ["unwritten"]},
		low("protected") + {protectTests: true}, low("required") + {requireTest: true}]'
	agent skip.coder 'echo exit 77 >tests/other.sh'
	agent swallow.coder 'echo sum=5 >src/sum.sh; sed -i "s/t.sh/t.sh || true/" Makefile'
	agent hook.coder 'echo sum=5 >src/sum.sh; sed -i "1i trap \"exit 0\" EXIT" t.sh'
	agent protected.coder 'sed -i s/4/5/ src/sum.sh tests/sum.sh'
	agent required.coder 'echo one=1 >src/one.sh; [ $n = 1 ] || echo ". src/one.sh" >tests/one.sh'
	go 1
	is "$(landed), $(shown required)" 'required, demonstrated; tests/one.sh > one'
	has "$(told required.coder.2)" 'no test fails without this change'
	has "$(why_red skip)" 'ran fewer tests'
	has "$(why_red swallow)" 'though the check exits 0'
	has "$(why_red hook)" 'though the check exits 0'
	has "$(why_red target)" unwritten
	has "$(why_red protected)" 'protect-tests: the tests as they were fail on this code: tests/sum.sh > sum'
}

@test "a check's report names its tests, unless the check did not write it" {
	project
	program junit 'printf "<testsuite>"; for name; do printf "<testcase classname=\"c\" name=\"$name\"/>"; done
		echo "</testsuite>"'
	echo 'junit old >out.xml' >t.sh
	commit_all
	tasks '.gate[0].report = "out.xml" | .limits.maxAttempts = 1 | .tasks = [low("stale") + {paths: ["t.sh", "out.xml"]}, low("renamed")]'
	agent stale.coder 'junit old >out.xml; git add -f out.xml; echo true >t.sh'
	agent renamed.coder 'echo "junit new >out.xml" >t.sh'
	go 1
	has "$(why_red stale)" 'gave no count of tests'
	has "$(shown renamed)" 'tests_gone: c'
}

@test "a flake of the baseline excuses nothing, and a later one is retried and named without a call" {
	project 'case $(grep -cx gate "$AGENTS/log/notes") in 1 | 3 | 4) exit 1 ;; esac; [ ! -e src/breaks ]'
	tasks '.limits.maxAttempts = 1 | .tasks = [low("good"), low("breaks")]'
	go 1
	is "$(result_of good), $(calls good), $(shown good)" 'green, 1, untested; flaky: tests/other.sh > other'
	is "$(result_of breaks)" red
	has "$(why_red breaks)" 'other fails'
}

@test "a red that passes on the ladder is told as a flake, but a task's own flaky test does not land" {
	project 'case $(grep -cx gate "$AGENTS/log/notes") in 2 | 3) exit 1 ;; esac'
	tasks '.setup = "true" | .tasks = [low("good"), low("own")]'
	agent own.coder 'echo one=1 >src/one.sh
		echo ". src/one.sh; note own; [ \$(grep -cx own \"\$AGENTS/log/notes\") != 1 ]" >tests/own.sh'
	go 1
	is "$(shown good), $(calls 'good fixer')" 'untested; flaky: tests/other.sh > other, 0'
	is "$(result_of own)" red
	has "$(why_red own)" 'tests/own.sh > own is flaky'
	is "$(events step.ended 'select(.reason // "" | contains("is flaky")) | .failingIds[]' | cut -d ' ' -f 1-3)" 'tests/own.sh > own'
}

@test "a gate that hangs is not proved again, and its time is counted" {
	project '[ ! -e src/a ] || { note hangs; sleep 600; }'
	tasks '.gate[0].timeoutSeconds = 3 | .limits.maxSeconds = 2'
	go 1
	is "$(noted hangs), $(calls 'a fixer')" '1, 0'
	has "$(ended a)" quarantined
}

@test "proofs take turns in the order of asking, and each knows whether it had company" {
	local name pids=()
	project
	tc-park site runId=r "repo=$PWD" "gitDir=$PWD/.git" "state=$STATE" "writable+=$AGENTS/log" \
		'gate=[{"name":"test","cmd":"true"}]' >../site
	for name in first second alone last; do
		tc-review prove site@=../site "folder=$name" "ontoHead=$(git rev-parse HEAD)" "movedTree=$(git write-tree)" \
			"check=note in:$name; after go; note out:$name" "alone=$([[ $name == alone ]] && echo true || echo false)" \
			-r checks.0.inCompany >"../$name" 3>&- &
		pids+=($!)
		until (($(od -An -td8 -N8 "$STATE/turns" 2>/dev/null) + 0 == ${#pids[@]})); do kill -0 $! && sleep 0.05; done
		[[ $name != second ]] || { after in:first && after in:second; }
	done
	note go
	wait "${pids[@]}"
	is "$(notes '.*:.*' | cut -d ' ' -f 5-)" 'in:alone out:alone in:last out:last'
	is "$(paste -d , ../{first,second,alone,last})" 'true,true,,'
}
