#!/usr/bin/env bats
# A task may change copied files, git's own state or the branch.  The run has to notice each change.
# shellcheck disable=SC2016,SC2154 # scripts are expanded where they run; bats sets $stderr

load proofs

@test "a copied folder does not bring back a tracked file that the task removed" {
	mkdir config && echo 1 | tee config/default >config/local.ignored && commit_all
	plan '.copy = ["config"] | .gate[0].cmd = "cat config/default config/local.ignored" |
		.tasks[0].paths = ["."] | .limits.maxCalls = 2'
	agent coder 'git rm -q config/default'
	go 1
	is "$(landed), $(calls 'a reviewer')" ', 1'
}

@test "a copy stays out when it is no longer ignored, an untracked file goes, and side commits are kept" {
	echo private >env.ignored && echo old >debug.log && commit_all
	plan '.copy = ["env.ignored"] | .tasks[0].paths = ["."]'
	agent coder 'git checkout -qb side; echo precious >g; git add g; git commit -qm g; git checkout -q -
		echo "*.log" >.gitignore; git rm -q --cached debug.log'
	go 0
	is "$(git diff --name-status main tc/r | xargs)" 'M .gitignore D debug.log'
	lacks "$(told a.reviewer.1)" private
	is "$(git --git-dir "$STATE/ignored/a/agent.git" show side:g)" precious
}

@test "an agent's files beside the gate's land, or in a tool's folder are named and kept whole" {
	plan '.gate[0].cmd = "mkdir -p docs build; for i in $(seq 25); do touch docs/api$i; done; touch build/out" |
		.tasks[0].paths = ["."]'
	agent coder 'mkdir docs build; for i in $(seq 21); do touch docs/guide$i build/part$i; done
		touch docs/api1; truncate -s 17M build/model'
	go 0
	is "$(changed | xargs -n 1 | sed 's/[0-9]*$//' | uniq -c | xargs)" '21 docs/guide'
	has "$(field '.attention[] | select(.kind == "ignored").detail')" build/
	is "$(stat -c %s "$STATE/ignored/a/build/model")" $((17 << 20))
}

@test "nothing more lands on a branch that has lost a landed commit" {
	watched '.tasks = [task("a"), task("b") + {blockedBy: ["a"]}]'
	agent b.coder 'note coding; after reset; echo b >src/b'
	go_on
	after coding
	git branch -f tc/r main
	note reset
	ends 2
	is "$(git rev-parse tc/r)" "$(git rev-parse main)"
}

@test "what two tasks add to a shared path is kept whole, even the lines that they have in common" {
	watched '.sharedPaths = ["src/start"] | .tasks = [task("a", "b")]'
	agent coder 'note "coding:$TC_TASK"; after coding:a; after coding:b
		printf "%s\n" "### Changed" "- $TC_TASK" "  Migrate first." >>src/start'
	finishes 0 -j 2
	is "$(git show tc/r:src/start | sort | uniq -c | xargs)" '2 Migrate first. 2 ### Changed 1 - a 1 - b 1 start'
	is "$(calls)" 4
}
