# shellcheck shell=bash
# A session is a loop: it tells `tc-ledger schedule` which steps are running, carries out the
# answer, and waits for a step to end.  It runs under `tc-park tether`, which ends it and all its
# children when the supervisor dies.  It can be killed at any instant, so it cleans up at its start,
# after the previous session, and never at its end.

# The supervisor passes these variables to the session on standard input.
session_variables=(
	repo git_dir run run_id journal branch apart started first_head last_head plan_source settings
	task_ids gate setup candidates limits max_attempts backoff_seconds allow_red_base preset seats
	fallback_after boundary jobs proofs max_cost notify resume_command plan reserve until
	workers worker_slots send_copies
)

session() {
	local -A pids=()
	local task_lines question worst=0 looked=''
	# shellcheck source=/dev/null
	. /dev/stdin && exec </dev/null || exit 3
	mkdir -p -- "$run"/{providers,tasks} && (umask 077 && mkdir -p -- "$run/settled") && drain_workspaces || exit 3
	note_plan_time
	list_tasks && mapfile -t task_lines <"$run/settled/tasks" || exit 2
	read_branch || exit 3
	[[ $started == true ]] || keep_earlier_work
	write_site
	start_scheduler
	opening_question
	while echo "$question" >&"$questions" && do_as_told; do
		question="{\"running\":[$(quoted_list "${!pids[@]}")],\"workspaceTrees\":{${looked%,}}"
		! plan_has_changed || replan
		((worst == 0)) && question+='}' || question+=',"stopping":true}'
		looked=''
	done
	exit 3
}

# The file is written in place, since the scheduler has it open.
list_tasks() {
	local lines
	capture lines recorded tc-manifest tasks "${plan_source[@]}" || return
	printf '%s\n' "$lines" >"$run/settled/tasks" || exit 3
}

note_plan_time() {
	[[ ! $plan ]] || touch -r "$plan" -- "$run/settled/plan-time" 2>/dev/null
}

plan_has_changed() {
	[[ -e $plan && ($plan -nt $run/settled/plan-time || $plan -ot $run/settled/plan-time) ]]
}

# Reads a plan that was edited during the session.  If the new plan is refused, the reason is
# journalled and the last good plan stays in force.
replan() {
	local refusal
	note_plan_time
	if refusal=$(read_plan_again 2>&1); then
		question+=",\"tasksFile\":\"/dev/fd/4\""
	else
		append_for_run step.ended step=replan outcome=failed "reason=$refusal"
		return
	fi
	mapfile -t task_lines <"$run/settled/tasks"
}

read_plan_again() {
	local rewritten
	ask tc-manifest settings "${plan_source[@]}" || exit
	[[ $tc_runId == "$run_id" ]] || refuse "the plan now names the run $tc_runId"
	capture rewritten tc-ledger standing -j "$journal" taskHashes@=<(echo "$tc_taskHashes") \
		maskedTaskHashes@=<(echo "${tc_maskedTaskHashes:-null}") -r rewritten.0
	[[ ! $rewritten ]] || refuse "$rewritten has landed, and cannot be reworded:" \
		'put it back as it was, and give new work an id, item or section of its own'
	task_ids=$tc_taskIds
	plan_list task_classes settings taskClasses
	check_seats
	list_tasks || exit
	append_for_run step.ended step=replan outcome=passed "seats:=$seats" taskIds@=<(echo "$task_ids")
}

# An earlier run of the same name may have left work under the refs that this run will write.  Each
# such ref is copied to a name that ends in its commit.
keep_earlier_work() {
	checkout_git for-each-ref --format='update %(refname)-%(objectname:short=12) %(objectname)' \
		"refs/tc/$run_id/*/work" | checkout_git update-ref --stdin || exit 3
}

# Writes the site, which tells every job where and how to run, and sets `proof_hash` from it.
write_site() {
	local site
	capture site tc-park site - "repo=$repo" "gitDir=$git_dir" "state=$run" "apart=$apart" \
		"runId=$run_id" "boundary=$boundary" "gate:=$gate" "setup=$setup" "sendCopies=${send_copies:-false}" \
		"${workers[@]/#/workers+=}" <<<"$settings"
	settle site "$site"
	capture proof_hash tc-ledger request "$run/settled/site" -r proofHash
}

# settle NAME TEXT: stores the text in $run/settled, readable by the user alone.  The journal masks
# secrets, so a value that the run needs exactly cannot be read back from there.
settle() {
	(umask 077 && printf %s "$2" >"$run/settled/new" &&
		mv -- "$run/settled/new" "$run/settled/$1") || exit 3
}

# Starts the scheduler as a coprocess, and opens the FIFO `endings`, on which the session waits.
# Each step writes its name and exit status there as it ends.  A command such as `tc-run skip` also
# writes a line, so that the scheduler reads what that command has journalled.
start_scheduler() {
	trap '' USR1
	rm -f -- "$run/endings" && mkfifo -m 600 -- "$run/endings" || exit 3
	coproc scheduler {
		exec tc-ledger schedule - -j "$journal" --record "$journal" --append "state=$run" \
			"jobs=$jobs" "proofs=$proofs" "limits:=$limits" "maxCost=$max_cost" \
			"reserve=$reserve" "until=$until" "workerSlots:=[${worker_slots%,}]" \
			-z -r act,name,line,step,folder,result,parked,exitCode \
			4<"$run/settled/tasks"
	}
	exec {questions}>&"${scheduler[1]}" {answers}<&"${scheduler[0]}" {endings}<>"$run/endings" || exit 3
}

opening_question() {
	local trailers start=${head:-$last_head} tree has_setup=false
	tree=$(checkout_git rev-parse "$start^{tree}") && trailers=$(list_trailers "$start") || exit 3
	[[ ! $setup ]] || has_setup=true
	printf -v question '{"tasksFile":"/dev/fd/4","trailers":[%s],"opening":%s}' "${trailers%,}" \
		"{\"branchHead\":\"$start\",\"branchTree\":\"$tree\",\"proofHash\":\"$proof_hash\",\"hasSetup\":$has_setup,\"seats\":$seats}"
}

# Carries out the acts of one answer, whose last act is `again`, `wait` or `end`.  Returns 0 when
# the scheduler is to be asked again.
do_as_told() {
	local act name line step folder result parked code
	while read_fields act name line step folder result parked code <&"$answers"; do
		case $act in
		start | land)
			take_step &
			pids[$name]=$!
			;;
		cancel) cancel_step ;;
		wake) tc-park wake "$(wake_file "$name")" >/dev/null || return ;;
		report) printf '%s\n' "$result" >"$run/results/$name" || return ;;
		journal) announce "$parked" ;;
		again) return ;;
		wait) await_step && return ;;
		end) exit $((worst ? worst : code)) ;;
		*) break ;;
		esac
	done
	return 1
}

# The scheduler repeats `cancel` until the step has ended.  The step is signalled only once, because
# a second signal could interrupt it while it reports its end.
cancel_step() {
	local mark=$TMPDIR/cancel.${pids[$name]}
	[[ -e $mark ]] || { : >"$mark" && kill -USR1 "${pids[$name]}" 2>/dev/null; }
}

# Waits until a step ends, a command writes to `endings`, or the plan's file changes.
await_step() {
	local name status tree first='' rest
	# The timeout applies to the first byte only, so that it cannot expire in the middle of a
	# line.
	until read -r -N 1 -t 5 -u "$endings" first || [[ $first ]]; do
		! plan_has_changed || return 0
		for name in "${!pids[@]}"; do
			kill -0 "${pids[$name]}" 2>/dev/null || read -r -t 0 -u "$endings" ||
				broken "the step of $name was killed; give the same command again"
		done
	done
	IFS= read -r -u "$endings" rest && read -r name status tree <<<"$first$rest" || exit 3
	[[ ${pids[$name]-} ]] || return 0
	wait "${pids[$name]}"
	[[ ! -e $TMPDIR/cancel.${pids[$name]} ]] || rm -- "$TMPDIR/cancel.${pids[$name]}"
	unset "pids[$name]"
	[[ ! $tree ]] || looked+="\"$name\":\"$tree\","
	((status == 0 || worst == 3)) || worst=$((status == 2 ? 2 : 3))
}
