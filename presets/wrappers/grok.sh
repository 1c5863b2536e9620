#!/usr/bin/env bash
# Grok Build.  Written from its documentation, and tested only against a stand-in.
# shellcheck source=common.sh
. "$(dirname "$(readlink -f "$0")")/common.sh"

# It does not read a prompt from standard input.
cat >"$scratch/prompt"

mode=(--always-approve)
if reading; then
	mode=(--tools 'read_file,grep,list_dir')
	# Its own sandbox cannot start inside ours.
	[[ ${TC_BOUNDARY:-none} != none ]] || mode+=(--sandbox read-only)
fi
set -- grok grok --no-auto-update ${TC_MODEL:+-m "$TC_MODEL"} --prompt-file "$scratch/prompt" \
	--output-format streaming-messages-json "${mode[@]}"
resuming && resume "$@" --resume "$TC_SESSION"
settle "$@"
