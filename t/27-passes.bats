#!/usr/bin/env bats
# These tests cover how tc-profile learns which tests passed, from a runner's text or JUnit XML, and
# which results it always counts as failures.
# The fixtures are real runs of one small project in each language.
# shellcheck disable=SC2016 # jq has variables too
load helper

# fixture ID [FILTER]: prints that recorded check as a request, changed by a jq filter.
fixture() {
	jq -c --arg id "$1" "select(.id == \$id) | del(.id) | ${2:-.}" "$ROOT/t/fixtures/passes.ndjson"
}

passes() {
	fixture "$@" | tc-profile failures --passes
}

# report XML [CODE]: prints what tc-profile reads from a report when there is no output.
report() {
	printf '%b' "$1" >report.xml
	tc-profile failures --passes reportFile=report.xml "exitCode=${2:-0}"
}

# Records the check on standard input as the baseline.
base() {
	jq '{checks: [{name: "test"} + .], gate: [{name: "test", cmd: "t"}]}' |
		tc-profile baseline - revision=abc >/dev/null
}

attribute() {
	jq '{checks: [{name: "test"} + .]}' | tc-profile attribute - baseSha=abc "$@"
}

# printed CODE LINE...: prints a check with that exit status and output.
printed() {
	printf '%s\n' "${@:2}" | jq -Rs "{exitCode: $1, output: .}"
}

# ran COMMAND...: runs the command, asking pytest for a JUnit report, and prints it as a check.
ran() {
	local code=0 variables
	variables=$(tc-profile reporting "folder=$PWD/a b" -r variables.PYTEST_ADDOPTS)
	PYTEST_ADDOPTS=$variables PYTHONDONTWRITEBYTECODE=1 "$@" >log 2>&1 || code=$?
	jq -n --arg root "$PWD" "{exitCode: $code, outputFile: \"log\", reportFile: \"a b/pytest.xml\", \$root}"
}

@test "each runner's text names what passed and what did not run" {
	local id passed skipped one
	while read -r id passed skipped one; do
		run -0 passes "$id" 'del(.report)'
		is "$id $(field '[.passesNamed, (.passedIds, .skippedIds | length)]')" "$id [true,$passed,$skipped]"
		has "$(field .passedIds)" "\"$one\""
		lacks "$(field .passedIds)" bad
	done <<-'END'
		bats 1 1 good
		cargo 4 1 src/lib.rs > tests::xf - should panic
		cargo 4 1 src/lib.rs - f
		ctest 1 2 good
		go-v 2 1 example.com/m/a > TestOuter/good_one
		jest-v 5 2 test/a.test.js > outer › inner › deep
		mocha 4 2 outer > inner > deep
		node20-tap 6 3 outer > inner > deep
		node24-spec 6 3 parent > child
		pytest-v 6 5 tests/test_a.py::test_p[x - y]
		pytest-rA 6 3 tests/test_a.py::TestOuter::test_good
		unittest-v 2 2 tests.test_u.U.test_doc
		vitest-v 5 2 test/a.test.js > outer > inner > deep
	END
}

@test "passes are named all or not at all" {
	is "$(passes jest | jq -c '[.passesNamed, .passedIds]')" '[false,[]]'
	is "$(passes pytest 'del(.report)' | jq -c '[.passesNamed, .passedIds]')" '[false,[]]'
	is "$(passes pytest-v '.output |= sub(".*test_top PASSED.*"; "")' | jq -c '[.passesNamed, .passedIds]')" '[false,[]]'
	is "$(passes pytest '.report = "<testsuite name=\"pytest\"/>"' | jq .passesNamed)" false
}

@test "a report gives the ids that the text gives" {
	local id
	for id in ctest vitest-v pytest node24-junit; do
		is "$(passes "$id" '.output = ""' | jq -c .failingIds)" "$(passes "$id" 'del(.report)' | jq -c .failingIds)"
	done
	for id in ctest vitest-v; do
		is "$(passes "$id" '.output = ""' | jq -c '.passedIds, .skippedIds')" \
			"$(passes "$id" 'del(.report)' | jq -c '.passedIds, .skippedIds')"
	done
	is "$(passes node20-junit | jq -c '.passedIds, .skippedIds')" "$(passes node24-spec | jq -c '.passedIds, .skippedIds')"
	is "$(passes pytest | jq -c '.passedIds - ["tests/test_a.py::TestOuter::test_xp"]')" "$(passes pytest-v | jq -c .passedIds)"
	is "$(passes mocha-x | jq -c '[.failingIds, .complete, .testsRun]')" '[["test/a.test.js > outer > bad"],true,5]'
	is "$(passes bats-x | jq -c '.passedIds')" '["a.bats > good"]'
}

@test "reports may be joined, and saved with a BOM or CRLF" {
	local one='\xef\xbb\xbf<?xml version="1.0"?>\r\n<testsuite><testcase classname="a.B" name="c"/></testsuite>\r\n'
	run -0 report "$one$one<testsuites/>"
	is "$(field '[.passedIds, .testsRun]')" '[["a.B > c","a.B > c #2"],2]'
}

@test "a report with entities, too deep, cut short or of another kind names nothing" {
	local xml why
	while IFS='|' read -r xml why; do
		run -0 report "$xml"
		is "$(field '[.passedIds, .passesNamed, .testsRun]')" '[[],false,null]'
		has "$(field .reportError)" "$why"
	done <<-END
		<!DOCTYPE t [<!ENTITY e "x">]><testsuite><testcase name="&e;"/></testsuite>|DTD
		<testsuite><testcase name="&e;"/></testsuite>|undefined entity
		$(printf '<testsuite>%.0s' {1..100})|nested too deeply
		<testsuite><testcase name="a"/>|no element found
		<testsuite><testcase name="a"/></testsuite>more|syntax error
		<html/>|not JUnit
	END
}

@test "a report's failures are complete only with exit code 1 and no error outside a test" {
	local failed='<testcase name="a"><failure/></testcase>'
	is "$(report "<testsuite>$failed</testsuite>" 1 | jq .complete)" true
	is "$(report "<testsuite>$failed</testsuite>" 139 | jq .complete)" false
	is "$(report "<testsuite>$failed<error/></testsuite>" 1 | jq .complete)" false
	is "$(report "<testsuite>${failed/\"a\"/\"a.test.js\"}</testsuite>" 1 | jq .complete)" false
	run -0 report '<testsuite><testcase name="t.a"><error message="collection failure"/></testcase></testsuite>' 1
	is "$(field '[.failingIds, .complete]')" '[[],false]'
}

@test "reporting adds to the user's options, and leaves a report of their own alone" {
	run -0 tc-profile reporting folder=/r 'variables:={"PYTEST_ADDOPTS":"-x"}'
	is "$output" '{"variables":{"PYTEST_ADDOPTS":"-x --junitxml=/r/pytest.xml"},"reportFile":"/r/pytest.xml"}'
	run -0 tc-profile reporting folder=/r 'cmd=pytest --junitxml=mine.xml'
	is "$output" '{"variables":{},"reportFile":null}'
	run -2 tc-profile reporting folder=r
}

@test "a check that exits 0 may report only the failures that its parent did" {
	printed 0 1..2 'ok 1 one' 'ok 2 two' | base
	run -1 attribute < <(printed 0 1..2 'ok 1 one' 'not ok 2 two')
	is "$(field '[.reason, .failingIds]')" '["test: two fails, though the check exits 0",["two"]]'
	printed 0 1..2 'ok 1 one' 'not ok 2 two' | base
	run -0 attribute < <(printed 0 1..2 'ok 1 one' 'not ok 2 two')
	run -1 attribute targets+=two < <(printed 0 1..2 'ok 1 one' 'not ok 2 two')
	run -1 attribute < <(printed 0 1..2 'not ok 1 one' 'ok 2 two')
	printed 0 '2 passed in 0.1s' | base
	run -1 attribute < <(printed 0 '1 failed, 1 passed in 0.1s')
	is "$(field .reason)" 'test: exits 0, though its runner reports 1 failed'
}

@test "a test that is skipped, todo or expected to fail has not run" {
	local line
	printed 0 1..2 'ok 1 one' 'ok 2 two' | base
	for line in 'ok 2 two # SKIP' 'ok 2 two # skip why' 'ok 2 two # TODO' 'not ok 2 two # TODO later'; do
		run -1 attribute < <(printed 0 1..2 'ok 1 one' "$line")
		is "$(field .reason)" 'test: ran fewer tests than the baseline: 1 of 2'
	done
	printed 0 '2 passed in 0.1s' | base
	run -1 attribute < <(printed 0 '1 passed, 1 xfailed in 0.1s')
	is "$(field .reason)" 'test: ran fewer tests than the baseline: 1 of 2'
}

@test "an older record is not held to what it could not say" {
	printed 0 '1 failed, 1 passed, 1 xfailed in 0.1s' | base
	jq '.checks.test |= del(.tests_waived, .tests_failed, .unheeded_ids)' .loki/state/repo-profile.json >old
	run -0 attribute recordFile=old < <(printed 0 '1 failed, 1 passed, 1 xfailed in 0.1s')
}

@test "a target is found however its runner writes a pass" {
	local id code unproven target
	while read -r id code unproven target; do
		fixture "$id" | base
		run attribute "targets+=$target" < <(fixture "$id")
		is "$id $target $status $(field '.notProven - .pre_red | length')" "$id $target $code $unproven"
	done <<-'END'
		node20-tap 0 0 test/a.test.js > outer > good
		node20-tap 0 0 has # <hash>
		node20-tap 0 1 test/b.test.js
		node20-tap 0 1 test/unit
		node20-tap 1 0 todo runs
		node20-tap 1 0 never written
		node24-junit 0 0 test/b.test.js
		node24-junit 1 0 test/c.test.js
		node24-junit 1 0 test/b.test.js > outer > good
		jest-v 0 0 outer inner deep
		jest-v 1 0 later
		jest 0 1 never written
		jest 1 0 bad
		mocha-x 0 0 outer > inner > deep
		cargo 0 0 m > tests/b.rs > top
		cargo 0 1 src/other.rs
		cargo 1 0 tests::skipped
		go-v 0 0 TestOuter/good_one
		go-v 1 0 TestOuter/skipped
		pytest 0 0 api/tests/test_u.py::U::test_good
		pytest 1 0 test_xf
		ctest 1 0 off
	END
}

@test "a target may be in a check that names no passes, or that was not run" {
	local checks='[{name: "test"} + ., {name: $other, exitCode: 0, output: ""}]'
	two() { printed 0 1..1 'ok 1 one' | jq --arg other "$1" "{checks: $checks}"; }
	run -1 tc-profile attribute - targets+=two < <(two lint)
	is "$(field .reason)" 'test: the target two did not run'
	run -0 tc-profile attribute - targets+=two < <(two e2e)
	is "$(field .notProven)" '["two"]'
	two e2e | tc-profile baseline - revision=abc 'gate:=[{"name":"test","cmd":"t"},{"name":"e2e","cmd":"e"}]'
	run -0 attribute targets+=two < <(printed 0 1..1 'ok 1 one')
	run -1 attribute targets+=one < <(printed 0 1..1 'ok 1 other')
}

@test "real pytest: a target that is deleted, marked xfail or never written is red" {
	local body code
	printf 'def test_a(): pass\ndef test_target(): assert 0\n' >test_m.py
	ran pytest | base
	is "$(jq -c .checks.test.passed_ids .loki/state/repo-profile.json)" '["test_m.py::test_a"]'
	while read -r code body; do
		printf 'import pytest\ndef test_a(): pass\ndef test_b(): pass\n%b\n' "$body" >test_m.py
		run "-$code" attribute targets+=test_target < <(ran pytest)
	done <<-'END'
		1
		1 @pytest.mark.xfail\ndef test_target(): assert 0
		0 def test_target(): pass
	END
	run -1 attribute targets+=test_new < <(ran pytest)
	is "$(field .reason)" 'test: the target test_new did not run'
}
