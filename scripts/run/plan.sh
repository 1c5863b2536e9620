# shellcheck shell=bash
# `tc-run plan`: an agent writes a plan from a goal or a specification.  The agent can only read the
# checkout, and no command in its plan is run here.  Its answers and its log go to a temporary
# folder, which is kept only if no plan comes of them.

command_plan() {
	local subject last_try=() try=1 hop=0 cost
	find_repository
	check_subject
	check_unused
	check_output
	ask tc-review boundary || refuse 'there is no sandbox, so a planner could write: see tc-run doctor'
	boundary=$tc_boundary kept=''
	scratch=$(mktemp -d -t tc-plan-XXXXXX) || exit 3
	trap '[[ $kept ]] || rm -rf -- "$scratch"' EXIT
	# The specification may be a pipe, and every try has to read it, so it is copied.
	[[ $message ]] || cat -- "${operands[0]}" >"$scratch/spec" || exit 2
	if [[ $message ]]; then subject=goal=$message; else subject=specFile=$scratch/spec; fi
	until call_planner && take_draft; do :; done
	write_plan
}

check_subject() {
	((${#operands[@]} == (${#message} ? 0 : 1))) ||
		refuse "plan takes either -m 'what to achieve' or the file of a specification"
	[[ $message || ${operands[0]} == - || (-r ${operands[0]} && ! -d ${operands[0]}) ]] ||
		refuse "${operands[0]} is not a file that can be read: give a specification, or -m 'what to achieve'"
}

# The parser accepts these options for every command, but they mean nothing to `plan`.
check_unused() {
	local unused=(${gate_command:+--gate} ${jobs:+-j} ${proofs:+--proofs} ${notify:+--notify})
	((!${#unused[@]})) || refuse "${unused[0]} goes with a run, not with plan: give it when you run the plan"
}

check_output() {
	local file=$output
	[[ $output ]] || return 0
	[[ ! $output -ef ${operands[0]-} ]] || refuse "-o: $output is the specification: give another file"
	[[ ! -f $file || ! -s $file ]] || refuse "-o: $output is already there: remove it, or give another file"
	[[ $file == /* ]] || file=./$file
	[[ ! -d $file && (-w $file || (! -e $file && -d ${file%/*}/ && -w ${file%/*}/)) ]] ||
		refuse "-o: cannot write $output: give a file in a folder of yours"
}

# Sets `binding` and `provider` to entry number `hop` of the planner's fallback chain.  Both are
# empty when the chain has no such entry.
find_planner() {
	read_fields binding provider < <(tc-route --on taskClass=planning |
		tc-seat chain - seatName=planner ${preset:+--preset "$preset"} -z -r "chain.$hop,chain.$hop.provider")
	[[ ${binding-} ]] || ((hop)) || exit 2
}

# Calls the planner, and leaves its final message in `answer_file`.  Returns 1 if the provider is
# down, so that the caller tries the next binding.
call_planner() {
	local binding provider
	find_planner
	[[ $binding ]] || give_up 'no planner is left to ask'
	answer_file=$scratch/answer-$try
	decided tc-manifest ask "$subject" "${last_try[@]}" >"$scratch/prompt"
	say "asking $provider for a plan"
	ask tc-park tether -- tc-park run --once seatName=planner taskId=plan "attempt=$try" "maxCost=$max_cost" \
		"cwd=$repo" "boundary=$boundary" "protect+=$repo" "protect+=$git_dir" "promptFile=$scratch/prompt" \
		"stdoutFile=$answer_file" "stderrFile=$scratch/log" binding@=/dev/stdin <<<"$binding" && cost=$tc_costUsd && return
	local why=${tc_failureClass:-exit $tc_exitCode}${tc_evidence:+: $tc_evidence}
	[[ $tc_failureClass == provider_unavailable ]] || give_up "the planner failed ($why)"
	say "$provider is down ($why)"
	hop=$((hop + 1))
	return 1
}

# Checks the planner's answer.  Returns 1 if the answer is not a valid plan and a retry is allowed.
take_draft() {
	ask tc-manifest draft "messageFile=$answer_file" "try=$try" "maxCost=$max_cost" "costUsd=$cost" && return
	[[ $tc_retry == true ]] || give_up "the planner gave no plan that could be used ($tc_mistake)"
	say "that is no plan yet: $tc_mistake"
	last_try=("lastAnswerFile=$answer_file" "mistake=$tc_mistake")
	try=$((try + 1)) max_cost=$tc_costLeft
	return 1
}

give_up() {
	kept=1
	say "$1; its answers and its log are in $scratch"
	exit 1
}

write_plan() {
	local draft=(tc-manifest draft "messageFile=$answer_file")
	kept=1
	"${draft[@]}" -r notes | say_each || exit 3
	if [[ $output ]]; then "${draft[@]}" -r text >"$output"; else "${draft[@]}" -r text; fi ||
		broken "cannot write the plan; it is in $answer_file"
	kept=''
	[[ ! $output ]] ||
		say "read the plan, and then: $(quoted tc-run -C "$repo" ${preset:+--preset "$preset"} "$output")"
}
