# The real agent CLIs against a mock API.  `make test-live LIVE_TESTS=t/live/run.bats` runs one suite.
AGENT_CLIS ?= $(HOME)/.cache/agent-clis
LIVE_TESTS ?= $(wildcard t/live/*.bats)

# The suites run side by side, as much of their time is a CLI waiting to retry.  One that fails
# plans a test that never reports, in case it has named none.
test-live: all $(BUILD)/tools
	t/live/install $(AGENT_CLIS)
	for suite in $(LIVE_TESTS); do \
	    { AGENT_CLIS=$(abspath $(AGENT_CLIS)) BATS_SETUP_SUITE_COMPLETED=suppress \
	        $(BATS) --timing $$suite </dev/null || echo 1..1; } \
	        >$(BUILD)/$${suite##*/}.tap & \
	done; wait
	cat $(patsubst %,$(BUILD)/%.tap,$(notdir $(LIVE_TESTS))) | t/tally

.PHONY: test-live
