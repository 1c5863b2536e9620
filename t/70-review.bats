#!/usr/bin/env bats
# tc-review: verdicts, what has to be reviewed, the gate and the ladder.
# shellcheck disable=SC2016 # expanded by the check

load helper

PASS='{"verdict":"PASS","findings":[]}'

@test "a verdict is one object, bare or in one fence, and FAIL is exit 1" {
	for message in "$PASS" $'\xef\xbb\xbf \r\n'"$PASS"$'\r\n' $'```json\n'"$PASS"$'\n```\n' "\`\`\`$PASS\`\`\`"; do
		run -0 tc-review <<<"$message"
		is "$output" "$PASS"
	done
	run -1 tc-review -r findings.0.message <<<'{"verdict":"FAIL","findings":[{"severity":"high","path":null,"message":"```"}]}'
	is "$output" '```'
}

@test "every malformed verdict is exit 2" {
	while IFS= read -r message; do
		run -2 --separate-stderr tc-review verdict < <(printf %b "$message")
		has "$(field .error)" 'not a verdict'
	done <<-END

		PASS
		"PASS"
		[$PASS]
		Looks good. $PASS
		$PASS Looks good.
		$PASS\\n$PASS
		$PASS\\0
		\`\`\`\\n$PASS
		\`\`\`\\n$PASS\\n\`\`\`\\n\`\`\`\\n$PASS\\n\`\`\`
		{"verdict":"PASS","findings":[]
		{"verdict":"pass","findings":[]}
		{"verdict":"PASS FAIL","findings":[]}
		{"verdict":true,"findings":[]}
		{"verdict":"PASS"}
		{"findings":[]}
		{"verdict":"PASS","findings":null}
		{"verdict":"PASS","findings":["fine"]}
		{"verdict":"FAIL","verdict":"PASS","findings":[]}
		{"verdict":"PASS","findings":[],"note":""}
		{"verdict":"PASS","findings":[],"schema_version":1}
		{"verdict":"PASS","findings":[{"severity":"low","message":"m"}]}
		{"verdict":"PASS","findings":[{"severity":"low","path":1,"message":"m"}]}
		{"verdict":"PASS","findings":[{"path":null,"message":"m"}]}
		{"verdict":"PASS","findings":[{"severity":"low","path":null}]}
		{"verdict":"PASS","findings":[{"severity":"low","path":null,"message":"m","line":1}]}
	END
}

@test "only low and normal risk may skip a review" {
	run -0 tc-review required -r required <<<'{"risk":"low"}{"risk":"normal"}{"risk":"high"}{"risk":"unknown"}{}{"risk":"LOW"}{"risk":0}'
	is "${lines[*]}" 'false false true true true true true'
}

@test "a change to what judges the work is never skipped" {
	while read -r path reason; do
		is "$(tc-review required risk=low "changedPaths+=$path" addedPaths+=t/new.t addedPaths+=conftest.py \
			'gate+={"name":"n","cmd":"./bin/verify --all"}' -r reason)" "$reason"
	done <<-END
		web/package.json manifest_changed:web/package.json
		Cargo.lock manifest_changed:Cargo.lock
		.github/workflows/ci.yml ci_changed:.github/workflows/ci.yml
		src/a_test.go test_changed:src/a_test.go
		conftest.py test_changed:conftest.py
		bin/verify gate_changed:bin/verify
		bin/ver risk:low
		t/new.t risk:low
		src/contest.c risk:low
	END
}

@test "the gate runs every check, or only those named, and is red if any is" {
	gate='gate=[{"name":"a","cmd":"echo out; echo err >&2; exit 3"},{"name":"b/c","cmd":"true"}]'
	run -1 tc-review gate "$gate"
	is "$(field '[.green, (.checks[] | .name, .exitCode, .timedOut, .root == env.PWD)]')" '[false,"a",3,false,true,"b/c",0,false,true]'
	is "$(cat "$(field '.checks[0].outputFile')")" $'out\nerr'
	run -0 tc-review gate "$gate" only=b/c
	run -2 tc-review gate "$gate" only=d
	run -2 tc-review gate 'gate=[]'
}

@test "a check that overruns is red, however it then exits" {
	run -1 tc-review gate 'gate=[{"name":"a","cmd":"trap \"exit 0\" TERM; tail -f /dev/null & wait","timeoutSeconds":0.2}]'
	is "$(field '.checks[0].timedOut')" true
}

@test "the gate leaves a dirty tree as it found it, and the index unwritten" {
	mkdir folder kept.o
	for name in clean edited removed folder/inner kept.o/old; do echo "$name" >$name; done
	echo '*.o' >.gitignore
	commit_all
	echo mine >edited
	echo mine >untracked
	ln -s clean link
	rm removed
	look() { find . -path ./.git -prune -o -printf '%p %m %l\n' | sort; git diff; cat untracked; }
	before=$(look) index=$(sha256sum .git/index)
	run -0 tc-review gate 'cmd=for f in clean edited untracked removed new new.o kept.o/new; do echo x >$f; done
		chmod +x clean; rm link; rm -r folder; ln -s kept.o folder; mkdir -p a/b; chmod 0 a'
	is "$(sha256sum .git/index)" "$index"
	is "$(look)" "$before"
}

@test "a check may use what the one before it built, and keepIgnored keeps that" {
	echo '*.o' >.gitignore
	commit_all
	run -0 tc-review gate keepIgnored=true 'gate=[{"name":"build","cmd":"touch a.o b"},{"name":"test","cmd":"ls a.o b"}]'
	is "$(ls)" a.o
}

@test "rung names each rung once for a base, and is exhausted at the end or at stop-loss" {
	identity=(runId=r taskId=t failureClass=gate failureFingerprint=f baseHead=b)
	: >journal
	for rung in dependency-repair fixer stronger-fixer; do
		is "$(tc-review rung "${identity[@]}" taskHead=h -r rung <journal)" $rung
		tc-ledger append -j journal "${identity[@]}" "taskHead=$rung" type=fix.rung rung=$rung outcome=failed
	done
	run -1 tc-review rung -j journal "${identity[@]}" taskHead=h -r rung
	is "$output" exhausted
	is "$(tc-review rung -j journal "${identity[@]}" baseHead=other -r rung)" dependency-repair
	for _ in 1 2 3; do tc-ledger append -j journal "${identity[@]}" taskId=u type=retry.attempt outcome=failed; done
	run -1 tc-review rung -j journal "${identity[@]}" taskId=u
}

@test "with no boundary there is no review, and a coder runs and says so" {
	printf '#!/bin/sh\nexit 1\n' >"$BATS_TEST_TMPDIR/bin/bwrap"
	chmod +x "$BATS_TEST_TMPDIR/bin/bwrap"
	is "$(tc-review boundary -r boundary)" landlock
	export TC_SANDBOX=bwrap
	run -1 tc-review boundary
	run -1 tc-review run -- sh -c "touch ran; echo '$PASS'"
	is "$(field .voided) $(ls)" 'no_boundary '
	is "$(tc-park run -r boundary -- touch ran) $(ls)" 'none ran'
	TC_SANDBOX=chroot run -2 tc-review boundary
}
