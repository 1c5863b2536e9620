# shellcheck shell=bash
# All that is checked and said before anything is spent.  Nothing here writes.

load_plan() {
	local path
	plan='' plan_source=()
	if [[ $message ]]; then
		plan_source=("prompt=$message")
		take_paths_from_top
		for path in "${operands[@]}"; do
			plan_source+=("paths+=$path")
		done
	else
		((${#operands[@]} == 1)) || refuse "expected one plan, not ${#operands[@]}: for paths, give -m too"
		[[ -f ${operands[0]} ]] || refuse "${operands[0]} is not a plan file or a command: see tc-run --help"
		plan=$(realpath -s -- "${operands[0]}")
		plan_source=("$plan") operands=("$plan")
	fi
	plan_source+=(${gate_command:+"gateCommand=$gate_command"})
	capture settings tc-manifest settings "${plan_source[@]}" || exit 2
	ask tc-manifest settings "${plan_source[@]}"
	name_run "$tc_runId"
	masked_hashes=$tc_maskedTaskHashes
	[[ ! $tc_maskedRunId ]] || adopt_masked_name "$tc_maskedRunId"
	gate=$tc_gate limits=$tc_limits task_ids=$tc_taskIds
	task_hashes=$tc_taskHashes allow_red_base=$tc_allowRedBase
	plan_lists
}

# Version 1 named a run after its prompt with the secrets in it masked.
adopt_masked_name() {
	local earlier=${state:-$runs/$1}/journal.ndjson
	[[ -s $earlier && $(tc-ledger standing -j "$earlier" -r runId 2>/dev/null) == "$1" ]] || return 0
	name_run "$1"
	plan_source+=("runId=$1")
}

# As with git, a path is given from where the user stands.
take_paths_from_top() {
	local i
	[[ $prefix ]] || return 0
	for i in "${!operands[@]}"; do
		operands[i]=$(cd "$repo/$prefix" && realpath -m -s --relative-to "$repo" -- "${operands[i]}") || exit 3
	done
}

# A run empties these at will.
check_state_folder() {
	local own names=(checkpoint ignored loki providers results settled slots tasks template workspaces)
	[[ ! -s $run/lock || $(<"$run/lock") =~ ^[0-9]+$ ]] || names+=(lock)
	[[ $run != "$repo" ]] || refuse '--state: that is the checkout itself: give a folder of its own'
	for own in "${names[@]}"; do
		[[ -e $journal || ! -e $run/$own ]] ||
			refuse "$run is no run's folder, and its $own would be overwritten: give another --state"
	done
}

# A field of the plan's settings, or of each of its tasks, as an array.
plan_list() {
	mapfile -t -d '' "$1" < <(tc-manifest "$2" "${plan_source[@]}" -z -r "$3" 2>/dev/null)
}

plan_lists() {
	local limit
	plan_list waves settings waves
	plan_list task_classes settings taskClasses
	plan_list copies settings copy
	plan_list limit settings limits.maxAttempts && max_attempts=${limit[0]}
	plan_list limit settings limits.backoffSeconds && backoff_seconds=${limit[0]}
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
	[[ $tc_rewritten == '[]' ]] ||
		refuse "the plan has changed what already landed in the run $run_id ($(listed "$tc_rewritten")):" \
			'give new work a new id, or the plan a new runId'
}

# The journal has them too, but with their secrets masked.
read_settled() {
	local both
	kept_gate=$tc_gate kept_setup=$tc_setup
	if [[ -e $run/settled/setup ]]; then
		kept_gate=$(<"$run/settled/gate")
		IFS= read -r -d '' kept_setup <"$run/settled/setup"
	elif [[ -e $run/loki/gate && $kept_gate$kept_setup == *'***'* ]]; then
		# Version 1 of the run's folder has them on one line.
		both=$(<"$run/loki/gate")
		kept_gate=${both%%'}]'*}'}]' kept_setup=${both#*'}]'}
	fi
}

check_new_run() {
	local dirt
	first_head=$(checkout_git rev-parse -q --verify 'HEAD^{commit}') ||
		refuse "$repo has no commit yet: make one first"
	last_head=$first_head
	dirt=$(first_dirt) || exit 3
	[[ ! $dirt ]] || refuse "the checkout is dirty ($dirt): commit, stash or ignore that first"
	[[ ! $head ]] || refuse "the branch $branch exists already: merge what you want of it," \
		'and rename it with git branch -m; or choose another runId'
	! checkout_git show-ref -q --verify refs/heads/tc ||
		refuse "the branch tc is in the way of $branch: rename it"
}

check_resumed_run() {
	local holder=${head:-HEAD}
	# With nothing landed, a run may have died before it made its branch.
	[[ $head || $last_head != "$first_head" ]] || holder=$last_head
	checkout_git merge-base --is-ancestor "$last_head" "$holder" 2>/dev/null ||
		refuse "$branch no longer holds ${last_head:0:12}, where the run left it:" \
			"put it back, or to start over delete the branch and $run"
	checkout_git merge-base --is-ancestor HEAD "${head:-$last_head}" 2>/dev/null ||
		say "the run goes on from $branch, which lacks the checkout's latest commits"
}

# A path is taken from where the user stands.
check_remote() {
	[[ $remote && $remote != *:* ]] || return 0
	! checkout_git remote get-url -- "$remote" &>/dev/null || return 0
	remote=$(realpath -q -e -- "$remote") || refuse "--push: there is no such remote or folder"
}

# Sets `seats`: for each class of task, who would sit where.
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
	local required
	ask tc-review boundary && boundary=$tc_boundary && return
	boundary=none
	required=$(tc-manifest tasks "${plan_source[@]}" | tc-review required -r required)
	yes_or_no $?
	! grep -qx true <<<"$required" ||
		refuse 'there is no sandbox, so nothing could be reviewed: see tc-run doctor'
}

# What was discovered is settled once, on the untouched tree, so no task can change it.
choose_gate() {
	local given=(${gate:+"gate:=$gate"})
	if [[ $started == true ]]; then
		given=("gate:=${gate:-$kept_gate}")
		[[ $settings != *'"setup":null'* ]] || given+=("setup:=\"\"")
	fi
	ask tc-profile gate - "repo=$repo" "${given[@]}" <<<"$settings" ||
		refuse "no gate: found no test command in $repo; give --gate CMD, or \"gate\" in the plan"
	gate=$tc_gate setup=$tc_setup
	[[ $started == false || $settings != *'"setup":null'* ]] || setup=$kept_setup
}

# listed JSON: a list or an object of plain words and numbers, as a person would write it.
listed() {
	tr -d '{}[]"' <<<"$1" | sed 's/:/ /g; s/,/, /g'
}

describe_run() {
	local wave path command optional check=0
	say "run $run_id on branch $branch, from ${last_head:0:12}, in $run"
	say "preset $preset_name; boundary $boundary"
	[[ $independent == true ]] || say 'this preset has no independent reviewer: the coder reviews itself'
	for wave in "${!waves[@]}"; do
		say "wave $wave: ${waves[wave]}"
	done
	[[ ! $setup ]] || say "setup: $setup"
	while read_fields command optional < <(tc-profile gate "gate:=$gate" 'setup:=""' -z \
		-r "gate.$check.cmd,gate.$check.optional") && [[ $command ]]; do
		say "gate: $command"
		[[ $optional != true ]] || say 'that check is dropped if it fails on the untouched tree'
		check=$((check + 1))
	done
	say "limits: $(listed "$limits")${max_cost:+, maxCost $max_cost}"
	[[ $metered_keys == '[]' ]] || say "metered keys that agents will use: $(listed "$metered_keys")"
	for path in "${copies[@]}"; do
		[[ -e $repo/$path ]] || say "copy: there is no $path in $repo"
	done
	for path in ${message:+"${operands[@]}"}; do
		if [[ -e $repo/${path%'/**'} ]]; then say "it may change $path"; else say "it may create $path"; fi
	done
}

preflight() {
	read_standing
	read_branch || exit 3
	if [[ $started == true ]]; then check_resumed_run; else check_new_run; fi
	check_remote
	check_filters
	check_identity
	check_seats
	check_boundary
	choose_gate
	describe_run
}
