#!/usr/bin/env bats
# Conversations, what they use, and probes, with the real CLIs.  A request is 1050 tokens.
load live

# resumes CLI COST: the CLI resumes a conversation from another folder, and reports the cost of that
# call alone.  When the conversation is gone, it starts a new one.
resumes() {
	local id
	echo 'The first prompt.' >~/prompt
	call 0 user bwrap healthy tc-park "$(binding "$1")"
	is "$(field '[.tokens, .costUsd]')" "[2100,$2]"
	has "$(<~/stderr)" $'echo hello >hello.txt'
	has "$(<~/stderr)" $'\nI wrote hello.txt.'
	id=$(field .sessionId)
	git clone -q . ~/other
	echo 'Once more.' >~/prompt
	call 0 user landlock healthy tc-park "$(binding "$1")" "sessionId=$id" cwd=/home/user/other
	has "$(requests 'first.body')" 'The first prompt.'
	is "$(field '[.tokens, .costUsd]') $(<~/other/hello.txt)" "[2100,$2] hello"
	echo 'Write hello.txt' >~/prompt
	call 0 user bwrap healthy tc-park "$(binding "$1")" sessionId=00000000-0000-4000-8000-000000000000
	lacks "$(requests 'first.body')" 'The first prompt.'
	has "$(requests 'first.body')" 'Write hello.txt'
	is "$(field .tokens)" 2100
}

@test "Claude Code resumes" { resumes claude 0.005; }
@test "Codex resumes" { resumes codex null; }
@test "Gemini CLI resumes" { resumes gemini null; }
@test "opencode resumes" { resumes opencode 0.0075; }

@test "after a park the same conversation goes on, and its allowance is told" {
	local cli
	echo 'Write hello.txt' >~/prompt
	for cli in claude codex gemini; do
		call 0 user bwrap limit_midway tc-park "$(binding "$cli")" once=false "now=$(date -u +%FT%TZ)"
		is "$(field '[.parkCount, .tokens]')" '[1,2100]'
		is "$(requests length) $(requests 'last.body | tojson | [scan("Write hello.txt")] | length')" '3 2'
		[[ $cli == gemini ]] ||
			is "$(field .allowances)" "$(requests '[{leftPercent: 58, resetAt: (first.reset | todate)}]')"
	done
}

@test "maxCost ends a call of Claude Code and of opencode" {
	echo 'Write hello.txt' >~/prompt
	for cli in claude opencode; do
		call 1 user bwrap healthy tc-park "$(binding "$cli")" maxCost=0.001
		is "$(field '.costUsd > 0.001 and .costUsd < 0.005')" true
	done
}

@test "a probe is one request, in a folder that is no repository" {
	for cli in claude codex gemini opencode; do
		live 0 user healthy tc-park run --once seatName=probe "binding:=$(binding "$cli")" stdoutFile=../stdout
		is "$(<~/stdout) $(field .tokens) $(requests length)" 'OK 1050 1'
	done
	live 1 user bad_key TC_SANDBOX=landlock tc-park run --once seatName=probe "binding:=$(binding claude)"
	is "$(field .failureClass)" auth
}
