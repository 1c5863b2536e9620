#!/usr/bin/env bash
# The wrapper for Cursor's CLI: see tc-wrapper(7).  It is written from Cursor's documentation, and
# tested only against a stand-in.
# shellcheck source=common.sh
. "$(dirname "$(readlink -f "$0")")/common.sh"

# Cursor documents the prompt as an argument, but Linux limits an argument to 128 KiB.  A longer
# prompt goes on standard input.
cat >"$scratch/prompt"
if (($(wc -c <"$scratch/prompt") < 131000)); then
	prompt=(-- "$(<"$scratch/prompt")")
	exec </dev/null
else
	prompt=()
	exec <"$scratch/prompt"
fi

if reading; then mode=(--mode ask); else mode=(--force); fi
set -- cursor cursor-agent -p --trust "${mode[@]}" ${TC_MODEL:+--model "$TC_MODEL"} --output-format stream-json
resuming && resume "$@" --resume "$TC_SESSION" "${prompt[@]}"
settle "$@" "${prompt[@]}"
