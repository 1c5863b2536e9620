#!/usr/bin/env bats
load helper

# decides 'ACTION REASON' OPERAND...
decides() {
	run -0 --separate-stderr tc-recover decide --on "${@:2}"
	is "$(field '"\(.action) \(.reason)"')" "$1"
}

# legacy 'ACTION WHY' OUTPUT...
legacy() {
	local text
	for text in "${@:2}"; do
		run -0 tc-recover "output=$text"
		is "$text: $(field '"\(.action) \(.reason)"')" "$text: ${1/ / legacy:}"
	done
}

history_of() {
	mkdir -p .loki/state
	printf '{"error_class":"%s"}\n' "$@" >>.loki/state/failure-history.jsonl
}

@test "exit 0 proceeds, unless something else shows a failure" {
	decides 'proceed ok' exitCode=0 output='I made "Invalid API key" clearer.' attempts=9
	decides 'revise build_failed' exitCode=0 buildExitCode=2
	decides 'checkpoint_rollback tree_corrupt' exitCode=0 treeCorrupt=true
	decides 'failover provider_unavailable' exitCode=0 providerUnavailable=true
	decides 'retry transient:transient' exitCode=0 stdout='{"type":"result","is_error":true}'
}

@test "auth stops, as does every permanent class, before any other rule" {
	decides 'stop permanent:auth' output='Invalid API key · Fix external API key'
	for class in auth unknown_model bad_request context_overflow quota_exhausted; do
		decides "stop permanent:$class" failureClass=$class attempts=9 treeCorrupt=true
		is "$(field .failureClass)" $class
	done
}

@test "LOKI_SMART_RETRY=0 retries a permanent class" {
	LOKI_SMART_RETRY=0 decides 'retry transient:auth' failureClass=auth
}

@test "a transient retries, a 5xx included" {
	decides 'retry transient:transient' output='API Error: Connection dropped (ECONNRESET).'
	decides 'retry transient:provider_unavailable' output='API Error: 500 Internal server error'
	is "$(field '[.resetAt, .waitSeconds]')" '[null,5]'
}

@test "the classes that only a supervisor knows retry, and any other is refused" {
	for class in timeout no_change scope review conflict crash; do
		decides "retry transient:$class" failureClass=$class
	done
	run -2 tc-recover --on failureClass=gremlins
	has "$output" 'failureClass: expected one of'
}

@test "back-off doubles up to five minutes, and may be nothing" {
	export LOKI_RECOVERY_MAX_ATTEMPTS=2000000000
	is "$(tc-recover --on exitCode=1 attempts=2 -r waitSeconds)" 20
	is "$(tc-recover --on exitCode=1 attempts=1000000000 -r waitSeconds)" 300
	is "$(tc-recover --on exitCode=1 attempts=3 backoffSeconds=1 -r waitSeconds)" 8
	is "$(tc-recover --on exitCode=1 attempts=1000000000 backoffSeconds=0 -r waitSeconds)" 0
}

@test "a rate limit waits as classify says, also down a pipe" {
	export TC_NOW=2030-01-01T12:00:00Z
	decides 'retry transient:rate_limited' output="You've hit your limit · resets 1pm (UTC)"
	is "$(field '[.resetAt, .waitSeconds]')" '["2030-01-01T13:00:00Z",3600]'
	is "$(tc-recover classify output="You've hit your limit · resets 1pm" | tc-recover --on)" "$output"
	is "$(tc-recover --on failureClass=rate_limited -r waitSeconds)" 120
}

@test "a build exit code revises, and prose never does" {
	decides 'revise build_failed' buildExitCode=1
	decides 'retry transient:none' output=$'Build failed with exit code 1\nmake: *** Error 2'
	decides 'retry transient:none' buildExitCode=0 exitCode=1
}

@test "a red gate is a build that failed" {
	decides 'revise build_failed' failureClass=gate
}

@test "a CLI that fails with nothing but a plain error stops, as under the legacy rule" {
	decides 'stop permanent:auth' exitCode=1 output='Error: invalid api key'
	decides 'stop permanent:unknown_model' exitCode=1 output='Error: model not found: foo'
	decides 'stop permanent:quota_exhausted' exitCode=1 output='Error: insufficient_quota'
	decides 'stop permanent:unknown_model' exitCode=1 output='model not found: foo'
	decides 'stop permanent:quota_exhausted' exitCode=1 output=insufficient_quota
	decides 'retry transient:none' exitCode=1 output=$'$ node app.js\nError: invalid api key'
}

@test "the failed call's own cost counts towards the cap" {
	export LOKI_RECOVERY_MAX_COST=1
	local failed='{"type":"result","is_error":true,"result":"Request timed out","total_cost_usd":5}'
	decides 'escalate cap_cost' exitCode=1 "stdout=$failed"
	is "$(tc-recover classify exitCode=1 "stdout=$failed" | tc-recover --on -r reason)" cap_cost
	decides 'retry transient:none' exitCode=1 costSpent=0.6 costUsd=0.6
}

@test "a corrupt tree comes before a failover, and that before a revision" {
	decides 'checkpoint_rollback tree_corrupt' treeCorrupt=true providerUnavailable=true
	decides 'failover provider_unavailable' providerUnavailable=true buildExitCode=1
	is "$(field '[.requestTier, has("model")]')" '["development",false]'
}

@test "a repeated signature stops, before any cap" {
	decides 'stop repeated_signature:a' signature=a history:='["b","a","a","a"]' attempts=9
	decides 'retry transient:none' signature=a history:='["a","a"]'
	decides 'retry transient:none' signature=a history:='["a","a","a","b","a"]'
	LOKI_RECOVERY_SIGNATURE_THRESHOLD=1 decides 'stop repeated_signature:a' signature=a history+=a
}

@test "the signature is the first that fits" {
	export LOKI_RECOVERY_SIGNATURE_THRESHOLD=1 LOKI_SMART_RETRY=0
	signs() { decides "stop repeated_signature:$1" "history+=$1" "${@:2}"; }
	signs auth_error failureClass=auth buildExitCode=1
	signs rate_limited failureClass=rate_limited buildExitCode=1
	signs build_failed buildExitCode=1 output=' '
	signs provider_empty_output output=$' \n' failureClass=bad_request
	signs provider_empty_output output=
	signs context_overflow output='Prompt is too long'
	signs unknown output='Something else'
}

@test "with onTree, a repeat is the same class on the same tree" {
	local tree=0123456789abcdef0123456789abcdef01234567 same=timeout@0123456789ab
	for _ in 1 2 3; do
		decides 'retry transient:timeout' --remember failureClass=timeout "onTree=$tree"
	done
	decides "stop repeated_signature:$same" failureClass=timeout "onTree=$tree"
	decides 'retry transient:crash' failureClass=crash "onTree=$tree"
	decides 'retry transient:timeout' failureClass=timeout "onTree=f${tree:1}"
	is "$(field .signature)" timeout@f123456789ab
	decides 'stop repeated_signature:a' signature=a "onTree=$tree" history:='["a","a","a"]'
}

@test "each cap escalates, and stops once escalated" {
	decides 'retry transient:none' exitCode=1 attempts=2 elapsedSeconds=1799 costSpent=1000
	decides 'escalate cap_attempts' attempts=3 elapsedSeconds=1800 treeCorrupt=true
	decides 'escalate cap_time' elapsedSeconds=1800
	decides 'stop cap_attempts' attempts=3 escalated=true
	LOKI_RECOVERY_MAX_ATTEMPTS=1 decides 'escalate cap_attempts' attempts=1
	LOKI_RECOVERY_MAX_SECONDS=9 decides 'escalate cap_time' elapsedSeconds=9
	LOKI_RECOVERY_MAX_COST=2.5 decides 'escalate cap_cost' costSpent=2.5
}

@test "a bad count gives its default and a warning; a cost cap of 0 is a cap; a bad one is refused" {
	LOKI_RECOVERY_MAX_ATTEMPTS=0 decides 'retry transient:none' attempts=2
	# shellcheck disable=SC2154 # bats sets it
	has "$stderr" 'LOKI_RECOVERY_MAX_ATTEMPTS=0 is not a positive number: using 3'
	LOKI_RECOVERY_MAX_COST=0 decides 'escalate cap_cost' exitCode=1
	LOKI_RECOVERY_MAX_COST=5usd run -2 tc-recover --on exitCode=1
	has "$output" 'LOKI_RECOVERY_MAX_COST=5usd'
}

@test "with no failure in the request, the last error is read" {
	mkdir -p elsewhere/state
	export LOKI_DIR=elsewhere
	echo '{"iteration":4,"error_class":"auth_error","brief":"no"}' >elsewhere/state/LAST_ERROR.json
	decides 'stop permanent:auth'
	decides 'stop permanent:auth' attempts=1
	decides 'retry transient:none' exitCode=1
	echo '{"error_class":"unknown","brief":"Prompt is too long"}' >elsewhere/state/LAST_ERROR.json
	decides 'stop permanent:context_overflow'
	echo '{"error_class":"auth_e' >elsewhere/state/LAST_ERROR.json
	decides 'retry transient:none'
}

@test "the history defaults to the good lines of the file" {
	history_of build_failed build_failed
	printf '{"error_cl\n\n[]\n{"error_class":"build_failed"}\r\n' >>.loki/state/failure-history.jsonl
	decides 'stop repeated_signature:build_failed' buildExitCode=1
	decides 'revise build_failed' buildExitCode=1 history:='[]'
}

@test "--remember adds the failure, keeps fifty, and nothing else writes" {
	decides 'revise build_failed' buildExitCode=1
	decides 'proceed ok' exitCode=0 --remember
	silent ls -A
	history_of {1..60}
	for _ in 1 2 3; do
		decides 'revise build_failed' buildExitCode=1 --remember
	done
	decides 'stop repeated_signature:build_failed' buildExitCode=1
	is "$(jq -sc '[length, .[0].error_class, (.[-1] | keys)]' .loki/state/failure-history.jsonl)" \
		'[50,"14",["brief","error_class","iteration","timestamp"]]'
}

@test "writers of the history lose none of each other's lines" {
	seq 16 | xargs -P 8 -I {} tc-recover --on --remember signature={} >/dev/null
	is "$(wc -l <.loki/state/failure-history.jsonl)" 16
}

@test "a decision replays with another zone, no patterns and no history" {
	history_of rate_limited
	echo '{"failureClass":"rate_limited","pattern":"^Nap"}' >patterns
	TZ=Asia/Tokyo TC_PATTERNS=patterns TC_NOW=2030-01-01T00:00:00Z \
		decides 'retry transient:rate_limited' output='Nap: try again at 10am' --record journal runId=r
	is "$(field .resetAt)" 2030-01-01T01:00:00Z
	rm -r patterns .loki
	TZ=America/Lima run -0 tc-recover --replay journal
	run -1 tc-recover --replay journal --set LOKI_RECOVERY_SIGNATURE_THRESHOLD=1
}

@test "legacy: blank output retries" {
	legacy 'retry empty_output' '' $' \n\t'
}

@test "legacy: a transient marker beats every other" {
	legacy 'retry transient_marker' 'invalid api key, RATE_LIMIT' ratelimited Overloaded \
		'please try again' 'temporarily unavailable' 'service unavailable' timeouts 'timed out' \
		'socket hang up' ETIMEDOUT ECONNRESET ECONNREFUSED EAI_AGAIN 'a 429.' 502 '(503)' 504
}

@test "legacy: each permanent marker stops, wherever it is" {
	legacy 'stop auth' 'I test Invalid-API_key here' 'invalid x-api-key' 'authentication failed' \
		'AuthenticationError: unknown model'
	legacy 'stop unknown_model' model_not_found 'unknown model' \
		'does not exist 345678901234567890 model'
	legacy 'stop bad_request' invalid_request_error 'malformed request, billing issue'
	legacy 'stop quota_exhausted' insufficient_quota 'insufficient credits' 'insufficient funds' \
		billing_hard_limit 'billing issue' 'credit balance is too low' 'credit balance too low'
}

@test "legacy: markers start at a word boundary, and anything else retries" {
	legacy 'retry unrecognized' 4290 a503 setTimeout 'separate limit' 'invalid  api key' \
		'does not exist 3456789012345678901 model' $'does not exist\nmodel' 'Prompt is too long'
}

@test "legacy: LOKI_SMART_RETRY=0 retries with the same reason" {
	LOKI_SMART_RETRY=0 legacy 'retry auth' 'invalid api key'
}

@test "legacy reads only the output and touches no file" {
	run -0 tc-recover output=hello buildExitCode=1 attempts=9 failureClass=auth --remember
	is "$(field .reason)" legacy:unrecognized
	silent ls -A
	is "$(LOKI_RECOVERY_POLICY=1 tc-recover buildExitCode=1 -r action)" revise
}
