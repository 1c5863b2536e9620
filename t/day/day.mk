# The day around a run, with real tools: gh against a mock API, ssh and gpg keys, and Python.
DAY_TESTS ?= $(wildcard t/day/*.bats)

test-day: all $(BUILD)/tools
	$(SUITES) $(DAY_TESTS) | t/tally

.PHONY: test-day
