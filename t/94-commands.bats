#!/usr/bin/env bats
# The commands around a run: skip, log, diff, list, pr without gh, and the options for cron.
# shellcheck disable=SC2016,SC2154 # scripts are expanded by the agent; bats sets $stderr

load run
load steer

# completed WORD...: prints the completions that bash offers for the last word.
completed() {
	# shellcheck source=/dev/null
	. "$ROOT/scripts/completion.bash"
	COMP_WORDS=(tc-run "$@") COMP_CWORD=$#
	_trustcore_run tc-run "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
	echo "${COMPREPLY[*]}"
}

@test "-h and the completion know every command and option" {
	local word
	offered=" $(completed '') " usage=$(tc-run -h)
	mapfile -t words < <(sed -nE 's/^command_([a-z]+)\(\).*/\1/p' "$ROOT"/scripts/run/*.sh | grep -vx run
		sed -n '/^take_option/,/^}/p' "$ROOT/scripts/run/options.sh" | grep -E '^.-' | cut -d ')' -f 1 | grep -oE -e '-[-a-zA-Z]+')
	has "${words[*]}" 'reject rebase'
	has "${words[*]}" --onto
	for word in "${words[@]}"; do
		has "$usage" "$word"
		has "$offered" " $word "
	done
}

@test "a mistyped command or option gets a suggestion, and a misplaced one its place" {
	refused() {
		run -2 tc-run "${@:2}"
		has "$output" "$1"
	}
	refused 'did you mean status?' stauts
	refused 'did you mean reject?' rejcet r a
	refused 'did you mean --markdown?' status --markdwon
	refused 'see tc-run --help' nothing-like-it.json
	refused 'skip takes no -m' skip r a -m 'not needed'
	refused 'pr takes no -m' pr r -m Title
	refused 'give reject before -m' -m why reject r a
	refused 'did you mean reject?' rejcet r a -m why
	mkdir log
	run -0 tc-run -n --preset "$PRESET" --gate true -m 'Tidy up.' log ./diff
	rmdir log
	refused '--stack goes with pr, not with a run' --stack "$PLAN"
	refused '--push goes with a run or pr, not with status' status --push origin
	refused 'there is no run in' log x
	refused '--until: expected a time' --until teatime "$PLAN"
	refused '--reserve: expected a percentage' --reserve 100 "$PLAN"
	refused '--run-id: expected letters' --run-id ../up "$PLAN"
	refused '--base: ' --preset "$PRESET" --base nowhere "$PLAN"
}

@test "skip ends a task at work and keeps its edits, and release reaches the run that is going" {
	plan '.tasks = [task("apple", "b")]'
	meeting working
	meeting finish
	agent apple.coder 'echo $n >>src/apple; printf "thinking \033]0;title\a$n\n" >&2
		((n > 1)) || { echo >"$AGENTS/log/working"; exec tail -f /dev/null; }'
	agent b.coder 'echo b >src/b; read -r _ <"$AGENTS/log/finish"'
	go_on -j 2
	read -r _ <"$AGENTS/log/working"
	exec 8< <(exec tc-run --state "$STATE" log -f r apple 3>&-)
	is "$(timeout 60 sed -n '/thinking/{p;q}' <&8)" 'thinking ?]0;title?1'
	steer 2 stop r apple
	has "$stderr" 'tc-run skip r apple'
	steer 2 rebase
	has "$stderr" 'tc-run stop r'
	steer 2 skip r aple
	has "$stderr" 'did you mean apple?'
	steer 0 skip r apple
	steer 1 skip r apple
	timeout 60 cat <&8
	steer 1 release
	await '.verb == "schedule" and any(.answer[]; .result.status == "skipped")'
	steer 0 diff r apple
	has "$output" +1
	steer 0 release r apple -m 'Go on.'
	await '.commit'
	echo >"$AGENTS/log/finish"
	ends 0
	is "$(landed), $(git show tc/r:src/apple | xargs)" 'apple b, 1 2'
	has "$(told apple.coder.2)" 'Go on.'
	steer 2 skip r b
	has "$stderr" 'tc-run reject r b'
}

@test "a finished run has nothing to do, and status tells the truth about it" {
	plan '.tasks = [task("a", "b")]'
	agent coder 'echo "$TC_TASK" >"src/$TC_TASK"; echo "I wrote $TC_TASK."'
	go 0
	first=$output
	steer 0 clean
	forgo_replay # the logs that a replay would read are gone
	TC_NOW=2030-01-02T00:00:00Z go 0 --notify "cat >$BATS_TEST_TMPDIR/notice"
	is "$stderr" 'tc-run: nothing to do: r finished at 2030-01-01 00:00; see tc-run status r'
	is "$output, $(calls)" "$first, 4"
	has "$(jq -r .text "$BATS_TEST_TMPDIR/notice")" 'nothing to do'
	steer 0 log r a
	has "$output" 'cleaned away'
	steer 0 status r a
	has "$output" 'I wrote a.'
	steer 0 diff r
	is "$(grep -c '^diff' <<<"$output")" 2

	plan '.tasks = [task("b", "c")]'
	go 0
	steer 0 status r a
	has "$output" green
	commit_on main 'Move on' 'echo more >more'
	steer 0 status
	has "$output" 'rebase r'
	lacks "$output" 'git merge'
	git merge -q --no-edit tc/r
	git branch -q -d tc/r
	steer 0 status
	has "$output" merged
	lacks "$output" 'to land'
	go 0 --land
	has "$stderr" 'nothing to do'
}

@test "a person's commit on a finished run is neither advised nor landed before it is proved" {
	go 0
	commit_on tc/r 'Break it' 'echo broken >src/note'
	steer 0 status
	has "$output" 'to prove the branch as it is now: tc-run -C'
	go 2 --land
	[[ ! -e src/note ]]
}

@test "the words of an imported issue reach its commit with no effect" {
	echo '[{"number": 1, "title": "Ask @ann", "body": "Fixes #7.", "state": "OPEN"}]' >"$PLAN"
	go 0 --gate true --run-id r
	has "$(git log -1 --format=%B tc/r)" $'Ask @ ann\n\n    Fixes # 7.'
}

@test "status and stop during the baseline say what is going on, and how to carry on" {
	plan '.gate[0].cmd = "tail -f /dev/null"'
	go_on
	await '.step == "baseline"'
	steer 0 status
	lacks "$output" 'no tasks'
	steer 0 stop
	has "$stderr" "to carry on: tc-run -C $PWD --preset $PRESET --state $STATE $PLAN"
	ends 143
}

@test "--notify is told of a refusal, whichever program makes it" {
	notice=$BATS_TEST_TMPDIR/notice
	echo dirt >dirt
	go 2 --notify "cat >$notice"
	has "$stderr" 'the checkout is dirty'
	is "$(jq -c '[.type, .reason, .exitCode]' "$notice")" '["run.ended","refused",2]'
	has "$(jq -r .text "$notice")" 'the checkout is dirty (dirt)'
	plan '.tasks[0].blockedBy = ["nobody"]'
	go 2 --notify "cat >$notice"
	has "$(jq -r .text "$notice")" nobody
	rm "$PLAN"
	go 2 --notify "cat >$notice"
	has "$(jq -r .text "$notice")" 'not a plan file'
	for mistake in --run-id=a.b --until=25:00 --lnad --stack; do
		go 2 "$mistake" --notify "cat >$notice"
		has "$(jq -r .text "$notice")" "${mistake%=*}"
	done
	rm "$notice"
	go 2 -n --notify "cat >$notice"
	[[ ! -e $notice ]]
}

@test "--run-id and --base start anew from a commit, whatever the checkout is in; list and pr find it" {
	export TC_WORKSPACES=$BATS_TEST_TMPDIR/workspaces
	mkdir "$TC_WORKSPACES"
	plan 'del(.gate) | .runId = "r"'
	commit_on main 'Add a gate' 'printf "test:\n\tsh check.sh\n" >Makefile'
	add_remote
	git switch -q -c elsewhere main~
	echo dirt >dirt
	for night in mon tue; do
		run -0 tc-run --preset "$PRESET" --run-id "$night" --base main "$PLAN"
		is "$(git rev-parse "tc/$night~")" "$(git rev-parse main)"
	done
	run -0 tc-run list --json
	is "$(field .runId | xargs)" 'mon tue'
	is "$(completed diff t), $(completed diff tue a), $(completed rebase --onto els)" 'tue, a, elsewhere'
	run -2 tc-run status mno
	has "$output" 'did you mean mon?'
	run -0 tc-run pr mon
	has "$output" 'pushed tc/mon: open a pull request from it into main'
	has "$output" 'gh is not installed'
	is "$(pushed tc/mon)" "$(git rev-parse tc/mon)"
}

@test "--until takes a time of day that has passed for tomorrow's" {
	# shellcheck source=/dev/null
	. "$ROOT/scripts/run/options.sh"
	for time in 0:00 12am 23:59:59 "$(date -d '-1 minute' +%R)"; do
		take_until "$time"
		left=$(($(date -d "$until" +%s) - EPOCHSECONDS))
		((left > -60 && left <= 86400))
	done
	TZ=Asia/Tokyo take_until '2001-02-03 09:00'
	is "$until" 2001-02-03T00:00:00Z
}

@test "on a terminal, diff passes on git's colours and none of an agent's escapes" {
	agent coder 'printf "\033[8mhidden\033]0;title\a\n" >src/a'
	go 0
	TERM=xterm PAGER='cat' run -0 script -qec "tc-run --state $STATE diff" /dev/null
	has "$output" $'\e[32m?[8mhidden?]0;title?'
}
