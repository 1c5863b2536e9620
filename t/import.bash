# shellcheck shell=bash
# For the suites that import plans.
# shellcheck disable=SC2034,SC2154 # the suites use these; bats sets output
load helper

PLANS=$ROOT/t/fixtures/plans

# write LINE...: the file p.md.
write() { printf '%s\n' "$@" >p.md; }

# imports FILTER EXPECTED [ARGUMENT...]: the filter is applied to each task, of p.md by default.
imports() {
	(($# > 2)) || set -- "$@" p.md
	run -0 tc-manifest import "${@:3}"
	is "$(field "[.tasks[] | $1] | join(\" \")")" "$2"
}

# An id, with <dependencies and ~what it is after.
ORDER='.id + (.blockedBy // [] | map("<" + .) | add) + (.after // [] | map("~" + .) | add)'

notes() { tc-manifest settings "${1:-p.md}" -r notes; }

# refused CODE MESSAGE [ARGUMENT...]
refused() {
	(($# > 2)) || set -- "$@" p.md
	run "-$1" --separate-stderr tc-manifest import "${@:3}"
	has "$(field .error)" "$2"
}

hashes() { tc-manifest settings "$@" -r taskHashes | jq -S .; }
