# `make test-crash STRIDE=20` tries only every twentieth point.
STRIDE ?= 1

$(BUILD)/faults.so: t/crash/faults.c
	$(CC) $(TC_CFLAGS) -O2 -shared -fPIC -o $@ $<

test-crash: all $(BUILD)/faults.so
	t/crash/sweep.py $(BUILD)/bin $(BUILD)/faults.so $(STRIDE) | t/tally

.PHONY: test-crash
