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
	[[ ! -d $own ]] || find "$own/" -mindepth 1 -maxdepth 1 ! -name settings.json -exec ln -s -t "$scratch/.gemini" {} +
	export GEMINI_CLI_HOME=$scratch
fi

# Not plan mode, which it may leave by itself for yolo.
if reviewing; then mode=default; else mode=yolo; fi
settle gemini gemini --skip-trust ${TC_MODEL:+-m "$TC_MODEL"} -o stream-json --approval-mode "$mode"
