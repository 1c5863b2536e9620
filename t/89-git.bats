#!/usr/bin/env bats
# tc-run and the user's git: its settings, its version, and what its refs hold.
# shellcheck disable=SC2016,SC2154 # scripts are expanded where they run; bats sets $stderr

load proofs

@test "every commit and tree that the journal names is held by a ref" {
	plan '.tasks = [task("again", "stray", "mended", "red", "a", "b")] |
		.gate[0].cmd = "sh check.sh && test $(cat src/* | grep -c lock) -lt 2"'
	take_notes
	agent again.coder 'echo "version $n" >src/again'
	agent again.reviewer 'if ((n < 3)); then fail no; else pass; fi'
	agent stray.coder 'echo "$n" >src/stray; ((n > 1)) || touch outside'
	agent mended.coder 'echo broken >src/mended'
	agent red.coder 'echo broken >src/red'
	agent mended.fixer 'echo mended >src/mended'
	agent red.fixer 'echo broken still >src/red'
	agent red.resolver :
	agent a.coder 'after b; echo lock >src/a'
	agent b.coder 'note b; echo lock >src/b'
	agent resolver 'echo shares >"src/$TC_TASK"'
	finishes 1 -j 6
	jq -r '.. | strings | select(test("^[0-9a-f]{40}$"))' "$JOURNAL" | sort -u |
		git cat-file --batch-check | awk '$2 == "commit" || $2 == "tree" { print $1 }' >../named
	git rev-list --objects --no-object-names --all | sort >../held
	(($(wc -l <../named) > 12))
	run -0 comm -23 ../named ../held
	is "$output" ''
}

@test "git gc during a gate takes nothing that the run needs" {
	meeting asked
	meeting collected
	watched '.tasks = [task("a"), task("b") + {blockedBy: ["a"]}]' \
		"echo >'$AGENTS/log/asked'; cat '$AGENTS/log/collected'"
	while read -r <"$AGENTS/log/asked"; do
		git gc -q --prune=now || :
		echo >"$AGENTS/log/collected"
	done >/dev/null 2>&1 3>&- &
	# shellcheck disable=SC2034 # teardown ends it
	BACKGROUND=$!
	go 0
	is "$(landed)" 'a b'
	git fsck --no-dangling
}

@test "when the run's folder is gone, no advice and no new run loses what it did" {
	plan '.tasks = [task("a", "b")]'
	agent b.coder 'echo broken once >src/b'
	go 1
	tip=$(git rev-parse tc/r) work=$(git rev-parse refs/tc/r/b/work)
	rm -rf "$STATE"
	go 2
	has "$stderr" merge
	has "$stderr" rename
	[[ ! $stderr =~ delete\ (it|the\ branch|tc/r)|branch\ -[dD] ]]
	is "$(git rev-parse tc/r)" "$tip"
	git branch -m tc/r earlier
	agent b.coder 'echo broken twice >src/b'
	go 1
	is "$(git show refs/tc/r/b/work:src/b)" 'broken twice'
	has "$(git rev-list --all)" "$work"
}

@test "a new script is executable though core.fileMode is false" {
	git config core.fileMode false
	plan '.tasks[0].check = "src/a"'
	agent coder 'printf "#!/bin/sh\n" >src/a; chmod +x src/a'
	go 0
	is "$(result_of a) $(git ls-tree --format='%(objectmode)' tc/r src/a)" 'green 100755'
}

@test "a global autocrlf keeps carriage returns out of commits" {
	git config --global core.autocrlf input
	agent coder 'printf "one\r\ntwo\r\n" >src/a'
	go 0
	is "$(git cat-file blob tc/r:src/a)" $'one\ntwo'
}

@test "an LFS object that cannot be fetched stays a pointer, and a new file becomes one" {
	git lfs install --skip-repo
	echo '*.bin filter=lfs -text' >.gitattributes
	printf 'version https://git-lfs.github.com/spec/v1\noid sha256:%064d\nsize 12\n' 1 >absent.bin
	commit_all
	plan '.tasks[0].paths = ["src"] | .tasks[0].check = "grep -x content src/a.bin"'
	agent coder 'echo content >src/a.bin'
	go 0
	is "$(changed)" src/a.bin
	has "$(git cat-file blob tc/r:src/a.bin)" "oid sha256:$(echo content | sha256sum | cut -c 1-64)"
}

@test "a repository of another owner works where the user's safe.directory allows it" {
	if ((EUID == 0)); then
		chown -R 65534 .
		git config --global safe.directory "$PWD"
	else
		export GIT_TEST_ASSUME_DIFFERENT_OWNER=1
		git config --global safe.directory '*'
	fi
	go 0 --land
	is "$(<src/a)" a
}

@test "no hook of the repository's configuration runs" {
	git init -q --bare ../bare.git
	take_notes
	for event in reference-transaction post-index-change post-checkout post-merge pre-push; do
		git config "hook.spy-$event.event" "$event"
		git config "hook.spy-$event.command" "note hook:$event; :"
	done
	ln -s "$ROOT/t/fixtures/git-with-hooks" "$BATS_TEST_TMPDIR/bin/git"
	hash -r
	git update-ref refs/tried HEAD
	has "$(notes 'hook:.*')" reference-transaction
	: >"$NOTES"
	go 0 --land --push ../bare.git
	is "$(sort -u "$NOTES" | xargs), $(<src/a)" ', a'
}

@test "--notify has the user's git settings from the environment, and none of the run's" {
	git config hook.spy.event post-merge && git config hook.spy.command true
	export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=my.setting GIT_CONFIG_VALUE_0=kept
	go 0 --notify "git config --get-regexp '^my[.]|[.]enabled\$' >>'$BATS_TEST_TMPDIR/seen'"
	is "$(sort -u "$BATS_TEST_TMPDIR/seen")" 'my.setting kept'
}

@test "a git that is too old is refused before anything is spent" {
	program git "case \$* in
		version | --version | *' version' | *' --version') echo 'git version 2.37.7' ;;
		*merge-tree*) echo 'usage: git merge-tree <base-tree> <branch1> <branch2>' >&2; exit 129 ;;
		*) exec '$(command -v git)' \"\$@\" ;;
		esac"
	go 2
	has "$stderr" 2.38
	is "$(calls)" 0
}
