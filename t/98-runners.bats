#!/usr/bin/env bats
# tc-run with real test runners, in repositories that have an old red test, and with no gate given.
# shellcheck disable=SC2016,SC2154 # scripts are expanded by the agent; bats sets $stderr

load run

# Each project has the tests `old`, which is red, `sum` and `spare`.  `sum` reads src/sum.*.
npm_project() {
	mkdir test
	echo node_modules >.gitignore
	echo '{"name":"shop","version":"1.0.0","scripts":{"test":"node --test"}}' >package.json
	echo 'module.exports = (a, b) => a + b' >src/sum.js
	node_test old 'require("../src/sum")(0.1, 0.2) === 0.3'
	node_test sum 'require("../src/sum")(2, 2) === 4'
	node_test spare true
	printf 'offline=true\nupdate-notifier=false\n' >.npmrc
	npm install --silent
	commit_all
}

node_test() {
	echo "require('node:test')('$1', () => require('node:assert').ok($2))" >"test/$1.test.js"
}

pytest_project() {
	mkdir test
	printf '[pytest]\npythonpath = src\n' >pytest.ini
	echo 'def add(a, b): return a + b' >src/sum.py
	printf 'from sum import add\ndef test_old(): assert add(0.1, 0.2) == 0.3\n' >test/test_old.py
	printf 'from sum import add\ndef test_sum(): assert add(2, 2) == 4\n' >test/test_sum.py
	echo 'def test_spare(): pass' >test/test_spare.py
	commit_all
}

cmake_project() {
	mkdir test
	echo build >.gitignore
	cat >CMakeLists.txt <<-'END'
		cmake_minimum_required(VERSION 3.20)
		project(shop C)
		enable_testing()
		file(GLOB tests test/*.c)
		foreach(file ${tests})
		  get_filename_component(name ${file} NAME_WE)
		  add_executable(${name} ${file})
		  add_test(NAME ${name} COMMAND ${name})
		endforeach()
	END
	echo '#define SUM(a, b) (a + b)' >src/sum.h
	printf '#include "../src/sum.h"\nint main(void) { return SUM(0.1, 0.2) != 0.3; }\n' >test/old.c
	printf '#include "../src/sum.h"\nint main(void) { return SUM(2, 2) != 4; }\n' >test/sum.c
	echo 'int main(void) { return 0; }' >test/spare.c
	commit_all
}

# tasks FILTER: a plan of these, where may(ID) is a task that may touch the code and the tests.
tasks() {
	plan 'def may($id): task($id) + {paths: ["src", "test"]};
		del(.gate) | .limits.maxAttempts = 1 | .tasks = '"$1"
}

# why TASK: prints the reason that the task's first gate gave.
why() {
	jq -rs --arg id "$1" 'map(select(.taskId == $id and .step == "gate" and .type == "step.ended"))[0]
		| .reason' "$JOURNAL"
}

# three_tasks OLD SUM: the arguments are the ids that this runner gives the tests `old` and `sum`.
three_tasks() {
	tasks '[may("adds", "breaks", "deletes")]'
	agent breaks.coder 'sed -i "s/a + b/a - b/" src/sum.*'
	agent deletes.coder 'rm test/*spare*'
	go 1
	is "$(landed)" adds
	has "$(field 'select(.taskId == "adds") | .notProven')" "$1"
	is "$(why breaks)" "test: $2 fails"
	is "$(why deletes)" 'test: ran fewer tests than the baseline: 2 of 3'
	has "$(told adds.coder.1)" "$1"
	is "$(git diff --name-only main tc/r)" src/adds
	silent git status --porcelain --ignored
}

@test "node --test: an old failure blocks nothing; a new one and a deleted test do" {
	npm_project
	three_tasks 'test/old.test.js > old' 'test/sum.test.js > sum'
}

@test "pytest: an old failure blocks nothing; a new one and a deleted test do" {
	pytest_project
	three_tasks test/test_old.py::test_old test/test_sum.py::test_sum
}

@test "ctest: an old failure blocks nothing; a new one and a deleted test do" {
	cmake_project
	three_tasks old sum
}

@test "-m needs nothing else in an ordinary npm repository" {
	npm_project
	agent coder 'echo "module.exports = 1" >src/one.js'
	run -0 --separate-stderr tc-run --preset "$PRESET" -m 'Add a one.'
	has "$stderr" 'setup: npm ci'
	has "$stderr" 'gate: npm test'
	has "$(field .notProven)" 'test/old.test.js > old'
	is "$(git diff --name-only main "$(field .commit)")" src/one.js
	silent git status --porcelain --ignored
}

@test "allowFewerTests lets a task delete a test, and the next is held to the new count" {
	pytest_project
	tasks '[may("a") + {allowFewerTests: true}, may("b", "c") + {blockedBy: ["a"]}]'
	agent a.coder 'rm test/test_spare.py'
	agent c.coder 'rm test/test_sum.py'
	go 1
	is "$(landed)" 'a b'
	is "$(why c)" 'test: ran fewer tests than the baseline: 1 of 2'
}

@test "a target has to pass, and once it does it may not fail again" {
	pytest_project
	tasks '[may("idle", "mends") + {targets: ["test_old"]}, may("undoes") + {blockedBy: ["mends"]}]'
	agent mends.coder 'sed -i "s/a + b/round(a + b, 9)/" src/sum.py'
	agent undoes.coder 'echo "def add(a, b): return a + b" >src/sum.py'
	go 1
	is "$(landed)" mends
	is "$(field 'select(.taskId == "mends") | .notProven')" null
	is "$(why idle)" 'test: test/test_old.py::test_old fails, and is a target'
	is "$(why undoes)" 'test: test/test_old.py::test_old fails'
}

@test "a project in a subfolder is found, and an old failure in a changed file is not excused" {
	pytest_project
	mkdir api && mv src test api && mv pytest.ini api && touch api/pyproject.toml
	commit_all
	tasks '[task("adds", "edits") + {paths: ["api"]}]'
	agent coder 'touch api/src/new.py'
	agent edits.coder 'echo >>api/test/test_old.py'
	go 1
	is "$(landed)" adds
	is "$(why edits)" 'test: test/test_old.py::test_old fails, and its file was changed'
}

@test "an old failure that would hide the rest of the test command is refused" {
	pytest_project
	commit_all
	plan '.gate[0].cmd = "pytest && sh check.sh"'
	go 2
	has "$stderr" 'keep what follows && from running'
}
