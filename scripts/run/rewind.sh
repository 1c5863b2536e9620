# shellcheck shell=bash
# `tc-run reject` and `tc-run rebase`.  Both rewind the run's branch, and the next session proves
# and lands again the tasks that were taken off and are still wanted.
#
# The order of writes makes this safe against a crash.  First the old and the new tip are saved
# under refs, then run.rewound is journalled, and then the branch moves.  A crash before the event
# leaves the run unchanged.  After the event, finish_rewind moves the branch in the next command.

command_reject() {
	local commit
	open_run
	need_task
	begin_rewind
	capture commit tc-ledger standing -j "$journal" "taskId=$id" -r commit
	[[ ! $commit ]] || ! stands_as landed || ! checkout_has "$commit" ||
		refuse "$id has been merged into the checkout's branch: use git revert ${commit:0:12}"
	if ! rewind "rejected=$id" ${hint:+"hint=$hint"}; then
		say "nothing to reject: $id is not on $branch${hint:+, and its coder has not been told}; see tc-run status $run_id $id"
		return 1
	fi
	if [[ $hint ]]; then say "rejected $id; it goes back to its coder"; else say "rejected $id"; fi
	describe_rewind
}

# checkout_has COMMIT: succeeds if the checkout's branch has the commit's change, whether it was
# merged, squashed or cherry-picked.
checkout_has() {
	is_merged "$1" || is_merged "$tip" ||
		{ is_on_another_branch && has_change HEAD "$1" && ! has_change "$first_head" "$1"; }
}

command_rebase() {
	local commit missing absorbed=() leaves_base=false
	open_run
	[[ ! $id ]] || refuse "rebase moves the whole run: leave out $id"
	commit=$(commit_named --onto "${onto:-HEAD}") || exit
	begin_rewind
	if is_ancestor "$first_head" "$commit" && is_ancestor "$commit" "$tip"; then
		say "nothing to rebase: $branch holds ${onto:-HEAD} already"
		return 0
	fi
	checkout_git merge-base "$commit" "$tip" >/dev/null ||
		refuse "${onto:-HEAD} has no history in common with $branch: give another --onto"
	is_ancestor "$first_head" "$commit" || { leaves_base=true && list_absorbed; }
	missing=$(list_missing "$commit") || exit 3
	rewind "onto=$commit" "leavesBase=$leaves_base" missing@=<(printf %s "$missing" | tr '\n' '\0') || exit 3
	remember_trunk "${onto:-HEAD}"
	say "moved $run_id onto ${commit:0:12}"
	name_undone "$commit"
	describe_rewind
}

# Sets `absorbed` to the commits of the landed tasks that are no longer between the run's base and
# its tip, because an earlier rebase found their changes in its new base.
list_absorbed() {
	local commits each
	standing_list commits landedCommits
	for each in "${commits[@]}"; do
		is_ancestor "$each" "$tip" && ! is_ancestor "$each" "$first_head" || absorbed+=("$each")
	done
}

# list_missing COMMIT: prints the run's commits whose changes COMMIT lacks.  Nothing is missing from
# the branch if COMMIT has all of it as one squash.
list_missing() {
	local each
	for each in "${absorbed[@]}"; do
		has_change "$1" "$each" || checkout_git rev-list --right-only --cherry-pick "$1...$each" "^$each^" || return
	done
	is_ancestor "$first_head" "$1" && has_merged "$1" "$tip" && return
	checkout_git rev-list --right-only --cherry-pick "$1...$tip" "^$first_head"
}

# name_undone BASE: tells the user of each task that BASE took in and later reverted.  Such a task
# is not landed again, because somebody removed it on purpose.
name_undone() {
	local commits each tree of_task
	standing_list commits landedCommits
	for each in "${commits[@]}"; do
		tree=$(picked_tree "$1" "$each") || continue
		[[ $tree != "$(tree_of "$1")" ]] || continue
		has_change "$tip" "$each" || continue
		read -r _ _ _ _ _ of_task < <(describe_commits -1 "$each")
		say "${onto:-HEAD} took $of_task and has undone it since, so it does not land again;" \
			"to have it back, git cherry-pick ${each:0:12}"
	done
}

# Locks the run, and sets `tip` to the branch's head.  If the branch has been merged and deleted,
# `tip` is the last head that the journal records.
begin_rewind() {
	[[ ${held-} ]] || ! is_running || refuse "$run_id is going: end it with tc-run stop $run_id, and then $action"
	hold_run
	read_run
	[[ $tc_started == true ]] || refuse "$run_id has not got past its baseline; $(how_to_carry_on)"
	read_branch || exit 3
	refuse_if_checked_out
	tip=${head:-$last_head}
	is_ancestor "$last_head" "$tip" ||
		refuse "$branch no longer holds ${last_head:0:12}, where the run left it: put it back"
}

# rewind OPERAND...: rewinds the branch as `tc-ledger rewind` decides from these operands.  Returns
# 1 if there is nothing to take off.
rewind() {
	local commits commit new_head new_tree
	commits=$([[ ! ${absorbed-} ]] || describe_commits --no-walk=unsorted "${absorbed[@]}" && list_commits "$tip") ||
		exit 3
	ask tc-ledger rewind -j "$journal" commits@=<(printf %s "$commits" | tr '\n' '\0') "$@" || return
	new_head=${tc_target:-$tip}
	for commit in $tc_carry; do
		carry_over "$commit"
	done
	new_tree=$(tree_of "$new_head") || exit 3
	saved_ref=refs/tc/$run_id/rewound.${tip:0:12}
	write_ref "$saved_ref" "$tip"
	write_ref "refs/tc/$run_id/held.${new_head:0:12}" "$new_head"
	[[ ! $tc_receipts ]] || append <<<"{\"events\":$tc_receipts}"
	append "branchHead=$new_head" "branchTree=$new_tree" "oldHead=$tip" "savedRef=$saved_ref" <<<"$tc_event"
	write_ref "refs/heads/$branch" "$new_head" "$head"
}

describe_rewind() {
	say "the old tip is kept as $saved_ref"
	[[ ! $tc_again ]] || say "to be proved and landed again: ${tc_again// /, }"
	say "$(how_to_carry_on)"
}

# carry_over COMMIT: cherry-picks a commit that a person made onto `new_head`, and updates
# `new_head`.
carry_over() {
	local tree name email date parents parent options=(-p "$new_head") subject
	read_fields name email date parents subject < <(checkout_git log -1 -z --no-show-signature \
		--format='%an%x00%ae%x00%aI%x00%P%x00%s' "$1") || exit 3
	tree=$(picked_tree "$new_head" "$1")
	case $? in
	0) ;;
	1) leave_off "$1" "$subject" && return ;;
	*) exit 3 ;;
	esac
	[[ $tree != "$(tree_of "$new_head")" ]] || return 0
	for parent in ${parents#"${parents%% *}"}; do
		is_ancestor "$parent" "$new_head" || options+=(-p "$parent")
	done
	new_head=$(checkout_git log -1 --no-show-signature --pretty=format:%B "$1" |
		GIT_AUTHOR_NAME=$name GIT_AUTHOR_EMAIL=$email GIT_AUTHOR_DATE=$date commit_tree "${options[@]}" "$tree") ||
		exit 3
	say "carried over ${1:0:12} ($subject), which is no task's, as ${new_head:0:12}"
}

# leave_off COMMIT SUBJECT: drops a person's commit that conflicts.  It refuses unless the commit is
# also on a branch outside tc/, where no run can lose it.
leave_off() {
	local keeper
	keeper=$(checkout_git for-each-ref --contains "$1" --format='%(refname:lstrip=2)' refs/heads | grep -v '^tc/')
	[[ $keeper ]] || refuse "${1:0:12} ($2) is no task's, and conflicts with this $action: keep it with" \
		"git branch NAME ${1:0:12}, give the same command again, and cherry-pick it after the run"
	say "left off ${1:0:12} ($2), which conflicts; it is on ${keeper%%$'\n'*}, to cherry-pick after the run"
}

# Reads the branch.  If the journal records a rewind that the branch does not show yet, the branch
# is moved first.  The answer of `tc-ledger standing` has to be in the tc_* variables.
finish_rewind() {
	read_branch || exit 3
	[[ $tc_rewound == true && $head != "$tc_branchHead" ]] || return 0
	if [[ ! $head || $head == "$tc_oldHead" ]]; then
		[[ ! $dry_run ]] || refuse "a reject or rebase of $run_id was cut off: tc-run status $run_id finishes it"
		hold_run
		refuse_if_checked_out
		write_ref "refs/heads/$branch" "$tc_branchHead" "$head"
		say "finished the reject or rebase that was cut off; the old tip is kept as $tc_savedRef"
		read_branch || exit 3
	elif is_ancestor "$tc_oldHead" "$head" && ! is_ancestor "$tc_oldHead" "$tc_branchHead"; then
		refuse "$branch has new commits on a tip that was rewound: keep them with git branch NAME $branch," \
			"and then git branch -f $branch ${tc_branchHead:0:12}"
	fi
}
