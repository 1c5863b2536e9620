# `make corpus CORPUS=DIR` scores the readers of agents' and test runners' output.
corpus: all
	@test -d '$(CORPUS)' || { echo 'usage: make corpus CORPUS=DIR' >&2; exit 2; }
	@status=0; for scorer in t/corpus/score-*.py; do \
	    python3 $$scorer $(abspath $(BUILD))/bin '$(CORPUS)' || status=1; \
	done; exit $$status

.PHONY: corpus
