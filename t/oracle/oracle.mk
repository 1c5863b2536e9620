# `make test-oracle CASES=1000 SEED=7` tries more trees, and others.
test-oracle: CASES ?= 30
test-oracle: SEED ?= 1
test-oracle: all $(BUILD)/tools
	t/oracle/oracle.py $(BUILD) $(CASES) $(SEED) </dev/null | t/tally

.PHONY: test-oracle
