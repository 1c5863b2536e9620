# Bash completion for tc-run and the filters.  Verbs, options and fields are read from each
# program's --help.  This file is sourced into the user's shell, so every name that it defines
# starts with _trustcore_.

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

# Prints the words that may come next: runs after a command that takes one, and tasks after a run.
# Anywhere else it prints the commands and options from --help.
_trustcore_operands() {
	local about_runs=' status log diff skip release wake stop reject rebase pr clean '
	if [[ ${COMP_WORDS[COMP_CWORD]} == -* || $about_runs != *" ${COMP_WORDS[1]} "* ]] || ((COMP_CWORD == 1)); then
		"$1" --help | grep -oE -e '(^|[[ ])--?[a-zA-Z][a-z-]*|  tc-run [a-z|]+' | sed 's/  tc-run//; s/[[|]/ /g'
		echo --help --version
	elif [[ $2 == "${COMP_WORDS[1]}" || $2 == -* ]]; then
		"$1" list --json | _trustcore_names runId
	else
		"$1" status --json "$2" | _trustcore_names taskId
	fi 2>/dev/null
}

# Prints the values of one JSON field. compgen expands the words that it is given, so only names
# without special characters are passed on.
_trustcore_names() {
	grep -oE "\"$1\":\"[A-Za-z0-9_-]+\"" | cut -d '"' -f 4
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
	--base | --onto)
		_trustcore_offer "$(git for-each-ref --format='%(refname:short)' refs/heads refs/remotes 2>/dev/null |
			grep -xE '[A-Za-z0-9_./-]+')"
		;;
	-[Cjmo] | --proofs | --state | --gate | --notify | --push | --max-cost | --set | --reserve | --until | --run-id | --worker)
		COMPREPLY=()
		;;
	*)
		_trustcore_offer "$(_trustcore_operands "$1" "$3")"
		mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -X '!*.json' -- "$2"; compgen -f -X '!*.md' -- "$2")
		;;
	esac
}

complete -o default -F _trustcore_run tc-run
complete -o default -F _trustcore_filter tc-{route,profile,manifest,recover,ledger,seat,park,review}
