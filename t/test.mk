# `make test TESTS=t/10-route.bats` runs one suite.
TESTS ?= $(wildcard t/*.bats)
BATS = TC_BUILD=$(abspath $(BUILD)) bats --tap --print-output-on-failure

$(BUILD)/tools: t/tools
	t/tools $@

test: all $(BUILD)/tools
	$(BATS) $(TESTS) </dev/null | t/tally

.PHONY: test
