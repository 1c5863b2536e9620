#!/usr/bin/env bash
# Codex.  Its key is CODEX_API_KEY: it does not send OPENAI_API_KEY.
# shellcheck source=common.sh
. "$(dirname "$(readlink -f "$0")")/common.sh"

# It gives a limit's end in local time, with no zone.
export TZ=UTC

own=${CODEX_HOME:-$HOME/.codex}
# A refresh token is good for one use, so a new one that cannot be saved is the login lost.
if [[ -f $own/auth.json && ! ${CODEX_API_KEY-} ]] && ! true 2>/dev/null >>"$own/auth.json"; then
	echo "codex.sh: a refreshed login could not be saved: add $(readlink -f "$own/auth.json") to the binding's writable" >&2
	exit 78
fi

# Its events count the tokens of a whole thread, and only its transcript tells of its allowances.
# transcript THREAD: keeps the lines with those counts, or fails if there is no such thread.
transcript() {
	local files=("$own"/sessions/*/*/*/rollout-*-"$1".jsonl)
	[[ -f ${files[0]} ]] || return
	grep -ah '"type":"token_count"' "${files[@]}" | tail -n 100 >"$scratch/transcript"
}

add_facts() {
	local thread
	thread=$(tc-recover classify "${facts[@]}" -r sessionId)
	transcript "$thread" || return
	facts+=("transcriptFile=$scratch/transcript")
	[[ $thread != "${TC_SESSION-}" ]] || facts+=("tokensBefore=${tokens_before:-0}")
}

sandbox=(-s workspace-write --add-dir "$PWD/.git") mode=()
reading && sandbox=(-s read-only)
if reviewing; then
	echo "$verdict_schema" >"$scratch/schema.json"
	mode=(--output-schema "$scratch/schema.json")
fi
# Its own sandbox cannot start inside Landlock, so where ours is in force it is the only one.
[[ ${TC_BOUNDARY:-none} == none ]] || sandbox=(-s danger-full-access)

set -- codex codex exec ${TC_MODEL:+-m "$TC_MODEL"} --disable unbounded_connection_retries --json \
	--skip-git-repo-check -c approval_policy=never "${sandbox[@]}" "${mode[@]}"
if resuming && transcript "$TC_SESSION"; then
	tokens_before=$(tc-recover classify "transcriptFile=$scratch/transcript" -r tokens)
	# Without -C it would work in the folder that the thread began in.
	resume "$@" -C "$PWD" resume "$TC_SESSION" -
fi
settle "$@" -
