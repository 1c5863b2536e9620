#!/usr/bin/env bats
# What passes between a run and its agents.
# shellcheck disable=SC2016 # the agents' scripts are expanded where they run
load run

@test "a coder has the checkout's ignored instruction files, and nobody else has" {
	echo CLAUDE.local.md >>.git/info/exclude
	echo AGENTS.md >>.gitignore
	echo 'test ! -e CLAUDE.local.md' >>check.sh
	commit_all
	echo Mine. >~/mine && ln -s ~/mine CLAUDE.local.md && echo Ours. >AGENTS.md
	agent coder 'cat CLAUDE.local.md AGENTS.md >src/a; echo More. >>AGENTS.md'
	agent reviewer '[[ -e CLAUDE.local.md || -e AGENTS.md ]] || pass'
	go 0
	is "$(git show tc/r:src/a | xargs) $(<AGENTS.md)" 'Mine. Ours. Ours.'
	is "$(jq -c '.ignored // empty' "$JOURNAL" | sort -u)" '["AGENTS.md"]'
}
