#!/usr/bin/env bats
# Jobs on workers, whose launchers are scripts here.  t/cluster has Slurm and ssh.
# shellcheck disable=SC2016,SC2154 # scripts are expanded where they run; bats sets $stderr

load run

# launcher NAME SCRIPT: a worker's command.  Its script has the number of the job in $n.
launcher() {
	printf '#!/usr/bin/env bash\necho >>"$0.count"; n=$(wc -l <"$0.count")\n%s\n' "$2" >"$AGENTS/$1"
	chmod +x "$AGENTS/$1"
	export TC_WORKSPACES=$BATS_TEST_TMPDIR
}

losses() {
	jq -r 'select(.step == "lost") | "\(.worker) \(.reason)"' "$JOURNAL"
}

attempts() {
	jq -s 'map(select(.type | IN("retry.attempt", "fallback.attempt", "fix.rung"))) | length' "$JOURNAL"
}

@test "every job runs on a worker, and its work, logs and ignored files come back" {
	plan '.tasks = [task("a"), task("b") + {paths: ["src/b", "src/.gitmodules"]}] | .setup = "pwd >made.ignored" | .repair = "rm -f src/b"'
	agent a.coder 'pwd >&2; echo a >src/a; echo note >mine.ignored; ((n > 1)) || echo stray >stray'
	agent b.coder 'echo broken >src/b'
	agent b.fixer 'echo b >src/b; printf "[submodule \"m\"]\nupdate = !make\n" >src/.gitmodules'
	launcher one 'echo Welcome; exec "$@"'
	go 0 --worker "2/$AGENTS/one" --worker local
	is "$(git ls-tree -r --name-only tc/r | xargs)" '.gitignore check.sh src/.gitmodules src/a src/b src/start'
	has "$(cat "$STATE"/tasks/a/*/stderr)" /worker/
	is "$(cat "$STATE"/ignored/a/*/mine.ignored | uniq)" note
	is "$(git show "$(events retry.attempt .savedRef)":stray)" stray
	silent jq 'select(.type == "step.ended" and (.step | IN("baseline", "code", "review", "fix", "repair")) and
		(.bytesSent | not))' "$JOURNAL"
	silent find "$STATE" -name made.ignored
	silent losses
}

@test "no key is sent, and no copy unless that is asked for" {
	echo copied-secret >env.ignored
	plan '.copy = ["env.ignored"]'
	preset '.seats.coder.env = {MY_API_KEY: "key-secret", COLOUR: "green", MAX_TOKENS: "8000"}'
	agent coder 'echo "${MY_API_KEY-none} $COLOUR$MAX_TOKENS $(cat env.ignored)" >src/a'
	launcher one 'tee -a "$0.sent" | "$@"'
	go 0 --worker "$AGENTS/one"
	has "$stderr" --send-copies
	is "$(git show tc/r:src/a)" 'none green8000 '
	run -1 grep -a -e -secret -e "$STATE" "$AGENTS/one.sent"

	plan '.copy = ["env.ignored"] | .tasks += [task("b")]'
	agent coder 'tr a-z A-Z <env.ignored >src/b'
	go 0 --worker "$AGENTS/one" --send-copies
	is "$(git show tc/r:src/b), $(grep -ac copied-secret "$AGENTS/one.sent")" 'COPIED-SECRET, 1'
}

@test "a job that is lost in any way runs again, lands once and costs no attempt" {
	launcher one 'case $n in
		1) echo "no route to host" >&2; exit 255 ;;
		3) "$@" | sed -u "/\"kind\":\"receipt\"/{s/.\{40\}$//;q}" ;;
		4) "$@" | sed -u "/\"kind\":\"receipt\"/s/^tc-job [0-9a-f]*/tc-job 0123456789abcdef/" ;;
		6) "$@" | sed -u "/\"kind\":\"receipt\"/Q" ;;
		*) exec "$@" ;;
		esac'
	go 0 --worker "$AGENTS/one"
	is "$(landed), $(attempts)" 'a, 0'
	is "$(losses | tail -n 3)" '0 it sent a message that is cut short or garbled
0 it answered for another attempt
0 its output ended before its receipt'
	is "$(jq -rs 'first(.[] | select(.step == "lost")) | "\(.exitCode) \(.evidence)"' "$JOURNAL")" '255 no route to host'
}

@test "what a worker sends back is checked before it is used" {
	launcher one 'edit() { exec sed -u "$1" < <(exec "${@:2}" <&0); }
		case $n in
		2) edit "s|\"logFile\":\"[^\"]*\"|\"logFile\":\"/etc/passwd\"|" "$@" ;;
		3) edit "s|\"path\":\"job/stdout\"|\"path\":\"job/answer\"|" "$@" ;;
		5) edit "s|\"outcome\":|\"commit\":\"abc\",\"taskId\":\"b\",&|" "$@" ;;
		6) edit "s|\"path\":\"job/gate/|&../../../../|" "$@" ;;
		*) exec "$@" ;;
		esac'
	launcher two 'case $n in
		2) exec sed -u "s|\"taskHead\":\"[0-9a-f]*\"|\"taskHead\":\"$(git mktree </dev/null)\"|" < <(exec "$@" <&0) ;;
		3) exec env LC_ALL=C sed -u "s|^PACK\(.\{8\}\).|PACK\1x|" < <(exec "$@" <&0) ;;
		*) exec "$@" ;;
		esac'
	go 0 --worker "$AGENTS/one"
	has "$(losses)" "its logFile is not in the job's folder"
	has "$(losses)" 'a file that no job leaves: job/answer'
	has "$(losses)" 'a file that has no place here'
	is "$(events step.ended '.commit | values')" "$(git rev-parse tc/r)"

	plan '.tasks += [task("b")]'
	echo >"$AGENTS/two.count"
	agent coder 'result "{\"costUsd\":1}"; echo b >src/b'
	go 0 --worker "$AGENTS/two"
	has "$(losses)" 'names work that it did not send'
	has "$stderr" 'cost: $3.00'
	is "$(losses | wc -l), $(landed), $(attempts)" '5, a b, 0'
	git fsck --no-dangling --no-progress
}

@test "a worker of another version or with no boundary is left out, and with none the run exits 3" {
	launcher old 'sed -u "s/\"version\":\"[^\"]*\"/\"version\":\"0.9\"/" | "$@"'
	mkdir "$AGENTS/bin" && ln -s "$(type -P false)" "$AGENTS/bin/bwrap"
	launcher bare 'PATH=$AGENTS/bin:$PATH TC_SANDBOX=bwrap exec "$@"'
	launcher down 'exit 255'
	go 3 --worker "$AGENTS/old" --worker "$AGENTS/bare" --worker "$AGENTS/down"
	has "$stderr" 'no worker is left'
	is "$(cat "$AGENTS"/{old,bare,down}.count | wc -l), $(calls)" '5, 0'
	run --separate-stderr tc-run --state "$STATE" status
	has "$output" 'install the same on both'
	has "$output" 'neither bubblewrap nor Landlock'
	go 0 --worker "$AGENTS/down" --worker local
	is "$(landed), $(attempts)" 'a, 0'
}

@test "a job ends when tc-run is killed, and the same command carries on" {
	meeting alive
	launcher one 'exec "$@"'
	agent coder '((n > 1)) || { exec 5>"$AGENTS/log/alive"; echo >&5; exec sleep 600; }; echo a >src/a'
	go_on --worker "$AGENTS/one"
	exec 5<"$AGENTS/log/alive"
	read -r -t 60 -u 5
	kill -KILL "$BACKGROUND"
	run -0 timeout 60 cat <&5
	go 0 --worker "$AGENTS/one"
	is "$(landed), $(attempts)" 'a, 0'
}

@test "a worker is asked for in plain words, and doctor asks each" {
	go 2 --worker 0/ssh
	has "$stderr" '[N/]COMMAND'
	launcher down 'echo "no route to host" >&2; exit 255'
	run -1 tc-run --preset "$PRESET" --worker env --worker "$AGENTS/down" doctor
	has "$output" "worker 1, env: $(tc-run --version)"
	has "$output" "worker 2, $AGENTS/down: no route to host"
}

@test "a worker cannot send back more than a job may" {
	launcher one 'announce() { exec sed -u "/\"kind\":\"greeting\"/{p;s|{.*|$1|}" < <(exec "${@:2}" <&0); }
		case $n in
		1) announce "{\"kind\":\"pack\",\"length\":$((513 << 20))}" "$@" ;;
		2) announce "{\"kind\":\"file\",\"path\":\"job/stdout\",\"length\":$((129 << 20))}" "$@" ;;
		3) announce "{\"kind\":\"progress\",\"length\":$((17 << 20))}" "$@" ;;
		esac'
	go 3 --worker "$AGENTS/one"
	is "$(losses)" '0 it sent more than a job may
0 it sent more files, or larger, than a job may
0 it sent a longer log than a job may'
}

@test "a nested repository's history comes back, and a killed job leaves nothing in a worker's way" {
	agent coder 'echo a >src/a; ((n > 1)) || { git init -q inner && git -C inner commit -q --allow-empty -m Inner; }'
	launcher one 'if ((n == 2)); then
			git=$(echo "$TC_WORKSPACES"/trustcore-*/worker/*/git)
			git -C "$git" update-ref refs/tc/gone/a/work "$(git -C "$git" rev-list -1 --all)"
			: >"$git/packed-refs.lock"
		fi
		exec "$@"'
	go 0 --worker "$AGENTS/one"
	silent losses
	is "$(git --git-dir "$STATE"/tasks/a/*/nested.*/git log --format=%s)" Inner
	silent git -C "$TC_WORKSPACES"/trustcore-*/worker/*/git for-each-ref refs/tc
}

@test "a worker runs its own copy of a shipped wrapper" {
	launcher one 'tee -a "$0.sent" | "$@"'
	run tc-run --state "$STATE" --preset canary --worker "$AGENTS/one" "$PLAN"
	grep -aq '"path":"wrappers/' "$AGENTS/one.sent"
	is "$(jq -s 'first(.[] | select(.type == "step.ended" and .step == "code")).exitCode' "$JOURNAL")" 0
}
