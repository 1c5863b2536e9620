#!/usr/bin/env bats
# Workers through a real engine.  t/cluster/with starts it, and names it in $ENGINE.
# shellcheck disable=SC2016,SC2154 # scripts are expanded where they run; bats sets $stderr

BATS_TEST_DIRNAME=$BATS_TEST_DIRNAME/.. load run
eval "usual_$(declare -f setup); usual_$(declare -f teardown)"

# The agents' scripts are moved to the shared folder, because the nodes can see nothing else.
setup() {
	usual_setup
	mv "$AGENTS" "$CLUSTER/shared/$BATS_TEST_NUMBER"
	AGENTS=$CLUSTER/shared/$BATS_TEST_NUMBER PRESET=$CLUSTER/shared/$BATS_TEST_NUMBER/preset.json
	PATH=$CLUSTER/shared/bin:$PATH
	seats .
	if [[ $ENGINE == ssh ]]; then
		N1='ssh n1' N2="ssh -o ControlMaster=auto -o ControlPersist=60 -o ControlPath=$AGENTS/master n2"
	else
		N1='srun --export=HOME,PATH --chdir=/ -w n1' N2='srun --export=HOME,PATH --chdir=/ -w n2'
	fi
}

teardown() {
	nodes signal n1 CONT
	[[ ! ${BACKGROUND-} ]] || { kill "$BACKGROUND"; timeout 10 cat <&7; } || :
	find "$STATE" -name launcher -size +0 -exec tail -v {} + || :
	usual_teardown
}

seats() {
	preset ".seats[].env = {AGENTS: \"$AGENTS\"} | $1"
}

nodes() {
	CLUSTER=$CLUSTER ENGINE=$ENGINE "$ROOT/t/cluster/nodes" "$@"
}

# eventually COMMAND...: retries the command for 30 seconds.  That is half of the time after which a
# silent job would be ended anyway.
eventually() {
	local deadline=$((SECONDS + 30))
	while ((SECONDS < deadline)); do
		! "$@" &>/dev/null || return 0
		sleep 0.5
	done
	"$@"
}

jobs_left() {
	ps -o comm= -p "$({ nodes processes n1 && nodes processes n2; } | paste -sd,)" | sed -E '/^(bwrap|sshd|slurmd.*)$/d'
	[[ $ENGINE == ssh ]] || squeue -h
}

losses() {
	jq -r 'select(.step == "lost") | .reason' "$JOURNAL"
}

attempts() {
	jq -s 'map(select(.type | IN("retry.attempt", "fallback.attempt", "fix.rung"))) | length' "$JOURNAL"
}

# An agent that runs `hold` says which node it is on, and waits.  `held` sets NODE to that.
hold_calls() {
	meeting held
	exec 5<>"$AGENTS/log/held"
	agent "$1" "hold() { uname -n >\"\$AGENTS/log/held\"; sleep 600; }; $2"
}

held() {
	read -r -t 90 -u 5 NODE
}

@test "a night with a park, a FAIL, a red gate and a clash gives the tree that it gives here" {
	local here
	unset TC_NOW
	mkdir tests && echo true >tests/test_start.sh && echo 'for t in tests/*; do sh $t || exit; done' >>check.sh
	sed -i '1s/$/ || exit/' check.sh && commit_all
	plan '.tasks = [task("parks", "fails", "red")] + [task("left", "right") | .paths += ["tests/test_\(.id).sh"]] |
		.gate += [{name: "one-lock", cmd: "test $(cat src/* | grep -c lock) -lt 2"}] |
		.setup = "echo made >made.ignored"'
	seats '.probe = true'
	agent probe 'echo OK'
	agent parks.coder 'echo $n >>src/parks; ((n > 1)) || limit 2'
	agent fails.reviewer '((n > 1)) && pass || fail "Say more."'
	agent fails.coder 'echo $n >>src/fails'
	agent red.coder 'echo broken >src/red'
	agent red.fixer 'echo mended >src/red'
	# Both have begun before either lands, and `left` lands first.
	agent left.coder 'until [[ -e $AGENTS/log/right.coder.1 ]]; do sleep 0.5; done
		echo lock >src/left; echo "test -e src/left" >tests/test_left.sh'
	agent right.coder 'until [[ -e $AGENTS/log/left.landed ]]; do sleep 0.5; done; echo lock >src/right'
	agent resolver 'echo shares >src/right'

	night() {
		go_on "$@"
		until git cat-file -e tc/r:src/left 2>/dev/null; do kill -0 "$BACKGROUND"; sleep 0.5; done
		touch "$AGENTS/log/left.landed"
		ends 0
		is "$(events park.parked .taskId), $(calls 'fails reviewer') $(calls 'red fixer') $(calls 'right resolver')" \
			'parks, 2 1 1'
		is "$(jq -r 'select(.taskId == "left").proof' <<<"$output")" demonstrated
	}
	night -j 4
	here=$(git rev-parse tc/r:)
	git branch -qD tc/r && rm "$AGENTS"/log/*
	state_in "$BATS_TEST_TMPDIR/again"
	night --worker "2/$N1" --worker "2/$N2"
	is "$(git rev-parse tc/r:)" "$here"
	silent losses
	is "$(jq -r 'select(.bytesSent).worker' "$JOURNAL" | sort -u | xargs)" '0 1'
	silent jq 'select(.type == "step.ended" and (.step | IN("baseline", "probe", "code", "review", "fix", "resolve")) and
		(.bytesSent | not))' "$JOURNAL"

	run -0 sh -c "$N1 ls $AGENTS"
	run -2 sh -c "$N1 ls $STATE"
	run -2 sh -c "$N1 ls $PWD"
	printf 'test:\n\tsh check.sh\n' >Makefile && commit_all
	run -0 tc-run --preset "$PRESET" --worker "$N1" doctor
	has "$output" "worker 1, $N1: $(tc-run --version)"
}

@test "a launcher is killed, a node is killed and one is frozen, and the task lands once with no attempt spent" {
	hold_calls coder '((n > 3)) || hold; echo $n >src/a'
	TC_WORKER_SILENCE=10 go_on --worker "echo \$\$ >$AGENTS/launcher; exec $N1" --worker "$N2"
	held
	is "$NODE" n1
	kill -KILL "$(<"$AGENTS/launcher")"

	held
	is "$NODE" n2
	nodes signal n2 KILL

	held
	is "$NODE" n1
	nodes boot n2
	nodes signal n1 STOP
	await '.step == "lost" and .worker == 0 and (.reason | test("silent"))'
	nodes signal n1 CONT
	ends 0
	is "$(landed), $(git show tc/r:src/a), $(attempts)" 'a, 4, 0'
	run --separate-stderr tc-run --state "$STATE" status
	has "$output" 'orker 1 lost'
	has "$output" 'it was silent for 10 seconds'
	has "$output" 'orker 2 lost'
	eventually silent jobs_left
}

@test "a banner is passed over, and no cut or late receipt, other version or lack of a boundary counts" {
	mkdir "$AGENTS/bin" && ln -s /bin/false "$AGENTS/bin/bwrap"
	cat >"$AGENTS/login" <<-'EOF'
		cd "${0%/*}" && how=$1 && shift
		printf 'Welcome to\r\nthe cluster'
		echo >>"$how.count"
		case $how$(wc -l <"$how.count") in
		old*) sed -u 's/"version":"[^"]*"/"version":"0.9"/' | "$@" ;;
		bare*) PATH=$PWD/bin:$PATH TC_SANDBOX=bwrap "$@" ;;
		good1) "$@" | tee earlier ;;
		good2) "$@" | sed -u '/"kind":"receipt"/{s/.\{40\}$//;q}' ;;
		good4) "$@" | sed -u '/"kind":"receipt"/Q' && grep -a '"kind":"receipt"' earlier ;;
		*) "$@" ;;
		esac
	EOF
	go 0 --worker "$N1 sh $AGENTS/login old" --worker "$N1 sh $AGENTS/login bare" --worker "$N2 sh $AGENTS/login good"
	is "$(landed), $(attempts)" 'a, 0'
	is "$(losses | tail -n +3)" $'it sent a message that is cut short or garbled\nit answered for another attempt'
	run --separate-stderr tc-run --state "$STATE" status
	has "$output" 'install the same on both'
	has "$output" 'neither bubblewrap nor Landlock'
	has "$output" 'another attempt'
}

# Slurm's node has room for two jobs, so there the third is still in the queue.
@test "a skipped task's job ends, none is left after kill -9, and the same command carries on" {
	plan '.tasks = [task("a", "b", "c", "d")]'
	hold_calls coder '[[ -e $AGENTS/log/go ]] || hold; echo "$TC_TASK" >"src/$TC_TASK"'
	go_on --worker "4/$N2"
	held && held
	running() { { nodes processes n2 | xargs ps -o comm= | grep -x sleep; [[ $ENGINE == ssh ]] || squeue -h -t PD; } | wc -l; }
	has_jobs() { is "$(running)" "$1"; }
	eventually has_jobs 4
	tc-run --state "$STATE" skip "$(head -n 1 "$AGENTS/log/calls" | cut -d ' ' -f 1)"
	eventually has_jobs 3
	kill -KILL "$BACKGROUND"
	eventually silent jobs_left
	touch "$AGENTS/log/go"
	go 0 --worker "4/$N2"
	is "$(landed | wc -w), $(attempts)" '3, 0'
	silent losses
}
