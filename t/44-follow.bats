#!/usr/bin/env bats
# tc-recover follow: the log as it happens, and a CLI that does not exit.
# shellcheck disable=SC2016,SC2154 # the CLI expands its script, and bats sets stderr
load helper

# follows STATUS SCRIPT [OPERAND...]: follows a CLI that prints our standard input, and then runs
# the script.
follows() {
	cat >said
	run "-$1" --separate-stderr timeout 60 \
		tc-recover follow stdoutFile=out stderrFile=err "${@:3}" -- bash -c "cat said; $2" </dev/null
}

@test "the output is kept whole, and the status is the command's" {
	follows 7 'printf last; echo warning >&2; exit 7' <<<first
	is "$(cat out) $(cat err) $output" $'first\nlast warning '
	follows 137 'kill -KILL $$' </dev/null
	run -127 tc-recover follow stdoutFile=out stderrFile=err -- ./missing
	run -2 tc-recover follow stdoutFile=out stderrFile=err
}

@test "the log has what each CLI's agent says and does, and not its tools' results" {
	follows 0 '' <<-'END'
		{"type":"assistant","message":{"content":[{"type":"text","text":"One."},{"type":"tool_use","name":"Bash","input":{"command":"a\nb"}}]}}
		{"type":"user","message":{"content":[{"type":"tool_result","content":"hidden"}]}}
		{"type":"item.started","item":{"type":"command_execution","command":"make"}}
		{"type":"item.completed","item":{"type":"command_execution","command":"make"}}
		{"type":"item.completed","item":{"type":"file_change","changes":[{"path":"x","kind":"add"}]}}
		{"type":"item.completed","item":{"type":"agent_message","text":"Two."}}
		{"type":"message","role":"user","content":"hidden"}
		{"type":"message","role":"assistant","content":"Thr"}
		{"type":"message","role":"assistant","content":"ee."}
		{"type":"tool_use","tool_name":"read_file","parameters":{"file_path":"y"}}
		{"type":"tool_use","part":{"tool":"edit","state":{"input":{"filePath":"z"}}}}
		{"type":"text","part":{"text":"Four."}}
		{"type":"tool_call","subtype":"started","tool_call":{"readToolCall":{"args":{"path":"w"}}}}
		{"type":"turn.failed","error":{"message":"Five."}}
		Six.
	END
	is "$stderr" "$(printf '%s\n' One. '> Bash: a\nb' '> shell: make' '> add: x' Two. Three. '> read_file: y' \
		'> edit: z' Four. '> readToolCall: w' '! Five.' Six.)"
}

@test "a line reaches a call's log while the agent is still at work" {
	local line
	mkfifo log go
	printf '%s\n' '#!/bin/bash' "echo '{\"type\":\"text\",\"part\":{\"text\":\"Now.\"}}'" 'read -r <go' >../bin/opencode
	chmod +x ../bin/opencode
	tc-park run stderrFile=log -- "$ROOT/presets/wrappers/opencode.sh" >result 3>&- &
	exec 7<log
	read -r -t 60 -u 7 line
	is "$line" Now.
	echo >go
	wait $!
}

@test "a CLI that lingers after its result is ended, and the result gives the status" {
	local hang='trap "" TERM; exec tail -f /dev/null'
	for result in '{"type":"result","is_error":false}' '{"type":"turn.completed"}' '{"type":"result","status":"success"}' \
		'{"type":"step_finish","part":{"reason":"stop"}}'; do
		follows 0 "$hang" graceSeconds=0.05 <<<"$result"
	done
	follows 1 "$hang" graceSeconds=0.05 <<<'{"type":"result","is_error":true}'
}

@test "a CLI that goes on after a result, or after an error, is left to" {
	follows 7 'exit 7' graceSeconds=0 <<<$'{"type":"result","is_error":false}\n{"type":"system","subtype":"init"}'
	follows 7 'exit 7' graceSeconds=0 <<<'{"type":"error","sessionID":"s","error":{"name":"ContextOverflowError"}}'
	lacks "$stderr" 'ending the agent'
}

@test "a server that the CLI left running is not waited for" {
	mkfifo stop
	follows 0 '{ read -r <stop; } 3>&- &' </dev/null
	echo >stop
}

@test "a CLI is ended once it has spent maxCost" {
	follows 1 'exec tail -f /dev/null' maxCost=0.5 < <(yes '{"type":"step_finish","part":{"cost":0.3}}' | head -n 2)
	has "$stderr" 'spent its maxCost'
}
