# shellcheck shell=bash
# Judging a task's tree: its scope, and the gate in its own workspace.

# note_changes FROM TO: the paths that differ are then in $home/changed.
note_changes() {
	[[ $listed == "$*" ]] || thrice list_changes "$@" "$home/changed"
	listed=$*
}

list_escapes() (
	recorded tc-manifest scope - "changedPaths@=$home/changed" "foreignPaths@=$home/foreign" \
		-z -r outOfScope <<<"$task" >"$home/escaped"
)

step_scope() {
	local escaped
	open_workspace
	note_changes "$base" "$tree"
	foreign=()
	[[ ! $tc_hasForeign ]] || thrice snapshot
	printf '%s\0' "${foreign[@]}" >"$home/foreign" || exit 3
	if ! decided list_escapes; then
		undo_escape
		finish outcome=failed failureClass=scope "outOfScope@=$home/escaped" "savedRef=$escaped" "taskHead=$found"
		return
	fi
	thrice list_changes "$base" "$tree" "$home/added" --diff-filter=A
	ask recorded tc-review required - "changedPaths@=$home/changed" "addedPaths@=$home/added" "gate:=$gate" <<<"$task"
	finish outcome=passed "reviewRequired=$tc_required" "reason=$tc_reason"
}

# Saves the whole workspace, then puts back what lay outside the scope.
undo_escape() {
	make_logs
	save_workspace
	escaped=$saved_ref
	[[ $found != "$tree" || $escaped ]] || { thrice save_tree "saved-${tree:0:12}" "$tree" && escaped=$saved_ref; }
	thrice find_tree_in_scope
	thrice check_out "$found"
	thrice save_tree work "$found"
}

# Sets `found` to the task's tree with every escaped path as the base has it.
find_tree_in_scope() {
	local path change paths old_mode old_blob
	local -A is_escaped=()
	mapfile -t -d '' paths <"$home/escaped"
	for path in "${paths[@]}"; do
		is_escaped[$path]=1
	done
	store_git diff-tree -r -z --no-renames "$base" "$tree" >"$logs/changes" || return
	while read -r -d '' change && IFS= read -r -d '' path; do
		read -r old_mode _ old_blob _ <<<"${change#:}"
		[[ ! ${is_escaped[$path]-} ]] || printf '%s %s\t%s\0' "$old_mode" "$old_blob" "$path"
	done <"$logs/changes" >"$logs/undo" || return
	local home=$logs
	rm -f -- "$home"/index* && workspace_git read-tree "$tree" &&
		workspace_git update-index -z --index-info <"$logs/undo" && found=$(workspace_git write-tree)
}

# attribute NAME BASE: whether the checks in $logs/NAME.json introduced nothing since that commit.
attribute() {
	LOKI_DIR=$run/loki/$2 ask recorded tc-profile attribute - "repo=$run" "baseSha=$2" \
		"changedPaths@=$home/changed" "targets:=$tc_targets" "allowFewerTests=$tc_allowFewerTests" <"$logs/$1.json"
}

# finish_red [OPERAND...]: the receipt for what `attribute` found.
# shellcheck disable=SC2120 # the checkpoint gives some
finish_red() {
	finish outcome=failed failureClass=gate "failureFingerprint=$tc_failureFingerprint" \
		"failedCheck=$tc_failedCheck" "reason=$tc_reason" "logFile=$tc_logFile" \
		failingIds@=<(printf '%s\n' "$tc_failingIds") "$@"
}

# passes NAME [OPERAND...]: runs the gate.  Build products stay, to make the next run quick.
passes() {
	run_checks "$1" "$task" "gate:=$gate" keepIgnored=true "${@:2}"
	thrice each_submodule reset_submodule
	attribute "$1" "$base"
}

step_gate() {
	make_logs
	open_workspace
	has_baseline "$base" || retake_baseline
	note_changes "$base" "$tree"
	if ! ensure_setup "$tree"; then
		attribute setup "$base"
		finish_red
	elif { [[ ! $tc_only || $tc_only == setup ]] || passes first "only+=$tc_only"; } && passes gate; then
		finish outcome=passed "reason=$tc_baseline_line"
	else
		finish_red
	fi
}

# The plan's repair is work like any other, and what it changes is judged.  Setup is not.
step_repair() {
	local outcome=passed code=''
	make_logs
	open_workspace
	if [[ $repair ]]; then
		run_command repair "$repair" -r checks.0.exitCode || outcome=failed
		code=$(<"$logs/repair.json")
	else
		rm -f -- "$home/set-up"
		ensure_setup "$tree" || outcome=failed
	fi
	thrice snapshot
	[[ $found == "$tree" ]] || thrice save_tree work "$found"
	finish "outcome=$outcome" "exitCode=$code" "taskHead=$found"
}
