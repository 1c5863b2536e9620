# For the suites of tc-ledger's views: an invented night, and a journal to add to by hand.

load helper

setup() {
	seal
	export TC_NOW=2030-01-01T23:00:00Z
	if [[ ! -e $BATS_FILE_TMPDIR/night ]]; then
		"$ROOT/t/fixtures/night" >"$BATS_FILE_TMPDIR/night"
	fi
	cp "$BATS_FILE_TMPDIR/night" night
}

# happens TYPE [OPERAND...]: an event of the run r and its task a, unless operands say otherwise.
happens() {
	tc-ledger append -j journal runId=r taskId=a "type=$1" "${@:2}" >/dev/null
}

# starts TASK...
starts() {
	happens run.started taskId= branch=tc/r 'command=tc-run plan.json' "${@/#/taskIds+=}"
}

# on_terminal COLUMNS ROWS COMMAND: what the command sends to a terminal of that size.
on_terminal() {
	TERM=${TERMINAL:-xterm} script -qec "stty -onlcr cols $1 rows $2; $3" /dev/null </dev/null
}

uncoloured() {
	sed 's/\x1b\[[0-9]*m//g'
}
