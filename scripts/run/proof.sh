# shellcheck shell=bash
# The steps that run a proof, which is setup and then the gate, on a task's tree or on a commit of
# the branch.  The results are kept under $run/loki, by the proof's id.

# prove [OPERAND...]: leaves the results in $logs/checks, and the receipt in $logs/proof.
prove() {
	decided job cancellable tc-review prove "$@" >"$logs/proof"
}

# keep_proof [OPERAND...]: stores the results as this tree's baseline.  The proof of a change on top
# of this tree is compared with that baseline.
keep_proof() {
	LOKI_DIR=$run/loki/$tc_proofId tc-profile baseline "repo=$run" "revision=$tc_movedTree" \
		"gate@=$run/settled/gate" "checks@=$logs/checks" "$@" >/dev/null || exit 3
}

# Proves the task's tree, unless that proof is already known, and compares it with the parent's
# proof.  Every filter's answer goes into the receipt.  If a failure needs a second proof to rule
# out a flaky test, the receipt has no outcome, and the scheduler starts that proof as a new step.
step_gate() {
	local answers=()
	need known proofId proofFolder parentProof ontoTree movedTree
	if [[ ! $tc_known ]]; then
		prove
		keep_proof
		answers=("$logs/proof")
	fi
	[[ $tc_parentProof ]] || { finish "${answers[@]}" && return; }
	decided job tc-review changes
	(recorded tc-profile attribute - "repo=$run" "baseSha=$tc_ontoTree" \
		"recordFile=$run/loki/$tc_parentProof/state/repo-profile.json" "checks@=$run/$tc_proofFolder/checks" \
		"changedPaths@=$logs/changed" "markedPaths@=$logs/marked" <"$request" >"$logs/verdict")
	if yes_or_no $? && [[ ! -e $run/$tc_proofFolder/earlier ]] || judge flakes "markedPaths@=$logs/marked"; then
		weigh_evidence
	fi
	finish "$logs/verdict" "${answers[@]}"
}

# prove_commit [OPERAND...]: proves a commit of the branch.  Later tasks are excused only the
# failures that happen twice, so a red proof may be repeated.  In that case `second` is set to the
# operand that names the second results, and `answers` to the operands that list the flaky tests.
# shellcheck disable=SC2120 # baseline.sh gives operands
prove_commit() {
	local first=$folder
	second=() answers=()
	prove "$@" && return
	ask about_change flakes baseline=true "proofFolder=$first"
	[[ $tc_again ]] || return 0
	local logs=$logs/again
	mkdir -p -- "$logs" || exit 3
	prove "folder=$first/again" "earlierFolder=$first"
	ask about_change flakes baseline=true "proofFolder=$first/again"
	second=("earlierChecks@=$logs/checks") answers=("flaky:=$tc_flaky" "knownFlaky:=$tc_knownFlaky")
}

# Proves a commit that no task has proved under the current gate, such as one that a person made.
step_rebaseline() {
	local second answers
	need proofId movedTree
	prove_commit
	keep_proof "${second[@]}"
	finish "$logs/proof" outcome=passed "${answers[@]}"
}
