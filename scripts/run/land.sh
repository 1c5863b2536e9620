# shellcheck shell=bash
# Landing the task at the front of the merge queue, whose tree has already been proved.  The
# checkpoint step commits that tree on top of the branch's head.  The commit step then moves the
# branch to the new commit, but only if the head has not changed since the proof.

step_checkpoint() {
	local candidate
	need review proof subject account ontoHead movedTree
	candidate=$(tc-ledger message - "review=$tc_review" "proof=$tc_proof" "subject=$tc_subject" \
		account@=/dev/fd/3 settings@=<(printf %s "$settings") <<<"$task" 3<<<"$tc_account" |
		commit_tree -p "$tc_ontoHead" "$tc_movedTree") || exit 3
	write_ref "refs/tc/$run_id/$id/held-${candidate:0:12}" "$candidate"
	finish outcome=passed "candidate=$candidate"
}

step_commit() {
	need candidate ontoHead movedTree lastCommit
	read_branch || exit 3
	refuse_if_checked_out
	[[ $head ]] || refuse "$branch is gone: put it back at ${tc_ontoHead:0:12}"
	[[ $head == "$tc_lastCommit" ]] || is_ancestor "$tc_lastCommit" "$head" ||
		refuse "$branch no longer holds ${tc_lastCommit:0:12}, where the run left it: put it back;" \
			'tc-run reject takes a task off it'
	if [[ $head == "$tc_ontoHead" ]]; then
		write_ref "refs/heads/$branch" "$tc_candidate" "$head"
		finish outcome=passed "commit=$tc_candidate" "branchHead=$tc_candidate" "branchTree=$tc_movedTree"
	else
		finish outcome=failed 'reason=the branch has moved since the gate ran' \
			"branchHead=$head" "branchTree=$head_tree"
	fi
}
