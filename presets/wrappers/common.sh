# shellcheck shell=bash
# Functions that the shipped wrappers share.  A wrapper sources this file, builds its CLI's command
# line, and ends by calling `settle`.  This file owns the folder `scratch`, which is removed on
# exit.  The contract with the caller is in tc-wrapper(7).
set -u

scratch=$(mktemp -d) || exit 1
trap 'rm -rf "$scratch"' EXIT
stopped=''
# A wrapper sets this to a limit in dollars if its CLI reports cost as it runs but cannot limit it.
cost_cap=''

# shellcheck disable=SC2034 # for the CLIs that can hold a reviewer to it
verdict_schema='{"type":"object","additionalProperties":false,"required":["verdict","findings"],
"properties":{"verdict":{"type":"string","enum":["PASS","FAIL"]},"findings":{"type":"array",
"items":{"type":"object","additionalProperties":false,"required":["severity","path","message"],
"properties":{"severity":{"type":"string","enum":["high","medium","low"]},
"path":{"type":["string","null"]},"message":{"type":"string"}}}}}}'

# Succeeds for the seats that may only read: a reviewer, a planner and a probe.  These seats never
# resume an earlier conversation.
reading() {
	[[ ${TC_READ_ONLY-} == 1 ]] || probing
}

probing() {
	[[ ${TC_SEAT-} == probe ]]
}

reviewing() {
	reading && ! probing && [[ ${TC_SEAT-} != planner ]]
}

resuming() {
	[[ ${TC_SESSION-} ]] && ! reading
}

# A wrapper redefines this to add to `facts` what its CLI records only in its own files.
add_facts() {
	:
}

# call CLI COMMAND...: runs the command and logs its output as it comes.  Sets `facts` to the
# operands that describe the call to tc-recover.
call() {
	local files=("stdoutFile=$scratch/stdout" "stderrFile=$scratch/stderr") status
	# At a timeout the CLI gets SIGTERM too.  The wrapper stays alive to report what was spent.
	trap 'stopped=1' TERM
	tc-recover follow "${files[@]}" ${cost_cap:+"maxCost=$cost_cap"} -- "${@:2}"
	status=$?
	((status != 126 && status != 127)) || exit "$status"
	facts=("cli=$1" "exitCode=$status" "${files[@]}")
	add_facts
}

# settle CLI COMMAND...: runs the command, reports its result, and exits as the contract requires.
settle() {
	call "$@"
	tc-recover settle "${facts[@]}"
	exit
}

# Succeeds if the call failed without spending anything, and the resumed conversation may be the
# cause.
could_not_resume() {
	local tc_failureClass tc_costUsd tc_tokens
	[[ ! $stopped && ${facts[1]} != exitCode=0 ]] || return
	eval "$(tc-recover classify --sh "${facts[@]}")"
	[[ ${tc_failureClass-} =~ ^(none|bad_request|context_overflow)$ && ${tc_tokens:-0} == 0 && ${tc_costUsd:-0} == 0 ]]
}

# resume CLI COMMAND...: works like `settle`, unless the conversation cannot be resumed.  In that
# case it returns with the prompt back on standard input, so that the wrapper can start a new one.
resume() {
	cat >"$scratch/input"
	call "$@" <"$scratch/input"
	if could_not_resume; then
		echo "${0##*/}: cannot resume $TC_SESSION, so starting afresh" >&2
		exec <"$scratch/input"
		return
	fi
	tc-recover settle "${facts[@]}"
	exit
}
