# shellcheck shell=bash
# The --worker option, `tc-run job`, and what a run and `doctor` say about workers.  Jobs are sent
# to workers by the filters, not from here.  See tc-worker(7).

# take_worker [N/]COMMAND
take_worker() {
	[[ $1 =~ ^(([0-9]+)/)?(.*)$ ]]
	set -- "${BASH_REMATCH[2]:-1}" "${BASH_REMATCH[3]}"
	[[ $1 =~ ^[1-9][0-9]{0,2}$ && $2 == *[![:space:]]* ]] ||
		refuse "--worker: expected [N/]COMMAND with N from 1 to 999, such as '4/ssh host'"
	workers+=("$2") worker_slots+=$1,
	worker_options+=(--worker "$1/$2")
	# When the session ends, launchers get SIGTERM and a few seconds to withdraw their jobs.
	export TC_TETHER_ASKS_FIRST=1
}

command_job() {
	unset_git_locations
	exec tc-park serve
}

describe_workers() {
	local i
	[[ ${workers[*]} ]] || return 0
	for i in "${!workers[@]}"; do
		say "worker $((i + 1)): ${worker_options[2 * i + 1]}"
	done
	[[ $send_copies || ! $(tc-manifest settings "${plan_source[@]}" -r copy.0) ]] ||
		say "workers get none of the plan's copy files: give --send-copies if they need them"
}

# Checks each worker's version, and then runs `doctor` there, since only the worker can tell which
# sandbox and CLIs it has. --as-worker leaves out the checks that need a repository.
doctor_workers() {
	local i launch version line ours
	ours=$(tc-run --version)
	for i in "${!workers[@]}"; do
		launch=${workers[i]}
		[[ $launch != local ]] || launch=''
		# A login script or a batch system may print other text before or after the version.
		version=$(timeout 120 bash --norc -c "$launch tc-run --version" 2>&1 </dev/null)
		[[ ! $version =~ tc-run\ \(trustcore\)\ [^[:space:]]+ ]] || version=${BASH_REMATCH[0]}
		version=${version##*$'\n'}
		make_printable version
		echo "worker $((i + 1)), ${workers[i]}: $version"
		if [[ $version != "$ours" ]]; then
			echo "  it has to answer as this machine does, with $ours: put that on its PATH"
			healthy=''
			continue
		fi
		while IFS= read -r line; do
			make_printable line
			echo "  $line"
		done < <(timeout 120 bash --norc -c "$launch tc-run doctor --as-worker" 2>&1 </dev/null)
		wait $! || healthy=''
	done
}
