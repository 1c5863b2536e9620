# shellcheck shell=bash
# What a task's green proves: the extra runs before its review, and the judgement of them.

# about_change VERB [OPERAND...]: a recorded decision on the step's change and its proofs.
about_change() {
	job recorded tc-profile "$@"
}

# judge VERB [OPERAND...]: the same, with the answer in $logs/VERB, which joins `answers`.
judge() {
	[[ ${answers[*]: -1} == "$logs/$1" ]] || answers+=("$logs/$1")
	(about_change "$@" >"$logs/$1")
	yes_or_no $?
}

# After `tc-review required`.  Sets `facts` to what a scope that passed adds to its receipt.
plan_evidence() {
	ask about_change experiments "reviewRequired=$tc_required" "reason=$tc_reason"
	facts=("needsEvidence=$tc_needsEvidence" "reviewRequired=$tc_reviewRequired" "reason=$tc_reason")
}

# A no without a reason asks for an extra run.  Each is made, until the judgement has them all.
weigh_evidence() {
	local reason
	until judge evidence; do
		capture reason tc-ledger request "$logs/evidence" -r reason
		[[ ! $reason ]] || return 0
		decided job cancellable tc-review try "asked@=$logs/evidence" >/dev/null
	done
}

step_evidence() {
	local answers=()
	weigh_evidence
	finish "${answers[@]}"
}
