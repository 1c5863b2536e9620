#!/usr/bin/env bats
# A release is killed at one write after another, and today's build finishes each run.
# The agent and the faults are those of the release's t/crash.

load old-run

# run_until POINT: the release, until that point kills it, or to its end for 0.
run_until() (
	export LD_PRELOAD=$RELEASED/build/faults.so FAULT_KIND=kill FAULT_AT=$1 FAULT_COUNTER=$COUNTER
	/usr/bin/python3 -ISc 'import struct, sys; sys.stdout.buffer.write(struct.pack("ii", 0, int(sys.argv[1])))' \
		"$BASHPID" >"$COUNTER.new"
	mv "$COUNTER.new" "$COUNTER"
	as_released exec tc-run --state "$STATE" --preset "$PRESET" "$PLAN"
)

# start_over NAME: a repository and a run's folder of their own.
start_over() {
	git clone -q "$BATS_TEST_TMPDIR/work" "$BATS_TEST_TMPDIR/$1/repository"
	cd "$BATS_TEST_TMPDIR/$1/repository" || return
	state_in "$BATS_TEST_TMPDIR/$1/state"
	COUNTER=$BATS_TEST_TMPDIR/$1/counter
	: >"$CALLS"
}

@test "wherever the release was killed, today's build lands the same work, and repeats no call" {
	local points point tree kept
	export CALLS=$AGENTS/log/calls
	preset ".seats.coder = {medium: (seat(\"down\"; \"down\") | .fallback = seat(\"up\"; \"up\")),
		low: seat(\"other\"; \"other\")} | (.. | objects | select(.wrapper)).wrapper = \"$ROOT/t/crash/agent\""
	plan '.limits.maxAttempts = 4 | .tasks += [task("b") | .risk = "low" | .taskClass = "verification"]'
	start_over whole
	run -0 run_until 0
	tree=$(git rev-parse 'tc/r^{tree}') points=$(od -An -N4 -td4 "$COUNTER")
	((points > 100))
	for ((point = COMPAT_STRIDE; point < points; point += COMPAT_STRIDE)); do
		echo "killed at $point of $points"
		start_over "$point"
		run run_until "$point"
		# The number of points varies a little between runs, so the last few may not be reached.
		((status != 0 || point < points * 9 / 10)) || break
		is "$status" 137
		flock "$STATE/busy" true
		kept=$(git rev-parse -q --verify tc/r || git rev-parse main)
		[[ ! -s $JOURNAL ]] || reads
		go 0
		is "$(git rev-parse 'tc/r^{tree}') $(landed | xargs -n 1 | sort | xargs)" "$tree a b"
		git merge-base --is-ancestor "$kept" tc/r
		is "$(grep -E '^a (coder up|fixer)' "$CALLS" | sort | uniq -c | awk '{ print $1 }' | sort -u)" 1
		[[ ! -e $BATS_TEST_TMPDIR/saved-journal ]] || carried_on
	done
}
