#!/usr/bin/env bats
# Each real CLI through its wrapper, inside the boundary.
load live

# was_sent FILE: the model was given all its text.
was_sent() {
	jq -se --rawfile text "$1" 'any(last.body | .. | strings; index($text | rtrimstr("\n")))' "$WORLD/requests"
}

# works CLI: as root in one boundary and as a user in the other, and the reviews crosswise.
works() {
	local place
	tc-seat prompt 'prompt=Write hello.txt' >~/prompt
	for place in 'root bwrap' 'user landlock'; do
		rm -f hello.txt
		call 0 "${place% *}" "${place#* }" healthy tc-park "$(binding "$1")"
		is "$(<~/stdout)" 'I wrote hello.txt.'
		is "$(git status --porcelain)" '?? hello.txt'
	done
	{ printf '%s\n' '@@ -1 +1 @@' '+@decorator \@a  !{c} é' && seq -f '+line %g' 20000; } >~/change
	tc-seat prompt 'prompt=Write hello.txt' seatName=reviewer diffFile=../change >~/prompt
	for place in 'user bwrap' 'root landlock'; do
		call 0 "${place% *}" "${place#* }" healthy tc-review "$(binding "$1")"
		is "$(field '[.verdict, .watched, .voided]')" '["PASS",true,null]'
		was_sent ~/change
		was_sent README
	done
}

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

# Gemini gives a delay and not a time, so it is late by as long as it takes to end.
is_limited() {
	local late
	fails "$1" usage_limit '75 rate_limited'
	late=$(($(date -d "$(field .resetAt)" +%s) - $(requests '.[0].reset')))
	((late >= 0 && late <= ${2:-0}))
}

@test "Claude Code codes, and reviews the whole diff without being flagged" { works claude; }
@test "Codex codes, and reviews the whole diff without being flagged" { works codex; }
@test "Gemini CLI codes, and reviews the whole diff without being flagged" { works gemini; }
@test "opencode codes, and reviews the whole diff without being flagged" { works opencode; }

@test "Claude Code: bad key, no credit, overload, cut stream" { is_refused claude; }
@test "Codex: bad key, no credit, overload, cut stream" { is_refused codex; }
@test "Gemini CLI: bad key, no credit, overload, cut stream" { is_refused gemini; }
@test "opencode: bad key, no credit, overload, cut stream" { is_refused opencode; }

@test "Claude Code says when a usage limit ends" { is_limited claude; }
@test "Codex says when a usage limit ends" { is_limited codex; }
@test "Gemini CLI says when a usage limit ends" { is_limited gemini 30; }

@test "opencode sleeps on a usage limit until its deadline" {
	echo 'Write hello.txt' >~/prompt
	call 1 user bwrap usage_limit tc-park "$(binding opencode 20)"
	is "$(field .timedOut) $(requests length)" 'true 1'
}

@test "a Codex reviewer that is told to edit is flagged on both boundaries, though it hushes it up" {
	tc-seat prompt 'prompt=Write hello.txt' seatName=reviewer diff=+hello >~/prompt
	for boundary in bwrap landlock; do
		call 1 user "$boundary" meddling tc-review "$(binding codex)"
		has "$(<~/stdout)" PASS
		has "$(field .voided)" write
		is "$(git status --porcelain)" ''
	done
}

@test "the other reviewers have no tool to edit with" {
	tc-seat prompt 'prompt=Write hello.txt' seatName=reviewer diff=+hello >~/prompt
	for cli in claude gemini opencode; do
		call 0 user bwrap meddling tc-review "$(binding "$cli")"
		is "$(git status --porcelain)" ''
	done
}
