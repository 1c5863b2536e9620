# shellcheck shell=bash
# A session is a loop: tell tc-ledger schedule what is running, do as it says, and wait for a step
# to end.  It runs on a tether and can be killed at any instant, so it cleans up after its
# predecessor and never after itself.

# What the supervisor hands over.
session_variables=(
	repo git_dir run run_id journal branch apart started first_head last_head plan_source settings
	task_ids gate setup limits max_attempts backoff_seconds allow_red_base preset seats
	fallback_after boundary jobs proofs max_cost notify resume_command
)

session() {
	local -A task_lines=() pids=()
	local lines question worst=0 looked=''
	# shellcheck source=/dev/null
	. /dev/stdin && exec </dev/null || exit 3
	mkdir -p -- "$run"/{providers,tasks} && drain_workspaces || exit 3
	load_tasks
	read_branch || exit 3
	[[ $started == true ]] || keep_earlier_work
	write_site
	start_scheduler
	opening_question
	while echo "$question" >&"$questions" && do_as_told; do
		question="{\"running\":[$(quoted_list "${!pids[@]}")],\"workspaceTrees\":{${looked%,}}"
		((worst == 0)) && question+='}' || question+=',"stopping":true}'
		looked=''
	done
	exit 3
}

load_tasks() {
	local ids line i=0
	capture lines recorded tc-manifest tasks "${plan_source[@]}" || exit 2
	plan_list ids tasks id
	while IFS= read -r line; do
		task_lines[${ids[i++]}]=$line
	done <<<"$lines"
}

# A run of the same name may have left work under the refs that this one will write.
keep_earlier_work() {
	checkout_git for-each-ref --format='update %(refname)-%(objectname:short=12) %(objectname)' \
		"refs/tc/$run_id/*/work" | checkout_git update-ref --stdin || exit 3
}

# Sets `proof_hash`.
write_site() {
	local site
	capture site tc-park site - "repo=$repo" "gitDir=$git_dir" "state=$run" "apart=$apart" \
		"runId=$run_id" "boundary=$boundary" "gate:=$gate" "setup=$setup" <<<"$settings"
	settle site "$site"
	capture proof_hash tc-ledger request "$run/settled/site" -r proofHash
}

# settle NAME TEXT: the journal masks secrets, so what a run needs whole is kept here.
settle() {
	(umask 077 && mkdir -p -- "$run/settled" && printf %s "$2" >"$run/settled/new" &&
		mv -- "$run/settled/new" "$run/settled/$1") || exit 3
}

# Each step writes its name and status to `endings` as it ends.
start_scheduler() {
	trap '' USR1
	coproc scheduler {
		exec tc-ledger schedule - -j "$journal" --record "$journal" --append "state=$run" \
			"jobs=$jobs" "proofs=${proofs:-$jobs}" "limits:=$limits" "maxCost=$max_cost" \
			-z -r act,name,step,folder,result,parked,exitCode 3<<<"$lines"
	}
	exec {questions}>&"${scheduler[1]}" {answers}<&"${scheduler[0]}" {endings}<> <(:) || exit 3
}

opening_question() {
	local trailers start=${head:-$last_head} tree has_setup=false
	tree=$(checkout_git rev-parse "$start^{tree}") && trailers=$(list_trailers "$start") || exit 3
	[[ ! $setup ]] || has_setup=true
	printf -v question '{"tasksFile":"/dev/fd/3","trailers":[%s],"opening":%s}' "${trailers%,}" \
		"{\"branchHead\":\"$start\",\"branchTree\":\"$tree\",\"proofHash\":\"$proof_hash\",\"hasSetup\":$has_setup}"
}

# The last act of an answer is to ask again, to wait or to end.
do_as_told() {
	local act name step folder result parked code
	while read_fields act name step folder result parked code <&"$answers"; do
		case $act in
		start | land)
			take_step &
			pids[$name]=$!
			;;
		cancel) : >"$TMPDIR/cancel.${pids[$name]}" && kill -USR1 "${pids[$name]}" 2>/dev/null ;;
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

await_step() {
	local name status tree
	until read -r -t 60 -u "$endings" name status tree; do
		for name in "${!pids[@]}"; do
			kill -0 "${pids[$name]}" 2>/dev/null || read -r -t 0 -u "$endings" ||
				broken "the step of $name was killed; give the same command again"
		done
	done
	wait "${pids[$name]}"
	[[ ! -e $TMPDIR/cancel.${pids[$name]} ]] || rm -- "$TMPDIR/cancel.${pids[$name]}"
	unset "pids[$name]"
	[[ ! $tree ]] || looked+="\"$name\":\"$tree\","
	((status == 0 || worst == 3)) || worst=$((status == 2 ? 2 : 3))
}
