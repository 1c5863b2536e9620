#!/usr/bin/env bats
# The fixtures are real runs of each runner, model-labelled.
load helper

# printed ID...: the output of those fixtures.
printed() {
	local id
	for id; do
		jq -j --arg id "$id" 'select(.id == $id).output' "$ROOT/t/fixtures/runs.ndjson"
	done
}

# failures CODE [OPERAND...]: of standard input.
failures() {
	cat >log
	tc-profile failures outputFile=log root=/home/user/proj-a "exitCode=$1" "${@:2}"
}

print_of() {
	printf '%b' "$1" | failures 1 -r failureFingerprint
}

@test "every fixture has its exact ids and completeness, and no new breakage is excused" {
	run -0 "$ROOT/t/corpus/score-runs.py" "$BUILD/bin" "$ROOT/t/fixtures"
	lacks "$output" missed
}

@test "each runner is recognised, and its executed tests are counted" {
	local id code runner count
	while read -r id code runner count; do
		run -0 failures "$code" < <(printed "$id")
		is "$id $(field '"\(.runner) \(.testsRun)"')" "$id $runner $count"
	done <<-'END'
		pytest-q/fail 1 pytest 8
		pytest/zero 5 pytest 0
		unittest/fail 1 unittest 7
		node20-tap/fail 1 node 6
		node24-spec/fail 1 node 6
		jest/fail 1 jest 6
		vitest-nocolor/fail 1 vitest 6
		mocha/fail 3 mocha 6
		bun/fail 1 bun 6
		go/fail 1 go null
		go-v/decoy-plus-fail 1 go 10
		cargo-nff/fail 101 cargo 8
		bats/fail 1 bats 6
		prove/fail 1 prove 8
		ctest/fail 8 ctest 6
		rspec/fail 1 rspec 7
		minitest/fail 1 minitest 6
		phpunit/fail 2 phpunit 8
		maven-junit5/fail 1 maven 5
	END
}

@test "exit 0 is believed over any failure line" {
	run -0 failures 0 < <(printed pytest-q/fail)
	is "$(field '[.failingIds, .complete, .failureFingerprint]')" '[[],true,null]'
}

@test "a run that stopped early, was cut, or ended in another way is not complete" {
	is "$(printed cargo/fail | failures 101 -r complete)" false
	is "$(printed pytest-q/fail | failures 134 -r complete)" false
	is "$(printed pytest-q/fail | failures 1 timedOut=true -r complete)" false
	is "$(printed pytest-q/fail | sed '$d' | failures 1 -r complete)" false
	is "$(printed pytest-q/fail | sed '$i!!!!!! stopping after 3 failures !!!!!!' | failures 1 -r complete)" false
	is "$(printed pytest-q/fail | sed '/^FAILED.*beta/d' | failures 1 -r complete)" false
	run -0 failures 1 < <(printed pytest-q/fail | sed '3i[trustcore: 9 bytes left out]')
	is "$(field '[.complete, .testsRun]')" '[false,null]'
}

@test "a runner that gives up in silence is not believed where its command was echoed" {
	is "$({ echo '> mocha --bail test' && printed mocha/fail; } | failures 3 -r complete)" false
	is "$({ echo '> mocha --bail --no-bail' && printed mocha/fail; } | failures 3 -r complete)" true
}

@test "red tests are not all that went wrong if they kept the rest of a chain from running" {
	for cmd in 'jest && tsd' 'npx jest a && npx jest b' 'npm test && ./e2e' 'xo && CI=1 nyc mocha && tsd'; do
		is "$cmd $(printed jest/fail | failures 1 "cmd=$cmd" -r complete)" "$cmd false"
		is "$cmd $({ echo "> $cmd" && printed jest/fail; } | failures 1 -r complete)" "$cmd false"
	done
	for cmd in './runtests.sh && x' 'cd .; jest && x' 'timeout 60 jest && jest' 'python3 -W error -m pytest && x'; do
		is "$cmd $(printed jest/fail | failures 1 "cmd=$cmd" -r complete)" "$cmd false"
	done
	for cmd in 'cd api && make && ./runtests.sh' 'eslint src test && jest' 'npm run test:lint && npm test' 'cd test && jest' 'cargo check && jest'; do
		is "$cmd $(printed jest/fail | failures 1 "cmd=$cmd" -r complete)" "$cmd true"
	done
	is "$(printf '1..1\nok 1 a\n' | cat - <(printed jest/fail) | failures 1 'cmd=bats t && jest' -r complete)" true
}

@test "pytest's ids are whole, whatever their parameters hold" {
	cat >test_a.py <<-'END'
		import pytest
		@pytest.mark.parametrize("v", ["x", "x] - y", "a - b", "[1] - [2]"])
		def test_p(v): assert [1] == [2]
	END
	run -1 env CI=1 pytest
	run -0 failures 1 <<<"$output"
	is "$(field '[.complete, .failingIds[][17:]]')" '[true,"[x]","[x] - y]","[a - b]","[[1] - [2]]"]'
}

@test "several reports in one output are all read" {
	run -0 failures 1 < <(printed pytest-q/fail jest/fail)
	is "$(field '[(.failingIds | length), .complete, .testsRun]')" '[6,true,14]'
	run -0 failures 1 < <(printed pytest-q/fail pytest-q/fail)
	is "$(field '[(.failingIds | unique | length), .complete, .testsRun]')" '[6,true,16]'
	is "$(printed jest/known-plus-late-crash pytest-q/fail | failures 1 -r complete)" false
	is "$({ printed bats/fail | head -n 4 && printed pytest-q/fail; } | failures 1 -r complete)" false
}

@test "under make, each command that failed must have named tests" {
	local first='make[1]: *** [Makefile:2: unit] Error 1' top='make: *** [Makefile:9: test] Error 2'
	is "$({ printed jest/fail && echo "$first" && echo "$top"; } | failures 2 -r complete)" true
	is "$({ printed jest/fail && echo "$first" && echo "$first"; } | failures 2 -r complete)" false
	is "$({ echo "$first" && printed jest/fail && echo "$first"; } | failures 2 -r complete)" false
	is "$({ printed jest/fail && echo "${first%1}139"; } | failures 2 -r complete)" false
}

@test "a complaint after the last report is a failure that has no name" {
	is "$({ printed jest/fail && echo 'src/a.js:1:2: unused'; } | failures 1 -r complete)" false
	local id
	for id in node24-spec mocha bats maven-junit5; do
		is "$id $(printed "$id/fail" | failures 1 -r complete)" "$id true"
		is "$id $({ printed "$id/fail" && echo '3 errors'; } | failures 1 -r complete)" "$id false"
	done
	is "$({ echo 'sh: 1: tsc: not found' && printed jest/fail; } | failures 1 -r complete)" false
	is "$({ printed jest/fail && echo 'npm error Lifecycle script failed'; } | failures 1 -r complete)" true
}

@test "a BOM, CRLF, stray bytes and no last newline make no difference" {
	is "$({ printf '\xef\xbb\xbf' && printed go/fail | sed 's/$/\r/; s/want/\x00\xff/' | head -c -2; } | failures 1)" \
		"$(printed go/fail | failures 1)"
}

@test "a Go test that fails by itself is not hidden behind its subtest" {
	run -0 failures 1 < <(printed go/fail | sed '1a\    alpha_test.go:9: broken too')
	is "$(field '.failingIds[0]')" 'example.com/demo/alpha > TestTable'
}

@test "namesakes in ctest keep their ids when numbers shift, and no others' ids" {
	is "$(printed ctest/fail | sed -E 's/(#|\t  )([5-8])/\11\2/' | failures 8)" "$(printed ctest/fail | failures 8)"
	is "$(printed ctest/fail | sed 's/  6 - /  8 - /' | failures 8 -r failingIds.2)" 'same_name #3'
}

@test "a token in a test's name is masked" {
	run -0 failures 1 < <(printed bats/fail | sed "s/3 same name/3 ghp_$(printf 'a%035d' 1)/")
	is "$(field '.failingIds[1]')" 'test/alpha.bats > ghp_***'
}

@test "an unknown runner's fingerprint ignores times, paths, pids and order" {
	local first
	first=$(print_of 'cc a.c\n12:00:01 FAIL one (3 ms) /tmp/x1/db pid 77\n1) FAIL two at 0x7f01\n')
	is "$(print_of '2) FAIL two at 0x55aa\n13:10:09 FAIL one (1.5 s) /tmp/Zq/db pid 912\n')" "$first"
	lacks "$(print_of '2) FAIL two at 0x55aa\n')" "$first"
	lacks "$(print_of 'one thing\n')" "$(print_of 'another\n')"
	run -0 failures 1 <<<'FAIL one'
	is "$(field '[.runner, .failingIds, .complete, .testsRun]')" '[null,[],false,null]'
}

@test "output and an exit code are required" {
	run -2 tc-profile failures exitCode=1
	has "$output" 'output is missing'
	run -2 tc-profile failures output=x
	has "$output" exitCode
}
