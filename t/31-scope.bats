#!/usr/bin/env bats
load helper

# outside JSON SCOPE PATH...
outside() {
	local path changed=()
	for path in "${@:3}"; do
		changed+=("changedPaths+=$path")
	done
	run "-$([[ $1 == '[]' ]] && echo 0 || echo 1)" tc-manifest scope "paths=$2" "${changed[@]}"
	is "$(field .outOfScope)" "$1"
}

@test "a scope holds itself and what is under it" {
	outside '[]' src src src/a ./src/b/c src/..x
	outside '["srcery","sr","doc/src"]' src srcery sr doc/src srcery
	outside '["src"]' src/a src
	outside '[]' . .github/x y
	outside '[]' '**' y
	outside '["../y","/y"]' . ../y /y
}

@test "git's quoted form is read, and a broken one is only a name" {
	outside '[]' 'src/café' '"src/caf\303\251/a\tb\"\\"'
	outside '["doc/é"]' src '"doc/\303\251"'
	outside '["src/../x"]' src '"src/\056\056/x"'
	outside '["\"src/a","\"src/\\q\"","\"src/\\000\""]' src '"src/a' '"src/\q"' '"src/\000"'
}

@test "a rename is both of its paths" {
	outside '["doc/b"]' src 'src/a -> doc/b'
	outside '["doc/a b"]' src '"doc/a b" -> "src/c -> d"'
}

@test "a NUL-separated name is literal, also in replay" {
	printf '%s\0' '"src/a"' 'src/a -> b' $'src/new\nline' $'doc/\xff' >changed
	tc-manifest scope paths=src changedPaths@=changed --record journal -z -r outOfScope >out || :
	cmp out <(printf '%s\0' '"src/a"' $'doc/\xff')
	is "$(tc-manifest --replay journal -r result)" same
}

@test "what git itself prints is in scope, quoted or not" {
	mkdir src
	commit_all
	touch src/é $'src/a\tb' 'src/"q"'
	commit_all
	git diff-tree -r -z --name-only HEAD^ HEAD >../changed
	tc-manifest scope paths=src changedPaths@=../changed
	git diff-tree -r --name-only HEAD^ HEAD | jq -Rn '{paths: ["src"], changedPaths: [inputs]}' | tc-manifest scope
}

@test "a manifest in scope brings its lockfile, and no other" {
	outside '[]' package.json package-lock.json
	outside '["Cargo.lock","web/yarn.lock"]' package.json Cargo.lock web/yarn.lock
	outside '[]' crates/a crates/a/Cargo.toml Cargo.lock
	outside '["Cargo.lock"]' crates/a crates/a/lib.rs Cargo.lock
	outside '["Cargo.toml","Cargo.lock"]' src Cargo.toml Cargo.lock
	run -0 tc-manifest validate --on name=a paths=go.mod changedPaths=go.sum baseSha=b headSha=b acceptanceMet=true
}

@test "foreign paths are out of every scope" {
	run -1 tc-manifest scope paths=. changedPaths=a foreignPaths+=vendor/sub foreignPaths+=
	is "$output" '{"outOfScope":["vendor/sub"]}'
	run -0 tc-manifest scope paths=. changedPaths=a foreignPaths@=<(printf '\0')
}

@test "scope refuses a bad scope, and a request that does not say what changed" {
	run -2 tc-manifest scope paths=../x changedPaths=a
	run -2 tc-manifest scope paths=src
	has "$output" 'changedPaths is missing'
}

@test "a changed manifest or lockfile calls for setup" {
	run -0 tc-manifest kinds changedPaths+=a.js changedPaths+=web/package.json
	is "$output" '{"needsSetup":true}'
	run -0 tc-manifest kinds changedPaths=uv.lock
	run -1 tc-manifest kinds changedPaths=a.js
	is "$output" '{"needsSetup":false}'
	run -1 tc-manifest kinds changedPaths@=/dev/null
}
