# shellcheck shell=bash
# Landing.  With the branch locked, a task's diff is moved onto the head and made a commit,
# and the gate runs on that very commit in the run's own workspace.  Only then does the branch move.

lock_branch() {
	[[ -e /dev/fd/5 ]] || { exec 5>>"$run/checkpoint/lock" && tc-park lock 5; } || exit 3
	thrice read_branch
}

# prove_commit COMMIT TASK [REPAIR]: leaves the checks in $logs/gate.json, or $logs/setup-failed.
# What one tree's setup, repair or unfinished gate left behind must not help another's.
prove_commit() {
	local home=$run/checkpoint ws=$run/checkpoint/workspace id=''
	if [[ ! -e $home/ready || ${3-} ]] || needs_setup "$1"; then
		thrice build_workspace "$1"
	else
		thrice switch_workspace "$1"
	fi
	if ! ensure_setup "$1"; then
		cp -- "$logs/setup.json" "$logs/gate.json" && : >"$logs/setup-failed" || exit 3
		return
	fi
	[[ ! ${3-} ]] || install repair "$3"
	run_checks gate "$2" "gate:=$gate"
	[[ ${3-} || -d $home/modules ]] || : >"$home/ready" || exit 3
}

switch_workspace() {
	remove "$home/ready" "$ws/.git" && check_out "$1" && give_git "$1"
}

# keep_baseline COMMIT: the gate's run on it is what later runs are compared with.
keep_baseline() {
	[[ -e $logs/setup-failed ]] || LOKI_DIR=$run/loki/$1 thrice record_baseline "$1"
}

has_baseline() {
	[[ -s $run/loki/$1/state/repo-profile.json ]]
}

# A new gate voids every baseline, and a task may be working from an older commit than the head.
retake_baseline() {
	local logs=$logs/baseline
	make_logs
	lock_branch
	prove_commit "$base" "$settings"
	keep_baseline "$base"
	exec 5>&-
}

record_baseline() {
	tc-profile baseline - "repo=$run" "revision=$1" "gate:=$gate" <"$logs/gate.json" >/dev/null
}

# The prompt's first line is the subject, and what that leaves out follows, indented so that no
# line of it reads as a trailer.
commit_message() {
	local LC_ALL=C line subject='' body='' cut
	while IFS= read -r line; do
		make_printable line
		line=${line%"${line##*[! ]}"}
		if [[ ! $subject ]]; then
			read -r subject <<<"$line"
			((${#subject} > 72)) || continue
		fi
		[[ ! $body$line ]] || body+=${line:+    }$line$'\n'
	done <<<"${task_prompts[$id]}"
	if ((${#subject} > 72)); then
		cut=${subject:0:70}
		[[ $cut == *' '* ]] && subject="${cut% *}..." || subject=$id
	fi
	printf '%s\n\n' "${subject:-$id}"
	[[ ! $body ]] || printf '%s\n' "$body"
	printf 'Tc-Run: %s\nTc-Task: %s\nTc-Review: %s\n' "$run_id" "$id" "$tc_review"
}

make_candidate() {
	commit_message >"$logs/message" && candidate=$(store_git commit-tree -F "$logs/message" -p "$head" "$moved")
}

# Sets `moved` to the task's diff on top of the head, and `conflicts` to where it would not go.
move_diff() {
	local work answer
	work=$(store_git commit-tree -p "$base" -m "$id" "$tree") || return
	store_git merge-tree --write-tree -z --name-only --no-messages "$head" "$work" >"$home/merge"
	case $? in
	0) conflicted='' ;;
	1) conflicted=1 ;;
	*) return 1 ;;
	esac
	mapfile -t -d '' answer <"$home/merge"
	moved=${answer[0]-} conflicts=("${answer[@]:1}")
	[[ $moved ]]
}

# has_conflict_markers TREE: on lines that the base does not have.
has_conflict_markers() {
	[[ $(store_git diff-tree -r --name-only -G'^(<{7}|>{7}) [0-9a-f]{40}' "$base" "$1") ]]
}

# ignores_conflict TREE.  Where git can leave no marker, as in a binary file, it leaves the
# branch's side, and to keep that would drop the task's change.
ignores_conflict() {
	local merge path blob
	[[ -s $home/merge ]] && mapfile -t -d '' merge <"$home/merge" || return
	for path in "${merge[@]:1}"; do
		blob=$(store_git rev-parse -q --verify "$1:$path") || continue
		[[ $(store_git rev-parse "$base:$path" "${merge[0]}:$path" 2>/dev/null) != "$blob"$'\n'"$blob" ]] || return 0
	done
	return 1
}

step_checkpoint() {
	local moved=$tree conflicted='' conflicts=() candidate onto
	make_logs
	lock_branch
	if [[ $head == "$base" ]]; then : >"$home/merge" || exit 3; else thrice move_diff; fi
	note_changes "$head" "$moved"
	onto=("ontoHead=$head" "movedTree=$moved")
	# A rename on the branch can carry an edit out of the task's scope.
	if [[ $conflicted ]] || ! ask recorded tc-manifest validate --on - "name=$id" "baseSha=$head" \
		"headSha=$head" "changedPaths@=$home/changed" acceptanceMet=true <<<"$task"; then
		finish outcome=failed failureClass=conflict "${onto[@]}" \
			"reason=conflict with the branch: ${conflicts[*]:0:20}${tc_detail-}"
		return
	fi
	thrice make_candidate
	remove "$logs/setup-failed"
	prove_commit "$candidate" "$task" "$([[ $tc_repaired != true ]] || printf %s "$repair")"
	if attribute gate "$head"; then
		keep_baseline "$candidate"
		finish outcome=passed "${onto[@]}" "candidate=$candidate" "reason=$tc_baseline_line" \
			notProven@=<(printf '%s\n' "$tc_pre_red")
	else
		finish_red "${onto[@]}"
	fi
}

# The workspace follows its diff onto the head, conflict markers and all, for the resolver.
step_move() {
	local onto_tree before
	make_logs
	thrice save_tree "saved-${tree:0:12}" "$tree"
	before=$saved_ref base=$tc_ontoHead tree=$tc_movedTree
	onto_tree=$(store_git rev-parse "$base^{tree}") || exit 3
	thrice save_tree work "$tree"
	rm -f -- "$home/ready"
	finish outcome=passed "baseHead=$base" "baseTree=$onto_tree" "taskHead=$tree" "savedRef=$before"
}

step_commit() {
	lock_branch
	refuse_if_checked_out
	if [[ $head == "$tc_ontoHead" ]]; then
		thrice write_ref "refs/heads/$branch" "$tc_candidate" "$head"
		finish outcome=passed "commit=$tc_candidate"
	else
		finish outcome=failed 'reason=the branch has moved since the gate ran'
	fi
}
