#!/usr/bin/env bats
# A run with no gate tries what discovery offers, on the untouched tree.
# shellcheck disable=SC2016,SC2154 # the notes quote commands; bats sets stderr

load run

@test "a gate that tests nothing is passed over for one that does, and a resumed run keeps the choice" {
	printf 'test:\n\t@echo none\ncheck:\n\tsh check.sh\n' >Makefile
	commit_all
	plan 'del(.gate) | .limits.maxAttempts = 1 | .tasks = [task("a", "b")]'
	agent b.coder 'echo broken >src/b'
	go 0 -n
	has "$stderr" 'the next to be tried is `make check`'
	go 1
	has "$stderr" 'passed over `make test` with no setup: test proves nothing'
	has "$stderr" 'the gate is `make check`'
	is "$(landed), $(events run.started '.gate[0].cmd')" 'a, make check'
	plan 'del(.gate) | .limits.maxAttempts = 1 | .tasks = [task("a", "b", "c")]'
	go 0 -n
	has "$stderr" 'gate: make check'
	has "$stderr" 'the run settled this gate when it started'
	lacks "$stderr" 'make test'
	run -0 tc-run --state "$STATE" --preset "$PRESET" doctor "$PLAN"
	has "$output" 'ok       gate      make check'
	lacks "$output" 'make test'
	run -0 tc-run --state "$STATE" --preset "$PRESET" doctor
	has "$output" 'the latest run, r, settled on `make check`'
	go 0 -n --gate 'sh check.sh'
	lacks "$stderr" 'make check'
	lacks "$stderr" 'settled this gate'
}

@test "-n and doctor show the gate and setup that can run, or the gate that is given" {
	printf 'test:\n\tsh check.sh\n' >Makefile
	printf '[testenv]\ncommands = sh check.sh\n' >tox.ini
	touch a.py
	commit_all
	plan 'del(.gate)'
	go 0 -n
	has "$stderr" 'as tox is not on PATH'
	is "$(grep ' gate: ' <<<"$stderr")" 'tc-run: gate: make test'
	run -0 tc-run --preset "$PRESET" doctor
	is "$(grep '^ok  *gate' <<<"$output")" 'ok       gate      make test'
	touch uv.lock
	commit_all
	go 0 -n --gate mine
	lacks "$stderr" 'setup: uv'
	run -0 tc-run --preset "$PRESET" --gate mine doctor
	is "$(grep -E '^ok +(gate|setup)' <<<"$output")" 'ok       gate      mine'
	has "$output" '--gate starts with mine, which is not on PATH'
	go 0 -n --gate 'if true; then sh check.sh; fi'
	lacks "$stderr" '--gate starts with'
}

@test "a gate that runs nothing is refused in a project whose language is not known" {
	git rm -q check.sh
	printf 'test:\n\t@echo none\n' >Makefile
	commit_all
	plan 'del(.gate)'
	go 2
	has "$stderr" 'it runs no test and reads no source'
	is "$(calls)" 0
}

@test "with nothing that can run, doctor says so, and the refusal has the first error" {
	printf 'test:\n\tx\n' >justfile
	commit_all
	plan 'del(.gate)'
	run -1 tc-run --preset "$PRESET" doctor
	has "$output" 'missing  gate'
	has "$output" 'as just is not on PATH'
	go 2
	has "$stderr" 'just: not found'
	is "$(calls)" 0
	plan 'del(.gate) | .allowRedBase = true'
	go 0 -n
	has "$stderr" 'no task can land until it passes'
}

@test "a discovered setup that hides the active virtualenv is named, and so is the editable install" {
	echo .venv >>.gitignore
	mkdir tests
	echo 'answer = 42' >src/package.py
	printf '%s\n' 'import package' >tests/__init__.py
	touch tests/test_a.py
	commit_all
	/usr/bin/python3 -m venv --without-pip .venv
	echo "$PWD/src" >"$(echo .venv/lib/python*/site-packages)/package.pth"
	export VIRTUAL_ENV=$PWD/.venv PATH=$PWD/.venv/bin:$PATH
	go 2 --gate 'python -B -m unittest discover -s tests -t .'
	has "$stderr" 'passed over'
	has "$stderr" 'the active virtualenv .venv is only what setup makes, as an editable install'
	is "$(calls)" 0
}

@test "a setup that fails only the first time does not refuse the run" {
	plan '.writable = [env.AGENTS + "/log"] |
		.setup = "case $PWD in */proof/*) ! mkdir \(env.AGENTS)/log/failed ;; esac"'
	go 0
	is "$(landed)" a
	[[ -d $AGENTS/log/failed ]]
}

@test "with allowRedBase, -n promises no refusal, and a setup that cannot run is passed over as it says" {
	printf '[project]\nname = "p"\n' >pyproject.toml
	touch uv.lock a.py
	commit_all
	plan '.allowRedBase = true'
	run -0 tc-run --preset "$PRESET" -n "$PLAN"
	lacks "$output" refused
	has "$output" 'likely to be `sh check.sh` with no setup'
	go 0
	has "$stderr" 'the gate is `sh check.sh` with no setup'
}

@test "doctor goes on after a plan with nothing to do, and knows what a run would refuse" {
	printf 'test:\n\tsh check.sh\n' >Makefile
	echo '- [x] Done' >../TODO.md
	run -0 tc-run --preset "$PRESET" doctor ../TODO.md
	has "$output" 'ok       gate      make test'
	has "$output" 'the checkout is dirty (Makefile)'
	plan '.setpu = "true"'
	run -1 tc-run --preset "$PRESET" doctor "$PLAN"
	has "$(grep '^missing  plan' <<<"$output")" setpu
	lacks "$output" 'make test'
	printf '[user]\nuseConfigOnly = true\n' >~/.gitconfig
	run -1 tc-run --preset "$PRESET" doctor
	has "$output" 'missing  checkout  git does not know who you are'
}

@test "the file that a run's output goes to leaves the checkout clean, and the report names the gate" {
	tc-run --state "$STATE" --preset "$PRESET" --land "$PLAN" >nohup.out 2>&1
	is "$(<src/a)" a
	has "$(tc-run --state "$STATE" status --markdown)" '- Gate: `sh check.sh`'
	run -0 tc-ledger show "$JOURNAL" --markdown published=true
	has "$output" '1 green'
	lacks "$output" check.sh
}
