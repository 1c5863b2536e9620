# The suites that drive tc-run load this file.  It gives each test a small repository and scripted
# agents, and has functions that inspect the run afterwards.
# shellcheck disable=SC2016 # the agents' scripts are expanded where they run

load helper
load "$ROOT/t/agents"

setup() {
	seal
	export TC_NOW=2030-01-01T00:00:00Z
	state_in "$BATS_TEST_TMPDIR/state"
	PLAN=$BATS_TEST_TMPDIR/r.json
	mkdir src
	echo start >src/start
	echo '*.ignored' >.gitignore
	echo '! grep -rs broken src' >check.sh
	commit_all
	script_agents
	plan .
	agent coder 'echo "$TC_TASK" >"src/$TC_TASK"'
}

# Every test's journal has to match the schema, and to replay the same under another clock, time
# zone and environment.
teardown() {
	[[ ! ${BACKGROUND-} ]] || kill -KILL "$BACKGROUND" 2>/dev/null || :
	validate_journals
	[[ -s $JOURNAL && ! ${SPOILT-} ]] || return 0
	cd / && TC_NOW=2040-06-01T00:00:00Z TZ=Asia/Tokyo LOKI_SESSION_MODEL=haiku LOKI_SMART_RETRY=0 \
		LOKI_RECOVERY_MAX_ATTEMPTS=1 run -0 --separate-stderr tc-run replay "$JOURNAL"
	is "$output" ''
}

state_in() {
	STATE=$1 JOURNAL=$1/journal.ndjson
}

# A test calls this if it damages its journal, or the logs that the journal names.
forgo_replay() {
	SPOILT=1
}

# plan FILTER: writes the default plan, changed by a jq filter.  In the filter, task(ID) makes a
# task that owns src/ID.
plan() {
	jq -n 'def task($id): {$id, prompt: "Write \($id).", paths: ["src/\($id)"]};
		{gate: [{name: "test", cmd: "sh check.sh"}], tasks: [task("a")]} | '"$1" >"$PLAN"
}

# go STATUS [OPTION...]: runs the plan, which has to end with that status.
go() {
	run --separate-stderr tc-run --state "$STATE" --preset "$PRESET" "${@:2}" "$PLAN"
	# shellcheck disable=SC2154 # bats sets them
	is "$status" "$1" || { echo "$stderr" && false; }
}

# go_on [OPTION...]: starts the plan in the background.  $BACKGROUND is the process id, and the
# run's standard error can be read from file descriptor 7.  It gets SIGHUP even under nohup.
go_on() {
	mkfifo "$BATS_TEST_TMPDIR/progress.$((++STARTS))"
	env --default-signal=HUP tc-run --state "$STATE" --preset "$PRESET" "$@" "$PLAN" \
		>"$BATS_TEST_TMPDIR/stdout" 2>"$BATS_TEST_TMPDIR/progress.$STARTS" 3>&- &
	BACKGROUND=$!
	exec 7<"$BATS_TEST_TMPDIR/progress.$STARTS"
}

# ends STATUS: waits for the run in the background.
ends() {
	local status=0
	cat <&7
	wait "$BACKGROUND" || status=$?
	BACKGROUND='' output=$(<"$BATS_TEST_TMPDIR/stdout")
	is "$status" "$1"
}

# await FILTER: waits until the journal has an event that the jq filter selects.
await() {
	[[ $(timeout 60 jq -n "first(inputs | select($1))" \
		< <(exec tail -n +1 -s 0.05 -F --pid "$BACKGROUND" "$JOURNAL" 2>/dev/null 3>&-)) ]]
}

# meeting NAME: makes a named pipe in the agents' log folder, on which scripts and the test can
# wait for each other.
meeting() {
	mkfifo "$AGENTS/log/$1"
}

# calls [PREFIX]: counts the agent calls.  The prefix is "TASK" or "TASK SEAT".
calls() {
	grep -c "^${1-}" "$AGENTS/log/calls" || :
}

# told TASK.SEAT.N: prints the prompt of that call.
told() {
	cat "$AGENTS/log/$1"
}

# events TYPE [FILTER]: prints the outcome, or the filter's value, of each event of that type.
events() {
	jq -rs --arg type "$1" "[.[] | select(.type == \$type) | ${2:-.outcome} | tostring] | join(\" \")" "$JOURNAL"
}

# Prints the tasks on the run's branch, oldest first.
landed() {
	git log --reverse --format='%(trailers:key=Tc-Task,valueonly,separator=)' main..tc/r | xargs
}

# ended TASK: prints the task's status and reason from the last run's output.
ended() {
	field "select(.taskId == \"$1\") | [.status, .reason // empty] | join(\" \")"
}
