# shellcheck shell=bash
# Handing the run's branch over: --land, --push, and the pushing that `tc-run pr` does. --land only
# ever fast-forwards a clean checkout, and a push never overwrites a commit that the run's branch
# has not held.

land_branch() {
	local dirt refusal
	! has_merged HEAD "refs/heads/$branch" || return 0
	is_ancestor "$first_head" HEAD || {
		say "not landing: the run began at ${first_head:0:12}, which the checkout no longer holds;" \
			"switch back, or move the run here with tc-run rebase $run_id"
		return 1
	}
	is_ancestor HEAD "refs/heads/$branch" || {
		say "not landing: the checkout has commits that no gate has seen with the run's;" \
			"tc-run rebase $run_id, and then give the same command again"
		return 1
	}
	dirt=$(first_dirt) || return 3
	[[ ! $dirt ]] || {
		say "not landing: the checkout is dirty ($dirt); when it is clean, git merge --ff-only $branch"
		return 1
	}
	(append_for_run step.started step=land "branch=$branch") || return 3
	if refusal=$(checkout_git merge -q --ff-only --no-overwrite-ignore --no-autostash "refs/heads/$branch" 2>&1); then
		(append_for_run step.ended step=land outcome=passed) || return 3
	else
		say "not landing: $refusal; to land it by hand, git merge --ff-only $branch"
		(append_for_run step.ended step=land outcome=failed "reason=$refusal") || return 3
		return 1
	fi
}

push_branch() {
	local -A theirs=()
	append_for_run step.started step=push "branch=$branch"
	if (read_remote && push_with_lease "refs/heads/$branch:$branch"); then
		append_for_run step.ended step=push outcome=passed
	else
		append_for_run step.ended step=push outcome=failed
		return 1
	fi
}

remote_git() {
	tc-park tether -- git -C "$repo" -c core.hooksPath=/dev/null "$@" 7>&- 8>&- 9>&-
}

# Fills `theirs` with the commit of each of the remote's branches, and sets `their_default`.
read_remote() {
	local address listing value name
	address=$(checkout_git remote get-url --push -- "$remote" 2>/dev/null) || address=$remote
	listing=$(remote_git ls-remote --symref -- "$address" HEAD 'refs/heads/*') || exit 3
	their_default=''
	while IFS=$'\t' read -r value name; do
		[[ $value != ref:* || $name != HEAD ]] || their_default=${value#ref: refs/heads/}
		[[ $value == ref:* || $name != refs/heads/* ]] || theirs[${name#refs/heads/}]=$value
	done <<<"$listing"
}

# push_with_lease COMMIT:BRANCH...: force-pushes each commit.  It refuses if the remote branch has a
# commit that the run's branch does not hold now and did not hold before a rewind.
push_with_lease() {
	local each name old leases=()
	for each; do
		name=${each#*:} old=${theirs[${each#*:}]-}
		[[ ! $old || $(checkout_git for-each-ref --count=1 --contains "$old" \
			"refs/heads/$branch" "refs/tc/$run_id/rewound.*" 2>/dev/null) ]] ||
			refuse "not pushing: $name on the remote has commits that $branch never had:" \
				'fetch them and put them on the branch, or delete that one'
		leases+=("--force-with-lease=refs/heads/$name:$old")
	done
	remote_git push -q --no-follow-tags "${leases[@]}" -- "$remote" "${@/:/:refs/heads/}" >&2 || exit 3
}

# remember_trunk REF: stores the branch that the run starts from, which its pull request will
# target.
remember_trunk() {
	remember trunk "$(checkout_git rev-parse --abbrev-ref --verify -q --end-of-options "$1")"
}
