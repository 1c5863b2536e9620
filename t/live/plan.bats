#!/usr/bin/env bats
# tc-run plan with the real Claude Code and Codex.  The mock's first plan has a misspelt key.
# shellcheck disable=SC2154 # bats sets stderr
load live

# plans USER BOUNDARY BEHAVIOUR PRESET
plans() {
	live 0 "$1" "$3" "TC_SANDBOX=$2" tc-run plan --preset "$4" -o ../night.json -m 'Greet the reader.'
	has "$stderr" 'did you mean "paths"?'
	is "$(tc-manifest tasks ../night.json -r paths)" hello.txt
	silent git status --porcelain --ignored
}

@test "Claude Code reads the repository, has no tool that writes, and mends its plan" {
	plans user bwrap healthy claude
	is "$(requests '[.[].body.tools[].name] - ["DeferredToolPlaceholder"] | unique')" '["Glob","Grep","Read"]'
	has "$(requests '.[-1].body')" 'Words that only the README has.'
}

@test "Codex tries to write and cannot, and mends its plan" {
	plans root landlock meddling codex
	has "$(requests '.[-1].body.input')" '>>README'
}
