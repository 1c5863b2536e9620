#!/usr/bin/env bats
# What all eight filters have in common.
# shellcheck disable=SC2016,SC2154 # texts that must not be expanded; bats sets $stderr

load helper

FILTERS=(route profile manifest recover ledger seat park review)

@test "there are eight filters and tc-run, each with --version and --help, and no tc" {
	is "$(find "$BUILD/bin" -type f | wc -l)" 9
	for name in "${FILTERS[@]}" run; do
		has "$("tc-$name" --version)" "tc-$name (trustcore) 1."
		has "$("tc-$name" --help)" "usage: tc-$name"
		run -2 --separate-stderr "tc-$name" --no-such-option
		is "${#stderr_lines[@]}" 1
	done
}

@test "a stream may be pretty-printed, or have a BOM, CRLF, blank lines and no last newline" {
	clean=$(printf '{"id":1,"risk":"low"}\n{"id":"}","risk":"high"}\n' | tc-review required)
	is "$(jq -c .id <<<"$clean")" $'1\n"}"'
	is "$(printf '\xef\xbb\xbf{\r\n\t"id": 1,\r\n\t"risk": "low"\r\n}\r\n\r\n{"id":"}","risk":"high"}' | tc-review required)" "$clean"
}

@test "operands are typed, literal, appended or read from a file, and with - lie over each record" {
	is "$(tc-park exitCode=75 'resetAt:=60' now=1970-01-01T00:00:00Z -r waitSeconds)" 60
	printf 'a b\0c\0' >list
	is "$(tc-manifest scope paths+=c paths+=d changedPaths@=list -r outOfScope)" 'a b'
	run -0 tc-route --on - taskClass=planning -r model <<<'{"taskClass":"review"} {}'
	is "${lines[*]}" 'opus opus'
	run -2 tc-park exitCode=many
	has "$output" 'exitCode: expected a whole number'
	run -2 tc-park exitcode=1
	has "$output" 'did you mean exitCode='
}

@test "an unknown field is ignored, and a near miss is refused unless the record has a schema_version" {
	tc-route <<<'{"colour":"red"}'
	run -2 tc-route <<<'{"TaskClass":"review"}'
	has "$output" 'did you mean "taskClass"'
	run -2 tc-recover <<<'{"build_exit_code":1}'
	has "$output" buildExitCode
	tc-route <<<'{"schema_version":1,"task_class":"review"}'
}

@test "a bad record is an error in its place, an error is passed on, and the worst status wins" {
	run -2 --separate-stderr tc-park < <(printf '{"exitCode":75}\n{"exitCode":"x","id":7}\nnot json\n{"exitCode":0}\n')
	is "$(field '.action // "error"' | xargs)" 'fail error error proceed'
	has "${lines[1]}" '"id":7'
	has "${stderr_lines[0]}" 'line 2: exitCode: expected'
	run -2 --separate-stderr tc-route <<<'{"error":"upstream"}'
	is "$output" '{"error":"upstream"}'
}

@test "an answer is flushed before more input is awaited" {
	coproc tc-route --on -r model 3>&-
	echo '{"taskClass":"planning"}' >&"${COPROC[1]}"
	read -r -t 20 model <&"${COPROC[0]}"
	kill "$COPROC_PID"
	is "$model" opus
}

@test "-r prints a string bare, null as an empty line and an array an element a line" {
	is "$(tc-seat --preset canary seatName=coder -r chain.0.model)" canary-coder
	is "$(tc-route taskClass=review -r model; echo .)" $'\n.'
	is "$(tc-manifest scope paths=x changedPaths+=a changedPaths+=b -r outOfScope)" $'a\nb'
}

@test "--sh gives any shell the very text, and every field" {
	text=$'\'"$(touch pwned)`touch pwned`\n\e[31m\\ \xc2\x9b'
	assignments=$(tc-route "model=$text" taskClass=other --sh)
	lacks "$assignments" $'\e'
	for shell in bash dash; do
		is "$($shell -uc 'eval "$1"; printf %s "$tc_model$tc_tier"' sh "$assignments")" "${text}development"
	done
	[[ ! -e pwned ]]
}

@test "a write error is exit 3" {
	run -3 bash -c 'tc-route taskClass=review >/dev/full'
}

@test "a request's env replaces the process's, and an empty value is unset" {
	export LOKI_CAPABILITY_ROUTER=1 LOKI_MODEL_PLANNING=pinned
	run -0 tc-route - taskClass=planning model=given -r model <<-'END'
		{}
		{"env":{}}
		{"env":{"LOKI_CAPABILITY_ROUTER":"1","LOKI_MODEL_PLANNING":""}}
	END
	is "${lines[*]}" 'pinned given opus'
}

@test "while their flags are off, verbs pass through and touch no file" {
	echo '{}' >package.json
	is "$(tc-route model=m taskClass=planning -r model)" m
	is "$(tc-profile facts </dev/null; tc-profile status </dev/null; tc-profile fragment </dev/null)" $'{"status":"off"}\n{"status":"off"}'
	silent tc-manifest plan <<<'{"streams":[]}'
	silent tc-manifest validate absent.json
	is "$(tc-recover output=oops -r reason)" legacy:unrecognized
	is "$(ls -A)" package.json
}

@test "--record keeps what was gathered, bulk input by its hash, and no secret" {
	echo 'Invalid API key sk-ant-api03-0123456789' >log
	LOKI_SMART_RETRY=0 LOKI_OTHER_TOKEN=planted tc-recover --on outputFile=log --record journal
	jq -n '{wrapper: "/bin/true", env: {NAME: "planted"}} | {seats: {coder: ., reviewer: ., fixer: ., resolver: .}}' >preset.json
	tc-seat --preset preset.json seatName=coder --record journal
	run -0 head -1 journal
	is "$(field '[.type, .program, .verb, .request.env.LOKI_SMART_RETRY, .request.output.sha256]')" \
		"[\"decision\",\"tc-recover\",\"decide\",\"0\",\"$(sha256sum <log | cut -c -64)\"]"
	run -1 grep -e planted -e 0123456789 journal
	tc-run replay journal
}

@test "completion offers verbs, fields and presets" {
	offer() {
		COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
		"$(complete -p "$1" | awk '{print $(NF - 1)}')" "$1" "${*: -1}" "${*: -2:1}"
		echo "${COMPREPLY[*]}"
	}
	# shellcheck source=/dev/null
	. "$ROOT/scripts/completion.bash"
	is "$(offer tc-ledger disp)" disposition
	is "$(offer tc-park decide exi)" exitCode=
	is "$(offer tc-run --preset can)" canary
	is "$(offer tc-run doc)" doctor
}
