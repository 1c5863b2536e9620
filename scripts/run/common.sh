# shellcheck shell=bash
# Helpers for every part of tc-run: printing messages, calling a filter and writing the journal.
# Exit statuses mean what they do in the filters: 1 is "no", 2 is bad input, and 3 is a failure of
# the system.  A helper that exits inside $(...) ends only that subshell.

# Prints one line on standard error.  The text may come from an agent, so control characters are
# removed from it.
say() {
	local text=$*
	make_printable text
	printf 'tc-run: %s\n' "$text" >&2
}

refuse() {
	say "$@"
	exit 2
}

broken() {
	say "$@"
	exit 3
}

# make_printable VARIABLE: replaces each control character, C1 included, with a space.
make_printable() {
	local LC_ALL=C
	local -n printable=$1
	printable=${printable//[[:cntrl:]]/ }
	printable=${printable//$'\302'[$'\200'-$'\237']/ }
}

# decided COMMAND...: runs a filter, and returns 0 for yes or 1 for no.  On any other status the
# filter has already printed the error, and the script exits.
decided() {
	"$@"
	yes_or_no $?
}

yes_or_no() {
	case $1 in
	0 | 1) return "$1" ;;
	2) exit 2 ;;
	*) exit 3 ;;
	esac
}

# ask FILTER...: works like `decided`, and also sets tc_FIELD for each field of the answer.
ask() {
	local answer
	answer=$("$@" --sh)
	yes_or_no $?
	local status=$?
	eval "$answer" || exit 3
	return "$status"
}

# capture VARIABLE COMMAND...: works like `decided`, and stores the output in the variable.
capture() {
	local -n captured=$1
	# shellcheck disable=SC2034 # it stands for the caller's variable
	captured=$("${@:2}")
	yes_or_no $?
}

# recorded FILTER...: runs the filter so that it journals its decision, under the current task if
# there is one.  This uses exec, so call it only in a subshell, as `ask`, `capture` and pipelines
# do.
recorded() {
	exec "$@" --record "$journal" "runId=$run_id" ${id:+"taskId=$id"}
}

# read_fields VARIABLE...: reads one NUL-terminated value into each variable.  A filter prints its
# fields in that form when it is given `-z -r`.
read_fields() {
	local variable
	for variable; do
		IFS= read -r -d '' "${variable?}" || return
	done
}

# is_among WORD LIST...: succeeds if the word is in the list.
is_among() {
	[[ " ${*:2} " == *" $1 "* && $1 != *' '* ]]
}

# yes_if COMMAND...: prints true if the command succeeds and false if not, for a filter's operand.
yes_if() {
	if "$@"; then echo true; else echo false; fi
}

# did_you_mean WORD KNOWN...: prints a suggestion, or fails if no known word is close.
did_you_mean() {
	local meant
	meant=$(tc-ledger spelling "word=$1" "words=${*:2}" -r meant) && echo "did you mean $meant?"
}

# quoted_list WORD...: prints the words as the items of a JSON array.  Nothing in them is escaped.
quoted_list() {
	local IFS=,
	set -- "${@/#/\"}"
	echo "${*/%/\"}"
}

# append [OPERAND...]: journals the event on standard input, and leaves its line in `stored`.
append() {
	stored=$(tc-ledger append -j "$journal" --clip - "$@") || exit 3
}

# wake_file PROVIDER: prints the path of the file that ends a wait for that provider.
wake_file() {
	printf '%s\n' "$run/providers/${1//[^A-Za-z0-9_-]/_}.wake"
}

# announce EVENT: sends the event to the --notify command, with a `text` for people added.
announce() {
	local notice
	[[ $notify && $1 ]] || return 0
	notice=$(tc-ledger tell -j "$journal" <<<"$1") || notice=$1
	send_notice "$notice" || say '--notify failed; the run goes on'
}

# The user's command gets neither the run's locks nor the settings that turn git's hooks off.
send_notice() (
	export GIT_CONFIG_COUNT=$users_git_settings
	exec tc-park tether -- timeout -k 5 60 sh -c "$notify" <<<"$1" >&2 7>&- 8>&- 9>&-
)

# append_for_run TYPE [OPERAND...]
append_for_run() {
	append "type=$1" "runId=$run_id" "${@:2}" <<<'{}'
}
