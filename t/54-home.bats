#!/usr/bin/env bats
# What a shipped wrapper's CLI may write of its home.
# shellcheck disable=SC2016,SC2030,SC2031 # a stand-in expands its script, and each test has its variables
load helper

# cli STATUS WRAPPER SCRIPT [MEMBERS]: a stand-in runs the script, under a binding with those members.
cli() {
	local binding
	printf '#!/bin/bash\nset -e\n%s\n' "$3" >"../bin/${2/#ca/cursor-agent}"
	chmod +x ../bin/*
	binding=$(tc-seat seatName=a "preset:={\"seats\":{\"a\":{\"wrapper\":\"wrappers/$2.sh\"${4:+,$4}}}}" -r chain.0)
	run "-$1" tc-park run "binding:=$binding"
}

@test "a home is writable where its variable has put it, and not where it would have been" {
	local wrapper variable usual part
	for TC_SANDBOX in bwrap landlock; do
		export TC_SANDBOX
		while read -r wrapper variable usual part; do
			mkdir -p ~/"$usual"
			cli 0 "$wrapper" "touch ~/$usual/a"
			cli 0 "$wrapper" "touch ~/$variable/$part/a; ! touch ~/$usual/b" "\"env\":{\"$variable\":\"$HOME/$variable\"}"
		done <<-'END'
			claude CLAUDE_CONFIG_DIR .claude
			codex CODEX_HOME .codex
			gemini GEMINI_CLI_HOME .gemini .gemini
			opencode XDG_DATA_HOME .local/share/opencode opencode
			ca XDG_CONFIG_HOME .config/cursor cursor
			grok GROK_HOME .grok
		END
		CODEX_HOME=~/ours cli 0 codex 'touch ~/ours/a'
	done
}

@test "under bubblewrap settings cannot be written, made or replaced, and a login can" {
	export TC_SANDBOX=bwrap
	mkdir ~/.codex
	echo mine >~/.codex/config.toml
	cli 0 codex 'cd ~/.codex; touch new; mv new auth.json
		for name in config.toml AGENTS.md AGENTS.override.md hooks.json rules/a; do
			if (echo evil >>$name) || rm -r ${name%/*} || mv ${name%/*} aside; then exit 1; fi
		done'
	is "$(cd ~/.codex && cat config.toml AGENTS.md hooks.json)" $'mine\n{}'
	CLAUDE_CONFIG_DIR=~/c cli 0 claude 'for name in settings.json CLAUDE.md .claude.json; do
		if (echo evil >~/c/$name); then exit 1; fi; done'
	cli 0 opencode '! touch ~/.config/opencode/opencode.json'
}

@test "under Landlock nothing is added to a home" {
	TC_SANDBOX=landlock cli 0 codex true
	silent ls -A ~/.codex
}

@test "Claude Code cannot rewrite ~/.claude.json" {
	echo '{}' >~/.claude.json
	for TC_SANDBOX in bwrap landlock; do
		TC_SANDBOX=$TC_SANDBOX cli 0 claude '! echo >~/.claude.json'
	done
}

@test "Codex is not run with a login that it could not save" {
	mkdir ~/.codex
	echo '{}' >~/.codex/auth.json
	for TC_SANDBOX in bwrap landlock; do
		TC_SANDBOX=$TC_SANDBOX cli 1 codex 'touch called' '"writable":[]'
		has "$output" "add $HOME/.codex/auth.json to the binding's writable"
		[[ ! -e called ]]
	done
}
