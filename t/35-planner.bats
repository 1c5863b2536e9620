#!/usr/bin/env bats
# shellcheck disable=SC2016 # the backticks are Markdown
load helper

GOOD='{"tasks":[{"id":"a","prompt":"Do it.","paths":["src"],"check":"make test"}]}'

@test "the prompt has the goal or the specification, in a fence that it cannot close" {
	run -0 tc-manifest ask goal='Export to CSV.'
	has "$output" 'Do not write anything'
	has "$output" $'## The goal\n\n```\nExport to CSV.\n```'
	lacks "$output" 'last answer'
	printf '````\ncaf\xe9\0!\n' >spec
	run -0 tc-manifest ask specFile=spec
	has "$output" $'## The specification\n\n`````\n````\ncaf\xef\xbf\xbd\\0!\n`````'
	run -2 tc-manifest ask goal=a specFile=spec
	run -2 tc-manifest ask goal=' '
}

@test "the plan that the prompt shows is a good one" {
	tc-manifest ask goal=a >prompt
	run -0 tc-manifest draft messageFile=prompt -r plan.tasks.0.id
	is "$output" writer
}

@test "a later prompt has the last answer and its mistake" {
	echo "${GOOD/paths/path}" >answer
	run -1 tc-manifest draft messageFile=answer -r mistake
	run -0 tc-manifest ask goal=a lastAnswerFile=answer "mistake=$output"
	has "$output" '"path":["src"]'
	has "$output" 'unknown key "path": did you mean "paths"?'
}

@test "a plan is taken bare, fenced or among prose, and its commands are noted" {
	for message in "$GOOD" $'```json\r\n'"$(jq . <<<"$GOOD")"$'\r\n```' $'Here {it} is:\n\n'"$GOOD"$'\nIt has {one} task.'; do
		run -0 tc-manifest draft "message=$message"
		is "$(field '.plan, (.text | fromjson), .notes[]')" "$GOOD"$'\n'"$GOOD"$'\ncheck of a: make test'
	done
	run -0 tc-manifest draft "message=$(jq '.setup = "s" | .gate = [{name: "t", cmd: "a\nb"}]' <<<"$GOOD")" -r notes
	is "$output" $'setup: s\ngate: a\ngate: b\ncheck of a: make test'
}

@test "anything else is one mistake" {
	mistake() {
		run -1 tc-manifest draft "message=$2" -r mistake
		has "$output" "$1"
	}
	mistake 'holds no plan' ''
	mistake 'holds no plan' 'I could not decide.'
	mistake 'not JSON' "${GOOD%\}}"
	mistake 'more than one' "$GOOD"$'\n'"$GOOD"
	mistake 'there are none' '{"tasks":[]}'
	mistake 'closes a cycle' "$(jq '.tasks[0].blockedBy = ["a"]' <<<"$GOOD")"
	mistake 'is a pattern' "${GOOD/src/src/*.c}"
	mistake 'writable is not for a planner' "$(jq '.writable = ["/"]' <<<"$GOOD")"
	mistake 'limits is not for a planner' "$(jq '.limits = {}' <<<"$GOOD")"
	for setting in allowFewerTests=true allowMarkers=true 'risk="low"'; do
		mistake "${setting%=*} is not for a planner" "$(jq ".tasks[0].$setting" <<<"$GOOD")"
	done
}

@test "a path that the planner opens to every task is shown" {
	run -0 tc-manifest draft "message=$(jq '.sharedPaths = ["."]' <<<"$GOOD")" -r notes
	has "$output" 'every task may change .'
}

@test "its mistakes go back to it twice, and all of it replays" {
	for try in 1 2 3; do
		run -1 tc-manifest draft message=no "try=$try" --record journal -r retry
		retries+=" $output"
	done
	is "$retries" ' true true false'
	tc-manifest draft "message=${GOOD/make/token=alphaalphaalpha1 make}" try=3 --record journal
	tc-manifest ask 'goal=Use token=alphaalphaalpha1' --record journal
	is "$(tc-manifest --replay journal -r result | xargs)" 'same same same same same'
}
