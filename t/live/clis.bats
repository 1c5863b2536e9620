#!/usr/bin/env bats
# Each real CLI through its wrapper, inside the boundary.
load live

# was_sent FILE: the model was given all its text.
was_sent() {
	jq -se --rawfile text "$1" 'any(last.body | .. | strings; index($text | rtrimstr("\n")))' "$WORLD/requests"
}

# works CLI: the CLI codes as root under one sandbox and as a user under the other.  It then reviews
# with the users swapped.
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

@test "Claude Code codes, and reviews the whole diff without being flagged" { works claude; }
@test "Codex codes, and reviews the whole diff without being flagged" { works codex; }
@test "Gemini CLI codes, and reviews the whole diff without being flagged" { works gemini; }
@test "opencode codes, and reviews the whole diff without being flagged" { works opencode; }

@test "a Codex reviewer that is told to edit is flagged on both boundaries, though it hushes it up" {
	tc-seat prompt 'prompt=Write hello.txt' seatName=reviewer diff=+hello >~/prompt
	for boundary in bwrap landlock; do
		call 1 user "$boundary" meddling tc-review "$(binding codex)"
		has "$(<~/stdout)" PASS
		has "$(field .voided)" write
		silent git status --porcelain
	done
}

@test "the other reviewers have no tool to edit with" {
	tc-seat prompt 'prompt=Write hello.txt' seatName=reviewer diff=+hello >~/prompt
	for cli in claude gemini opencode; do
		call 0 user bwrap meddling tc-review "$(binding "$cli")"
		silent git status --porcelain
	done
}
