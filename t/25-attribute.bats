#!/usr/bin/env bats
load helper

# tap [-]NAME...: a run of bats in which the tests with a dash fail.
tap() {
	local name n=0
	echo "1..$#"
	for name; do
		case $name in
		-*) printf 'not ok %d %s\n# (in test file t/%s.bats, line 1)\n' $((++n)) "${name#-}" "${name#-}" ;;
		*) echo "ok $((++n)) $name" ;;
		esac
	done
}

# gate CODE [NAME]: the answer of a gate whose one check printed standard input.
gate() {
	cat >log
	echo "{\"green\":false,\"boundary\":\"none\",\"checks\":[{\"name\":\"${2:-test}\",\"exitCode\":$1,
		\"timedOut\":false,\"outputFile\":\"log\",\"root\":\"/home/user/proj-a\",\"seconds\":1}]}"
}

base() {
	gate "$@" | tc-profile baseline - revision=abc "gate:=[{\"name\":\"${2:-test}\",\"cmd\":\"t\"}]" >/dev/null
}

# attribute CODE [OPERAND...]
attribute() {
	gate "$1" "${CHECK-}" | tc-profile attribute - baseSha=abc "${@:2}"
}

setup() {
	seal
	tap -old -older fine | base 1
}

@test "failures that were all there before do not block" {
	run -0 attribute 1 changedPaths+=src/old.c < <(tap -old older fine)
	is "$(field '[.pre_red, .pre_red_checks, .introduced_checks, .failureClass]')" '[["t/old.bats > old"],["test"],[],null]'
	is "$(field .baseline_line)" 'baseline: 1 pre-existing failing check(s) (not blocking), 0 introduced (blocking)'
}

@test "a new failure does not hide behind an old one" {
	run -1 attribute 1 < <(tap -old -older -fine)
	is "$(field '[.pre_red, .introduced_checks, .failureClass, .failedCheck, .failingIds, .logFile]')" \
		'[[],["test"],"gate","test",["t/fine.bats > fine"],"log"]'
	is "$(field .reason)" 'test: t/fine.bats > fine fails'
	is "$(tap -fine -older -old | attribute 1 -r failureFingerprint)" "$(field .failureFingerprint)"
	lacks "$(tap -old older -fine | attribute 1 -r failureFingerprint)" "$(field .failureFingerprint)"
}

@test "a target, or a test in a changed file, is never excused" {
	run -1 attribute 1 'targets+=t/old.bats > old' < <(tap -old -older fine)
	is "$(field .failingIds)" '["t/old.bats > old"]'
	run -1 attribute 1 targets+=old < <(tap -old -older fine)
	is "$(field .failingIds)" '["t/old.bats > old"]'
	run -1 attribute 1 changedPaths+=t/older.bats < <(tap -old -older fine)
	has "$(field .reason)" 'its file was changed'
}

@test "a changed file is recognised by module, class or package too" {
	local id code own other
	while read -r id code own other; do
		jq -j --arg id "$id/fail" 'select(.id == $id).output' "$ROOT/t/fixtures/runs.ndjson" >printed
		base "$code" <printed
		run -1 attribute "$code" "changedPaths+=$own" <printed
		run -0 attribute "$code" "changedPaths+=$other" <printed
	done <<-'END'
		unittest 1 tests/test_beta.py tests/test_gamma.py
		go 1 beta/beta_test.go beta/beta.go
		cargo-nff 101 tests/beta.rs tests/gamma.rs
		phpunit 2 tests/BetaTest.php src/Beta.php
		maven-junit5 1 src/test/java/demo/BetaTest.java src/main/java/demo/Beta.java
		jest 1 web/test/beta.test.js mytest/beta.test.js
	END
}

@test "nothing is excused without an attributable record of that revision" {
	run -1 attribute 1 baseSha=other < <(tap -old -older fine)
	LOKI_DIR=none run -1 attribute 1 < <(tap -old -older fine)
	tap -old -older fine | base 139
	run -1 attribute 1 < <(tap -old -older fine)
	echo '{' >.loki/state/repo-profile.json
	run -1 attribute 1 < <(tap -old -older fine)
	run -0 attribute 0 < <(tap fine)
}

@test "a failure that is not by named tests alone is introduced" {
	run -1 attribute 139 < <(tap -old -older fine)
	is "$(field .reason)" 'test: ended with 139, and not by named tests alone'
	run -1 tc-profile attribute - baseSha=abc < <(tap -old -older fine | gate 1 | jq '.checks[0].timedOut = true')
	is "$(field .reason)" 'test: timed out'
}

@test "checks are compared by name, else with the baseline; a task's check and setup never" {
	CHECK=other run -0 attribute 1 < <(tap -old -older fine)
	CHECK=task-check run -1 attribute 1 < <(tap -old -older fine)
	CHECK=setup run -1 attribute 1 < <(tap -old -older fine)
	CHECK=task-check run -0 attribute 0 </dev/null
	jq '.checks.other = {attributable: true, failing_ids: []}' .loki/state/repo-profile.json >record
	CHECK=other run -1 attribute 1 record@=record < <(tap -old -older fine)
}

@test "fewer tests are introduced even when green, unless allowFewerTests" {
	run -1 attribute 0 < <(tap fine)
	is "$(field .reason)" 'test: ran fewer tests than the baseline: 1 of 3'
	run -1 attribute 0 <<<'all is well'
	has "$(field .reason)" 'no count'
	run -1 attribute 1 < <(tap -old fine)
	run -0 attribute 0 allowFewerTests=true < <(tap fine)
}

@test "a decision is replayed without the record" {
	run -0 attribute 1 --record journal < <(tap -old -older fine)
	rm -r .loki
	is "$(tc-profile --replay journal -r result)" same
}

@test "the default gate keeps a check that is red by named tests, and lists them" {
	run -0 tc-profile gate - 'gate:=[{"name":"test","cmd":"t"}]' < <(tap -old fine | gate 1)
	is "$(field '[.redChecks, .knownRed]')" '[[],["t/old.bats > old"]]'
}

@test "real pytest: an old failure is excused, a new one and a deleted test are not" {
	printf 'def test_old(): assert 0\n' >test_old.py
	printf 'def test_new(): assert 1\n' >test_new.py
	pytest -p no:cacheprovider | base 1
	run -0 attribute 1 < <(pytest -p no:cacheprovider)
	printf 'def test_new(): assert not 1\n' >test_new.py
	run -1 attribute 1 < <(pytest -p no:cacheprovider)
	is "$(field .failingIds)" '["test_new.py::test_new"]'
	rm test_new.py
	run -1 attribute 1 < <(pytest -p no:cacheprovider)
}

@test "real node: namesakes in two suites, and a parent test, in both forms" {
	local form
	cat >a.test.js <<-'END'
		const { test } = require('node:test');
		for (const side of ['left', 'right'])
			test(side, (t) => t.test('same', () => { if (process.env.RED == side) throw Error('no'); }));
	END
	for form in tap spec; do
		RED=left node --test "--test-reporter=$form" | base 1
		run -0 attribute 1 < <(RED=left node --test "--test-reporter=$form")
		run -1 attribute 1 < <(RED=right node --test "--test-reporter=$form")
		has "$(field .failingIds)" 'right > same'
	done
}

@test "tests that differ only in a secret are two tests, and the secret is not shown" {
	local old='reads token=alphaalphaalpha1' new='reads token=bravobravobravo2'
	named() { tap "$@" | grep -v '^#'; }
	named "-$old" "$new" | base 1
	is "$(stat -c %a .loki/state/repo-profile.json)" 600
	run -1 attribute 1 < <(named "$old" "-$new")
	is "$(field .reason)" 'test: reads token=*** fails'
	lacks "$output" bravobravo
	run -0 attribute 1 --record journal < <(named "-$old" "$new")
	is "$(tc-profile --replay journal -r result)" same
	run -0 eval 'tc-profile brief && tc-profile show && tc-profile show --json && cat journal' </dev/null
	has "$output" 'token=***'
	lacks "$output" alphaalpha
	# An older record has masked ids, which could stand for either test.
	sed -i 's/alphaalphaalpha1/***/g' .loki/state/repo-profile.json
	run -1 attribute 1 < <(named "$old" "-$new")
	run -0 attribute 0 < <(named "$old" "$new")
}

@test "recordFile is recorded by its hash, and has to be a record" {
	mv .loki/state/repo-profile.json kept
	run -0 attribute 1 recordFile=kept --record journal < <(tap -old -older fine)
	is "$(jq -r '.request.recordText | "\(.sha256)  \(.file)"' journal)" "$(sha256sum "$PWD/kept")"
	is "$(tc-profile --replay journal -r result)" same
	run -2 attribute 0 recordFile=absent < <(tap fine)
	has "$output" recordFile
	for text in '' '{' '{}' '[]'; do
		printf %s "$text" >kept
		run -2 attribute 0 recordFile=kept < <(tap fine)
	done
}

@test "a setup that failed makes a record that excuses nothing" {
	local name
	for name in setup repair; do
		run -0 tc-profile baseline - revision=abc 'gate:=[{"name":"test","cmd":"t"}]' < <(tap -old | gate 1 "$name")
		is "$(field '.baseline | [.ran, .reason]')" "[false,\"$name failed\"]"
		run -1 attribute 1 < <(tap -old)
	done
	run -2 tc-profile baseline - revision=abc 'gate:=[{"name":"test","cmd":"t"}]' < <(gate 0 setup </dev/null)
}

@test "conflict markers are red, whatever the checks say" {
	run -1 attribute 0 markedPaths+=a.md markedPaths+=b.md < <(tap old older fine)
	is "$(field '[.failureClass, .failedCheck, .reason]')" '["gate","conflict-markers","conflict-markers: left in a.md (and 1 more)"]'
	run -1 tc-profile attribute 'checks:=[]' markedPaths+=a.md
	run -0 tc-profile attribute 'checks:=[]' 'markedPaths:=[]'
}

@test "a line too long to search hides no error after it" {
	local size
	for size in 4000 400000 4000000; do
		run -1 attribute 1 < <(tap -old -older fine && head -c "$size" /dev/zero | tr '\0' x &&
			printf '\nsrc/a.js:1:1: error: unused\n')
	done
	has "$(field .reason)" 'too long to read'
}

@test "compare: two runs are the same by colour, failing ids and count" {
	local first
	first=$(tap -a -b c | gate 1 | jq '.checks | .[0].outputFile = "first"') && mv log first
	compare() { gate "$@" | tc-profile compare - "otherChecks:=$first"; }
	run -0 compare 1 < <(tap c -b -a)
	is "$output" '{"same":true}'
	run -1 compare 1 < <(tap -a b -c)
	is "$output" '{"same":false,"check":"test"}'
	run -1 compare 1 < <(tap -a -b c d)
	run -1 compare 0 < <(tap a b c)
	run -1 compare 1 setup < <(tap -a -b c)
	is "$(field .check)" setup
	run -1 tc-profile compare 'checks:=[]' "otherChecks:=$first"
}
