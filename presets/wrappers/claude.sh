#!/usr/bin/env bash
# Claude Code.
# shellcheck source=common.sh
. "$(dirname "$(readlink -f "$0")")/common.sh"

export CLAUDE_CODE_MAX_RETRIES=${CLAUDE_CODE_MAX_RETRIES:-2} CLAUDE_CODE_TMPDIR=${TMPDIR:-/tmp} DISABLE_AUTOUPDATER=1
# Else it may answer with another model than the one that the journal names.
export CLAUDE_CODE_NO_MODEL_FALLBACK=1

if reviewing; then
	# Without --restricted the repository's hooks run, and the coder could have written those.
	mode=(--restricted --strict-mcp-config --permission-mode dontAsk --tools 'Read,Grep,Glob'
		--no-session-persistence --json-schema "$verdict_schema")
elif ((EUID == 0)); then
	# It refuses to skip permissions for root.
	mode=(--permission-mode acceptEdits --allowedTools 'Bash,WebFetch,WebSearch')
else
	mode=(--dangerously-skip-permissions)
fi
# Only stream-json has the exact time at which a limit ends.
settle claude claude -p ${TC_MODEL:+--model "$TC_MODEL"} --output-format stream-json --verbose "${mode[@]}"
