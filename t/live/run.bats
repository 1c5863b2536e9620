#!/usr/bin/env bats
# tc-run with the shipped presets and the real Claude Code and Codex.
# shellcheck disable=SC2016 # it is for the inner shells
load live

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

@test "a bad key is found by a probe, before any work is paid for" {
	go 1 user bwrap bad_key claude
	is "$(field '"\(.status) \(.reason)"')" 'blocked provider_fault:claude:auth'
	is "$(calls)$(probes)" claude:opening:failed
}

@test "a provider that refuses connections is passed over for its fallback" {
	go 0 user bwrap anthropic=down claude-codex
	has_landed
	is "$(calls)" 'coder:codex reviewer:codex'
}

@test "--reserve holds calls back until the allowance resets" {
	go 0 user landlock healthy claude-codex --reserve 60
	has_landed
	is "$(journal '.[] | select(.type == "park.parked") | [.provider, .reason, (.resetAt | fromdate)]')" \
		"$(requests 'first.reset | [["claude", "reserve", .], ["codex", "reserve", .]] | map(tojson) | join(" ")')"
}

@test "a call that hangs after its result is judged" {
	local cli
	mkdir ~/slow
	for cli in claude codex; do
		printf '#!/bin/sh\n/mnt/clis/%s/node_modules/.bin/%s "$@"\ntest "$TC_SEAT" = probe || tail -f /dev/null\n' "$cli"{,} >~/slow/"$cli"
	done
	chmod +x ~/slow/*
	ENV=(sh -c 'PATH=$HOME/slow:$PATH exec "$@"' sh)
	go 0 user bwrap healthy claude-codex
	has_landed
	is "$(journal '.[] | select(.type == "step.ended" and .taskId and .seconds and .seat) | .seconds > 10')" 'true true'
}

@test "nothing lands on the word of a reviewer that tried to edit" {
	go 1 user bwrap openai=meddling claude-codex
	is "$(field .status)" quarantined
	has "$(field .reason)" review_void
}
