#!/usr/bin/env bats
# tc-run with the shipped presets and the real Claude Code and Codex.
load live

# go STATUS USER BOUNDARY BEHAVIOUR PRESET.  Under TC_NOW a park is over at once.
go() {
	live "$1" "$2" "$4" "TC_SANDBOX=$3" "TC_NOW=$(date -u +%FT%TZ)" tc-run --preset "$5" --state /home/user/state \
		--gate 'test ! -e hello.txt || grep hello hello.txt' -m 'Write hello.txt'
}

# journal FILTER: a jq filter over the array of events, with a word for each result.
journal() {
	jq -rs "[$1 | tostring] | join(\" \")" ~/state/journal.ndjson
}

# Who was called, in order.
calls() {
	journal '.[] | select(.type == "step.started" and .seat and .step != "park") | "\(.seat):\(.binding.provider)"'
}

has_landed() {
	is "$(field '"\(.status) \(.review)"')" 'green independent'
	is "$(git show "$(field .commit):hello.txt")" hello
	is "$(git diff --name-only main "$(git branch --list --format='%(refname)' 'tc/*')")" hello.txt
}

@test "claude-codex lands a task, on bubblewrap" {
	go 0 user bwrap healthy claude-codex
	has_landed
	is "$(calls)" 'coder:claude reviewer:codex'
}

@test "claude-codex lands a task, on Landlock" {
	go 0 root landlock healthy claude-codex
	has_landed
	is "$(calls)" 'coder:claude reviewer:codex'
}

@test "claude lands a task, reviewed by another model" {
	go 0 root bwrap healthy claude
	has_landed
	is "$(requests 'map(.model | split("-")[1]) | unique')" '["opus","sonnet"]'
}

@test "codex lands a task, reviewed by another model" {
	go 0 user landlock healthy codex
	has_landed
	is "$(requests 'map(.model) | unique')" '["gpt-6.2-sol","gpt-6.3-astra"]'
}

@test "a usage limit parks the coder and the reviewer, and the task then lands" {
	go 0 user bwrap limit_once claude-codex
	has_landed
	is "$(journal '.[] | select(.type == "park.parked") | .provider')" 'claude codex'
	is "$(journal 'first(.[] | select(.type == "park.parked")) | .resetAt | fromdate')" "$(requests '.[0].reset')"
}

@test "a bad key stops the run after one call" {
	go 1 user bwrap anthropic=bad_key claude-codex
	is "$(field .status)" blocked
	has "$(field .reason)" auth
	is "$(calls)" coder:claude
}

@test "a refused connection falls back" {
	go 0 user bwrap anthropic=down claude-codex
	has_landed
	is "$(calls)" 'coder:claude coder:codex reviewer:codex'
}

@test "nothing lands on the word of a reviewer that tried to edit" {
	go 1 user bwrap openai=meddling claude-codex
	is "$(field .status)" quarantined
	has "$(field .reason)" review_void
}
