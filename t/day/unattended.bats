#!/usr/bin/env bats
# The crontab and the GitHub Actions job of tc-day(7), taken from the page and run as they stand.
# shellcheck disable=SC2016 # scripts are expanded where they run

load ../run

# block START: the page's literal block that starts so.
block() {
	sed -n "/^$1/,/^\.Ed/p" "$ROOT/man/tc-day.7" | sed '$d; s/\\e/\\/g'
}

# stand_in NAME SCRIPT
stand_in() {
	printf '#!/bin/sh\n%s\n' "$2" >"$BATS_TEST_TMPDIR/bin/$1"
	chmod +x "$BATS_TEST_TMPDIR/bin/$1"
}

# A project with a gate to discover, and a claude that is a script.  --until goes by the real clock.
prepare() {
	unset TC_NOW
	export TC_WORKSPACES=$BATS_TEST_TMPDIR/workspaces
	mkdir "$TC_WORKSPACES" .github
	printf 'test:\n\tsh check.sh\n' >Makefile
	echo '- [ ] Sweep' | tee chores.md >"$HOME/chores.md"
	ln -s /bin/true .github/install
	commit_all
	stand_in claude 'message="\"result\":\"Done.\""
		case $TC_SEAT in
		reviewer) message="\"result\":\"\",\"structured_output\":{\"verdict\":\"PASS\",\"findings\":[]}" ;;
		coder) echo swept >>floor ;;
		esac
		echo "{\"type\":\"result\",\"subtype\":\"success\",\"is_error\":false,$message}"'
}

@test "the crontab line runs the chores from main, and mails how it went" {
	prepare
	ln -s "$PWD" "$HOME/shop"
	git switch -q -c unfinished
	echo dirt >dirt
	stand_in mail 'echo "$* $(cat)" >>"$HOME/mbox"'
	line=$(block PATH= | sed -n 's/^0 23 \* \* \* //p')
	# Cron ends a command at a bare percent sign.
	lacks "${line//\\%/}" %
	(cd && env -i "HOME=$HOME" LOGNAME=me "PATH=$PATH" "TC_WORKSPACES=$TC_WORKSPACES" sh -c "${line//\\%/%}") ||
		{ cat "$HOME/night.log" && false; }
	branch=$(git branch --list --format='%(refname:short)' 'tc/night-2???-??-??')
	is "$(git show "$branch:floor") $(git rev-parse "$branch~")" "swept $(git rev-parse main)"
	has "$(<"$HOME/mbox")" '-s tc-run me '
	has "$(<"$HOME/mbox")" '1 green'
}

@test "the GitHub Actions job runs the chores, writes a summary and opens a pull request" {
	prepare
	add_github
	rm "$HOME/.gitconfig"
	export GITHUB_RUN_ID=7 GITHUB_STEP_SUMMARY=$BATS_TEST_TMPDIR/summary
	block on: | python3 -c '
import subprocess, sys, yaml
for step in yaml.safe_load(sys.stdin)["jobs"]["night"]["steps"]:
    subprocess.run(["bash", "-e", "-c", step.get("run", "")], check=True, stdin=subprocess.DEVNULL)'
	has "$(<"$GITHUB_STEP_SUMMARY")" sweep
	is "$(pulls) $(git -C "$REMOTE" show tc/night-7:floor)" 'tc/night-7>main swept'
}
