# For suites that drive tc-run: a small repository, scripted agents, and questions to ask after.
# shellcheck disable=SC2016 # the agents' scripts are expanded where they run

load helper

setup() {
	seal
	export TC_NOW=2030-01-01T00:00:00Z AGENTS=$BATS_TEST_TMPDIR/agents
	state_in "$BATS_TEST_TMPDIR/state"
	PLAN=$BATS_TEST_TMPDIR/r.json PRESET=$AGENTS/preset.json
	mkdir -p "$AGENTS/log" src
	: >"$AGENTS/log/calls"
	echo start >src/start
	echo '*.ignored' >.gitignore
	echo '! grep -rs broken src' >check.sh
	commit_all
	preset .
	plan .
	agent coder 'echo "$TC_TASK" >"src/$TC_TASK"'
	agent reviewer pass
}

# Whatever a test did, its journal holds to the schema, and replays the same anywhere.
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

# For a test that damages its journal or the logs that it names.
forgo_replay() {
	SPOILT=1
}

# agent [TASK.]SEAT SCRIPT: see fixtures/agent.
agent() {
	printf '%s\n' "$2" >"$AGENTS/$1"
}

# preset FILTER: the usual one, through jq, where seat(MODEL; PROVIDER) makes a binding.
preset() {
	jq -n --arg wrapper "$ROOT/t/fixtures/agent" --arg log "$AGENTS/log" '
		def seat($model; $provider): {$wrapper, $model, $provider, writable: [$log]};
		{name: "test", seats: {coder: seat("c"; "one"), reviewer: seat("r"; "two"),
			fixer: seat("f"; "one"), resolver: seat("s"; "one")}} | '"$1" >"$PRESET"
}

# plan FILTER: the usual one, through jq, where task(ID) makes a task that owns src/ID.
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

# go_on [OPTION...]: the same in the background, as $BACKGROUND, with its progress on fd 7.
go_on() {
	mkfifo "$BATS_TEST_TMPDIR/progress.$((++STARTS))"
	tc-run --state "$STATE" --preset "$PRESET" "$@" "$PLAN" >"$BATS_TEST_TMPDIR/stdout" \
		2>"$BATS_TEST_TMPDIR/progress.$STARTS" 3>&- &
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

# await FILTER: until the journal has an event that the jq filter selects.
await() {
	[[ $(timeout 60 jq -n "first(inputs | select($1))" \
		< <(exec tail -n +1 -s 0.05 -F --pid "$BACKGROUND" "$JOURNAL" 2>/dev/null 3>&-)) ]]
}

# A pipe in the agents' log folder, where a script and the test can meet.
meeting() {
	mkfifo "$AGENTS/log/$1"
}

# calls [PREFIX]: how many calls there were, of a task or of a task's seat.
calls() {
	grep -c "^${1-}" "$AGENTS/log/calls" || :
}

# told TASK.SEAT.N: that call's prompt.
told() {
	cat "$AGENTS/log/$1"
}

# events TYPE [FILTER]: a word for each such event in the journal.
events() {
	jq -rs --arg type "$1" "[.[] | select(.type == \$type) | ${2:-.outcome} | tostring] | join(\" \")" "$JOURNAL"
}

# The tasks on the branch, oldest first.
landed() {
	git log --reverse --format='%(trailers:key=Tc-Task,valueonly,separator=)' main..tc/r | xargs
}

# ended TASK: its status and reason in the last run's output.
ended() {
	field "select(.taskId == \"$1\") | [.status, .reason // empty] | join(\" \")"
}
