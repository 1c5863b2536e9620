# The suites that run the real CLIs load this file.  Each test gets a home with one repository, and
# runs its commands there through `isolate`.

load ../helper

PRESETS=/mnt/trustcore/presets

setup() {
	local clis=$AGENT_CLIS
	seal
	export AGENT_CLIS=$clis TC_BUILD=$BUILD
	WORLD=$BATS_TEST_TMPDIR ENV=()
	mkdir ~/repo
	cd ~/repo || return
	echo 'Words that only the README has.' >README
	commit_all
}

# live STATUS USER BEHAVIOUR [NAME=VALUE...] COMMAND...: runs the command through `isolate`, and
# expects that status.  USER is root or user.
live() {
	local uid=1000
	[[ $2 == user ]] || uid=0
	: >"$WORLD/requests"
	run "-$1" --separate-stderr "$ROOT/t/live/isolate" "$WORLD" "$uid" "${@:3}"
}

# requests FILTER: applies a jq filter to the array of requests that the mock received.
requests() {
	jq -rcs "$1" "$WORLD/requests"
}

# binding CLI [TIMEOUT]: prints tc-seat's binding for the CLI, with the path that its wrapper has
# inside `isolate`.
binding() {
	local -A models=([claude]=sonnet [codex]=gpt-6.2-sol [gemini]=gemini-3.1-pro-preview
		[opencode]=anthropic/claude-sonnet-4-6)
	tc-seat seatName=a "preset:={\"seats\":{\"a\":{\"wrapper\":\"wrappers/$1.sh\",\"model\":\"${models[$1]}\"}}}" |
		jq -c --arg in "$PRESETS" --argjson timeout "${2:-150}" \
			'.chain[0] | .path = "\($in)/\(.wrapper)" | .timeout = $timeout'
}

# call STATUS USER BOUNDARY BEHAVIOUR PROGRAM BINDING [OPERAND...]: makes one agent call, and leaves
# its result in `output`.  The array ENV holds further arguments for env(1).
call() {
	live "$1" "$2" "$4" "TC_SANDBOX=$3" env "${ENV[@]}" "$5" run --once "binding:=$6" cwd=/home/user/repo \
		promptFile=../prompt stdoutFile=../stdout stderrFile=../stderr "${@:7}"
	# shellcheck disable=SC2154,SC2034 # these are bats's
	output=${lines[-1]}
	is "$(field .boundary)" "$3"
}

# night STATUS USER BOUNDARY BEHAVIOUR ARGUMENT...: runs tc-run.  TC_NOW is set, so that a wait for
# a provider ends at once.
night() {
	live "$1" "$2" "$4" "TC_SANDBOX=$3" "TC_NOW=$(date -u +%FT%TZ)" env "${ENV[@]}" tc-run --state /home/user/state "${@:5}"
}

# go STATUS USER BOUNDARY BEHAVIOUR PRESET [OPTION...]: runs tc-run with one task.
go() {
	night "${@:1:4}" --preset "${@:5}" --gate 'test ! -e hello.txt || grep hello hello.txt' -m 'Write hello.txt'
}

# journal FILTER: applies a jq filter to the array of events, and prints the results on one line.
journal() {
	jq -rs "[$1 | tostring] | join(\" \")" ~/state/journal.ndjson
}

# Prints SEAT:PROVIDER for each call, in order.
calls() {
	journal '.[] | select(.type == "step.started" and .seat and .taskId and .step != "park") | "\(.seat):\(.binding.provider)"'
}

probes() {
	journal '.[] | select(.type == "step.ended" and .step == "probe") | "\(.provider):\(.reason):\(.outcome)"' |
		tr ' ' '\n' | sort -u | xargs
}

teardown() {
	[[ ! -e ~/stderr ]] || tail -c 3000 ~/stderr
	validate_journals
}
