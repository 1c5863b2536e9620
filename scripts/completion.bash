# Completion for tc-run and the filters.  A filter's verbs and fields come from its --help.

_trustcore_offer() {
	mapfile -t COMPREPLY < <(compgen -W "$1" -- "${COMP_WORDS[COMP_CWORD]}")
}

_trustcore_filter() {
	local name rest words='-r --sh --on --record --help --version' sign='' verb=()
	((COMP_CWORD == 1)) || verb=("${COMP_WORDS[1]}")
	while IFS= read -r rest; do
		read -r name _ <<<"$rest"
		case $rest in
		Fields*) sign='=' ;;
		'  '*) [[ ! $sign && ${verb[*]} ]] || words+=" $name$sign" ;;
		esac
	done < <("$1" "${verb[@]}" --help 2>/dev/null || "$1" --help)
	_trustcore_offer "$words"
	[[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null || :
}

_trustcore_run() {
	local presets
	case $3 in
	--preset)
		presets=$(realpath -- "$(type -P "$1")")
		presets=("${presets%/*/*}"/share/trustcore/presets/*.json)
		presets=("${presets[@]##*/}")
		_trustcore_offer "${presets[*]%.json}"
		;;
	-C | -j | -m | --proofs | --state | --gate | --notify | --push | --max-cost | --set) COMPREPLY=() ;;
	*)
		_trustcore_offer 'status wake release stop clean replay doctor -C -j -m -n --preset --state
			--gate --notify --land --push --proofs --max-cost --set --json --help --version'
		mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -X '!*.json' -- "$2")
		;;
	esac
}

complete -o default -F _trustcore_run tc-run
complete -o default -F _trustcore_filter tc-{route,profile,manifest,recover,ledger,seat,park,review}
