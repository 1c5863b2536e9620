#!/usr/bin/env bash
# Gemini CLI.
# shellcheck source=common.sh
. "$(dirname "$(readlink -f "$0")")/common.sh"

# Only a setting bounds its retries, so it gets a home of links to the user's, with that one
# added.  Settings that are not plain JSON are left to it as they are.
own=${GEMINI_CLI_HOME:-$HOME}/.gemini
mkdir "$scratch/.gemini"
if node -e 'const fs = require("fs"), file = process.argv[1];
	const settings = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : {};
	settings.general = {maxAttempts: 2, ...settings.general, enableAutoUpdate: false};
	console.log(JSON.stringify(settings))' "$own/settings.json" >"$scratch/.gemini/settings.json"; then
	# Its conversations are kept there, and have to outlast this call.
	mkdir -p "$own/tmp"
	[[ ! -d $own ]] || find "$own/" -mindepth 1 -maxdepth 1 ! -name settings.json -exec ln -s -t "$scratch/.gemini" {} +
	export GEMINI_CLI_HOME=$scratch
fi

# Not plan mode, which it may leave by itself for yolo.
if reading; then mode=default; else mode=yolo; fi
set -- gemini gemini --skip-trust ${TC_MODEL:+-m "$TC_MODEL"} -o stream-json --approval-mode "$mode"
if resuming; then
	# It resumes only what began in this folder, and takes any other up as a copy with a new id.
	chats=("$own"/tmp/*/chats/session-*-"${TC_SESSION:0:8}".json*)
	if grep -qsxF -- "$PWD" "${chats[0]%/chats/*}/.project_root"; then
		resume "$@" --resume "$TC_SESSION"
	elif [[ -f ${chats[0]} ]]; then
		resume "$@" --session-file "${chats[0]}"
	fi
fi
settle "$@"
