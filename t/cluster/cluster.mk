# Workers through real ssh and Slurm.  `make test-cluster ENGINES=ssh` tries one.
CLUSTER_PACKAGES ?= $(HOME)/.cache/cluster-packages
ENGINES ?= ssh slurm
CLUSTER = CLUSTER_PACKAGES='$(CLUSTER_PACKAGES)' t/cluster/with $(BUILD)/cluster

cluster-parts: all
	t/cluster/fetch '$(CLUSTER_PACKAGES)'
	rm -rf $(BUILD)/cluster
	$(MAKE) install DESTDIR=$(abspath $(BUILD))/cluster PREFIX=

# The engines run side by side, as much of their time is spent waiting for a node to be missed.
# A suite that fails plans a test that never reports, in case it has named none.
test-cluster: cluster-parts
	for engine in $(ENGINES); do \
	    { $(CLUSTER) $$engine timeout 600 bats --tap --timing --print-output-on-failure \
	        --setup-suite-file t/setup_suite.bash \
	        t/cluster/workers.bats || echo 1..1; } </dev/null >$(BUILD)/cluster-$$engine.tap 2>&1 & \
	done; wait
	cat $(ENGINES:%=$(BUILD)/cluster-%.tap) | t/tally

bench: $(if $(BENCHES),,bench-workers)
bench-workers: all
	t/bench/workers.py $(BUILD)/bin bytes

# `make bench-cluster NIGHT='24 8 2'` gives the model night other tasks, slots and multiple.
bench-cluster: SEEDS ?= 1
bench-cluster: cluster-parts
	$(CLUSTER) ssh t/bench/workers.py ../installed/bin cost
	$(CLUSTER) ssh env SEEDS='$(SEEDS)' t/bench/workers.py ../installed/bin night $(NIGHT)

.PHONY: cluster-parts test-cluster bench-workers bench-cluster
