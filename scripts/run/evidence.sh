# shellcheck shell=bash
# What a task's green proves: the extra runs before its review, and the judgement of them.

# about_change VERB [OPERAND...]: a recorded decision on the step's change and its proofs.
about_change() {
	recorded tc-profile "$1" - "site@=$run/settled/site" "${@:2}" <"$request"
}

# After `tc-review required`.  Sets `facts` to what a scope that passed adds to its receipt.
plan_evidence() {
	facts=()
	ask about_change experiments
	[[ $tc_needsEvidence == false ]] || facts+=(needsEvidence=true)
	[[ $tc_required == true || ! $tc_reviewReason ]] || facts+=(reviewRequired=true "reason=$tc_reviewReason")
}
