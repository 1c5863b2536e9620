# shellcheck shell=bash
# The command line.

usage() {
	local line
	while read -r line && [[ $line ]]; do
		[[ $line == '#!'* ]] || printf '%s\n' "${line:2}"
	done <"$self"
}

parse_options() {
	action='' repo=. preset='' state='' jobs=1 proofs='' max_cost='' notify='' land='' remote=''
	dry_run='' gate_command='' message='' operands=() changes=() view=()
	reserve='' until='' by_section='' output='' hint='' before_message='' given_run_id='' base=''
	while (($#)); do
		case $1 in
		--?*=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
		-[Cjo]?*) set -- "${1:0:2}" "${1:2}" "${@:2}" && continue ;;
		-C | -j | -m | -o | --proofs | --preset | --state | --max-cost | --notify | --push | --gate | --set | \
			--reserve | --until)
			[[ ${2-} ]] || refuse "$1 needs a value"
			take_option "$1" "$2"
			shift
			;;
		--land) land=1 ;;
		--by-section) by_section=1 ;;
		--json) view=(--json) ;;
		-n) dry_run=1 ;;
		-h | --help) usage && exit ;;
		--) operands+=("${@:2}") && break ;;
		-?*) refuse "unknown option $1: see tc-run --help" ;;
		*) operands+=("$1") ;;
		esac
		shift
	done
	choose_action
}

take_option() {
	case $1 in
	-C) repo=$2 ;;
	-m) message=$2 before_message=${operands[0]-} ;;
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

# A time of day that has passed is tomorrow's.
take_until() {
	local seconds
	seconds=$(date -d "$1" +%s 2>/dev/null) ||
		refuse "--until: expected a time, such as 07:30 or '+6 hours', not $1"
	if [[ $1 =~ ^[0-9]{1,2}(:|\ ?[AaPp][Mm]|$) ]] && ((seconds <= EPOCHSECONDS)); then
		seconds=$(date -d "tomorrow $1" +%s) || exit 3
	fi
	until=$(date -u -d "@$seconds" +%FT%TZ) || exit 3
}

# After -m every operand is a path, unless a command that takes -m came first.
choose_action() {
	local word=${operands[0]-}
	[[ ! $message || $before_message == @(plan|release) ]] || word=-m
	[[ $word != plan || $message || ${#operands[@]} != 1 || ! -f plan ]] || word=./plan
	case $word in
	status | wake | release | stop | clean | replay | doctor | plan)
		action=${operands[0]}
		operands=("${operands[@]:1}")
		;;
	'') refuse "nothing to do: give a plan, or -m 'what to do'; see tc-run --help" ;;
	*) action=run ;;
	esac
	[[ $action != release ]] || hint=$message message=''
	[[ $action == plan || ! $output ]] || refuse '-o goes with plan'
	[[ $action == replay || ${#changes[@]} == 0 ]] || refuse '--set goes with replay'
	[[ $action == run || ! $dry_run$land$remote ]] || refuse "-n, --land and --push go with a run, not with $action"
}

# quoted WORD...: as a person could type them again.
quoted() {
	local word line=''
	for word; do
		[[ $word =~ ^[A-Za-z0-9_./=:+-]+$ ]] || word=${word@Q}
		line+=${line:+ }$word
	done
	printf '%s\n' "$line"
}

# This run's command, from any folder.  --notify is left out, as it often holds a secret, and
# --until, as it is for one night.
same_command() {
	local words=(tc-run -C "$repo" ${preset:+--preset "$preset"} ${state:+--state "$state"})
	[[ $jobs == 1 ]] || words+=(-j "$jobs")
	words+=(${proofs:+--proofs "$proofs"} ${max_cost:+--max-cost "$max_cost"} ${land:+--land} ${remote:+--push "$remote"})
	words+=(${reserve:+--reserve "$reserve"} ${by_section:+--by-section})
	quoted "${words[@]}" ${gate_command:+--gate "$gate_command"} ${message:+-m "$message"} "${operands[@]}"
}
