# Every suite loads this file.  It isolates each test, and has assertions that print the values
# they compared.  TC_BUILD names another build to test, such as the one with sanitizers.

bats_require_minimum_version 1.5.0

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BUILD=${TC_BUILD:-$ROOT/build}

load "$ROOT/t/setup_suite"

# Bats records the call stack before every command, which takes longer than most commands do.  This
# turns the recording off inside functions, and prints the stack only when a command fails.
trace_less() {
	set +T
	trap 'bats_error_trap; ((BASH_SUBSHELL)) || print_call_stack >&2' ERR
}

print_call_stack() {
	local n
	for ((n = 1; n < ${#FUNCNAME[@]}; n++)); do
		[[ ${FUNCNAME[n]} != "$BATS_TEST_NAME" ]] || break
		echo "in ${FUNCNAME[n]}, ${BASH_SOURCE[n]}:${BASH_LINENO[n - 1]}"
	done
}

# Gives the test a private home and working directory, and hides the caller's environment, keys and
# agent CLIs from it.
seal() {
	trace_less
	# shellcheck disable=SC2046 # the names are meant to be split
	export -n $(compgen -e | grep -vxE 'BATS_.*|TC_BUILD|(ASAN|UBSAN)_OPTIONS|PATH|PWD')
	mkdir -p "$BATS_TEST_TMPDIR"/{home,bin,tmp,work}
	export HOME=$BATS_TEST_TMPDIR/home TMPDIR=$BATS_TEST_TMPDIR/tmp TZ=UTC LC_ALL=C.UTF-8
	export PATH=$BATS_TEST_TMPDIR/bin:$BUILD/bin:$BUILD/tools:$BATS_LIBEXEC
	printf '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n' \
		>"$HOME/.gitconfig"
	cd "$BATS_TEST_TMPDIR/work" || return
}

setup() {
	seal
}

teardown() {
	validate_journals
}

# is ACTUAL EXPECTED
is() {
	[[ $1 == "$2" ]] && return
	printf 'expected: %s\n  actual: %s\n' "$2" "$1" >&2
	return 1
}

# silent COMMAND...: the command has to succeed and print nothing.  Comparing its output with ''
# would also pass if the command died.
silent() {
	local printed
	printed=$("$@") || {
		printf 'expected to succeed, not exit %d: %s\n' $? "$*" >&2
		return 1
	}
	[[ -z $printed ]] && return
	printf 'expected nothing from: %s\n               actual: %s\n' "$*" "$printed" >&2
	return 1
}

# has TEXT PART
has() {
	[[ $1 == *"$2"* ]] && return
	printf 'expected to find: %s\n              in: %s\n' "$2" "$1" >&2
	return 1
}

# lacks TEXT PART
lacks() {
	[[ $1 != *"$2"* ]] && return
	printf 'expected not to find: %s\n                  in: %s\n' "$2" "$1" >&2
	return 1
}

# field FILTER: applies a jq filter to the output of the last `run`.  Strings are printed raw.
field() {
	# shellcheck disable=SC2154 # bats sets it
	jq -rc "$1" <<<"$output"
}

# commit_all [DIR]: commits everything in the directory, which becomes a repository if it is none.
commit_all() {
	git -C "${1:-.}" init -q
	git -C "${1:-.}" add -A
	git -C "${1:-.}" commit -q --allow-empty -m 'A commit'
}

# as_ordinary_user COMMAND...: runs the command as nobody if the caller is root.
as_ordinary_user() {
	((EUID)) || set -- setpriv --reuid 65534 --regid 65534 --clear-groups "$@"
	"$@"
}
