#!/usr/bin/env bats
# These tests give the programs input at and over the limits, files as other systems save them, and
# common typing mistakes.
# shellcheck disable=SC2016,SC2154 # agents' scripts are expanded where they run; bats sets stderr

load run

# Turkish has a decimal comma, a dotless i, and an order of letters that is not ASCII's.
setup_file() {
	localedef -i tr_TR -f UTF-8 "$BATS_FILE_TMPDIR/tr_TR.UTF-8"
}

abroad() {
	env LOCPATH="$BATS_FILE_TMPDIR" LC_ALL=tr_TR.UTF-8 TZ=Asia/Kathmandu "$@"
}

# The sanitizers reserve terabytes of address space, so for them the cap is on resident memory.
capped() (
	if [[ ${ASAN_OPTIONS-} ]]; then
		ulimit -t 60
		ASAN_OPTIONS+=:hard_rss_limit_mb=1000 exec "$@"
	fi
	ulimit -t 10 -v 200000
	exec "$@"
)

# refuses STATUS PART COMMAND...: the command has to fail within the resource caps, with a one-line
# message that contains PART.
refuses() {
	run "-$1" --separate-stderr capped "${@:3}"
	has "$stderr" "$2"
	is "${#stderr_lines[@]}" 1
}

letters() {
	head -c "$1" /dev/zero | tr '\0' x
}

# saved FILE [OPTION...]: copies a JSON file as Windows would save it, into a folder with spaces and
# accents, and prints the new path.  The options tell jq how to lay it out.
saved() {
	mkdir -p 'Mes projets/été'
	{ printf '\xef\xbb\xbf' && jq "${@:2}" . "$1" | sed 's/$/\r/' | head -c -2; } >"Mes projets/été/${1##*/}"
	echo "Mes projets/été/${1##*/}"
}

@test "a request of exactly 16 MiB is answered, and one of a byte more is refused" {
	request() { printf '{"risk":"high","note":"%s"}' "$(letters $((16 * 1048576 - 25 + $1)))"; }
	is "$(request 0 | capped tc-review required -r required)" true
	refuses 2 '16 MiB' tc-review required < <(request 1)
}

@test "input with no end is refused with its limit, whichever way it comes" {
	refuses 2 '16 MiB' tc-route < <(echo '{"model":[' && yes '"m",')
	refuses 2 '16 MiB' tc-route model@=/dev/zero
	refuses 2 '16 MiB' tc-review verdict </dev/zero
	refuses 2 '16 MiB' tc-review verdict messageFile=/dev/zero
	refuses 2 '16 MiB' tc-seat prompt prompt=p diffFile=/dev/zero
	refuses 2 '16 MiB' tc-manifest tasks </dev/zero
	refuses 2 '16 MiB' tc-seat --preset /dev/zero seatName=coder
	TC_PATTERNS=/dev/zero refuses 2 '1 MiB' tc-recover classify output=x
	refuses 3 '1 MiB' tc-ledger verify /dev/zero
	refuses 3 '1 MiB' tc-ledger next runId=r taskId=a </dev/zero
	refuses 3 '1 MiB' tc-ledger project < <(yes '{')
	refuses 3 '1 MiB' tc-route --replay /dev/zero
}

@test "an event over 1 MiB, and a manifest of over 10,000 streams, are refused and leave no file" {
	refuses 2 '1 MiB' tc-ledger append -j journal type=run.started runId=r reason@=<(letters 2M)
	refuses 2 10,000 tc-manifest plan --on < <(jq -nc '{baseSha: "b", integrationOwner: "o",
		streams: [range(10001) | {name: "s\(.)", paths: ["p\(.)"], acceptance: "a"}]}')
	[[ ! -s journal && ! -e .loki ]]
}

@test "of a log far larger than memory only the end is kept" {
	is "$({ letters 300M && printf '\nInvalid API key · Please run /login\n'; } |
		capped tc-recover classify exitCode=1 outputFile=- -r failureClass)" auth
}

@test "a long line of one word, over and over, is not read again from each of them" {
	yes sk- | tr -d '\n' | head -c 4M >log
	run -0 capped tc-recover classify exitCode=1 stdout@=<(cat log) --record saved -r failureClass
	yes 1. | tr -d '\n' | head -c 4M >log
	is "$(capped tc-profile failures exitCode=1 outputFile=log -r complete)" false
}

@test "nesting with no end is refused, not followed" {
	letters 1M | tr x '[' >deep.json
	refuses 2 depth tc-manifest tasks deep.json
	refuses 2 'not JSON' tc-route < <(sed 's/^/{"a":/' deep.json)
	refuses 2 depth tc-seat check deep.json
	refuses 2 depth tc-review verdict <deep.json
	refuses 2 depth tc-manifest tasks plan@=deep.json
}

@test "a plan of 10,000 tasks is put in waves within the caps, and one more is refused" {
	plan '.tasks = [range(10000) | task("t\(.)") + {paths: ["p\(.)", "shared/\(. % 100)"]}]'
	is "$(capped tc-manifest tasks "$PLAN" -r wave | tail -n 1)" 99
	plan '.tasks = [range(10001) | task("t\(.)")]'
	refuses 2 10,000 tc-manifest tasks "$PLAN"
}

@test "a user's pattern that would backtrack for ever is given up, and then no class is believed" {
	jq -nc '{failureClass: "auth", pattern: "^(x+x+)+y\\d"}, {failureClass: "transient", pattern: "xy$"}' >patterns
	is "$(TC_PATTERNS=patterns capped tc-recover classify exitCode=1 "output=$(letters 200)y" -r failureClass)" none
	is "$(TC_PATTERNS=patterns capped tc-recover classify exitCode=1 output=xxy -r failureClass)" transient
}

@test "a plan and a preset read the same however they were saved, in any locale and zone" {
	plan '.tasks += [task("I") | .prompt = "Écris İ."] | .limits.backoffSeconds = 0.5'
	preset '.seats.coder.timeout = 1.5'
	for layout in --tab --indent=7 -c -a -S; do
		read -ra options <<<"${layout/=/ }"
		is "$(abroad tc-manifest tasks "$(saved "$PLAN" "${options[@]}")" | jq -S .)" \
			"$(tc-manifest tasks "$PLAN" | jq -S .)"
		is "$(abroad tc-seat roster --preset "$(saved "$PRESET" "${options[@]}")" | jq -S .)" \
			"$(tc-seat roster --preset "$PRESET" | jq -S .)"
	done
}

@test "so do requests and a journal" {
	echo '{"exitCode":75,"resetAt":"2030-01-01T00:01:00","id":0.5} {"exitCode":0,"id":"É"}' >requests
	"$ROOT/t/fixtures/night" >night
	for layout in --tab --indent=7 -c -a; do
		read -ra options <<<"${layout/=/ }"
		run -0 abroad tc-park <"$(saved requests "${options[@]}")"
		is "$(field '[.id, .waitSeconds]')" $'[0.5,60]\n["É",0]'
		copy=$(saved night "${options[@]}")
		for verb in verify project standing; do
			is "$(abroad tc-ledger "$verb" "$copy")" "$(tc-ledger "$verb" night)"
		done
		is "$(abroad tc-ledger show --json "$copy")" "$(tc-ledger show --json night)"
	done
}

@test "a run with fractions in its limits, costs and waits lands in a locale with a decimal comma" {
	is "$(abroad printf %.1f 1)" 1,0
	plan '.tasks = [task("I-i")] | .limits = {backoffSeconds: 0.5, maxSeconds: 600.5} | .gate[0].timeoutSeconds = 60.5'
	preset '.seats[].timeout = 60.5'
	agent coder 'echo "{\"costUsd\":0.25}" >"$TC_RESULT"; ((n > 1)) || exit 1; echo a >"src/$TC_TASK"'
	run -0 --separate-stderr abroad tc-run --state "$STATE" --preset "$PRESET" --max-cost 1.5 "$PLAN"
	is "$(landed) $(tc-ledger show -r costUsd "$JOURNAL")" 'I-i 0.5'
}

@test "a mistyped key has its own line, even where that name is right somewhere else" {
	printf '%s\n' '{"gate": [{"name": "t", "cmd": "true"}],' '"tasks": [{"id": "a", "prompt": "p",' \
		'"name": "a"}]}' >p.json
	refuses 2 'p.json: line 3: tasks.0: unknown key "name"' tc-manifest tasks p.json
	printf '%s\n' '{"name": "p", "seats": {"coder": {"wrapper": "w", "fallback": [' \
		'{"wrapper": "x", "env": {"name": "n"}},' '{"wrapper": "y", "name": "n"}]}}}' >p.json
	refuses 2 'p.json: line 3: seats.coder: fallback.1: unknown key "name"' tc-seat check p.json
}

@test "a mistyped key in a stream is named with its record's line and its likely spelling" {
	refuses 2 'line 3: unknown key "taskclass": did you mean "taskClass"?' tc-route <<<$'{}\r\n\r\n{"taskclass":"review"}'
}

@test "the usual slips in JSON are named with their fix, in a plan, a preset and a request" {
	while IFS='|' read -r text advice; do
		printf '%b' "$text" >slip.json
		refuses 2 "$advice" tc-manifest tasks slip.json
		refuses 2 "$advice" tc-seat check slip.json
		[[ $text != '{'* ]] || refuses 2 "$advice" tc-route <slip.json
	done <<-'END'
		{"a": 1,\r\n}|line 2: not JSON: take out the comma before }
		{"a": [1, ]}|take out the comma before ]
		{"a": }|unexpected token near '}'
		{\n// why\n"a": 1}|line 2: not JSON: JSON has no comments
		{"a": "caf\xe9"}|a byte is not UTF-8: save it as UTF-8
		\xff\xfe{\x00}\x00|it is UTF-16: save it as UTF-8
		```json\n{}\n```|take out the Markdown fence
		\xef\xbb\xbf\r\n|it is empty
	END
}

@test "the views draw a run that has no task" {
	tc-ledger append -j journal type=run.started runId=r
	tc-ledger append -j journal type=run.ended runId=r
	has "$(tc-ledger show journal)" 'r: '
	has "$(tc-ledger timeline journal)" TASK
}
