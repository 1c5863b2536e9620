#!/usr/bin/env bats
# shellcheck disable=SC2016 # the notes quote commands
load helper

GATE='[{"name":"test","cmd":"t","optional":false},{"name":"lint","cmd":"l","optional":true},
	{"name":"build","cmd":"b","optional":true,"timeoutSeconds":5}]'

# results TEST LINT BUILD: the answer of a gate whose checks ended with these codes.
results() {
	jq -nc '{green: false, checks: [["test", "lint", "build"], $ARGS.positional] | transpose
		| map({name: .[0], exitCode: .[1], timedOut: false, output: "boom"})}' --jsonargs "$@"
}

@test "the gate is the first test command, then the other kinds as optional checks" {
	touch go.mod a.go
	printf 'test:\nlint:\n' >Makefile
	run -0 tc-profile gate repo=.
	is "$(field '.gate[] | "\(.name) \(.optional) \(.cmd)"')" 'test false go test ./... -v
lint true go vet ./...
lint-2 true make lint
build true go build ./...'
	is "$(field .setup)" 'go mod download'
}

@test "with no test command there is no gate" {
	echo lint: >Makefile
	run -1 tc-profile gate repo=.
	is "$output" '{"gate":[],"setup":null}'
}

@test "a gate or a setup that is given is kept" {
	touch go.mod
	run -0 tc-profile gate 'gate:=[{"name":"a","cmd":"b"}]'
	is "$output" '{"gate":[{"name":"a","cmd":"b"}],"setup":"go mod download"}'
	is "$(tc-profile gate setup=mine -r setup)" mine
	run -0 tc-profile gate repo=gone 'gate:=[{"name":"a","cmd":"b"}]' 'setup:=""'
	is "$(field .setup)" null
}

@test "optional checks that were red are dropped" {
	run -0 tc-profile gate - repo=gone "gate:=$GATE" < <(results 0 1 0)
	is "$(field .gate)" '[{"name":"test","cmd":"t"},{"name":"build","cmd":"b","timeoutSeconds":5}]'
	is "$(field '[.redChecks, .knownRed]')" '[[],[]]'
	is "$(field .notes)" 'dropped `l` from the gate, as it fails on the untouched tree'
}

@test "a red check that names no tests is a no, unless allowRedBase" {
	run -1 tc-profile gate - "gate:=$GATE" --record journal < <(results 1 0 0)
	is "$(field .redChecks)" '["test"]'
	run -0 tc-profile gate - "gate:=$GATE" allowRedBase=true < <(results 1 0 0)
	is "$(field .redChecks)" '["test"]'
	is "$(tc-profile --replay journal -r result)" same
}

@test "a refusal has the log's own error, and the fix that suits it" {
	local gate='gate:=[{"name":"test","cmd":"make"}]' log='"output":"cc -c a.c\nmake: cc: No such file\nLeaving\n"'
	run -1 tc-profile gate "$gate" "checks+={\"name\":\"test\",\"exitCode\":2,$log}"
	has "$(field .reason)" 'tree: make: cc: No such file; it exited 2, and no failing test accounts for that'
	has "$(field .fix)" allowRedBase
	run -1 tc-profile gate "$gate" "checks+={\"name\":\"test\",\"exitCode\":127,$log}"
	has "$(field .fix)" 'install that command'
}

@test "a check with no result, or a name used twice, is refused" {
	run -2 tc-profile gate "gate:=$GATE" 'checks:=[]'
	has "$output" 'no result for "test"'
	run -2 tc-profile gate 'gate:=[{"name":"a","cmd":"b"},{"name":"a","cmd":"c"}]'
	has "$output" 'two checks are called "a"'
}

# fix_for NAME CODE OUTPUT: leaves the refusal of a check or a setup that ended so.
fix_for() {
	printf '%b\n' "$3" >log
	run -1 tc-profile gate 'gate:=[{"name":"test","cmd":"t"}]' \
		"checks+={\"name\":\"$1\",\"exitCode\":$2,\"outputFile\":\"log\",\"root\":\"/w\"}"
}

@test "a write that the boundary refused is named, and a missing tool is not put down to a red base" {
	fix_for setup 1 " ERROR  EROFS: read-only file system, mkdir '/home/u/.tools'\na\nb\nc\nd\ne\nf"
	has "$(field .reason)" "mkdir '/home/u/.tools'; the boundary does not let it write to /home/u/.tools"
	has "$(field .fix)" '"writable"'
	fix_for test 1 "/usr/bin/touch: cannot touch '/tmp/x': Permission denied"
	has "$(field .reason)" 'write to /tmp/x'
	fix_for test 2 '/bin/sh: 1: cannot create /opt/x: Read-only file system'
	has "$(field .reason)" 'write to /opt/x'
	fix_for test 1 "open('/w/a/b'): Permission denied"
	lacks "$(field .fix)" writable
	fix_for test 1 '/usr/bin/python3: No module named pytest'
	has "$(field '.reason + .fix')" 'No module named pytest; a command in it is missing or cannot be runinstall'
	fix_for test 2 'make: cc: No such file or directory\nmake: *** [Makefile:2: test] Error 127'
	lacks "$(field .fix)" allowRedBase
	fix_for setup 1 'npm error 404'
	has "$(field .fix)" 'give another "setup"'
}

@test "a refusal quotes the error, and not the trace or the wrapper's lines after it" {
	local quoted before after trace='at a\nat b\nat c\nat d\nat e'
	while IFS='|' read -r before quoted after; do
		fix_for setup 1 "$before\n$quoted\n$after"
		has "$(field .reason)" "tree: $quoted; it has to succeed"
	done <<-END
		Error: expected by a test|TypeError: f is not a function|$trace\n\nNode.js v20.1.0
		npm error code 1|npm error gyp ERR! stack Error: 404 response|$trace\nnpm error gyp ERR! not ok
		cc a.c|a.c:1:2: error: no b|$trace\nmake: *** [Makefile:2: a] Error 1
		Looking|ERROR: No matching distribution found for b|
		./run|connection refused|make[1]: *** [Makefile:2: test] Error 1\nmake[1]: Leaving directory
		|make: *** [Makefile:2: test] Error 1|
	END
	fix_for setup 1 "npm error code E404\nnpm error 404 Not Found - GET b\n$trace"
	has "$(field .reason)" 'Not Found - GET b;'
}

# offers [OPERAND...]: leaves the candidates in $CANDIDATES, and a line for each in `offered`.
offers() {
	CANDIDATES=$(tc-profile gate --candidates "$@" | jq -c .candidates)
	jq -r '.[] | "\(.gate[0].cmd) < \(.setup)"' <<<"$CANDIDATES" >offered
}

@test "the candidates are the project's other ways to test, whatever is installed" {
	printf '[testenv]\ncommands = pytest\n' >tox.ini
	echo '{"scripts":{"test":"jest"}}' >package.json
	touch a.py b.py
	offers
	is "$(<offered)" $'tox -e py < null\npython3 -m pytest < null\nPYTHONPATH=. pytest < null'
	is "$(tc-profile gate --candidates absent+=tox -r likely.gate.0.cmd)" 'python3 -m pytest'
	has "$(tc-profile gate --candidates -r notes)" 'as tox is not on PATH'
	mkdir src
	printf '[project]\nname = "a"\n' | tee uv.lock >pyproject.toml
	offers
	is "$(sed -n '1p;4p' offered)" $'uv run pytest < uv sync --frozen\nPYTHONPATH=src python3 -m pytest < null'
	offers 'gate:=[{"name":"a","cmd":"mine"}]'
	is "$(cut -c -17 offered)" $'mine < uv sync --\nmine < python3 -m\nmine < null'
	offers 'gate:=[{"name":"a","cmd":"mine"}]' setup=mine
	is "$CANDIDATES" '[]'
}

@test "only the programs of discovered commands are looked up on PATH" {
	touch go.mod a.go
	run -0 env PATH="$TC_BUILD/bin" tc-profile gate --candidates 'gate:=[{"name":"a","cmd":"mine"}]'
	is "$(field '.likely | [.gate[0].cmd, .setup]')" '["mine",null]'
	rm go.mod a.go
	echo test: >Makefile
	is "$(tc-profile gate --candidates 'setup=source env.sh' -r likely.setup)" 'source env.sh'
	run -0 tc-profile gate --candidates absent+=make
	is "$(field .likely)" null
	has "$(field .notes)" 'likely to be refused'
}

@test "make check, a step of CI after those that prepare it, and a project in a subfolder are candidates" {
	printf 'test: tests\ntests:\ncheck:\n' >Makefile
	offers
	is "$(<offered)" $'make test < null\nmake check < null'
	rm Makefile
	mkdir -p .github/workflows lib
	echo 'on: push
jobs: {a: {steps: [run: git clone x/bats.git bats, run: cmake lib, run: make -j2, run: ctest]}}' \
		>.github/workflows/ci.yml
	printf 'option(DISABLE_TESTS "" OFF)\noption(A_NO_TESTS "" OFF)\nenable_testing()\n' >lib/CMakeLists.txt
	offers
	is "$(cut -c -48 offered)" 'ctest < null
(cmake lib) && (make -j2) && ctest < null
cd lib && cmake -S . -B build && cmake --build b'
}

# tried STATUS RESULT [OPERAND...]: the candidate in turn gave that result.
tried() {
	run "-$1" tc-profile gate 'gate:=[{"name":"test","cmd":"t"}]' "candidates:=$CANDIDATES" \
		"checks+=$(jq -nc "{name: \"test\", exitCode: 0, output: \"\"} + $2")" --record journal "${@:3}"
	[[ $(field .again) != true ]] || CANDIDATES=$(field .candidates)
}

# three SETUP SETUP SETUP: the candidates t1, t2 and t3.
three() {
	CANDIDATES=$(jq -nc '$ARGS.positional | to_entries
		| map({gate: [{name: "test", cmd: "t\(.key + 1)"}], setup: .value, discovered: true})' --args "$@")
}

@test "a candidate that cannot run or tests nothing is passed over, and the last word is the first's error" {
	three a a a
	tried 1 '{exitCode: 127, output: "sh: 1: t1: not found"}'
	is "$(field '[.again, .gate[0].cmd]')" '[true,"t2"]'
	tried 1 '{opened: []}'
	has "$(field .notes)" 'it runs no test and reads no source'
	local last=$CANDIDATES
	tried 0 '{opened: ["a.c"]}'
	has "$(field .notes)" 'the first that works here'
	tried 1 '{exitCode: 1, output: "1..3\nok 1 a\nnot ok 2 b\nnot ok 3 c\n"}'
	has "$(field .notes)" 'most of its tests fail'
	is "$(field .again) $CANDIDATES" "null $last"
	has "$(field .reason)" 't1: not found'
	is "$(tc-profile --replay journal -r result | sort -u)" same
}

# judged STATUS TRACKED OPENED OUTPUT: the only candidate exited 0 in a tree of those files.
judged() {
	tr ' ' '\0' <<<"$2 " >tracked
	tr ' ' '\0' <<<"$3 " >opened
	truncate -s -1 tracked opened
	three ''
	tried "$1" "{openedFile: \"opened\", output: \"${4-}\"}" trackedFile=tracked
}

@test "in a tree with no known source, a gate has to read the work or be a runner that finds no test yet" {
	judged 0 'Makefile README logo.png CODEOWNERS' Makefile
	judged 1 'Makefile a.f90 bin/tool' Makefile
	has "$(field .fix)" --gate
	judged 0 'Makefile a.f90 bin/tool' 'Makefile bin/tool'
	judged 0 'package.json guide.md data.bin' 'package.json guide.md'
	judged 1 'package.json guide.md a.js' 'package.json guide.md'
	judged 0 'package.json data.bin' package.json 'No tests found, exiting with code 0'
	judged 1 'package.json a.js' package.json 'No tests found, exiting with code 0'
	is "$(tc-profile --replay journal -r result | sort -u)" same
}

@test "a discovered gate whose tests all fail gets a warning, and is passed over if a write was refused" {
	local red='{exitCode: 1, output: "1..2\nnot ok 1 a\nnot ok 2 b\n"}'
	three a a a
	tried 0 '{exitCode: 1, output: "1..2\nok 1 a\nnot ok 2 b\n"}'
	tried 0 "$red" allowRedBase=true
	lacks "$output" warning
	tried 0 "$red"
	has "$(field .notes)" 'warning: every test of `t1`'
	tried 0 '{exitCode: 1, output: "1..1\nnot ok 1 a\n# assert text == \"Permission denied: /admin\"\n"}'
	tried 1 '{exitCode: 1, output: "1..1\nnot ok 1 a\n# touch: /opt/expected: Permission denied\n"}'
	tried 1 '{exitCode: 1, output: "1..1\nnot ok 1 a\n# touch: /opt/x: Read-only file system\n"}'
	has "$(field .fix)" writable
}

@test "the first candidate stays if it fails by name, times out or may be red; a failed setup is not run again" {
	three a a b
	tried 0 '{exitCode: 1, output: "1..1\nnot ok 1 a\n"}'
	tried 0 '{exitCode: 1}' allowRedBase=true
	tried 0 '{}'
	tried 1 '{exitCode: null, timedOut: true}'
	is "$(field .again)" null
	has "$(field .fix)" timeoutSeconds
	tried 1 '{name: "setup", exitCode: 1}'
	is "$(field '[.gate[0].cmd, .setup]')" '["t3","b"]'
}

@test "an old red test under Meson or Automake is excused by name, unless others were kept from running" {
	local name code
	while read -r name code; do
		tc-profile failures "outputFile=$ROOT/t/fixtures/harnesses/$name" "exitCode=$code" |
			jq -c '[.runner, .failingIds, .complete, .testsRun]'
	done >readings <<-'END'
		meson 2
		automake-k 2
		automake 2
	END
	is "$(<readings)" '["meson",["p:unit / old","p / crash"],true,4]
["automake",["a > old.sh"],true,4]
["automake",["a > old.sh"],false,3]'
	sed '/^Making check in b/a make[1]: *** [Makefile:9: b.o] Error 1' "$ROOT/t/fixtures/harnesses/automake-k" >log
	is "$(tc-profile failures outputFile=log exitCode=2 -r complete)" false
}

@test "a refusal quotes the last error as well as an earlier one, and not npm's account of it" {
	fix_for test 1 "Error: expected by a passing test$(printf '\\nfine%.0s' {1..9})\\nFAILED: cannot connect"
	has "$(field .reason)" 'FAILED: cannot connect'
	fix_for setup 3 'boom: no libfoo\nnpm error code 3\nnpm error path /w\nnpm error command failed'
	has "$(field .reason)" 'boom: no libfoo'
}
