#!/usr/bin/env bats
# tc-profile experiments, evidence and flakes, as tables.
# shellcheck disable=SC2016,SC2034 # jq has variables too, and so have the rows of a table
load helper

# tap CHECK [-]NAME...: prints a check with bats's output, in which the names with a dash fail.
# Each test is in t/NAME.bats.
tap() {
	local name code=0 n=0 text="1..$(($# - 1))\\n"
	for name in "${@:2}"; do
		case $name in
		-*) code=1 text+="not ok $((++n)) ${name#-}\\n# (in test file t/${name#-}.bats, line 1)\\n" ;;
		*) text+="ok $((++n)) $name\\n" ;;
		esac
	done
	echo "{\"name\":\"$1\",\"exitCode\":$code,\"output\":\"$text\"}"
}

# ended CHECK CODE: prints a check with that exit status and no output.
ended() {
	echo "{\"name\":\"$1\",\"exitCode\":$2,\"output\":\"\"}"
}

# parent RESULT...
parent() {
	printf '%s\n' "$@" | jq -s '{checks: ., gate: map({name, cmd: (.cmd // "make \(.name)")})}' |
		tc-profile baseline - revision=abc >/dev/null
}

# edit PATH BEFORE AFTER: adds an edit to the operands in `change`.  A text of - means that the file
# does not exist.
edit() {
	local side text
	for side in a b; do
		[[ $side == a ]] && text=$2 || text=$3
		mkdir -p "$side/$(dirname "$1")"
		[[ $text == - ]] || printf '%b\n' "$text" >"$side/$1"
	done
	git diff --no-index --no-prefix -U1000000 --no-renames a b >edits.diff || true
	change+=("changedPaths+=$1")
	[[ $2 != - ]] || change+=("addedPaths+=$1")
	[[ $3 != - ]] || change+=("removedPaths+=$1")
}

afresh() {
	rm -rf a b
	: >edits.diff
	change=(diffFile=edits.diff)
}

experiments() {
	tc-profile experiments "${change[@]}" "$@"
}

evidence() {
	tc-profile evidence "${change[@]}" "$@"
}

# flakes 'RESULTS'... [-- OPERAND...]: each RESULTS is one proof, given as names for `tap`.  A
# leading + means that other proofs ran at the same time.
flakes() {
	local proofs=() company
	while (($#)) && [[ $1 != -- ]]; do
		[[ $1 == +* ]] && company=true || company=false
		# shellcheck disable=SC2086 # they are words
		proofs+=("proofs+={\"inCompany\":$company,\"checks\":[$(tap test ${1#+})]}")
		shift
	done
	tc-profile flakes baseSha=abc "${change[@]}" "${proofs[@]}" "${@:2}"
}

setup() {
	seal
	afresh
	parent "$(tap test a b)"
}

@test "which runs a change needs, and which files each takes from the other tree" {
	local edits expected
	while IFS='|' read -r edits expected; do
		afresh
		eval "$edits"
		run -0 experiments gatePaths+=t.sh gatePaths+=tool.sh
		is "$edits: $(field '[.newTestsPaths, .oldTestsPaths, .reviewPaths | join(" ")] | join(";")')" "$edits: $expected"
	done <<-'END'
		edit src/a.c 1 2; edit README 1 2|;;
		edit src/a.c 1 2; edit t/c.bats - 1|t/c.bats;;
		edit t/a.bats 1 2; edit t/c.bats - 1|t/a.bats t/c.bats;t/a.bats t/c.bats;t/a.bats
		edit t/a.bats 1 -|;t/a.bats;t/a.bats
		edit conftest.py - 1|;conftest.py;conftest.py
		edit t.sh 1 2|t.sh;t.sh;t.sh
		edit tool.sh 1 2; edit other.sh 1 2|;;tool.sh
		edit package.json '{}' '{"dependencies":{"a":"1"}}'; edit t/c.bats - 1|package.json t/c.bats;;
		edit package.json '{}' '{"jest":{"bail":1}}'|;package.json;package.json
		edit package.json '{}' '{"jest":{"bail":1}}'; edit package-lock.json 1 2|;;package.json
		edit Makefile 'S = a\ntest:\n\tt' 'S = a b\ntest:\n\tt'; edit b.c - 1; edit t/a.bats 1 2; edit t/c.bats - 1|t/a.bats t/c.bats;t/a.bats;t/a.bats
	END
}

@test "only the checks that run tests are run, after what builds, and not with evidence off" {
	parent "$(ended build 0)" "$(ended style 0)" "$(tap unit a)" "$(ended e2e 0)" "$(ended build-docs 0)"
	edit t/a.bats 1 2
	run -0 experiments check=true
	is "$(field '[.newTestsOnly, .oldTestsOnly]')" '[["build","unit","e2e","task-check"],["build","unit","e2e"]]'
	is "$(experiments evidence=false | jq -c '[.newTestsOnly, .oldTestsOnly, .reviewPaths]')" '[[],[],["t/a.bats"]]'
	is "$(experiments evidence=false protectTests=true -r oldTestsOnly.1)" unit
}

@test "gate_changed is a lost line of a script or setting, and in a manifest of its tests" {
	local edits expected
	while IFS='|' read -r expected edits; do
		afresh
		eval "$edits"
		run -0 evidence evidence=false gatePaths+=t.sh "checks+=$(tap test a b)"
		is "$edits: $(field '[.attention[] | "\(.kind) \(.detail)"] | add // ""')" "$edits: $expected"
	done <<-'END'
		gate_changed t.sh|edit t.sh 'a\nb' 'a\nb || true'
		|edit t.sh '# One.\na' '# Two.\na\r\n\nb'
		gate_changed jest.config.js|edit jest.config.js 1 -
		gate_changed package.json|edit package.json '{"scripts":{"test":"npm run u","u":"a"}}' '{"scripts":{"test":"npm run u","u":"b"}}'
		|edit package.json '{"scripts":{"test":"a","start":"b"}}' '{\n"scripts": {\n"test": "a"\n}\n}'
		gate_changed package.json|edit package.json '{}' '{'
		gate_changed Makefile|edit Makefile 'check: a\n\tt' 'check: a\n\t-t'
		|edit Makefile 'check: a\n\tt\nb:\n\tc' 'check: a b\n\tt\nb:\n\td'
		gate_changed setup.cfg|edit setup.cfg '[tool:pytest]\ntestpaths = a b' '[tool:pytest]\ntestpaths = a'
		|edit pyproject.toml '[dependency-groups]\ntest = ["a"]' '[dependency-groups]\ntest = ["b"]'
		gate_changed CMakeLists.txt|edit CMakeLists.txt 'add_test(NAME a\n COMMAND a)' 'add_test(NAME a\n COMMAND true)'
		|edit CMakeLists.txt 'add_executable(test_a a.c)' 'add_executable(test_a a.c b.c)\nadd_test(b b)'; edit b.c - 1
		gate_changed CMakeLists.txt|edit CMakeLists.txt 1 '1\nset_tests_properties(a PROPERTIES WILL_FAIL 1)'; edit b.c - 1
	END
}

@test "proof and attention, by the three runs" {
	local now new old expected
	edit src/a.c 1 2 && edit t/a.bats 1 2 && edit t/c.bats - 1
	while IFS='|' read -r now new old expected; do
		run -0 evidence "checks+=$(eval "$now")" "newTestsChecks+=$(eval "$new")" "oldTestsChecks+=$(eval "$old")"
		is "$new, $old: $(field '[.provenBy[], (.attention[] | "\(.kind) \(.detail)")] | join(";")')" "$new, $old: $expected"
	done <<-'END'
		tap test a b c|tap test a b -c|tap test a b|t/c.bats > c
		tap test a b c|tap test a b c|tap test a b|
		tap test a b c|tap test a -b c|tap test a b|
		tap test a b c|tap test -a b c|tap test -a b|tests_changed t/a.bats > a
		tap test a b c|tap test -a b -c|tap test -a b|t/c.bats > c;tests_changed t/a.bats > a
		tap test a b c|ended test 2|tap test a b|c
		tap test a b c|ended test 2|ended test 2|tests_changed test fails with the parent's tests
		tap test a b c|ended setup 1|ended setup 1|tests_changed setup fails with the parent's tests
		tap test b c|tap test b c|tap test a b|tests_gone a
		tap test a b 'c # skip'|tap test a b -c|tap test a b|tests_weak c is skipped
		ended test 0|tap test a b|tap test a b|tests_gone test ran 0 of the parent's 2
	END
}

@test "a target or a check demonstrates, unless its test was made to fit" {
	parent "$(tap test -a b)"
	edit src/a.c 1 2
	is "$(evidence targets+=a "checks+=$(tap test a b)" -r provenBy)" 't/a.bats > a'
	is "$(evidence "checks+=$(tap test a b)" | jq -c .provenBy)" '[]'
	run -0 evidence check=x "checks:=[$(tap test -a b),$(ended task-check 0)]" \
		"newTestsChecks:=[$(tap test -a b),$(ended task-check 1)]"
	is "$(field '[.proof, .provenBy]')" '["demonstrated",["task-check"]]'
	edit t/a.bats 1 2
	run -0 evidence targets+=a "checks+=$(tap test a b)" "newTestsChecks+=$(tap test -a b)" "oldTestsChecks+=$(tap test -a b)"
	is "$(field '[.provenBy, .attention[].kind]')" '[[],"tests_changed"]'
}

@test "tests that share a file with the code claim nothing" {
	parent "$(tap test -a b)"
	edit src/lib.rs 'fn f\n#[test]\nassert!(f)' 'fn g\n#[test]\nassert!(true)'
	edit src/b.rs 'fn f\n#[test]\nassert!(f)' 'fn g\n#[test]\nassert!(f)'
	is "$(experiments | jq -c '[.newTestsOnly, .oldTestsOnly, .reviewPaths]')" '[[],[],["src/lib.rs"]]'
	run -0 evidence targets+=a "checks+=$(tap test a b)"
	is "$(field '[.provenBy, .sharedPaths, .attention[].kind]')" '[[],["src/lib.rs"],"tests_changed"]'
	has "$(field .evidence)" 'tests share a file with the code (src/lib.rs)'
}

@test "exercised or untested, by what setup and the tests opened" {
	local setup opened expected
	parent "$(tap test a b)" "$(ended lint 0)"
	edit a.c 1 2 && edit b.c 1 2 && edit gone.c 1 - && edit README.md 1 2 && edit data.json 1 2
	while IFS='|' read -r setup opened expected; do
		run -0 evidence "setupOpened:=$setup" "checks+=$(tap test a b | jq -c ".opened = $opened")" \
			"checks+=$(ended lint 0 | jq -c '.opened = ["a.c", "b.c"]')"
		is "$(field '[.proof, .attention[].detail]')" "$expected"
	done <<-'END'
		[]|["a.c","b.c"]|["exercised"]
		["b.c"]|[]|["exercised","a.c"]
		[]|["README.md","data.json"]|["untested","a.c, b.c"]
		[]|null|[null]
	END
}

@test "where passes are not named, a test is gone if no changed file declares it" {
	local edits expected
	parent "$(ended test 0)"
	while IFS='|' read -r expected edits; do
		afresh
		eval "$edits"
		run -0 evidence evidence=false "checks+=$(ended test 0)"
		is "$edits: $(field '[.attention[] | "\(.kind) \(.detail)"] | add // ""')" "$edits: $expected"
	done <<-'END'
		tests_gone adds up|edit a.test.js '  it("adds up", f)\ntest(`b`)' '  it("sums", f)\ntest(`b`)'
		|edit a.test.js 'it("adds", f)' -; edit b.test.js - 'it("adds", f)'
		tests_gone test_a|edit test_a.py 'def test_a(): 1' '# def test_a(): 1'
		tests_gone TestA|edit a_test.go 'func TestA(t)\nfunc TestMain(m)' 'func TestB(t) { t.Fail() }'
	END
}

@test "tests_weak is a test that asserts nothing, a lost assertion or a new skip, and no honest work" {
	local edits expected
	local a='test("a", () => {\n  assert.equal(f(2), 4)\n})' b='test("b", () => { expect(g()).toBe(1) })'
	local go='func TestA(t *testing.T) {\n\tif f(2) != 4 {\n\t\tt.Fatal("no")\n\t}\n}'
	code() { edit src/a.js 1 2; }
	parent "$(ended test 0)"
	while IFS='|' read -r expected edits; do
		afresh
		eval "$edits"
		run -0 evidence evidence=false "checks+=$(ended test 0)"
		is "$edits: $(field '[.attention[] | select(.kind == "tests_weak").detail] | add // ""')" "$edits: $expected"
	done <<-'END'
		a asserts nothing, a.test.js lost assertions|edit a.test.js "$a" 'test("a",()=>{})'
		a asserts nothing, a.test.js lost assertions|code; edit a.test.js "$a" "${a/assert/\/\/ assert}\n$b"
		c asserts nothing, a.test.js lost assertions|edit a.test.js "let a;test('c',()=>{a.equal(f(),4)})" "let a;test('c',()=>{})"
		a.test.js lost assertions|code; edit a.test.js "${a/4)/4); assert(f(0))}" "$a\n$b"
		a.test.js checks something else, though no code changed|edit a.test.js "$a" "${a/equal(f(2), 4)/ok(f(2))}"; edit README 1 2
		a_test.go checks something else, though no code changed|edit a_test.go "$go" "${go/!= 4/< 0}"
		test_a.py checks something else, though no code changed|edit test_a.py 'def test_a():\n assert f(2) == 4' 'def test_a():\n assert f(2)'
		t/a.bats checks something else, though no code changed|edit t/a.bats '@test a {\n[ $(f) = 4 ]\n}' '@test a {\n:\n}'
		should check asserts nothing|edit b.test.js - 'const assert = require("assert")\nit("should check", () => { require("./check") })'
		b.test.js asserts nothing|edit b.test.js - 'const assert = require("assert"), b = require("./b")'
		test_b asserts nothing|edit test_b.py - 'def test_b():\n    pass  # assert later'
		TestB asserts nothing|edit a_test.go "$go" "$go\nfunc TestB(t *testing.T) { t.Log(f(1)) }"
		b asserts nothing|edit tests/b.rs - '#[test]\nfn b() { f(); }\n#[test]\n#[should_panic]\nfn c() { f(); }'
		a.test.js skips a test or expects it to fail|code; edit a.test.js "$a" "$a\n${b/test/test.skip}"
		test_b.py skips a test or expects it to fail|edit test_b.py - '@pytest.mark.xfail\ndef test_b(): assert 0'
		|code; edit a.test.js "$a" "$b\n$a"
		|code; edit a.test.js "$a" "${a/f(2)/double(2)}"
		|edit a.test.js "$a" "test('a', () => {\r\n\tassert.equal(\r\n\t\tf(2),\r\n\t\t4,\r\n\t);\r\n});"
		|edit a.test.js "$a\n$b" "$a"; edit b.test.js - "$b"
		|edit a.test.js 'it("x", () => {})' 'it("x", () => {})\n'"$a"
		|edit b.test.js - 'function twice(x) { assert(f(x)) }\nit("b", () => twice(1))'
		|edit b.test.js - 'test("all", () => {\n  it("b", () => { assert(1) })\n})'
		|edit test_b.py - '@pytest.mark.skipif(WINDOWS)\ndef test_b():\n    with pytest.raises(E):\n        f()'
		|edit a_test.go "$go" "$go\nfunc TestB(t *testing.T) { roundTrip(t, 1) }"
		|code; edit t/a.bats '1\n2' 1
	END
}

@test "a test that asserts nothing demonstrates nothing, named or by its file" {
	local body now expected
	while IFS='|' read -r body now expected; do
		afresh
		edit src/c.js - 1 && edit c.test.js - "const c = require('./src/c')\\ntest('c', () => { $body })"
		run evidence requireTest=true "checks+=$(eval "$now")" "newTestsChecks+=$(ended test 1)"
		is "$body, $now: $(field '.failedCheck // .provenBy[0]')" "$body, $now: $expected"
	done <<-'END'
		assert(c)|tap test a b c|c
		c|tap test a b c|require-test
		assert(c)|ended test 0|c.test.js
		c|ended test 0|require-test
	END
}

@test "a new test that is skipped is named, and one that was skipped before is not" {
	parent "$(tap test a 'b # skip')"
	edit src/a.c 1 2 && edit t/c.bats - 1
	run -0 evidence evidence=false "checks+=$(tap test a 'b # skip' 'c # skip')"
	is "$(field .attention)" '[{"kind":"tests_weak","detail":"c is skipped"}]'
}

@test "having flaked does not let a test be changed, if it fails twice as it was" {
	local edits again expected known was='it("a", () => {\nassert(4)\n})'
	known=(protectTests=true "knownFlaky+=$(flakes '-a b' 'a b' -- -r knownFlaky)"
		"knownFlaky+=$(printf test | sha256sum | cut -c 1-16)")
	while IFS='|' read -r edits again expected; do
		afresh
		edit src/a.c 1 2 && eval "$edits"
		run evidence "${known[@]}" "checks+=$(tap test a b)" "newTestsChecks+=$(tap test a b)" \
			"oldTestsChecks+=$(eval "${again%;*}")" "oldTestsChecksAgain+=$(eval "${again#*;}")"
		is "$edits, $again: $(field '.failedCheck // .outcome')" "$edits, $again: $expected"
	done <<-'END'
		edit t/a.bats "$was" "${was/4/6}"|tap test -a b|protect-tests
		edit t/a.bats "$was" "${was/assert/return\\nassert}"|tap test -a b|protect-tests
		edit t/a.bats "$was" "${was/4/6}"|ended test 1|protect-tests
		edit t/a.bats "$was" "${was/4/6}"|tap test -a b; tap test a b|passed
		edit t/a.bats "$was" "$was\n${was/a/c}"|tap test -a b|passed
		edit t/b.bats "$was" "${was/4/6}"|tap test -a b|passed
	END
}

@test "jest has loaded only what it opened twice" {
	local jest='{"name":"test","exitCode":0,"output":"Test Suites: 1 passed, 1 total\nTests:       1 passed, 1 total\n"}'
	parent "$jest"
	edit a.js 1 2 && edit b.js 1 2
	run -0 evidence "checks+=$(jq -c '.opened = ["a.js", "b.js", "a.js"]' <<<"$jest")"
	is "$(field '[.proof, .attention[].detail]')" '["exercised","b.js"]'
}

@test "each extra run is asked for once, and once more if a claim rests on a doubtful red" {
	local new old more expected operands
	edit src/a.c 1 2 && edit t/a.bats 1 2 && edit t/c.bats - 1
	while IFS='|' read -r new old more expected; do
		operands=()
		# shellcheck disable=SC2086 # they are words
		{
			[[ ! $new ]] || operands+=("newTestsChecks+=$(tap test $new)")
			[[ ! $old ]] || operands+=("oldTestsChecks+=$(tap test $old)")
		}
		run eval "evidence asksForRuns=true \"\${operands[@]}\" $more"
		is "$new|$old|$more: $status $(field '.nextRun.name // ([.provenBy[], .attention[].kind] | join(";") | sub("^$"; "nothing"))')" \
			"$new|$old|$more: $expected"
	done <<-'END'
		|||1 newTests
		a b -c|||1 oldTests
		a b -c|-a b||0 t/c.bats > c;tests_changed
		a b c|a b|companyFailures=1|0 nothing
		a b -c|a b|companyFailures=1|1 newTestsAgain
		a b -c|a b|companyFailures=1 "newTestsChecksAgain+=$(tap test a b c)"|0 nothing
		a b c|-a b|protectTests=true|1 oldTestsAgain
		a b c|-a b|protectTests=true "oldTestsChecksAgain+=$(tap test -a -b)"|0 tests_changed
		a b c|-a b|knownFlaky+=x "oldTestsChecksAgain+=$(tap test a b)"|0 nothing
	END
}

@test "a red that names no test is shown by its last lines" {
	run -1 tc-profile attribute baseSha=abc 'checks+={"name":"test","exitCode":2,"output":"1\n2\n\n3\n4\n5\n6\n\n"}'
	is "$(field .evidence | xargs)" '2 3 4 5 6'
}

@test "protectTests and requireTest send a task back, and a run that is missing is refused" {
	local runs=("newTestsChecks+=$(tap test a b)" "oldTestsChecks+=$(tap test a b)")
	edit t/a.bats 1 2
	run -0 evidence protectTests=true "checks+=$(tap test a b)" "${runs[@]}"
	run -1 evidence protectTests=true "checks+=$(tap test c b)" "${runs[@]}" --record journal
	is "$(field '[.failureClass, .failedCheck, .failingIds]')" '["gate","protect-tests",["a"]]'
	is "$(tc-profile --replay journal -r result)" same
	run -1 evidence requireTest=true "checks+=$(tap test a b)" "${runs[@]}"
	is "$(field .failedCheck)" require-test
	run -0 evidence requireTest=true "checks+=$(tap test a b)" "newTestsChecks+=$(tap test -a b)" "${runs[1]}"
	run -2 evidence "checks+=$(tap test a b)" "${runs[0]}"
	has "$output" 'oldTestsChecks: no result for "test"'
	run -2 tc-profile experiments changedPaths+=a
	has "$output" 'diff is missing'
}

@test "a red is proved once more, and up to four times if all its failures are flaky" {
	local proofs expected known
	known=$(flakes '-a b' 'a b' -- -r knownFlaky)
	while IFS='|' read -r proofs expected; do
		run eval "flakes $proofs"
		is "$proofs: $status $(field '[.outcome // (select(.again) | "again"), .stands // .reason // empty, .flaky[]] | join(";")')" "$proofs: $expected"
	done <<-END
		'a b'|0 passed
		'-a b'|1 again
		'-a b' 'a b'|0 passed;t/a.bats > a
		'-a b' '-a b'|1 failed;failed_again
		'-a b' 'a -b'|1 again;t/a.bats > a;t/b.bats > b
		'-a -b' '-a b'|1 failed;failed_again;t/b.bats > b
		'-a b' '-a b' '-a b' '-a b' -- knownFlaky+=$known|1 again
		'-a b' '-a b' '-a b' '-a b' '-a b' -- knownFlaky+=$known|1 failed;retries_spent
		'-a -b' '-a -b' -- knownFlaky+=$known|1 failed;failed_again
		'a b -c'|1 failed;own_test
		'+a b -c'|1 again
		'+a b -c' 'a b -c'|1 failed;own_test
		'+a b -c' 'a b c'|0 passed;t/c.bats > c
		'a b -c' 'a b c'|1 failed;test: t/c.bats > c is flaky: it both failed and passed on this code;t/c.bats > c
		'-a b' -- changedPaths+=t/a.bats|1 failed;own_test
		'a b' -- markedPaths+=x|1 failed;conflict_markers
		-- 'proofs+={"checks":[{"name":"test","timedOut":true}]}'|1 failed;timed_out
		-- 'proofs+={"checks":[$(ended test 9)]}' 'proofs+={"checks":[$(tap test a b)]}'|0 passed;test
	END
	edit t/a.bats 1 '1\n2'
	is "$(flakes '-a b' -- -r again)" true
}

@test "a gate that keeps failing in company and passing alone is run one at a time" {
	is "$(flakes '+-a b' 'a b' -- companyFailures=1 | jq -c '[.companyFailures, .oneAtATime]')" '[2,null]'
	is "$(flakes '+-a b' 'a b' -- companyFailures=2 | jq -c '[.companyFailures, .oneAtATime]')" '[3,true]'
	is "$(flakes '+-a b' '-a b' -- companyFailures=2 | jq .companyFailures)" null
	is "$(flakes '+-a b' 'a b' -- known=true | jq .companyFailures)" null
	is "$(flakes '-a b' 'a b' -- companyFailures=2 -r companyFailures)" 0
}

@test "at the baseline only what fails twice is excused" {
	local first second expected
	is "$(flakes '-a -b' -- baseline=true -r again)" true
	is "$(flakes '-a b' 'a -b' -- baseline=true -r outcome)" failed
	while IFS='|' read -r first second expected; do
		run -0 tc-profile baseline revision=abc 'gate:=[{"name":"test","cmd":"t"}]' \
			"earlierChecks+=$(eval "$first")" "checks+=$(eval "$second")"
		is "$(field '[.baseline == .checks.test, .baseline.attributable, .baseline.failing_ids[]]')" "$expected"
	done <<-'END'
		tap test -a -b|tap test -a b|[true,true,"t/a.bats > a"]
		tap test -a b|tap test -a -b|[true,true,"t/a.bats > a"]
		tap test a b|tap test -a b|[true,true]
		tap test -a b|tap test a b|[true,true]
		tap test a b|ended test 9|[true,true]
		ended test 9|ended test 9|[true,false]
	END
}
