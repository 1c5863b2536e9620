# shellcheck shell=bash
# Agent calls: who is called, what they are told, and what is made of a failure.

# seated VERB OPERAND...: asks tc-seat, for the model and tier that tc-route chooses.
seated() {
	recorded tc-route --on "taskClass=$tc_taskClass" | recorded tc-seat "$@" - ${preset:+--preset "$preset"}
}

refuse_changed_preset() {
	refuse 'the preset has changed under the run: give the same command again'
}

ask_for_reviewer() {
	seated reviewer "coderBinding:=$tc_coderBinding" "authors:=$tc_authors" \
		"unhealthyBindings:=$tc_unhealthyBindings" "$@"
}

# The lists can be long, so they stay off the command line.
write_prompt() {
	need hint claim account accounts attention provenBy
	LOKI_DIR=$run/loki/$tc_baseProof tc-profile brief "repo=$run" >"$logs/brief" &&
		tc-seat prompt - "seatName=$tc_seat" "gate@=$run/settled/gate" "briefFile=$logs/brief" "$@" \
			"hint=$tc_hint" "claim=$tc_claim" "account=$tc_account" accounts@=/dev/fd/4 \
			attention@=/dev/fd/5 provenBy@=/dev/fd/6 <<<"$task" 4<<<"${tc_accounts:-[]}" \
			5<<<"${tc_attention:-[]}" 6<<<"${tc_provenBy:-[]}" >"$logs/prompt" || exit 3
}

# collect PROGRAM [BINDING]: makes the call, or takes the result of one that was cut off.
# The binding's env may hold keys, so it stays off the command line.
collect() {
	local receipt verdicts=()
	decided job cancellable "$1" call --sh ${2:+binding@=/dev/fd/3} 3<<<"${2-}" >"$logs/answer"
	# shellcheck source=/dev/null
	. "$logs/answer" || exit 3
	receipt=$tc_receipt
	[[ ! $tc_recovery ]] || judge_failure "$tc_recovery" "$tc_parking"
	finish /dev/stdin "${verdicts[@]}" <<<"$receipt"
}

# judge_failure RECOVERY PARKING: sets `verdicts` to what tc-recover and tc-park answer.
judge_failure() {
	LOKI_RECOVERY_MAX_ATTEMPTS=$max_attempts ask recorded tc-recover decide --on - \
		"backoffSeconds=$backoff_seconds" <<<"$1"
	verdicts=("signature=$tc_signature" "action=$tc_action" "reason=$tc_reason" "waitSeconds=$tc_waitSeconds")
	ask recorded tc-park decide - <<<"$2"
	verdicts+=("parkAction=$tc_action")
	[[ $tc_action != park ]] || verdicts+=("waitSeconds=$tc_waitSeconds")
}

step_work() {
	local binding
	need seat hop taskClass baseProof resumed logFile failure
	capture binding seated chain "seatName=$tc_seat" -r "chain.$tc_hop"
	[[ $binding ]] || refuse_changed_preset
	[[ -f $tc_logFile ]] || tc_logFile=''
	write_prompt "resumed=$tc_resumed" "logFile=$tc_logFile" failure@=/dev/fd/3 3<<<"${tc_failure:-null}"
	collect tc-park "$binding"
}

# A park waits on the provider's wake file, so the probe of a park leaves that alone.
step_probe() {
	local binding wake=''
	need provider binding seat taskClass waitSeconds reason
	[[ $tc_reason == park ]] || wake=$(wake_file "$tc_provider")
	[[ ${tc_waitSeconds:-0} == 0 ]] ||
		cancellable tc-park wait "waitSeconds=$tc_waitSeconds" "wakeFile=$wake" >/dev/null || exit 3
	capture binding seated binding "seatName=$tc_seat" "binding:=$tc_binding" -r binding || refuse_changed_preset
	collect tc-park "$binding"
}

step_appoint() {
	need taskClass coderBinding authors unhealthyBindings
	if ask ask_for_reviewer; then
		finish outcome=passed "independent=$tc_independent" binding@=/dev/stdin <<<"$tc_binding"
	else
		finish outcome=failed
	fi
}

step_review() {
	local binding
	need seat taskClass baseProof coderBinding authors unhealthyBindings
	capture binding ask_for_reviewer -r binding || refuse_changed_preset
	if decided job tc-review diff; then
		write_prompt "diffFile=$logs/diff"
		collect tc-review "$binding"
	else
		finish outcome=failed failureClass=review voided=diff_too_large "logFile=$logs/diff"
	fi
}
