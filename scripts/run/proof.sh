# shellcheck shell=bash
# Proofs: the gate on a task's tree, and on a commit of the branch.

# prove [OPERAND...]: leaves the results in $logs/checks, and the receipt in $logs/proof.
prove() {
	decided job cancellable tc-review prove "$@" >"$logs/proof"
}

# keep_proof [OPERAND...]: the results become what the proofs of this tree's children are compared with.
keep_proof() {
	LOKI_DIR=$run/loki/$tc_proofId tc-profile baseline "repo=$run" "revision=$tc_movedTree" \
		"gate@=$run/settled/gate" "checks@=$logs/checks" "$@" >/dev/null || exit 3
}

# Each answer is part of the receipt.  A red that is to be proved again has no outcome, and the
# scheduler starts that proof as a step of its own.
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

# prove_commit [OPERAND...]: a commit of the branch.  Only what fails twice is excused later, so
# after a red `second` holds the operand for a second proof's results, and `answers` its flakes.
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

# A commit that no task has proved under this gate, such as one that a person has made.
step_rebaseline() {
	local second answers
	need proofId movedTree
	prove_commit
	keep_proof "${second[@]}"
	finish "$logs/proof" outcome=passed "${answers[@]}"
}
