#!/usr/bin/env bats
load discover

PYTEST='[tool.pytest.ini_options]'
NEW_VENV='python3 -m venv .venv --system-site-packages && .venv/bin/python -m pip install'

@test "it is right about trustcore" {
	run -0 tc-profile "repo=$ROOT"
	is "$(field '.commands[:2][] | "\(.kind): \(.cmd) (\(.source))"')" 'test: make test (GNUmakefile)
lint: make lint (GNUmakefile)'
	is "$(field .install)" null
}

@test "an empty folder has no commands, and discovery runs and writes nothing" {
	given
	is "$(cd repo && tc-profile </dev/null)" '{"commands":[],"install":null}'
	# shellcheck disable=SC2016 # for make
	given 'Makefile=X := $(shell touch ran)\ntest:'
	finds 'make test'
	is "$(ls -A repo)" Makefile
}

@test "node: the package manager follows packageManager, then the lock file" {
	given "$JEST"
	finds 'npm test' 'npm install'
	given "$JEST" package-lock.json
	finds 'npm test' 'npm ci'
	given "$JEST" pnpm-lock.yaml
	finds 'pnpm test' 'pnpm install --frozen-lockfile'
	given "$JEST" yarn.lock
	finds 'yarn test' 'yarn install --frozen-lockfile'
	also .yarnrc.yml
	finds 'yarn test' 'yarn install --immutable'
	given "$JEST" bun.lock
	finds 'bun run test' 'bun install --frozen-lockfile'
	given 'package.json={"packageManager":"pnpm@9.0.0","scripts":{"test":"jest"}}' package-lock.json
	finds 'pnpm test' 'pnpm install'
}

@test "node: a placeholder, a watcher and a fixer are not picked" {
	given 'package.json={"scripts":{"test":"echo \\"Error: no test specified\\" && exit 1"}}'
	finds null
	given 'package.json={"scripts":{"test":"jest --watch","test:ci":"jest","lint":"eslint --fix ."}}'
	finds 'npm run test:ci'
	lists lint ''
	given 'package.json={"scripts":{"test":"jest --watchAll"}}'
	finds 'npx --no-install jest'
	given 'package.json={"scripts":{"test":"jest --watchAll=false"}}'
	finds 'npm test'
	given 'package.json={"scripts":{"test":"echo go && mocha test/watch.js"}}'
	finds 'npm test'
}

@test "node: the other kinds, a runner that bails, workspaces and bare test files" {
	given 'package.json={"scripts":{"build":"b","type-check":"t","lint":"l","test":"mocha --bail"}}'
	run -0 tc-profile repo=repo
	is "$(field '.commands[] | "\(.kind): \(.cmd) (\(.source))"')" 'test: npm test -- --no-bail (package.json)
lint: npm run lint (package.json)
typecheck: npm run type-check (package.json)
build: npm run build (package.json)'
	given 'package.json={}' pnpm-workspace.yaml "packages/a/$JEST"
	finds 'pnpm -r --no-bail test'
	given test/a.test.mjs
	finds 'node --test' null
}

@test "python: uv, Poetry, PDM, Pipenv and Hatch" {
	given 'pyproject.toml=[dependency-groups]\ndev = [\n  "pytest>=8",\n]' uv.lock
	finds 'uv run pytest' 'uv sync --frozen'
	also 'pyproject.toml=[dependency-groups]\ndev = ["ruff"]\ntests = ["pytest"]'
	finds 'uv run --group tests pytest' 'uv sync --frozen --group tests'
	given 'pyproject.toml=[tool.poetry.group.dev.dependencies]\npytest = "^8"' 'tox.ini=[testenv]'
	finds 'poetry run pytest' 'poetry install'
	given "pyproject.toml=$PYTEST" pdm.lock
	finds 'pdm run pytest'
	given 'Pipfile=[dev-packages]\npytest = "*"'
	finds 'pipenv run pytest'
	given 'pyproject.toml=[tool.hatch.envs.default.scripts]\ntest = "pytest"'
	finds 'hatch run test'
	given 'pyproject.toml=[tool.hatch.envs.hatch-test]'
	finds 'hatch test' null
	given "pyproject.toml=[tool.hatch.version]\n$PYTEST"
	finds 'python3 -m pytest'
}

@test "python: tox and nox, unless the tests' needs are declared" {
	given 'tox.ini=[testenv]\ncommands = pytest'
	finds 'tox -e py' null
	given pyproject.toml 'tox.toml=env_list = ["3.13"]'
	finds 'tox -e py' null
	given 'noxfile.py=@nox.session\ndef tests(session):'
	finds 'nox -s tests' null
	also 'requirements-dev.txt=pytest'
	finds "$IN_VENV -m pytest" "$NEW_VENV -r requirements-dev.txt"
	given 'tox.ini=[pytest]\naddopts = -x'
	finds 'python3 -m pytest --maxfail=0' null
	given 'pytest.ini=[pytest]\naddopts = -v -rxs'
	finds 'python3 -m pytest -rfE'
	given 'pytest.ini=[pytest]\naddopts = -ra -rsf'
	finds 'python3 -m pytest'
}

@test "python: what has to be installed goes into a virtual environment in the workspace" {
	given 'pyproject.toml=[project]\nname = "a"\n[project.optional-dependencies]\ntest = ["pytest"]'
	finds "$IN_VENV -m pytest" "$NEW_VENV -e '.[test]' pytest"
	given 'requirements.txt=flask' 'tests/test_a.py=def test_a():' .venv/pyvenv.cfg
	finds '.venv/bin/python -m pytest' "$NEW_VENV -r requirements.txt pytest"
}

@test "python: a project's own harness, Django's, and unittest" {
	given setup.py tests/runtests.py
	finds 'python3 tests/runtests.py'
	given manage.py
	finds 'python3 manage.py test'
	given 'tests/test_a.py=import unittest'
	finds 'python3 -m unittest discover -s tests'
	also tests/__init__.py
	finds 'python3 -m unittest discover'
}

@test "python: ruff and mypy where they are configured" {
	given "pyproject.toml=$PYTEST\n[tool.ruff.lint]\n[tool.mypy]\nfiles = 'src'" uv.lock
	lists lint 'uv run ruff check --no-fix .'
	lists typecheck 'uv run mypy'
}

@test "Go, Cargo and Mix" {
	given go.mod
	finds 'go test ./...' 'go mod download'
	given go.work
	finds "go test \$(go list -m -f '{{.Path}}/...')"
	given 'Cargo.toml=[package]'
	finds 'cargo test --no-fail-fast' 'cargo fetch'
	given 'Cargo.toml=[workspace]'
	finds 'cargo test --workspace --no-fail-fast'
	given mix.exs
	finds 'mix test' 'mix deps.get'
}

@test "Maven and Gradle, through their wrappers where there are some" {
	given pom.xml
	finds 'mvn test -B --fail-at-end' null
	also mvnw
	finds './mvnw test -B --fail-at-end'
	ci './mvnw -B verify'
	finds './mvnw verify -B --fail-at-end'
	given build.gradle
	finds 'gradle test --continue'
	given build.gradle.kts gradlew
	finds './gradlew test --continue'
	also 'core/build.gradle.kts=kotlin("multiplatform")'
	finds './gradlew check --continue'
}

@test "Ruby and Composer" {
	given Gemfile .rspec
	finds 'bundle exec rspec' 'bundle config set --local path vendor/bundle && bundle install'
	also .rspec=--fail-fast
	finds 'bundle exec rspec --no-fail-fast'
	given Gemfile 'Rakefile=Rake::TestTask.new do |t|'
	finds 'bundle exec rake test'
	given Gemfile bin/rails
	finds 'bin/rails test'
	given 'composer.json={}' phpunit.xml.dist
	finds vendor/bin/phpunit 'composer install --no-interaction'
	also 'composer.json={"scripts":{"test":["@lint","phpunit"]}}'
	finds 'composer test'
}

@test "a package.json that only builds the docs takes no part" {
	given 'package.json={"scripts":{"build":"vitepress build docs"}}' package-lock.json go.mod
	finds 'go test ./...' 'go mod download'
	lists build 'go build ./...'
}

@test "where ecosystems mix, the one with the most source files leads, and CI tips a balance" {
	given "$JEST" Cargo.toml src/{a,b,c}.ts native/a.rs {node_modules,vendor}/{a,b,c}.rs
	finds 'npm test' 'npm install'
	also native/{b,c,d}.rs
	lists test $'cargo test --no-fail-fast\nnpm test'
	ci 'npm test'
	finds 'npm test'
}

@test "a build system that serves a Python package does not lead, nor a wheel that wraps a program" {
	given "pyproject.toml=[build-system]\nbuild-backend = 'mesonpy'\n$PYTEST" meson.build {a,b}.c a.py
	finds 'python3 -m pytest'
	given "pyproject.toml=[tool.maturin]\nbindings = 'bin'\n$PYTEST" Cargo.toml {a,b}.py a.rs
	finds 'cargo test --no-fail-fast'
}

@test "Rust that extends a Python package gives way to that package's tests" {
	given "pyproject.toml=[build-system]\nrequires = [\n'maturin',\n]\n$PYTEST" uv.lock Cargo.toml {a,b}.rs
	finds 'uv run pytest'
	also "pyproject.toml=[build-system]\nrequires = ['maturin']\n[tool.maturin]\nbindings = 'bin'\n$PYTEST"
	finds 'cargo test --no-fail-fast'
}

@test "cargo: all features, where the maintainers never test without them" {
	given Cargo.toml 'CONTRIBUTING.md=Run:\n\n    cargo test --all-features'
	finds 'cargo test --all-features --no-fail-fast'
	ci 'cargo test --verbose'
	finds 'cargo test --no-fail-fast'
	given Cargo.toml
	ci 'cargo nextest run --all-features' 'cargo test --doc'
	finds 'cargo test --all-features --no-fail-fast'
	ci 'cargo +nightly test --all-features'
	finds 'cargo test --no-fail-fast'
}

@test "with no tests at the top, the largest project in a subfolder is taken" {
	given 'package.json={}' "ui/$JEST" ui/a.js services/api/{go.mod,a.go,b.go} "examples/a/$JEST" \
		'a b'/{go.mod,{a,b,c}.go} big/package.json big/{a,b,c}.js
	finds 'cd services/api && go test ./...' 'cd services/api && go mod download'
	is "$(field '.commands[0].source')" services/api/go.mod
	is "$(tc-profile gate repo=repo -r gate.0.cmd)" 'cd services/api && go test ./... -v'
	also "$JEST"
	finds 'npm test'
}

@test "files as people save them give the same commands" {
	given 'package.json=\xef\xbb\xbf{\r\n  "scripts": {\r\n    "test": "jest"\r\n  }\r\n}\r'
	finds 'npm test'
	given 'Makefile=\xef\xbb\xbftest:\r\n\ttrue\r'
	finds 'make test'
	given 'Cargo.toml=\xef\xbb\xbf[workspace] # all\r'
	finds 'cargo test --workspace --no-fail-fast'
}

@test "malformed, endless and oddly named files are passed over" {
	given 'package.json={"scripts":' '.github/workflows/a.yml=jobs: [' .github/workflows/empty.yml go.mod
	head -c 500000 /dev/zero | tr '\0' '[' >repo/.github/workflows/deep.yml
	mkfifo repo/Makefile
	ln -s /dev/zero repo/justfile
	ln -s . repo/loop
	finds 'go test ./...'
	tc-profile facts --on repo=repo
	given 'requirements-test;touch x.txt=pytest'
	run -0 tc-profile repo=repo
	lacks "$(field .install)" touch
}

# shellcheck disable=SC2016 # Markdown
@test "gradle: the task that the maintainers test with" {
	given build.gradle gradlew
	ci './gradlew --scan testFreeDebugUnitTest'
	finds './gradlew testFreeDebugUnitTest --continue'
	ci './gradlew check' './gradlew clean test'
	finds './gradlew test --continue'
	ci './gradlew check -x test' './gradlew build -x jvmTest' './gradlew publish'
	finds './gradlew test --continue'
	also 'CONTRIBUTING.md=Run `./gradlew check` to test it.'
	finds './gradlew check --continue'
}

@test "lint and types: Hatch's own environments, and scripts filed under test" {
	given pyproject.toml ruff.toml 'hatch.toml=[envs.hatch-test]\n[envs.types.scripts]\ncheck = "mypy"'
	lists lint 'hatch fmt --check'
	lists typecheck 'hatch run types:check'
	also 'hatch.toml=[envs.default]\ndependencies = ["pytest", "ruff"]'
	lists lint 'hatch run ruff check --no-fix .'
	given 'package.json={"scripts":{"test:lint":"eslint .","test:typecheck":"tsc"}}'
	lists lint 'npm run test:lint'
	lists typecheck 'npm run test:typecheck'
}
