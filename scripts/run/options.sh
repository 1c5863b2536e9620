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
	while (($#)); do
		case $1 in
		--?*=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
		-[Cj]?*) set -- "${1:0:2}" "${1:2}" "${@:2}" && continue ;;
		-C | -j | -m | --proofs | --preset | --state | --max-cost | --notify | --push | --gate | --set)
			[[ ${2-} ]] || refuse "$1 needs a value"
			take_option "$1" "$2"
			shift
			;;
		--land) land=1 ;;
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
	-m) message=$2 ;;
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

choose_action() {
	case ${message:+-m}${operands[0]-} in
	status | wake | release | stop | clean | replay | doctor)
		action=${operands[0]}
		operands=("${operands[@]:1}")
		;;
	'') refuse "nothing to do: give a plan, or -m 'what to do'; see tc-run --help" ;;
	*) action=run ;;
	esac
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

# This run's command, from any folder.  --notify is left out: it often holds a secret.
same_command() {
	local words=(tc-run -C "$repo" ${preset:+--preset "$preset"} ${state:+--state "$state"})
	[[ $jobs == 1 ]] || words+=(-j "$jobs")
	words+=(${proofs:+--proofs "$proofs"} ${max_cost:+--max-cost "$max_cost"} ${land:+--land} ${remote:+--push "$remote"})
	quoted "${words[@]}" ${gate_command:+--gate "$gate_command"} ${message:+-m "$message"} "${operands[@]}"
}
