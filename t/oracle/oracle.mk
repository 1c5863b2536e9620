# `make test-oracle` compares proofs with fresh clones, on CASES random trees that SEED picks.
test-oracle: CASES ?= 30
test-oracle: SEED ?= 1
test-oracle: all $(BUILD)/tools
	t/oracle/oracle.py $(BUILD) $(CASES) $(SEED) </dev/null | t/tally

.PHONY: test-oracle
