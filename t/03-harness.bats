#!/usr/bin/env bats
# The tools that run the other tests let no failure through.
# shellcheck disable=SC2016 # the suites are expanded where they run
load helper

# suite NAME LINE...: writes a suite.  A line that starts with `test` gets bats's @ in front, which
# bats would otherwise take for a test of this file.
suite() {
	printf '%s\n' "${@:2}" | sed 's/^test /@&/' >"$1"
}

tallied() {
	env -i PATH="$BUILD/tools" HOME="$HOME" TMPDIR="$TMPDIR" TC_BUILD="$BUILD" JOBS="${AT_ONCE-2}" \
		"$ROOT/t/suites" "$@" | "$ROOT/t/tally"
}

@test "silent wants exit 0 and no output" {
	silent true
	run -1 silent false
	run -1 silent echo word
}

@test "a failure inside a function names each call that led to it" {
	suite a.bats "load $ROOT/t/helper" 'inner() { false; }' 'outer() { inner; }' 'test "a" {' outer '}'
	run -1 tallied a.bats
	has "$output" 'a.bats, line 5)'
	[[ $output == *'in inner, '*a.bats:2*'in outer, '*a.bats:3* ]]
}

@test "suites run side by side, and the output of each stays together" {
	mkfifo there back
	suite a.bats 'test "a1" { true; }' 'test "a2" { timeout 60 sh -c "echo >there; cat back"; }'
	suite b.bats 'test "b1" { timeout 60 cat there; }' 'test "b2" { timeout 60 sh -c "echo >back"; }'
	run -0 tallied a.bats b.bats
	[[ $(grep -o '[ab][12]$' <<<"$output" | xargs) =~ ^(a1 a2 b1 b2|b1 b2 a1 a2)$ ]]
	is "${lines[-1]}" '4 passed, 0 failed'
}

@test "the longest suite starts first" {
	suite 10-route.bats 'test "short" { true; }'
	suite 90-run.bats 'test "long" { true; }'
	AT_ONCE=1 run -0 tallied 10-route.bats 90-run.bats
	is "$(grep ^ok <<<"$output" | xargs)" 'ok 1 long ok 1 short'
}

@test "a test that fails or is skipped, and a suite that cannot start, each count as failed" {
	suite good.bats 'test "a" { true; }'
	suite bad.bats 'test "b" { false; }' 'test "c" { skip; }'
	run -1 tallied good.bats bad.bats
	is "${lines[-1]}" '1 passed, 2 failed'
	run -1 tallied good.bats absent.bats
	is "${lines[-1]}" '1 passed, 1 failed'
}

@test "a journal that a test leaves is held to the schema, and a failure names the test" {
	mkdir -p t man/schema
	cp "$ROOT"/t/{helper.bash,setup_suite.bash,validate.py} t
	echo '{"required": ["reason"]}' >man/schema/events.schema.json
	suite t/a.bats 'load helper' 'test "a" { tc-ledger append -j j type=run.ended runId=r reason=green; }' \
		'test "b" { tc-ledger append -j j type=run.ended runId=r; }'
	run -1 tallied t/a.bats
	has "$output" 'a.bats-test-2/0-j:1:'
	is "${lines[-1]}" '2 passed, 1 failed'
}

@test "a test that is left out of the release's suites has to be there, and to have a reason" {
	mkdir -p released/{cmd,man,t} t
	touch released/README
	cp -R "$ROOT"/t/{compat,setup_suite.bash} t
	suite released/t/0.bats 'test "kept" {' true '}' 'test "left (out)" {' false '}'
	printf '0.bats left (out)\n\tIt fails.\n' >t/compat/left-out/0
	t/compat/lay-out 0 "$PWD/released" tree
	run -0 tallied tree/t/0.bats
	is "${lines[-1]}" '1 passed, 0 failed'
	printf '0.bats left\n\tIt fails.\n' >t/compat/left-out/0
	run -1 t/compat/lay-out 0 "$PWD/released" tree
	has "$output" 'the release has no such test: 0.bats left'
	printf '0.bats kept\n' >t/compat/left-out/0
	run -1 t/compat/lay-out 0 "$PWD/released" tree
	has "$output" 'expected a reason'
}

@test "a test of the release is dropped only if today's suite has it and its functions word for word" {
	mkdir today
	suite a.bats 'test "same" {' true '}' 'test "changed" {' false '}' 'test "reads" {' 'ls $ROOT' '}'
	sed s/false/true/ a.bats >today/a.bats
	suite b.bats 'check() {' false '}' 'test "helped" {' check '}'
	sed s/false/true/ b.bats >today/b.bats
	suite c.bats 'test "same" {' true '}'
	cp c.bats today
	"$ROOT/t/compat/drop-repeats" today ./*.bats
	is "$(cut -s -d '"' -f 2 ./*.bats | xargs), $(echo *.bats)" 'changed reads helped, a.bats b.bats'
}

@test "the last line of CI counts every step, and it stops at one that fails" {
	mkdir .ci scripts
	cp "$ROOT/.ci/run" .ci
	ln -s /usr/bin/true scripts/bootstrap
	cat >"$BATS_TEST_TMPDIR/bin/make" <<-'END'
		#!/bin/sh
		echo "$4" >>steps
		[ "$4" != test ] || echo '100 passed, 0 failed'
		[ "$4" != "$BROKEN" ]
	END
	chmod +x "$BATS_TEST_TMPDIR/bin/make"
	BROKEN=none run -0 bash .ci/run
	all=$((98 + $(wc -l <steps)))
	is "${lines[-1]}" "$all passed, 0 failed"
	BROKEN=lint run -1 bash .ci/run
	is "${lines[-1]}" "$((all - 1)) passed, 1 failed"
	BROKEN=test-cluster run -1 bash .ci/run
	is "${lines[-1]}" "$((all - 2)) passed, 1 failed"
	BROKEN=test-slow run -1 bash .ci/run
	is "${lines[-1]}" '101 passed, 1 failed'
	BROKEN=test-programs run -1 bash .ci/run
	is "${lines[-1]}" '0 passed, 1 failed'
}
