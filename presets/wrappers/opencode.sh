#!/usr/bin/env bash
# opencode.  A model is PROVIDER/MODEL.  It has no setting that bounds its retries.
# shellcheck source=common.sh
. "$(dirname "$(readlink -f "$0")")/common.sh"

export OPENCODE_DISABLE_AUTOUPDATE=1

mode=(--auto) cost_cap=${TC_MAX_COST-}
if reading; then
	# The plan agent alone would still write through the shell.
	export OPENCODE_PERMISSION='{"edit":"deny","bash":"deny","webfetch":"deny","task":"deny"}'
	export OPENCODE_DISABLE_PROJECT_CONFIG=1
	mode=(--agent plan)
fi
# Without a title it spends a call on making one.
set -- opencode opencode run ${TC_MODEL:+-m "$TC_MODEL"} --title "${TC_TASK:-run}" --format json "${mode[@]}"
# It hangs on a session that began in another folder, and importing a session moves it here.
resuming && opencode export "$TC_SESSION" </dev/null >"$scratch/session.json" &&
	opencode import "$scratch/session.json" </dev/null >&2 && resume "$@" -s "$TC_SESSION"
settle "$@"
