#!/usr/bin/env bats
# What passes between a run and its agents.
# shellcheck disable=SC2016 # the agents' scripts are expanded where they run
load run

@test "a coder has the checkout's ignored instruction files, and nobody else has" {
	echo CLAUDE.local.md >>.git/info/exclude
	echo AGENTS.md >>.gitignore
	echo 'test ! -e CLAUDE.local.md' >>check.sh
	commit_all
	echo Mine. >~/mine && ln -s ~/mine CLAUDE.local.md && echo Ours. >AGENTS.md
	agent coder 'cat CLAUDE.local.md AGENTS.md >src/a; echo More. >>AGENTS.md'
	agent reviewer '[[ -e CLAUDE.local.md || -e AGENTS.md ]] || pass'
	go 0
	is "$(git show tc/r:src/a | xargs) $(<AGENTS.md)" 'Mine. Ours. Ours.'
	is "$(jq -c '.ignored // empty' "$JOURNAL" | sort -u)" '["AGENTS.md"]'
}

@test "each outcome has its end, and a question is answered in the same conversation" {
	plan '.tasks = [task("done", "partial", "question", "declined", "already-done"), task("next") + {blockedBy: ["done"]}]'
	agent coder 'result "{\"sessionId\":\"of-$TC_TASK\",\"tokens\":5}"
		[[ $TC_TASK == already-done ]] || echo "$TC_SESSION" >"src/$TC_TASK"
		[[ $TC_TASK != next && ! $TC_SESSION ]] || exit 0
		printf "Words of %s; \$(date).\r\n\r\n**Tc-Subject:** Say %s\r\n**Tc-Outcome:** %s\r\n" "$TC_TASK"{,,}'
	go 1
	is "$(ended 'done'), $(ended question), $(ended declined), $(ended already-done)" \
		'green, quarantined needs_answer, quarantined declined, green already_done'
	is "$(field 'select(.taskId == "partial") | [.attention[].kind] | index("partial") != null')" true
	is "$(git log --format=%s main..tc/r | sort | paste -sd ,)" 'Say done,Say partial,Write next.'
	has "$(git log main..tc/r)" 'Words of done; $(date).'
	has "$(told done.reviewer.1)" 'Words of done'
	has "$(told next.coder.1)" 'Words of done'
	has "$(told already-done.reviewer.1)" 'There is no diff'
	is "$(events task.quarantined .account) $(calls question)" 'Words of question; $(date). Words of declined; $(date). 1'
	tc-run release --state "$STATE" r question -m 'Use `tea`.'
	go 1
	has "$(told question.coder.2)" $'You asked:\n\n```\nWords of question'
	has "$(told question.coder.2)" 'Use `tea`.'
	is "$(ended question) $(git show tc/r:src/question) $(calls declined)" 'green of-question 1'
}

@test "a person who answers in the wrong way is told the right one, which works" {
	agent coder '((n == 1)) || exec echo a >src/a; printf "Tea or coffee?\n\nTc-Outcome: question\n"'
	go 1
	run -2 tc-run --state "$STATE" --preset "$PRESET" answer r a -m Tea.
	has "$output" 'use release'
	run -2 tc-run --state "$STATE" release r a Tea.
	has "$output" 'with -m'
	run -0 tc-run --state "$STATE" release r a
	has "$output" 'its question has no answer: to give one, tc-run skip r a,'
	tc-run --state "$STATE" skip r a
	run -0 tc-run --state "$STATE" release r a -m 'Green tea.'
	lacks "$output" 'no answer'
	go 0
	has "$(told a.coder.2)" 'Green tea.'
}

@test "a park and a FAIL resume the conversation, a crash does not, and each call is told what is left to spend" {
	agent coder 'echo "$TC_SESSION:$TC_MAX_COST" >>"$AGENTS/log/given"
		result "{\"sessionId\":\"s$n\",\"costUsd\":1,\"resetAt\":\"2030-01-01T00:01:00Z\"}"
		case $n in 1) exit 1 ;; 2) exit 75 ;; esac; echo "$n" >src/a'
	agent reviewer 'if ((n == 1)); then fail No; else pass; fi'
	go 0 --max-cost 9
	is "$(xargs <"$AGENTS/log/given")" ':9.000000 :8.000000 s2:7.000000 s3:6.000000'
}

@test "the stop-loss names its binding" {
	agent coder 'exit 1'
	go 1
	is "$(events stop.loss .binding.model)" c
}

@test "a coder cannot instruct its reviewer through a link of the base" {
	mkdir -p src/real src/rules
	echo Old. | tee src/real/guide.md >src/rules/one
	ln -s real src/docs && ln -s ./docs/guide.md src/next && ln -s src/next CLAUDE.md
	ln -s ../src/rules/ src/.claude && ln -s GEMINI.md GEMINI.md && ln -s ../out AGENTS.md
	commit_all
	plan '.tasks[0].paths = ["src"]'
	agent coder 'echo New. | tee CLAUDE.md src/.claude/{one,two} >src/real/other'
	agent reviewer 'cat CLAUDE.md src/.claude/* src/real/other >"$AGENTS/log/seen"; pass'
	go 0
	is "$(xargs <"$AGENTS/log/seen") $(git show tc/r:src/real/guide.md)" 'Old. Old. New. New.'
}

@test "a fixer's account follows the coder's, and its partial is for a person to read" {
	agent coder 'echo broken >src/a; echo "All works."'
	agent fixer 'echo less >src/a; printf "%s\n" "I could only undo it." "Tc-Outcome: partial"'
	go 0
	is "$(field '.attention[] | select(.kind == "partial").detail')" 'I could only undo it.'
	has "$(git log -1 --format=%b tc/r)" $'All works.\n\n    Then the fixer: I could only undo it.'
	has "$(told a.reviewer.2)" 'I could only undo it.'
}
