# `make bench BENCHES='ledger run'` measures only those.
bench: all
	t/bench/bench.py $(BUILD)/bin $(BENCHES)

.PHONY: bench
