#!/usr/bin/env bash
# A scripted stand-in for an agent, which calls no model.  It obeys these lines of a prompt:
#
#	canary: SEAT write PATH TEXT	The seat writes the line TEXT to the file.
#	canary: SEAT limit SECONDS	The seat's first call is rate-limited for that long.
#	canary: SEAT say TEXT		The seat's final message has the line TEXT.
#	canary: SEAT ask TEXT		The seat asks the question and stops, unless it is resumed.
#
# A reviewer passes everything, and a planner plans one task.  A reviewer cannot be given
# `limit`, because it cannot write the file that marks the first call.  A coder with nothing to
# write or say adds a line to a file in its scope.
set -eu

prompt=$(tr -d '\r')
wrote='' said=''

write() {
	mkdir -p -- "$(dirname -- "$1")"
	printf '%s\n' "$2" >"$1"
	wrote+=" $1"
}

ask() {
	[[ ! ${TC_SESSION-} ]] || return 0
	echo '{"sessionId":"asked"}' >"$TC_RESULT"
	printf '%s\n\nTc-Outcome: question\n' "$1"
	exit
}

limit() {
	local marker
	[[ $TC_SEAT != reviewer ]] || { echo 'canary-stub.sh: a reviewer cannot keep count of limits' >&2 && exit 78; }
	marker=$(git rev-parse --git-path "canary-$TC_SEAT-was-limited")
	[[ ! -e $marker ]] || return 0
	: >"$marker"
	echo "{\"resetAt\":$(($(date -u -d "${TC_NOW:-now}" +%s) + 10#$1))}" >"$TC_RESULT"
	exit 75
}

add_a_line() {
	local path
	path=$(sed -n '/^## Scope$/,$ { /^```/ { n; p; q; } }' <<<"$prompt")
	[[ ! -d ${path:=.} ]] || path+=/canary-${TC_TASK:-task}.txt
	mkdir -p -- "$(dirname -- "$path")"
	echo "canary ${TC_TASK:-task}" >>"$path"
	wrote=" $path"
}

while read -r tag seat verb operand text; do
	[[ $tag == canary: && $seat == "$TC_SEAT" ]] || continue
	case $verb in
	write) write "$operand" "$text" ;;
	limit) limit "$operand" ;;
	say) said+=$operand${text:+ $text}$'\n' ;;
	ask) ask "$operand${text:+ $text}" ;;
	*) echo "canary-stub.sh: unknown directive $verb: expected write, limit, say or ask" >&2 && exit 78 ;;
	esac
done < <(grep -a '^canary: ' <<<"$prompt")

[[ $wrote || $said || $TC_SEAT != coder ]] || add_a_line
if [[ $TC_SEAT == reviewer ]]; then
	echo '{"verdict":"PASS","findings":[]}'
elif [[ $TC_SEAT == planner && ! $said ]]; then
	echo '{"tasks":[{"id":"canary","prompt":"Write the canary file.","paths":["canary.txt"]}]}'
elif [[ $said ]]; then
	printf %s "$said"
else
	echo "The scripted $TC_SEAT wrote${wrote:- nothing}."
fi
