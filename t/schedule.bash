# These helpers are for suites that write a journal themselves, and run tc-ledger schedule on it.
# shellcheck disable=SC2034,SC2154 # the suites use OPENING; bats sets $output

load helper

OPENING='{"branchHead":"c0","branchTree":"t0","proofHash":"h"}'

# a and b may work at once, and c depends on a.
setup() {
	seal
	jq -nc '{taskId: ("a", "b"), wave: 1}, {taskId: "c", wave: 2, blockedBy: ["a"]} |
		. + {runId: "r", paths: [.taskId]}' >tasks
	: >j
}

add() {
	tc-ledger append -j j runId=r "$@" <<<'{}' >/dev/null
}

open_session() {
	add type=step.ended step=baseline outcome=passed movedTree=t0 proofId=p0 proofHash=h
	add type=run.started branchHead=c0 branchTree=t0 proofHash=h
}

# reviewed TASK: journals the steps that make the task ready for the queue, with the tree tTASK.
reviewed() {
	add type=step.ended "taskId=$1" step=prepare outcome=passed baseHead=c0 baseTree=t0 taskHead=t0
	add type=step.ended "taskId=$1" step=code seat=coder outcome=passed baseHead=c0 "taskHead=t$1"
	add type=step.ended "taskId=$1" step=scope outcome=passed baseHead=c0 "taskHead=t$1"
	add type=review.skipped "taskId=$1" outcome=skipped
}

schedule() {
	tc-ledger schedule -j j tasksFile=tasks "$@"
}

# Prints the acts of the last answer on one line.
acts() {
	jq -rs 'map([.act, .name, .step | values] | join(" ")) | join(", ")' <<<"$output"
}

# stay [OPERAND...]: starts a scheduler in the background, to which `question` sends requests.
stay() {
	mkfifo questions answers
	tc-ledger schedule - -j j --append --record j "$@" <questions >answers 2>said 3>&- &
	SCHEDULER=$!
	exec 7>questions 8<answers
}

# question REQUEST: leaves the answer in `output`.
question() {
	local line
	output=''
	echo "$1" >&7
	while read -r -t 60 line <&8; do
		output+=$line$'\n'
		[[ ! $line =~ ^\{\"act\":\"(wait|again|end)\"|\"error\" ]] || return 0
	done
	return 1
}

# leaves STATUS: closes the scheduler's input, and expects that exit status.
leaves() {
	local status=0
	exec 7>&-
	wait "$SCHEDULER" || status=$?
	is "$status" "$1"
}

# finish TASK/SERIAL OPERAND...
finish() {
	tc-ledger finish -j j "state/tasks/$1/request" "${@:2}" >/dev/null
}
