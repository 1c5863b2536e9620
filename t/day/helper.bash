# What run.bash loads for the suites here: the usual helpers, and a GitHub that is a mock and a folder.

load ../helper
load ../steer

# Git pushes to the folder, and gh takes the remote for the mock's repository.  Nothing fetches.
add_github() {
	add_remote
	git remote set-url origin http://github.localhost/shop/shop.git
	git remote set-url --push origin "$REMOTE"
	printf '#!/bin/sh\nexec %q %q "$@"\n' "$ROOT/t/day/isolate" "$BATS_TEST_TMPDIR" >"$BATS_TEST_TMPDIR/bin/gh"
	chmod +x "$BATS_TEST_TMPDIR/bin/gh"
	PULLS=$BATS_TEST_TMPDIR/pulls.json
}

# Each pull request as HEAD>BASE, without the stack's prefix, and its state unless it is open.
pulls() {
	jq -r 'map("\(.headRefName)>\(.baseRefName)\(if .state == "OPEN" then "" else ":" + .state end)" |
		gsub("tc-stack/[^/]*/"; "")) | join(" ")' "$PULLS"
}

# amend_pulls FILTER: what someone else does on GitHub.
amend_pulls() {
	jq "$1" "$PULLS" >"$PULLS.new"
	mv "$PULLS.new" "$PULLS"
}
