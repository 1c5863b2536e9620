# shellcheck shell=bash
# What a person does to a run: wake, release, stop and clean.

# Finds the run that the operands name, else one that is going, else the latest.
# Sets `id` to the task if one is named.
find_run() {
	local named=${operands[0]-} each tasks latest='' going=() around
	around=$(link_to_here) around=${around%/tasks/*/workspace*}
	((${#operands[@]} <= 2)) || refuse "$action takes a run and a task at most"
	[[ $state || $repo != . || $around == "$PWD" || ! -f $around/journal.ndjson ]] || state=$around
	[[ $state ]] || { find_repository && find_runs; }
	for each in ${state:+"$state"} ${runs:+"$runs"/*}; do
		[[ ! $each/journal.ndjson -nt $latest/journal.ndjson ]] || latest=$each
		! run=$each is_running || going+=("${each##*/}")
	done
	[[ $state || ${#going[@]} != 1 ]] || latest=$runs/${going[0]}
	[[ $named || $action == status || ${#going[@]} -lt 2 ]] || refuse "name the run, as several are going: ${going[*]}"
	[[ $state || ! $named || ! -f $runs/$named/journal.ndjson ]] || latest=$runs/$named
	[[ $latest ]] || refuse "there is no run in ${state:-$runs}"
	run=$latest journal=$latest/journal.ndjson id=''
	[[ $action != status || ${#operands[@]} != 0 ]] || return 0
	ask tc-ledger standing -j "$journal"
	run_id=${tc_runId:-${run##*/}}
	[[ $named != "$run_id" ]] || operands=("${operands[@]:1}")
	id=${operands[0]-}
	[[ ! $id ]] || { ((${#operands[@]} == 1)) && standing_list tasks taskIds && [[ " ${tasks[*]} " == *" $id "* ]]; } ||
		refuse "there is no run or task named $id: see tc-run status"
}

# The working directory by way of the task's link, if it is in a task's workspace.
link_to_here() {
	local folder=$PWD
	until [[ ! $folder || (${folder##*/} == workspace && -L ${folder%/*}/borrower) ]]; do
		folder=${folder%/*}
	done
	[[ $folder ]] && readlink -- "${folder%/*}/borrower" || printf '%s\n' "$PWD"
}

# standing_list VARIABLE FIELD
standing_list() {
	mapfile -t -d '' "$1" < <(tc-ledger standing -j "$journal" -z -r "$2")
}

is_running() {
	[[ -e $run/lock ]] && ! tc-park lock 9 -n 9<"$run/lock"
}

# A session that waits for its steps is made to read the journal again.
nudge_session() {
	is_running || { say "to carry on: $tc_command" && return; }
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
	is_running || say "to carry on: $tc_command"
}

command_release() {
	local quarantined task released=''
	find_run
	standing_list quarantined quarantined
	for task in "${quarantined[@]}"; do
		[[ ! $id || $id == "$task" ]] || continue
		append_for_run task.released "taskId=$task" phase=admit reason=released ${hint:+"hint=$hint"}
		say "released $task"
		released=1
	done
	[[ $released ]] || { say "nothing to release: ${id:-$run_id} is not in quarantine" && return 1; }
	nudge_session
}

command_stop() {
	find_run
	is_running || { say "$run_id is not running" && return 1; }
	kill -TERM "$(<"$run/lock")" && tc-park lock 9 9<"$run/lock" || exit 3
	say "stopped $run_id; to carry on: $tc_command"
}

# Agents and tests leave folders that cannot be written, as Go's module cache is.
remove() {
	rm -rf -- "$@" 2>/dev/null || { chmod -R u+rwX -- "$@" 2>/dev/null; rm -rf -- "$@"; } || exit 3
}

# The journal stays, and so does all that has not landed: its workspace, logs and refs.
command_clean() {
	local landed task
	find_run
	repo=${tc_repo:-$repo}
	find_repository
	hold_run
	standing_list landed landed
	for task in "${landed[@]}"; do
		[[ ! $id || $id == "$task" ]] || continue
		remove "$run/tasks/$task"
		checkout_git for-each-ref --format='delete %(refname)' "refs/tc/$run_id/$task/"{work,'held-*'} |
			checkout_git update-ref --stdin || exit 3
	done
	place_workspaces
	[[ $id ]] || { drain_workspaces && remove "$run"/{checkpoint,template,results,slots}; }
	say "cleaned $run; its journal and its unlanded work are kept"
}
