#!/usr/bin/env bash
# The wrapper for opencode: see tc-wrapper(7).  A model is named as PROVIDER/MODEL.  There is no
# setting that limits how often opencode retries.
# shellcheck source=common.sh
. "$(dirname "$(readlink -f "$0")")/common.sh"

export OPENCODE_DISABLE_AUTOUPDATE=1

mode=(--auto) cost_cap=${TC_MAX_COST-}
if reading; then
	# Without these permissions, the plan agent could still write files through the shell.
	export OPENCODE_PERMISSION='{"edit":"deny","bash":"deny","webfetch":"deny","task":"deny"}'
	export OPENCODE_DISABLE_PROJECT_CONFIG=1
	mode=(--agent plan)
fi
# Without --title, opencode spends a model call on making up a title.
set -- opencode opencode run ${TC_MODEL:+-m "$TC_MODEL"} --title "${TC_TASK:-run}" --format json "${mode[@]}"
# opencode hangs when it resumes a session that began in another folder.  Exporting the session and
# importing it again moves it to this folder.
resuming && opencode export "$TC_SESSION" </dev/null >"$scratch/session.json" &&
	opencode import "$scratch/session.json" </dev/null >&2 && resume "$@" -s "$TC_SESSION"
settle "$@"
