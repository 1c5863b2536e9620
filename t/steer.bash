# These helpers are for suites that steer a run.  They need run.bash to be loaded first.

# steer STATUS ARGUMENT...
steer() {
	run --separate-stderr tc-run --state "$STATE" "${@:2}"
	# shellcheck disable=SC2154 # bats sets them
	is "$status" "$1" || { echo "$stderr" && false; }
}

# commit_on BRANCH SUBJECT SCRIPT: commits what the script changes, and switches back to main.
commit_on() {
	git switch -q "$1"
	bash -c "$3"
	git add -A
	git commit -q -m "$2"
	git switch -q main
}

add_remote() {
	REMOTE=$BATS_TEST_TMPDIR/remote.git
	git clone -q --bare . "$REMOTE"
	git remote add origin "$REMOTE"
}

pushed() {
	git -C "$REMOTE" rev-parse "$@"
}
