#!/usr/bin/env bash
# The wrapper for Gemini CLI: see tc-wrapper(7).
# shellcheck source=common.sh
. "$(dirname "$(readlink -f "$0")")/common.sh"

# Gemini's retries can be limited only in its settings file.  So it gets a temporary home, with an
# edited copy of that file and links to the rest of the user's home.  If the settings are not plain
# JSON, the user's home is used unchanged.
own=${GEMINI_CLI_HOME:-$HOME}/.gemini
mkdir "$scratch/.gemini"
if node -e 'const fs = require("fs"), file = process.argv[1];
	const settings = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : {};
	settings.general = {maxAttempts: 2, ...settings.general, enableAutoUpdate: false};
	console.log(JSON.stringify(settings))' "$own/settings.json" >"$scratch/.gemini/settings.json"; then
	# Gemini keeps its conversations in tmp, and they have to outlast the temporary home.
	mkdir -p "$own/tmp"
	[[ ! -d $own ]] || find "$own/" -mindepth 1 -maxdepth 1 ! -name settings.json -exec ln -s -t "$scratch/.gemini" {} +
	export GEMINI_CLI_HOME=$scratch
fi

# Plan mode is not safe for reading, because Gemini may switch from it to yolo mode by itself.
if reading; then mode=default; else mode=yolo; fi
set -- gemini gemini --skip-trust ${TC_MODEL:+-m "$TC_MODEL"} -o stream-json --approval-mode "$mode"
if resuming; then
	# --resume finds only a conversation that began in this folder.  Any other conversation is
	# loaded from its file, and continues as a copy with a new id.
	chats=("$own"/tmp/*/chats/session-*-"${TC_SESSION:0:8}".json*)
	if grep -qsxF -- "$PWD" "${chats[0]%/chats/*}/.project_root"; then
		resume "$@" --resume "$TC_SESSION"
	elif [[ -f ${chats[0]} ]]; then
		resume "$@" --session-file "${chats[0]}"
	fi
fi
settle "$@"
