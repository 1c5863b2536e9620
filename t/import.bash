# shellcheck shell=bash
# These helpers are for the suites that import plans.
# shellcheck disable=SC2034,SC2154 # the suites use these; bats sets output
load helper

PLANS=$ROOT/t/fixtures/plans

# write LINE...: writes the lines to p.md.
write() { printf '%s\n' "$@" >p.md; }

# imports FILTER EXPECTED [ARGUMENT...]: imports a plan, by default p.md, and compares what the jq
# filter makes of each task.
imports() {
	(($# > 2)) || set -- "$@" p.md
	run -0 tc-manifest import "${@:3}"
	is "$(field "[.tasks[] | $1] | join(\" \")")" "$2"
}

# This filter prints a task's id, then <ID for each of its blockedBy, and ~ID for each of its after.
ORDER='.id + (.blockedBy // [] | map("<" + .) | add) + (.after // [] | map("~" + .) | add)'

notes() { tc-manifest settings "${1:-p.md}" -r notes; }

# refused CODE MESSAGE [ARGUMENT...]
refused() {
	(($# > 2)) || set -- "$@" p.md
	run "-$1" --separate-stderr tc-manifest import "${@:3}"
	has "$(field .error)" "$2"
}

hashes() { tc-manifest settings "$@" -r taskHashes | jq -S .; }
