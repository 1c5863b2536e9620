#!/usr/bin/env bats
load helper

setup() {
	seal
	export TC_NOW=2030-01-01T12:00:00Z
}

# settles STATUS CLI EXIT-CODE [STDERR], with the CLI's standard output on standard input.
settles() {
	cat >out
	printf %s "${4-}" >err
	TC_RESULT=result run "-$1" --separate-stderr \
		tc-recover settle "cli=$2" "exitCode=$3" stdoutFile=out stderrFile=err
}

# result FILTER
result() {
	jq -rc "$1" result
}

@test "every fixture is read right" {
	run -0 "$ROOT/t/corpus/score-failures.py" "$BUILD/bin" "$ROOT/t/fixtures/failures"
	run -1 grep '^ ' <<<"$output"
}

@test "the scorer fails on one false alarm" {
	cp "$ROOT/t/fixtures/failures/failures.ndjson" .
	echo '{"id":"x","output":"Prompt is too long","truth":{"class":"none"}}' >>failures.ndjson
	run -1 "$ROOT/t/corpus/score-failures.py" "$BUILD/bin" .
	has "$output" 'x: false alarm'
}

@test "classify prints every field, and what is unknown is null" {
	run -0 tc-recover classify output=hello
	is "$output" \
		'{"failureClass":"none","resetAt":null,"waitSeconds":0,"evidence":null,"costUsd":null,"message":null}'
}

@test "the wait is the time to the reset, at least 1, or 120, and only for a rate limit" {
	waits() { is "$(tc-recover classify "output=$2" -r waitSeconds)" "$1"; }
	waits 3600 "You've hit your limit · resets 1pm"
	waits 1 "You've hit your limit · resets 11:59am"
	waits 120 "You've hit your limit"
	waits 0 'API Error: 503 Overloaded, try again in 30s'
}

@test "settle exits by the wrapper contract" {
	settles 0 claude 0 <<<'Done.'
	is "$output" Done.
	is "$(<result)" '{"resetAt":null,"costUsd":null,"failureClass":"none","evidence":null}'
	settles 75 claude 1 <<<"You've hit your limit · resets 1pm (UTC)"
	is "$output$(result .resetAt)" 2030-01-01T13:00:00Z
	settles 1 claude 1 <<<'API Error: Rate limit reached'
	settles 69 claude 1 <<<'API Error: 529 Overloaded'
	settles 69 claude 127 'claude: not found' </dev/null
	settles 77 claude 1 <<<'Not logged in · Please run /login'
	for error in 'Prompt is too long' 'Credit balance is too low' 'API Error: 40'{0,4}; do
		settles 78 claude 1 <<<"$error"
	done
	settles 1 claude 1 <<<'Request timed out'
	settles 1 other 75 <<<'Something else'
}

@test "settle needs no TC_RESULT, and says when it cannot write one" {
	run -0 tc-recover settle exitCode=0 stdout=Done.
	is "$output" Done.
	TC_RESULT=no/such run -3 tc-recover settle exitCode=0 stdout=Done.
	has "$output" 'TC_RESULT: cannot write no/such'
}

@test "Claude: structured output is the message, and a failure has a cost too" {
	settles 0 claude 0 <<<'{"is_error":false,"type":"result","result":"Here.","structured_output":{"b": 1, "a": []},"total_cost_usd":0.25}'
	is "$output $(result .costUsd)" '{"b":1,"a":[]} 0.25'
	settles 75 claude 1 <<-'END'
		{"type":"rate_limit_event","rate_limit_info":{"status":"rejected","resetsAt":1893510001}}
		{"type":"result","subtype":"success","is_error":true,"api_error_status":429,"result":"New words","total_cost_usd":0.5}
	END
	is "$output$(result '[.resetAt, .costUsd, .evidence]')" '["2030-01-01T15:00:01Z",0.5,"New words"]'
	settles 0 claude 0 <<<'[{"type":"system","subtype":"init"},{"type":"result","is_error":false,"result":"All."}]'
	is "$output" All.
}

@test "Codex: the last message counts, and an error that it got past does not" {
	settles 0 codex 0 <<-'END'
		{"type":"item.completed","item":{"type":"agent_message","text":"Looking."}}
		{"type":"error","message":"Reconnecting... 1/5 (unexpected status 401 Unauthorized)"}
		{"type":"item.completed","item":{"type":"agent_message","text":"Done."}}
		{"type":"turn.completed","usage":{}}
	END
	is "$output $(result .costUsd)" 'Done. null'
	settles 78 codex 1 <<<'{"type":"turn.failed","error":{"message":"Quota exceeded. Check your plan and billing details."}}'
}

@test "Gemini: pieces are joined, the exit code is a status, and a cut stream is no success" {
	settles 0 gemini 0 <<-'END'
		{"type":"message","role":"user","content":"Do it."}
		{"type":"message","role":"assistant","content":"Looking."}
		{"type":"tool_use","tool_name":"read_file"}
		{"type":"message","role":"assistant","content":"Do"}
		{"type":"message","role":"assistant","content":"ne."}
		{"type":"result","status":"success"}
	END
	is "$output" Done.
	settles 77 gemini 145 <<<'{"type":"result","status":"error","error":{"message":"New words"}}'
	settles 69 gemini 247 $'Noise\n{\n  "session_id": "s",\n  "error": {"message": "Hm", "code": 503}\n}\n' </dev/null
	settles 1 gemini 0 '[ERROR] Model stream ended without a finish reason.' <<<'Let me s'
	is "$output$(result .failureClass)" transient
}

@test "opencode: the cost is summed over a stream far longer than 64 KiB" {
	settles 75 opencode 1 < <(
		echo '{"type":"step_finish","part":{"cost":0.1}}'
		printf '{"type":"tool_use","part":{"output":"%0200000d"}}\n' 0
		echo '{"type":"step_finish","part":{"cost":0.2}}'
		echo '{"type":"error","sessionID":"s","error":{"name":"APIError","data":{"statusCode":429,"responseHeaders":{"retry-after":"7"}}}}'
	)
	has "$(<result)" '"resetAt":"2030-01-01T12:00:07Z","costUsd":0.3,'
}

@test "Cursor and Grok, as their documentation has them" {
	settles 0 cursor 0 <<<'{"type":"result","subtype":"success","is_error":false,"result":"Done."}'
	is "$output" Done.
	settles 78 cursor 1 'Cannot use this model: x. Available models: auto' </dev/null
	settles 0 grok 0 <<<'{"text":"Done.","stopReason":"EndTurn","total_cost_usd":0.5}'
	is "$output $(result .costUsd)" 'Done. 0.5'
	settles 0 grok 0 <<<$'{"type":"text","data":"Do"}\n{"type":"text","data":"ne."}\n{"type":"end","stopReason":"EndTurn"}'
	is "$output" Done.
	settles 77 grok 1 <<<'{"type":"error","message":"API error (status 401 Unauthorized): no"}'
}

@test "an answer that is JSON, or that ends in an event, is passed on whole" {
	for answer in '{"verdict":"PASS","findings":[]}' '{"type":"error","message":"invalid api key"}' \
		$'It sends:\n{"type":"result","is_error":true,"result":"Prompt is too long"}'; do
		settles 0 claude 0 <<<"$answer"
		is "$output" "$answer"
	done
}

@test "a long final message is whole" {
	settles 0 claude 0 < <(printf '{"type":"result","is_error":false,"result":"%01000000d"}\n' 0)
	is "${#output}" 1000000
}

@test "half of an emoji, or a vast integer, does not hide an event" {
	settles 0 claude 0 <<<'{"type":"result","is_error":false,"total_cost_usd":1,"result":"\ud83d\ude00 \\ud83d \ud83d \uDE00"}'
	is "$output $(result .costUsd)" '😀 \ud83d � � 1'
	settles 75 claude 1 <<<'{"type":"result","is_error":true,"api_error_status":429,"result":"Try again in 5s","n":18446744073709552000}'
}

@test "a BOM, CRLF and no last newline make no difference" {
	settles 0 codex 0 < <(printf '\xef\xbb\xbf%s\r\n%s' \
		'{"type":"item.completed","item":{"type":"agent_message","text":"Done."}}' '{"type":"turn.completed"}')
	is "$output" Done.
	settles 78 claude 1 < <(printf '\xef\xbb\xbfPrompt is too long\r\n')
}

@test "only the tail of a log is read, whatever its size and bytes" {
	truncate -s 50G log
	printf '\n\xff\x00\e[31mAPI Error: 529\n\e[31mPrompt is too long\e[0m\n' >>log
	is "$(timeout 5 tc-recover classify outputFile=log -r failureClass)" context_overflow
	for filler in ' ' '{' $'{\n' $'API Error: (\n' $' x\n' 'resets ' $'\e[' 'API Error: rate limit, try again in 1'; do
		yes "$filler" | tr -d '\n' | head -c 70000 >long
		yes "$filler" | head -c 70000 >tall
		run -0 timeout 5 tc-recover classify outputFile=long
		run -0 timeout 5 tc-recover classify outputFile=tall
	done
}

@test "keys are masked in the evidence, the result and the log" {
	settles 77 codex 1 'ERROR: unexpected status 401 Unauthorized: bad key sk-proj-Abc123def456ghi' </dev/null
	is "$(result .evidence)" 'ERROR: unexpected status 401 Unauthorized: bad key sk-***'
	# shellcheck disable=SC2154 # bats sets it
	is "$stderr" "tc-recover: auth: $(result .evidence)"
}

@test "a raw log on standard input is answered with the command that was meant" {
	run -2 tc-recover classify <<<$'Prompt is too long\nand more'
	has "$output" 'tc-recover classify outputFile=-'
	is "$(tc-recover classify outputFile=- -r failureClass <<<'Prompt is too long')" context_overflow
}

@test "TC_PATTERNS adds patterns, which are tried first, on closing errors only" {
	printf '%s\r\n\n' '{"failureClass":"quota_exhausted","pattern":"(?i)piggy bank"}' \
		'{"failureClass":"transient","pattern":"403.*proxy"}' >patterns
	reads() { is "$(TC_PATTERNS=patterns tc-recover classify "output=$2" -r failureClass)" "$1"; }
	reads quota_exhausted 'The Piggy Bank is empty'
	reads transient 'API Error: 403 from the proxy'
	reads transient '{"type":"turn.failed","error":{"message":"403 from the proxy"}}'
	reads auth 'API Error: 403 from elsewhere'
	reads none $'The piggy bank is empty.\nI filled it.'
}

@test "a bad line of TC_PATTERNS is named" {
	TC_PATTERNS=patterns run -2 tc-recover classify output=x
	has "$output" 'TC_PATTERNS: '
	for line in 'auth .*' '{"failureClass":"odd","pattern":"x"}' '{"failureClass":"auth","pattern":"("}'; do
		printf '\n%s\n' "$line" >patterns
		TC_PATTERNS=patterns run -2 tc-recover classify output=x
		has "$output" 'TC_PATTERNS: patterns: line 2: '
	done
}

@test "a user's pattern cannot backtrack without bound" {
	echo '{"failureClass":"auth","pattern":"^(a+)+$"}' >patterns
	TC_PATTERNS=patterns run -0 timeout 5 tc-recover classify "output=$(printf 'a%.0s' {1..99})!"
	is "$(field .failureClass)" none
}

@test "after a pattern has given up, a call is neither a success nor a cause to stop" {
	local text
	text="API Error: 401 $(printf 'a%.0s' {1..99})!"
	echo '{"failureClass":"rate_limited","pattern":" (a+)+$"}' >patterns
	export TC_PATTERNS=patterns
	settles 1 other 1 <<<"$text"
	has "$(result .evidence)" 'a pattern reached its limit'
	settles 1 other 0 <<<"${text#API Error: 401}"
	is "$(result .failureClass)" transient
}

@test "a command that cannot be run is an engine that is down, whatever its name" {
	settles 69 '' 127 'sh: 1: my-agent: not found' </dev/null
}

@test "tokens, the session and allowances come back, and earlier calls are not counted again" {
	settles 0 claude 0 <<-'END'
		{"type":"rate_limit_event","session_id":"s","rate_limit_info":{"status":"allowed","unifiedWindows":{"five_hour":{"utilization":0.07,"resetsAt":1893510000},"seven_day":{"utilization":1,"resetsAt":1893596400}}}}
		{"type":"result","is_error":false,"total_cost_usd":9,"model_usage_since_last_result":{"a":{"costUSD":0.1,"inputTokens":1,"cacheReadInputTokens":2},"b":{"costUSD":0.2,"outputTokens":4}}}
		{"type":"result","is_error":false,"total_cost_usd":10,"model_usage_since_last_result":{"a":{"costUSD":1,"inputTokens":10}}}
	END
	is "$(result '[.costUsd, .tokens, .sessionId]')" '[1.3,17,"s"]'
	is "$(result .allowances)" '[{"leftPercent":93,"resetAt":"2030-01-01T15:00:00Z"},{"leftPercent":0,"resetAt":"2030-01-02T15:00:00Z"}]'
	settles 0 gemini 0 <<<$'{"type":"init","session_id":"g"}\n{"type":"result","status":"success","stats":{"total_tokens":5}}'
	is "$(result '[.costUsd, .tokens, .sessionId, .allowances]')" '[null,5,"g",null]'
	settles 0 opencode 0 < <(yes '{"type":"step_finish","sessionID":"o","part":{"tokens":{"total":3}}}' | head -n 2)
	is "$(result '[.tokens, .sessionId]')" '[6,"o"]'
}

@test "an MCP server's refusal, or a failed assertion about keys, is not the provider's" {
	is "$(tc-recover classify exitCode=1 'stderr=Error: 401 Unauthorized' -r failureClass)" auth
	is "$(tc-recover classify exitCode=1 'stderr=Error: MCP server github: 401 Unauthorized' -r failureClass)" none
	is "$(tc-recover classify exitCode=1 'stderr=AssertionError: expected "invalid api key"' -r failureClass)" none
}
