#!/usr/bin/env bats
# These tests run good tasks under a flaky gate.  Every task has to land, with few wasted calls.
# shellcheck disable=SC2016 # the scripts are expanded where they run

BATS_TEST_DIRNAME=$BATS_TEST_DIRNAME/.. load proofs

# good_tasks COUNT
good_tasks() {
	commit_all
	take_notes
	plan ".writable = [\"$AGENTS/log\"] | .tasks = [range($1) | task(\"t\(.)\")]"
}

all_land() {
	is "$(field .status | sort | uniq -c | xargs)" "$1 green"
	echo "# $(calls) calls, $(noted gate) runs of the gate" >&3
	(($(calls) * 10 <= $1 * 2 * 11))
}

# The flakes come in a fixed order, because a test that fails twice in a row before it has ever
# flaked counts as a real failure.
@test "30 good tasks, and a test that fails three times in ten" {
	cat >check.sh <<-'END'
		note gate
		echo '1..2'
		echo 'ok 1 steady'
		case $(($(grep -cx gate "$AGENTS/log/notes") % 20)) in 3 | 7 | 8 | 12 | 15 | 19) ;; *) exec echo 'ok 2 shaky' ;; esac
		note flaked
		printf 'not ok 2 shaky\n# (in test file t.bats, line 1)\n'
		exit 1
	END
	good_tasks 30
	go 0
	all_land 30
	is "$(noted flaked) of $(noted gate)" '13 of 44'
	has "$(field '.attention[]? | .kind + " " + .detail')" 'flaky t.bats > shaky'
}

@test "8 good tasks at -j 4, and a gate that binds a fixed port" {
	local port
	port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
	echo "note gate; python3 -Sc 'import socket, time; s = socket.socket(); s.bind((\"127.0.0.1\", $port)); time.sleep(2)'" >check.sh
	good_tasks 8
	go 0 -j 4
	all_land 8
	has "$(events step.ended '.oneAtATime // empty')" true
	has "$(tc-run --state "$STATE" status)" 'one at a time'
}
