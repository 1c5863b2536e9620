#!/usr/bin/env bash
# Cursor.  Written from its documentation, and tested only against a stand-in.
# shellcheck source=common.sh
. "$(dirname "$(readlink -f "$0")")/common.sh"

# The documented prompt is an argument, but Linux allows one no more than 128 KiB.
cat >"$scratch/prompt"
if (($(wc -c <"$scratch/prompt") < 131000)); then
	set -- -- "$(<"$scratch/prompt")"
	exec </dev/null
else
	set --
	exec <"$scratch/prompt"
fi

if reviewing; then mode=(--mode ask); else mode=(--force); fi
settle cursor cursor-agent -p --trust "${mode[@]}" ${TC_MODEL:+--model "$TC_MODEL"} --output-format json "$@"
