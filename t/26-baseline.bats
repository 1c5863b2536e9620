#!/usr/bin/env bats
# The baseline that runs a command itself.
load helper

setup() {
	seal
	# shellcheck disable=SC2016 # for make's shell
	printf 'test:\n\t@echo 1..1; echo "not ok 1 run $$$$ $$(date +%%N)"; exit 1\nlint:\n' >Makefile
	echo mine >tracked
	echo '*.local' >.gitignore
	commit_all
}

# The id of the one failing test is new in each run.
run_id() {
	tc-profile baseline repo=. -r baseline.failing_ids
}

@test "it runs the first test command, and writes and prints the record" {
	run -0 tc-profile baseline repo=.
	is "$output" "$(<.loki/state/repo-profile.json)"
	is "$(field .revision)" "$(git rev-parse HEAD)"
	is "$(field '.baseline | [.ran, .exit_code, .timed_out, .attributable, .tests_run]')" '[true,2,false,true,1]'
	is "$(field '[.commands[] | [.kind, .validated]][:2]')" '[["test",true],["lint",null]]'
	silent git status --porcelain
	silent ls -A "$TMPDIR"
}

@test "the same hash and HEAD are reused, and a new HEAD is run with the same commands" {
	local first
	first=$(run_id)
	is "$(run_id)" "$first"
	jq '.commands[1].cmd = "kept"' .loki/state/repo-profile.json >../record
	mv ../record .loki/state/repo-profile.json
	commit_all
	lacks "$(run_id)" "$first"
	is "$(tc-profile baseline repo=. -r commands.1.cmd)" kept
	echo >>Makefile
	commit_all
	has "$(tc-profile baseline repo=. -r commands.1.cmd)" lint
}

@test "a command or a gate that is given is run, and is not taken for the repository's own" {
	run -0 tc-profile baseline command=true
	is "$(field '[.baseline.command, .commands[0].source]')" '["true","request"]'
	run -0 tc-profile baseline 'gate:=[{"name":"a","cmd":"true"},{"name":"b","cmd":"no-such-tool"}]'
	is "$(field '[.checks[].exit_code, .commands[].validated]')" '[0,127,true,false]'
	has "$(tc-profile baseline repo=. -r baseline.command)" make
}

@test "with no test command, or when it is turned off, nothing is run" {
	LOKI_REPO_BASELINE=0 run -0 tc-profile baseline repo=.
	is "$output" '{"status":"off"}'
	[[ ! -e .loki ]]
	rm Makefile
	commit_all
	run -0 tc-profile baseline repo=.
	is "$(field '.baseline | [.ran, .attributable, .reason]')" '[false,false,"no test command was found"]'
}

@test "a dirty tree, or a folder that git does not know, is refused" {
	touch new
	run -2 tc-profile baseline repo=.
	has "$output" 'dirty (new)'
	rm new
	echo more >>tracked
	run -2 tc-profile baseline repo=.
	has "$output" 'dirty (tracked)'
	run -2 tc-profile baseline repo=../home
	has "$output" 'not a git work tree'
	[[ ! -e .loki ]]
}

@test "its own folder is excluded once, and never makes the tree dirty" {
	printf 'theirs' >.git/info/exclude
	run_id
	run_id
	is "$(<.git/info/exclude)" $'theirs\n.loki/'
	LOKI_DIR=state run_id
	LOKI_DIR=state run_id
	git worktree add -q ../linked
	tc-profile baseline repo=../linked
	silent git -C ../linked status --porcelain
}

@test "what the run made is removed, and the user's files are as they were" {
	echo precious >notes.local
	run -0 tc-profile baseline 'command=mkdir -p a/b && touch a/b/c litter new.local && echo x >tracked'
	is "$(field .baseline.exit_code)" 0
	is "$(echo * && cat tracked notes.local)" $'Makefile notes.local tracked\nmine\nprecious'
}

@test "a command that hangs and forks ends on time, with no process left" {
	local nap=9$$.$RANDOM
	SECONDS=0
	run -0 tc-profile baseline timeoutSeconds=0.5 "command=trap '' TERM; (setsid sleep $nap &); touch litter; sleep $nap"
	((SECONDS < 20))
	is "$(field '[.baseline.timed_out, .baseline.attributable, .commands[0].validated]')" '[true,false,false]'
	run -1 pgrep -xf "sleep $nap"
	[[ ! -e litter ]]
}

@test "a gigabyte of output takes bounded memory, and proves nothing" {
	run -0 python3 -c 'import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)' \
		tc-profile baseline 'command=echo 1..1; yes "# some words of output" | head -c 1G; echo; echo not ok 1 a; exit 1'
	((output < 512))
	is "$(jq -c '.baseline | [.exit_code, .attributable, .tests_run]' .loki/state/repo-profile.json)" '[1,false,null]'
}

@test "a planted token reaches neither the command nor the record" {
	# shellcheck disable=SC2016 # for the command's shell
	GITHUB_TOKEN=planted-1 MY_API_KEY=planted-2 run -0 tc-profile baseline \
		'command=echo 1..1; echo "not ok 1 saw $GITHUB_TOKEN$MY_API_KEY$CI$PYTHONDONTWRITEBYTECODE"; exit 1'
	is "$(field .baseline.failing_ids)" '["saw 11"]'
	run -1 grep -r planted .loki
}
