#!/usr/bin/env bash
# Grok Build.  Written from its documentation, and tested only against a stand-in.
# shellcheck source=common.sh
. "$(dirname "$(readlink -f "$0")")/common.sh"

# It does not read a prompt from standard input.
cat >"$scratch/prompt"

if reviewing; then mode=(--sandbox read-only --tools 'read_file,grep,list_dir'); else mode=(--always-approve); fi
settle grok grok --no-auto-update ${TC_MODEL:+-m "$TC_MODEL"} --prompt-file "$scratch/prompt" \
	--output-format json "${mode[@]}"
