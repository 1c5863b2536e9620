#!/usr/bin/env bats
# npm projects with real dependencies.

load projects

# Only this reaches the registry, with the caller's own settings.  It leaves lockfiles and a cache.
setup_file() {
	local name
	for name in built served; do
		cp -R "$BATS_TEST_DIRNAME/$name" "$BATS_FILE_TMPDIR"
		(cd "$BATS_FILE_TMPDIR/$name" && npm install --cache ../cache --no-audit --no-fund \
			--no-update-notifier --no-omit-lockfile-registry-resolved --loglevel=error)
	done
	printf '%s\n' "registry=$(npm config get registry)" offline=true audit=false fund=false \
		update-notifier=false >"$BATS_FILE_TMPDIR/npmrc"
}

npm_project() {
	cp "$BATS_FILE_TMPDIR/npmrc" "$HOME/.npmrc"
	cp -R "$BATS_FILE_TMPDIR/cache" "$HOME/.npm"
	check_out "$BATS_FILE_TMPDIR/$1"
}

@test "an npm project whose tests load what prepare builds" {
	npm_project built
	is_refused 'Round the seconds' 'sed -i s/1000/100/ src/index.ts'
	lands 'src/minutes.ts test/minutes.js' 'Add minutes' '
		sed "s/seconds/minutes/; s/1000/60000/" src/index.ts >src/minutes.ts
		sed "s/seconds/minutes/g; s/120/2/g; s,\"\.\.\",\"../dist/minutes\"," test/seconds.js >test/minutes.js'
}

@test "an npm project whose tests serve files with Express" {
	npm_project served
	lands public/about.txt 'Add a page' 'echo About us. >public/about.txt'
	is_refused 'Serve HTML' 'sed -i s/.txt/.html/ app.js'
}
