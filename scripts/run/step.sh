# shellcheck shell=bash
# Taking one step, in a process of its own.  The scheduler has already journalled the step's intent,
# and has left its request in the step's folder, `logs`.  The step does what the request asks and
# journals a receipt.  However it exits, it then reports its status to the session.

take_step() {
	local logs=$run/$folder request=$run/$folder/request id='' task='' found=''
	[[ ! -e $logs/lost ]] || rm -- "$logs/lost"
	trap end_step EXIT
	[[ $name == *:* ]] || id=$name task=${task_lines[line]-}
	case $step in
	baseline) step_baseline ;;
	rebaseline) step_rebaseline ;;
	# Setup and the plan's repair may take long, so `tc-run skip` has to be able to cancel them.
	prepare | repair) finish_job cancellable tc-park workspace ;;
	rollback | move) finish_job tc-park workspace ;;
	code | fix | resolve) step_work ;;
	collect) collect tc-park ;;
	scope) step_scope ;;
	evidence) step_evidence ;;
	appoint) step_appoint ;;
	review) step_review ;;
	stack) finish_job tc-review stack ;;
	gate) step_gate ;;
	checkpoint) step_checkpoint ;;
	commit) step_commit ;;
	park) step_park ;;
	probe) step_probe ;;
	backoff) step_backoff ;;
	quarantine) step_quarantine ;;
	look) capture found job tc-park workspace -r workspaceTree ;;
	vacate) step_vacate ;;
	warm) job cancellable tc-park workspace >/dev/null ;;
	*) broken "tc-ledger named the step $step, which this tc-run does not know" ;;
	esac
	exit
}

# Reports the step's end to the session.  If a worker lost the job, the loss is journalled and the
# step does not count as failed, because the scheduler will start the job again.
end_step() {
	local status=$?
	trap '' USR1
	if [[ -e $run/$folder/lost ]]; then
		(finish --lost "$run/$folder/lost")
		status=$?
	fi
	echo "$name $status $found" >&"$endings"
}

# need FIELD...: sets tc_FIELD to each named field of the request, or to nothing if it is absent.
need() {
	local field value
	for field; do
		printf -v "tc_$field" ''
	done
	while read_fields field value; do
		[[ " $* " != *" $field "* ]] || printf -v "tc_$field" %s "$value"
	done <"$run/$folder/fields" || exit 3
}

# job COMMAND...: runs a filter's verb with the step's request and the run's site.  The command may
# start with `cancellable` or `recorded`.
job() {
	"$@" - "site@=$run/settled/site" <"$request"
}

# finish [FILE...] [OPERAND...]: journals the step's receipt, with the facts from the JSON files and
# the operands.  If `stored_in` names a file, the journalled line is written there.
finish() {
	tc-ledger finish -j "$journal" "$request" "$@" >"${stored_in:-/dev/null}" || exit 3
}

# finish_job COMMAND...: runs the job, and journals its answer as the receipt.
finish_job() {
	decided job "$@" >"$logs/facts"
	finish "$logs/facts"
}

# cancellable COMMAND...: runs the command so that the scheduler can cancel it with SIGUSR1.  A
# cancelled step exits here, and journals no receipt.
cancellable() {
	local tether on=(tc-park tether --)
	# A job on a worker needs no tether, because it ends when its input closes.  A tether would
	# also kill an ssh connection that other jobs share.
	[[ ! ${workers[*]} || $step == @(park|prepare) ]] || on=()
	"${on[@]}" "$@" <&0 &
	tether=$!
	trap 'trap "" USR1; kill -TERM "$tether" 2>/dev/null; wait "$tether"; exit 0' USR1
	[[ ! -e $TMPDIR/cancel.$BASHPID ]] || kill -USR1 "$BASHPID"
	wait "$tether"
	set -- $?
	trap '' USR1
	return "$1"
}

step_scope() {
	local facts=()
	decided job tc-review changes
	if ! ask recorded tc-manifest scope - "changedPaths@=$logs/changed" <"$request"; then
		finish_job tc-park workspace
		return
	fi
	ask recorded tc-review required - "changedPaths@=$logs/changed" "addedPaths@=$logs/added" \
		"gate@=$run/settled/gate" <<<"$task"
	plan_evidence
	finish outcome=passed "${facts[@]}"
}

step_backoff() {
	need waitSeconds
	cancellable tc-park wait "waitSeconds=$tc_waitSeconds" >/dev/null && finish outcome=passed
}

step_park() {
	need provider receipt
	# shellcheck disable=SC2016 # it is for the inner shell
	cancellable "$BASH" -o pipefail -c 'tc-park wait - parked=true "wakeFile=$1" | tc-ledger append -j "$2" -' \
		park "$(wake_file "$tc_provider")" "$journal" <<<"$tc_receipt" >/dev/null || exit 3
	finish outcome=passed
}

step_quarantine() {
	stored_in=$logs/quarantined finish_job tc-park workspace
	announce "$(<"$logs/quarantined")"
}

step_vacate() {
	local saved
	capture saved job tc-park workspace -r savedRef
	[[ ! $saved ]] || say "$id: an edit made in its workspace after the review is kept as $saved"
}
