# For suites in which a release leaves a run and today's build takes it up.  They run among
# the release's suites (see lay-out), so `run` is the release's helper and does not change.
# shellcheck disable=SC2154 # bats sets $output

load run

RELEASED=$ROOT/released

teardown() {
	[[ ! ${BACKGROUND-} ]] || kill -KILL "$BACKGROUND" 2>/dev/null || :
	validate_journals
}

# as_released COMMAND...
as_released() {
	PATH=$RELEASED/build/bin:$PATH "$@"
}

# Where a rule has changed a decision may be unverifiable, but none may differ.
replays() {
	run -0 --separate-stderr tc-run replay "$JOURNAL"
	lacks "$output" '"differs"'
}

# says_the_same FILTER THEIRS: until its baseline had ended the release listed no task at all.
says_the_same() {
	if [[ $2 ]]; then
		is "$(field "$1")" "$2"
	else
		is "$(jq -s 'all(.status == "pending")' <<<"$output")" true
	fi
}

# Every view takes the journal, and says of each task what the release says.  None changes it.
reads() {
	local task facts='[.taskId, .status, .commit, .reason, .parks, .costUsd]' theirs
	cp "$JOURNAL" "$BATS_TEST_TMPDIR/saved-journal"
	run -0 tc-ledger verify "$JOURNAL" -r events
	is "$output" "$(wc -l <"$JOURNAL")"
	as_released run -0 tc-ledger show --json "$JOURNAL"
	theirs=$(field "$facts")
	run -0 tc-ledger show --json "$JOURNAL"
	says_the_same "$facts" "$theirs"
	as_released run -0 tc-run --state "$STATE" status --json
	theirs=$(field "$facts")
	run -0 tc-run --state "$STATE" status --json
	says_the_same "$facts" "$theirs"
	for task in $(field .taskId); do
		has "$(tc-ledger why "$task" "$JOURNAL")" "$task"
		has "$(tc-run --state "$STATE" status "$(events run.started .runId | cut -d ' ' -f 1)" "$task")" "$task"
	done
	tc-ledger show "$JOURNAL" >/dev/null
	tc-ledger timeline "$JOURNAL" >/dev/null
	tc-ledger log "$JOURNAL" >/dev/null
	replays
	cmp "$JOURNAL" "$BATS_TEST_TMPDIR/saved-journal"
}

# After `reads` and more work: the journal was only added to, and all of it still replays.
carried_on() {
	cmp -n "$(wc -c <"$BATS_TEST_TMPDIR/saved-journal")" "$BATS_TEST_TMPDIR/saved-journal" "$JOURNAL"
	tc-ledger verify "$JOURNAL" >/dev/null
	replays
}
