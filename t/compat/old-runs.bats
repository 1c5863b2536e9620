#!/usr/bin/env bats
# Today's build reads, replays and finishes runs that a release left.
# shellcheck disable=SC2016 # the agents' scripts are expanded where they run

load old-run

TOKEN='token=alphaalphaalpha1 and sk-ant-api03-0123456789'

# The coder's first call is refused for its key, after it has begun.
blocked_once() {
	agent "${1-}coder" 'echo "call $n" >>"src/a"; ((n > 1)) || exit 77'
}

# finds_its_run PROMPT
finds_its_run() {
	local command=(tc-run --preset "$PRESET" --gate 'sh check.sh' -m "$1" src/a)
	blocked_once
	as_released run -1 "${command[@]}"
	state_in "$(echo "$HOME"/.local/state/trustcore/*/*/journal.ndjson | xargs dirname)"
	reads
	has "$(tc-run status)" "${STATE##*/}"
	run -0 "${command[@]}"
	is "$(git branch --list --format '%(refname:short)' 'tc/*')" "tc/${STATE##*/}"
	is "$(git show "tc/${STATE##*/}:src/a")" $'call 1\ncall 2'
	carried_on
}

@test "the two builds are not the same one" {
	is "$(as_released command -v tc-run)" "$RELEASED/build/bin/tc-run"
	is "$(command -v tc-run)" "$BUILD/bin/tc-run"
}

@test "the presets that the release shipped still pass" {
	tc-seat check "$RELEASED"/presets/*.json
}

@test "a run that landed is still green with no call, takes a new task, and lands in the checkout" {
	plan '.tasks += [task("b") | .blockedBy = ["a"]]'
	as_released go 0
	local head before
	head=$(git rev-parse tc/r) before=$(calls)
	reads
	go 0
	is "$(ended a) $(ended b) $(calls) $(git rev-parse tc/r)" "green green $before $head"
	plan '.tasks += [task("b") | .blockedBy = ["a"]] + [task("c")]'
	go 0 --land
	is "$(git rev-parse main^) $(<src/c)" "$head c"
	carried_on
	tc-run --state "$STATE" clean
}

@test "a parked run is woken, and goes on with the edits that it had" {
	unset TC_NOW
	agent coder 'echo "call $n" >>src/a; ((n > 1)) || limit 3600'
	as_released go_on
	await '.type == "park.parked"'
	as_released tc-run --state "$STATE" stop
	ends 143
	reads
	tc-run --state "$STATE" wake
	go 0
	is "$(git show tc/r:src/a)" $'call 1\ncall 2'
	is "$(events park.parked .parkCount)" 1
	carried_on
}

@test "a quarantine holds, until the task is mended by hand in the workspace that it names" {
	agent coder 'echo broken >src/a; echo kept >src/a2'
	plan '.tasks[0].paths += ["src/a2"]'
	as_released go 1
	local before workspace=$STATE/tasks/a/workspace
	before=$(calls)
	reads
	go 1
	has "$(ended a)" quarantined
	is "$(calls)" "$before"
	echo mended >"$workspace/src/a"
	go 0
	is "$(git show tc/r:src/a tc/r:src/a2)" $'mended\nkept'
	is "$(calls 'a coder')" 1
	carried_on
}

@test "a task that was mended before today's build first saw it lands too" {
	agent coder 'echo broken >src/a'
	as_released go 1
	echo mended >"$STATE/tasks/a/workspace/src/a"
	reads
	go 0
	is "$(git show tc/r:src/a) $(calls 'a coder')" 'mended 1'
	carried_on
}

@test "a quarantined task is released, and goes on from its work" {
	agent coder 'echo broken >src/a; echo kept >src/a2'
	plan '.tasks[0].paths += ["src/a2"]'
	as_released go 1
	reads
	agent coder 'echo mended >src/a'
	agent fixer 'echo mended >src/a'
	tc-run --state "$STATE" release r a
	go 0
	is "$(git show tc/r:src/a tc/r:src/a2)" $'mended\nkept'
	carried_on
}

@test "tasks that were blocked, by a provider and by that task, go on" {
	blocked_once a.
	plan '.tasks += [task("b") | .blockedBy = ["a"]]'
	as_released go 1
	has "$(ended a), $(ended b)" 'blocked provider_fault'
	reads
	go 0
	is "$(landed) $(git show tc/r:src/a)" $'a b call 1\ncall 2'
	carried_on
}

@test "a run with a setup and a copied file goes on, and neither lands" {
	blocked_once
	echo mine >env.ignored
	plan '.setup = "echo made >made.ignored" | .copy = ["env.ignored"] |
		.gate[0].cmd = "grep made made.ignored && grep mine env.ignored && sh check.sh"'
	as_released go 1
	reads
	go 0
	is "$(git diff --name-only main tc/r) $(git show tc/r:src/a)" $'src/a call 1\ncall 2'
	carried_on
}

@test "a run in a repository with a submodule goes on" {
	mkdir ../library && echo shared >../library/file && commit_all ../library
	git -c protocol.file.allow=always submodule -q add "$BATS_TEST_TMPDIR/library" vendor
	commit_all
	blocked_once
	plan '.gate[0].cmd = "grep shared vendor/file"'
	as_released go 1
	reads
	go 0
	is "$(git diff --name-only main tc/r) $(git show tc/r:src/a)" $'src/a call 1\ncall 2'
	carried_on
}

@test "tasks with a token in their prompts are still the same tasks, landed or quarantined" {
	agent b.coder 'echo broken >src/b'
	plan ".tasks += [task(\"b\")] | .tasks[].prompt += \" Use $TOKEN.\""
	as_released go 1
	local before
	before=$(calls)
	reads
	go 1
	is "$(field .status | xargs) $(calls)" 'green quarantined '"$before"
	carried_on
}

@test "the same -m finds its run in the default folder" {
	finds_its_run 'Write a note'
}

@test "so does a -m with a token in it" {
	finds_its_run "Use $TOKEN"
}

@test "a run goes on with the gate that it settled, though the journal has it masked" {
	blocked_once
	plan 'del(.gate)'
	as_released go 1 --gate ": '{[{}]}' \"$TOKEN\"; sh check.sh"
	reads
	go 0
	is "$(landed) $(jq -r '.[0].cmd' "$STATE/settled/gate")" "a : '{[{}]}' \"$TOKEN\"; sh check.sh"
}
