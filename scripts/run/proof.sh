# shellcheck shell=bash
# Proofs: the baseline that opens a session, and the gate on a task's tree.

# prove [OPERAND...]: leaves the results in $logs/checks, and the receipt in $logs/proof.
prove() {
	cancellable tc-review prove - "site@=$run/settled/site" "$@" <"$request" >"$logs/proof"
	yes_or_no $?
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
prove_commit() {
	local first=$folder
	second=() answers=()
	prove "$@" && return
	ask about_change flakes baseline=true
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

step_baseline() {
	need known proofId ontoHead movedTree
	if [[ $tc_known == true ]]; then settle_gate; else take_baseline; fi
	append_for_run run.started "repo=$repo" "state=$run" "branch=$branch" "baseHead=$first_head" \
		"branchHead=$tc_ontoHead" "branchTree=$tc_movedTree" "proofHash=$proof_hash" \
		"command=$resume_command" "boundary=$boundary" "gate:=$gate" "setup=$setup" \
		"seats:=$seats" "fallbackAfterParkSeconds=$fallback_after" taskIds@=<(echo "$task_ids") "${workers[@]/#/workers+=}"
	[[ $head ]] || write_ref "refs/heads/$branch" "$last_head" ''
}

settle_gate() {
	settle gate "$gate"
	settle setup "$setup"
}

# The whole gate on the tree that the session starts from.  Checks that are optional and red go.
take_baseline() {
	local second answers
	append_for_run step.started phase=gate step=baseline "baseHead=$tc_ontoHead" taskIds@=<(echo "$task_ids") \
		"repo=$repo" "state=$run" "branch=$branch" "command=$resume_command"
	prove_commit watchCheckout=true
	refuse_if_checkout_needed
	ask recorded tc-profile gate "gate:=$gate" "setup=$setup" "allowRedBase=$allow_red_base" \
		"checks@=$logs/checks" "${second[@]}" ||
		refuse_base "$tc_reason" "$tc_logFile" "${tc_fix:-give a gate that passes}" "evidence=$tc_evidence"
	gate=$tc_gate
	write_site
	settle_gate
	keep_proof "${second[@]}"
	finish "$logs/proof" outcome=passed "proofId=$tc_proofId" "proofHash=$proof_hash" "${answers[@]}" \
		notProven@=<(echo "$tc_knownRed")
}

# A gate that looked for something in the checkout is run again with that in sight.
refuse_if_checkout_needed() {
	local sought hidden=$logs logs=$logs/with-checkout
	capture sought tc-ledger request "$hidden/proof" -r checkoutPath
	[[ $sought ]] || return 0
	mkdir -p -- "$logs" || exit 3
	prove showCheckout=true "folder=$folder/with-checkout"
	ask recorded tc-profile compare "checks@=$hidden/checks" "otherChecks@=$logs/checks" ||
		refuse_base "$tc_check needs $sought, of the checkout, which a fresh clone would not have" "$hidden/gate" \
			'have "setup" install the project in the workspace, as an editable install of the checkout tests none of the work'
}

# refuse_base REASON LOG FIX [OPERAND...]
refuse_base() {
	finish outcome=failed "reason=$1" "logFile=$2" "${@:4}"
	refuse "$1; see $2, and $3"
}
