# Ordinary projects, with the default state folder, no plan and no gate given: a good change
# lands and a bad one does not.
# shellcheck disable=SC2016,SC2154 # jq expands its own variables; bats sets $stderr

load ../helper

setup() {
	seal
	export TC_WORKSPACES=$BATS_TEST_TMPDIR/workspaces AGENTS=$BATS_TEST_TMPDIR/agents
	mkdir -p "$TC_WORKSPACES" "$AGENTS/log"
	echo pass >"$AGENTS/reviewer"
	jq -n --arg wrapper "$ROOT/t/fixtures/agent" --arg log "$AGENTS/log" '{seats:
		[("coder", "reviewer", "fixer", "resolver") | {(.): {$wrapper, model: ., writable: [$log]}}] | add}' \
		>"$AGENTS/preset.json"
}

# check_out FOLDER: as its developer has it, with what is installed and built there.
check_out() {
	cp -a "$1/." .
	commit_all
}

# change STATUS PROMPT SCRIPT: the coder runs the script, and the fixers change nothing.
change() {
	printf '%s\n' "$3" >"$AGENTS/coder"
	run --separate-stderr tc-run --preset "$AGENTS/preset.json" --land -m "$2"
	is "$status" "$1" || { echo "$stderr" && false; }
}

# lands FILES PROMPT SCRIPT
lands() {
	change 0 "$2" "$3"
	is "$(field '[.status] + .rungs + (.notProven // []) | join(" ")')" green
	is "$(git show --format= --name-only | xargs)" "$1"
}

# is_refused PROMPT SCRIPT
is_refused() {
	local before
	before=$(git rev-parse HEAD)
	change 1 "$@"
	is "$(field '.reason | IN("ladder_exhausted", "stop_loss:gate")')" true
	is "$(git rev-list --branches --not "$before" --count)" 0
}
