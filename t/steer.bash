# For suites that steer a run.  They load run.bash first.

# steer STATUS ARGUMENT...
steer() {
	run --separate-stderr tc-run --state "$STATE" "${@:2}"
	# shellcheck disable=SC2154 # bats sets them
	is "$status" "$1" || { echo "$stderr" && false; }
}

# commit_on BRANCH SUBJECT SCRIPT: a person's commit, after which the checkout is on main again.
commit_on() {
	git switch -q "$1"
	bash -c "$3"
	git add -A
	git commit -q -m "$2"
	git switch -q main
}

# The tests' programs less gh, which no test may run but through day/isolate.
hide_gh() {
	cp -a "$BUILD/tools" "$BATS_TEST_TMPDIR/tools"
	rm -f "$BATS_TEST_TMPDIR/tools/gh"
	PATH=${PATH/"$BUILD/tools"/$BATS_TEST_TMPDIR/tools}
	hash -r
}

add_remote() {
	REMOTE=$BATS_TEST_TMPDIR/remote.git
	git clone -q --bare . "$REMOTE"
	git remote add origin "$REMOTE"
}

pushed() {
	git -C "$REMOTE" rev-parse "$@"
}
