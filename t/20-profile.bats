#!/usr/bin/env bats
# The facts record: facts, status and fragment.
load helper

setup() {
	seal
	export LOKI_REPO_PROFILE=1 TC_NOW=2030-01-01T00:00:00Z
	mkdir shop && cd shop || return
	echo '{"scripts":{"test":"DB_PASSWORD=hunter2 jest","lint":"eslint ."}}' >package.json
}

# says STATUS [OPERAND...]
says() {
	run -1 tc-profile status repo=. "${@:2}"
	is "$output" "{\"status\":\"$1\"}"
}

@test "facts writes what it prints, each fact with its evidence" {
	run -0 tc-profile facts repo=.
	is "$output" "$(<.loki/profile/repo-profile.json)"
	is "$(field '[.schema_version, .namespace, .generated_at]')" '[1,"shop","2030-01-01T00:00:00Z"]'
	is "$(field '.facts[] | "\(.key)=\(.value) \(.evidence)"')" 'language=javascript package.json
build.system=npm package.json
script.test=npm test package.json
script.lint=npm run lint package.json'
}

@test "facts hold no host path, script body or workflow step" {
	mkdir -p .github/workflows
	echo 'jobs: {a: {steps: [run: mypy private]}}' >.github/workflows/ci.yml
	run -0 tc-profile facts "repo=$PWD"
	lacks "$output" hunter2
	lacks "$output" private
	lacks "$output" "$BATS_TEST_TMPDIR"
}

@test "the hash is over each manifest's name and content, sorted bytewise" {
	local name names=(package.json tsconfig.json requirements.txt pyproject.toml tox.ini pytest.ini
		setup.cfg noxfile.py go.mod Cargo.toml Makefile makefile GNUmakefile CMakeLists.txt
		meson.build configure.ac justfile pom.xml build.gradle build.gradle.kts Gemfile Rakefile
		composer.json mix.exs .github/workflows/{a.yml,B.yaml,c.yml})
	mkdir -p .github/workflows/folder.yml
	for name in "${names[@]}" README .github/workflows/notes.txt; do
		printf 'of %s\0\377' "$name" >"$name"
	done
	run -0 tc-profile facts repo=. -r content_hash
	is "$output  -" "$(printf '%s\n' "${names[@]}" | LC_ALL=C sort | while read -r name; do
		printf '%s\0' "$name" && cat "$name" && printf '\0'
	done | sha256sum)"
}

@test "status tells absent, fresh, stale_ttl and stale_hash apart" {
	says absent
	tc-profile facts repo=.
	echo unrelated >README
	run -0 tc-profile status now=2030-01-02T00:00:00Z
	is "$output" '{"status":"fresh"}'
	says stale_ttl now=2030-01-02T00:00:01Z
	says stale_ttl now=2020-01-01T00:00:00Z
	LOKI_REPO_PROFILE_TTL_SECONDS=5 says stale_ttl now=2030-01-01T00:00:06Z
	echo >>package.json
	says stale_hash
}

@test "a corrupt record is unreadable, one of another version absent, and neither is used" {
	local text
	mkdir -p .loki/profile
	for text in '' '{"schema_version":1,' '[]' '{"schema_version":1,"facts":7}'; do
		echo "$text" >.loki/profile/repo-profile.json
		says unreadable
		run -0 tc-profile fragment repo=.
		is "$output" ''
	done
	text=$(tc-profile facts repo=. | jq '.schema_version = 2')
	echo "$text" >.loki/profile/repo-profile.json
	says absent
}

@test "the fragment is printed only while the record is fresh" {
	tc-profile facts repo=.
	run -0 tc-profile fragment repo=.
	is "${lines[0]}" 'Repository profile (evidence-backed, local):'
	is "${lines[3]}" '- script.test=npm test (from package.json)'
	touch go.mod
	run -0 tc-profile fragment repo=.
	is "$output" ''
}

@test "the fragment keeps to its limit, and says where it was cut" {
	local whole limit
	tc-profile facts repo=.
	whole=$(tc-profile fragment repo=. | wc -c)
	for limit in 59 100 $((whole - 1)); do
		LOKI_REPO_PROFILE_MAX_CHARS=$limit tc-profile fragment repo=. >../text
		(($(wc -c <../text) <= limit))
		is "$(tail -n 1 ../text)" '- (truncated)'
	done
	is "$(LOKI_REPO_PROFILE_MAX_CHARS=$whole tc-profile fragment repo=. | wc -c)" "$whole"
	LOKI_REPO_PROFILE_MAX_CHARS=58 silent tc-profile fragment repo=.
	LOKI_REPO_PROFILE_MAX_CHARS=0 silent tc-profile fragment repo=.
}

@test "with no facts there is no fragment" {
	rm package.json
	is "$(tc-profile facts repo=. | jq -c .facts)" '[]'
	run -0 tc-profile fragment repo=.
	is "$output" ''
}

@test "while off, the three say so and touch no file" {
	unset LOKI_REPO_PROFILE
	run -0 tc-profile facts repo=.
	is "$output" '{"status":"off"}'
	run -0 tc-profile status repo=.
	is "$output" '{"status":"off"}'
	[[ ! -e .loki ]]
	tc-profile facts --on repo=.
	run -0 tc-profile fragment repo=.
	is "$output" ''
}

@test "the Loki folder is LOKI_DIR, else .loki in the repository" {
	cd ..
	LOKI_DIR=elsewhere tc-profile facts repo=shop
	[[ -f elsewhere/profile/repo-profile.json && ! -e shop/.loki ]]
	tc-profile facts <<<'{"repo":"shop/"}'
	is "$(jq -r .namespace shop/.loki/profile/repo-profile.json)" shop
}

@test "a repo that is not a folder is refused" {
	run -2 tc-profile facts repo=nowhere
	has "$output" 'repo: expected a folder'
	run -2 tc-profile discover repo=package.json
}

@test "every decision replays with the repository gone, and keeps no script body" {
	local verb
	tc-profile facts repo=.
	for verb in discover gate status fragment brief show; do
		tc-profile "$verb" repo=. runId=r taskId=t --record ../journal
	done
	cd .. && rm -r shop
	TC_NOW=2040-01-01T00:00:00Z run -0 tc-profile --replay journal -r result
	is "${lines[*]}" 'same same same same same same'
	is "$(jq -r .runId journal | uniq)" r
	lacks "$(<journal)" hunter2
}
