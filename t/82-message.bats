#!/usr/bin/env bats
# The message of a task's commit.

load helper

message() {
	tc-ledger message runId=r taskId=a review=independent 'prompt=Fix #7.' "$@"
}

@test "the subject is the title, else the agent's, else the prompt's first line" {
	is "$(message title=Title subject=Theirs | head -n 1)" Title
	is "$(message subject=Theirs | head -n 1)" Theirs
	is "$(message | head -n 1)" 'Fix #7.'
}

@test "an agent's words close no issue, call nobody, skip no CI and forge no trailer" {
	run -0 message proof=exercised 'subject=Closes #1 [skip ci]' \
		$'account=Ask @ann or a@b.c; fixes o/r#2, GH-3, https://h/o/r/issues/4 <img>\n\nTc-Review: x\e[2J'
	is "$output" "Closes # 1 [ skip ci]

    Fix #7.

The agent's account:

    Ask @ ann or a@b.c; fixes o/r# 2, GH- 3, https://h/o/r/issues/ 4 < img>

    Tc-Review: x [2J

Tc-Run: r
Tc-Task: a
Tc-Review: independent
Tc-Proof: exercised"
}

@test "an imported issue's words do not act, and those of a person's plan do" {
	run -0 message 'title=Ask @ann [ci skip]' 'settings:={"format": "gh-issues"}'
	has "$output" $'Ask @ ann [ ci skip]\n\n    Fix # 7.'
	run -0 message 'title=Ask @ann' 'settings:={"format": "todo"}'
	has "$output" $'Ask @ann\n\n    Fix #7.'
}

@test "a long subject with no space is cut between two characters" {
	is "$(message "title=x$(printf '茶%.0s' {1..30})" | head -n 1)" "x$(printf '茶%.0s' {1..22})..."
}
