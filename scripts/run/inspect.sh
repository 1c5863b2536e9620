# shellcheck shell=bash
# Commands that only look: status, replay and doctor.

command_status() {
	local running=false
	find_run
	! is_running || running=true
	if [[ $id ]]; then
		tc-ledger why "$id" -j "$journal" "running=$running" "${view[@]}"
	else
		tc-ledger show -j "$journal" "running=$running" "${view[@]}"
	fi
}

replay_all() {
	local program
	for program in route profile manifest recover ledger seat park review; do
		decided "tc-$program" --replay "$1" "${changes[@]/#/--set=}"
	done
	return 0
}

command_replay() {
	local replays status=0
	((${#operands[@]} == 1)) || refuse 'replay takes one journal'
	decided tc-ledger verify -j "${operands[0]}" >/dev/null
	replays=$(replay_all "${operands[0]}") || exit 2
	ask tc-ledger replays "${changes[@]/#/set+=}" <<<"$replays" || status=1
	say "$tc_same decisions are the same, $tc_differing differ, $tc_unverifiable are unverifiable"
	printf %s "$tc_report" || exit 3
	[[ ! $tc_firstSeq ]] || say "the first to differ is seq $tc_firstSeq"
	return "$status"
}

# finding ok|missing SUBJECT TEXT
finding() {
	local text=$3
	make_printable text
	printf '%-8s %-9s %s\n' "$1" "$2" "$text"
}

lacking() {
	finding missing "$@"
	healthy=''
}

doctor_tools() {
	if git_is_recent; then
		finding ok git "$git_version"
	else
		lacking git 'install git 2.38 or later'
	fi
	if ask tc-review boundary; then
		finding ok boundary "$tc_boundary; reviewers' writes watched: $tc_watched"
	else
		lacking boundary 'install bubblewrap, or use a kernel with Landlock; until then nothing is reviewed'
	fi
}

doctor_seats() {
	local cli installed problem
	while read_fields cli installed; do
		if [[ $installed == true ]]; then finding ok cli "$cli"; else finding absent cli "$cli"; fi
	done < <(tc-seat clis -z -r cli,installed)
	task_classes=(implementation)
	if problem=$(check_seats 2>&1 && echo "$preset_name; independent reviewer: $independent"); then
		finding ok preset "$problem"
	else
		lacking preset "${problem#tc-*: }"
	fi
}

doctor_gate() {
	local problem
	problem=$(find_repository 2>&1) || { lacking gate "${problem#tc-run: }" && return; }
	find_repository
	if ask tc-profile gate "repo=$repo"; then
		finding ok gate "$(tc-profile gate "repo=$repo" -r gate.0.cmd)"
		[[ ! $tc_setup ]] || finding ok setup "$tc_setup"
	else
		lacking gate "found no test command in $repo: give --gate CMD, or \"gate\" in a plan"
	fi
}

command_doctor() {
	local healthy=1
	doctor_tools
	doctor_seats
	doctor_gate
	[[ $healthy ]]
}
