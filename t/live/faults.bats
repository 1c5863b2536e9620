#!/usr/bin/env bats
# Each real CLI through its wrapper, when its provider refuses.
load live

# fails CLI BEHAVIOUR 'STATUS CLASS'
fails() {
	echo 'Write hello.txt' >~/prompt
	call 1 user bwrap "$2" tc-park "$(binding "$1")"
	is "$(field '"\(.exitCode) \(.failureClass) \(.timedOut)"')" "$3 false"
}

is_refused() {
	fails "$1" bad_key '77 auth'
	fails "$1" no_credit '78 quota_exhausted'
	fails "$1" overload '69 provider_unavailable'
	fails "$1" cut '1 transient'
}

# Gemini gives a delay instead of a time, so the reset is late by as long as Gemini takes to exit.
is_limited() {
	local late
	fails "$1" usage_limit '75 rate_limited'
	late=$(($(date -d "$(field .resetAt)" +%s) - $(requests '.[0].reset')))
	((late >= 0 && late <= ${2:-0}))
}

@test "Claude Code: bad key, no credit, overload, cut stream" { is_refused claude; }
@test "Codex: bad key, no credit, overload, cut stream" { is_refused codex; }
@test "Gemini CLI: bad key, no credit, overload, cut stream" { is_refused gemini; }
@test "opencode: bad key, no credit, overload, cut stream" { is_refused opencode; }

@test "Claude Code says when a usage limit ends" { is_limited claude; }
@test "Codex says when a usage limit ends" { is_limited codex; }
@test "Gemini CLI says when a usage limit ends" { is_limited gemini 30; }

@test "opencode sleeps on a usage limit until its deadline" {
	echo 'Write hello.txt' >~/prompt
	# On a busy machine the first deadline may pass before it has started.
	for deadline in 20 120; do
		call 1 user bwrap usage_limit tc-park "$(binding opencode "$deadline")"
		[[ ! -s $WORLD/requests ]] || break
	done
	is "$(field .timedOut) $(requests length)" 'true 1'
}
