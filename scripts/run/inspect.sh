# shellcheck shell=bash
# The commands that change nothing: status, list, log, diff, replay and doctor.

# Adds to `facts` whether the branch is merged, lacks the checkout's commits or has an unproved tip.
compare_with_checkout() {
	local tip=${head:-$last_head}
	if is_merged "$tip"; then
		facts+=(merged=true)
	else
		is_ancestor HEAD "$tip" || (($? != 1)) || facts+=(moved=true)
		is_proved "$tip" || facts+=(unproved=true)
	fi
}

# Sets `facts` for a view, which is shown even if the journal is damaged or the repository gone.
gather_facts() {
	mapfile -t facts < <(
		echo "running=$(yes_if is_running)"
		exec 2>/dev/null
		read_run && [[ $tc_started == true ]] && enter_repository || exit
		facts=()
		compare_with_checkout
		((${#facts[@]} == 0)) || printf '%s\n' "${facts[@]}"
	)
}

command_status() {
	local facts about=(show)
	if ((${#operands[@]})); then find_run; else choose_run; fi
	[[ ! $id ]] || about=(why "$id")
	gather_facts
	tc-ledger "${about[@]}" -j "$journal" "${facts[@]}" "${view[@]}"
}

# The latest run is listed last, nearest to the shell's prompt.
command_list() {
	local facts journals=() status=0
	((${#operands[@]} == 0)) || refuse 'list takes no run: see tc-run status RUN'
	list_runs
	mapfile -t -d '' journals < <(find "${folders[@]/%//journal.ndjson}" -size +0 -printf '%T@ %p\0' 2>/dev/null |
		sort -zn | cut -zd ' ' -f 2-)
	((${#journals[@]})) || say "there is no run in ${state:-$runs}"
	for journal in "${journals[@]}"; do
		run=${journal%/*}
		gather_facts
		tc-ledger summary -j "$journal" "${facts[@]}" "${view[@]}" || status=3
	done
	return "$status"
}

# This sed script replaces each control character except tab and newline with a question mark.
without_controls='s/[\x00-\x08\x0b-\x1f\x7f]|\xc2[\x80-\x9f]/?/g'

# print_new FILE: prints what has been added to the file since the size noted in `printed`.
print_new() {
	local size from=${printed[$1]-0}
	size=$(stat -c %s -- "$1" 2>/dev/null) && ((size > from)) || return 0
	printed[$1]=$size
	# shellcheck disable=SC1003 # $a\ adds a missing final newline
	dd "if=$1" iflag=skip_bytes,count_bytes "skip=$from" "count=$((size - from))" bs=64K status=none |
		LC_ALL=C sed -E -e 's/\r$//; s/\x1b\[[0-9;]*m//g' -e "$without_controls" -e '$a\' || exit 3
}

print_calls() {
	local folder heading
	while read_fields folder heading; do
		if [[ ! ${printed[$folder]-} ]]; then
			make_printable heading
			printf '== %s\n' "$heading"
			[[ -d $folder ]] || echo "(cleaned away; tc-run status $run_id $id has its account)"
			printed[$folder]=1
		fi
		print_new "$folder/stderr"
		print_new "$folder/stdout"
	done < <(tc-ledger calls "$id" -j "$journal" "running=$(yes_if is_running)" -z -r folder,text)
}

is_under_way() {
	is_running &&
		[[ $(tc-ledger why "$id" -j "$journal" running=true -r status) != @(green|quarantined|blocked|skipped) ]]
}

command_log() {
	local -A printed=()
	find_run
	take_only_task
	need_task
	while [[ $follow ]] && is_under_way; do
		print_calls
		sleep 0.5
	done
	print_calls
	((${#printed[@]})) || { say "no agent has been called for $id" && return 1; }
}

# Git passes the files' own escape sequences to the pager, so all but git's colours are removed.
show_diff() {
	local pager colours='s/\x1b\[((1|3[1-6]|41)?m)/\n\1/g' filter
	pager=$(checkout_git var GIT_PAGER) || exit 3
	filter=$(quoted sed -E "$colours; $without_controls"'; s/\n/\x1b[/g')
	GIT_PAGER="LC_ALL=C $filter | $pager" checkout_git diff --no-ext-diff "$@" -- || (($? == 141)) || exit 3
}

command_diff() {
	local commit work
	open_run
	take_only_task
	[[ $tc_started == true ]] || { say "$run_id has not got past its baseline" && return 1; }
	[[ $id ]] || { show_diff "$first_head" "${head:-$last_head}" && return; }
	capture commit tc-ledger standing -j "$journal" "taskId=$id" -r commit
	if ! stands_as landed && work=$(checkout_git rev-parse -q --verify "refs/tc/$run_id/$id/work"); then
		commit=$work
	fi
	[[ $commit ]] || { say "no finished call has changed anything for $id" && return 1; }
	show_diff "$commit^" "$commit"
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

# finding ok|absent|missing|note SUBJECT TEXT
finding() {
	local text=$3
	make_printable text
	printf '%-8s %-9s %s\n' "$1" "$2" "$text"
}

lacking() {
	finding missing "$@"
	healthy=''
}

explain_landlock() {
	local error restriction=/proc/sys/kernel/apparmor_restrict_unprivileged_userns
	finding note boundary "under Landlock /tmp is read-only: tests have to use \$TMPDIR, or the plan needs \"writable\""
	if ! command -v bwrap >/dev/null; then
		finding note boundary 'install bubblewrap, which gives each command a /tmp of its own'
	elif ! error=$(bwrap --ro-bind / / true 2>&1); then
		finding note boundary "bubblewrap does not work here (${error%%$'\n'*})"
		[[ ! -r $restriction || $(<"$restriction") != 1 ]] ||
			finding note boundary 'AppArmor keeps user namespaces from it: give bwrap a profile that allows userns'
	fi
}

doctor_tools() {
	if git_is_recent; then
		finding ok git "$git_version"
	else
		lacking git 'install git 2.38 or later'
	fi
	if ask tc-review boundary; then
		finding ok boundary "$tc_boundary; reviewers' writes watched: $tc_watched"
		[[ $tc_boundary != landlock ]] || explain_landlock
	else
		lacking boundary 'install bubblewrap, or use a kernel with Landlock; until then nothing is reviewed'
	fi
}

doctor_clis() {
	local cli installed
	while read_fields cli installed; do
		if [[ $installed == true ]]; then finding ok cli "$cli"; else finding absent cli "$cli"; fi
	done < <(tc-seat clis -z -r cli,installed)
}

# With workers, the CLIs need not be installed here.
doctor_seats() {
	local problem
	task_classes=(implementation)
	if problem=$(check_seats 2>&1 && echo "$preset_name; independent reviewer: $independent"); then
		finding ok preset "$problem"
	elif ((${#workers[@]})); then
		finding absent preset "${problem#tc-*: }"
	else
		lacking preset "${problem#tc-*: }"
	fi
}

# Without a plan, the gate is the one that a new run of -m would get.
load_plan_for_doctor() {
	started=false
	find_repository
	find_runs
	if ((${#operands[@]})); then load_plan && read_standing; else message=doctor load_plan; fi
}

# A run that is resumed keeps its gate, and a new run is likely to make the same choice again.
note_latest_gate() {
	local name command
	read_fields name command < <(
		exec 2>/dev/null
		choose_run && tc-ledger standing -j "$journal" -z -r runId,gate.0.cmd
	) || return 0
	[[ ! $command ]] || finding note gate "the latest run, $name, settled on \`$command\`"
}

doctor_checkout() {
	local problem
	problem=$(check_identity 2>&1) || lacking checkout "${problem#tc-run: }"
	[[ $started == true ]] || problem=$(head='' check_new_run 2>&1) ||
		finding note checkout "a run would be refused: ${problem#tc-run: }"
}

doctor_gate() {
	local problem line
	problem=$(find_repository 2>&1) || { lacking gate "${problem#tc-run: }" && return; }
	# A plan that is piped in can be read only once, so it is not tried first.
	if [[ -f ${operands[0]-} ]]; then
		problem=$(load_plan_for_doctor 2>&1)
		case $? in
		0) ;;
		1) finding note plan "${problem#tc-*: }" && operands=() ;;
		*) lacking plan "${problem#tc-*: }" && return ;;
		esac
	fi
	load_plan_for_doctor
	doctor_checkout
	choose_gate || { lacking gate "found no test command in $repo: give --gate CMD, or \"gate\" in a plan" && return; }
	if [[ $likely_gate ]]; then
		while IFS= read -r line; do
			[[ $line != @(gate|setup):\ * ]] || finding ok "${line%%:*}" "${line#*: }"
		done < <(describe_plan)
	else
		lacking gate 'no test command that was found can run: install what it needs, or give --gate CMD'
	fi
	while IFS= read -r line; do
		[[ ! $line ]] || finding note gate "$line"
	done <<<"$gate_notes"
	[[ $started == true ]] || finding note gate 'doctor runs no command; a run tries each on the untouched tree first'
	[[ $gate_command ]] || ((${#operands[@]})) || note_latest_gate
}

command_doctor() {
	local healthy=1
	doctor_tools
	doctor_clis
	if [[ ! $as_worker ]]; then
		doctor_seats
		doctor_gate
		((${#workers[@]} == 0)) || doctor_workers
	fi
	[[ $healthy ]]
}
