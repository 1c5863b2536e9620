#!/usr/bin/env bats
# tc-run among a user's own files, folders and git settings.
# shellcheck disable=SC2016,SC2154 # the agents' scripts are expanded where they run; bats sets stderr

load run

@test "a --state that holds the user's own files under a run's names is refused" {
	mkdir -p "$STATE/results" && touch "$STATE/results/mine"
	go 2
	has "$stderr" 'its results would be overwritten'
	is "$(find "$STATE" -mindepth 1 -printf '%P ')" 'results results/mine '
	rm -r "$STATE/results" && echo precious >"$STATE/lock"
	go 2
	is "$(<"$STATE/lock")" precious
	run -2 tc-run --state . --preset "$PRESET" "$PLAN"
	silent git status --porcelain
}

@test "an agent's file in a folder that setup made is work, unless a tool fills that folder" {
	plan '.setup = "mkdir -p conf node_modules many; touch conf/local node_modules/x; cd many; touch $(seq 21)" |
		.tasks[0].paths = ["."]'
	agent coder 'touch conf/defaults node_modules/cache many/more'
	go 0
	is "$(git diff --name-only main tc/r)" conf/defaults
}

@test "the user's git filters apply to a workspace, and none that an agent could rewrite runs" {
	git config --global filter.rot.clean 'tr a-z n-za-m'
	git config --global filter.rot.smudge 'tr a-z n-za-m'
	echo 'src/* filter=rot' >.gitattributes
	git config --global filter.lfs.clean 'git-lfs clean -- %f'
	echo hello | tee clean >src/start
	commit_all
	agent coder 'cp src/start src/a; echo again >>src/a'
	go 0 --land
	is "$(<src/a) $(git show HEAD:src/a)" $'hello\nagain uryyb\nntnva'
	git config filter.own.clean 'sh ./check.sh'
	plan '.tasks += [task("b")]'
	go 2
	has "$stderr" 'filter.own.clean runs ./check.sh'
}

@test "a NUL hides no source file from the reviewer, and a binary one is only named" {
	plan '.tasks[0].paths = ["src"]'
	agent coder 'printf "// \0\nbackdoor()\n" >src/a.js; head -c 2M /dev/zero >src/a.onnx'
	go 0
	has "$(told a.reviewer.1)" '+backdoor()'
	has "$(told a.reviewer.1)" 'b/src/a.onnx differ'
}

@test "the paths of -m and --push are taken from the working directory" {
	git init -q --bare ../bare.git
	cd src
	run -0 tc-run --state "$STATE" --preset canary --gate true --push ../../bare.git -m Edit start new
	has "$output" $'it may change src/start\ntc-run: it may create src/new'
	is "$(git -C ../../bare.git log --all -1 --format= --name-only)" src/start
}

@test "-n, --land and --push are refused where they would do nothing" {
	go 0
	run -2 tc-run --state "$STATE" -n clean
	[[ -d $STATE/tasks/a ]]
}

@test "Python leaves no bytecode in an agent's diff" {
	agent coder 'echo "x = 1" >src/a; cp src/a helper.py; /usr/bin/python3 -c "import helper"; rm helper.py'
	go 0
	is "$(calls 'a coder')" 1
}

@test "a plan's writable paths are open to its checks" {
	mkdir ../cache
	plan ".gate[0].cmd = \"touch $(realpath ../cache)/x\""
	go 2
	plan ".gate[0].cmd = \"touch $(realpath ../cache)/x\" | .writable = [\"$(realpath ../cache)\"]"
	go 0
}

@test "a gate that is mistyped is called that, with its log" {
	plan '.gate[0].cmd = "pytets"'
	go 2
	has "$stderr" "missing or cannot be run; see $STATE/checkpoint/baseline/gate/1-test.log"
}

@test "a cost that cannot be read, an unknown class and an unread --set are not passed over in silence" {
	plan '.tasks[0].taskClass = "implmentation"'
	agent coder 'echo a >src/a; result "{\"costUsd\":\"0.5\"}"'
	go 0
	has "$stderr" 'the call is unpriced'
	has "$stderr" 'knows no taskClass implmentation'
	for name in maxCots LOKI_NOPE; do
		run -2 tc-run replay --set "$name=1" "$JOURNAL"
		has "$output" "no decision in this journal reads $name"
	done
}

@test "a commit's body does not repeat its subject" {
	plan '.tasks[0].prompt = "Write a.\n\nWith care."'
	go 0
	is "$(git log -1 --format=%B tc/r | head -n 4)" $'Write a.\n\n    With care.'
}
