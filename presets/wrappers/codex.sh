#!/usr/bin/env bash
# The wrapper for Codex: see tc-wrapper(7).  Codex takes an API key from CODEX_API_KEY, and does not
# send OPENAI_API_KEY.
# shellcheck source=common.sh
. "$(dirname "$(readlink -f "$0")")/common.sh"

# Codex prints the end of a rate limit in local time, without naming the zone.
export TZ=UTC

own=${CODEX_HOME:-$HOME/.codex}
# A refresh token works only once.  If Codex cannot save the new token, the user is logged out.
if [[ -f $own/auth.json && ! ${CODEX_API_KEY-} ]] && ! true 2>/dev/null >>"$own/auth.json"; then
	echo "codex.sh: a refreshed login could not be saved: add $(readlink -f "$own/auth.json") to the binding's writable" >&2
	exit 78
fi

# transcript THREAD: copies the thread's latest token counts to $scratch/transcript, or fails if
# there is no such thread.  Codex's events count the tokens of the whole thread, not of one call,
# and only its transcript says how much of each usage allowance is left.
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
# Codex's own sandbox cannot start inside Landlock, so it is turned off whenever ours is in force.
[[ ${TC_BOUNDARY:-none} == none ]] || sandbox=(-s danger-full-access)

set -- codex codex exec ${TC_MODEL:+-m "$TC_MODEL"} --disable unbounded_connection_retries --json \
	--skip-git-repo-check -c approval_policy=never "${sandbox[@]}" "${mode[@]}"
if resuming && transcript "$TC_SESSION"; then
	tokens_before=$(tc-recover classify "transcriptFile=$scratch/transcript" -r tokens)
	# Without -C, Codex would work in the folder that the thread began in.
	resume "$@" -C "$PWD" resume "$TC_SESSION" -
fi
settle "$@" -
