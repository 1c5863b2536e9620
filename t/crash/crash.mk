# `make test-crash` injects a fault at one point in every STRIDE, which SEED picks.  STRIDE=1 tries
# every point.
STRIDE ?= 8
SEED ?= 1

$(BUILD)/faults.so: t/crash/faults.c
	$(CC) $(TC_CFLAGS) -O2 -shared -fPIC -o $@ $<

test-crash: all $(BUILD)/faults.so
	for sweep in sweep steer; do \
	    t/crash/$$sweep.py $(BUILD)/bin $(BUILD)/faults.so $(STRIDE) $(SEED) || \
	        echo "not ok - $$sweep.py was not run to its end"; \
	done | t/tally

.PHONY: test-crash
