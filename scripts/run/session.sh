# shellcheck shell=bash
# A session: the baseline, then the plan's waves.  It runs on a tether and can be killed at
# any instant, so it cleans up after its predecessor and never after itself.
#
# Descriptors: 6 is a pipe with a token for each free slot; 5 locks the branch; 4 is held by
# the one task that waits out a provider's limit for all.

# What the supervisor hands over.
session_variables=(
	repo git_dir global_ignore run run_id journal branch started first_head last_head
	plan_source settings waves task_ids copies gate setup repair max_attempts backoff_seconds
	allow_red_base user_filters preset seats fallback_after boundary jobs max_cost notify resume_command
)

session() {
	local wave status=0
	# shellcheck source=/dev/null
	. /dev/stdin && exec </dev/null || exit 3
	thrice seal_git
	load_tasks
	thrice read_branch
	thrice clear_leftovers
	thrice make_template
	take_baseline
	append_for_run run.started "repo=$repo" "state=$run" "branch=$branch" "baseHead=$first_head" \
		"command=$resume_command" "boundary=$boundary" "gate:=$gate" "setup=$setup" \
		"seats:=$seats" "fallbackAfterParkSeconds=$fallback_after" taskIds@=<(echo "$task_ids")
	[[ $head ]] || thrice write_ref "refs/heads/$branch" "$last_head" ''
	thrice read_trailers
	open_slots
	for wave in "${waves[@]}"; do
		run_wave "$wave" || status=1
	done
	return "$status"
}

load_tasks() {
	local lines ids prompts i
	declare -gA task_lines task_prompts
	capture lines recorded tc-manifest tasks "${plan_source[@]}" || exit 2
	mapfile -t lines <<<"$lines"
	plan_list ids tasks id
	plan_list prompts tasks prompt
	for i in "${!ids[@]}"; do
		task_lines[${ids[i]}]=${lines[i]} task_prompts[${ids[i]}]=${prompts[i]}
	done
}

clear_leftovers() {
	rm -rf -- "$run/slots" "$run/template" "$run"/{checkpoint,tasks/*}/{,modules/*/}index.lock &&
		mkdir -p -- "$run"/{checkpoint,loki,providers,tasks}
}

# The branch says what has landed, even where the journal never heard of it.
read_trailers() {
	local commit of_run task log
	declare -gA landed=()
	log=$(store_git log --first-parent \
		--format='%H %(trailers:key=Tc-Run,valueonly,separator=%x2C) %(trailers:key=Tc-Task,valueonly,separator=%x2C)' \
		"$first_head..refs/heads/$branch") || return
	while read -r commit of_run task; do
		[[ $of_run != "$run_id" || ! $task ]] || landed[$task]=$commit
	done <<<"$log"
}

# The whole gate on the tree that the run starts from, unless that is known already.
take_baseline() {
	local commit=${head:-$last_head} logs=$run/checkpoint/baseline known=$run/loki/gate
	if [[ ! -f $known || $(<"$known") != "$gate$setup" ]]; then
		rm -rf -- "$run/loki"/* "$run/checkpoint/ready" || exit 3
	elif [[ $started == true ]] && has_baseline "$commit"; then
		return
	fi
	# A replay reads the logs of earlier ones.
	[[ ! -e $logs ]] || logs=$(mktemp -u -- "$logs.XXXXXX")
	rm -f -- "$run/checkpoint/ready" && mkdir -- "$logs" || exit 3
	append_for_run step.started phase=gate step=baseline "baseHead=$commit" taskIds@=<(echo "$task_ids")
	prove_commit "$commit" "$settings"
	ask recorded tc-profile gate - "gate:=$gate" "setup=$setup" "allowRedBase=$allow_red_base" \
		<"$logs/gate.json" || refuse_base
	gate=$tc_gate
	keep_baseline "$commit"
	append_for_run step.ended phase=gate step=baseline "baseHead=$commit" outcome=passed \
		notProven@=<(echo "$tc_knownRed")
	printf '%s\n' "$gate$setup" >"$known" || exit 3
}

refuse_base() {
	append_for_run step.ended phase=gate step=baseline "baseHead=$commit" outcome=failed \
		"reason=$tc_reason" "logFile=$tc_logFile"
	refuse "$tc_reason; see $tc_logFile, and mend it, or set \"allowRedBase\": true in a plan"
}

open_slots() {
	local token
	mkfifo -- "$run/slots" && exec 6<>"$run/slots" || exit 3
	printf -v token "%${jobs}s" ''
	printf %s "${token// /.}" >&6
}

# A task that fails for a cause of ours leaves a `!` for its slot, and nothing more starts.
take_slot() {
	local token
	read -r -N 1 -u 6 token
	[[ $token == . ]] && return
	printf '!' >&6
	return 1
}

free_slot() {
	printf . >&6
}

run_wave() {
	local id worker workers=() status worst=0
	for id in $1; do
		take_slot || break
		run_task &
		workers+=($!)
	done
	for worker in "${workers[@]}"; do
		wait "$worker"
		status=$?
		worst=$((status > worst ? status : worst))
	done
	yes_or_no "$worst"
}
