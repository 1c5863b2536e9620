# shellcheck shell=bash
# Finding the run and the task that a command refers to, and reading how they stand.  Only open_run
# and enter_repository can change the run, by finishing a rewind that was interrupted.

# Sets `folders` to the folders of this repository's runs.  With --state, or inside a task's
# workspace, it holds only that run's folder.
list_runs() {
	local around
	around=$(link_to_here) around=${around%/tasks/*/workspace*}
	[[ $state || $repo != . || $around == "$PWD" || ! -f $around/journal.ndjson ]] || state=$around
	[[ $state ]] || { find_repository && find_runs; }
	folders=(${state:+"$state"} ${runs:+"$runs"/*})
}

# Inside a task's workspace, prints the link in the run's folder that leads to the workspace.
# Anywhere else, prints the working directory.
link_to_here() {
	local folder=$PWD
	until [[ ! $folder || (${folder##*/} == workspace && -L ${folder%/*}/borrower) ]]; do
		folder=${folder%/*}
	done
	[[ $folder ]] && readlink -- "${folder%/*}/borrower" || printf '%s\n' "$PWD"
}

# Sets `run` and `journal`.  It prefers the run that the operands name, then the only run that is
# going, and then the run whose journal was written last.
choose_run() {
	local named=${operands[0]-} each latest='' going=()
	((${#operands[@]} <= 2)) || refuse "$action takes a run and a task at most"
	list_runs
	for each in "${folders[@]}"; do
		[[ ! $each/journal.ndjson -nt $latest/journal.ndjson ]] || latest=$each
		! run=$each is_running || going+=("${each##*/}")
	done
	[[ $state || ${#going[@]} != 1 ]] || latest=$runs/${going[0]}
	[[ $named || $action == status || ${#going[@]} -lt 2 ]] || refuse "name the run, as several are going: ${going[*]}"
	[[ $state || ! $named || ! -f $runs/$named/journal.ndjson ]] || latest=$runs/$named
	[[ $latest ]] || refuse "there is no run in ${state:-$runs}"
	run=$latest journal=$latest/journal.ndjson id=''
}

# Chooses the run, and reads its standing into tc_*.  Sets `id` if the operands name a task.
find_run() {
	local known
	choose_run
	read_run
	[[ ${operands[0]-} != "$run_id" ]] || operands=("${operands[@]:1}")
	id=${operands[0]-}
	[[ $id ]] || return 0
	((${#operands[@]} == 1)) || refuse_name run "$id" "${folders[@]##*/}" "$run_id"
	standing_list known knownTasks
	is_among "$id" "${known[@]}" || refuse_name 'run or task' "$id" "${known[@]}" "${folders[@]##*/}"
}

read_run() {
	ask tc-ledger standing -j "$journal"
	run_id=${tc_runId:-${run##*/}}
	branch=tc/$run_id first_head=$tc_baseHead last_head=$tc_headSha resume_command=$tc_command
	[[ ! -s $run/settled/command ]] || resume_command=$(<"$run/settled/command")
}

# remember NAME TEXT: stores the text in the run's folder for later commands.
remember() {
	(umask 077 && mkdir -p -- "$run/settled") || exit 3
	settle "$@"
}

# refuse_name KIND NAME KNOWN...: refuses an unknown name, and suggests a known one that is close.
refuse_name() {
	refuse "there is no $1 named $2: $(did_you_mean "${@:2}" || echo 'see tc-run list, and tc-run status')"
}

# Works like find_run, and then finds the run's repository, finishes any interrupted rewind and
# reads the branch.
open_run() {
	find_run
	enter_repository
}

enter_repository() {
	repo=${tc_repo:-$repo}
	find_repository
	finish_rewind
}

need_task() {
	[[ $id ]] || refuse "$action needs a task: tc-run $action $run_id TASK"
}

# Where a run has only one task, there is no need to name it.
take_only_task() {
	local tasks
	standing_list tasks taskIds
	((${#tasks[@]} != 1)) || id=${id:-${tasks[0]}}
}

# standing_list VARIABLE FIELD: reads a list of `tc-ledger standing` into an array.
standing_list() {
	mapfile -t -d '' "$1" < <(tc-ledger standing -j "$journal" -z -r "$2")
}

# stands_as FIELD: succeeds if the task `id` is in that list of `tc-ledger standing`.
stands_as() {
	local tasks
	standing_list tasks "$1"
	is_among "$id" "${tasks[@]}"
}

is_running() {
	[[ -e $run/lock ]] && ! tc-park lock 9 -n 9<"$run/lock"
}

how_to_carry_on() {
	printf '%s\n' "to carry on: ${resume_command:-give the command that started $run_id again}"
}
