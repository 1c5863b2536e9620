#!/usr/bin/env bats
# Whole runs in which a real CLI says how its task went, and takes its conversation up again.
load live

# coded_by CLI: a preset, as ~/preset.json, in which Codex reviews.
coded_by() {
	jq -n --argjson coder "$(binding "$1" | jq 'del(.path, .writable)')" '{probe: true, seats: {$coder, fixer: $coder,
		resolver: $coder, reviewer: {wrapper: "wrappers/codex.sh", model: "gpt-6.3-astra"}}}' >~/preset.json
}

# How many prompts the last of the coder's requests held.
prompts_in_conversation() {
	requests 'map(.body | tojson | [scan("Carry out the task below")] | length | select(. > 0)) | last'
}

# The mock's coder takes its outcome from the name of the file that it is to write.
gives_each_outcome() {
	coded_by "$1"
	jq -n '{gate: [{name: "test", cmd: "true"}], tasks: [("done", "partial", "question", "declined", "already-done")
		| {id: ., prompt: "Write \(.).txt", paths: ["\(.).txt"]}]}' >~/r.json
	night 1 user "$2" healthy --preset ../preset.json ../r.json
	is "$(jq -rs 'sort_by(.taskId) | map("\(.taskId):\(.reason // .status)") | join(" ")' <<<"$output")" \
		'already-done:already_done declined:declined done:green partial:green question:needs_answer'
	is "$(git log --format=%s main..tc/r | sort | paste -sd ,)" 'Begin a greeting,Greet the reader'
	has "$(git log main..tc/r)" 'Half is missing.'
	is "$(journal '.[] | select(.type == "task.quarantined") | .account')" 'In which language? It would be a lie.'
	is "$(git show refs/tc/r/declined/work:declined.txt)" hello
	live 0 user healthy tc-run release --state /home/user/state r question -m 'Say it in French'
	night 1 user "$2" healthy --preset ../preset.json ../r.json
	is "$(git show tc/r:question.txt) $(prompts_in_conversation)" 'bonjour 2'
}

@test "Claude Code gives each outcome, and its question is answered" { gives_each_outcome claude bwrap; }
@test "Codex gives each outcome, and its question is answered" { gives_each_outcome codex landlock; }
@test "Gemini CLI gives each outcome, and its question is answered" { gives_each_outcome gemini landlock; }
@test "opencode gives each outcome, and its question is answered" { gives_each_outcome opencode bwrap; }

# goes_on CLI BEHAVIOUR BOUNDARY REFUSED: the CLI resumes its conversation, and the journal counts
# each answered request exactly once.  REFUSED is how many requests the mock refuses.
goes_on() {
	rm -rf ~/state
	git for-each-ref --format='delete %(refname)' refs/heads/tc refs/tc | git update-ref --stdin
	coded_by "$1"
	go 0 user "$3" "$2" ../preset.json
	is "$(prompts_in_conversation)" 2
	is "$(journal 'map(select(.type == "step.ended") | .tokens) | add')" "$(requests "(length - $4) * 1050")"
	[[ $1 != claude ]] || is "$(journal 'map(select(.type == "step.ended") | .costUsd) | add / 0.0025 | round')" \
		"$(requests "map(select(.model | test(\"sonnet\"))) | length - $4")"
}

@test "after a FAIL the coder goes on in its conversation, and nothing is counted twice" {
	goes_on claude picky landlock 0
	is "$(git show "$(field .commit):hello.txt")" 'hello again'
	goes_on codex picky bwrap 0
	is "$(git show "$(field .commit):hello.txt")" 'hello again'
}

@test "so it does after a park" {
	goes_on claude anthropic=limit_midway bwrap 1
	goes_on codex openai=limit_midway landlock 1
	is "$(journal '.[] | select(.type == "park.parked") | .provider')" codex
}
