# `make test-live` runs the real agent CLIs against a mock API.  LIVE_TESTS=t/live/run.bats picks
# one suite.
AGENT_CLIS ?= $(HOME)/.cache/agent-clis
LIVE_TESTS ?= $(wildcard t/live/*.bats)

# All the suites run at once, because the CLIs spend much of their time waiting to retry.  A suite
# may fail before it reports any test, so "1..1" adds a test that t/tally will miss.
test-live: all $(BUILD)/tools
	t/live/install $(AGENT_CLIS)
	for suite in $(LIVE_TESTS); do \
	    { AGENT_CLIS=$(abspath $(AGENT_CLIS)) BATS_SETUP_SUITE_COMPLETED=suppress \
	        $(BATS) --timing $$suite </dev/null || echo 1..1; } \
	        >$(BUILD)/$${suite##*/}.tap & \
	done; wait
	cat $(patsubst %,$(BUILD)/%.tap,$(notdir $(LIVE_TESTS))) | t/tally

.PHONY: test-live
