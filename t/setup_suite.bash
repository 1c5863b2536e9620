# validate.py checks every intact journal that a test leaves, independently of the C code.  Python
# takes longer to start than most tests take to run.  So if bats has loaded this file, each journal
# is saved under its test's number, and all are validated together when the suite ends.

setup_suite() {
	export BATS_JOURNALS=$BATS_SUITE_TMPDIR/journals
	mkdir "$BATS_JOURNALS"
}

teardown_suite() {
	find "$BATS_JOURNALS" -type f -exec "${BASH_SOURCE[0]%/*}/validate.py" {} +
}

validate_journals() {
	local file journals=() kept=${BATS_JOURNALS-}/${BATS_TEST_FILENAME##*/}-test-$BATS_TEST_NUMBER
	while IFS= read -r -d '' file; do
		! tc-ledger verify -j "$file" &>/dev/null || journals+=("$file")
	done < <(find "$BATS_TEST_TMPDIR" -type f -size -2000k -not -name 'saved*' \
		-exec grep -slZ -m 1 '^{"schema_version":1,"seq":1,' {} + 2>/dev/null)
	if ((${#journals[@]} == 0)); then
		return 0
	elif [[ ${BATS_JOURNALS-} ]]; then
		mkdir -p "$kept"
		for file in "${!journals[@]}"; do cp "${journals[file]}" "$kept/$file-${journals[file]##*/}"; done
	else
		"$ROOT/t/validate.py" "${journals[@]}"
	fi
}
