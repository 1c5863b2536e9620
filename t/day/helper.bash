# For the suites in this folder, run.bash loads this file instead of ../helper.bash.  It adds a
# stand-in for GitHub, which is a mock API and a bare repository.

load ../helper
load ../steer

# Git pushes to the bare repository.  The remote's fetch URL serves only to point gh at the mock.
add_github() {
	add_remote
	git remote set-url origin http://github.localhost/shop/shop.git
	git remote set-url --push origin "$REMOTE"
	printf '#!/bin/sh\nexec %q %q "$@"\n' "$ROOT/t/day/isolate" "$BATS_TEST_TMPDIR" >"$BATS_TEST_TMPDIR/bin/gh"
	chmod +x "$BATS_TEST_TMPDIR/bin/gh"
	PULLS=$BATS_TEST_TMPDIR/pulls.json
}

# Prints each pull request as HEAD>BASE, without the stack's prefix.  The state follows unless the
# pull request is open.
pulls() {
	jq -r 'map("\(.headRefName)>\(.baseRefName)\(if .state == "OPEN" then "" else ":" + .state end)" |
		gsub("tc-stack/[^/]*/"; "")) | join(" ")' "$PULLS"
}

# amend_pulls FILTER: changes the pull requests with a jq filter, as someone on GitHub might.
amend_pulls() {
	jq "$1" "$PULLS" >"$PULLS.new"
	mv "$PULLS.new" "$PULLS"
}
