#!/usr/bin/env bats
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
