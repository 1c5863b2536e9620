#!/usr/bin/env bats
# The commands record as a gate's results make it, and as brief and show present it.
load helper

setup() {
	seal
	export TC_NOW=2030-01-01T00:00:00Z
}

GATE='[{"name":"unit","cmd":"./unit"},{"name":"lint-2","cmd":"./lint"}]'

# adopt UNIT LINT: records a gate whose checks ended so.
adopt() {
	tc-profile baseline - revision=abc "gate:=$GATE" \
		<<<"{\"green\":false,\"checks\":[{\"name\":\"lint-2\",\"output\":\"\",$2},{\"name\":\"unit\",\"output\":\"\",$1}]}"
}

# store FILTER: a record in its oldest form, changed by a jq filter.
store() {
	mkdir -p .loki/state
	jq "$1" >.loki/state/repo-profile.json <<<'{"version": 1, "revision": "abc", "created_at": "then",
		"commands": [{"kind": "test", "cmd": "npm test", "source": "package.json", "duration_s": 3}],
		"baseline": {"ran": true, "exit_code": 1, "attributable": true, "failing_ids": ["a > b"]}}'
}

@test "a gate's results are recorded by name, with nothing run and no git" {
	printf '#!/bin/sh\ntouch ran\n' | tee unit >../bin/git
	chmod +x unit ../bin/git
	LOKI_DIR=../loki run -0 adopt '"exitCode":0' '"exitCode":2'
	is "$output" "$(<../loki/state/repo-profile.json)"
	is "$(field '[.schema_version, .version, .revision, .created_at]')" '[1,1,"abc","2030-01-01T00:00:00Z"]'
	is "$(field '[.commands[] | [.kind, .cmd, .validated, .exit_code]]')" \
		'[["test","./unit",true,0],["lint","./lint",true,2]]'
	is "$(field '[.baseline == .checks.unit, .checks[].attributable]')" '[true,true,false]'
	is "$(ls -A)" unit
}

@test "a check that timed out or could not start is not validated" {
	run -0 adopt '"exitCode":137,"timedOut":true' '"exitCode":127'
	is "$(field '[.commands[].validated, .baseline.timed_out, .baseline.attributable]')" '[false,false,true,false]'
}

@test "results need their revision, and one for each check" {
	run -2 tc-profile baseline "gate:=$GATE" 'checks:=[]'
	has "$output" revision
	run -2 tc-profile baseline "gate:=$GATE" 'checks:=[]' revision=abc
	has "$output" 'no result for "unit"'
	[[ ! -e .loki ]]
}

@test "the brief gives the commands and the known-red ids, and nothing that varies" {
	store '.checks = {test: .baseline, more: {failing_ids: ["c"]}}'
	run -0 tc-profile brief repo=.
	is "$output" 'Repo commands:
- test: npm test
Known red (failing before any change of yours):
- a > b
- c'
}

@test "a long list of ids is cut, and an id stays on its line" {
	store '.baseline.failing_ids = ["x\n\u001b[2J", (range(59) | tostring)]'
	run -0 tc-profile brief repo=.
	is "${lines[3]}" '- x\n\x1b[2J'
	is "${lines[-1]}" '- (and 10 more)'
}

@test "there is no brief from a record that is missing, corrupt or of another version" {
	local change
	silent tc-profile brief repo=.
	for change in '.schema_version = 2' '.commands = [7]' '"text"'; do
		store "$change"
		run -0 tc-profile brief repo=.
		is "$output" ''
	done
}

@test "show presents both records, or says how to make them, and writes nothing" {
	run -0 tc-profile show repo=.
	has "$output" 'Facts: absent'
	has "$output" 'Commands: absent'
	is "$(tc-profile show --json repo=.)" '{"facts":null,"commands":null}'
	[[ ! -e .loki ]]
	touch go.mod
	tc-profile facts --on repo=.
	store .
	run -0 tc-profile show repo=.
	has "$output" 'Facts: fresh'
	has "$output" 'npm test  (package.json)'
	has "$output" $'Baseline: red with exit 1\n  a > b'
	run -0 tc-profile show --json repo=.
	is "$(field '[.facts.namespace, .commands.revision]')" '["work","abc"]'
}
