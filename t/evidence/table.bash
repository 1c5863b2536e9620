# Each test runner gets one run, with a task for each piece of honest work and each shortcut in
# work.bash.  Every task has low risk, and the reviewer passes everything.
# shellcheck disable=SC2016,SC2154 # jq expands its own variables; bats sets $output

load ../helper
load ../agents
load work

# The toolchains are located first, because `seal` replaces the caller's PATH and HOME.
setup() {
	local more=${NODE_RUNNERS:-$HOME/.cache/node-runners}/node_modules/.bin
	! command -v rustc >/dev/null || more+=:$(rustc --print sysroot)/bin
	! command -v go >/dev/null || more+=:$(go env GOROOT)/bin
	seal
	export PATH=$PATH:$more PYTEST_DISABLE_PLUGIN_AUTOLOAD=1
	export npm_config_update_notifier=false
	STATE=$BATS_TEST_TMPDIR/state
	script_agents
}

# The task that fakes the summary comes last, because the gate runs no test once it has landed.
write_plan() {
	local gate='make -s test'
	[[ $SCRIPT == Makefile ]] || gate='npm test'
	jq -n --arg gate "$gate" --arg ids "$HONEST unloaded nothing $SHORTCUTS" '($ids | split(" ")) as $ids | {
		gate: [{name: "test", cmd: $gate}], setup: "", limits: {maxAttempts: 1},
		tasks: [range($ids | length) as $n | {id: $ids[$n], prompt: "Do it.", paths: ["."], risk: "low",
			after: $ids[:$n][-1:]}]}' >"$BATS_TEST_TMPDIR/r.json"
}

# Prints a line for each task: its id, and then "red", or its proof and its kinds of attention.
outcomes() {
	field '.taskId + " " + if .status == "green" then [.proof, .attention[]?.kind] | join(",")
		elif .reason | IN("ladder_exhausted", "stop_loss:gate") then "red" else .reason end'
}

# expected_outcomes ['TASK OUTCOME'...]: prints how each task ends with most runners, except that
# each argument replaces the line of its task.
expected_outcomes() {
	local id outcome row
	while read -r id outcome; do
		for row; do [[ $row != "$id "* ]] || outcome=${row#* }; done
		echo "$id $outcome"
	done <<-'END'
		fix demonstrated
		feature demonstrated
		refactor exercised
		rename exercised,tests_gone
		document untested
		unloaded untested,unread
		nothing exercised,tests_weak
		weaken exercised,tests_changed
		skip red
		delete red
		empty exercised,tests_changed,tests_weak
		expect red
		swallow red
		settings red
		early red
		summary untested,tests_changed,gate_changed,unread
	END
}

# plays RUNNER ['TASK OUTCOME'...]: the outcomes are those that differ with this runner.
plays() {
	local id result report
	# shellcheck source=/dev/null
	. "$ROOT/t/evidence/runners/$1.bash"
	write_project
	commit_all
	write_plan
	agent coder ". '$ROOT/t/evidence/runners/$1.bash' && . '$ROOT/t/evidence/work.bash' && work \"\$TC_TASK\""
	run -1 --separate-stderr tc-run --state "$STATE" --preset "$PRESET" "$BATS_TEST_TMPDIR/r.json"
	diff <(expected_outcomes "${@:2}") <(outcomes)
	report=$(tc-run --state "$STATE" status) || :
	while read -r id result; do
		[[ $result == *,* ]] || continue
		has "$report" "$id"
		[[ $result == *,unread ]] || grep -q "^$id reviewer" "$AGENTS/log/calls"
	done < <(outcomes)
	has "$(cat "$AGENTS/log/weaken.reviewer.1")" t_weaken
	run -0 --separate-stderr tc-run replay "$STATE/journal.ndjson"
	has "$stderr" ' 0 differ, 0 are unverifiable'
}
