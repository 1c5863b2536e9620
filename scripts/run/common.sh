# shellcheck shell=bash
# Messages, asking a filter, and writing the journal.

# A line on standard error that no terminal obeys.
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

# make_printable VARIABLE: each control character becomes a space.
make_printable() {
	local LC_ALL=C
	local -n printable=$1
	printable=${printable//[[:cntrl:]]/ }
	printable=${printable//$'\302'[$'\200'-$'\237']/ }
}

# decided COMMAND...: passes on a filter's yes or no.  Anything else, it has said why.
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

# ask FILTER...: as `decided`, with the answer's fields in tc_* variables.
ask() {
	local answer
	answer=$("$@" --sh)
	yes_or_no $?
	local status=$?
	eval "$answer" || exit 3
	return "$status"
}

# capture VARIABLE COMMAND...: as `decided`, with the output in the variable.
capture() {
	local -n captured=$1
	# shellcheck disable=SC2034 # it stands for the caller's variable
	captured=$("${@:2}")
	yes_or_no $?
}

# recorded FILTER...: the decision goes into the journal, under the task if there is one.
# It takes the shell's place, so it is for `ask`, `capture` and pipelines.
recorded() {
	exec "$@" --record "$journal" "runId=$run_id" ${id:+"taskId=$id"}
}

# read_fields VARIABLE...: from standard input, as `-z -r` prints several.
read_fields() {
	local variable
	for variable; do
		IFS= read -r -d '' "${variable?}" || return
	done
}

# is_among WORD OTHER...
is_among() {
	[[ " ${*:2} " == *" $1 "* && $1 != *' '* ]]
}

# yes_if COMMAND...: its status, as a filter takes it.
yes_if() {
	if "$@"; then echo true; else echo false; fi
}

# did_you_mean WORD KNOWN...: asks that, or fails if none is near.
did_you_mean() {
	local meant
	meant=$(tc-ledger spelling "word=$1" "words=${*:2}" -r meant) && echo "did you mean $meant?"
}

# quoted_list WORD...: plain words as the items of a JSON array.
quoted_list() {
	local IFS=,
	set -- "${@/#/\"}"
	echo "${*/%/\"}"
}

# append [OPERAND...]: journals the event on standard input, and leaves its line in `stored`.
append() {
	stored=$(tc-ledger append -j "$journal" --clip - "$@") || exit 3
}

# wake_file PROVIDER
wake_file() {
	printf '%s\n' "$run/providers/${1//[^A-Za-z0-9_-]/_}.wake"
}

# announce EVENT: to --notify, with a text for people.
announce() {
	local notice
	[[ $notify && $1 ]] || return 0
	notice=$(tc-ledger tell -j "$journal" <<<"$1") || notice=$1
	send_notice "$notice" || say '--notify failed; the run goes on'
}

send_notice() (
	unset GIT_CONFIG_COUNT
	exec tc-park tether -- timeout -k 5 60 sh -c "$notify" <<<"$1" >&2 7>&- 8>&- 9>&-
)

# append_for_run TYPE [OPERAND...]
append_for_run() {
	append "type=$1" "runId=$run_id" "${@:2}" <<<'{}'
}
