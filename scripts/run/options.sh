# shellcheck shell=bash
# Parsing the command line. parse_options sets `action`, `operands` and a variable for each option,
# which is empty if the option was not given.  A mistake exits with status 2.

# Prints the comment that opens tc-run.
usage() {
	local line
	while read -r line && [[ $line ]]; do
		[[ $line == '#!'* ]] || printf '%s\n' "${line:2}"
	done <"$self"
}

command_names=(status list log diff wake release skip stop reject rebase pr clean plan replay doctor job)

# The commands that accept each option.  An option that is not listed is accepted by all of them.
declare -gA option_commands=(
	[-n]=run [--land]=run [--push]='run pr' [--run-id]=run [--base]='run pr' [--until]=run
	[--reserve]=run [--by-section]=run [-o]=plan [--set]=replay [--markdown]=status [-f]=log
	[--onto]=rebase [--stack]=pr [--worker]='run doctor' [--send-copies]=run [--as-worker]=doctor
)

parse_options() {
	local given=() values=() mistake='' before_message=''
	action='' repo=. preset='' state='' jobs='' proofs='' max_cost='' notify='' land='' remote=''
	dry_run='' gate_command='' message='' operands=() changes=() view=()
	reserve='' until='' by_section='' output='' hint='' given_run_id='' base='' onto='' follow='' stack=''
	workers=() worker_slots='' worker_options=() send_copies='' as_worker='' said=''
	while (($#)); do
		case $1 in
		--?*=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
		-[Cjo]?*) set -- "${1:0:2}" "${1:2}" "${@:2}" && continue ;;
		-[Cjmo] | --proofs | --preset | --state | --max-cost | --notify | --push | --gate | --set | \
			--reserve | --until | --run-id | --base | --onto | --worker)
			[[ $1 != -m ]] || before_message=${operands[0]-}
			[[ ${2-} ]] || mistake=${mistake:-$1 needs a value}
			given+=("$1") values+=("${2-}")
			(($# == 1)) || shift
			;;
		-[nf] | --land | --by-section | --stack | --json | --markdown | --send-copies | --as-worker)
			given+=("$1") values+=('')
			;;
		-h | --help) usage && exit ;;
		--) operands+=("${@:2}") && break ;;
		-?*) mistake=${mistake:-$(describe_unknown "$1")} ;;
		*) operands+=("$1") ;;
		esac
		shift
	done
	take_options
}

# --notify is handled first, so that a mistake in any other option is sent to its command.
take_options() {
	local i
	for i in "${!given[@]}"; do
		[[ ${given[i]} != @(--notify|-n) ]] || take_option "${given[i]}" "${values[i]}"
	done
	[[ ! $notify || $dry_run ]] || watch_for_refusal
	[[ ! $mistake ]] || refuse "$mistake"
	for i in "${!given[@]}"; do
		if [[ ${given[i]} == --as-worker ]]; then as_worker=1; else take_option "${given[i]}" "${values[i]}"; fi
	done
	choose_action
	check_options "${given[@]}"
	[[ $action == run ]] || end_watch 0
}

describe_unknown() {
	local known
	mapfile -t known < <(usage | grep -oE -e '--[a-z-]+')
	echo "unknown option $1: $(did_you_mean "$1" "${known[@]}" || echo 'see tc-run --help')"
}

take_option() {
	case $1 in
	-n) dry_run=1 ;;
	-f) follow=1 ;;
	--land) land=1 ;;
	--by-section) by_section=1 ;;
	--stack) stack=1 ;;
	--send-copies) send_copies=true ;;
	--worker) take_worker "$2" ;;
	--json | --markdown) view=("$1") ;;
	-C) repo=$2 ;;
	--base) base=$2 ;;
	--onto) onto=$2 ;;
	--run-id)
		[[ $2 =~ ^[A-Za-z0-9][A-Za-z0-9_-]*$ ]] || refuse "--run-id: expected letters, digits, - and _, not $2"
		given_run_id=$2
		;;
	-m) message=$2 ;;
	-o) output=$2 ;;
	--until) take_until "$2" ;;
	--reserve)
		[[ $2 =~ ^([1-9]?[0-9])%?$ ]] || refuse "--reserve: expected a percentage from 0 to 99, not $2"
		reserve=${BASH_REMATCH[1]}
		;;
	--gate) gate_command=$2 ;;
	--notify) notify=$2 ;;
	--push) remote=$2 ;;
	--set) changes+=("$2") ;;
	--state) state=$(realpath -m -- "$2") ;;
	--preset)
		preset=$2
		[[ ! -f $2 ]] || preset=$(realpath -s -- "$2")
		;;
	-j | --proofs)
		[[ $2 =~ ^[1-9][0-9]{0,2}$ ]] || refuse "$1: expected a number from 1 to 999, not $2"
		if [[ $1 == -j ]]; then jobs=$2; else proofs=$2; fi
		;;
	--max-cost)
		[[ $2 =~ ^[0-9]*\.?[0-9]+$ ]] || refuse "--max-cost: expected dollars, such as 12.50, not $2"
		max_cost=$2
		;;
	esac
}

# A time of day that has already passed today means that time tomorrow.
take_until() {
	local seconds
	seconds=$(date -d "$1" +%s 2>/dev/null) ||
		refuse "--until: expected a time, such as 07:30 or '+6 hours', not $1"
	if [[ $1 =~ ^[0-9]{1,2}(:|\ ?[AaPp][Mm]|$) ]] && ((seconds <= EPOCHSECONDS)); then
		seconds=$(date -d "tomorrow $1" +%s) || exit 3
	fi
	until=$(date -u -d "@$seconds" +%FT%TZ) || exit 3
}

# Sets `action`.  With -m, every operand is a path, unless a command that takes -m came before it.
choose_action() {
	local word=${operands[0]-} advice
	action=run
	[[ ! $message || $before_message == @(plan|release|reject) ]] || { check_first_path "$word" && return; }
	[[ $word ]] || refuse "nothing to do: give a plan, or -m 'what to do'; see tc-run --help"
	[[ $word != plan || $message || ${#operands[@]} != 1 || ! -f plan ]] || return 0
	if is_among "$word" "${command_names[@]}"; then
		action=$word operands=("${operands[@]:1}")
		[[ $action == plan ]] || hint=$message message=''
	elif [[ $word == help && ! -e help ]]; then
		usage && exit
	elif [[ $word != - && ! -e $word ]]; then
		advice=$(did_you_mean "$word" "${command_names[@]}") || ((${#operands[@]} > 1)) || return 0
		refuse "$word is not a plan file or a command: ${advice:-see tc-run --help}"
	fi
}

# With -m, a misplaced or misspelt command would be read as the path of a new file.  That would
# start a run and cost money, so a path that looks like a command and does not exist is refused.
check_first_path() {
	local advice
	[[ $1 && ! -e $repo/$1 ]] || return 0
	if [[ $1 == @(plan|release|reject) ]]; then
		advice="give $1 before -m, or"
	elif [[ $before_message == @(answer|reply|retry) && ${#operands[@]} -gt 1 ]]; then
		advice='use release to answer a task, or'
	elif is_among "$1" "${command_names[@]}"; then
		advice="$1 takes no -m; leave that out, or"
	else
		[[ $before_message && $1 != *[./]* ]] && advice=$(did_you_mean "$1" "${command_names[@]}") || return 0
		advice+=' If not,'
	fi
	refuse "there is no path named $1: $advice write ./$1 for a new file"
}

check_options() {
	local option commands
	for option; do
		commands=${option_commands[$option]-$action}
		is_among "$action" "$commands" && continue
		commands=${commands/ / or }
		refuse "$option goes with ${commands/run/a run}, not with ${action/run/a run}"
	done
}

# quoted WORD...: prints the words with shell quoting, so that a person can paste them.
quoted() {
	local word line=''
	for word; do
		[[ $word =~ ^[A-Za-z0-9_./=:+-]+$ ]] || word=${word@Q}
		line+=${line:+ }$word
	done
	printf '%s\n' "$line"
}

# Prints a command that resumes this run from any folder.  It leaves out --notify, which often holds
# a secret, and --until, which applies to one session only.
same_command() {
	local words=(tc-run -C "$repo" ${preset:+--preset "$preset"} ${state:+--state "$state"})
	words+=(${jobs:+-j "$jobs"} "${worker_options[@]}" ${send_copies:+--send-copies})
	words+=(${proofs:+--proofs "$proofs"} ${max_cost:+--max-cost "$max_cost"} ${land:+--land} ${remote:+--push "$remote"})
	words+=(${reserve:+--reserve "$reserve"} ${by_section:+--by-section})
	words+=(${given_run_id:+--run-id "$given_run_id"} ${base:+--base "$base"})
	quoted "${words[@]}" ${gate_command:+--gate "$gate_command"} ${message:+-m "$message"} "${operands[@]}"
}
