# These helpers fill the seats with fixtures/agent, which runs the scripts that a test writes.
# shellcheck disable=SC2016 # jq expands its own variables

# Writes the default preset to $PRESET.  The reviewer passes everything, and the other seats do
# nothing until the test gives them a script.
script_agents() {
	export AGENTS=$BATS_TEST_TMPDIR/agents
	PRESET=$AGENTS/preset.json
	mkdir -p "$AGENTS/log"
	: >"$AGENTS/log/calls"
	preset .
	agent reviewer pass
}

# agent [TASK.]SEAT SCRIPT: sets the script that fixtures/agent runs for that seat.
agent() {
	printf '%s\n' "$2" >"$AGENTS/$1"
}

# preset FILTER: writes the default preset, changed by a jq filter.  In the filter,
# seat(MODEL; PROVIDER) makes a binding.
preset() {
	jq -n --arg wrapper "$ROOT/t/fixtures/agent" --arg log "$AGENTS/log" '
		def seat($model; $provider): {$wrapper, $model, $provider, writable: [$log]};
		{name: "test", seats: {coder: seat("c"; "one"), reviewer: seat("r"; "two"),
			fixer: seat("f"; "one"), resolver: seat("s"; "one")}} | '"$1" >"$PRESET"
}
