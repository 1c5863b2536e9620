# The real agent CLIs against a mock API.  `make test-live LIVE_TESTS=t/live/run.bats` runs one suite.
AGENT_CLIS ?= $(HOME)/.cache/agent-clis
LIVE_TESTS ?= $(wildcard t/live/*.bats)

test-live: all $(BUILD)/tools
	t/live/install $(AGENT_CLIS)
	AGENT_CLIS=$(abspath $(AGENT_CLIS)) $(BATS) --timing $(LIVE_TESTS) </dev/null | t/tally

.PHONY: test-live
