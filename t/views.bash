# The suites of tc-ledger's views load this file.  Each test gets the journal of an invented run in
# the file `night`.  The functions below write another journal, in the file `journal`.

load helper

setup() {
	seal
	export TC_NOW=2030-01-01T23:00:00Z
	if [[ ! -e $BATS_FILE_TMPDIR/night ]]; then
		"$ROOT/t/fixtures/night" >"$BATS_FILE_TMPDIR/night"
	fi
	cp "$BATS_FILE_TMPDIR/night" night
}

# happens TYPE [OPERAND...]: appends an event.  By default its run is r and its task is a.
happens() {
	tc-ledger append -j journal runId=r taskId=a "type=$1" "${@:2}" >/dev/null
}

# starts TASK...
starts() {
	happens run.started taskId= branch=tc/r 'command=tc-run plan.json' "${@/#/taskIds+=}"
}

# decides CHANGES: appends a decision of the scheduler.  Its one act has the members of CHANGES.
decides() {
	happens decision taskId= verb=schedule "answer:=[$(jq -nc "{act: \"wait\"} + $1")]"
}

# opens TASK...
opens() {
	decides '{}'
	starts "$@"
}

# happen PROGRAM [OPTION...]: appends the events that a jq program yields to run r, in one write.
happen() {
	jq -nc 'def start(ids): {type: "run.started", branch: "tc/r", state: "/s",
			command: "tc-run plan.json", taskIds: [ids]};
		def begun(id; step): {type: "step.started", taskId: id, step: step};
		def ended(id; step): {type: "step.ended", taskId: id, step: step, outcome: "passed"};
		def lands(id; proof): ended(id; "commit") +
			{commit: "c0ffee-\(id)", review: "independent", proof: proof};
		def notes(kind; detail): {attention: [{kind: kind, detail: detail}]};
		def held(id; reason): {type: "task.quarantined", taskId: id, reason: reason};
		def decided(changes): {type: "decision", verb: "schedule", answer: [{act: "wait"} + changes]};
		def finish: {type: "run.ended"};
		{events: [('"$1"') | {runId: "r"} + .]}' "${@:2}" | tc-ledger append -j journal - >/dev/null
}

# on_terminal COLUMNS ROWS COMMAND: prints what the command sends to a terminal of that size.
on_terminal() {
	TERM=${TERMINAL:-xterm} script -qec "stty -onlcr cols $1 rows $2; $3" /dev/null </dev/null
}

uncoloured() {
	sed 's/\x1b\[[0-9]*m//g'
}
