# shellcheck shell=bash
# Connects trustcore's filters to Loki Mode.  Source this file before the final `if` of Loki's
# run.sh.  It changes nothing while the four LOKI_ flags of tc-loki(7) are unset.  It shares Loki's
# shell, so its private names start with _tc_.

# Use the filters that were installed or built together with this file.
_tc_bin=$(realpath -- "${BASH_SOURCE[0]}")
case $_tc_bin in
*/share/trustcore/*) _tc_bin=${_tc_bin%/share/trustcore/*}/bin ;;
*) _tc_bin=${_tc_bin%/*/*}/build/bin ;;
esac

_tc_folder() {
	printf '%s\n' "${LOKI_DIR:-${TARGET_DIR:-.}/.loki}"
}

# Runs a filter with all of Loki's LOKI_ variables, whether or not Loki exported them.
_tc_filter() (
	LOKI_DIR=$(_tc_folder)
	export "${!LOKI_@}"
	PATH=$_tc_bin:$PATH
	exec "$@"
)

# Copies Loki's function NAME to _tc_original_NAME.  If this file has been sourced before, NAME is
# already our replacement, and is not copied.
_tc_keep_original() {
	local definition
	definition=$(declare -f "$1") && [[ $definition != *_tc_original_* ]] || return 0
	eval "_tc_original_$definition"
}

_tc_defers_to() {
	[[ ${LOKI_RECOVERY_POLICY-} != 1 ]] && declare -F "$1" >/dev/null
}

# _tc_read VERB LOG FIELD [key=value]...: prints one field of tc-recover's answer about the log.
_tc_read() {
	[[ -f $2 ]] && _tc_filter tc-recover "$1" "outputFile=$2" "cli=${PROVIDER_NAME-}" "${@:4}" -r "$3" 2>/dev/null
}

# Loki asks only for the class of an error, and does so in a subshell, where `exit` would not stop
# it.  So a permanent failure stops Loki through its STOP file.
_tc_stop_if_permanent() {
	local reason
	reason=$(_tc_read decide "$1" reason exitCode=1) && [[ $reason == permanent:* ]] || return 0
	echo "trustcore: stopping, since trying again cannot help: ${reason#*:}" >&2
	mkdir -p -- "$(_tc_folder)" && : >>"$(_tc_folder)/STOP"
}

_tc_keep_original detect_rate_limit
_tc_keep_original _loki_classify_iteration_error

# _loki_exec_manifest plan|validate FILE DIR
_loki_exec_manifest() {
	[[ ${LOKI_EXEC_MANIFEST-} == 1 ]] || return 0
	_tc_filter tc-manifest "${1-}" --on -- "${@:2}"
}

# detect_rate_limit LOG
detect_rate_limit() {
	if _tc_defers_to _tc_original_detect_rate_limit; then
		_tc_original_detect_rate_limit "$@"
		return
	fi
	local _tc_seconds
	_tc_seconds=$(_tc_read classify "${1-}" waitSeconds) && [[ $_tc_seconds =~ ^[0-9]+$ ]] || _tc_seconds=0
	echo "$_tc_seconds"
}

# _loki_classify_iteration_error LOG EMPTY
_loki_classify_iteration_error() {
	if _tc_defers_to _tc_original__loki_classify_iteration_error; then
		_tc_original__loki_classify_iteration_error "$@"
	elif [[ ${2-} == 1 ]]; then
		echo provider_empty_output
	else
		_tc_stop_if_permanent "${1-}"
		case $(_tc_read classify "${1-}" failureClass exitCode=1) in
		rate_limited) echo rate_limited ;;
		auth) echo auth_error ;;
		*) echo unknown ;;
		esac
	fi
}

# tc_route_model CLASS MODEL
tc_route_model() {
	local model
	[[ ${LOKI_CAPABILITY_ROUTER-} == 1 ]] &&
		model=$(_tc_filter tc-route "taskClass=${1-}" "model=${2-}" -r model) || model=${2-}
	printf '%s\n' "$model"
}

tc_profile_fragment() {
	local repo=repo=${TARGET_DIR:-.}
	[[ ${LOKI_REPO_PROFILE-} == 1 ]] || return 0
	_tc_filter tc-profile status "$repo" >/dev/null || _tc_filter tc-profile facts "$repo" >/dev/null
	_tc_filter tc-profile fragment "$repo"
}

# tc_recover_action LOG [key=value]...
tc_recover_action() {
	local log=output=
	[[ ! -f ${1-} ]] || log=outputFile=$1
	_tc_filter tc-recover decide "$log" "cli=${PROVIDER_NAME-}" "${@:2}" -r action
}
