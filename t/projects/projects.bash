# These suites run tc-run in ordinary projects, with the default state folder and with no plan or
# gate given.  A good change has to land, and a bad one must not.
# shellcheck disable=SC2016,SC2154 # jq expands its own variables; bats sets $stderr

load ../helper
load ../agents

setup() {
	seal
	export TC_WORKSPACES=$BATS_TEST_TMPDIR/workspaces
	mkdir "$TC_WORKSPACES"
	script_agents
}

# check_out FOLDER: makes a repository of a copy of the folder, including what is installed there.
check_out() {
	cp -a "$1/." .
	commit_all
}

# change STATUS PROMPT SCRIPT: the coder runs the script, and the fixers change nothing.
change() {
	agent coder "$3"
	run --separate-stderr tc-run --preset "$PRESET" --land -m "$2"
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
