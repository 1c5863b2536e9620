# shellcheck shell=bash
# Agent calls.  A call's result goes to a file first, so that one which finished just before
# a crash is collected afterwards and not paid for again.

# seated VERB OPERAND...: asks tc-seat, for the model and tier that tc-route chooses.
seated() {
	recorded tc-route --on "taskClass=$tc_taskClass" | recorded tc-seat "$@" - ${preset:+--preset "$preset"}
}

ask_for_reviewer() {
	seated reviewer "coderBinding:=$tc_coderBinding" "authors:=$tc_authors" \
		"unhealthyBindings:=$tc_unhealthyBindings" "$@"
}

# dispatch PROGRAM BINDING.  The binding's env may hold keys, so it stays off the command line.
dispatch() {
	decided in_workspace "$1" run - --once --sh "cwd=$ws" "promptFile=$logs/prompt" \
		"stdoutFile=$logs/stdout" "stderrFile=$logs/stderr" "boundary=$boundary" \
		"protect+=$run" "protect+=$repo" "protect+=$git_dir" \
		"seatName=$tc_seat" "taskId=$id" "attempt=$tc_attempt" <<<"{\"binding\":$2}" >"$logs/result"
	step_collect
}

write_prompt() {
	LOKI_DIR=$run/loki/$base tc-profile brief "repo=$run" >"$logs/brief" &&
		tc-seat prompt - "seatName=$tc_seat" "gate:=$gate" "briefFile=$logs/brief" "$@" <<<"$task" >"$logs/prompt"
}

begin_call() {
	make_logs
	open_workspace
	[[ ! -e $logs/result ]] || thrice rm -- "$logs/result"
}

step_work() {
	local binding
	begin_call
	capture binding seated chain "seatName=$tc_seat" -r "chain.$tc_hop"
	[[ $binding ]] || refuse 'the preset has changed under the run: give the same command again'
	[[ -f $tc_logFile ]] || tc_logFile=''
	thrice write_prompt "resumed=$tc_resumed" "logFile=$tc_logFile" failure@=<(echo "${tc_failure:-null}")
	dispatch tc-park "$binding"
}

step_appoint() {
	if ask ask_for_reviewer; then
		finish outcome=passed "independent=$tc_independent" binding@=<(printf '%s\n' "$tc_binding")
	else
		finish outcome=failed
	fi
}

write_diff() {
	store_git -c "core.attributesFile=$phases/review.gitattributes" diff-tree -r -p -M \
		--no-ext-diff --no-textconv --ignore-submodules=none "$base" "$tree" >"$logs/diff"
}

step_review() {
	local binding
	begin_call
	capture binding ask_for_reviewer -r binding ||
		refuse 'the preset has changed under the run: give the same command again'
	thrice write_diff
	write_prompt "diffFile=$logs/diff"
	case $? in
	0) dispatch tc-review "$binding" ;;
	2) finish outcome=failed failureClass=review voided=diff_too_large "logFile=$logs/diff" ;;
	*) exit 3 ;;
	esac
}

# Adds to `facts` what the call left in the workspace, and sets `corrupt` if it is.
inspect_workspace() {
	if [[ ! -d $ws ]] || is_corrupt; then
		facts+=(treeCorrupt=true)
		corrupt=1
		return
	fi
	thrice snapshot
	[[ $found == "$tree" ]] || thrice save_tree work "$found"
	facts+=("taskHead=$found" ${foreign[0]:+"outOfScope+=${foreign[0]}"})
	if [[ $tc_phase == checkpoint ]] && { has_conflict_markers "$found" || ignores_conflict "$found"; }; then
		facts+=(unresolved=true)
	fi
}

# Adds to `facts` what tc-recover and tc-park make of a call that went wrong.
judge_failure() {
	local reset=$tc_resetAt
	LOKI_RECOVERY_MAX_ATTEMPTS=$max_attempts ask recorded tc-recover decide --on \
		"exitCode=$tc_exitCode" "failureClass=$tc_failureClass" "onTree=$tree" \
		"attempts=$tc_attempts" "history:=$tc_history" "costSpent=$tc_costSpent" \
		"backoffSeconds=$backoff_seconds" ${corrupt:+treeCorrupt=true}
	facts+=("signature=$tc_signature" "action=$tc_action" "reason=$tc_reason" "waitSeconds=$tc_waitSeconds")
	ask recorded tc-park decide "exitCode=$exit_code" "resetAt=$reset" "parkCount=$parks"
	facts+=("parkAction=$tc_action")
	[[ $tc_action != park ]] || facts+=("waitSeconds=$tc_waitSeconds")
}

step_collect() {
	local facts=() parks=$tc_parkCount exit_code corrupt='' result log=$logs/stderr
	local tc_outcome='' tc_verdict='' tc_findings='' tc_voided='' tc_watched=''
	make_logs
	[[ -e $home/ready ]] || open_workspace
	[[ $tc_seat == reviewer ]] || inspect_workspace
	if ! { result=$(<"$logs/result") && eval "$result"; } 2>/dev/null || [[ ! $tc_outcome ]]; then
		finish "${facts[@]}" outcome=failed cutOff=true
		return
	fi
	exit_code=$tc_exitCode
	[[ $exit_code != 0 ]] || log=$logs/stdout
	facts+=("outcome=$tc_outcome" "exitCode=$exit_code" "timedOut=$tc_timedOut" "logFile=$log"
		"failureClass=$tc_failureClass" "evidence=$tc_evidence" "resetAt=$tc_resetAt"
		"costUsd=$tc_costUsd" "seconds=$tc_seconds" "boundary=$tc_boundary" "watched=$tc_watched"
		"verdict=$tc_verdict" "voided=$tc_voided")
	[[ $tc_voided || ($exit_code == 0 && ! $corrupt) ]] || judge_failure
	finish "${facts[@]}" findings@=<(printf '%s\n' "${tc_findings:-null}")
}
