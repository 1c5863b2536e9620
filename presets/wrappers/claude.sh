#!/usr/bin/env bash
# The wrapper for Claude Code: see tc-wrapper(7).
# shellcheck source=common.sh
. "$(dirname "$(readlink -f "$0")")/common.sh"

export CLAUDE_CODE_MAX_RETRIES=${CLAUDE_CODE_MAX_RETRIES:-2} CLAUDE_CODE_TMPDIR=${TMPDIR:-/tmp} DISABLE_AUTOUPDATER=1
# Without this, Claude Code may switch to a model other than the one that the journal names.
export CLAUDE_CODE_NO_MODEL_FALLBACK=1

if reading; then
	# Without --restricted the repository's hooks run, and the coder could have written those.
	mode=(--restricted --strict-mcp-config --permission-mode dontAsk --no-session-persistence)
	if probing; then mode+=(--tools ''); else mode+=(--tools 'Read,Grep,Glob'); fi
	reviewing && mode+=(--json-schema "$verdict_schema")
	# --restricted also ignores the user's settings, so the ones needed to log in are passed
	# back.
	settings=${CLAUDE_CONFIG_DIR:-$HOME/.claude}/settings.json
	[[ -s $settings ]] && tc-seat login "$settings" >"$scratch/login.json" && mode+=(--settings "$scratch/login.json")
elif ((EUID == 0)); then
	# Claude Code refuses --dangerously-skip-permissions when it runs as root.
	mode=(--permission-mode acceptEdits --allowedTools 'Bash,WebFetch,WebSearch')
else
	mode=(--dangerously-skip-permissions)
fi
# Only the stream-json format gives the exact time at which a rate limit ends.
set -- claude claude -p ${TC_MODEL:+--model "$TC_MODEL"} --output-format stream-json --verbose "${mode[@]}" \
	${TC_MAX_COST:+--max-budget-usd "$TC_MAX_COST"}
resuming && resume "$@" --resume "$TC_SESSION"
settle "$@"
