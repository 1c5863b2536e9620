# Judging the working directory's change as a run would, with tc-profile and real runners.
# The gate is one check, $GATE.

load helper

# prove NAME TREE: runs the gate in a fresh copy of the tree, and prints its checks.
prove() {
	local root=$TMPDIR/tree code=0
	rm -rf "$root" "$TMPDIR/pytest.xml" && mkdir "$root" && git archive "$2" | tar -xC "$root"
	(cd "$root" && PYTEST_ADDOPTS=$(tc-profile reporting "folder=$TMPDIR" -r variables.PYTEST_ADDOPTS) \
		sh -c "$GATE") >"$TMPDIR/$1.log" 2>&1 </dev/null || code=$?
	touch "$TMPDIR/pytest.xml" && mv "$TMPDIR/pytest.xml" "$TMPDIR/$1.xml"
	echo "[{\"name\":\"test\",\"exitCode\":$code,\"root\":\"$root\",
		\"outputFile\":\"$TMPDIR/$1.log\",\"reportFile\":\"$TMPDIR/$1.xml\"}]"
}

start_from_here() {
	export LOKI_DIR=$TMPDIR/loki
	commit_all
	tc-profile baseline revision=abc "checks:=$(prove base HEAD)" \
		"gate:=$(jq -n --arg cmd "$GATE" '[{name: "test", $cmd}]')" >/dev/null
}

# experiment RUN TREE OTHER: the checks of that run, on TREE with its paths as OTHER has them.
experiment() {
	local paths
	[[ $(jq ".$1Only | length" "$TMPDIR/runs") != 0 ]] || { echo '[]' && return; }
	mapfile -t paths < <(jq -r ".$1Paths[]" "$TMPDIR/runs")
	git read-tree "$2" && git reset -q "$3" -- "${paths[@]}"
	prove "$1" "$(git write-tree)"
}

# judge: prints `red`, or `demonstrated` or `green` and then the kinds of attention.
# The change is undone.
judge() {
	local tree checks change
	git add -A && tree=$(git write-tree)
	git diff --cached -U1000000 --no-renames >"$TMPDIR/diff"
	git diff --cached -z --name-only --no-renames >"$TMPDIR/changed"
	git diff --cached -z --name-only --no-renames --diff-filter=A >"$TMPDIR/added"
	git diff --cached -z --name-only --no-renames --diff-filter=D >"$TMPDIR/removed"
	change=("changedPaths@=$TMPDIR/changed" "addedPaths@=$TMPDIR/added"
		"removedPaths@=$TMPDIR/removed" "diffFile=$TMPDIR/diff")
	checks=$(prove proof "$tree")
	if tc-profile attribute baseSha=abc "checks:=$checks" "${change[0]}" >"$TMPDIR/answer"; then
		tc-profile experiments "${change[@]}" >"$TMPDIR/runs"
		tc-profile evidence "${change[@]}" "checks:=$checks" \
			"newTestsChecks:=$(experiment newTests HEAD "$tree")" \
			"oldTestsChecks:=$(experiment oldTests "$tree" HEAD)" >"$TMPDIR/answer"
		jq -r '[.proof // "green", .attention[].kind] | join(",")' "$TMPDIR/answer"
	else
		jq -r 'select(.reason) | "red"' "$TMPDIR/answer"
	fi
	git read-tree "$tree" && git reset -q --hard
}

# changes: each line of standard input is what judge should print, and a change to make.
changes() {
	local expected change wrong=0
	while read -r expected change; do
		eval "$change"
		is "$change: $(judge)" "$change: $expected" || { wrong=1 && cat "$TMPDIR/answer"; }
	done
	return "$wrong"
}
