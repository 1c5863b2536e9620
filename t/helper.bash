# What every suite loads: a sealed world, and assertions that say what they saw.
# TC_BUILD names another build to test, such as the one with sanitizers.

bats_require_minimum_version 1.5.0

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BUILD=${TC_BUILD:-$ROOT/build}

load "$ROOT/t/setup_suite"

# A private home and working directory, and no setting, key or agent CLI of the caller's.
seal() {
	# shellcheck disable=SC2046 # names; a loop is slow, as bats traces every command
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

# silent COMMAND...: it succeeds and prints nothing.  Comparing its output would pass if it died.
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

# field FILTER: a jq filter over the output of the last `run`, compact and with bare strings.
field() {
	# shellcheck disable=SC2154 # bats sets it
	jq -rc "$1" <<<"$output"
}

# A repository in the working directory, or in DIR, with whatever is there committed.
commit_all() {
	git -C "${1:-.}" init -q
	git -C "${1:-.}" add -A
	git -C "${1:-.}" commit -q --allow-empty -m 'A commit'
}

# as_ordinary_user COMMAND...: as nobody if we are root, else as we are.
as_ordinary_user() {
	((EUID)) || set -- setpriv --reuid 65534 --regid 65534 --clear-groups "$@"
	"$@"
}
