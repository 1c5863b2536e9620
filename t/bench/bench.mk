# `make bench BENCHES='ledger night-24' SEEDS=1` measures only those; bench.py lists the names.
bench: SEEDS ?= 1 2 3
bench: all
	SEEDS='$(SEEDS)' t/bench/bench.py $(BUILD)/bin $(BENCHES)

.PHONY: bench
