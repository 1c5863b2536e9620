# For suites that run the real CLIs: a world with one repository, and the way into it.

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

# live STATUS USER BEHAVIOUR [NAME=VALUE...] COMMAND...: as root or as user; see isolate.
live() {
	local uid=1000
	[[ $2 == user ]] || uid=0
	: >"$WORLD/requests"
	run "-$1" --separate-stderr "$ROOT/t/live/isolate" "$WORLD" "$uid" "${@:3}"
}

# requests FILTER: a jq filter over the array of what the mock was asked.
requests() {
	jq -rcs "$1" "$WORLD/requests"
}

# binding CLI [TIMEOUT]: as tc-seat makes it of a wrapper and a model, with its path in the world.
binding() {
	local -A models=([claude]=sonnet [codex]=gpt-6.2-sol [gemini]=gemini-3.1-pro-preview
		[opencode]=anthropic/claude-sonnet-4-6)
	tc-seat seatName=a "preset:={\"seats\":{\"a\":{\"wrapper\":\"wrappers/$1.sh\",\"model\":\"${models[$1]}\"}}}" |
		jq -c --arg in "$PRESETS" --argjson timeout "${2:-150}" \
			'.chain[0] | .path = "\($in)/\(.wrapper)" | .timeout = $timeout'
}

# call STATUS USER BOUNDARY BEHAVIOUR PROGRAM BINDING [OPERAND...]: `output` is the result.
# ENV has more arguments for env(1).
call() {
	live "$1" "$2" "$4" "TC_SANDBOX=$3" env "${ENV[@]}" "$5" run --once "binding:=$6" cwd=/home/user/repo \
		promptFile=../prompt stdoutFile=../stdout stderrFile=../stderr "${@:7}"
	# shellcheck disable=SC2154,SC2034 # these are bats's
	output=${lines[-1]}
	is "$(field .boundary)" "$3"
}

# night STATUS USER BOUNDARY BEHAVIOUR ARGUMENT...: of tc-run.  Under TC_NOW a park is over at once.
night() {
	live "$1" "$2" "$4" "TC_SANDBOX=$3" "TC_NOW=$(date -u +%FT%TZ)" env "${ENV[@]}" tc-run --state /home/user/state "${@:5}"
}

# go STATUS USER BOUNDARY BEHAVIOUR PRESET [OPTION...]: a night of one task.
go() {
	night "${@:1:4}" --preset "${@:5}" --gate 'test ! -e hello.txt || grep hello hello.txt' -m 'Write hello.txt'
}

# journal FILTER: a jq filter over the array of events, with a word for each result.
journal() {
	jq -rs "[$1 | tostring] | join(\" \")" ~/state/journal.ndjson
}

# Who was called, in order.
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
