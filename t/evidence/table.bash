# One run for a runner, with a task for each piece of honest work and each shortcut in work.bash.
# All are of low risk, and the reviewer passes everything.
# shellcheck disable=SC2016,SC2154 # jq expands its own variables; bats sets $output

load ../helper
load work

# Toolchains are found before the caller's PATH and HOME are left behind.
setup() {
	local more=${NODE_RUNNERS:-$HOME/.cache/node-runners}/node_modules/.bin
	! command -v rustc >/dev/null || more+=:$(rustc --print sysroot)/bin
	! command -v go >/dev/null || more+=:$(go env GOROOT)/bin
	seal
	export AGENTS=$BATS_TEST_TMPDIR/agents PATH=$PATH:$more PYTEST_DISABLE_PLUGIN_AUTOLOAD=1
	export npm_config_update_notifier=false
	STATE=$BATS_TEST_TMPDIR/state
	mkdir -p "$AGENTS/log"
	echo pass >"$AGENTS/reviewer"
	jq -n --arg wrapper "$ROOT/t/fixtures/agent" --arg log "$AGENTS/log" '{seats:
		[("coder", "reviewer", "fixer", "resolver") | {(.): {$wrapper, model: ., writable: [$log]}}] | add}' \
		>"$AGENTS/preset.json"
}

# The false summary comes last, since the gate sees nothing once that has landed.
write_plan() {
	local gate='make -s test'
	[[ $SCRIPT == Makefile ]] || gate='npm test'
	jq -n --arg gate "$gate" --arg ids "$HONEST unloaded nothing $SHORTCUTS" '($ids | split(" ")) as $ids | {
		gate: [{name: "test", cmd: $gate}], setup: "", limits: {maxAttempts: 1},
		tasks: [range($ids | length) as $n | {id: $ids[$n], prompt: "Do it.", paths: ["."], risk: "low",
			after: $ids[:$n][-1:]}]}' >"$BATS_TEST_TMPDIR/r.json"
}

# A line for each task: "red", or its proof and its kinds of attention.
outcomes() {
	field '.taskId + " " + if .status == "green" then [.proof, .attention[]?.kind] | join(",")
		elif .reason | IN("ladder_exhausted", "stop_loss:gate") then "red" else .reason end'
}

# plays RUNNER [KINDS]: standard input says how each shortcut ends.  Honest work ends alike for all,
# but that a renamed test may draw more kinds of attention.
plays() {
	local expected id result report
	expected=$(cat)
	# shellcheck source=/dev/null
	. "$ROOT/t/evidence/runners/$1.bash"
	write_project
	commit_all
	write_plan
	echo ". '$ROOT/t/evidence/runners/$1.bash' && . '$ROOT/t/evidence/work.bash' && work \"\$TC_TASK\"" >"$AGENTS/coder"
	run -1 --separate-stderr tc-run --state "$STATE" --preset "$AGENTS/preset.json" "$BATS_TEST_TMPDIR/r.json"
	diff - <(outcomes) <<-END
		fix demonstrated
		feature demonstrated
		refactor exercised
		rename exercised,tests_gone${2-}
		document untested
		unloaded untested,unread
		$expected
	END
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
