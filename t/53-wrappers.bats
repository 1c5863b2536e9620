#!/usr/bin/env bats
# These tests run the shipped wrappers against stand-ins for the CLIs.  A stand-in prints what its
# CLI was seen to print, or is documented to print.
# shellcheck disable=SC2016,SC2030,SC2031 # a stand-in expands its script, and each test has its variables
load helper

WRAPPERS=(claude codex gemini opencode ca grok)

setup() {
	seal
	commit_all
	export SEEN=$BATS_TEST_TMPDIR/seen TC_RESULT=$BATS_TEST_TMPDIR/result TC_NOW=2030-01-01T00:00:00Z
	export TC_SEAT=coder TC_MODEL='a model' TC_TASK=t TC_ATTEMPT=1 TC_READ_ONLY=0
	PROMPT='Do $(this) "now".'
}

# stand_in WRAPPER STATUS STDOUT [SCRIPT]: it notes its arguments, environment and input.
stand_in() {
	local file=$BATS_TEST_TMPDIR/bin/${1/#ca/cursor-agent}
	printf '%s\n' "$3" >"$SEEN.stdout"
	printf '%s\n' '#!/bin/bash' 'printf "<%s>" "$@" >"$SEEN.args"' 'env >"$SEEN.env"' 'cat >"$SEEN.stdin"' \
		'cat "$SEEN.stdout"' "${4-}" "exit $2" >"$file"
	chmod +x "$file"
}

# succeeds WRAPPER [SCRIPT]
succeeds() {
	local said
	case $1 in
	claude) said='{"subtype":"success","is_error":false,"result":"Done.","total_cost_usd":0.25,"type":"result"}' ;;
	codex) said='{"type":"item.completed","item":{"type":"agent_message","text":"Done."}}
{"type":"turn.completed","usage":{"input_tokens":1,"output_tokens":1}}' ;;
	gemini) said='{"type":"message","role":"assistant","content":"Done.","delta":true}
{"type":"result","status":"success","stats":{}}' ;;
	opencode) said='{"type":"text","sessionID":"s","part":{"type":"text","text":"Done."}}
{"type":"step_finish","sessionID":"s","part":{"type":"step-finish","reason":"stop","cost":0.25}}' ;;
	ca) said='{"type":"result","subtype":"success","is_error":false,"result":"Done."}' ;;
	grok) said='{"text":"Done.","stopReason":"EndTurn","total_cost_usd":0.25}' ;;
	esac
	stand_in "$1" 0 "$said" "${2-}"
}

# call STATUS WRAPPER
call() {
	run "-$1" --separate-stderr "$ROOT/presets/wrappers/$2.sh" <<<"$PROMPT"
	ARGS=$(cat "$SEEN.args" 2>/dev/null || :)
}

# reviews WRAPPER [SCRIPT]
reviews() {
	succeeds "$@"
	TC_SEAT=reviewer TC_READ_ONLY=1 call 0 "$1"
}

@test "each passes on the model, prints the final message, logs the rest and leaves nothing" {
	for wrapper in "${WRAPPERS[@]}"; do
		succeeds "$wrapper" 'echo a warning >&2'
		call 0 "$wrapper"
		is "$output" Done.
		has "$ARGS" '<a model>'
		# shellcheck disable=SC2154 # bats sets it
		has "$stderr" 'a warning'
		silent ls -A "$TMPDIR"
		silent git status --porcelain
		TC_MODEL='' call 0 "$wrapper"
		[[ $ARGS != *'<-m>'* && $ARGS != *'<--model>'* ]]
	done
}

@test "each CLI gets the prompt in the way that it reads one" {
	for wrapper in claude codex gemini opencode; do
		succeeds "$wrapper"
		call 0 "$wrapper"
		is "$(<"$SEEN.stdin")" "$PROMPT"
	done
	succeeds grok 'while [[ $1 != --prompt-file ]]; do shift; done; cp "$2" "$SEEN.file"'
	call 0 grok
	is "$(<"$SEEN.file")" "$PROMPT"
	succeeds ca
	call 0 ca
	has "$ARGS" "<$PROMPT>"
	PROMPT=$(seq 100000)
	call 0 ca
	is "$(wc -l <"$SEEN.stdin")" 100000
}

@test "a CLI that is not installed is an engine that is down" {
	for wrapper in "${WRAPPERS[@]}"; do
		call 127 "$wrapper"
	done
}

@test "a crash is a plain failure" {
	for wrapper in "${WRAPPERS[@]}"; do
		stand_in "$wrapper" 75 '' 'echo Segmentation fault >&2'
		call 1 "$wrapper"
	done
}

@test "a provider's refusal gets the contract's status" {
	stand_in claude 1 '{"type":"rate_limit_event","rate_limit_info":{"status":"rejected","resetsAt":1893459600}}
{"type":"result","subtype":"success","is_error":true,"api_error_status":429,"result":"You'\''ve hit your limit"}'
	call 75 claude
	is "$(jq -r .resetAt "$TC_RESULT")" 2030-01-01T01:00:00Z
	stand_in codex 1 '{"type":"turn.failed","error":{"message":"Quota exceeded. Check your plan and billing details."}}'
	call 78 codex
	stand_in gemini 247 '{"type":"result","status":"error","error":{"message":"[API Error: The model is overloaded. (Status: 503)]"}}'
	call 69 gemini
	stand_in opencode 1 '{"type":"error","error":{"name":"APIError","data":{"message":"invalid x-api-key","statusCode":401}}}'
	call 77 opencode
	stand_in grok 1 '{"type":"error","message":"401 Unauthorized: Incorrect API key provided"}'
	call 77 grok
	stand_in ca 1 '' 'echo "Error: Authentication required. Please run agent login first." >&2'
	call 77 ca
}

@test "Claude Code keeps to its model, and its reviewer has no hooks and no tool that writes" {
	reviews claude
	has "$ARGS" '<--restricted>'
	has "$ARGS" '<--tools><Read,Grep,Glob>'
	lacks "$ARGS" dangerously
	grep -x CLAUDE_CODE_NO_MODEL_FALLBACK=1 "$SEEN.env"
	grep -x CLAUDE_CODE_MAX_RETRIES=2 "$SEEN.env"
}

@test "Codex gives up on a dead network, and tells the time in UTC" {
	export TZ=Asia/Tokyo
	stand_in codex 1 '{"type":"turn.failed","error":{"message":"You\u2019ve hit your usage limit. Upgrade or try again at 6:32 PM."}}'
	call 75 codex
	is "$(jq -r .resetAt "$TC_RESULT")" 2030-01-01T18:32:00Z
	grep -x TZ=UTC "$SEEN.env"
	has "$ARGS" '<--disable><unbounded_connection_retries>'
}

@test "Codex keeps its own sandbox unless ours is in force" {
	reviews codex
	has "$ARGS" '<-s><read-only>'
	TC_BOUNDARY=none call 0 codex
	has "$ARGS" '<-s><workspace-write>'
	TC_BOUNDARY=landlock call 0 codex
	has "$ARGS" '<-s><danger-full-access>'
}

@test "Gemini's retries are bounded, and the user's settings and login are kept" {
	mkdir ~/.gemini
	echo '{"general":{"vimMode":true},"ui":{}}' | tee settings >~/.gemini/settings.json
	echo login >~/.gemini/oauth_creds.json
	reviews gemini 'cp -rL "$GEMINI_CLI_HOME/.gemini" "$SEEN.home"'
	has "$ARGS" '<--approval-mode><default>'
	is "$(jq -c '[.general.maxAttempts, .general.vimMode, .ui]' "$SEEN.home/settings.json")" '[2,true,{}]'
	is "$(<"$SEEN.home/oauth_creds.json")" login
	cmp settings ~/.gemini/settings.json
}

@test "the other reviewers are not allowed to write either" {
	reviews opencode
	is "$(sed -n 's/^OPENCODE_PERMISSION=//p' "$SEEN.env" | jq -c '[.edit, .bash]')" '["deny","deny"]'
	lacks "$ARGS" --auto
	reviews ca
	has "$ARGS" '<--mode><ask>'
	lacks "$ARGS" --force
	reviews grok
	has "$ARGS" '<--sandbox><read-only>'
	lacks "$ARGS" --always-approve
}

@test "the canary obeys the lines for its seat, as text" {
	PROMPT=$(tc-seat prompt prompt=$'canary: coder write a/b one $(two)\ncanary: fixer write c three')
	call 0 canary-stub
	is "$(<a/b)" 'one $(two)'
	[[ ! -e c ]]
	TC_SEAT=fixer call 0 canary-stub
	is "$(<c)" three
	TC_SEAT=reviewer call 0 canary-stub
	is "$output" '{"verdict":"PASS","findings":[]}'
}

@test "the canary says what it is told to, and asks until it is resumed" {
	PROMPT=$(tc-seat prompt prompt=$'canary: coder ask Tea or coffee?\ncanary: coder say Tc-Outcome: declined')
	call 0 canary-stub
	is "$output $(<"$TC_RESULT")" $'Tea or coffee?\n\nTc-Outcome: question {"sessionId":"asked"}'
	TC_SESSION=asked call 0 canary-stub
	is "$output" 'Tc-Outcome: declined'
	silent git status --porcelain
}

@test "the canary is limited once, and git does not see how it remembers" {
	PROMPT='canary: coder limit 90'
	call 75 canary-stub
	is "$(jq '.resetAt | todate' "$TC_RESULT")" '"2030-01-01T00:01:30Z"'
	silent git status --porcelain --ignored
	call 0 canary-stub
}

@test "with no directive the canary changes a file in scope" {
	mkdir docs
	for scope in docs new/file .; do
		PROMPT=$(tc-seat prompt prompt=Anything. "paths+=$scope" paths+=other)
		call 0 canary-stub
	done
	is "$(git ls-files -o | xargs)" 'canary-t.txt docs/canary-t.txt new/file'
}

@test "Grok keeps its own sandbox only where ours is not in force" {
	TC_BOUNDARY=bwrap reviews grok
	lacks "$ARGS" --sandbox
	has "$ARGS" '<--tools><read_file,grep,list_dir>'
}

@test "Claude Code's reviewer gets the settings that it logs in by, and no others" {
	export CLAUDE_CONFIG_DIR=$HOME
	echo '{"hooks":{},"apiKeyHelper":"get-key","env":{"A":"b"}}' >~/settings.json
	reviews claude 'while [[ $1 != --settings ]]; do shift; done; cp "$2" "$SEEN.file"'
	is "$(<"$SEEN.file")" '{"apiKeyHelper":"get-key","env":{"A":"b"}}'
}

@test "a probe and a planner read only, and are not asked for a verdict" {
	for wrapper in "${WRAPPERS[@]}"; do
		succeeds "$wrapper"
		for seat in probe planner; do
			TC_SEAT=$seat TC_READ_ONLY=1 TC_SESSION=earlier call 0 "$wrapper"
			run -1 grep -E 'schema|earlier|dangerously|acceptEdits|workspace-write|yolo|<--auto>|--force|always-approve' <<<"$ARGS"
		done
	done
}

@test "a conversation is resumed; if it is gone the call starts afresh, and not if it failed otherwise" {
	export TC_SESSION=earlier
	for wrapper in claude ca grok; do
		succeeds "$wrapper"
		call 0 "$wrapper"
		has "$ARGS" '<--resume><earlier>'
	done
	succeeds claude
	sed -i '1a [[ $* != *--resume* ]] || { cat >/dev/null; echo No such conversation >&2; exit 1; }' "$BATS_TEST_TMPDIR/bin/claude"
	call 0 claude
	is "$output $(<"$SEEN.stdin")" "Done. $PROMPT"
	stand_in claude 1 '{"type":"result","is_error":true,"result":"Odd","total_cost_usd":1}'
	call 1 claude
	has "$ARGS" --resume
	stand_in claude 1 'API Error: 529 Overloaded'
	call 69 claude
	has "$ARGS" --resume
}

@test "Codex resumes in this folder, and counts the tokens of this call alone" {
	export CODEX_HOME=$HOME/elsewhere TC_SESSION=thread ROLLOUT=$HOME/elsewhere/sessions/1/2/3/rollout-a-thread.jsonl
	export COUNT='{"payload":{"type":"token_count","info":{"total_token_usage":{"total_tokens":%d}},"rate_limits":{"primary":{"used_percent":95,"resets_at":1893459600}}}}\n'
	stand_in codex 0 $'{"type":"thread.started","thread_id":"thread"}\n{"type":"turn.completed","usage":{"input_tokens":130}}' \
		'printf "$COUNT" 130 >>"$ROLLOUT"'
	mkdir -p "${ROLLOUT%/*}"
	# shellcheck disable=SC2059 # it is a format
	printf "$COUNT" 100 >"$ROLLOUT"
	call 0 codex
	has "$ARGS" "<-C><$PWD><resume><thread><->"
	is "$(jq -c '[.tokens, .sessionId, .allowances[0].leftPercent]' "$TC_RESULT")" '[30,"thread",5]'
	TC_SESSION=gone call 0 codex
	lacks "$ARGS" resume
}

@test "Claude Code is given the cap on a call's cost" {
	succeeds claude
	TC_MAX_COST=1.500000 call 0 claude
	has "$ARGS" '<--max-budget-usd><1.500000>'
}

@test "the manual's wrapper says that the engine is down when its CLI is missing" {
	sed -n '/^#!\/bin\/sh/,/^\.Ed/ { /^\.Ed/d; s/\\e/\\/; p; }' "$ROOT/man/tc-wrapper.7" >"$SEEN.sh"
	run -69 sh "$SEEN.sh" </dev/null
}
