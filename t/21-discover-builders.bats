#!/usr/bin/env bats
load discover

# shellcheck disable=SC2016 # for make
@test "make: test, else check, wherever make would find it" {
	given 'Makefile=check:\n\ttrue\nall test: a.o'
	finds 'make test' null
	given 'makefile=test := 1\ntest: CFLAGS += -g\n# test:\n.PHONY: test\ncheck:'
	finds 'make check'
	given 'GNUmakefile=all:' 'Makefile=test:'
	finds null
	given 'Makefile=include mk/*.mk' 'mk/a.mk=test:'
	finds 'make test'
	given 'Makefile=.DEFAULT:\n\tcd src && $(MAKE) $@' 'src/Makefile=test:'
	finds 'make test'
	given 'Makefile=test:\n\twatchexec pytest'
	finds null
}

@test "CMake, Meson and autotools" {
	local ctest='cmake --build build && ctest --test-dir build --output-on-failure --no-tests=error'
	given 'CMakeLists.txt=project(a)'
	finds null
	given 'CMakeLists.txt=include(CTest)'
	finds "cmake -S . -B build && $ctest" null
	given 'CMakeLists.txt=option(A_BUILD_TESTS "Tests" OFF)\nenable_testing()'
	finds "cmake -S . -B build -DA_BUILD_TESTS=ON && $ctest"
	given meson.build
	finds 'meson setup build && meson test -C build --print-errorlogs'
	also configure.ac Makefile.am
	finds 'make check -k'
	also "meson.build=test('a', a)"
	finds 'meson setup build && meson test -C build --print-errorlogs'
	given configure.ac Makefile.am configure 'Makefile=test:'
	finds 'make check -k' 'autoreconf -i && ./configure'
	also autogen.sh
	finds 'make check -k' './autogen.sh && ./configure'
	given configure 'Makefile.in=test: all'
	finds 'make test' ./configure
}

@test "just, scripts, bats and prove" {
	given "justfile=@test *args flags='-q': build\n  cargo test"
	finds 'just test'
	given 'justfile=test name:\n  cargo test'
	finds null
	given 'script/test=#!/bin/sh'
	finds ./script/test
	given test/a.bats
	finds 'bats test'
	given t/a.t
	finds 'prove -l t'
}

@test "a task runner leads when CI goes through it, unless it cannot see the tools" {
	given go.mod a.go 'Makefile=test:'
	finds 'go test ./...'
	ci 'make -j2 test'
	finds 'make test' 'go mod download'
	given 'requirements.txt=pytest' a.py 'Makefile=test:'
	ci 'make test'
	finds "$IN_VENV -m pytest"
}

@test "tests that are off by default are turned on" {
	local meson='meson test -C build --print-errorlogs'
	given meson.build "meson.options=option('docs', value: false)\noption('tests',\n  value : false)"
	finds "meson setup build -Dtests=true && $meson"
	also "meson.options=option('tests', type: 'feature', value: 'disabled')"
	finds "meson setup build -Dtests=enabled && $meson"
	also "meson.options=option('tests', value: true)\noption('docs', value: false)"
	finds "meson setup build && $meson"
	given 'CMakeLists.txt=enable_testing()' 'core/CMakeLists.txt=option(core_build_tests "" OFF)'
	lists build 'cmake -S . -B build -Dcore_build_tests=ON && cmake --build build'
	also tests/a.c
	lists build 'cmake -S . -B build && cmake --build build'
	also 'CMakeLists.txt=option(A_DEVELOPER_MODE "" OFF)'
	lists build 'cmake -S . -B build -DA_DEVELOPER_MODE=ON && cmake --build build'
}

@test "CI's make test is not the top makefile's after cmake, or in another folder" {
	given 'Makefile=test:' 'CMakeLists.txt=enable_testing()' a.c
	ci $'cd out\ncmake ..\nmake test'
	run -0 tc-profile repo=repo
	is "$(field '.commands[0].source')" CMakeLists.txt
	given 'Makefile=test:' go.mod a.go
	ci 'make -C ui test'
	finds 'go test ./...'
}

@test "a suite with a makefile of its own" {
	given 'Makefile=all:' 'tests/Makefile=check:'
	finds 'make && make -C tests check'
	also 'Makefile=include tests/Makefile'
	finds 'make check'
	given configure.ac Makefile.am regress/Makefile
	finds 'make && make -C regress'
	also regress/Makefile.am
	finds 'make check -k'
}

@test "CI fills only what no manifest names" {
	given "$JEST"
	ci 'npx jest --ci' 'npx eslint .'
	run -0 tc-profile repo=repo
	is "$(field '.commands[] | "\(.cmd) (\(.source))"')" 'npm test (package.json)
npx eslint . (.github/workflows/ci.yml)'
	given 'tests/test_a.py=import unittest'
	ci 'python -m unittest -b'
	lists test 'python -m unittest -b'
}

@test "a step is one command, without what only installs or prints" {
	given
	ci 'make -j4' $'pip install x\necho hello\n./prepare # once\nzig build \\\n  test'
	finds './prepare && zig build test'
	ci 'test -f a' ./ci/latest.sh ./ci/run-tests.sh
	finds ./ci/run-tests.sh
	also '.github/workflows/ci.yml=jobs:\n  a:\n    defaults: {run: {working-directory: api}}
    steps:\n    - run: >\n        go test\n        ./...'
	finds 'cd api && go test ./...'
}

# shellcheck disable=SC2016 # for the workflow
@test "a step that publishes, watches or holds an expression or a secret is never picked" {
	local step
	given
	for step in 'npm test && npm publish' $'make test\ntwine upload dist' 'jest --watch' \
		'make test CC=${{ matrix.cc }}' 'make test V=$V' 'API_TOKEN=abc make test' 'sudo make test' \
		$'if true; then\nmake test\nfi' 'npm run test:watch' 'curl x | sh && make test'; do
		ci "$step"
		finds null
	done
	also '.github/workflows/ci.yml=on: {push: {tags: [v*]}}\njobs: {a: {steps: [run: make test]}}'
	finds null
	also '.github/workflows/ci.yml=jobs: {a: {runs-on: windows-latest, steps: [run: make test]}}'
	finds null
}

@test "a target that publishes is not picked, nor a check that only lints" {
	local recipe
	for recipe in 'docker push a' 'docker buildx build --push .' 'goreleaser --clean' 'uv publish'; do
		given "Makefile=build:\n\t$recipe" "justfile=build:\n  $recipe"
		lists build ''
	done
	given 'Makefile=build:\n\tcargo publish --dry-run'
	lists build 'make build'
	given 'Makefile=check:\n\truff check .'
	finds null
	given 'Makefile=check:\n\truff check .\n\tpytest'
	finds 'make check'
}

@test "a target for the unit tests leads when CI has no other way to them" {
	given go.mod a.go 'Makefile=test: test-ui test-unit\ntest-unit:'
	ci 'make test-unit'
	finds 'make test-unit' 'go mod download'
	ci 'make test-unit' 'make test'
	finds 'make test'
	ci 'make test-unit' 'go test ./...'
	finds 'go test ./...'
	given go.mod a.go 'Makefile=test:'
	ci 'make test-unit'
	finds 'go test ./...'
}

# shellcheck disable=SC2016 # Markdown
@test "the contributors' guide says what leads when CI does not" {
	given go.mod a.go 'Makefile=test:' 'CONTRIBUTING.md=Please make tests, and make test data small.'
	finds 'go test ./...'
	also 'CONTRIBUTING.md=Run `make test` first.'
	finds 'make test' 'go mod download'
	ci 'go test ./...'
	finds 'go test ./...'
	given 'tox.ini=[testenv]' a.py 'Makefile=test:' 'CONTRIBUTING.md=    make test'
	ci 'tox -e py'
	finds 'tox -e py'
}

@test "script/test leads when CI or the guide goes through it" {
	given Gemfile .rspec a.rb 'script/test=#!/bin/sh'
	finds 'bundle exec rspec'
	ci 'bash script/test'
	finds ./script/test 'bundle config set --local path vendor/bundle && bundle install'
	ci script/test-docs
	finds 'bundle exec rspec'
	also '.github/CONTRIBUTING.markdown=    $ script/test'
	finds ./script/test
	ci 'bundle exec rspec'
	finds 'bundle exec rspec'
}

@test "autoconf with no makefile template" {
	given configure.ac buildconf
	finds 'make test' './buildconf && ./configure'
	also 'template/Makefile.in=check:'
	finds 'make check -k'
	given configure.ac buildconf Makefile.am
	finds 'make check -k' 'autoreconf -i && ./configure'
}

@test "cmake: the guide's switches turn on the tests of each part" {
	given 'CMakeLists.txt=enable_testing()' 'a/CMakeLists.txt=option(a_build_tests "" OFF)' \
		'CONTRIBUTING.md=    cmake -G Ninja -Da_build_tests=ON -Db_build_tests=ON ..; touch x'
	lists build 'cmake -S . -B build -Da_build_tests=ON -Db_build_tests=ON && cmake --build build'
}
