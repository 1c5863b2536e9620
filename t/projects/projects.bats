#!/usr/bin/env bats
# Ordinary projects, with the default state folder, no plan and no gate given: a good change
# lands and a bad one does not.
# shellcheck disable=SC2016,SC2154 # scripts are expanded where they run; bats sets $stderr

load ../helper

# Only this reaches the registry, with the caller's own settings.  It leaves lockfiles and a cache.
setup_file() {
	local name
	for name in built served; do
		cp -R "$BATS_TEST_DIRNAME/$name" "$BATS_FILE_TMPDIR"
		(cd "$BATS_FILE_TMPDIR/$name" && npm install --cache ../cache --no-audit --no-fund \
			--no-update-notifier --no-omit-lockfile-registry-resolved --loglevel=error)
	done
	printf '%s\n' "registry=$(npm config get registry)" offline=true audit=false fund=false \
		update-notifier=false >"$BATS_FILE_TMPDIR/npmrc"
}

setup() {
	seal
	export TC_WORKSPACES=$BATS_TEST_TMPDIR/workspaces AGENTS=$BATS_TEST_TMPDIR/agents
	export PIP_NO_INDEX=1 PIP_FIND_LINKS=/usr/share/python-wheels
	mkdir -p "$TC_WORKSPACES" "$AGENTS/log"
	cp "$BATS_FILE_TMPDIR/npmrc" "$HOME/.npmrc"
	cp -R "$BATS_FILE_TMPDIR/cache" "$HOME/.npm"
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

@test "an npm project whose tests load what prepare builds" {
	check_out "$BATS_FILE_TMPDIR/built"
	is_refused 'Round the seconds' 'sed -i s/1000/100/ src/index.ts'
	lands 'src/minutes.ts test/minutes.js' 'Add minutes' '
		sed "s/seconds/minutes/; s/1000/60000/" src/index.ts >src/minutes.ts
		sed "s/seconds/minutes/g; s/120/2/g; s,\"\.\.\",\"../dist/minutes\"," test/seconds.js >test/minutes.js'
}

@test "an npm project whose tests serve files with Express" {
	check_out "$BATS_FILE_TMPDIR/served"
	lands public/about.txt 'Add a page' 'echo About us. >public/about.txt'
	is_refused 'Serve HTML' 'sed -i s/.txt/.html/ app.js'
}

@test "a Python project whose tests find it by an editable install" {
	check_out "$BATS_TEST_DIRNAME/editable"
	/usr/bin/python3 -m venv --without-pip --system-site-packages .venv
	echo "$PWD/src" >"$(echo .venv/lib/python*/site-packages)/__editable__.prices-1.0.0.pth"
	.venv/bin/python -m pytest -q
	export VIRTUAL_ENV=$PWD/.venv PATH=$PWD/.venv/bin:$PATH
	is_refused 'Speed up the total' 'sed -i s/sum/max/ src/prices/__init__.py'
	lands 'src/prices/tax.py tests/test_tax.py' 'Add tax' '
		echo "RATE = 20" >src/prices/tax.py
		printf "%s\n" "from prices.tax import RATE" "def test_rate(): assert RATE == 20" >tests/test_tax.py'
}
