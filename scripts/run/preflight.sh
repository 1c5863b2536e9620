# shellcheck shell=bash
# The checks and messages that come before any agent is called.  Nothing here changes the
# repository or the run's folder.

# Sets `plan_source` to the operands with which tc-manifest reads the plan throughout the run, and
# `plan` to the plan's file if it has one.  It exits 1 if every item of the plan is ticked.
load_plan() {
	local masked_id
	plan='' plan_source=()
	if [[ $message ]]; then take_prompt; else take_plan_file; fi
	plan_source+=(${gate_command:+"gateCommand=$gate_command"} ${given_run_id:+"runId=$given_run_id"})
	capture settings tc-manifest settings "${plan_source[@]}" || end_with_no_item
	pick_settings run_id=runId masked_id=maskedRunId gate=gate discovers_setup=discoversSetup \
		allow_red_base=allowRedBase task_ids=taskIds task_hashes=taskHashes masked_hashes=maskedTaskHashes \
		limits=limits max_attempts=limits.maxAttempts backoff_seconds=limits.backoffSeconds
	name_run "$run_id"
	[[ ! $masked_id ]] || adopt_masked_name "$masked_id"
	plan_list waves settings waves
	plan_list task_classes settings taskClasses
}

take_prompt() {
	[[ ! $by_section ]] || refuse '--by-section goes with a Markdown file, not with -m'
	take_paths_from_top
	plan_source=("prompt=$message" "${operands[@]/#/paths+=}")
}

take_plan_file() {
	local file=${operands[0]}
	((${#operands[@]} == 1)) || refuse "expected one plan, not ${#operands[@]}: for paths, give -m too"
	if [[ $file == - || $file == /dev/stdin || $file == /dev/fd/* || -p $file ]]; then
		keep_piped_plan "$file"
	else
		[[ -f $file ]] || refuse "$file is not a plan file or a command: see tc-run --help"
		[[ $file == /* ]] || file=./$file
		plan=$(cd -P -- "${file%/*}/" && printf %s "${PWD%/}/${file##*/}") || exit 3
		plan_source=("$plan" "planPath=${plan#"$repo"/}") operands=("$plan")
	fi
	plan_source+=(${by_section:+--by-section})
}

# A pipe can be read only once.  The copy is unlinked, so it disappears when the run ends.
keep_piped_plan() {
	local copy descriptor
	[[ $1 != - || ! -t 0 ]] || refuse '- is a plan on standard input: pipe one in'
	copy=$(mktemp) && exec {descriptor}<"$copy" && rm -- "$copy" || exit 3
	cat -- "$1" >"/dev/fd/$descriptor" || exit 3
	plan_source=("/dev/fd/$descriptor" planPath=-) operands=(-)
}

# pick_settings VARIABLE=FIELD...
pick_settings() {
	local IFS=,
	read_fields "${@%=*}" < <(exec tc-manifest settings "${plan_source[@]}" -z -r "${*#*=}") || exit 3
}

# Version 1 named a run after its prompt with the secrets in it masked.
adopt_masked_name() {
	local earlier=${state:-$runs/$1}/journal.ndjson
	[[ -s $earlier && $(tc-ledger standing -j "$earlier" -r runId 2>/dev/null) == "$1" ]] || return 0
	name_run "$1"
	plan_source+=("runId=$1")
}

# As with git, paths on the command line are relative to the working directory.
take_paths_from_top() {
	local i
	[[ $prefix ]] || return 0
	for i in "${!operands[@]}"; do
		operands[i]=$(cd "$repo/$prefix" && realpath -m -s --relative-to "$repo" -- "${operands[i]}") || exit 3
	done
}

# A run deletes files of these names in its folder, so they must not be the user's own.
check_state_folder() {
	local own names=(checkpoint ignored loki providers results settled slots tasks template workspaces)
	[[ ! -s $run/lock || $(<"$run/lock") =~ ^[0-9]+$ ]] || names+=(lock)
	[[ $run != "$repo" ]] || refuse '--state: that is the checkout itself: give a folder of its own'
	for own in "${names[@]}"; do
		[[ -e $journal || ! -e $run/$own ]] ||
			refuse "$run is no run's folder, and its $own would be overwritten: give another --state"
	done
}

# plan_list ARRAY VERB FIELD: reads a field of the plan's settings, or of each task, into the array.
plan_list() {
	mapfile -t -d '' "$1" < <(tc-manifest "$2" "${plan_source[@]}" -z -r "$3" 2>/dev/null)
}

# Sets `started`, `first_head`, `last_head` and, as the run settled them, `kept_gate` and `kept_setup`.
read_standing() {
	started=false
	[[ -s $journal ]] || return 0
	ask tc-ledger standing -j "$journal" taskHashes@=<(echo "$task_hashes") \
		maskedTaskHashes@=<(echo "${masked_hashes:-null}")
	started=$tc_started first_head=$tc_baseHead last_head=$tc_headSha
	read_settled
	[[ $started == false || $tc_runId == "$run_id" ]] ||
		refuse "$run holds the run $tc_runId, not $run_id: give another --state"
	[[ ! $tc_rewrittenNames ]] ||
		refuse "the plan has changed what already landed in the run $run_id ($tc_rewrittenNames):" \
			'put that back and give new work an id, item or section of its own;' \
			"or remove or tick what has landed, and add --run-id NEW --base tc/$run_id"
}

# The files are preferred, because the journal has the gate and setup with their secrets masked.
read_settled() {
	local array_and_rest='^(\[([^]"]|"([^"\]|\\.)*")*\])(.*)$'
	kept_gate=$tc_gate kept_setup=$tc_setup
	if [[ -e $run/settled/setup ]]; then
		kept_gate=$(<"$run/settled/gate")
		IFS= read -r -d '' kept_setup <"$run/settled/setup"
	elif [[ -e $run/loki/gate && $kept_gate$kept_setup == *'***'* ]]; then
		# Version 1 of the run's folder has the setup directly after the gate's JSON array.
		[[ ! $(<"$run/loki/gate") =~ $array_and_rest ]] ||
			kept_gate=${BASH_REMATCH[1]} kept_setup=${BASH_REMATCH[4]}
	fi
}

check_new_run() {
	local dirt
	if [[ $base ]]; then
		first_head=$(commit_named --base "$base") || exit
	else
		first_head=$(checkout_git rev-parse -q --verify 'HEAD^{commit}') ||
			refuse "$repo has no commit yet: make one with git commit"
		dirt=$(first_dirt) || exit 3
		[[ ! $dirt ]] || refuse "the checkout is dirty ($dirt): commit, stash or ignore that first," \
			'or give --base HEAD to run without it'
	fi
	last_head=$first_head
	[[ ! $head ]] || refuse "the branch $branch exists already: merge what you want of it," \
		'and rename it with git branch -m; or give another --run-id'
	! checkout_git show-ref -q --verify refs/heads/tc ||
		refuse "the branch tc is in the way of $branch: rename it with git branch -m tc NAME"
}

check_resumed_run() {
	local holder=${head:-HEAD}
	# With nothing landed, a run may have died before it made its branch.
	[[ $head || $last_head != "$first_head" ]] || holder=$last_head
	checkout_git merge-base --is-ancestor "$last_head" "$holder" 2>/dev/null ||
		refuse "$branch no longer holds ${last_head:0:12}, where the run left it:" \
			"put it back with git branch -f $branch ${last_head:0:12}, or to start over delete the branch and $run"
	[[ $base ]] || checkout_git merge-base --is-ancestor HEAD "${head:-$last_head}" 2>/dev/null ||
		say "the run goes on from $branch, which lacks the checkout's latest commits:" \
			"tc-run rebase $run_id moves it onto them"
}

# A remote that is a relative path is resolved from the working directory.
check_remote() {
	[[ $remote && $remote != *:* ]] || return 0
	! checkout_git remote get-url -- "$remote" &>/dev/null || return 0
	[[ -e $remote ]] || refuse "--push: there is no such remote or folder as $remote: see git remote -v"
	remote=$(realpath -- "$remote") || exit 3
}

# Sets `seats`, which gives the agent that takes each seat, for each class of task.
check_seats() {
	local class coder reviewer fixer routes
	capture reviewer tc-route --on taskClass=review
	capture fixer tc-route --on taskClass=recovery
	seats=''
	for class in "${task_classes[@]}"; do
		capture coder tc-route --on "taskClass=$class"
		[[ $(tc-route --on "taskClass=$class" -r reason) != unknown_task_class ]] ||
			say "tc-route(1) knows no taskClass $class, and chooses no model for it"
		routes="{\"coder\":$coder,\"reviewer\":$reviewer,\"fixer\":$fixer}"
		ask tc-seat roster ${preset:+--preset "$preset"} "routes:=$routes" || exit 2
		seats+="${seats:+,}\"$class\":$tc_seats"
	done
	seats="{$seats}" preset_name=$tc_name independent=$tc_independent
	metered_keys=$tc_meteredKeys fallback_after=$tc_fallbackAfterParkSeconds
}

check_boundary() {
	local answers required
	ask tc-review boundary && boundary=$tc_boundary && return
	boundary=none
	answers=$(tc-manifest tasks "${plan_source[@]}" | tc-review required -r required)
	yes_or_no $?
	for required in $answers; do
		[[ $required == false ]] || refuse 'there is no sandbox, so nothing could be reviewed: see tc-run doctor'
	done
}

# Sets `gate` and `setup`, which the baseline tries first, and the `candidates` that it may go on to.
# `likely_gate` and `likely_setup` are those of the first candidate whose programs are installed.
# A run that has started keeps what it discovered then, so that no task can change the gate.
choose_gate() {
	# This machine's PATH does not show what the workers have installed.
	local given=(--candidates ${gate:+"gate:=$gate"} ${workers[0]:+'absent:=[]'})
	if [[ $started == true ]]; then
		given=("gate:=${gate:-$kept_gate}")
		[[ $discovers_setup == false ]] || given+=("setup:=\"\"")
	fi
	read_fields gate setup candidates gate_notes likely_gate likely_setup < <(
		discover_gate - "${given[@]}" -z -r gate,setup,candidates,notes,likely.gate,likely.setup <<<"$settings"
	)
	decided wait $! || return
	[[ $started == false || $discovers_setup == false ]] || setup=$kept_setup
	[[ $started == false || $gate != "$kept_gate" ]] || gate_notes='the run settled this gate when it started'
	[[ ${candidates:=[]} != '[]' ]] || likely_gate=$gate likely_setup=$setup
	((${#workers[@]})) || note_unknown_program "${gate_command%% *}"
}

# The shell is asked, because it also knows its own keywords.  A word with any syntax is left alone.
note_unknown_program() {
	[[ $1 != +([[:alnum:]._+-]) ]] || command -v -- "$1" >/dev/null ||
		gate_notes+=$'\n'"--gate starts with $1, which is not on PATH: install it, or correct the command"
}

# describe_plan [OPERAND...]: prints the plan for a person, with the gate that is likely to be used.
describe_plan() {
	[[ $likely_gate ]] || local likely_gate=$gate likely_setup=$setup
	tc-manifest describe "${plan_source[@]}" "repo=$repo" "gate:=$likely_gate" "setup=$likely_setup" "$@" -r lines
}

# Says each line of standard input that is not empty.
say_each() {
	local line
	while IFS= read -r line; do
		[[ ! $line ]] || say "$line"
	done
}

describe_run() {
	local lines
	capture lines describe_plan "maxCost=$max_cost" "meteredKeys:=$metered_keys" || exit 2
	say "run $run_id on branch $branch, from ${last_head:0:12}, in $run"
	say "preset $preset_name; boundary $boundary"
	[[ $independent == true ]] || say 'this preset has no independent reviewer: the coder reviews itself'
	say_each <<<"$lines"$'\n'"$gate_notes"
	# These are only hints, so a repository with too many files for them is no reason to stop.
	checkout_git ls-tree -r -z --name-only "$last_head" |
		tc-manifest typos "${plan_source[@]}" files@=- -r warnings 2>/dev/null | say_each || :
	describe_workers
}

preflight() {
	read_standing
	read_branch || exit 3
	if [[ $started == true ]]; then check_resumed_run; else check_new_run; fi
	check_remote
	check_filters
	check_identity
	check_signer
	check_seats
	check_boundary
	choose_gate || refuse "no gate: found no test command in $repo; give --gate CMD, or \"gate\" in the plan"
	describe_run
}
