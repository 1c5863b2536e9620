#!/usr/bin/env bats
load views

VIEWS=(show log timeline 'why dialects-3')

@test "colour is for a terminal, and not with NO_COLOR or a dumb one" {
	"$ROOT/t/fixtures/night" 8 >journal
	for view in "${VIEWS[@]}"; do
		has "$(on_terminal 80 24 "tc-ledger $view journal")" $'\e[3'
		run -0 on_terminal 80 24 "tc-ledger $view journal | cat"
		lacks "$output" $'\e'
		NO_COLOR=1 run -0 on_terminal 80 24 "tc-ledger $view journal"
		lacks "$output" $'\e'
		TERMINAL=dumb run -0 on_terminal 80 24 "tc-ledger $view journal"
		lacks "$output" $'\e'
	done
}

@test "200 tasks fit 80 columns and 160" {
	"$ROOT/t/fixtures/night" 200 >journal
	for view in "${VIEWS[@]}"; do
		for width in 80 160; do
			(($(on_terminal "$width" 24 "tc-ledger $view journal" | uncoloured | wc -L) <= width))
		done
	done
	(($(COLUMNS=160 tc-ledger timeline journal | wc -L) > 150))
}

@test "200 tasks fit one screen, and a pipe gets them all" {
	"$ROOT/t/fixtures/night" 200 >journal
	for rows in 24 50; do
		run -0 on_terminal 80 "$rows" 'NO_COLOR=1 tc-ledger journal'
		(($(wc -l <<<"$output") < rows))
		has "$output" '50 quarantined, 150 green'
		has "$output" 'release csv dialects-3'
	done
	is "$(tc-ledger journal | grep -cE '^\S+ +(green|quarantined) ')" 200
	is "$(tc-ledger --brief journal | grep -c 'retry: ')" 50
}

@test "wide characters are counted, and never cut in two" {
	happens retry.attempt outcome=failed "evidence=$(printf '試験é%.0s' {1..40})"
	COLUMNS=61 tc-ledger log journal >out
	iconv -f UTF-8 -t UTF-8 out
	(($(wc -L <out) >= 60 && $(wc -L <out) <= 61))
}

@test "escape codes, newlines and commands stay text in every view" {
	# shellcheck disable=SC2016 # it must not be expanded
	local evil=$'\e]0;x\a\e[2J\nFORGED\r\xc2\x9b$(touch ran)\'' key fields=()
	for key in runId reason evidence logFile workRef workspace savedRef failedCheck provider \
		branch repo command failingIds outOfScope notProven; do
		fields+=("$key=$evil")
	done
	fields+=("binding=$(jq -nc --arg wrapper "$evil" '{$wrapper, model: $wrapper}')"
		"findings=$(jq -nc --arg path "$evil" '[{$path, severity: $path, message: $path}]')")
	happens run.started "${fields[@]}" taskId= "taskIds+=$evil"
	happens step.ended "${fields[@]}" "taskId=$evil" "step=$evil" "commit=$evil"
	for type in step.started retry.attempt review.verdict task.quarantined; do
		happens "$type" "${fields[@]}" outcome=failed
	done
	for view in '' --brief log timeline 'why a' follow; do
		# shellcheck disable=SC2086 # a verb and its argument
		tc-ledger $view -j journal </dev/null >out
		has "$(<out)" '\nFORGED'
		is "$(LC_ALL=C grep -caP '^FORGED|[\x00-\x09\x0b-\x1f]|\xc2\x9b' out)" 0
	done
	eval "$(tc-ledger why a journal --sh)"
	is "${tc_evidence-}" "$evil"
	[[ ! -e ran ]]
}

@test "follow prints what is appended after its offset, as it comes, and ends with its input" {
	local line
	head -n 5 night >journal
	mkfifo in out
	tc-ledger follow -j journal "from=$(wc -c <journal)" <in >out 3>&- &
	exec 5>in 6<out
	sed -n 6,7p night >>journal
	read -r -t 20 line <&6
	is "$line" '22:00:05 writer    coding: claude/sonnet'
	sed -n 8,9p night | head -c -20 >>journal
	sed -n 9p night | tail -c 20 >>journal
	read -r -t 20 line <&6
	is "$line" '22:00:05 reader    parked on claude until 22:30 UTC (park 1)'
	tail -n +10 night >>journal
	exec 5>&-
	is "$(tail -n 1 <&6)" '22:44:05 reader    landed as 24b55fe81e9e, review independent'
	wait $!
}

@test "follow never fails: not on a missing journal, rubbish, or a full or closed output" {
	tc-ledger follow -j absent </dev/null
	{ echo rubbish && head -c 2000000 /dev/zero && echo && cat night; } >journal
	is "$(tc-ledger follow -j journal </dev/null)" "$(tc-ledger follow -j night </dev/null)"
	tc-ledger follow -j night </dev/null >/dev/full
	exec 5> >(:)
	wait $!
	tc-ledger follow -j night </dev/null >&5
}

@test "on a terminal follow keeps a footer, and takes it away at the end" {
	head -n 14 night >journal
	TC_NOW=2030-01-01T22:05:05Z TZ=Asia/Tokyo NO_COLOR=1 \
		run -0 on_terminal 80 24 'tc-ledger follow -j journal </dev/null'
	has "$output" $'\n1 parked, 3 running; 5m05s\n  writer    coding: claude/sonnet, for 5m00s\n'
	has "$output" $'  reader    claude is rate-limited until 07:30 JST, in 25m00s\n\e[6A\e[J'
}

@test "a combining mark takes no cell and a narrow symbol takes one, in any locale" {
	happens retry.attempt outcome=failed "evidence=$(printf 'ที่✓%.0s' {1..40})"
	LC_ALL=C COLUMNS=61 tc-ledger log journal >out
	is "$(LC_ALL=C.UTF-8 wc -L <out)" 61
}

@test "a byte that is no UTF-8 is never shown as a tab or a newline" {
	run -0 on_terminal 80 24 "tc-ledger message runId=r taskId=a review=self prompt="$'caf\351x'
	lacks "$output" $'\t'
	has "$output" 'caf\xe9x'
}
