# shellcheck shell=bash
# What the shipped wrappers share.  The contract is in tc-wrapper(7).
set -u

scratch=$(mktemp -d) || exit 1
trap 'rm -rf "$scratch"' EXIT

# shellcheck disable=SC2034 # for the CLIs that can hold a reviewer to it
verdict_schema='{"type":"object","additionalProperties":false,"required":["verdict","findings"],
"properties":{"verdict":{"type":"string","enum":["PASS","FAIL"]},"findings":{"type":"array",
"items":{"type":"object","additionalProperties":false,"required":["severity","path","message"],
"properties":{"severity":{"type":"string","enum":["high","medium","low"]},
"path":{"type":["string","null"]},"message":{"type":"string"}}}}}}'

reviewing() {
	[[ ${TC_READ_ONLY-} == 1 ]]
}

# settle CLI COMMAND...: runs the command, logs all that it said, and ends as the contract asks.
# Its output goes to files, since a server that it left running would hold a pipe open.
settle() {
	local status
	# At a deadline the CLI is signalled too, and its log is still wanted.
	trap : TERM
	"${@:2}" >"$scratch/stdout" 2>"$scratch/stderr"
	status=$?
	cat "$scratch/stdout" "$scratch/stderr" >&2
	((status != 126 && status != 127)) || exit "$status"
	tc-recover settle "cli=$1" "exitCode=$status" "stdoutFile=$scratch/stdout" "stderrFile=$scratch/stderr"
	exit
}
