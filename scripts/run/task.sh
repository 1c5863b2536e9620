# shellcheck shell=bash
# One task: ask tc-ledger what comes next, journal the intent, take the step, journal the
# receipt.  A step sees `base` and `tree`, the heads that it starts from, and `logs`, its folder.

run_task() {
	local task=${task_lines[$id]} home=$run/tasks/$id ws=$run/tasks/$id/workspace
	local watching='' listed='' status
	(take_steps)
	status=$?
	if ((status > 1)); then printf '!' >&6; else free_slot; fi
	return "$status"
}

# `news` is what the branch and the workspace hold, which the journal may not know.
take_steps() {
	local news=(${landed[$id]:+"landedCommit=${landed[$id]}"})
	look_for_edits
	while next_step; do :; done
	[[ $tc_status == green ]]
}

# A person may have been in the workspace while the task lay idle.
look_for_edits() {
	[[ -e $home/ready && -d $ws ]] || return 0
	thrice snapshot
	news+=("workspaceTree=$found")
}

next_step() {
	ask tc-ledger next - -j "$journal" --record "$journal" --append "maxCost=$max_cost" \
		"watching=$watching" "${news[@]}" <<<"$task"
	news=()
	local step=$tc_step base=$tc_baseHead tree=$tc_taskHead receipt=$tc_receipt
	local logs=$home/$tc_serial absorbed=()
	[[ $step == commit ]] || exec 5>&-
	[[ $step == park ]] || { exec 4>&- && watching=''; }
	announce "$tc_parked"
	[[ ! $tc_restore ]] || { make_logs && restore_workspace; }
	case $step in
	prepare) step_prepare ;;
	code | fix | resolve) step_work ;;
	appoint) step_appoint ;;
	review) step_review ;;
	collect) step_collect ;;
	rollback) step_rollback ;;
	queue) step_queue && look_for_edits ;;
	park) step_park && look_for_edits ;;
	backoff) step_backoff && look_for_edits ;;
	scope) step_scope ;;
	gate) step_gate ;;
	repair) step_repair ;;
	checkpoint) step_checkpoint ;;
	move) step_move ;;
	commit) step_commit ;;
	quarantine) step_quarantine ;;
	block) finish && step_done && return 1 ;;
	done) step_done && return 1 ;;
	*) broken "tc-ledger named the step $step, which this tc-run does not know" ;;
	esac || broken "the step $step of $id failed"
}

# finish [OPERAND...]: journals the step's receipt.
finish() {
	append "$@" <<<"$receipt"
}

make_logs() {
	[[ -d $logs ]] || thrice mkdir -p -- "$logs"
}

step_prepare() {
	thrice read_branch
	base=$head tree=$head_tree
	renew_workspace
	finish outcome=passed "baseHead=$base" "baseTree=$tree" "taskHead=$tree" "workspace=$ws"
}

step_rollback() {
	make_logs
	save_workspace
	renew_workspace "$tree"
	finish outcome=passed "savedRef=$saved_ref"
}

step_backoff() {
	tc-park wait "waitSeconds=$tc_waitSeconds" >/dev/null && finish outcome=passed
}

# One task keeps the watch on a parked provider, and the others wait for it to end.
step_queue() {
	exec 4>>"$(provider_file "$tc_provider" lock)" || exit 3
	if decided tc-park lock 4 -n; then
		watching=$tc_provider
	else
		free_slot
		tc-park lock 4 && exec 4>&- || exit 3
		take_slot || exit 3
	fi
	finish outcome=passed
}

step_park() {
	free_slot
	tc-park wait - parked=true "wakeFile=$(provider_file "$tc_provider" wake)" <<<"$receipt" |
		tc-ledger append -j "$journal" - >/dev/null || exit 3
	finish outcome=passed
	exec 4>&-
	watching=''
	take_slot || exit 3
}

step_quarantine() {
	saved_ref=''
	[[ ! $base ]] || thrice save_tree work "$tree"
	finish "workRef=$saved_ref" "workspace=${base:+$ws}"
	announce "$stored"
}

step_done() {
	[[ $tc_status != green || ! -e $ws ]] || thrice remove "$home"/{ready,index,modules} "$ws"
	printf '%s\n' "$tc_result" >"$run/results/$id" || exit 3
}
