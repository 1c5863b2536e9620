#!/usr/bin/env bats
# Setup's work is reused where nothing that it saw differs, and nowhere else.
# shellcheck disable=SC2016,SC2154 # scripts are expanded where they run; bats sets $stderr

load proofs

# The first task changes nothing that setup reads, so that the second task gets reused workspaces.
spoils() {
	go 1
	is "$(result_of warm), $(result_of a), $(landed)" 'green, red, warm'
}

# spoilt_by SETUP EDIT: setup prints "broken" after the edit, so a fresh clone is red.
spoilt_by() {
	printf '%s\n' "$1" >setup.sh
	commit_all
	plan '.setup = "sh setup.sh >made.ignored" | .gate[0].cmd = "! grep broken made.ignored" |
		.tasks = [task("warm"), task("a") + {paths: ["in"], blockedBy: ["warm"]}] |
		.tasks[].risk = "low"'
	agent a.coder "$2"
	on_each_boundary spoils
}

inputs() {
	mkdir in
	echo fine >in/file
}

@test "setup runs again when a file that it read changes, though its size and time do not" {
	inputs
	echo smooth >in/file
	spoilt_by 'cat in/file' 'cp -p in/file "$TMPDIR/was"; echo broken >in/file; touch -r "$TMPDIR/was" in/file'
}

@test "setup runs again when a file that it read is removed" {
	inputs
	spoilt_by 'cat in/file || echo broken' 'rm in/file'
}

@test "setup runs again when a path that it looked for in vain appears" {
	inputs
	spoilt_by 'test ! -e in/new/option || echo broken' 'mkdir in/new; touch in/new/option'
}

@test "setup runs again when a folder that it listed gains a name" {
	inputs
	spoilt_by 'echo in/*' 'touch in/broken'
}

@test "setup runs again when a file that it read through a link changes" {
	inputs
	ln -s in folder
	ln -s folder/file link
	spoilt_by 'cat link' 'echo broken >in/file'
}

@test "setup runs again when a link that it followed leads elsewhere" {
	inputs
	echo broken >in/other
	ln -s file in/link
	ln -s in/link link
	spoilt_by 'cat link' 'ln -sfn other in/link'
}

@test "setup runs again when a mode that it tested changes" {
	inputs
	spoilt_by 'test ! -x in/file || echo broken' 'chmod +x in/file'
}

@test "setup runs again when a program that it ran from another folder changes" {
	inputs
	printf '#!/bin/sh\necho fine\n' >in/build
	chmod +x in/build
	spoilt_by 'cd src && ../in/build' 'echo "echo broken" >>in/build'
}

both_land() {
	go 0
	is "$(result_of a), $(result_of b)" 'green, green'
}

@test "setup that runs again finds none of its earlier work" {
	plan '.setup = "mkdir out.ignored && cp src/* out.ignored" | .gate[0].cmd = "diff -r src out.ignored" |
		.tasks = [task("a") + {paths: ["src"]}, task("b") + {blockedBy: ["a"]}]'
	agent a.coder 'mv src/start src/a'
	on_each_boundary both_land
}

@test "what a check alters of setup's work is made again, though its size and time are the same" {
	plan '.setup = "mkdir deps.ignored; echo fresh >deps.ignored/x; touch -d 2020-01-01 deps.ignored/x" |
		.gate[0].cmd = "cd deps.ignored && grep fresh x && echo spent >x && touch -d 2020-01-01 x" |
		.tasks = [task("a"), task("b") + {blockedBy: ["a"]}]'
	on_each_boundary both_land
}

@test "what a check removes of setup's work is made again" {
	plan '.setup = "mkdir deps.ignored; touch deps.ignored/x" | .gate[0].cmd = "rm deps.ignored/x" |
		.tasks = [task("a"), task("b") + {blockedBy: ["a"]}]'
	on_each_boundary both_land
}

@test "what a check adds is gone at the next proof, even from a folder that setup made" {
	plan '.setup = "mkdir deps.ignored; touch deps.ignored/x" |
		.gate[0].cmd = "mkdir deps.ignored/cache top.ignored src/empty" |
		.tasks = [task("a"), task("b") + {blockedBy: ["a"]}]'
	on_each_boundary both_land
}

@test "what an agent does to setup's work reaches no proof and no later agent" {
	watched '.setup = "mkdir deps.ignored; echo fresh >deps.ignored/x" |
		.tasks = [task("a"), task("b") + {blockedBy: ["a"]}]' 'note "proof saw $(cat deps.ignored/*)"'
	agent coder 'note "agent saw $(cat deps.ignored/*)"; echo patched | tee deps.ignored/{x,y} >"src/$TC_TASK"'
	go 0
	is "$(notes 'agent saw.*')" 'agent saw fresh agent saw fresh'
	is "$(noted 'proof saw.*') $(noted patched)" "$(noted 'proof saw fresh') 0"
}

@test "a workspace is never moved or copied, so what setup made may hold its path" {
	plan '.setup = "pwd -P >path.ignored" | .gate[0].cmd = "test $(cat path.ignored) = $(pwd -P)" |
		.tasks = [task("a"), task("b") + {blockedBy: ["a"]}]'
	agent coder '[[ $(<path.ignored) == "$(pwd -P)" ]] && echo x >"src/$TC_TASK"'
	both_land
}

runs_little() {
	go 0
	is "$(git rev-list --count main..tc/r) commits, $(noted 'gate:.*') gates" '20 commits, 21 gates'
	(($(noted setup) <= 3)) || is "$(noted setup) setups" 'at most 3'
}

@test "20 tasks that touch no input of setup run the gate once each, and setup at most 3 times" {
	watched '.setup = "note setup; cp src/start made.ignored" | .tasks = [task("t\(range(20))")]'
	on_each_boundary runs_little
}

# Its tests load dist, which the prepare script copies from src.
npm_project() {
	printf '%s\n' offline=true audit=false update-notifier=false >"$HOME/.npmrc"
	mkdir test
	printf '%s\n' dist node_modules >>.gitignore
	echo '{"name":"p","scripts":{"prepare":"mkdir -p dist && cp src/*.js dist","test":"node --test"}}' >package.json
	echo '{"name":"p","lockfileVersion":3,"packages":{"":{"name":"p"}}}' >package-lock.json
	echo 'module.exports = 1' >src/m.js
	echo 'require("assert").equal(require("../dist/m.js"), 1)' >test/m.js
	commit_all
	plan 'del(.gate) | .tasks[0].paths = ["src", "test"]'
}

@test "broken sources do not pass on what npm's prepare built from the old ones" {
	npm_project
	agent coder 'echo "module.exports = 2" >src/m.js'
	go 1
	is "$(result_of a), $(landed)" 'red, '
}

@test "a new module and its test land, as npm's prepare builds it" {
	npm_project
	agent coder 'cp src/m.js src/n.js; sed s/m.js/n.js/ test/m.js >test/n.js'
	go 0
	is "$(result_of a), $(changed)" 'green, src/n.js test/n.js'
}

@test "a gate given by hand finds what setup put in .venv/bin" {
	plan '.setup = "/usr/bin/python3 -m venv --without-pip .venv && ln -s /usr/bin/true .venv/bin/runner"'
	go 0 --gate runner
	is "$(changed)" src/a
}

@test "links in a copied folder stay links" {
	echo node_modules >>.gitignore
	commit_all
	mkdir -p node_modules/{.bin,tool}
	printf '#!/bin/sh\ncat "$(dirname "$(realpath "$0")")/data"\n' >node_modules/tool/cli
	chmod +x node_modules/tool/cli
	touch node_modules/tool/data
	ln -s ../tool/cli node_modules/.bin/tool
	plan '.copy = ["node_modules"] | .gate[0].cmd = "test -L node_modules/.bin/tool && node_modules/.bin/tool"'
	agent coder 'node_modules/.bin/tool && echo a >src/a'
	go 0
	is "$(changed)" src/a
}

@test "a resumed run has the setup that it settled, secret and all, and its journal has not" {
	watched '.setup = "ls src; note db://app:hunter2secret@host"'
	agent coder 'exit 77'
	go 1
	watched .
	agent coder 'echo a >src/a'
	go 0
	is "$(grep '^db:' "$NOTES" | sort -u)" db://app:hunter2secret@host
	run -1 grep -c hunter2secret "$JOURNAL"
}
