#!/usr/bin/env bash
# Codex.  Its key is CODEX_API_KEY: it does not send OPENAI_API_KEY.
# shellcheck source=common.sh
. "$(dirname "$(readlink -f "$0")")/common.sh"

# It gives a limit's end in local time, with no zone.
export TZ=UTC

sandbox=(-s workspace-write --add-dir "$PWD/.git") mode=()
if reviewing; then
	echo "$verdict_schema" >"$scratch/schema.json"
	sandbox=(-s read-only) mode=(--ephemeral --output-schema "$scratch/schema.json")
fi
# Its own sandbox cannot start inside Landlock, so where ours is in force it is the only one.
[[ ${TC_BOUNDARY:-none} == none ]] || sandbox=(-s danger-full-access)

settle codex codex exec ${TC_MODEL:+-m "$TC_MODEL"} --disable unbounded_connection_retries --json \
	--skip-git-repo-check -c approval_policy=never "${sandbox[@]}" "${mode[@]}" -
