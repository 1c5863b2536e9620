#!/usr/bin/env bash
# Cursor.  Written from its documentation, and tested only against a stand-in.
# shellcheck source=common.sh
. "$(dirname "$(readlink -f "$0")")/common.sh"

# The documented prompt is an argument, but Linux allows one no more than 128 KiB.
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
