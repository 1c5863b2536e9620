# shellcheck shell=bash
# The steps that call an agent.  Each chooses a binding, writes the prompt and has a filter make the
# call.  If the call fails, tc-recover and tc-park decide what follows.  These functions run in a
# step's process: see step.sh.

# seated VERB OPERAND...: asks tc-route for the model and tier that suit the step's task class, and
# passes them to that verb of tc-seat.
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

# write_prompt [OPERAND...]: writes $logs/prompt.  The lists can be too long for a command line, so
# they are passed on file descriptors.
write_prompt() {
	need hint claim account accounts attention provenBy
	LOKI_DIR=$run/loki/$tc_baseProof tc-profile brief "repo=$run" >"$logs/brief" &&
		tc-seat prompt - "seatName=$tc_seat" "gate@=$run/settled/gate" "briefFile=$logs/brief" "$@" \
			"hint=$tc_hint" "claim=$tc_claim" "account=$tc_account" accounts@=/dev/fd/4 \
			attention@=/dev/fd/5 provenBy@=/dev/fd/6 <<<"$task" 4<<<"${tc_accounts:-[]}" \
			5<<<"${tc_attention:-[]}" 6<<<"${tc_provenBy:-[]}" >"$logs/prompt" || exit 3
}

# collect PROGRAM [BINDING]: calls the agent and journals the receipt.  With no binding it only
# picks up the result of a call that an earlier session started.  The binding's env may hold keys,
# so the binding is kept off the command line.
collect() {
	local receipt verdicts=()
	decided job cancellable "$1" call --sh ${2:+binding@=/dev/fd/3} 3<<<"${2-}" >"$logs/answer"
	# shellcheck source=/dev/null
	. "$logs/answer" || exit 3
	receipt=$tc_receipt
	[[ ! $tc_recovery ]] || judge_failure "$tc_recovery" "$tc_parking"
	finish /dev/stdin "${verdicts[@]}" <<<"$receipt"
}

# judge_failure RECOVERY PARKING: gives these two requests to tc-recover and tc-park, and sets
# `verdicts` to their answers, as operands for the receipt.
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

# A wake file wakes only one waiter.  While a provider is parked, the park step has to be that
# waiter, so a probe that is made for a park does not watch the file.
step_probe() {
	local binding wake=''
	need provider binding seat taskClass waitSeconds reason
	[[ $tc_reason == park ]] || wake=$(wake_file "$tc_provider")
	[[ ${tc_waitSeconds:-0} == 0 ]] ||
		cancellable tc-park wait "waitSeconds=$tc_waitSeconds" "wakeFile=$wake" >/dev/null || exit 3
	capture binding seated binding "seatName=$tc_seat" "binding:=$tc_binding" -r binding || refuse_changed_preset
	collect tc-park "$binding"
}

# Chooses the reviewer.  The step fails if no binding is left that may review.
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
