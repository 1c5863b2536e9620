# shellcheck shell=bash
# What the shipped wrappers share.  The contract is in tc-wrapper(7).
set -u

scratch=$(mktemp -d) || exit 1
trap 'rm -rf "$scratch"' EXIT
stopped=''
# A wrapper sets this if its CLI has no cap of its own, but tells its cost as it goes.
cost_cap=''

# shellcheck disable=SC2034 # for the CLIs that can hold a reviewer to it
verdict_schema='{"type":"object","additionalProperties":false,"required":["verdict","findings"],
"properties":{"verdict":{"type":"string","enum":["PASS","FAIL"]},"findings":{"type":"array",
"items":{"type":"object","additionalProperties":false,"required":["severity","path","message"],
"properties":{"severity":{"type":"string","enum":["high","medium","low"]},
"path":{"type":["string","null"]},"message":{"type":"string"}}}}}}'

# A reviewer, a planner and a probe only read, and none takes up an earlier conversation.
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

# Adds to `facts` what the CLI tells only in its own files.  A wrapper may redefine it.
add_facts() {
	:
}

# call CLI COMMAND...: runs the command, logs it as it goes, and leaves `facts` for tc-recover.
call() {
	local files=("stdoutFile=$scratch/stdout" "stderrFile=$scratch/stderr") status
	# At a deadline the CLI is signalled too, and what it has spent is still wanted.
	trap 'stopped=1' TERM
	tc-recover follow "${files[@]}" ${cost_cap:+"maxCost=$cost_cap"} -- "${@:2}"
	status=$?
	((status != 126 && status != 127)) || exit "$status"
	facts=("cli=$1" "exitCode=$status" "${files[@]}")
	add_facts
}

# settle CLI COMMAND...: runs the command, and ends as the contract asks.
settle() {
	call "$@"
	tc-recover settle "${facts[@]}"
	exit
}

# Whether the call failed at no cost, for a cause that may lie in the conversation.
could_not_resume() {
	local tc_failureClass tc_costUsd tc_tokens
	[[ ! $stopped && ${facts[1]} != exitCode=0 ]] || return
	eval "$(tc-recover classify --sh "${facts[@]}")"
	[[ ${tc_failureClass-} =~ ^(none|bad_request|context_overflow)$ && ${tc_tokens:-0} == 0 && ${tc_costUsd:-0} == 0 ]]
}

# resume CLI COMMAND...: as settle, but if the conversation is gone it returns, with the prompt unread.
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
