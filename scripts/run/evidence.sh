# shellcheck shell=bash
# Finding out what a green gate shows about a task, for example whether its new tests fail without
# its code.  tc-profile asks for extra runs of the tests and judges them, and these functions only
# carry the runs out.

# about_change VERB [OPERAND...]: asks tc-profile about the step's change and its proofs, and
# records the decision.  Like `recorded`, it needs a subshell.
about_change() {
	job recorded tc-profile "$@"
}

# judge VERB [OPERAND...]: runs about_change, and leaves the answer in $logs/VERB.  That file is
# added to `answers`, the files from which the caller builds the receipt.
judge() {
	[[ ${answers[*]: -1} == "$logs/$1" ]] || answers+=("$logs/$1")
	(about_change "$@" >"$logs/$1")
	yes_or_no $?
}

# Sets `facts` to the receipt's operands that say whether the task needs evidence and a review.
# Call it straight after `tc-review required`, whose answer it reads.
plan_evidence() {
	ask about_change experiments "reviewRequired=$tc_required" "reason=$tc_reason"
	facts=("needsEvidence=$tc_needsEvidence" "reviewRequired=$tc_reviewRequired" "reason=$tc_reason")
}

# When tc-profile answers no and gives no reason, it is asking for another run.  This makes each run
# that it asks for, until it answers yes or gives a reason.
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
