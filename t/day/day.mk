# `make test-day` tests pull requests, signing and unattended runs.  It uses the real gh against a
# mock API, real ssh and gpg keys, and Python.
DAY_TESTS ?= $(wildcard t/day/*.bats)

test-day: all $(BUILD)/tools
	$(SUITES) $(DAY_TESTS) | t/tally

.PHONY: test-day
