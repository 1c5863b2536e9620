# shellcheck shell=bash
# The process that the user started.  It locks the run, starts the session under `tc-park tether` so
# that no child outlives it, and journals and reports how the run ended.
#
# File descriptor 9 locks the run.  No other process has it, so the lock is free as soon as this
# process dies.  Descriptor 8 is a second lock that every child inherits, so the next tc-run can
# wait until the last child is gone.  Descriptor 7 is a pipe to the progress display, which exits
# when the pipe is closed.

command_run() {
	git_is_recent || refuse "this needs git 2.38 or later${git_version:+, not $git_version}: install a newer one"
	find_repository
	find_runs
	load_plan
	place_workspaces
	check_state_folder
	[[ $dry_run || ! -d $run ]] || hold_run
	take_up_run 9>&-
	[[ $finished_at ]] || preflight 9>&-
	[[ ! $dry_run ]] || return 0
	hold_run
	end_watch 0
	supervise 9>&-
}

# --notify has to be told why a run was refused, and any filter may print that reason.  So standard
# error goes to a file until the run has either started or been refused.
watch_for_refusal() {
	said=$(mktemp) && exec {real_stderr}>&2 2>"$said" || exit 3
	trap 'end_watch $?' EXIT
}

# end_watch STATUS: restores standard error and prints what was held back.  For a status of 2 or 3,
# the last line also goes to the --notify command.
end_watch() {
	local reasons=([2]=refused [3]=broken) last notice
	[[ $said ]] || return 0
	trap - EXIT
	exec 2>&"$real_stderr" {real_stderr}>&-
	cat -- "$said" >&2
	last=$(tail -n 1 -- "$said")
	rm -f -- "$said"
	said=''
	[[ ${reasons[$1]-} ]] || return 0
	notice=$(tc-ledger tell type=run.ended outcome=failed "reason=${reasons[$1]}" "exitCode=$1" \
		"evidence=${last#tc-*: }" ${run_id:+"runId=$run_id"}) || return 0
	send_notice "$notice" || say '--notify failed'
}

# Sets `finished_at` if the run has no work left, and so needs no session.
take_up_run() {
	local task planned
	finished_at=''
	[[ -s $journal ]] || return 0
	read_standing
	[[ $started == true ]] || return 0
	finish_rewind
	refuse_if_dropped
	[[ $tc_finishedAt && ! $dry_run ]] || return 0
	if [[ $head ]]; then is_proved "$head"; else has_merged HEAD "$last_head"; fi || return 0
	read -r -a planned <<<"${waves[*]}"
	for task in "${planned[@]}"; do
		[[ -s $run/results/$task ]] || return 0
	done
	check_remote
	finished_at=$tc_finishedAt
}

refuse_if_dropped() {
	[[ ! $tc_droppedNames ]] ||
		refuse "what was taken off $branch to land again has left the plan ($tc_droppedNames):" \
			"put it back, unticked, and give the same command again; or give it up with tc-run skip $run_id TASK"
}

# Exits when the plan has no open item.  It refuses instead if a run of this plan has a task that
# was taken off the branch and is waiting to land again.
end_with_no_item() {
	local folders each
	list_runs
	for each in "${folders[@]}"; do
		[[ $plan && -s $each/settled/command && $(<"$each/settled/command") == *" $(quoted "$plan")" ]] || continue
		ask tc-ledger standing -j "$each/journal.ndjson" 'taskHashes:={}'
		run_id=$tc_runId branch=tc/$tc_runId
		[[ ${given_run_id:-$run_id} != "$run_id" ]] || refuse_if_dropped
	done
	exit 1
}

hold_run() {
	[[ ! ${held-} ]] || return 0
	if ! { mkdir -p -- "$run" && exec 9>>"$run/lock" 8>>"$run/busy"; }; then
		say "cannot write the run's folder $run: choose another with --state DIR"
		exit 3
	fi
	decided tc-park lock 9 -n ||
		refuse "another tc-run holds the run $run_id: see tc-run status, or end it with tc-run stop"
	held=1
	echo $$ >"$run/lock" && tc-park lock 8 9>&- || exit 3
	[[ $state || -s $runs/.repository ]] || printf '%s\n' "$git_dir" >"$runs/.repository" || exit 3
}

supervise() {
	local status=0 display=''
	stopped_by='' tether=''
	trap 'stop_session 129' HUP
	trap 'stop_session 130' INT
	trap 'stop_session 143' TERM
	if [[ ! $finished_at ]]; then
		open_session
		run_session
		status=$?
	fi
	((status > 1)) || deliver "$status"
	status=${stopped_by:-$((status > 1 ? status : $?))}
	(end_run "$status") || status=3
	(drain_workspaces) || status=3
	exec 7>&-
	[[ ! $display ]] || wait "$display"
	((status == 2)) || report || status=3
	return "$status"
}

# Prepares the run's folder and starts the progress display, whose process id goes in `display`.
# The resume command is stored as a file, because the journal gets it only after the baseline, and
# with its secrets masked.
open_session() {
	local journal_bytes
	: >>"$journal" && rm -rf -- "$run/results" && mkdir -- "$run/results" || exit 3
	resume_command=$(same_command)
	remember command "$resume_command"
	[[ $started == true ]] || remember_trunk "${base:-HEAD}"
	journal_bytes=$(stat -c %s -- "$journal") || exit 3
	exec 7> >(trap '' INT TERM HUP && exec tc-ledger follow -j "$journal" "from=$journal_bytes" >&2)
	display=$!
}

stop_session() {
	stopped_by=$1
	[[ ! $tether ]] || kill -TERM "$tether" 2>/dev/null
}

run_session() {
	local status
	tc-park tether -- "$BASH" "$self" --session 7>&- >&2 < <(declare -p "${session_variables[@]}") &
	tether=$!
	[[ ! $stopped_by ]] || kill -TERM "$tether"
	# A trapped signal interrupts `wait` before the session has ended, so we wait again.
	until wait "$tether"; status=$?; ! kill -0 "$tether" 2>/dev/null; do :; done
	tether=''
	return "${stopped_by:-$((status > 3 ? 3 : status))}"
}

# deliver STATUS: carries out --land and --push, and returns the run's exit status.
deliver() {
	local status=$1
	[[ $head || ! $finished_at ]] || return 0
	if [[ $land && $status == 0 ]]; then
		land_branch || status=$?
	elif [[ $land ]]; then
		say 'not landing: not every task is green'
	fi
	[[ ! $remote ]] || (push_branch) || status=3
	return "$status"
}

# end_run STATUS: journals run.ended.  That event also marks each step that is still open as
# interrupted, so that the step does not count against its task.
end_run() {
	local outcome=failed reason=stopped
	case $1 in
	0) outcome=passed reason=${finished_at:+nothing_to_do} reason=${reason:-green} ;;
	1) reason=unfinished ;;
	2) reason=refused ;;
	3) reason=broken ;;
	esac
	append_for_run run.ended "outcome=$outcome" "reason=$reason" "exitCode=$1" "branch=$branch"
	announce "$stored"
}

# Adds the tasks' result files to `results`, in the order of the plan's waves.  Tasks that were
# added during the session come last.
list_results() {
	local task planned
	read -r -a planned <<<"${waves[*]}"
	for task in "${planned[@]}"; do
		[[ ! -s $run/results/$task ]] || results+=("$run/results/$task")
	done
	[[ ! $finished_at ]] || return 0
	for task in "$run"/results/*; do
		[[ ! -s $task ]] || is_among "${task##*/}" "${waves[@]}" || results+=("$task")
	done
}

report() {
	local results=() facts=()
	list_results
	((${#results[@]} == 0)) || cat -- "${results[@]}" || return
	if [[ $finished_at ]]; then
		say "nothing to do: $run_id finished at $(date -d "$finished_at" '+%F %H:%M'); see tc-run status $run_id"
	else
		read_branch && compare_with_checkout
		tc-ledger show --brief -j "$journal" "${facts[@]}" >&2
	fi
}
