# shellcheck shell=bash
# The process that the user started.  It holds the run, keeps the session on a tether so that
# nothing outlives it, and has the last word.
#
# Descriptors: 9 locks the run, and no other process has it, so death frees it at once.
# 8 is shared with all that we start, so the next tc-run can wait until the last is gone.
# 7 keeps the progress display going.

command_run() {
	git_is_recent || refuse "this needs git 2.38 or later${git_version:+, not $git_version}: install a newer one"
	find_repository
	find_runs
	load_plan
	place_workspaces
	check_state_folder
	if [[ $dry_run ]]; then
		preflight
		return 0
	fi
	[[ ! -d $run ]] || hold_run
	preflight 9>&-
	[[ ${held-} ]] || hold_run
	supervise 9>&-
}

hold_run() {
	mkdir -p -- "$run" && exec 9>>"$run/lock" 8>>"$run/busy" || exit 3
	decided tc-park lock 9 -n ||
		refuse "another tc-run holds the run $run_id: see tc-run status, or end it with tc-run stop"
	held=1
	echo $$ >"$run/lock" && tc-park lock 8 9>&- || exit 3
	[[ $state || -s $runs/.repository ]] || printf '%s\n' "$git_dir" >"$runs/.repository" || exit 3
}

supervise() {
	local status display journal_bytes
	stopped_by='' tether=''
	trap 'stop_session 129' HUP
	trap 'stop_session 130' INT
	trap 'stop_session 143' TERM
	: >>"$journal" && rm -rf -- "$run/results" && mkdir -- "$run/results" || exit 3
	journal_bytes=$(stat -c %s -- "$journal") || exit 3
	exec 7> >(trap '' INT TERM HUP && exec tc-ledger follow -j "$journal" "from=$journal_bytes" >&2)
	display=$!
	run_session
	status=$?
	((status > 1)) || deliver "$status"
	status=${stopped_by:-$((status > 1 ? status : $?))}
	(end_run "$status") || status=3
	(drain_workspaces) || status=3
	exec 7>&-
	wait "$display"
	((status == 2)) || report || status=3
	return "$status"
}

stop_session() {
	stopped_by=$1
	[[ ! $tether ]] || kill -TERM "$tether" 2>/dev/null
}

run_session() {
	local status
	resume_command=$(same_command)
	tc-park tether -- "$BASH" "$self" --session 7>&- >&2 < <(declare -p "${session_variables[@]}") &
	tether=$!
	[[ ! $stopped_by ]] || kill -TERM "$tether"
	# A signal ends the wait, but not yet the session.
	until wait "$tether"; status=$?; ! kill -0 "$tether" 2>/dev/null; do :; done
	tether=''
	return "${stopped_by:-$((status > 3 ? 3 : status))}"
}

# deliver STATUS: --land and --push.  Returns the run's status.
deliver() {
	local status=$1
	if [[ $land && $status == 0 ]]; then
		land_branch || status=$?
	elif [[ $land ]]; then
		say 'not landing: not every task is green'
	fi
	[[ ! $remote ]] || (push_branch) || status=3
	return "$status"
}

land_branch() {
	local dirt refusal
	! checkout_git merge-base --is-ancestor "refs/heads/$branch" HEAD || return 0
	checkout_git merge-base --is-ancestor "$first_head" HEAD || {
		say "not landing: the run began at ${first_head:0:12}, which the checkout no longer holds;" \
			"switch back, then git merge $branch"
		return 1
	}
	dirt=$(first_dirt) || return 3
	[[ ! $dirt ]] || {
		say "not landing: the checkout is dirty ($dirt); when it is clean, git merge --ff-only $branch"
		return 1
	}
	(append_for_run step.started step=land "branch=$branch") || return 3
	if refusal=$(checkout_git merge -q --ff-only --no-overwrite-ignore --no-autostash "refs/heads/$branch" 2>&1); then
		(append_for_run step.ended step=land outcome=passed) || return 3
	else
		say "not landing: $refusal; to land it by hand, git merge $branch"
		(append_for_run step.ended step=land outcome=failed "reason=$refusal") || return 3
		return 1
	fi
}

push_branch() {
	append_for_run step.started step=push "branch=$branch"
	if (cd "$repo" && exec tc-park tether -- git -c core.hooksPath=/dev/null push -q --no-follow-tags \
		-- "$remote" "refs/heads/$branch:refs/heads/$branch" >&2 7>&- 8>&-); then
		append_for_run step.ended step=push outcome=passed
	else
		append_for_run step.ended step=push outcome=failed
		return 1
	fi
}

# This also marks every step that is still open as cut off through no fault of its task's.
end_run() {
	local outcome=failed reason=stopped
	case $1 in
	0) outcome=passed reason=green ;;
	1) reason=unfinished ;;
	2) reason=refused ;;
	3) reason=broken ;;
	esac
	append_for_run run.ended "outcome=$outcome" "reason=$reason" "exitCode=$1" "branch=$branch"
	announce "$stored"
}

report() {
	local wave task results=()
	for wave in "${waves[@]}"; do
		for task in $wave; do
			[[ ! -s $run/results/$task ]] || results+=("$run/results/$task")
		done
	done
	((${#results[@]} == 0)) || cat -- "${results[@]}" || return
	tc-ledger show --brief -j "$journal" >&2
}
