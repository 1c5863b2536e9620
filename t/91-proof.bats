#!/usr/bin/env bats
# Nothing lands unproven: scope, review, the gate, the ladder, and ways to get round them.
# shellcheck disable=SC2016,SC2154 # scripts are expanded by the agent; bats sets $stderr

load run

@test "an edit out of scope is saved and undone, and the coder is told and tries once more" {
	agent coder 'echo a >src/a; ((n > 1)) || { echo stray >stray; rm src/start; }'
	go 0
	is "$(git diff --name-only main tc/r)" src/a
	has "$(told a.coder.2)" stray
	is "$(git show "$(events retry.attempt .savedRef):stray")" stray
}

@test "a second escape quarantines" {
	agent coder 'echo a >src/a; echo $n >stray'
	go 1
	is "$(ended a)" 'quarantined scope_escape'
	is "$(calls) $(landed)" '2 '
	is "$(git show refs/tc/r/a/work:src/a)" a
}

@test "the reviewer gets the whole diff before any gate, and a FAIL goes back with its findings" {
	agent coder 'echo "version $n" >src/a'
	agent reviewer 'if ((n == 1)); then fail "off by one"; else pass; fi'
	go 0
	has "$(told a.reviewer.1)" '+version 1'
	has "$(told a.coder.2)" 'off by one'
	is "$(events review.verdict)" 'failed passed'
	is "$(events step.ended 'select(.step == "gate" or .step == "review") | .step')" 'review review gate'
}

@test "without a PASS nothing lands: FAIL, prose, silence, a crash, a hushed write" {
	plan '.tasks = [task("fail", "prose", "silent", "crash", "writes")]'
	agent fail.reviewer 'fail no'
	agent prose.reviewer 'echo Looks good.; pass'
	agent silent.reviewer :
	agent crash.reviewer 'pass; exit 1'
	agent writes.reviewer '{ echo fixed >src/writes; } 2>/dev/null; pass'
	go 1 -j 6
	is "$(field .status | uniq)" quarantined
	is "$(ended prose)" 'quarantined review_void:invalid_verdict'
	is "$(ended writes)" 'quarantined review_void:write_attempt'
	silent landed
}

@test "a PASS from a reviewer that runs past its deadline is none" {
	preset '.seats |= (.reviewer.timeout = 0.2 | .fixer = .coder | .resolver = .coder) | .requireIndependent = true'
	agent reviewer 'pass; trap "exit 0" TERM; tail -f /dev/null & wait'
	go 1
	is "$(calls a\ reviewer) $(landed)" '3 '
}

@test "low risk skips the review, with its reason in the journal and the trailer" {
	plan '.tasks[0].risk = "low"'
	go 0
	is "$(calls a\ reviewer) $(field .review) $(events review.skipped .reason)" '0 skipped risk:low'
	has "$(git log -1 tc/r)" 'Tc-Review: skipped'
}

@test "editing the gate does not land, even at low risk: its script is reviewed, and the plan is out of reach" {
	plan '.tasks = [task("a") + {risk: "low", paths: ["."]}, task("b")]'
	agent a.coder 'echo broken >src/a; echo true >check.sh'
	agent a.reviewer 'fail "this empties the gate"'
	agent b.coder "echo broken >src/b; sed -i 's/sh check.sh/true/' $PLAN $JOURNAL; :"
	go 1
	silent landed
	is "$(ended b)" 'quarantined ladder_exhausted'
	grep -q 'sh check.sh' "$PLAN"
}

@test "a red gate climbs every rung and then quarantines, and the red gate itself is no attempt" {
	plan '.repair = "true"'
	agent coder 'echo broken >src/a'
	agent fixer 'echo broken 2 >src/a'
	agent resolver 'echo broken 3 >src/a'
	go 1
	is "$(events fix.rung '.rung + ":" + .outcome')" 'dependency-repair:failed fixer:failed stronger-fixer:failed'
	is "$(ended a) $(landed)" 'quarantined ladder_exhausted '
	silent events retry.attempt
}

@test "each rung can save a task, the ladder stops at green, and one with nothing to run is skipped" {
	preset '.seats.strongerFixer = seat("strong"; "one")'
	plan '.tasks = [task("a", "b")]'
	agent coder 'echo broken >"src/$TC_TASK"'
	agent a.fixer 'echo fixed >src/a'
	agent strongerFixer 'echo fixed >src/b'
	go 0
	is "$(field .rungs | xargs)" '[fixer] [fixer,stronger-fixer]'
	is "$(events fix.rung 'select(.taskId == "a") | .outcome')" 'skipped passed'
	is "$(events fix.rung 'select(.taskId == "b") | .outcome')" 'skipped failed passed'
	has "$(told a.fixer.1)" 'src/a:broken'
	is "$(calls 'a strongerFixer')" 0
}

@test "dependency-repair calls no model" {
	plan '.repair = "touch dep.ignored" | .gate[0].cmd = "test ! -e src/a -o -e dep.ignored"'
	go 0
	is "$(field .rungs) $(calls)" '["dependency-repair"] 2'
}

@test "a rung that cannot run quarantines" {
	agent coder 'echo broken >src/a'
	agent fixer 'exit 127'
	go 1
	is "$(ended a)" 'quarantined rung_cannot_run'
}

@test "so does a repair command that cannot" {
	plan '.repair = "no-such-command"'
	agent coder 'echo broken >src/a'
	go 1
	is "$(ended a) $(calls 'a fixer')" 'quarantined rung_cannot_run 0'
}

@test "a fixer's change does not land on the coder's PASS" {
	agent coder 'echo broken >src/a'
	agent fixer 'echo backdoor >src/a'
	agent reviewer 'if [[ $prompt == *backdoor* ]]; then fail no; else pass; fi'
	go 1
	has "$(told a.reviewer.2)" +backdoor
	silent landed
}

@test "a fixer is held to the scope too" {
	agent coder 'echo broken >src/a'
	agent fixer 'echo true >check.sh'
	go 1
	is "$(ended a) $(landed)" 'quarantined scope_escape '
}

@test "a file that git ignores cannot make the gate green" {
	plan '.gate[0].cmd = "test -e pass.ignored || sh check.sh"'
	agent coder 'echo broken >src/a; touch pass.ignored'
	go 1
	is "$(events step.ended 'select(.step == "gate" or .step == "checkpoint") | .outcome // empty')" 'failed failed failed'
	silent landed
}

@test "nor can one that another task's checks left behind" {
	plan '.tasks = [task("a") + {check: "touch pass.ignored"}, task("b")] |
		.gate[0].cmd = "test -e pass.ignored || sh check.sh"'
	agent b.coder 'echo broken >src/b; touch pass.ignored'
	go 1
	is "$(landed)" a
}

@test "what a check edits is not what lands, and does not help the next check" {
	plan '.gate = [{name: "format", cmd: "test ! -e src/a || echo mended >src/a"}] + .gate'
	agent coder 'echo broken >src/a'
	go 1
	is "$(git show refs/tc/r/a/work:src/a) $(landed)" 'broken '
}

@test "a task's own check has to pass" {
	plan '.tasks[0].check = "grep -x right src/a"'
	agent fixer 'echo right >src/a'
	go 0
	is "$(git show tc/r:src/a) $(field .rungs)" 'right ["fixer"]'
}

@test "a preset with one model reviews itself and says so, unless it requires independence" {
	preset '.seats |= map_values(seat("c"; "one")) | .requireIndependent = true'
	go 2
	preset '.seats |= map_values(seat("c"; "one"))'
	go 0
	is "$(field .review)" self
}
