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
		"tc-$program" --replay "$1" "${changes[@]}"
		(($? < 2)) || return 2
	done
}

command_replay() {
	local results line same=0 differing=() unverifiable=()
	((${#operands[@]} == 1)) || refuse 'replay takes one journal'
	decided tc-ledger verify -j "${operands[0]}" >/dev/null
	results=$(replay_all "${operands[0]}" | sort -t : -k 2n) || exit 2
	for line in "${changes[@]}"; do
		[[ $line == --set || $results =~ \"set\":\[[^]]*\""${line%%=*}"\" ]] ||
			refuse "--set: no decision in this journal reads ${line%%=*}"
	done
	while IFS= read -r line; do
		case $line in
		*'"result":"same"}') same=$((same + 1)) ;;
		*'"result":"differs"'*) differing+=("$line") ;;
		?*) unverifiable+=("$line") ;;
		esac
	done <<<"$results"
	say "$same decisions are the same, ${#differing[@]} differ, ${#unverifiable[@]} are unverifiable"
	[[ ${changes[*]} ]] || differing=("${differing[@]:0:1}")
	for line in "${differing[@]}" "${unverifiable[@]}"; do
		printf '%s\n' "$line" || exit 3
	done
	((${#differing[@]})) || return 0
	line=${differing[0]#*:}
	say "the first to differ is seq ${line%%,*}"
	return 1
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
	local cli clis problem
	capture clis tc-seat clis
	while IFS= read -r cli; do
		[[ $cli =~ \"cli\":\"([^\"]*)\" ]] || continue
		if [[ $cli == *'"installed":true'* ]]; then finding ok cli "${BASH_REMATCH[1]}"; else finding absent cli "${BASH_REMATCH[1]}"; fi
	done <<<"$clis"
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
