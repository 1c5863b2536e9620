# shellcheck shell=bash
# The commands wake, release, skip, stop and clean.  Wake, release and skip leave a file or a
# journal event, so they work whether or not a session is running.  Clean takes the run's lock, and
# so refuses while a session is running.

# Makes a running session read the journal again.  If none is running, says how to start one.
nudge_session() {
	is_running || { say "$(how_to_carry_on)" && return; }
	[[ ! -p $run/endings ]] || echo 'session:nudge 0' 1<>"$run/endings"
}

command_wake() {
	local parked provider
	find_run
	standing_list parked parked
	((${#parked[@]})) || { say "nothing in $run_id is parked" && return 1; }
	for provider in "${parked[@]}"; do
		tc-park wake "$(wake_file "$provider")" >/dev/null || exit 3
		say "woke the tasks that wait for $provider"
	done
	is_running || say "$(how_to_carry_on)"
}

# With no task named, this releases the quarantined tasks.  A skipped task has to be named.
command_release() {
	local held_back=() task reason=''
	((${#operands[@]} <= 2)) || refuse "release takes a run and a task at most: give an answer with -m 'TEXT'"
	find_run
	if [[ ! $id ]]; then
		standing_list held_back quarantined
	elif stands_as quarantined || stands_as skipped; then
		held_back=("$id")
	fi
	((${#held_back[@]})) || { say "nothing to release: ${id:-$run_id} is not in quarantine" && return 1; }
	[[ ! $hint || ${#held_back[@]} == 1 ]] || refuse "-m speaks to one task: name one of ${held_back[*]}"
	for task in "${held_back[@]}"; do
		[[ $hint ]] || capture reason tc-ledger why "$task" "$journal" -r reason
		append_for_run task.released "taskId=$task" phase=admit reason=released ${hint:+"hint=$hint"}
		say "released $task"
		[[ $reason != needs_answer ]] || say "its question has no answer: to give one," \
			"tc-run skip $run_id $task, and then release it with -m 'TEXT'"
	done
	nudge_session
}

command_skip() {
	find_run
	need_task
	! stands_as landed || refuse "$id has landed: to take it off the branch, tc-run reject $run_id $id"
	! stands_as skipped || { say "$id is skipped already" && return 1; }
	append_for_run task.skipped "taskId=$id" phase=admit reason=skipped
	say "skipped $id; its work is kept, and tc-run release $run_id $id takes it up again"
	! is_running || nudge_session
}

command_stop() {
	find_run
	[[ ! $id ]] || refuse "stop ends the whole run: to end one task, tc-run skip $run_id $id"
	is_running || { say "$run_id is not running" && return 1; }
	kill -TERM "$(<"$run/lock")" && tc-park lock 9 9<"$run/lock" || exit 3
	read_run
	say "stopped $run_id; $(how_to_carry_on)"
}

# Agents and tests may leave read-only folders, such as Go's module cache, which rm cannot empty.
remove() {
	rm -rf -- "$@" 2>/dev/null || { chmod -R u+rwX -- "$@" 2>/dev/null; rm -rf -- "$@"; } || exit 3
}

# Removes the logs and refs of landed tasks.  The journal, which has the agents' accounts, is kept,
# and so is all work that has not landed.
command_clean() {
	local landed task
	open_run
	hold_run
	standing_list landed landed
	for task in "${landed[@]}"; do
		[[ ! $id || $id == "$task" ]] || continue
		remove "$run/tasks/$task"
		checkout_git for-each-ref --format='delete %(refname)' "refs/tc/$run_id/$task/"{work,'held-*'} |
			checkout_git update-ref --stdin || exit 3
	done
	place_workspaces
	[[ $id ]] || { drain_workspaces && remove "$run"/{checkpoint,template,slots}; }
	say "cleaned $run; its journal and its unlanded work are kept"
}
