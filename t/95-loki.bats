#!/usr/bin/env bats
# scripts/loki.sh, inside a stand-in for the orchestrator that it is made for.
# shellcheck disable=SC2016 # expanded by the host

load helper

setup() {
	seal
	export TC_NOW=2030-01-01T00:00:00Z
	mkdir project
	echo '{"scripts":{"test":"node --test"}}' >project/package.json
	echo "You've hit your limit · resets 1am (UTC)" >limit.log
	echo 'Invalid API key · Please run /login' >key.log
	echo 'Added a test: the login page says "invalid api key" on 429.' >prose.log
	echo '{"baseSha":"b","integrationOwner":"o","streams":[{"name":"s","paths":["src"],"acceptance":"a"}]}' >plan.json
	echo '{"name":"s","baseSha":"b","changedPaths":["src/x"],"acceptanceMet":true}' >inside.json
	echo '{"name":"s","baseSha":"b","changedPaths":["x"],"acceptanceMet":true}' >outside.json
}

# host MAIN: runs a stand-in for the orchestrator, with $LINE just before its final call to main.
host() {
	bash -c 'set -uo pipefail
		TARGET_DIR=project PROVIDER_NAME=claude
		detect_rate_limit() { echo "own wait $1"; return 7; }
		_loki_classify_iteration_error() { echo "own class $*"; }
		main() { '"$1"'; }
		'"${LINE-. $ROOT/scripts/loki.sh}"'
		main'
}

# each_way FLAG MAIN WHEN_SET WHEN_UNSET
each_way() {
	is "$(host "$2")" "$4"
	[[ ! -e project/.loki ]]
	is "$(host "$1=1; $2")" "$3"
	is "$(host "export $1=1; $2")" "$3"
}

@test "_loki_exec_manifest plans, accepts and rejects" {
	each_way LOKI_EXEC_MANIFEST 'for step in "plan plan.json" "validate inside.json" "validate outside.json" "validate gone"; do
		_loki_exec_manifest $step project/.loki &>/dev/null; printf $?; done' 0012 0000
}

@test "detect_rate_limit prints one integer" {
	each_way LOKI_RECOVERY_POLICY 'for log in limit prose gone; do detect_rate_limit $log.log; echo $?; done | xargs' \
		'3600 0 0 0 0 0' 'own wait limit.log 7 own wait prose.log 7 own wait gone.log 7'
}

@test "_loki_classify_iteration_error names the class" {
	each_way LOKI_RECOVERY_POLICY 'for call in "limit.log 0" "key.log 0" "prose.log 0" "key.log 1"; do
		_loki_classify_iteration_error $call; done | xargs' 'rate_limited auth_error unknown provider_empty_output' \
		'own class limit.log 0 own class key.log 0 own class prose.log 0 own class key.log 1'
}

@test "tc_route_model routes, by settings that need not be exported either" {
	each_way LOKI_CAPABILITY_ROUTER 'LOKI_SESSION_MODEL=sonnet; tc_route_model planning given' sonnet given
}

@test "tc_profile_fragment gathers facts unless they are fresh" {
	each_way LOKI_REPO_PROFILE 'tc_profile_fragment | head -1' 'Repository profile (evidence-backed, local):' ''
	before=$(stat -c %i project/.loki/profile/repo-profile.json)
	host 'LOKI_REPO_PROFILE=1 tc_profile_fragment'
	is "$(stat -c %i project/.loki/profile/repo-profile.json)" "$before"
}

@test "tc_recover_action decides by the policy, or else by the legacy rule" {
	each_way LOKI_RECOVERY_POLICY 'tc_recover_action prose.log buildExitCode=2' revise retry
}

@test "with every flag unset, output, files, options and traps are what they are without it" {
	main='detect_rate_limit limit.log >project/wait; echo $?; _loki_classify_iteration_error key.log 0
		set +o; shopt; trap; env | grep -v -e ^_= -e ^LINE=; find . -type f -exec sha256sum {} +'
	without=$(LINE='' host "$main" 2>&1)
	is "$(host "$main" 2>&1)" "$without"
	is "$(LINE=". $ROOT/scripts/loki.sh; . $ROOT/scripts/loki.sh" host "$main" 2>&1)" "$without"
}

@test "with the policy on, a bad key stops the loop, and nothing that may pass does" {
	local loop='for ((n = 0; n < 4; n++)); do
		[[ ! -e project/.loki/STOP ]] || break
		class=$(_loki_classify_iteration_error "$log" 0)
	done 2>/dev/null; echo $n'
	is "$(log=key.log host "$loop")" 4
	export LOKI_RECOVERY_POLICY=1
	is "$(log=limit.log host "$loop") $(log=prose.log host "$loop") $(log=gone host "$loop")" '4 4 4'
	is "$(LOKI_SMART_RETRY=0 log=key.log host "$loop")" 4
	is "$(log=key.log host "$loop")" 1
}
