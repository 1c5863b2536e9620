# `make test-cluster` tests workers through real ssh and Slurm.  ENGINES=ssh picks one of the two.
CLUSTER_PACKAGES ?= $(HOME)/.cache/cluster-packages
ENGINES ?= ssh slurm
CLUSTER = CLUSTER_PACKAGES='$(CLUSTER_PACKAGES)' t/cluster/with $(BUILD)/cluster

cluster-parts: all
	t/cluster/fetch '$(CLUSTER_PACKAGES)'
	rm -rf $(BUILD)/cluster
	$(MAKE) install DESTDIR=$(abspath $(BUILD))/cluster PREFIX=

# The engines run in parallel, because they spend much of their time waiting for a lost node to time
# out.  A suite may fail before it reports any test, so "1..1" adds a test that t/tally will miss.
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

# `make bench-cluster NIGHT='24 8 2'` sets the benchmark's tasks, slots and time scale.
bench-cluster: SEEDS ?= 1
bench-cluster: cluster-parts
	$(CLUSTER) ssh t/bench/workers.py ../installed/bin cost
	$(CLUSTER) ssh env SEEDS='$(SEEDS)' t/bench/workers.py ../installed/bin night $(NIGHT)

.PHONY: cluster-parts test-cluster bench-workers bench-cluster
