#!/usr/bin/env bash
# The wrapper for Grok Build: see tc-wrapper(7).  It is written from Grok's documentation, and
# tested only against a stand-in.
# shellcheck source=common.sh
. "$(dirname "$(readlink -f "$0")")/common.sh"

# Grok does not read a prompt from standard input.
cat >"$scratch/prompt"

mode=(--always-approve)
if reading; then
	mode=(--tools 'read_file,grep,list_dir')
	# Grok's own sandbox cannot start inside ours, so it is used only when we have none.
	[[ ${TC_BOUNDARY:-none} != none ]] || mode+=(--sandbox read-only)
fi
set -- grok grok --no-auto-update ${TC_MODEL:+-m "$TC_MODEL"} --prompt-file "$scratch/prompt" \
	--output-format streaming-messages-json "${mode[@]}"
resuming && resume "$@" --resume "$TC_SESSION"
settle "$@"
