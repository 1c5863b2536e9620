# shellcheck shell=bash
# A session starts by running the gate on the untouched tree.  That baseline settles the gate,
# or refuses the run.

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

# Tries each candidate for the gate until one will do, and drops its optional checks that are red.
# Each candidate for the gate has a folder of its own, since recorded decisions name its logs.
take_baseline() {
	local second answers first_logs=$logs first_folder=$folder logs=$logs folder=$folder tries=1
	append_for_run step.started phase=gate step=baseline "baseHead=$tc_ontoHead" taskIds@=<(echo "$task_ids") \
		"repo=$repo" "state=$run" "branch=$branch" "command=$resume_command"
	until try_candidate; do
		[[ $tc_again ]] ||
			refuse_base "$tc_reason" "$tc_logFile" "${tc_fix:-give a gate that passes}" "evidence=$tc_evidence"
		gate=$tc_gate setup=$tc_setup candidates=$tc_candidates
		logs=$first_logs/candidate-$((++tries)) folder=$first_folder/candidate-$tries
		mkdir -p -- "$logs" || exit 3
		write_site
	done
	[[ $logs == "$first_logs" ]] || cp -- "$logs/checks" "$first_logs/checks" || exit 3
	gate=$tc_gate
	write_site
	settle_gate
	keep_proof "${second[@]}"
	finish "$logs/proof" outcome=passed "proofId=$tc_proofId" "proofHash=$proof_hash" "${answers[@]}" \
		notProven@=<(echo "$tc_knownRed")
}

# Succeeds if the gate will do.  Otherwise `tc_again` is set if there is another candidate.
try_candidate() {
	with_progress prove_commit watchCheckout=true "folder=$folder"
	refuse_if_checkout_needed
	judge_candidate && return
	[[ $tc_settleOther ]] || return 1
	logs=$logs/again second=() answers=()
	judge_candidate
}

judge_candidate() {
	local status=0 choice=(${VIRTUAL_ENV:+"virtualEnv=${VIRTUAL_ENV#"$repo"/}"})
	if [[ $candidates != '[]' ]]; then
		checkout_git ls-tree -r -z --name-only "$tc_movedTree" >"$logs/tracked" || exit 3
		choice+=("candidates:=$candidates" "trackedFile=$logs/tracked")
	fi
	ask recorded tc-profile gate "gate:=$gate" "setup=$setup" "allowRedBase=$allow_red_base" \
		"checks@=$logs/checks" "${second[@]}" "${choice[@]}" || status=1
	say_each <<<"$tc_notes"
	return "$status"
}

# with_progress COMMAND...: runs it, and prints the elapsed time and the log folder every 30 seconds.
with_progress() {
	local ended
	exec {ended}> >(
		SECONDS=0
		until read -r -t 30 || (($? <= 128)); do
			say "${setup:+setup and }the gate: $SECONDS s so far; the output is in $logs"
		done
	)
	"$@"
	echo >&"$ended"
	exec {ended}>&-
}

# The checkout is hidden from a gate.  If the gate tried to open a file there, it is run again with
# the checkout visible, and a different result refuses the run.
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
